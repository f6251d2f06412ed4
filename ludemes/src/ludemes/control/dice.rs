//! Generates moves that use up dice.

use std::ops::Range as Indices;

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
        Ok(b.generator(then, move |c| each.lower(c)))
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
    fn lower(&self, c: &Code) {
        let (sets, set, span) = (&c.game.equipment.dice.sets, self.set.lower(c), self.set.span);
        c.when(c.not(c.below(set, sets.len() as i32)), || {
            c.intrinsic("fail", Effects::Appends, [], move |ctx, []| ctx.fail(span, "there is no such set of dice"));
        });
        c.switch(set, &Vec::from_iter(0..sets.len() as i32), &|set| self.of_set(c, sets[set].dice.clone()));
    }

    fn of_set(&self, c: &Code, set: Indices<usize>) {
        let dice = &c.game.equipment.dice.all[set];
        let variables = int_table(dice.iter().map(|die| die.unused.index() as i32), 0);
        let variable = |die| c.lookup(&variables, die);
        let unused = |die| c.variable_at(Var::default(), c.game.blank.variable_count(), variable(die), 0);
        let is_double = c.and_then(c.affirms(&self.replay_double), || {
            let pips = dice.iter().map(|die| c.variable(die.unused));
            pips.fold(true.into(), |are_equal: Value, pips| c.and(are_equal, c.eq(pips, unused(0.into()))))
        });
        c.each_number(0, dice.len() as i32 - 1, |die| {
            let (pips, used, double) = (unused(die), variable(die), self.double);
            self.using(c, pips, move |c| {
                use_up(c, used);
                keep_up(c, double, is_double, pips);
            });
        });
        // Each sum is a bit for each of its dice.
        let sums: &[i32] = match dice.len() {
            2 => &[0b11],
            3 => &[0b111, 0b011, 0b101, 0b110],
            _ => return,
        };
        c.when(c.affirms(&self.combined), || {
            c.each_number(0, sums.len() as i32 - 1, |sum| {
                let members = c.lookup(&int_table(sums.iter().copied(), 0), sum);
                let dice = Vec::from_iter(
                    (0..dice.len() as i32)
                        .map(|die| (c.contains(members, die), variable(die.into()), unused(die.into()))),
                );
                let pips = dice.iter().fold(0.into(), |pips: Value, die| c.add(pips, c.select(die.0, die.2, 0)));
                let has_used =
                    dice.iter().fold(false.into(), |any: Value, die| c.or(any, c.and(die.0, c.eq(die.2, 0))));
                c.when(c.not(has_used), || {
                    self.using(c, pips, move |c| dice.iter().for_each(|die| c.when(die.0, || use_up(c, die.1))))
                });
            });
        });
    }

    fn using(&self, c: &Code, pips: Value, changes: impl Fn(&Code) + 'static) {
        c.with(Binding::Pips, pips, || {
            c.when(c.allows(&self.condition), || c.followed_by(changes, || self.moves.lower(c)))
        });
    }
}

fn use_up(c: &Code, variable: Value) {
    c.assign_at(Var::default(), variable, 0.into());
}

/// A double's first move notes its pips, its second turns the dice up again, and its third forgets them.
fn keep_up(c: &Code, double: Var, is_double: Value, pips: Value) {
    let noted = c.variable(double);
    let note = || c.assign(double, c.select(c.eq(noted, OFF), pips, OFF));
    c.branch(is_double, note, || {
        c.when(c.below(c.sub(noted, 1), 0xffff), || {
            c.each_number(0, c.game.equipment.dice.all.len() as i32 - 1, |die| {
                c.act([die, noted], |[die, noted]| Action::TurnDie { die: die as u16, face: noted as u16 - 1 });
            });
        });
    });
}
