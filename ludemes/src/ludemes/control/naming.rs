//! Gives a value a name.

use crate::declare::args::Arg;
use crate::eval::expr::{Expr, Yielded};
use crate::ludemes::cards::sequence::{Steps, steps};
use crate::prelude::*;

ludemes!(
    /// Works a number out once, and lets some moves or effects read it by name as `(value "Name")`.
    ///
    /// It keeps its value in their consequences and their questions, whatever happens to the position.
    #[ludeme("let", example = r#"(let "Held" (count Cards "Hand") {(put "Hand" "Pile") (draw (value "Held"))})"#)]
    fn let_in_moves(b: &mut Builder, name: Text, value: Int, body: Later<Either<Moves, Steps>>) -> Built<Moves> {
        let (local, body) = within(b, &name, |b| match body.compile(b)? {
            Either::First(moves) => Ok(moves),
            Either::Second(effects) => steps(b, None, effects),
        })?;
        Ok(b.combinator(None, move |c| c.with(local, value.lower(c), || body.lower_alone(c))))
    }

    /// Works a number out once, and lets another read it by name as `(value "Name")`.
    #[ludeme("let", example = r#"(let "Gap" (- (score P1) (score P2)) (* (value "Gap") (value "Gap")))"#)]
    fn let_in_number(b: &mut Builder, name: Text, value: Int, body: Later<Int>) -> Built<Int> {
        named(b, &name, value, &body)
    }

    /// Works a number out once, and lets a condition read it by name as `(value "Name")`.
    #[ludeme("let", example = r#"(let "Rank" (card "Rank") (has "Hand" (< (value "Rank") (card "Rank"))))"#)]
    fn let_in_condition(b: &mut Builder, name: Text, value: Int, body: Later<Bool>) -> Built<Bool> {
        named(b, &name, value, &body)
    }

    /// The number to which an enclosing `let` has given a name.
    #[ludeme("value", example = r#"(value "Gap")"#)]
    fn named_value(b: &mut Builder, name: Text) -> Built<Int> {
        let Some(depth) = b.locals.iter().rposition(|known| *known == name.text) else {
            let error = b.unknown("value", &name, b.locals.iter().map(|known| &**known));
            return Err(Box::new(error.note(format!("a value is named by an enclosing `(let \"{}\" …)`", name.text))));
        };
        let local = Binding::LOCALS[depth];
        b.reads(Reads::LOCALS | local);
        Ok(b.pure(move |c| c.bound(local)))
    }
);

/// Compiles something with a name in scope, and gives the binding that it stands for.
fn within<T>(b: &mut Builder, name: &Text, compile: impl FnOnce(&mut Builder) -> Built<T>) -> Built<(Binding, T)> {
    let Some(&local) = Binding::LOCALS.get(b.locals.len()) else {
        return b.fail(format!("`let` can be nested at most {} deep", Binding::LOCALS.len()));
    };
    b.locals.push(Arc::clone(&name.text));
    let compiled = compile(b);
    b.locals.pop();
    Ok((local, compiled?))
}

fn named<T: Yielded>(b: &mut Builder, name: &Text, value: Int, body: &Later<Expr<T>>) -> Built<Expr<T>>
where
    Expr<T>: Arg,
{
    let (local, body) = within(b, name, |b| body.compile(b))?;
    Ok(b.pure(move |c| c.with(local, value.lower(c), || body.lower(c))))
}
