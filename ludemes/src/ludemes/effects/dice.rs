//! Throws the dice.

use crate::prelude::*;

ludemes!(
    /// Throws all the dice. In `(do (roll) next:…)` that happens once for a position, before its moves are listed.
    #[ludeme("roll", example = "(roll)")]
    fn roll(b: &mut Builder, then: Option<Then>) -> Built<Moves> {
        b.reads(Reads::CHANCE);
        let span = b.span();
        Ok(b.moves(then, move |ctx| {
            let dice = &ctx.equipment().dice;
            if dice.all.is_empty() {
                return ctx.fail(span, "`roll` needs `(dice …)` in the equipment");
            }
            let (mark, mut first, mut all_equal) = (ctx.mark(), None, true);
            for (index, die) in (0..).zip(&dice.all) {
                let face = ctx.draw(die.faces.len() as u32) as u16;
                all_equal &= face == *first.get_or_insert(face);
                ctx.act(Action::TurnDie { die: index, face });
            }
            ctx.act(Action::SetVar(dice.all_equal, all_equal.into()));
            ctx.emit(Head::EFFECT, mark);
        }))
    }
);
