//! What the server needs from the program that runs it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use ludii_authoring::{Answer, Assistant, Question};
use ludii_lang::{Diagnostic, Node, OptionCategory, Ruleset, Selection};
use ludii_ludemes::view::Layout;
use ludii_ludemes::{Fault, Game};
use serde::{Deserialize, Serialize};

const NO_NETS: &str = "this server keeps no records of nets";

/// Compiles descriptions, and reads records. Its methods may block.
pub trait Host: Send + Sync + 'static {
    /// The name and the text of each game that comes with the program.
    fn embedded_games(&self) -> Vec<(String, String)>;

    /// Compiles a description.
    fn compile(&self, script: &Script) -> Result<Box<dyn Compiled>, Vec<Mistake>>;

    /// What a record's game was compiled from, or why the text is no record.
    fn record_script(&self, record: &str) -> Result<Script, String>;

    /// Plays a record through in the game of its script, or says where it does not fit.
    fn record_transcript(&self, record: &str, game: &Game) -> Result<Transcript, String>;

    /// The Petri nets that come with the program.
    fn embedded_nets(&self) -> Vec<Script> {
        Vec::new()
    }

    /// A picture or a sound that comes with the program, by its path in a net's skin.
    fn embedded_file(&self, _path: &str) -> Option<&'static [u8]> {
        None
    }

    /// The text of the record of a net's game, from the texts of its firings.
    fn net_record(&self, _script: &Script, _firings: &[String]) -> Result<String, String> {
        Err(NO_NETS.into())
    }

    /// The texts of the firings in the record of a net's game.
    fn record_firings(&self, _record: &str) -> Result<Vec<String>, String> {
        Err(NO_NETS.into())
    }

    /// What completes, explains and formats descriptions in the editor.
    fn assistant(&self) -> Option<&Assistant> {
        None
    }
}

/// A game, with what its description says besides the rules.
pub trait Compiled: Send + Sync {
    /// The rules.
    fn game(&self) -> &Game;

    /// A script that always compiles to these rules, whatever ludemeplexes and games the host has by then.
    fn script(&self) -> Script;

    /// The options on offer, and which items are in use.
    fn options(&self) -> &[OptionCategory];

    /// The named sets of options.
    fn rulesets(&self) -> &[Ruleset];

    /// An entry of the metadata's `(info …)`, such as `rules`.
    fn info(&self, entry: &str) -> Option<&str>;

    /// The `(metadata …)`.
    fn metadata(&self) -> Option<&Node>;

    /// The parts of the game's appearance that never change.
    fn layout(&self) -> Result<Layout, Vec<Mistake>>;

    /// The slips that did not stop it from compiling.
    fn warnings(&self) -> Vec<Mistake>;

    /// Shows where a rule failed.
    fn locate(&self, fault: &Fault) -> Vec<Mistake>;

    /// The text of the record of a game that was played by these rules.
    fn record(&self, transcript: &Transcript) -> ludii_agents::Result<String>;

    /// What the rule debugger says about the position at the end of a game so far.
    fn debug(&self, _transcript: &Transcript, _question: &Question) -> Option<Answer> {
        None
    }
}

/// A description and its options: all that decides a game's rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Script {
    /// The description as written.
    pub text: String,
    /// The chosen options, as `Category/Item`.
    pub options: Vec<String>,
    /// The chosen ruleset.
    pub ruleset: Option<String>,
    /// Texts of ludemeplexes, which replace any of the host's that have the same names.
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
#[non_exhaustive]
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

    /// The options and the ruleset.
    pub fn selection(&self) -> Selection {
        Selection { options: self.options.clone(), ruleset: self.ruleset.clone() }
    }
}

/// A diagnostic, and the bytes of the description that it is about.
pub type Mistake = (Diagnostic, Range<usize>);

/// All that was decided in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    /// What chance drew to set the game up.
    pub opening: Vec<u32>,
    /// The moves.
    pub turns: Vec<Turn>,
}

/// One move of a [`Transcript`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Its place among the legal moves. That may change with any release, so it is never stored.
    #[serde(skip)]
    pub index: usize,
    /// What it does, as [`Game::move_texts`] has it.
    pub text: String,
    /// What chance drew while it was made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub draws: Vec<u32>,
    /// The seat that made it, where the rules do not tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
}
