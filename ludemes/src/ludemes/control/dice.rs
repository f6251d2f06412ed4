//! Generates moves that use up dice.

use crate::equipment::dice::Die;
use crate::eval::output::Actions;
use crate::prelude::*;

ludemes!(
    /// The moves for the `(pips)` of each die of a set, by default the first set. A move uses its die up, to 0 pips.
    ///
    /// `combined:True` adds moves for the sums of two or three unused dice. With `replayDouble:True` a double is
    /// played twice over, which takes the variable without a name.
    #[ludeme("forEach Die", example = "(forEach Die if:(!= (pips) 0) (move Add (to (pips))))")]
    fn for_each_die(
        b: &mut Builder,
        set: Option<Int>,
        #[named] combined: Option<Bool>,
        #[named] replay_double: Option<Bool>,
        #[named] r#if: Option<Bool>,
        moves: Moves,
        then: Option<Then>,
    ) -> Built<Moves> {
        if b.equipment().dice.all.is_empty() {
            return b.fail("the equipment has no dice");
        }
        let (set, double) = (set.unwrap_or_else(|| b.constant(0)), b.unnamed_variable());
        let each = EachDie { set, combined, replay_double, condition: r#if, moves, double };
        Ok(b.moves(then, move |ctx| each.generate(ctx)))
    }
);

struct EachDie {
    set: Int,
    combined: Option<Bool>,
    replay_double: Option<Bool>,
    condition: Option<Bool>,
    moves: Moves,
    /// The pips of a double that is to be played again, or `Off`.
    double: Var,
}

impl EachDie {
    fn generate(&self, ctx: &mut Ctx) {
        let all = &ctx.equipment().dice;
        let Some(set) = all.sets.get(self.set.eval(ctx) as usize) else {
            return ctx.fail(self.set.span, "there is no such set of dice");
        };
        let dice = &all.all[set.dice.clone()];
        let is_double = ctx.affirms(&self.replay_double)
            && dice.iter().all(|die| ctx.state.get(die.unused) == ctx.state.get(dice[0].unused));
        for die in dice {
            if !ctx.spend(4 + all.all.len()) {
                return;
            }
            let upkeep = self.upkeep(ctx, is_double, ctx.state.get(die.unused));
            self.using(ctx, &[die], upkeep);
        }
        if ctx.affirms(&self.combined) {
            let sums: &[&[&Die]] = match dice {
                [a, b] => &[&[a, b]],
                [a, b, c] => &[&[a, b, c], &[a, b], &[a, c], &[b, c]],
                _ => &[],
            };
            for sum in sums {
                if sum.iter().all(|die| ctx.state.get(die.unused) != 0) {
                    self.using(ctx, sum, Actions::new());
                }
            }
        }
    }

    /// A double's first move notes its pips, its second turns the dice up again, and its third forgets them.
    fn upkeep(&self, ctx: &Ctx, is_double: bool, pips: i32) -> Actions {
        match (is_double, ctx.state.get(self.double)) {
            (true, OFF) => smallvec![Action::SetVar(self.double, pips)],
            (true, _) => smallvec![Action::SetVar(self.double, OFF)],
            (false, noted @ 1..=0xffff) => (0..ctx.equipment().dice.all.len() as u16)
                .map(|die| Action::TurnDie { die, face: noted as u16 - 1 })
                .collect(),
            (false, _) => Actions::new(),
        }
    }

    fn using(&self, ctx: &mut Ctx, dice: &[&Die], mut upkeep: Actions) {
        let pips = dice.iter().fold(0, |sum, die| ctx.state.get(die.unused).wrapping_add(sum));
        ctx.with(Binding::Pips, pips, |ctx| {
            if !ctx.enough() && ctx.allows(&self.condition) {
                upkeep.insert_many(0, dice.iter().map(|die| Action::SetVar(die.unused, 0)));
                ctx.followed_by(&upkeep, |ctx| self.moves.generate(ctx));
            }
        });
    }
}
