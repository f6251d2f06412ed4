//! Flat Monte Carlo: the move with the best mean result over random playouts.

use super::playouts::Simulator;
use super::{Budget, Evaluation, Goal, Judge, Playouts};
use crate::worlds::{Worlds, best_of, pick};
use crate::{Advice, Agent, Decision, Random, Result};

pub(crate) struct Flat(pub(crate) Budget, pub(crate) Goal);

impl<G: Advice> Agent<G> for Flat {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let (game, count, mut allowance) = (decision.game(), decision.move_count(), self.0.start());
        let mut world = Worlds::new(decision, random)?;
        let mut simulator = Simulator::new(Judge::new(game, self.1, &Evaluation::Declared), Playouts::default(), false);
        let mut state = world.state.clone();
        let mut tallies = vec![(0.0, 0.0); count];
        // Every move is tried in the same worlds, so that the luck of the deal cancels out.
        let first = pick(count, random);
        for (turn, real) in (0..count).cycle().skip(first).enumerate().take_while(|_| allowance.spend()) {
            if turn > 0 && real == first {
                world.advance(random)?;
            }
            let Some(index) = world.index_of(real) else { continue };
            state.clone_from(&world.state);
            game.apply(&mut state, &world.moves, index, random)?;
            tallies[real].0 +=
                simulator.play_out(&mut state, decision.game().deals(&world.state), random)?[decision.player() - 1];
            tallies[real].1 += 1.0;
        }
        let means: Vec<f64> =
            tallies.iter().map(|&(sum, tries)| if tries > 0.0 { sum / tries } else { f64::MIN }).collect();
        Ok(best_of(&means, random))
    }
}
