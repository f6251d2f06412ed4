//! The entry to the editor services.

use std::collections::BTreeMap;
use std::sync::Arc;

use ludii_lang::{Diagnostic, FileId, Library, Selection, Sources, Span};
use ludii_ludemes::{Game, MoveList, Random, Settings};

use crate::Subject;
use crate::term::Term;

/// Finds the text of a game of a match, from the name of the match's file and the name of the game.
type FindGame = dyn Fn(&str, &str) -> Result<String, String> + Send + Sync;

/// Answers an editor's questions about any text, however incomplete. Offsets and ranges count bytes.
#[derive(Clone)]
pub struct Assistant {
    pub(crate) sources: Sources,
    pub(crate) library: Library,
    /// What each ludemeplex stands for, with the building blocks that they call.
    pub(crate) bodies: Arc<BTreeMap<Arc<str>, Vec<Term>>>,
    find_game: Option<Arc<FindGame>>,
}

/// The diagnostics of a file, with the texts that they point into.
pub(crate) struct Diagnosis {
    pub(crate) sources: Sources,
    pub(crate) file: FileId,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Assistant {
    /// An assistant that knows some ludemeplexes. `sources` are those that the library was built with.
    pub fn new(sources: Sources, library: Library) -> Self {
        let mut bodies = BTreeMap::new();
        let mut pending: Vec<_> = library.definitions().collect();
        while let Some(definition) = pending.pop() {
            if !bodies.contains_key(&definition.name) {
                let body = Term::parse(&definition.body());
                pending.extend(Term::all(&body).filter_map(|term| library.get(term.string()?)));
                bodies.insert(definition.name.clone(), body);
            }
        }
        Self { sources, library, bodies: Arc::new(bodies), find_game: None }
    }

    /// Lets the diagnostics of a match cover its games. `find` gets the name of its file and the name of a game.
    #[must_use]
    pub fn finding_games(self, find: impl Fn(&str, &str) -> Result<String, String> + Send + Sync + 'static) -> Self {
        Self { find_game: Some(Arc::new(find)), ..self }
    }

    /// A text in the standard layout, with the line ends that it had. `name` is that of its file.
    pub fn format(&self, name: &str, text: &str) -> Result<String, Vec<Diagnostic>> {
        let mut sources = Sources::default();
        let file = sources.add(name, &text.replace("\r\n", "\n"));
        let formatted = ludii_lang::format(&sources, file)?;
        Ok(if text.contains("\r\n") { formatted.replace('\n', "\r\n") } else { formatted })
    }

    /// All that `check` would say of a game or of a file of definitions. Of a file of tests only the syntax is checked.
    pub(crate) fn diagnose(&self, name: &str, text: &str) -> Diagnosis {
        let mut sources = self.sources.clone();
        let file = sources.add(name, text);
        let diagnostics = match name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).as_deref() {
            Some("def") => self.library.clone().add(&sources, file).err().unwrap_or_default(),
            Some("tests") => ludii_lang::syntax::parse(&sources, file).diagnostics,
            _ => self.diagnose_game(&mut sources, file),
        };
        Diagnosis { sources, file, diagnostics }
    }

    fn diagnose_game(&self, sources: &mut Sources, file: FileId) -> Vec<Diagnostic> {
        let (library, selection) = (&self.library, &Selection::default());
        let description = match ludii_lang::expand(sources, file, library, selection) {
            Ok(description) => description,
            Err(errors) => return errors,
        };
        let settings = self.settings(sources, file).advised(&description.advice);
        let mut diagnostics = match Game::compile_with(&description.game, settings) {
            Ok(game) => {
                let first = game.start(&mut Random::new(0));
                let listed = first.and_then(|state| game.legal_moves(&state, &mut MoveList::new()));
                let lints = Subject { sources, file, library, selection, description: &description }.lints();
                let fault = listed.err().map(|fault| fault.diagnostic().clone());
                fault.into_iter().chain(game.warnings().iter().cloned()).chain(lints).collect()
            }
            Err(errors) => library.suggest_defines(sources, file, errors),
        };
        diagnostics.extend(description.warnings);
        diagnostics
    }

    fn settings(&self, sources: &Sources, file: FileId) -> Settings {
        let Some(find) = self.find_game.clone() else { return Settings::default() };
        let (mut sources, library, of) = (sources.clone(), self.library.clone(), sources.name(file).to_owned());
        Settings::default().finding_subgames(move |name, option| {
            let text = find(&of, name).map_err(|message| Diagnostic::error(Span::default(), message))?;
            let file = sources.add(name, &text);
            let selection = Selection { options: option.map(String::from).into_iter().collect(), ruleset: None };
            let description = ludii_lang::expand(&mut sources, file, &library, &selection);
            description.map(|description| description.game).map_err(|mut errors| errors.swap_remove(0))
        })
    }
}

impl std::fmt::Debug for Assistant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Assistant").finish_non_exhaustive()
    }
}
