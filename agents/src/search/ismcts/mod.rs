//! Information set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), with a single observer.
//!
//! The iterations play in positions that fit what the player has observed, and all share one tree of moves. The moves
//! that are compared at its root are all tried in the same position with the same draws, so that luck cancels out.

mod inference;
mod mixing;
mod race;
mod tree;

pub(crate) use inference::playouts_of_inference;
use mixing::Mixing;
use race::Race;
use tree::Tree;

use super::playouts::Simulator;
use super::{Judge, TreeSettings, poll};
use crate::worlds::{Worlds, best_of, fork};
use crate::{Advice, Agent, Decision, Random, Result};

/// A mix is sought among at most so many moves, if the budget pays for so many tries of each. A race needs far fewer.
const MOST_MIXED: usize = 24;
const LEAST_TRIES_TO_MIX: u64 = 100;

pub(crate) struct Ismcts(pub(crate) TreeSettings);

impl<G: Advice> Agent<G> for Ismcts {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let (settings, count) = (&self.0, decision.move_count());
        let TreeSettings { budget, goal, threads, playouts, ref evaluation, .. } = *settings;
        let votes = poll((0..threads).map(|_| fork(random)), count, |mut random, votes| {
            let (budget, random) = (budget.share(threads, threads), &mut random);
            let (allowance, judge) = (budget.start(), || Judge::new(decision.game(), goal, evaluation));
            let tries = budget.iterations / count as u64;
            let tree =
                Tree::new(Simulator::new(judge(), playouts, false).trying(tries, settings.deal_length), settings);
            let can_mix = count <= MOST_MIXED && tries >= LEAST_TRIES_TO_MIX;
            let chosen = if let Some(sampler) = can_mix.then(|| decision.round_sampler()).flatten() {
                Mixing::new(tree, decision, settings).choose(sampler, allowance, random)?
            } else {
                let source = |decision: &_| match settings.infers {
                    true => inference::sampler(decision, judge(), playouts.are_cut),
                    false => Decision::sampler(decision),
                };
                let world = Worlds::from_source(decision, source, random)?;
                Race::new(tree, decision, settings, random).run(world, allowance, random)?
            };
            votes[chosen] = 1.0;
            Ok(())
        })?;
        Ok(best_of(&votes, random))
    }
}
