//! Rules that fail once they are told to stop, which ends any search within one move.
//!
//! An agent's own clock is not enough: it is read between playouts, and one playout of a slow game can take minutes.

use std::sync::Arc;

use ludii_agents::{Advice, Chance, Error, Feature, Outcome, Result, Rules, Sampler};
use ludii_ludemes::{Game, History, MoveList, State};

use crate::games::Playable;
use crate::work::Stop;

/// A game whose moves fail once the server has stopped waiting for whoever plays it.
pub struct Leashed {
    playable: Arc<Playable>,
    stop: Stop,
}

impl Leashed {
    pub(crate) fn new(playable: Arc<Playable>, stop: Stop) -> Self {
        Self { playable, stop }
    }

    /// The same rules, with no limit.
    pub fn game(&self) -> &Game {
        self.playable.game()
    }

    fn check(&self) -> Result<()> {
        if self.stop.is_set() { Err(Error::Forfeit("it was stopped".into())) } else { Ok(()) }
    }
}

/// Passes methods on to the game unchanged.
macro_rules! forward {
    ($trait:ident: $(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $type),*) -> $result {
            $trait::$name(self.game(), $($argument),*)
        })*
    };
}

/// `playout` keeps its default, which lists every move and so passes the check.
impl Rules for Leashed {
    type State = State;
    type Moves = MoveList;
    type History = History;

    fn legal_moves(&self, state: &State, moves: &mut MoveList) -> Result<usize> {
        self.check().and_then(|()| Rules::legal_moves(self.game(), state, moves))
    }

    fn apply(&self, state: &mut State, moves: &MoveList, index: usize, chance: &mut impl Chance) -> Result<()> {
        self.check().and_then(|()| Rules::apply(self.game(), state, moves, index, chance))
    }

    fn position<'a>(&self, history: &'a History) -> &'a State {
        self.game().position(history)
    }

    fn determinise<'a>(&'a self, history: &'a History, player: usize) -> Sampler<'a, State> {
        Rules::determinise(self.game(), history, player)
    }

    forward! { Rules:
        fn name() -> &str;
        fn players() -> usize;
        fn start(chance: &mut impl Chance) -> Result<State>;
        fn mover(state: &State) -> Option<usize>;
        fn outcome(state: &State) -> Option<Outcome>;
        fn key(state: &State) -> u64;
        fn observe(state: &State, player: usize) -> Result<serde_json::Value>;
        fn move_labels(state: &State, moves: &MoveList) -> Vec<String>;
        fn move_texts(state: &State, moves: &MoveList) -> Vec<String>;
        fn move_signature(state: &State, moves: &MoveList, index: usize) -> u64;
        fn begin(chance: &mut impl Chance) -> Result<History>;
        fn advance(history: &mut History, moves: &MoveList, index: usize, chance: &mut impl Chance) -> Result<()>;
        fn hides_information() -> bool;
        fn has_sealed_moves(state: &State) -> bool;
        fn team(state: &State, player: usize) -> usize;
        fn score(state: &State, player: usize) -> f64;
    }
}

impl Advice for Leashed {
    forward! { Advice:
        fn strategies() -> Vec<String>;
        fn recommended_strategy() -> Option<usize>;
        fn preferred_moves(strategy: usize, state: &State, moves: &MoveList) -> Result<Vec<usize>>;
        fn has_evaluation() -> bool;
        fn evaluate(state: &State, standings: &mut [f64]) -> Result<()>;
        fn feature_groups() -> Vec<(String, usize)>;
        fn features(state: &State, features: &mut Vec<Feature>) -> Result<()>;
    }
}
