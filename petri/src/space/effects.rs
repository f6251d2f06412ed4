//! Remembers what transitions do.
//!
//! That depends only on the few places that a transition reads, whose contents recur in marking after marking. So most
//! markings are expanded without evaluating any inscription.

use std::collections::BTreeMap;
use std::ops::Range;

use super::pool::{Key, Pool};
use super::store::{Store, Window};
use crate::ml::Machine;
use crate::net::{Transition, next_firing};
use crate::{Net, Result};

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
    /// Each is a transition, the times of the clock, and the bags of the places that it reads.
    situations: Pool,
    /// For each situation, its bindings.
    bindings: Vec<Range<usize>>,
    /// For each binding, its changes in the order of places and tokens.
    effects: Vec<Range<usize>>,
    changes: Vec<Change>,
    key: Key,
    machine: Machine,
    clock: Option<Clock>,
}

/// The clock of a timed net in the marking that is being expanded.
#[derive(Clone, Copy)]
struct Clock {
    place: usize,
    /// The times of the last firing and of the next, as tokens.
    times: [u32; 2],
}

impl Effects {
    pub(super) fn new(net: &Net) -> Self {
        Self { machine: Machine::new(net.world.clone()), ..Self::default() }
    }

    /// Finds the time at which the next firing in a marking comes.
    pub(super) fn set_clock(&mut self, net: &Net, window: &mut Window, store: &mut Store) -> Result<()> {
        if net.is_timed()
            && let (marking, Some(last)) = window.whole(store, net)
        {
            self.machine.world.clock = last.clone();
            let bindings = net.transitions.iter().map(|transition| transition.bindings(marking, &mut self.machine));
            let next = next_firing(last, bindings.collect::<Result<Vec<_>>>()?.iter().flatten());
            self.clock = Some(Clock { place: marking.len(), times: [store.token(last), store.token(&next)] });
        }
        Ok(())
    }

    /// The changes of each enabled binding of a transition.
    pub(super) fn of(
        &mut self,
        (index, transition): (u32, &Transition),
        window: &mut Window,
        store: &mut Store,
    ) -> Result<impl Iterator<Item = &[Change]> + use<'_>> {
        let times = self.clock.iter().flat_map(|clock| clock.times);
        self.key.set([index].into_iter().chain(times).chain(transition.reads.iter().map(|&place| window.bags[place])));
        let situation = self.situations.find(&self.key).map_or_else(|| self.learn(transition, window, store), Ok)?;
        Ok(self.effects[self.bindings[situation as usize].clone()].iter().map(|changes| &self.changes[changes.clone()]))
    }

    fn learn(&mut self, transition: &Transition, window: &mut Window, store: &mut Store) -> Result<u32> {
        let lists = size_of_val(&self.bindings[..]) + size_of_val(&self.effects[..]) + size_of_val(&self.changes[..]);
        if self.situations.bytes() + lists > MAX_BYTES {
            (self.situations, self.bindings, self.effects, self.changes) = Default::default();
        }
        let first = self.effects.len();
        let marking = window.unpack(store, transition.reads.iter().copied());
        let [last, now] = self.clock.map_or_else(
            || [(); 2].map(|()| self.machine.world.clock.clone()),
            |clock| clock.times.map(|time| store.value(time).clone()),
        );
        self.machine.world.clock = last;
        let bindings = transition.bindings(marking, &mut self.machine)?;
        self.machine.world.clock = now.clone();
        for binding in bindings.into_iter().filter(|binding| binding.is_ready(&now)) {
            let (taken, given) =
                (binding.taken_at(marking, &now), transition.given(&binding.values, &mut self.machine)?);
            let taken = taken.iter().filter(|(place, _)| !transition.empties(*place));
            let mut sums = BTreeMap::from_iter(transition.resets.iter().map(|&place| ((place, None), 1)));
            for (sign, (place, (value, count))) in
                taken.map(|tokens| (-1, tokens)).chain(given.iter().map(|tokens| (1, tokens)))
            {
                *sums.entry((*place, Some(store.token(value)))).or_default() += sign * i64::from(*count);
            }
            if let Some(Clock { place, times: [last, next] }) =
                self.clock.filter(|clock| clock.times[0] != clock.times[1])
            {
                sums.extend([((place, Some(last)), -1), ((place, Some(next)), 1)]);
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
