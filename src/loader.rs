//! Compiles descriptions against a library of ludemeplexes.

use std::path::Path;
use std::sync::LazyLock;
use std::{panic, thread};

use ludii_authoring::Assistant;
use ludii_lang::{FileId, Library, Selection, Sources};
use ludii_ludemes::{Game, Pass};

use crate::subgames::{self, Subgames};
use crate::{Error, LoadedGame, Origin, Report, STACK_BYTES, Source};

static STANDARD: LazyLock<Loader> = LazyLock::new(|| {
    let mut loader = Loader {
        sources: Sources::default(),
        library: Library::default(),
        strategies: Vec::new(),
        skipped: Vec::new(),
        added: Vec::new(),
        subgames: Vec::new(),
    };
    loader.add_definitions(&Source::new("std.def", include_str!("../std.def"))).expect("std.def is sound");
    Loader { added: Vec::new(), ..loader }
});

/// Compiles descriptions. It holds the ludemeplexes that they may call, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Loader {
    sources: Sources,
    library: Library,
    /// The definitions besides the standard ones.
    added: Vec<Source>,
    /// The games that a match finds before it looks for files.
    pub(crate) subgames: Vec<Source>,
    strategies: Vec<FileId>,
    skipped: Vec<Pass>,
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Loader {
    /// A loader that knows the standard ludemeplexes.
    pub fn new() -> Self {
        STANDARD.clone()
    }

    /// Adds the ludemeplexes in a `.def` file, or in all those under a folder. They replace any of the same names.
    pub fn add_defs(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        for file in Source::files_under(path, "def")? {
            self.add_definitions(&Source::read(file)?)?;
        }
        Ok(())
    }

    /// Adds the ludemeplexes in a text. They replace any of the same names.
    pub fn add_definitions(&mut self, source: &Source) -> Result<(), Report> {
        let file = self.sources.add(source.name(), source.text());
        with_ample_stack(|| self.library.add(&self.sources, file))
            .map_err(|errors| Report::new(&self.sources, errors))?;
        self.added.push(source.clone());
        Ok(())
    }

    /// Adds a text of strategies, evaluations and features to every description that is loaded from now on.
    pub fn add_strategies(&mut self, source: &Source) {
        self.strategies.push(self.sources.add(source.name(), source.text()));
    }

    /// Compiles games with some optimisations switched off, in order to measure or to test them.
    pub fn skip_passes(&mut self, passes: &[Pass]) {
        self.skipped = passes.to_vec();
    }

    /// The ludemeplexes that descriptions may call.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The editor services, for texts that may call this loader's ludemeplexes.
    pub fn assistant(&self) -> Assistant {
        let find = |file: &str, name: &str| {
            let file = Some(Path::new(file)).filter(|file| file.is_absolute());
            subgames::find(file, name).map(|game| game.text().to_owned())
        };
        with_ample_stack(|| Assistant::new(self.sources.clone(), self.library.clone())).finding_games(find)
    }

    /// The text of a description after its options, defines and ranges. It need not compile.
    pub fn expand(&self, source: &Source, selection: &Selection) -> Result<String, Report> {
        let mut sources = self.sources.clone();
        let file = sources.add(source.name(), source.text());
        let expanded = with_ample_stack(|| {
            let all = ludii_lang::expand_with_advice(&mut sources, file, &self.strategies, &self.library, selection)?;
            Ok(ludii_lang::format_nodes([&all.game].into_iter().chain(&all.advice).chain(&all.metadata)))
        });
        expanded.map_err(|errors| Report::new(&sources, errors))
    }

    /// Compiles a description with some of its options.
    pub fn load(&self, source: &Source, selection: &Selection) -> Result<LoadedGame, Report> {
        let mut sources = self.sources.clone();
        let file = sources.add(source.name(), source.text());
        let ((sources, subgames), compiled) = with_ample_stack(|| {
            let description =
                ludii_lang::expand_with_advice(&mut sources, file, &self.strategies, &self.library, selection);
            let finder = Subgames::new(sources, self.library.clone(), source, self.subgames.clone());
            let settings = finder.settings().without(&self.skipped);
            let compiled = description.and_then(|description| {
                Ok((Game::compile_with(&description.game, settings.advised(&description.advice))?, description))
            });
            (finder.into_sources(), compiled)
        });
        let origin =
            Origin { source: source.clone(), definitions: self.added.clone(), subgames, selection: selection.clone() };
        match compiled {
            Ok((game, description)) => {
                Ok(LoadedGame { game, description, sources, file, library: self.library.clone(), origin })
            }
            Err(errors) => Err(Report::new(&sources, self.library.suggest_defines(&sources, file, errors))),
        }
    }
}

/// The compiler recurses as deep as a description nests, and the caller's stack may be small.
pub(crate) fn with_ample_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        worker.expect("a thread can be started").join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
