//! A model that judges positions, and the agent that plays by it.

mod model;

use std::sync::Arc;

use crate::outcome::PerPlayer;
use crate::worlds::{Worlds, best_of, pick};
use crate::{Advice, Agent, Chance, Decision, Outcome, Random, Result};
pub use model::{Checkpoint, Model, Training};

/// How many positions a choice is averaged over where information is hidden.
const SAMPLES: usize = 4;

/// Makes the move after which a model gives its side the best chance.
#[derive(Clone, Debug)]
pub(crate) struct Learned {
    pub(crate) model: Arc<Model>,
    /// How many choices in a hundred are random, for a learner to explore.
    pub(crate) slips: u32,
}

impl<G: Advice> Agent<G> for Learned {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        if self.slips > 0 && random.below(100) < self.slips {
            return Ok(pick(decision.move_count(), random));
        }
        let (game, mut world) = (decision.game(), Worlds::new(decision, random)?);
        let (mut state, mut features) = (world.state.clone(), Vec::new());
        let mut merits = vec![0.0; decision.move_count()];
        for sample in 0..if game.hides_information() { SAMPLES } else { 1 } {
            if sample > 0 {
                world.advance(random)?;
            }
            for (index, real) in world.shared_moves() {
                state.clone_from(&world.state);
                game.apply(&mut state, &world.moves, index, random)?;
                let shares = match game.outcome(&state) {
                    Some(outcome) => shares_of(&outcome),
                    None => game.features(&state, &mut features).map(|()| self.model.predict(&features))?,
                };
                let team = game.team(&state, decision.player());
                let allies = (1..).zip(shares).filter(|&(player, _)| game.team(&state, player) == team);
                merits[real] += allies.map(|(_, share)| share).sum::<f64>();
            }
        }
        Ok(best_of(&merits, random))
    }
}

/// Each player's share of the victory. The best placed split it, and nobody has any if all have lost.
pub(crate) fn shares_of(outcome: &Outcome) -> PerPlayer {
    let utilities: PerPlayer = (1..=outcome.ranks().len()).map(|player| outcome.utility(player)).collect();
    let best = utilities.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let leaders = utilities.iter().filter(|&&utility| utility == best).count();
    utilities.iter().map(|&utility| if utility == best { (leaders as f64).recip() } else { 0.0 }).collect()
}
