//! The agents that search nothing.

use crate::worlds::{Worlds, pick};
use crate::{Advice, Agent, Decision, Random, Result, Rules};

/// Picks any move.
pub(crate) struct Uniform;

impl<G: Rules> Agent<G> for Uniform {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        Ok(pick(decision.move_count(), random))
    }
}

/// Follows the game's strategy with this index, with some [slack](Advice::preferred_moves).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Follower(pub(crate) usize, pub(crate) f64);

impl<G: Advice> Agent<G> for Follower {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let world = Worlds::new(decision, random)?;
        let mut preferred = decision.game().preferred_moves(self.0, self.1, &world.state, &world.moves)?;
        preferred.retain(|&index| world.real[index].is_some());
        let chosen = preferred.get(pick(preferred.len().max(1), random)).and_then(|&index| world.real[index]);
        Ok(chosen.unwrap_or_else(|| pick(decision.move_count(), random)))
    }
}

/// Asks another agent, unless the move is forced.
pub(crate) struct Unforced<G>(pub(crate) Box<dyn Agent<G>>);

impl<G: Rules> Agent<G> for Unforced<G> {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        if decision.move_count() == 1 { Ok(0) } else { self.0.choose(decision, random) }
    }
}
