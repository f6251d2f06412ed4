//! Reads from a description which moves it offers, and what its pieces may carry.

use std::ops::RangeInclusive;

use ludii_lang::{Kind, Node};

/// How many numbers get an action where a range's end is known only in play.
const OPEN_RANGE: i32 = 32;
/// The most numbers of one range that get an action.
const LONGEST_RANGE: i32 = 4096;

/// All the calls in a description.
pub(super) struct Survey<'a>(Vec<&'a Node>);

impl<'a> Survey<'a> {
    pub(super) fn of(description: &'a Node) -> Self {
        Self(within(description).filter(|node| node.head().is_some()).collect())
    }

    /// The calls that begin with some words, such as `move Add`.
    pub(super) fn calls(&self, words: &'a str) -> impl Iterator<Item = &'a Node> {
        let begins = move |call: &&Node| {
            words.split(' ').enumerate().all(|(nth, word)| call.items().get(nth).and_then(Node::symbol) == Some(word))
        };
        self.0.iter().copied().filter(begins)
    }

    pub(super) fn has(&self, words: &'a str) -> bool {
        self.calls(words).next().is_some()
    }

    /// Whether any call has an argument of this name.
    pub(super) fn has_argument(&self, name: &str) -> bool {
        self.0.iter().flat_map(|call| call.items()).filter_map(|item| item.label.as_ref()).any(|at| &*at.name == name)
    }
}

/// A node and all that it holds, in the order of writing.
fn within(node: &Node) -> impl Iterator<Item = &Node> {
    let mut waiting = vec![node];
    std::iter::from_fn(move || waiting.pop().inspect(|node| waiting.extend(node.items().iter().rev())))
}

/// Whether one of a call's own arguments calls `head`.
pub(super) fn has_clause(call: &Node, head: &str) -> bool {
    call.items().iter().any(|item| item.head() == Some(head))
}

/// The strings in the item of a call at `index`.
pub(super) fn strings(call: &Node, index: usize) -> impl Iterator<Item = &str> {
    call.items().get(index).into_iter().flat_map(within).filter_map(Node::string)
}

/// The numbers of the range that is the item of a call at `index`, if it has one.
pub(super) fn range(call: &Node, index: usize) -> Option<RangeInclusive<i32>> {
    let range = call.items().get(index).filter(|item| item.label.is_none() && item.head() != Some("then"))?;
    let bound = |bound: Option<&Node>| if let Kind::Int(number) = bound?.kind { Some(number) } else { None };
    let least = bound(range.items().get(1)).unwrap_or(0);
    let most = bound(range.items().last()).unwrap_or(least.saturating_add(OPEN_RANGE - 1));
    Some(least..=most.clamp(least, least.saturating_add(LONGEST_RANGE - 1)))
}
