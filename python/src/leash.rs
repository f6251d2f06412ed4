//! Rules that fail once a flag is set, which ends any search within one playout.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ludii_rs::agents::{Advice, Error, Feature, Outcome, Result, Rules, Sampler};
use ludii_rs::{Chance, History, MoveList, Random, State};

use crate::game::Game;

/// Until it is stopped it plays exactly as its game does, so that agents choose as they do on the command line.
pub(crate) struct Leashed {
    pub(crate) game: Game,
    pub(crate) stop: Arc<AtomicBool>,
}

impl Leashed {
    fn free(&self) -> Result<&ludii_rs::Game> {
        if self.stop.load(Ordering::Relaxed) {
            Err(Error::Forfeit("it was stopped".into()))
        } else {
            Ok(self.game.rules())
        }
    }
}

/// Passes methods on to the game, those that are marked `leashed` only while it is free.
macro_rules! forward {
    (leashed $(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $type),*) -> $result { Rules::$name(self.free()?, $($argument),*) })*
    };
    ($trait:ident: $(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $type),*) -> $result { $trait::$name(self.game.rules(), $($argument),*) })*
    };
}

impl Rules for Leashed {
    type State = State;
    type Moves = MoveList;
    type History = History;

    fn position<'a>(&self, history: &'a History) -> &'a State {
        history.state()
    }

    fn determinise<'a>(&'a self, history: &'a History, player: usize) -> Sampler<'a, State> {
        self.game.rules().determinise(history, player)
    }

    forward! { leashed
        fn legal_moves(state: &State, moves: &mut MoveList) -> Result<usize>;
        fn apply(state: &mut State, moves: &MoveList, index: usize, chance: &mut impl Chance) -> Result<()>;
        fn playout(state: &mut State, random: &mut Random) -> Result<()>;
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
        fn is_known(history: &History) -> bool;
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
