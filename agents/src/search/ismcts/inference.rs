//! What the other players' choices reveal: a deal is unlikely if they would have had better moves in it.

use crate::search::Judge;
use crate::search::playouts::{Playouts, Simulator};
use crate::worlds::{fork, pick};
use crate::{Advice, Decision, Random, Result, Sampler};

/// The choices of so many of the latest rounds count.
const ROUNDS: usize = 2;
/// A choice is compared with so many other moves, by so many playouts each.
const ALTERNATIVES: usize = 2;
const PLAYOUTS: usize = 3;
/// How much likelier than at random the best move is taken to be, and how much less likely the worst.
const TRUST: f64 = 0.9;

/// The most playouts that it takes to weigh one sample.
pub(crate) fn playouts_of_inference(players: usize) -> usize {
    ROUNDS * (players - 1) * (1 + ALTERNATIVES) * PLAYOUTS
}

/// A source of positions in which the others' latest choices make sense.
pub(super) fn sampler<'a, G: Advice>(
    decision: &Decision<'a, G>,
    judge: Judge<'a, G>,
    are_cut: bool,
) -> Sampler<'a, G::State> {
    let simulator = Simulator::new(judge, Playouts { are_cut, are_learned: false }, false);
    let mut model = Model(simulator);
    decision.inferring_sampler(ROUNDS * decision.game().players(), move |state, moves, choice, random| {
        // A rule that fails in a deal which was only tried tells nothing about it.
        model.plausibility(state, moves, choice, random).unwrap_or(1.0)
    })
}

/// A player who prefers the moves that do better in a few playouts with the same luck.
struct Model<'a, G: Advice>(Simulator<'a, G>);

impl<G: Advice> Model<'_, G> {
    /// How many times likelier a move is than at random. It goes by rank alone, so its mean over the moves is 1.
    fn plausibility(
        &mut self,
        state: &G::State,
        moves: &G::Moves,
        [count, chosen]: [usize; 2],
        random: &mut Random,
    ) -> Result<f64> {
        let (game, others) = (self.0.judge.game, count - 1);
        // The playouts would answer a sealed move, which the player could not.
        let Some(mover) = game.mover(state).filter(|_| others > 0 && !game.has_sealed_moves(state)) else {
            return Ok(1.0);
        };
        let (lucks, mut next) = ([(); PLAYOUTS].map(|()| fork(random)), state.clone());
        let mut worth = |index| -> Result<f64> {
            let play = |mut luck: Random| {
                next.clone_from(state);
                game.apply(&mut next, moves, index, &mut luck)?;
                Ok(self.0.play_out(&mut next, game.deals(state), &mut luck)?[mover - 1])
            };
            lucks.iter().cloned().map(play).sum()
        };
        let (own, first, compared) = (worth(chosen)?, pick(others, random), others.min(ALTERNATIVES));
        let mut lead = 0.0;
        for nth in 0..compared {
            let other = worth((chosen + 1 + (first + nth) % others) % (others + 1))?;
            lead += f64::from(own > other) - f64::from(own < other);
        }
        Ok(1.0 + TRUST * lead / compared as f64)
    }
}
