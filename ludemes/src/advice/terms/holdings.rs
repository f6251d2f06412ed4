//! A player's cards and counters. Those that are shared count for everybody, which matters where all play together.

use super::melds::{Grid, Melds};
use super::{MAJOR, Sheet, TermList};
use crate::cards::model::FIRST_WORD;
use crate::eval::prelude::*;
use crate::{Game, State};

const MOST_ATTRIBUTES: usize = 4;
const MOST_COUNTERS: usize = 40;
const MOST_ZONES: usize = 12;

pub(super) struct Holdings {
    counters: Vec<Counter>,
    zones: Vec<Zone>,
    /// By component, the values of the attributes that are numbers.
    numbers: Vec<[f32; MOST_ATTRIBUTES]>,
    attributes: usize,
    melds: Option<Melds>,
}

struct Counter {
    values: Var,
    is_shared: bool,
    /// The term for its value, which is followed by one for whether it is unset.
    term: usize,
}

struct Zone {
    index: usize,
    /// The first of: its cards, those of them that lie face down, and the sum of each attribute.
    totals: usize,
    by_card: Option<usize>,
    melds: Option<usize>,
}

impl Holdings {
    pub(super) fn new(game: &Game, terms: &mut TermList) -> Self {
        let is_counter = |key: &str| key.starts_with("counter ") || ["player values", "amounts"].contains(&key);
        let counters = game.named_variables.iter().filter(|(key, ..)| is_counter(key)).take(MOST_COUNTERS);
        let counters = Vec::from_iter(counters.map(|&(ref key, values, _)| {
            let term = terms.add(key, MAJOR);
            terms.add(format!("{key} is unset"), MAJOR);
            Counter { values, is_shared: game.counters.iter().any(|counter| counter.var == values), term }
        }));
        let cards = &game.cards;
        let is_number = |value: &Option<i32>| value.is_none_or(|value| value < FIRST_WORD);
        let attributes = cards.attributes.iter().filter(|attribute| attribute.values.iter().all(is_number));
        let attributes = Vec::from_iter(attributes.take(MOST_ATTRIBUTES));
        let number = |what, nth: usize| attributes.get(nth).and_then(|it| it.of(what)).unwrap_or(0) as f32;
        let numbers = (0..cards.kinds.len()).map(|what| std::array::from_fn(|nth| number(what, nth))).collect();
        let mut zones = Vec::from_iter(cards.zones.iter().take(MOST_ZONES).enumerate().map(|(index, zone)| {
            let totals = terms.add(format!("cards in {}", zone.name), MAJOR);
            terms.add(format!("cards face down in {}", zone.name), MAJOR);
            attributes.iter().for_each(|it| _ = terms.add(format!("{} in {}", it.name, zone.name), MAJOR));
            Zone { index, totals, by_card: None, melds: None }
        }));
        let melds = Melds::new(game);
        for zone in zones.iter_mut().filter(|zone| !cards.zones[zone.index].is_shared) {
            let (pieces, name) =
                (game.equipment.components.iter().take(cards.kinds.len()), &cards.zones[zone.index].name);
            zone.melds = melds.is_some().then(|| Melds::add_terms(name, terms));
            zone.by_card = terms.add_minor(pieces.map(|card| format!("{} in {name}", card.name)));
        }
        Self { counters, zones, numbers, attributes: attributes.len(), melds }
    }

    #[inline]
    pub(super) fn measure(&self, game: &Game, state: &State, sheet: &mut Sheet) {
        let named = self.melds.as_ref().map_or(0, |melds| melds.named(game, state));
        for player in (1..=game.players).take_while(|_| !self.counters.is_empty() || !self.zones.is_empty()) {
            let row = sheet.of(player);
            for &Counter { values, is_shared, term } in &self.counters {
                let value = state.get(values.nth(if is_shared { 0 } else { player }));
                row[term] = if value == OFF || value >= FIRST_WORD { 0.0 } else { value as f32 };
                row[term + 1] = f32::from(value == OFF);
            }
            self.zones.iter().for_each(|zone| self.measure_zone(game, state, (zone, player), named, row));
        }
    }

    /// The dice of a zone are left out, since they are soon rolled again.
    fn measure_zone(&self, game: &Game, state: &State, (zone, player): (&Zone, usize), named: Grid, row: &mut [f32]) {
        let (everybody, declared) = (game.everybody().0, &game.cards.zones[zone.index]);
        let owners = if declared.is_shared { &declared.slots[..] } else { &declared.slots[player..=player] };
        let pieces = owners.iter().cloned().flatten().flat_map(|slot| state.pieces.stack(Slot(slot)));
        let (melds, mut held) = (self.melds.as_ref().zip(zone.melds), 0);
        for card in pieces.filter(|card| game.cards.kind(card.what).is_some_and(|kind| kind.faces.is_none())) {
            let (totals, what) = (&mut row[zone.totals..][..2 + self.attributes], usize::from(card.what));
            totals[0] += 1.0;
            totals[1] += f32::from(card.hidden & everybody == everybody);
            totals[2..].iter_mut().zip(self.numbers[what]).for_each(|(sum, number)| *sum += number);
            zone.by_card.into_iter().for_each(|first| row[first + what] += 1.0);
            held |= melds.map_or(0, |(melds, _)| melds.cell(what));
        }
        if let Some((melds, first)) = melds.filter(|_| held != 0) {
            melds.measure(held, named, &mut row[first..]);
        }
    }
}
