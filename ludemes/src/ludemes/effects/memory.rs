//! Remembers and forgets values and positions.

use std::sync::OnceLock;

use crate::prelude::*;

/// The key of the list without a name, and how the key of every other begins.
const REMEMBERED: &str = "remembered";

keywords! {
    enum Everything = "all" { All }
}

ludemes!(
    /// Adds a number to the list with a name, or to the one without. With `unique:True` it is not added twice.
    #[ludeme("remember Value", example = r#"(remember Value "Visited" (last To) unique:True)"#)]
    fn remember_value(
        b: &mut Builder,
        name: Option<Text>,
        value: Int,
        #[named] unique: Option<Bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let list = memory(b, name.as_ref());
        Ok(b.moves(then, move |ctx| {
            let value = value.eval(ctx);
            if !(ctx.affirms(&unique) && ctx.values(list).contains(&value)) {
                ctx.emit_one(Head::EFFECT, Action::Push(list, value));
            }
        }))
    }

    /// Forgets all that the list with a name holds now. Without a name it does so for every list.
    #[ludeme("forget Value", example = r#"(forget Value "Visited" All)"#)]
    fn forget_all(b: &mut Builder, name: Option<Text>, _all: Everything, then: Option<Then>) -> Built<Moves> {
        let lists = Arc::new(OnceLock::new());
        let found = Arc::clone(&lists);
        b.finally(move |b| {
            b.afford(8 * b.list_count())?;
            found
                .get_or_init(|| if name.is_some() { vec![memory(b, name.as_ref())] } else { b.lists_from(REMEMBERED) });
            Ok(())
        });
        Ok(b.moves(then, move |ctx| {
            let (mark, before) = (ctx.mark(), ctx.list.actions.len());
            for &list in lists.get().into_iter().flatten() {
                ctx.spend(1);
                ctx.list.actions.extend(ctx.state.list(list).iter().map(|&value| Action::Pull(list, value)));
            }
            if ctx.list.actions.len() > before {
                ctx.emit(Head::EFFECT, mark);
            }
        }))
    }

    /// Takes the first occurrence of a number out of the list with a name, or out of the one without.
    #[ludeme("forget Value", example = r#"(forget Value "Visited" (last From))"#)]
    fn forget_value(b: &mut Builder, name: Option<Text>, value: Int, then: Option<Then>) -> Built<Moves> {
        let list = memory(b, name.as_ref());
        Ok(b.effect(then, move |ctx| Action::Pull(list, value.eval(ctx))))
    }

    /// Remembers the position, in place of any other, for `avoidStoredState`.
    #[ludeme("remember State", example = "(remember State)")]
    fn remember_state(b: &mut Builder, then: Option<Then>) -> Built<Moves> {
        let stored = stored_position(b);
        let store = b.operation(move |ctx, _| {
            let [low, high] = halves(ctx.position_hash());
            ctx.state.set(stored, low);
            ctx.state.set(stored.nth(1), high);
        });
        Ok(b.effect(then, move |_| Action::Custom(store, [0; 3])))
    }

    /// Those of some moves that do not lead to the position of the last `(remember State)`.
    ///
    /// As in Ludii, its `then` is never run.
    #[ludeme("avoidStoredState", example = "(avoidStoredState (move Add (to (sites Empty))))")]
    fn avoid_stored_state(b: &mut Builder, moves: Moves, _then: Option<Then>) -> Built<Moves> {
        let stored = stored_position(b);
        Ok(b.moves(None, move |ctx| {
            let avoided = [ctx.state.get(stored), ctx.state.get(stored.nth(1))];
            let candidates = ctx.collect(&moves);
            ctx.retain(candidates, |ctx, listed| ctx.after(listed, |ctx| halves(ctx.position_hash())) != avoided);
        }))
    }
);

fn memory(b: &mut Builder, name: Option<&Text>) -> List {
    b.list(&name.map_or(REMEMBERED.into(), |name| format!("{REMEMBERED} {}", name.text)))
}

/// The two variables that hold the halves of the remembered position's hash.
fn stored_position(b: &mut Builder) -> Var {
    b.variables("stored position", 2, OFF)
}

fn halves(hash: u64) -> [i32; 2] {
    [hash as i32, (hash >> 32) as i32]
}
