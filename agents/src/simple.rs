//! The agents that search nothing.

use crate::worlds::{Worlds, pick};
use crate::{Advice, Agent, Chance, Decision, Random, Result, Rules};

/// Picks any move.
pub(crate) struct Uniform;

impl<G: Rules> Agent<G> for Uniform {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        Ok(pick(decision.move_count(), random))
    }
}

/// Follows the game's strategy with this index.
pub(crate) struct Follower(pub(crate) usize);

impl<G: Advice> Agent<G> for Follower {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let world = Worlds::new(decision, random)?;
        let mut preferred = decision.game().preferred_moves(self.0, &world.state, &world.moves)?;
        preferred.retain(|&index| world.real[index].is_some());
        let chosen = preferred.get(pick(preferred.len().max(1), random)).and_then(|&index| world.real[index]);
        Ok(chosen.unwrap_or_else(|| pick(decision.move_count(), random)))
    }
}

/// Asks another agent, unless the move is forced or it slips and plays at random.
pub(crate) struct Fallible<A> {
    pub(crate) agent: A,
    /// How many choices in a hundred are random.
    pub(crate) slips: u32,
}

impl<G: Rules, A: Agent<G>> Agent<G> for Fallible<A> {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        if decision.move_count() == 1 {
            Ok(0)
        } else if self.slips > 0 && random.below(100) < self.slips {
            Uniform.choose(decision, random)
        } else {
            self.agent.choose(decision, random)
        }
    }
}
