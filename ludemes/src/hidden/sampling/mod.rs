//! Samples the positions that a player may be in, from what they have observed and from nothing else.
//!
//! Nothing in this folder is given the true position, or a true draw, card or move that the player did not see.

mod assignment;
mod fitting;
mod inference;
mod ledger;
mod memory;
mod repair;
mod replay;

use fitting::Fitter;
use memory::Memory;

use super::mask::Eyes;
use super::percept::{Act, Percept};
use crate::eval::prelude::*;
use crate::{Chance, Game, History, MoveList, Random, State};

/// The work, in moves listed, that may go into finding a first game that fits exactly.
const FIRST_CREDIT: usize = 40_000;
/// The same when the past before the percepts could not be fitted either.
const SMALL_CREDIT: usize = 4_000;
/// The work that each further sample may take, for each percept.
const CREDIT_PER_STEP: usize = 64;
/// The games that are tried before the first sample, while they take less than [`BURN_IN_WORK`] together.
const BURN_IN: usize = 8;
const BURN_IN_WORK: usize = 1_000;
/// The samples in a row that a likely game may supply, so that it does not crowd out all others.
const MAX_REPEATS: u32 = 8;
/// The samples that are kept for when no new one is found.
const POOL: usize = 32;

/// How the other players are taken to have chosen in the latest steps. Before those they chose at random.
struct ChoiceModel<'a> {
    steps: usize,
    plausibility: &'a mut dyn FnMut(&State, &MoveList, usize, &mut Random) -> f64,
}

/// All that a sampler has to go by.
pub(super) struct Evidence<'g> {
    pub(super) game: &'g Game,
    pub(super) eyes: Eyes,
    /// The positions that the viewer may have been in before the first of the percepts.
    pub(super) origins: Arc<[World]>,
    pub(super) percepts: Vec<Percept<'g>>,
}

/// A position that the viewer may be in.
#[derive(Clone, Debug)]
pub(super) struct World {
    state: State,
    memory: Memory,
    /// The logarithm of how likely the other players were to make their moves on the way.
    log_weight: f64,
    /// Whether it was reached from its origin without a repair.
    is_exact: bool,
}

impl World {
    /// A position that everybody knows.
    pub(super) fn known(game: &Game, state: &State) -> Self {
        Self {
            state: state.clone(),
            memory: memory::of_everything(game.current(state), state),
            log_weight: 0.0,
            is_exact: true,
        }
    }
}

/// Draws full positions that fit what one player has observed, as a search that must not cheat needs them.
///
/// It is given the player's observations alone. It deals the unseen cards, makes the unseen moves and draws anew, and
/// keeps a game in which the player would have seen the same. Games are weighed by how likely the others' moves were,
/// had they chosen at random. If none is found in time it gives one that fits less of the past: see `docs/cards.md`.
///
/// It learns from the games that fail, so make one sampler for a decision and draw many samples from it.
pub struct Sampler<'a> {
    fitter: Fitter<'a>,
    /// The work that the fitter may have done by now.
    allowance: usize,
    /// The latest samples, which end with the current one. Repaired games are there only until one fits exactly.
    pool: Vec<World>,
    has_fit: bool,
    repeats: u32,
}

impl<'a> Sampler<'a> {
    /// A sampler for what a player, counted from 1, knows. Any other number stands for a spectator.
    ///
    /// # Panics
    ///
    /// May panic if the history belongs to another game.
    pub fn new(game: &'a Game, history: &History, player: usize) -> Self {
        Self::from_evidence(history.evidence(game, if player <= game.players { player } else { 0 }))
    }

    /// Like [`Self::new`], for the positions before the sealed moves that others have just chosen.
    pub fn before_sealed_moves(game: &'a Game, history: &History, player: usize) -> Self {
        let mut evidence = history.evidence(game, if player <= game.players { player } else { 0 });
        for _ in &history.state().sealed {
            evidence.percepts.pop_if(|percept| matches!(percept.act, Some(Act::Secret(_))));
        }
        Self::from_evidence(evidence)
    }

    pub(super) fn from_evidence(evidence: Evidence<'a>) -> Self {
        let allowance = if evidence.origins.iter().any(|origin| origin.is_exact) { FIRST_CREDIT } else { SMALL_CREDIT };
        Self { fitter: Fitter::new(evidence), allowance, pool: Vec::new(), has_fit: false, repeats: 0 }
    }

    /// Makes `state` a position that the player could be in. If everybody knows the position, it is that one.
    pub fn sample(&mut self, state: &mut State, random: &mut Random) {
        self.draw(state, &mut None, random);
    }

    /// Like [`Self::sample`], where the other players are not taken to have chosen at random in the latest `steps`.
    ///
    /// `plausibility` is given a sampled position, its moves and the index of one. It tells how many times likelier that
    /// move is than at random, which has to be above 0.
    pub fn infer(
        &mut self,
        state: &mut State,
        steps: usize,
        mut plausibility: impl FnMut(&State, &MoveList, usize, &mut Random) -> f64,
        random: &mut Random,
    ) {
        self.draw(state, &mut Some(ChoiceModel { steps, plausibility: &mut plausibility }), random);
    }

    fn draw(&mut self, state: &mut State, model: &mut Option<ChoiceModel>, random: &mut Random) {
        if self.fitter.evidence.percepts.is_empty() {
            return state.clone_from(&self.fitter.evidence.origins[0].state);
        }
        let is_in_debt = self.fitter.work() >= self.allowance;
        state.clone_from(&self.next_by_model(model, random).state);
        if is_in_debt && !self.has_fit {
            self.fitter.vary(state, random);
        }
    }

    pub(super) fn next_world(&mut self, random: &mut Random) -> &World {
        self.next_by_model(&mut None, random)
    }

    fn next_by_model(&mut self, model: &mut Option<ChoiceModel>, random: &mut Random) -> &World {
        self.allowance += CREDIT_PER_STEP * (self.fitter.evidence.percepts.len() + 1);
        let (is_first, has_credit) = (self.pool.is_empty(), self.fitter.work() < self.allowance);
        if self.propose(model, random) {
            for _ in (1..BURN_IN).take_while(|_| is_first) {
                if self.fitter.work() >= BURN_IN_WORK || !self.propose(model, random) {
                    break;
                }
            }
        } else if has_credit && !self.has_fit {
            let world = self.fitter.repaired(random);
            self.keep(world);
        } else {
            return &self.pool[random.below(self.pool.len() as u32) as usize];
        }
        &self.pool[self.pool.len() - 1]
    }

    /// Looks for a game that fits exactly, and tells whether there was credit enough to find one.
    ///
    /// The game then replaces the current one, or not, as in a Metropolis chain with independent proposals.
    fn propose(&mut self, model: &mut Option<ChoiceModel>, random: &mut Random) -> bool {
        let found =
            std::iter::from_fn(|| (self.fitter.work() < self.allowance).then(|| self.fitter.exact(model, random)));
        let Some(world) = found.flatten().next() else { return false };
        if !std::mem::replace(&mut self.has_fit, true) {
            self.pool.clear();
        }
        let current = self.pool.last().filter(|current| {
            let chance = libm::exp(world.log_weight - current.log_weight);
            chance < 1.0
                && self.repeats < MAX_REPEATS
                && f64::from(random.below(u32::MAX)) >= chance * f64::from(u32::MAX)
        });
        self.repeats = current.map_or(0, |_| self.repeats + 1);
        self.keep(current.cloned().unwrap_or(world));
        true
    }

    fn keep(&mut self, world: World) {
        if self.pool.len() == POOL {
            self.pool.remove(0);
        }
        self.pool.push(world);
    }
}
