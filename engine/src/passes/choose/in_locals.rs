//! A choice among a few sources outside loops, each of which has a slot of locals.

use std::cell::RefCell;

use super::{Choice, Note};
use crate::ir::{Builder, Local, Type, Value};
use crate::passes::fuel;

struct Slot {
    tag: usize,
    /// The members of a group that are left, or 1 while a lone offer is.
    left: Local,
    is_group: bool,
    captured: Vec<Kept>,
}

enum Kept {
    Constant(Value),
    InLocal(Local),
}

impl Kept {
    fn new(builder: &Builder, value: Value) -> Self {
        if value.as_temp().is_some() { Self::InLocal(builder.local(value)) } else { Self::Constant(value) }
    }

    fn get(&self, builder: &Builder) -> Value {
        match *self {
            Self::Constant(value) => value,
            Self::InLocal(local) => builder.get(local),
        }
    }
}

/// The sources are passed no more than `passes` times.
pub(super) fn lower(choice: &Choice<'_, '_>, passes: usize) {
    let builder = &choice.rewriter.builder;
    // It shows only later which kind each slot is. The locals that stay unread are dropped.
    let spare = |kind: Type, is_needed: bool| {
        let count = if is_needed { passes } else { 0 };
        RefCell::new((0..count).map(|_| builder.local(builder.zero(kind))).collect::<Vec<_>>())
    };
    let sets = spare(Type::Set, choice.sources.iter().any(|source| source.group.is_some()));
    let flags = spare(Type::Int, choice.sources.iter().any(|source| source.group.is_none()));
    let slots = RefCell::new(Vec::new());
    choice.make_offers(&|Note { tag, set, captured }| {
        if set.and_then(|set| builder.constant_set(set)).is_some_and(|set| set.is_empty()) {
            return;
        }
        let left = if set.is_some() { &sets } else { &flags }.borrow_mut().pop().expect("each pass has a local");
        builder.set(left, set.unwrap_or(Value::Int(1)));
        let captured = captured.into_iter().map(|value| Kept::new(builder, value)).collect();
        slots.borrow_mut().push(Slot { tag, left, is_group: set.is_some(), captured });
    });
    match &slots.into_inner()[..] {
        [] => {}
        [slot] if !slot.is_group => builder.when(builder.ne(builder.get(slot.left), 0), || {
            choice.run(slot.tag, Value::Unit, slot.captured.iter().map(|kept| kept.get(builder)));
        }),
        slots => draw_until_taken(choice, slots),
    }
}

fn draw_until_taken(choice: &Choice<'_, '_>, slots: &[Slot]) {
    let (builder, runtime, place) = (&choice.rewriter.builder, choice.lower.runtime, choice.choose.place);
    builder.repeat(place, |exit| {
        let left: Vec<_> = slots.iter().map(|slot| builder.get(slot.left)).collect();
        let mut starts = vec![Value::Int(0)];
        for (index, slot) in slots.iter().enumerate() {
            starts
                .push(builder.add(starts[index], if slot.is_group { builder.count(left[index]) } else { left[index] }));
        }
        let total = starts[slots.len()];
        builder.leave_if(builder.eq(total, 0), exit);
        let rank = builder.draw(runtime.seed, total);
        // What the drawn slot has, if it is one of those that have anything. It takes no branch to tell.
        let drawn = |field: &dyn Fn(usize, &Slot) -> Option<Value>| {
            let fields =
                slots.iter().enumerate().filter_map(|(index, slot)| Some((starts[index], field(index, slot)?)));
            let pick = |(_, earlier), (start, later)| (start, builder.select(builder.lt(rank, start), earlier, later));
            fields.reduce(pick).map_or(Value::Unit, |(_, value)| value)
        };
        let member = match drawn(&|index, slot| slot.is_group.then(|| left[index])) {
            Value::Unit => Value::Unit,
            set => builder.nth(set, builder.sub(rank, drawn(&|index, slot| slot.is_group.then(|| starts[index])))),
        };
        let mut tags: Vec<_> = slots.iter().map(|slot| slot.tag).collect();
        tags.sort_unstable();
        tags.dedup();
        choice.dispatch(drawn(&|_, slot| Some(Value::Int(slot.tag as i32))), &tags, &|tag| {
            let field = |field: usize| drawn(&|_, slot| (slot.tag == tag).then(|| slot.captured[field].get(builder)));
            choice.run(tag, member, (0..choice.sources[tag].captured.len()).map(field));
        });
        let which = drawn(&|index, _| Some(Value::Int(index as i32)));
        for (index, slot) in slots.iter().enumerate() {
            let rest = if slot.is_group { builder.without(left[index], builder.single(member)) } else { Value::Int(0) };
            builder.set(slot.left, builder.select(builder.eq(which, index as i32), rest, left[index]));
        }
        fuel::pay(builder, runtime, choice.price().into(), place, exit);
    });
}
