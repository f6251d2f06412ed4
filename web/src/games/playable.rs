//! A compiled game with all that tables need of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use ludii_agents::Contestant;
use ludii_draw::Scene;
use ludii_ludemes::{Fault, Game};

use crate::failure::{Code, Failure, Result};
use crate::protocol::{Diagnostic, GameDetails, OptionCategory, OptionItem, Ruleset};
use crate::{Compiled, Host, Mistake, Script, Transcript};

pub(crate) struct Playable {
    pub(crate) script: Arc<Script>,
    pub(crate) details: GameDetails,
    /// Its pictures, without any skin.
    pub(crate) scene: Arc<Scene>,
    /// The agents that have been fitted to the game, by name. Fitting one plays a few games.
    pub(crate) contestants: Mutex<HashMap<String, Contestant>>,
    compiled: Box<dyn Compiled>,
}

impl Playable {
    pub(super) fn new(host: &dyn Host, script: Script) -> Result<Self> {
        let compiled = host.compile(&script).map_err(|mistakes| refusal(&script.text, &mistakes))?;
        let layout = compiled.layout().map_err(|mistakes| refusal(&script.text, &mistakes))?;
        let (details, scene) =
            (details(&*compiled), Arc::new(Scene::new(compiled.game(), layout, compiled.metadata())));
        Ok(Self { script: Arc::new(script), details, scene, contestants: Mutex::default(), compiled })
    }

    pub(crate) fn game(&self) -> &Game {
        self.compiled.game()
    }

    pub(crate) fn warnings(&self) -> Vec<Diagnostic> {
        self.compiled.warnings().iter().map(|mistake| diagnostic(&self.script.text, mistake)).collect()
    }

    /// The failure of a rule, with its place.
    pub(crate) fn fault(&self, fault: &Fault) -> Failure {
        refusal(&self.script.text, &self.compiled.locate(fault))
    }

    pub(crate) fn error(&self, error: &ludii_agents::Error) -> Failure {
        error.fault().map_or_else(|| Code::Description.because(error.to_string()), |fault| self.fault(fault))
    }

    pub(crate) fn record(&self, transcript: &Transcript) -> Result<String> {
        self.compiled.record(transcript).map_err(|error| self.error(&error))
    }
}

fn details(compiled: &dyn Compiled) -> GameDetails {
    let category = |category: &ludii_lang::OptionCategory| {
        let items = category.items.iter().enumerate().map(|(index, item)| OptionItem {
            id: item.path.clone(),
            name: item.name.clone(),
            description: item.description.clone(),
            selected: index == category.chosen,
        });
        OptionCategory { name: category.name.clone(), items: items.collect() }
    };
    let ruleset = |set: &ludii_lang::Ruleset| Ruleset { name: set.short_name().into(), selected: set.is_chosen };
    let game = compiled.game();
    GameDetails {
        name: game.name().into(),
        players: game.players(),
        description: compiled.info("description").unwrap_or_default().into(),
        rules: compiled.info("rules").unwrap_or_default().into(),
        hides_information: game.hides_information(),
        options: compiled.options().iter().map(category).collect(),
        rulesets: compiled.rulesets().iter().map(ruleset).collect(),
    }
}

fn refusal(text: &str, mistakes: &[Mistake]) -> Failure {
    let diagnostics: Vec<_> = mistakes.iter().map(|mistake| diagnostic(text, mistake)).collect();
    let first = diagnostics.first().map(|first| format!("Line {}: {}", first.line, first.message));
    Failure { code: Code::Description, message: first.unwrap_or_default(), diagnostics }
}

fn diagnostic(text: &str, (diagnostic, bytes): &Mistake) -> Diagnostic {
    let before = |offset| &text[..text.floor_char_boundary(offset)];
    Diagnostic {
        severity: if diagnostic.is_error() { "error" } else { "warning" },
        message: diagnostic.to_string(),
        hints: [diagnostic.helps(), diagnostic.notes()].concat(),
        from: before(bytes.start).encode_utf16().count(),
        to: before(bytes.end).encode_utf16().count(),
        line: before(bytes.start).matches('\n').count() + 1,
    }
}
