//! Keeps markings exactly, and small.
//!
//! Each distinct token has a number, and so has each distinct content of a place, called a bag here. The initial bag
//! of a place has the place's own number. A marking is the list of its other bags, in the order of their places.
//! The clock of a timed net is the one token of a place after all others.

use rustc_hash::FxHashMap;

use super::pool::{Key, Pool};
use crate::Net;
use crate::marking::Bag;
use crate::ml::Value;

/// The initial marking as it is stored.
fn initial(net: &Net) -> Vec<Bag> {
    let clock =
        net.is_timed().then(|| Bag::new(vec![(net.world.clock.clone(), 1)]).expect("one token is not too many"));
    net.initial.iter().cloned().chain(clock).collect()
}

pub(super) struct Store {
    tokens: Vec<Value>,
    numbers: FxHashMap<Value, u32>,
    token_bytes: usize,
    /// Each is a place, and then each token with its count, in the order of their numbers.
    bags: Pool,
    /// The place of each bag, and whether it is empty.
    facts: Vec<(u32, bool)>,
    pub(super) markings: Pool,
    key: Key,
}

impl Store {
    pub(super) fn new(net: &Net) -> Self {
        let (tokens, numbers, token_bytes, bags, facts, markings, key) = Default::default();
        let mut store = Self { tokens, numbers, token_bytes, bags, facts, markings, key };
        for (place, bag) in (0..).zip(initial(net)) {
            let mut piles = Vec::from_iter(bag.piles().iter().map(|(value, count)| [store.token(value), *count]));
            piles.sort_unstable();
            store.bag(place, &piles);
        }
        store.markings.add(&Key::default());
        store
    }

    pub(super) fn bytes(&self) -> usize {
        self.token_bytes + self.bags.bytes() + size_of_val(&self.facts[..]) + self.markings.bytes()
    }

    pub(super) fn token(&mut self, value: &Value) -> u32 {
        self.numbers.get(value).copied().unwrap_or_else(|| {
            self.token_bytes += value.bytes() + 3 * size_of::<Value>();
            self.numbers.insert(value.clone(), self.tokens.len() as u32);
            self.tokens.push(value.clone());
            self.tokens.len() as u32 - 1
        })
    }

    pub(super) fn value(&self, token: u32) -> &Value {
        &self.tokens[token as usize]
    }

    /// The number of the bag with some tokens and their counts.
    pub(super) fn bag(&mut self, place: u32, piles: &[[u32; 2]]) -> u32 {
        let key = self.key.set(std::iter::once(place).chain(piles.as_flattened().iter().copied()));
        self.bags.find(key).unwrap_or_else(|| {
            self.facts.push((place, piles.is_empty()));
            self.bags.add(key)
        })
    }

    pub(super) fn bag_count(&self) -> u32 {
        self.bags.len()
    }

    pub(super) fn place(&self, bag: u32) -> u32 {
        self.facts[bag as usize].0
    }

    pub(super) fn is_empty(&self, bag: u32) -> bool {
        self.facts[bag as usize].1
    }

    /// The tokens of a bag with their counts.
    pub(super) fn piles(&self, bag: u32) -> impl Iterator<Item = [u32; 2]> {
        let mut numbers = self.bags.get(bag).skip(1);
        std::iter::from_fn(move || Some([numbers.next()?, numbers.next()?]))
    }

    pub(super) fn unpack(&self, bag: u32) -> Bag {
        let piles = self.piles(bag).map(|[token, count]| (self.value(token).clone(), count));
        Bag::new(piles.collect()).expect("a bag has each token once")
    }

    /// Writes the bag of each place in a marking.
    pub(super) fn spread(&self, marking: u32, bags: &mut [u32]) {
        (0..).zip(&mut *bags).for_each(|(place, bag)| *bag = place);
        self.markings.get(marking).for_each(|bag| bags[self.place(bag) as usize] = bag);
    }
}

/// A marking of which only the places that are asked for are unpacked.
pub(super) struct Window {
    /// The bag of each place.
    pub(super) bags: Vec<u32>,
    /// The bag that each place of `marking` holds.
    unpacked: Vec<u32>,
    marking: Vec<Bag>,
}

impl Window {
    pub(super) fn new(net: &Net) -> Self {
        let marking = initial(net);
        let bags = Vec::from_iter(0..marking.len() as u32);
        Self { unpacked: bags.clone(), bags, marking }
    }

    /// The whole marking, and the clock if the net has one.
    pub(super) fn whole(&mut self, store: &Store, net: &Net) -> (&[Bag], Option<&Value>) {
        let (marking, clock) = self.unpack(store, 0..self.bags.len()).split_at(net.places.len());
        (marking, clock.first().map(|clock| &clock.piles()[0].0))
    }

    /// A marking that is right for some places.
    pub(super) fn unpack(&mut self, store: &Store, places: impl IntoIterator<Item = usize>) -> &[Bag] {
        for place in places {
            if std::mem::replace(&mut self.unpacked[place], self.bags[place]) != self.bags[place] {
                self.marking[place] = store.unpack(self.bags[place]);
            }
        }
        &self.marking
    }
}
