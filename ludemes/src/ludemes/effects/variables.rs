//! Sets the numbers that belong to the game as a whole.

use crate::prelude::*;

/// What is pending when no value is given.
const PENDING_FLAG: i32 = 1;

ludemes!(
    /// Sets the variable with a name, or the one without, which `(var)` reads. Both start as -1, the default value.
    #[ludeme("set Var", example = r#"(set Var "Captures" 0)"#)]
    fn set_var(b: &mut Builder, name: Option<Text>, value: Option<Int>, then: Option<Then>) -> Built<Moves> {
        let variable = match name {
            Some(name) => b.variable(&format!("var {}", name.text), OFF),
            None => b.unnamed_variable(),
        };
        let value = value.unwrap_or_else(|| b.constant(OFF));
        Ok(b.effect(then, move |c| c.assign(variable, value.lower(c))))
    }

    /// Makes a number, or the sites of a region, pending until the next move is made. No number, or -1, stands for 1.
    ///
    /// As in Ludii, its `then` is never run.
    #[ludeme("set Pending", example = "(set Pending (last To))")]
    fn set_pending(b: &mut Builder, values: Option<Sites>, _then: Option<Then>) -> Built<Moves> {
        let pending = b.pending();
        let include = b.named_operation("SetPending", move |ctx, [value, ..]| {
            if !ctx.values(pending).contains(&value) {
                ctx.state.push(pending, value);
            }
        });
        let action =
            move |[value]: [i32; 1]| Action::Custom(include, [if value == OFF { PENDING_FLAG } else { value }, 0, 0]);
        Ok(match values.unwrap_or_else(|| Sites::One(b.constant(OFF))) {
            Sites::One(value) => b.effect(None, move |c| c.act([value.lower(c)], action)),
            // Its members may be any numbers, which a set of the IR would drop.
            Sites::Many(region) => b.generator(None, move |c| {
                let region = region.clone();
                let (start, end) = c.gather([], move |ctx, []| region.eval(ctx).iter().collect());
                let include_all = || c.range(c.place(), start, end, |index, _| c.act([c.gathered(index)], action));
                c.when(c.lt(start, end), || c.emit(Head::EFFECT, include_all));
            }),
        })
    }

    /// Sets `(counter)`, by default to -1. It rises by one as the move ends. As in Ludii, its `then` is never run.
    #[ludeme("set Counter", example = "(set Counter)")]
    fn set_counter(b: &mut Builder, value: Option<Int>, _then: Option<Then>) -> Built<Moves> {
        let value = value.unwrap_or_else(|| b.constant(OFF));
        Ok(b.effect(None, move |c| c.act([value.lower(c)], |[value]| Action::SetCounter(value))))
    }

    /// Sets `(pot)`, by default to -1. As in Ludii, its `then` is never run.
    #[ludeme("set Pot", "setPot", example = "(set Pot 10)")]
    fn set_pot(b: &mut Builder, value: Option<Int>, _then: Option<Then>) -> Built<Moves> {
        let (pot, value) = (b.variable("pot", 0), value.unwrap_or_else(|| b.constant(OFF)));
        Ok(b.effect(None, move |c| c.assign(pot, value.lower(c))))
    }
);

impl Code<'_> {
    /// Adds the setting of a variable to the move being made.
    pub(crate) fn assign(&self, variable: Var, value: Value) {
        self.assign_at(variable, 0.into(), value);
    }

    /// Like [`Self::assign`], for the variable at an index that a run has.
    pub(crate) fn assign_at(&self, first: Var, index: Value, value: Value) {
        self.make(changes::assigning(self.add(index, first.index() as i32), value));
    }
}
