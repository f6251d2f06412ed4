//! When a binding is ready, and which of the tokens of a value it takes then.

use std::collections::BTreeSet;

use super::{Binding, Placed, Transition};
use crate::Result;
use crate::marking::{Bag, Pile};
use crate::ml::{Machine, Uses, Value};

/// Tokens of one value on one place, and how early they may be taken.
type Claim<'a> = (&'a Placed, Value);

impl Transition {
    /// The bindings that are enabled, or will be if the clock moves on. Only [`Self::reads`] are looked at.
    ///
    /// If that depends on the clock, they are those of the first time that has any: now, or a stamp on those places.
    pub(crate) fn bindings(&self, marking: &[Bag], machine: &mut Machine) -> Result<Vec<Binding>> {
        machine.world.instance = self.instance;
        let search = |machine: &mut Machine| -> Result<Vec<Binding>> {
            let mut found = self.search(marking, machine)?;
            found.iter_mut().filter(|_| self.waits).for_each(|binding| binding.ready = binding.ready_time(marking));
            Ok(found)
        };
        if !self.rule.enabling_uses.has(Uses::CLOCK) {
            return search(machine);
        }
        let clock = machine.world.clock.clone();
        let stamps = self.reads.iter().flat_map(|&place| marking[place].piles()).filter_map(|(token, _)| token.stamp());
        for time in BTreeSet::from_iter(stamps.filter(|&stamp| *stamp > clock).chain([&clock])) {
            machine.world.clock = time.clone();
            let found = search(machine);
            machine.world.clock = clock.clone();
            let ready = found?.into_iter().filter(|binding| binding.is_ready(time));
            let ready = Vec::from_iter(ready.map(|binding| Binding { ready: Some(time.clone()), ..binding }));
            if !ready.is_empty() {
                return Ok(ready);
            }
        }
        Ok(Vec::new())
    }
}

/// The time at which the first of some bindings can fire.
pub(crate) fn next_firing<'a>(clock: &Value, bindings: impl IntoIterator<Item = &'a Binding>) -> Value {
    let first = bindings.into_iter().map(|binding| binding.ready.as_ref()).min().flatten();
    first.map_or(clock, |first| first.max(clock)).clone()
}

impl Binding {
    pub(crate) fn is_ready(&self, now: &Value) -> bool {
        self.ready.as_ref().is_none_or(|ready| ready <= now)
    }

    /// Those on the same tokens are neighbours, and the one that can least afford late tokens is the first.
    fn claims(&self) -> Vec<Claim<'_>> {
        let leads = self.leads.iter().cloned().chain(std::iter::repeat(Value::UNIT));
        let mut claims = Vec::from_iter(self.taken.iter().zip(leads));
        claims.sort_by(|one, other| token(one).cmp(&token(other)).then(one.1.real().total_cmp(&other.1.real())));
        claims
    }

    fn ready_time(&self, marking: &[Bag]) -> Option<Value> {
        let mut ready = None;
        for rivals in self.claims().chunk_by(|one, other| token(one) == token(other)) {
            let (mut piles, mut last, mut lacking) = (piles(marking, &rivals[0]).iter(), None, 0);
            for ((_, (_, count)), lead) in rivals {
                lacking += i64::from(*count);
                while lacking > 0
                    && let Some((token, count)) = piles.next()
                {
                    (last, lacking) = (Some(token), lacking - i64::from(*count));
                }
                ready = ready.max(last.and_then(|token| available(token, lead)));
            }
        }
        ready
    }

    /// The tokens that it takes at a time when it is ready. Of those of one value, the latest that are ready go.
    pub(crate) fn taken_at(&self, marking: &[Bag], now: &Value) -> Vec<Placed> {
        if self.ready.is_none() {
            return self.taken.clone();
        }
        let mut taken = Vec::new();
        for rivals in self.claims().chunk_by(|one, other| token(one) == token(other)) {
            let mut left = piles(marking, &rivals[0]).to_vec();
            for &(&(place, (_, mut wanted)), ref lead) in rivals {
                for (token, count) in
                    left.iter_mut().rev().filter(|(token, _)| available(token, lead).as_ref() <= Some(now))
                {
                    let some = wanted.min(*count);
                    (wanted, *count) = (wanted - some, *count - some);
                    taken.extend((some > 0).then(|| (place, (token.clone(), some))));
                }
            }
        }
        taken
    }
}

fn token<'a>(((place, (value, _)), _): &Claim<'a>) -> (usize, &'a Value) {
    (*place, value)
}

fn piles<'a>(marking: &'a [Bag], claim: &Claim) -> &'a [Pile] {
    let (place, value) = token(claim);
    &marking[place].piles()[marking[place].span(value)]
}

/// The time from which a token may be taken, unless it always may.
fn available(token: &Value, lead: &Value) -> Option<Value> {
    token.stamp()?.minus(lead).ok()
}
