//! All that a game is compiled from.

use ludii_lang::Selection;

use crate::{LoadedGame, Loader, Report, Source};

/// A description, with the definitions and options that it was read with. It is enough to compile the game again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The description.
    pub source: Source,
    /// The texts of ludemeplexes, in order. Unless the origin is complete they are added to the standard ones.
    pub definitions: Vec<Source>,
    /// Whether the description calls no ludemeplex but those in `definitions`, whatever the loader knows.
    pub is_complete: bool,
    /// For a match, its games.
    pub subgames: Vec<Source>,
    /// The options and ruleset that were chosen.
    pub selection: Selection,
    /// Each ludemeplex that was called, once the game has been compiled.
    pub(crate) used: Option<Vec<Source>>,
}

impl Origin {
    /// A description with its default options and no further definitions.
    pub fn new(source: Source) -> Self {
        let (definitions, subgames, selection) = Default::default();
        Self { source, definitions, is_complete: false, subgames, selection, used: None }
    }

    /// What to store of a [loaded game](LoadedGame::origin) so that it is always compiled as it is now: the
    /// ludemeplexes that it calls, the standard ones included, and no others.
    #[must_use]
    pub fn snapshot(&self) -> Self {
        let Some(used) = &self.used else { return self.clone() };
        Self { definitions: used.clone(), is_complete: true, used: None, ..self.clone() }
    }

    /// Another description, with the same definitions and options. It may call further ludemeplexes.
    #[must_use]
    pub fn with_source(&self, source: Source) -> Self {
        Self { source, subgames: Vec::new(), is_complete: false, used: None, ..self.clone() }
    }

    /// The same description with other options, which may call further ludemeplexes.
    #[must_use]
    pub fn with_selection(&self, selection: Selection) -> Self {
        let is_complete = self.is_complete && selection == self.selection;
        Self { selection, is_complete, used: None, ..self.clone() }
    }

    /// Compiles the game.
    pub fn load(&self) -> Result<LoadedGame, Report> {
        self.load_with(Loader::new())
    }

    /// Compiles the game with a loader that may hold more than the standard ludemeplexes.
    pub fn load_with(&self, mut loader: Loader) -> Result<LoadedGame, Report> {
        let own = loader.add_all(&self.definitions)?;
        loader.subgames.clone_from(&self.subgames);
        loader.load_calling(self.is_complete.then_some(own), &self.source, &self.selection)
    }
}
