//! Throws the dice.

use crate::eval::moves::MovesOp;
use crate::prelude::*;

ludemes!(
    /// Throws all the dice. In `(do (roll) next:…)` that happens once for a position, before its moves are listed.
    #[ludeme("roll", example = "(roll)")]
    fn roll(b: &mut Builder, then: Option<Then>) -> Built<Moves> {
        b.reads(Reads::CHANCE);
        if b.equipment().dice.all.is_empty() {
            return b.fail("`roll` needs `(dice …)` in the equipment");
        }
        Ok(b.moves_op(then, MovesOp::Roll))
    }
);
