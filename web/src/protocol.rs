//! The JSON of the gallery and of a request for a table. `client/src/protocol/` documents each field.

use ludii_table::protocol::Setup;
use serde::{Deserialize, Serialize};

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

#[derive(Deserialize)]
pub(crate) struct NewTable {
    pub(crate) from: Origin,
    pub(crate) position: Option<String>,
    #[serde(flatten)]
    pub(crate) selection: Selection,
    #[serde(flatten)]
    pub(crate) setup: Setup,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Origin {
    Game(String),
    Draft(String),
    Record(String),
}
