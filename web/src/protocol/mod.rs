//! The JSON that passes between browser and server. `client/src/protocol/` documents each field.

mod socket;

use serde::{Deserialize, Serialize};
pub(crate) use socket::*;

pub(crate) const VERSION: u32 = 2;

#[derive(Clone, Serialize)]
pub(crate) struct GameSummary {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) summary: String,
    pub(crate) folder: String,
    pub(crate) embedded: bool,
}

#[derive(Default, Deserialize)]
pub(crate) struct Selection {
    #[serde(default)]
    options: Vec<String>,
    ruleset: Option<String>,
}

impl From<Selection> for ludii_lang::Selection {
    fn from(Selection { options, ruleset }: Selection) -> Self {
        Self { options, ruleset }
    }
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GameDetails {
    pub(crate) name: String,
    pub(crate) players: usize,
    pub(crate) description: String,
    pub(crate) rules: String,
    pub(crate) hides_information: bool,
    pub(crate) is_net: bool,
    pub(crate) options: Vec<OptionCategory>,
    pub(crate) rulesets: Vec<Ruleset>,
}

#[derive(Clone, Serialize)]
pub(crate) struct OptionCategory {
    pub(crate) name: String,
    pub(crate) items: Vec<OptionItem>,
}

#[derive(Clone, Serialize)]
pub(crate) struct OptionItem {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) selected: bool,
}

#[derive(Clone, Serialize)]
pub(crate) struct Ruleset {
    pub(crate) name: String,
    pub(crate) selected: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Diagnostic {
    pub(crate) severity: &'static str,
    pub(crate) message: String,
    pub(crate) hints: Vec<String>,
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) line: usize,
    pub(crate) related: Vec<Related>,
}

/// A further place of a diagnostic, such as the call of the define that it is in.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Related {
    pub(crate) message: String,
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) line: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct NewTable {
    pub(crate) from: Origin,
    #[serde(flatten)]
    pub(crate) selection: Selection,
    #[serde(default)]
    pub(crate) seats: Vec<NewSeat>,
    pub(crate) listed: Option<bool>,
    #[serde(default)]
    pub(crate) temporary: bool,
    #[serde(flatten)]
    pub(crate) settings: Settings,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Origin {
    Game(String),
    Draft(String),
    Record(String),
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum NewSeat {
    Open,
    Human { name: String },
    Agent { agent: String },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Settings {
    pub(crate) pace: Option<u64>,
    pub(crate) tap_to_roll: Option<bool>,
}

#[derive(Clone, Serialize)]
pub(crate) struct TableSummary {
    pub(crate) id: String,
    pub(crate) game: Option<String>,
    pub(crate) name: String,
    pub(crate) seats: Vec<Option<String>>,
    pub(crate) ply: usize,
    pub(crate) over: bool,
}
