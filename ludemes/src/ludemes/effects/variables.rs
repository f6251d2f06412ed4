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
        Ok(b.effect(then, move |ctx| Action::SetVar(variable, value.eval(ctx))))
    }

    /// Makes a number, or the sites of a region, pending until the next move is made. No number, or -1, stands for 1.
    ///
    /// As in Ludii, its `then` is never run.
    #[ludeme("set Pending", example = "(set Pending (last To))")]
    fn set_pending(b: &mut Builder, values: Option<Sites>, _then: Option<Then>) -> Built<Moves> {
        let pending = b.pending();
        let include = b.operation(move |ctx, [value, ..]| {
            if !ctx.values(pending).contains(&value) {
                ctx.state.push(pending, value);
            }
        });
        let action = move |value| Action::Custom(include, [if value == OFF { PENDING_FLAG } else { value }, 0, 0]);
        Ok(match values {
            None => b.effect(None, move |_| action(PENDING_FLAG)),
            Some(Sites::One(value)) => b.effect(None, move |ctx| action(value.eval(ctx))),
            Some(Sites::Many(region)) => b.moves(None, move |ctx| {
                let (sites, mark) = (region.eval(ctx), ctx.mark());
                if !sites.is_empty() {
                    sites.iter().for_each(|site| ctx.act(action(site)));
                    ctx.emit(Head::EFFECT, mark);
                }
            }),
        })
    }

    /// Sets `(counter)`, by default to -1. It rises by one as the move ends. As in Ludii, its `then` is never run.
    #[ludeme("set Counter", example = "(set Counter)")]
    fn set_counter(b: &mut Builder, value: Option<Int>, _then: Option<Then>) -> Built<Moves> {
        let value = value.unwrap_or_else(|| b.constant(OFF));
        Ok(b.effect(None, move |ctx| Action::SetCounter(value.eval(ctx))))
    }

    /// Sets `(pot)`, by default to -1. As in Ludii, its `then` is never run.
    #[ludeme("set Pot", "setPot", example = "(set Pot 10)")]
    fn set_pot(b: &mut Builder, value: Option<Int>, _then: Option<Then>) -> Built<Moves> {
        let (pot, value) = (b.variable("pot", 0), value.unwrap_or_else(|| b.constant(OFF)));
        Ok(b.effect(None, move |ctx| Action::SetVar(pot, value.eval(ctx))))
    }
);
