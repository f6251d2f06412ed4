//! A choice whose offers are noted as records of one size in the machine's memory.

use super::{Choice, Note};
use crate::ir::{Builder, Type, Value};
use crate::machine::{Array, Element};
use crate::passes::fuel;

/// Where the fields of a record lie, each as an array over all records.
struct Layout {
    capacity: u32,
    /// The number of a record's offers that are left.
    count: Array,
    tag: Array,
    set: Array,
    /// For each source.
    captured: Vec<Vec<Array>>,
    /// All of a record.
    words: Vec<Array>,
}

impl Layout {
    fn new(choice: &Choice<'_, '_>, has_groups: bool) -> Self {
        let (width, room) = (choice.rewriter.builder.width(), choice.lower.runtime.offers);
        let set = Element::Set { words: width as u16 };
        let shape = |kind| match kind {
            Type::Set => (set, 8 * width),
            Type::Word => (Element::U64, 8),
            _ => (Element::I32, 4),
        };
        let (mut size, head) = (0, 8 + if has_groups { 8 * width } else { 0 });
        let mut places = Vec::new();
        for source in &choice.sources {
            let mut end = head;
            let place = |&(_, kind): &(_, Type)| {
                let (element, bytes) = shape(kind);
                end = end.next_multiple_of(bytes.min(8)) + bytes;
                (end - bytes, element)
            };
            places.push(source.captured.iter().map(place).collect::<Vec<_>>());
            size = size.max(end.next_multiple_of(8));
        }
        // The second bound keeps the number of all offers an `Int`.
        let capacity = (8 * room.len as usize / size).min(i32::MAX as usize / (64 * width)) as u32;
        let field = |name, offset: usize, element| {
            let offset = room.offset + if capacity == 0 { 0 } else { offset as u32 };
            Array { name, offset, stride: size as u32, len: capacity, element, ..room }
        };
        let fields =
            |places: Vec<_>| places.into_iter().map(|(at, element)| field("offer.captured", at, element)).collect();
        Self {
            capacity,
            count: field("offer.count", 0, Element::I32),
            tag: field("offer.tag", 4, Element::I32),
            set: field("offer.set", 8, set),
            captured: places.into_iter().map(fields).collect(),
            words: (0..size).step_by(8).map(|offset| field("offer.word", offset, Element::U64)).collect(),
        }
    }
}

pub(super) fn lower(choice: &Choice<'_, '_>) {
    let (builder, runtime, place) = (&choice.rewriter.builder, choice.lower.runtime, choice.choose.place);
    let has_groups = choice.sources.iter().any(|source| source.group.is_some());
    let layout = Layout::new(choice, has_groups);
    let (records, total) = (builder.local(0), builder.local(0));
    // A store beyond the room does nothing, and the record of an empty group is overwritten, so that noting never branches.
    choice.make_offers(&|Note { tag, set, captured }| {
        let (index, count) = (builder.get(records), set.map_or(Value::Int(1), |set| builder.count(set)));
        if has_groups {
            builder.store(layout.count, index, count);
            builder.set(total, builder.add(builder.get(total), count));
        }
        if choice.sources.len() > 1 {
            builder.store(layout.tag, index, tag as i32);
        }
        set.into_iter().for_each(|set| builder.store(layout.set, index, set));
        for (&field, value) in layout.captured[tag].iter().zip(captured) {
            builder.store(
                field,
                index,
                if builder.type_of(value) == Type::Bool { builder.to_int(value) } else { value },
            );
        }
        builder.set(records, builder.add(index, builder.min(count, 1)));
    });
    let draw_until_taken = |exit| {
        let left = builder.get(if has_groups { total } else { records });
        builder.leave_if(builder.eq(left, 0), exit);
        let rank = builder.draw(runtime.seed, left);
        let (index, rank) = if has_groups { find(builder, choice, &layout, rank) } else { (rank, rank) };
        let member = if has_groups { builder.nth(builder.load(layout.set, index), rank) } else { Value::Unit };
        choice.dispatch(builder.load(layout.tag, index), &(0..choice.sources.len()).collect::<Vec<_>>(), &|tag| {
            let load = |(&field, &(_, kind)): (&Array, &(_, Type))| match builder.load(field, index) {
                number if kind == Type::Bool => builder.ne(number, 0),
                value => value,
            };
            choice.run(tag, member, layout.captured[tag].iter().zip(&choice.sources[tag].captured).map(load));
        });
        let left = builder.sub(left, 1);
        if has_groups {
            builder.store(layout.count, index, builder.sub(builder.load(layout.count, index), 1));
            builder.store(layout.set, index, builder.without(builder.load(layout.set, index), builder.single(member)));
        } else {
            layout.words.iter().for_each(|&word| builder.store(word, index, builder.load(word, left)));
        }
        builder.set(if has_groups { total } else { records }, left);
        let search = if has_groups { index } else { Value::Int(0) };
        fuel::pay(builder, runtime, builder.add(search, choice.price()), place, exit);
    };
    builder.branch(
        builder.gt(builder.get(records), layout.capacity as i32),
        || choice.rewriter.block(choice.lower, &choice.choose.overflow),
        || builder.repeat(place, draw_until_taken),
    );
}

/// The record that holds the offer of a rank, and its rank in there. The draw pays for the search.
fn find(builder: &Builder, choice: &Choice<'_, '_>, layout: &Layout, rank: Value) -> (Value, Value) {
    let (index, rest) = (builder.local(0), builder.local(rank));
    builder.repeat(choice.choose.place, |found| {
        let count = builder.load(layout.count, builder.get(index));
        builder.leave_if(builder.lt(builder.get(rest), count), found);
        builder.set(rest, builder.sub(builder.get(rest), count));
        builder.set(index, builder.add(builder.get(index), 1));
        builder.leave_if(builder.ge(builder.get(index), layout.capacity as i32), found);
    });
    (builder.get(index), builder.get(rest))
}
