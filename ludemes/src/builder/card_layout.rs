//! Puts the cards of a game where they begin.

use crate::cards::model::{Place, STOCK, Zone};
use crate::game::Game;
use crate::prelude::*;
use crate::state::turn::Players;

/// The most levels that are set aside for the cards of a game before play.
const MOST_RESERVED: usize = 400;

impl Builder {
    /// Completes a game with cards, once its state is laid out: all that have no other home lie shuffled in one pile.
    pub(crate) fn lay_out_cards(&mut self) {
        if !self.game.cards.exist() {
            return;
        }
        for (name, key) in [("Pot", "pot"), ("Trump", "trump")] {
            self.known_variable(key).into_iter().for_each(|var| self.show_counter(name, var));
        }
        let (everybody, ordered) = (self.game.everybody(), self.ordered_slots());
        let Game { cards, blank, traits, players, script, .. } = &mut self.game;
        // Listing may settle a card, which has to happen in the position itself.
        traits.lists_by_chance = true;
        for slots in cards.zones.iter().filter(|zone| zone.is_named).flat_map(|zone| &zone.slots) {
            if slots.len() == 1 {
                let place = &mut cards.places[slots.start as usize];
                place.is_sorted_hand = place.holder != 0 && place.viewers == Players(1 << place.holder);
            }
        }
        cards.places.resize(blank.pieces.slot_count().max(cards.places.len()), Place::OPEN);
        for place in &mut cards.places {
            place.marks = Piece::marks_of_arrival(place.viewers, place.holder, everybody);
        }
        cards.are_watched = !(cards.clues.is_empty() && script.triggers.is_empty());
        cards.has_copies = cards.dice > 1 || cards.kinds.iter().flatten().any(|kind| kind.copies > 1);
        let slots_where = |holds: fn(&Place) -> bool| -> SiteSet {
            (0..).zip(&cards.places).filter(|(_, place)| holds(place)).map(|(slot, _)| slot).collect()
        };
        (cards.face_down, cards.sorted_hands) =
            (slots_where(|place| place.viewers.is_empty()), slots_where(|place| place.is_sorted_hand));
        let named = cards.zones.iter().filter(|zone| zone.is_named).flat_map(Zone::all_slots);
        cards.unordered = named
            .map(|slot| slot as i32)
            .filter(|&slot| !ordered.contains(slot) || cards.sorted_hands.contains(slot))
            .collect();
        let is_hiding = |slot: usize| cards.places[slot].viewers & everybody != everybody;
        cards.are_hidden =
            cards.total > 0 || cards.may_hide_own || cards.zones.iter().flat_map(Zone::all_slots).any(is_hiding);
        let first_pack = cards.all().next().and_then(|(_, kind)| kind.pack.clone());
        if cards.all().any(|(_, kind)| kind.pack != first_pack) {
            cards.kinds.iter_mut().flatten().for_each(|kind| kind.back = kind.back.take().or(kind.pack.clone()));
        }
        let draws_on_stock = cards.zone_named(STOCK).is_some_and(|stock| cards.zones[stock].is_named);
        let pile = cards.stock().filter(|_| draws_on_stock && !cards.dealt_from_outside).unwrap_or(cards.outside);
        cards.face_down.insert(pile.0 as i32);
        let card = |what| Piece { what, who: *players as u8 + 1, count: 1, ..Piece::NONE }.shuffled(everybody);
        let mut in_pile: Vec<usize> =
            cards.kinds.iter().map(|kind| kind.as_ref().map_or(0, |kind| kind.copies)).collect();
        cards.homes.sort_unstable();
        for &(_, what, count) in cards.homes.iter().filter(|home| cards.faces_of(home.1).is_none()) {
            in_pile[usize::from(what)] -= count;
        }
        for (what, count) in (0..).zip(in_pile) {
            (0..count).for_each(|_| blank.push_level(pile, card(what)));
        }
        // Where the zones are few, each gets its room now, so that no pile has to grow in play.
        let piles =
            cards.zones.iter().flat_map(Zone::all_slots).map(|slot| Slot(slot as u32)).filter(|&slot| slot != pile);
        let room =
            Some(cards.total + cards.dice).filter(|all| piles.clone().count() * all <= MOST_RESERVED).unwrap_or(0);
        piles.clone().for_each(|slot| (0..room).for_each(|_| blank.push_level(slot, Piece::NONE)));
        blank.pieces.compact();
        piles.for_each(|slot| (0..room).for_each(|_| _ = blank.pop_level(slot)));
        for &(slot, what, count) in &cards.homes {
            let (lost, gained) = cards.place(slot).marks;
            (0..count).for_each(|_| {
                blank.push_level(slot, Piece { hidden: card(what).hidden & !lost | gained, ..card(what) })
            });
        }
        if !cards.sorted_hands.is_empty() {
            self.allow_reaching();
        }
    }
}
