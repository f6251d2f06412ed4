//! Throws and turns the dice that have sites of their own.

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

    /// Turns the die on a site so that it shows some pips, as if it had been rolled. It is an error if it has no such face.
    #[ludeme("set Face", example = "(set Face at:(last To) 6)")]
    fn set_face(b: &mut Builder, #[named] at: Int, pips: Int, then: Option<Then>) -> Built<Moves> {
        if b.equipment().dice.all.is_empty() {
            return b.fail("`set Face at:` needs `(dice …)` in the equipment");
        }
        let span = b.span();
        let turn = b.operation(move |ctx, [site, pips, _]| {
            ctx.show_pips(site, pips).unwrap_or_else(|problem| ctx.fail(span, problem));
        });
        Ok(b.effect(then, move |c| {
            c.act([at.lower(c), pips.lower(c)], move |[site, pips]| Action::Custom(turn, [site, pips, 0]))
        }))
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
