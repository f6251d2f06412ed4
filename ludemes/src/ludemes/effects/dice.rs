//! Throws the dice.

use crate::eval::moves::MovesForm;
use crate::prelude::*;

ludemes!(
    /// Throws all the dice. In `(do (roll) next:…)` that happens once for a position, before its moves are listed.
    #[ludeme("roll", example = "(roll)")]
    fn roll(b: &mut Builder, then: Option<Then>) -> Built<Moves> {
        b.reads(Reads::CHANCE);
        if b.equipment().dice.all.is_empty() {
            return b.fail("`roll` needs `(dice …)` in the equipment");
        }
        let form = if then.is_none() { MovesForm::Roll } else { MovesForm::Combinator };
        Ok(b.generator(then, throw).of_form(form))
    }
);

fn throw(c: &Code) {
    if c.may_perform_at_once() {
        c.roll();
    } else {
        c.generate([], |ctx, []| {
            let mark = ctx.mark();
            ctx.roll(Ctx::act);
            ctx.emit(Head::EFFECT, mark);
        });
    }
}
