//! Flat Monte Carlo: the move with the best mean result over random playouts.

use super::{Budget, Goal};
use crate::worlds::{Worlds, best_of, pick};
use crate::{Advice, Agent, Decision, Random, Result};

pub(crate) struct Flat(pub(crate) Budget, pub(crate) Goal);

impl<G: Advice> Agent<G> for Flat {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let (game, count, mut allowance) = (decision.game(), decision.move_count(), self.0.start());
        let mut world = Worlds::new(decision, random)?;
        let judge = self.1.judge(game, &world.state, decision.player(), random)?;
        let mut state = world.state.clone();
        let mut tallies = vec![(0.0, 0.0); count];
        // Every move is tried in the same worlds, so that the luck of the deal cancels out.
        let first = pick(count, random);
        for (turn, real) in (0..count).cycle().skip(first).enumerate().take_while(|_| allowance.spend()) {
            if turn > 0 && real == first {
                world.advance(random)?;
            }
            let Some((index, _)) = world.shared_moves().find(|&(_, other)| other == real) else { continue };
            state.clone_from(&world.state);
            game.apply(&mut state, &world.moves, index, random)?;
            tallies[real].0 += judge.roll_out(game, &mut state, random)?[decision.player() - 1];
            tallies[real].1 += 1.0;
        }
        let means: Vec<f64> =
            tallies.iter().map(|&(sum, tries)| if tries > 0.0 { sum / tries } else { -1.0 }).collect();
        Ok(best_of(&means, random))
    }
}
