//! A game as a table stores it: the texts of its rules, and all that was decided in play.

use std::collections::BTreeMap;
use std::path::Path;

use ludii_lang::Selection;
use ludii_loader::{Origin, Source};
use serde::{Deserialize, Serialize};

/// A description and its options: all that decides a game's rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Script {
    /// The description as written.
    pub text: String,
    /// The chosen options, as `Category/Item`.
    pub options: Vec<String>,
    /// The chosen ruleset.
    pub ruleset: Option<String>,
    /// Texts of ludemeplexes, which replace any of the loader's that have the same names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub definitions: Vec<String>,
    /// Whether the description calls no ludemeplex but those in `definitions`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_complete: bool,
    /// The texts of the games of a match, by the names of their files.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub subgames: BTreeMap<String, String>,
    /// What else there is to it, if the text is that of a Petri net.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub net: Option<NetFile>,
}

/// What a Petri net has besides its text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NetFile {
    /// The name of its file, without the extension.
    pub name: String,
    /// The text of its `.properties` file.
    pub skin: Option<String>,
}

impl Script {
    /// A description with some of its options.
    pub fn new(text: impl Into<String>, selection: Selection) -> Self {
        let Selection { options, ruleset } = selection;
        let (definitions, subgames) = Default::default();
        Self { text: text.into(), options, ruleset, definitions, is_complete: false, subgames, net: None }
    }

    /// A Petri net, with the text of its skin if it has one. Of `file` only the stem is kept.
    pub fn of_net(file: &str, text: impl Into<String>, skin: Option<String>) -> Self {
        let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into();
        Self { net: Some(NetFile { name, skin }), ..Self::new(text, Selection::default()) }
    }

    /// The script of a game or a net that comes from somewhere else, such as a record.
    pub fn of_origin(origin: &Origin) -> Self {
        let source = &origin.source;
        if source.is_net() {
            return Self::of_net(source.name(), source.text(), source.skin().map(|skin| skin.text().into()));
        }
        Self {
            definitions: origin.definitions.iter().map(|source| source.text().into()).collect(),
            subgames: origin.subgames.iter().map(|game| (game.name().into(), game.text().into())).collect(),
            is_complete: origin.is_complete,
            ..Self::new(source.text(), origin.selection.clone())
        }
    }

    /// What a loader compiles, if the text is made of ludemes.
    pub(super) fn origin(&self) -> Origin {
        let mut origin = Origin::new(Source::new("game.lud", &self.text));
        origin.definitions = self.definitions.iter().map(|text| Source::new("game.def", text)).collect();
        origin.subgames = self.subgames.iter().map(|(name, text)| Source::new(name, text)).collect();
        (origin.selection, origin.is_complete) = (self.selection(), self.is_complete);
        origin
    }

    /// The options and the ruleset.
    pub fn selection(&self) -> Selection {
        Selection { options: self.options.clone(), ruleset: self.ruleset.clone() }
    }
}

/// All that was decided in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Transcript {
    /// What chance drew to set the game up.
    pub(crate) opening: Vec<u32>,
    /// The moves.
    pub(crate) turns: Vec<Turn>,
}

impl Transcript {
    /// The index of each move, and all the draws.
    pub(super) fn choices(&self) -> (Vec<usize>, Vec<u32>) {
        let draws = self.opening.iter().chain(self.turns.iter().flat_map(|turn| &turn.draws));
        (self.turns.iter().map(|turn| turn.index).collect(), draws.copied().collect())
    }
}

/// One move of a [`Transcript`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// Its place among the legal moves. That may change with any release, so it is never stored.
    #[serde(skip)]
    pub(crate) index: usize,
    /// What it does, as [`Position::texts`](super::Position::texts) has it.
    pub(crate) text: String,
    /// What chance drew while it was made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) draws: Vec<u32>,
    /// The seat that made it, where the rules do not tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) seat: Option<usize>,
}
