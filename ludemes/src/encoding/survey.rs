//! Reads from the call of a move which words and numbers it offers.

use std::ops::RangeInclusive;

use ludii_lang::{Kind, Node};

/// How many numbers get an action where a range's end is known only in play.
const OPEN_RANGE: i32 = 32;
/// The most numbers of one range that get an action.
const LONGEST_RANGE: i32 = 4096;

/// Whether one of a call's own arguments calls `head`.
pub(super) fn has_clause(call: &Node, head: &str) -> bool {
    call.items().iter().any(|item| item.head() == Some(head))
}

/// The strings in the item of a call at `index`.
pub(super) fn strings(call: &Node, index: usize) -> impl Iterator<Item = &str> {
    call.items().get(index).into_iter().flat_map(Node::walk).filter_map(Node::string)
}

/// The numbers of the range that is the item of a call at `index`, if it has one.
pub(super) fn range(call: &Node, index: usize) -> Option<RangeInclusive<i32>> {
    let range = call.items().get(index).filter(|item| item.label.is_none() && item.head() != Some("then"))?;
    Some(bounds(range))
}

/// The numbers of the range that a call has under a label, if it has one.
pub(super) fn labelled_range(call: &Node, label: &str) -> Option<RangeInclusive<i32>> {
    labelled(call, label).map(bounds)
}

pub(super) fn labelled<'n>(call: &'n Node, label: &str) -> Option<&'n Node> {
    call.items().iter().find(|item| item.label.as_ref().is_some_and(|own| own.name.eq_ignore_ascii_case(label)))
}

fn bounds(range: &Node) -> RangeInclusive<i32> {
    let bound = |bound: Option<&Node>| if let Kind::Int(number) = bound?.kind { Some(number) } else { None };
    let least = bound(range.items().get(1)).unwrap_or(0);
    let most = bound(range.items().last()).unwrap_or(least.saturating_add(OPEN_RANGE - 1));
    least..=most.clamp(least, least.saturating_add(LONGEST_RANGE - 1))
}
