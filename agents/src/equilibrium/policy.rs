//! How likely each move is in each situation, the file that holds that, and the agent that follows it.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::tree::{Situations, Step};
use crate::stored::{self, Format};
use crate::worlds::{draw, identify};
use crate::{Agent, Decision, Error, Random, Result, Rules, Script};

const FORMAT: Format = Format { kind: "policy", version: 1 };
const OTHER_RULES: &str = "it was made for other rules or options";

/// A way of playing a game for every seat.
#[derive(Debug, Serialize, Deserialize)]
pub struct Policy {
    format: String,
    version: u32,
    game: String,
    players: usize,
    /// Whether it leaves some situations to a search.
    #[serde(default, rename = "partial")]
    pub(crate) is_partial: bool,
    situations: Vec<Situation>,
    /// By the key of an information state, each move's identity and probability.
    #[serde(skip)]
    mixes: FxHashMap<u64, Vec<(u64, f64)>>,
}

/// Keys change between releases, so a file names an information state by a game that reaches it.
#[derive(Debug, Serialize, Deserialize)]
struct Situation {
    /// The draws of the start.
    start: Vec<u32>,
    /// Each move's text and draws.
    after: Vec<(String, Vec<u32>)>,
    /// Each move's text and probability.
    play: Vec<(String, f64)>,
}

impl Policy {
    pub(super) fn new<G: Rules>(game: &G, table: &Situations, chances: &[f64]) -> Self {
        let (mut situations, mut mixes) = (Vec::new(), FxHashMap::default());
        for state in table.states.iter().filter(|state| state.moves.len() > 1) {
            let moves = || state.moves.clone().map(|at| (&table.moves[at], chances[at]));
            let (mut step, mut after): (&Step, _) = (&state.line, Vec::new());
            while let Some((before, text)) = &step.after {
                after.push((text.clone(), step.draws.clone()));
                step = before;
            }
            after.reverse();
            let play = moves().map(|(named, chance)| (named.text.clone(), chance)).collect();
            situations.push(Situation { start: step.draws.clone(), after, play });
            mixes.insert(state.key, moves().map(|(named, chance)| (named.id, chance)).collect());
        }
        let (game, players) = (game.name().into(), game.players());
        Self { format: FORMAT.name(), version: FORMAT.version, game, players, is_partial: false, situations, mixes }
    }

    pub(super) fn partial(self) -> Self {
        Self { is_partial: true, ..self }
    }

    /// Reads a policy file, and checks that it was made for a game.
    pub fn read<G: Rules>(path: impl AsRef<Path>, game: &G) -> Result<Self> {
        stored::read(path.as_ref(), FORMAT, |mut policy: Self| {
            if (&*policy.game, policy.players) != (game.name(), game.players()) {
                return Err(format!("it is for {:?} with {} players", policy.game, policy.players));
            }
            for situation in &policy.situations {
                if !situation.play.iter().all(|(_, chance)| (0.0..=1.0).contains(chance)) {
                    return Err("it is damaged: a probability is not between 0 and 1".into());
                }
                let (key, mix) = situation.find(game).map_err(|error| error.to_string())?.ok_or(OTHER_RULES)?;
                policy.mixes.insert(key, mix);
            }
            Ok(policy)
        })
    }

    /// The text of the policy's file.
    pub fn to_json(&self) -> Result<String> {
        let text = serde_json::to_string(self).expect("a policy is plain data") + "\n";
        let megabytes = stored::MAX_FILE_BYTES >> 20;
        let too_large = || Error::Setup(format!("the policy is larger than the {megabytes} MiB that a file may have"));
        (text.len() <= stored::MAX_FILE_BYTES).then_some(text).ok_or_else(too_large)
    }
}

/// The key of an information state, and each move's identity and probability.
type Found = (u64, Vec<(u64, f64)>);

impl Situation {
    /// Plays the way to the situation, if the game has it.
    fn find<G: Rules>(&self, game: &G) -> Result<Option<Found>> {
        let (mut history, mut moves) = (game.begin(&mut Script::new(self.start.clone()))?, G::Moves::default());
        for (text, draws) in &self.after {
            game.legal_moves(game.position(&history), &mut moves)?;
            let texts = game.move_texts(game.position(&history), &moves);
            let Some(index) = texts.iter().position(|listed| listed == text) else { return Ok(None) };
            game.advance(&mut history, &moves, index, &mut Script::new(draws.clone()))?;
        }
        let (state, mut ids) = (game.position(&history), Vec::new());
        let count = game.legal_moves(state, &mut moves)?;
        identify(game, state, &moves, count, &mut ids);
        let texts = game.move_texts(state, &moves);
        let named =
            |(text, chance): &(String, f64)| Some((ids[texts.iter().position(|listed| listed == text)?], *chance));
        let mix = self.play.iter().map(named).collect::<Option<Vec<_>>>().filter(|mix| mix.len() == count);
        Ok(game.mover(state).and_then(|mover| game.information_key(&history, mover)).zip(mix))
    }
}

/// Draws its moves as a policy says, and asks another agent where a partial one says nothing.
pub(crate) struct Mixer<G>(pub(crate) Arc<Policy>, pub(crate) Option<Box<dyn Agent<G>>>);

impl<G: Rules> Agent<G> for Mixer<G> {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let mix = decision.information_key().and_then(|key| self.0.mixes.get(&key));
        let drawn = mix.map(|mix| mix[draw(&Vec::from_iter(mix.iter().map(|&(_, chance)| chance)), random)].0);
        match (drawn.and_then(|id| decision.move_ids().iter().position(|&listed| listed == id)), &mut self.1) {
            (Some(index), _) => Ok(index),
            (None, Some(other)) => other.choose(decision, random),
            (None, None) => Err(Error::Setup(format!("the policy has no move for this position: {OTHER_RULES}"))),
        }
    }
}
