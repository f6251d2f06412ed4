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
        Ok(b.generator(then, move |c| {
            let value = value.lower(c);
            let is_known = c.and_then(c.affirms(&unique), || {
                c.intrinsic("is_remembered", Effects::Reads, [value], move |ctx, [value]| {
                    ctx.values(list).contains(&value)
                })
            });
            c.when(c.not(is_known), || {
                c.emit(Head::EFFECT, || c.act([value], move |[value]| Action::Push(list, value)))
            });
        }))
    }

    /// Forgets all that the list with a name holds now. Without a name it does so for every list.
    #[ludeme("forget Value", example = r#"(forget Value "Visited" All)"#)]
    fn forget_all(b: &mut Builder, name: Option<Text>, _all: Everything, then: Option<Then>) -> Built<Moves> {
        let lists = Arc::new(OnceLock::<Arc<[List]>>::new());
        let found = Arc::clone(&lists);
        b.finally(move |b| {
            b.afford(8 * b.list_count())?;
            found.get_or_init(|| {
                if name.is_some() { vec![memory(b, name.as_ref())] } else { b.lists_from(REMEMBERED) }.into()
            });
            Ok(())
        });
        Ok(b.generator(then, move |c| {
            let [asked, pulled] = [(); 2].map(|()| lists.get().cloned().unwrap_or_default());
            let has_values = c.intrinsic("remembers", Effects::Reads, [], move |ctx, []| {
                ctx.spend(asked.len()) && asked.iter().any(|&list| !ctx.state.list(list).is_empty())
            });
            c.when(has_values, || {
                c.generate([], move |ctx, []| {
                    let mark = ctx.mark();
                    for &list in pulled.iter() {
                        ctx.list.actions.extend(ctx.state.list(list).iter().map(|&value| Action::Pull(list, value)));
                    }
                    ctx.emit(Head::EFFECT, mark);
                });
            });
        }))
    }

    /// Takes the first occurrence of a number out of the list with a name, or out of the one without.
    #[ludeme("forget Value", example = r#"(forget Value "Visited" (last From))"#)]
    fn forget_value(b: &mut Builder, name: Option<Text>, value: Int, then: Option<Then>) -> Built<Moves> {
        let list = memory(b, name.as_ref());
        Ok(b.effect(then, move |c| c.act([value.lower(c)], move |[value]| Action::Pull(list, value))))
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
        Ok(b.effect(then, move |c| c.act([], move |[]| Action::Custom(store, [0; 3]))))
    }

    /// Those of some moves that do not lead to the position of the last `(remember State)`.
    ///
    /// As in Ludii, its `then` is never run.
    #[ludeme("avoidStoredState", example = "(avoidStoredState (move Add (to (sites Empty))))")]
    fn avoid_stored_state(b: &mut Builder, moves: Moves, _then: Option<Then>) -> Built<Moves> {
        let stored = stored_position(b);
        Ok(b.generator(None, move |c| {
            c.transform_moves(("avoid_stored", Effects::Appends), c.only(&moves), move |ctx, moves, []| {
                let avoided = [ctx.state.get(stored), ctx.state.get(stored.nth(1))];
                ctx.retain(moves, |ctx, listed| ctx.after(listed, |ctx| halves(ctx.position_hash())) != avoided);
            });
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
