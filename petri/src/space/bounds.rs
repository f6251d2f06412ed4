//! The most and the fewest tokens on each place.

use rustc_hash::FxHashMap;

use super::{Bounds, StateSpace};
use crate::marking;
use crate::ml::Value;

#[derive(Clone, Default)]
struct Tally {
    bags: u32,
    most: u64,
    fewest: Option<u64>,
    /// For each value, whatever its time stamps: its highest count, its lowest above 0, and the number of bags that have it.
    tokens: FxHashMap<Value, [u32; 3]>,
}

impl StateSpace<'_> {
    /// Each bag is kept once, so there is no need to go through the markings.
    pub(super) fn bounds(&self) -> Vec<Bounds> {
        let mut tallies = vec![Tally::default(); self.net.places.len()];
        for bag in 0..self.bags {
            let (Some(tally), mut size) = (tallies.get_mut(self.store.place(bag) as usize), 0) else { continue };
            for &(ref value, count) in self.store.unpack(bag).unstamped().piles() {
                let [most, fewest, bags] = tally.tokens.entry(value.clone()).or_insert([0, u32::MAX, 0]);
                (*most, *fewest, *bags) = (count.max(*most), count.min(*fewest), *bags + 1);
                size += u64::from(count);
            }
            (tally.bags, tally.most) = (tally.bags + 1, tally.most.max(size));
            tally.fewest = Some(tally.fewest.map_or(size, |fewest| fewest.min(size)));
        }
        let bounds = |(name, place): &(String, usize)| {
            let tally = &tallies[*place];
            let multiset = |count: &dyn Fn([u32; 3]) -> u32| {
                let counted =
                    tally.tokens.iter().map(|(value, &counts)| (value, count(counts))).filter(|&(_, count)| count > 0);
                let mut piles = Vec::from_iter(counted.map(|(value, count)| (value.clone(), count)));
                piles.sort_unstable();
                marking::show(&piles, &self.net.places[*place].colour)
            };
            Bounds {
                place: name.clone(),
                upper: tally.most,
                lower: tally.fewest.unwrap_or(0),
                upper_multiset: multiset(&|[most, ..]| most),
                lower_multiset: multiset(&|[_, fewest, bags]| if bags == tally.bags { fewest } else { 0 }),
            }
        };
        let mut all = Vec::from_iter(self.net.place_instances.iter().map(bounds));
        all.sort_by(|one, other| one.place.cmp(&other.place));
        all
    }
}
