//! All that a game is compiled from.

use ludii_lang::Selection;

use crate::{LoadedGame, Loader, Report, Source};

/// A description, with the definitions and options that it was read with. It is enough to compile the game again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The description.
    pub source: Source,
    /// The files of ludemeplexes that were added to the standard ones, in order.
    pub definitions: Vec<Source>,
    /// For a match, its games.
    pub subgames: Vec<Source>,
    /// The options and ruleset that were chosen.
    pub selection: Selection,
}

impl Origin {
    /// A description with its default options and no further definitions.
    pub fn new(source: Source) -> Self {
        Self { source, definitions: Vec::new(), subgames: Vec::new(), selection: Selection::default() }
    }

    /// Another description, with the same definitions and options.
    #[must_use]
    pub fn with_source(&self, source: Source) -> Self {
        Self { source, subgames: Vec::new(), ..self.clone() }
    }

    /// Compiles the game.
    pub fn load(&self) -> Result<LoadedGame, Report> {
        self.load_with(Loader::new())
    }

    /// Compiles the game with a loader that may hold more than the standard ludemeplexes.
    pub fn load_with(&self, mut loader: Loader) -> Result<LoadedGame, Report> {
        self.definitions.iter().try_for_each(|definitions| loader.add_definitions(definitions))?;
        loader.subgames.clone_from(&self.subgames);
        loader.load(&self.source, &self.selection)
    }
}
