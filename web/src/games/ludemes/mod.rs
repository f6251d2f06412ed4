//! Games that are made of ludemes.

mod position;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use ludii_agents::Rules;
use ludii_authoring::Question;
use ludii_draw::{Scene, Skin};
use ludii_ludemes::{Fault, Game, MoveList};
use position::Board;

use super::mistakes::{diagnostic, passage, refusal};
use super::playable::Contestants;
use super::{Draws, Home, Playable, Position, require_time};
use crate::failure::{Code, Failure, Result};
use crate::protocol::{Diagnostic, GameDetails, OptionCategory, OptionItem, Remark, Ruleset};
use crate::{Compiled, Host, Script, Transcript, Turn};

const SKIN_EXTENSION: &str = "skin.json";

/// A compiled description, which its tables share.
pub(super) struct Description {
    /// With all the ludemeplexes that it calls.
    script: Script,
    details: GameDetails,
    /// Its pictures, without any skin.
    scene: Arc<Scene>,
    contestants: Contestants,
    compiled: Box<dyn Compiled>,
}

impl Description {
    pub(super) fn new(host: &dyn Host, script: &Script) -> Result<Self> {
        let compiled = host.compile(script).map_err(|mistakes| refusal(&script.text, &mistakes))?;
        let layout = compiled.layout().map_err(|mistakes| refusal(&script.text, &mistakes))?;
        let scene = Arc::new(Scene::new(compiled.game(), layout, compiled.metadata()));
        let (script, details) = (compiled.script(), details(&*compiled));
        Ok(Self { script, details, scene, contestants: Contestants::default(), compiled })
    }

    fn game(&self) -> &Game {
        self.compiled.game()
    }

    /// The failure of a rule, with its place.
    fn fault(&self, fault: &Fault) -> Failure {
        refusal(&self.script.text, &self.compiled.locate(fault))
    }

    fn error(&self, error: &ludii_agents::Error) -> Failure {
        error.fault().map_or_else(|| Code::Description.because(error.to_string()), |fault| self.fault(fault))
    }
}

/// A description in the skin that lies beside its file, if there is one.
pub(super) struct Dressed {
    description: Arc<Description>,
    scene: Arc<Scene>,
}

impl Dressed {
    pub(super) fn new(description: Arc<Description>, home: &Home) -> Result<Self> {
        let mut scene = Arc::clone(&description.scene);
        if let Home::File { path, .. } = home
            && home.confined(&path.with_extension(SKIN_EXTENSION)).is_some()
        {
            let skin = Skin::beside(path)
                .map_err(|error| Code::Description.because(format!("The skin is faulty: {}.", error.reason())))?;
            scene = Arc::new(Scene::clone(&scene).with_skin(skin));
        }
        Ok(Self { description, scene })
    }
}

impl Playable for Dressed {
    fn details(&self) -> &GameDetails {
        &self.description.details
    }

    fn script(&self) -> &Script {
        &self.description.script
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let Description { compiled, script: Script { text, .. }, .. } = &*self.description;
        compiled.warnings().iter().map(|mistake| diagnostic(text, mistake)).collect()
    }

    fn position(self: Arc<Self>, opening: &mut Draws, turns: &[Turn]) -> Result<Arc<dyn Position>> {
        let (game, began, mut moves) = (self.description.game(), Instant::now(), MoveList::new());
        let failed = |error| self.description.error(&error);
        let mut history = game.begin(opening).map_err(failed)?;
        for turn in turns {
            require_time(began)?;
            Rules::legal_moves(game, history.state(), &mut moves).map_err(failed)?;
            game.advance(&mut history, &moves, turn.index, &mut Draws::stored(&turn.draws)).map_err(failed)?;
        }
        Board::at(self, history)
    }

    fn record(&self, _: &dyn Host, transcript: &Transcript) -> Result<String> {
        self.description.compiled.record(transcript).map_err(|error| self.description.error(&error))
    }

    fn transcript(&self, host: &dyn Host, record: &str) -> Result<Transcript, String> {
        host.record_transcript(record, self.description.game())
    }

    fn explain(&self, transcript: &Transcript, question: &str) -> Vec<Remark> {
        let Description { compiled, script: Script { text, .. }, .. } = &*self.description;
        let question = Question::parse(question).unwrap_or_else(|| Question::Move(question.trim().into()));
        let remarks = compiled.debug(transcript, &question).map_or_else(Vec::new, |answer| answer.remarks);
        let remark = |remark: ludii_authoring::Remark| Remark {
            text: remark.text,
            depth: remark.depth,
            passage: remark.range.map(|bytes| passage(text, bytes)),
        };
        remarks.into_iter().map(remark).collect()
    }

    fn sounds(&self) -> BTreeMap<String, String> {
        self.scene.sounds().clone()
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
        is_net: false,
        options: compiled.options().iter().map(category).collect(),
        rulesets: compiled.rulesets().iter().map(ruleset).collect(),
    }
}
