//! Remembers what transitions do.
//!
//! That depends only on the few places that a transition reads, whose contents recur in marking after marking. So most
//! markings are expanded without evaluating any inscription.

use std::collections::BTreeMap;
use std::ops::Range;

use super::pool::{Key, Pool};
use super::store::{Store, Window};
use crate::Result;
use crate::ml::Machine;
use crate::net::Transition;

/// All is forgotten when it takes more bytes than this.
const MAX_BYTES: usize = 16 << 20;

/// What a firing does to the count of one token on one place.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) place: u32,
    /// [`Self::RESET`] empties the place instead, and comes before the place's other changes.
    pub(super) token: u32,
    pub(super) by: i64,
}

impl Change {
    pub(super) const RESET: u32 = u32::MAX;
}

#[derive(Default)]
pub(super) struct Effects {
    /// Each is a transition, and the bags of the places that it reads.
    situations: Pool,
    /// For each situation, its bindings.
    bindings: Vec<Range<usize>>,
    /// For each binding, its changes in the order of places and tokens.
    effects: Vec<Range<usize>>,
    changes: Vec<Change>,
    key: Key,
    machine: Machine,
}

impl Effects {
    /// The changes of each enabled binding of a transition.
    pub(super) fn of(
        &mut self,
        (index, transition): (u32, &Transition),
        window: &mut Window,
        store: &mut Store,
    ) -> Result<impl Iterator<Item = &[Change]> + use<'_>> {
        self.key.set(std::iter::once(index).chain(transition.reads.iter().map(|&place| window.bags[place])));
        let situation = self.situations.find(&self.key).map_or_else(|| self.learn(transition, window, store), Ok)?;
        Ok(self.effects[self.bindings[situation as usize].clone()].iter().map(|changes| &self.changes[changes.clone()]))
    }

    fn learn(&mut self, transition: &Transition, window: &mut Window, store: &mut Store) -> Result<u32> {
        let lists = size_of_val(&self.bindings[..]) + size_of_val(&self.effects[..]) + size_of_val(&self.changes[..]);
        if self.situations.bytes() + lists > MAX_BYTES {
            *self = Self { key: std::mem::take(&mut self.key), ..Self::default() };
        }
        let first = self.effects.len();
        for binding in transition.bindings(window.unpack(store, transition.reads.iter().copied()), &mut self.machine)? {
            let given = transition.given(&binding.values, &mut self.machine)?;
            let taken = binding.taken.iter().filter(|(place, _)| !transition.empties(*place));
            let mut sums = BTreeMap::from_iter(transition.resets.iter().map(|&place| ((place, None), 1)));
            for (sign, (place, (value, count))) in
                taken.map(|tokens| (-1, tokens)).chain(given.iter().map(|tokens| (1, tokens)))
            {
                *sums.entry((*place, Some(store.token(value)))).or_default() += sign * i64::from(*count);
            }
            let start = self.changes.len();
            let change = |((place, token), by): ((usize, Option<u32>), i64)| Change {
                place: place as u32,
                token: token.unwrap_or(Change::RESET),
                by,
            };
            self.changes.extend(sums.into_iter().filter(|&(_, by)| by != 0).map(change));
            self.effects.push(start..self.changes.len());
        }
        self.bindings.push(first..self.effects.len());
        Ok(self.situations.add(&self.key))
    }
}
