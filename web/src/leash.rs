//! Rules that fail once they are told to stop, which ends any search within one move.
//!
//! An agent's own clock is not enough: it is read between playouts, and one playout of a slow game can take minutes.

use std::sync::Arc;

use ludii_agents::{Advice, Chance, Error, Feature, Outcome, Result, Rules, Sampler};
use ludii_ludemes::Game;

use crate::work::Stop;

/// A game whose moves fail once the server has stopped waiting for whoever plays it.
pub struct Leashed<G = Game> {
    holder: Arc<dyn AsRef<G> + Send + Sync>,
    stop: Stop,
}

impl<G> Leashed<G> {
    pub(crate) fn new(holder: Arc<impl AsRef<G> + Send + Sync + 'static>, stop: Stop) -> Self {
        Self { holder, stop }
    }

    /// The same rules, with no limit.
    pub fn game(&self) -> &G {
        (*self.holder).as_ref()
    }

    fn check(&self) -> Result<()> {
        if self.stop.is_cancelled() { Err(Error::Forfeit("it was stopped".into())) } else { Ok(()) }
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
impl<G: Rules> Rules for Leashed<G> {
    type State = G::State;
    type Moves = G::Moves;
    type History = G::History;

    fn legal_moves(&self, state: &G::State, moves: &mut G::Moves) -> Result<usize> {
        self.check().and_then(|()| Rules::legal_moves(self.game(), state, moves))
    }

    fn apply(&self, state: &mut G::State, moves: &G::Moves, index: usize, chance: &mut impl Chance) -> Result<()> {
        self.check().and_then(|()| Rules::apply(self.game(), state, moves, index, chance))
    }

    fn position<'a>(&self, history: &'a G::History) -> &'a G::State {
        self.game().position(history)
    }

    fn determinise<'a>(&'a self, history: &'a G::History, player: usize) -> Sampler<'a, G::State> {
        Rules::determinise(self.game(), history, player)
    }

    forward! { Rules:
        fn name() -> &str;
        fn players() -> usize;
        fn start(chance: &mut impl Chance) -> Result<G::State>;
        fn mover(state: &G::State) -> Option<usize>;
        fn outcome(state: &G::State) -> Option<Outcome>;
        fn key(state: &G::State) -> u64;
        fn observe(state: &G::State, player: usize) -> Result<serde_json::Value>;
        fn move_labels(state: &G::State, moves: &G::Moves) -> Vec<String>;
        fn move_texts(state: &G::State, moves: &G::Moves) -> Vec<String>;
        fn move_signature(state: &G::State, moves: &G::Moves, index: usize) -> u64;
        fn begin(chance: &mut impl Chance) -> Result<G::History>;
        fn advance(history: &mut G::History, moves: &G::Moves, index: usize, chance: &mut impl Chance) -> Result<()>;
        fn hides_information() -> bool;
        fn has_sealed_moves(state: &G::State) -> bool;
        fn team(state: &G::State, player: usize) -> usize;
        fn score(state: &G::State, player: usize) -> f64;
    }
}

impl<G: Advice> Advice for Leashed<G> {
    forward! { Advice:
        fn strategies() -> Vec<String>;
        fn recommended_strategy() -> Option<usize>;
        fn preferred_moves(strategy: usize, state: &G::State, moves: &G::Moves) -> Result<Vec<usize>>;
        fn has_evaluation() -> bool;
        fn evaluate(state: &G::State, standings: &mut [f64]) -> Result<()>;
        fn feature_groups() -> Vec<(String, usize)>;
        fn features(state: &G::State, features: &mut Vec<Feature>) -> Result<()>;
    }
}
