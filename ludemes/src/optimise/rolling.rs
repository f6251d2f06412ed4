//! Throws the dice for good before a move is drawn.
//!
//! When the whole play rule is `(do (roll) next:…)`, every legal move begins with the same roll, a forced pass too. Random
//! play can then roll in the real position, and need not take the roll back only to make it again.

use crate::eval::moves::MovesOp;
use crate::game::Game;
use crate::optimise::Pass;
use crate::prelude::*;

impl Moves {
    /// Whether these moves are a roll, or a roll on some condition.
    fn only_roll(&self) -> bool {
        self.then.is_none()
            && match &self.op {
                MovesOp::Roll => true,
                MovesOp::If(parts) => parts.2.is_none() && parts.1.only_roll(),
                _ => false,
            }
    }
}

impl Game {
    /// Whether a prelude that all legal moves share may be performed ahead of them.
    pub(super) fn may_roll_for_good(&self, prelude: &Moves) -> bool {
        // The test of a pass for stalemate sees the dice before the roll.
        self.passes.has(Pass::Rolling)
            && !self.traits.reads_stalemate
            && !self.equipment.dice.all.is_empty()
            && prelude.only_roll()
    }
}

impl Ctx<'_> {
    /// Performs a prelude that [`Game::may_roll_for_good`] accepts.
    #[inline]
    pub(super) fn roll_for_good(&mut self, mut prelude: &Moves) {
        while let MovesOp::If(parts) = &prelude.op {
            if !parts.0.eval(self) {
                return;
            }
            prelude = &parts.1;
        }
        let all_equal = self.throw(
            #[inline(always)]
            |ctx, die, face| ctx.turn_die(die, face),
        );
        self.state.set(self.equipment().dice.all_equal, all_equal.into());
    }
}
