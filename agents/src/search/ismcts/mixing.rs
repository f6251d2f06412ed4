//! Finds a mix of moves for a round in which all choose at once, so that the others cannot count on any one of them.
//!
//! The round is played again and again from its start, and each player learns by regret matching. In turn one of them tries
//! all their moves, while the others draw theirs. A player's strategy goes by the move alone, whatever else they hold.

use rustc_hash::FxHashMap;

use super::tree::{Line, Tree};
use crate::search::{Allowance, TreeSettings};
use crate::worlds::{combine, draw, fork, identify, pick};
use crate::{Advice, Decision, Random, Result, Sampler};

/// A move with less than this share of the favourite's weight is taken to owe it to noise.
const LEAST_SHARE: f64 = 0.1;
/// More would refine the mix by less than dropping those moves changes it.
const MOST_UPDATES: usize = 4_000;

#[derive(Clone, Copy, Default)]
struct Account {
    /// How much better the player would have done by always making this move.
    regret: f64,
    /// The sum of its chances so far, of which the later ones count for more.
    weight: f64,
}

/// The moves of a position.
struct Offer<G: Advice> {
    moves: G::Moves,
    /// For each, a hash of its player and its identity, and its chance in the present strategy.
    keys: Vec<u64>,
    chances: Vec<f64>,
}

pub(super) struct Mixing<'a, 'd, G: Advice> {
    tree: Tree<'a, G>,
    decision: &'a Decision<'d, G>,
    iterations_per_sample: usize,
    accounts: FxHashMap<u64, Account>,
    /// The number of times that anybody has tried their moves.
    updates: usize,
}

impl<'a, 'd, G: Advice> Mixing<'a, 'd, G> {
    pub(super) fn new(tree: Tree<'a, G>, decision: &'a Decision<'d, G>, settings: &TreeSettings) -> Self {
        let iterations_per_sample = settings.iterations_per_sample;
        Self { tree, decision, iterations_per_sample, accounts: FxHashMap::default(), updates: 0 }
    }

    /// Draws a move by the player's mean strategy. The `sampler` gives positions from the start of the round.
    pub(super) fn choose(
        mut self,
        mut sampler: Sampler<G::State>,
        mut allowance: Allowance,
        random: &mut Random,
    ) -> Result<usize> {
        let (player, players) = (self.decision.player(), self.decision.game().players());
        let (mut start, mut served) = (self.decision.game().start(random)?, usize::MAX);
        while self.updates < MOST_UPDATES && allowance.spend() {
            if served >= self.iterations_per_sample {
                sampler(&mut start, random)?;
                served = 0;
            }
            let learner = if self.updates.is_multiple_of(2) {
                player
            } else {
                1 + (player + pick(players.max(2) - 1, random)) % players
            };
            served += self.update(start.clone(), learner, &mut allowance, random)?;
            self.updates += 1;
        }
        let weight = |id| self.accounts.get(&combine(player as u64, id)).map_or(0.0, |account| account.weight);
        let weights = Vec::from_iter(self.decision.move_ids().into_iter().map(weight));
        let least = LEAST_SHARE * weights.iter().copied().fold(0.0, f64::max);
        Ok(draw(&shares(weights.into_iter().map(|weight| if weight < least { 0.0 } else { weight })), random))
    }

    /// Lets a player try all their moves and learn from that, and gives their number.
    fn update(
        &mut self,
        mut state: G::State,
        learner: usize,
        allowance: &mut Allowance,
        random: &mut Random,
    ) -> Result<usize> {
        let (game, mut line) = (self.decision.game(), self.tree.begin(&state));
        let mut is_open = true;
        while let Some(mover) = game.mover(&state).filter(|&mover| is_open && mover != learner) {
            self.play(&mut state, mover, &mut line, random)?;
            is_open = game.has_sealed_moves(&state);
        }
        if !is_open || game.mover(&state).is_none() {
            return Ok(1);
        }
        let (Offer { moves, keys, chances }, luck) = (self.offer(&state, learner)?, fork(random));
        let (mut next, mut results) = (state.clone(), Vec::new());
        for (index, &key) in keys.iter().enumerate() {
            if index > 0 && !allowance.spend() {
                return Ok(index);
            }
            let (luck, mut line) = (&mut luck.clone(), line);
            next.clone_from(&state);
            self.tree.make(&mut next, (&moves, index), key, &mut line, luck)?;
            while let Some(mover) = game.mover(&next).filter(|_| game.has_sealed_moves(&next)) {
                self.play(&mut next, mover, &mut line, luck)?;
            }
            results.push(self.tree.iterate(&mut next, line, self.decision.player(), luck)?[learner - 1]);
        }
        let expected: f64 = results.iter().zip(&chances).map(|(result, chance)| result * chance).sum();
        for ((&key, result), chance) in keys.iter().zip(results).zip(chances) {
            let account = self.accounts.entry(key).or_default();
            account.regret += result - expected;
            account.weight += chance * (self.updates as f64 + 1.0).powi(2);
        }
        Ok(keys.len())
    }

    /// Makes a move that is drawn by the mover's present strategy.
    fn play(&mut self, state: &mut G::State, mover: usize, line: &mut Line, random: &mut Random) -> Result<()> {
        let Offer { moves, keys, chances } = self.offer(state, mover)?;
        let index = draw(&chances, random);
        self.tree.make(state, (&moves, index), keys[index], line, random)
    }

    fn offer(&self, state: &G::State, mover: usize) -> Result<Offer<G>> {
        let (game, mut moves, mut keys) = (self.decision.game(), G::Moves::default(), Vec::new());
        let count = game.legal_moves(state, &mut moves)?;
        identify(game, state, &moves, count, &mut keys);
        keys.iter_mut().for_each(|id| *id = combine(mover as u64, *id));
        let chances =
            shares(keys.iter().map(|key| self.accounts.get(key).map_or(0.0, |account| account.regret.max(0.0))));
        Ok(Offer { moves, keys, chances })
    }
}

/// Each weight's share of their sum, or equal shares if that is 0.
fn shares(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let weights = Vec::from_iter(weights);
    let sum: f64 = weights.iter().sum();
    weights.iter().map(|weight| if sum > 0.0 { weight / sum } else { 1.0 / weights.len() as f64 }).collect()
}
