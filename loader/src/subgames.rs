//! Finds the games that a match names.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ludii_lang::{Diagnostic, Library, Node, Selection, Sources, Span};
use ludii_ludemes::Settings;

use crate::Source;

/// The folder at the top of Ludii's library, anywhere in which a match of the library may have its games.
const LIBRARY_FOLDER: &str = "lud";

/// Reads the games of one match, and adds their files to its sources.
pub(crate) struct Subgames(Rc<RefCell<Search>>);

struct Search {
    sources: Sources,
    library: Library,
    /// The file of the match, if it has one.
    file: Option<PathBuf>,
    /// The games that were given or have been found.
    known: Vec<Source>,
}

impl Subgames {
    pub(crate) fn new(sources: Sources, library: Library, of: &Source, known: Vec<Source>) -> Self {
        Self(Rc::new(RefCell::new(Search { sources, library, file: of.path().map(Path::to_owned), known })))
    }

    pub(crate) fn settings(&self) -> Settings {
        let search = Rc::clone(&self.0);
        Settings::default().finding_subgames(move |name, option| search.borrow_mut().expand(name, option))
    }

    /// The sources, and the games that the match has read.
    pub(crate) fn into_sources(self) -> (Sources, Vec<Source>) {
        let search = &mut *self.0.borrow_mut();
        (std::mem::take(&mut search.sources), std::mem::take(&mut search.known))
    }
}

impl Search {
    fn expand(&mut self, name: &str, option: Option<&str>) -> Result<Node, Diagnostic> {
        let file_name = format!("{name}.lud");
        let source = match self.known.iter().find(|known| known.name() == file_name) {
            Some(known) => known.clone(),
            None => {
                let found =
                    find(self.file.as_deref(), name).map_err(|message| Diagnostic::error(Span::default(), message))?;
                self.known.push(Source::new(file_name, found.text()));
                found
            }
        };
        let file = self.sources.add(source.name(), source.text());
        let selection = Selection { options: option.map(String::from).into_iter().collect(), ruleset: None };
        let description = ludii_lang::expand(&mut self.sources, file, &self.library, &selection);
        description.map(|description| description.game).map_err(|mut errors| errors.swap_remove(0))
    }
}

/// Looks under the match's folder, then in the library that it is part of, then among the embedded games.
pub(crate) fn find(file: Option<&Path>, name: &str) -> Result<Source, String> {
    let file = file.and_then(|file| std::path::absolute(file).ok());
    let folder = file.as_deref().and_then(Path::parent);
    let library = folder.and_then(|folder| folder.ancestors().find(|above| above.ends_with(LIBRARY_FOLDER)));
    let mut files =
        folder.into_iter().chain(library).flat_map(|root| Source::files_under(root, "lud").unwrap_or_default());
    match files.find(|path| path.file_stem().is_some_and(|stem| stem == name)) {
        Some(path) => Source::read(path).map_err(|error| error.to_string()),
        None => Source::embedded(name)
            .ok_or_else(|| format!("there is no file \"{name}.lud\" under the folder of this match")),
    }
}
