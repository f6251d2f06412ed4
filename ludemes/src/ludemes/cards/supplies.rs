//! Cards that begin elsewhere than in the stock.

use std::cell::Cell;
use std::rc::Rc;

use super::attributes::cards_called;
use super::packs::{Declared, add_copies};
use super::zones::{Area, zone_item};
use crate::ludemes::equipment::items::{Item, Stage};
use crate::prelude::*;

ludemes!(
    /// A shared zone with a pile for each kind of card of some packs. Those cards begin there, and not in the stock.
    #[ludeme("supply", example = r#"(supply "Market" (pack (attribute "Good" {"Silk" "Tea"}) copies:10))"#)]
    fn supply(b: &mut Builder, name: Text, packs: Later<OneOrMany<Item>>) -> Built<Item> {
        let before = b.shared::<Declared>().kinds;
        let packs = packs.compile(b)?.0;
        let kinds = b.shared::<Declared>().kinds - before;
        if kinds == 0 {
            return b.fail("a supply needs a `pack` or a `cardType`");
        }
        let first = Rc::new(Cell::new(0));
        let noted = Rc::clone(&first);
        let begin = move |b: &mut Builder| {
            noted.set(b.shared::<Declared>().added.len());
            Ok(())
        };
        let zone = zone_item(b, name.clone(), None, Some(kinds as i32))?.and(b, Stage::Pieces, begin);
        Ok(zone.with(packs).and(b, Stage::Pieces, move |b| {
            let (Slot(slot), added) = (b.first_slots(&name)?[0], b.shared::<Declared>().added.split_off(first.get()));
            b.game.cards.homes.extend((slot..).zip(added).map(|(slot, (what, copies))| (Slot(slot), what, copies)));
            Ok(())
        }))
    }

    /// The number of the sites of a zone that have a card, such as the piles of a supply that have not run out.
    #[ludeme("count Piles", example = r#"(count Piles "Pile")"#)]
    fn count_piles(b: &mut Builder, zone: Area) -> Built<Int> {
        Ok(b.reading(move |c| c.count(c.and(zone.slots(c), c.occupied(c.card_space())))))
    }

    /// Further copies of the cards with a name or a word, or else of every card, which begin `in:` a zone: so many for each
    /// of its owners. In a zone that nobody sees they begin shuffled.
    #[ludeme("copies", example = r#"(copies 2 "Ace" in:"Won")"#)]
    fn copies(b: &mut Builder, count: i32, word: Option<Text>, #[named] r#in: Text) -> Built<Item> {
        let Ok(count) = usize::try_from(count) else { return b.fail("the number of copies cannot be negative") };
        Ok(Item::new(b, Stage::Fittings, move |b| {
            let slots = b.first_slots(&r#in)?;
            let all = |b: &Builder| Ok(b.game.cards.all().map(|(what, _)| what).collect());
            let mut cards: Vec<u16> = word.map_or_else(|| all(b), |word| cards_called(b, &word))?;
            cards.retain(|&what| b.game.cards.faces_of(what).is_none());
            if cards.is_empty() {
                return b.fail("`copies` is for cards: the number of dice is their `num:`");
            }
            for (&slot, &what) in slots.iter().flat_map(|slot| cards.iter().map(move |what| (slot, what))) {
                add_copies(b, what, count)?;
                b.game.cards.homes.push((slot, what, count));
            }
            Ok(())
        }))
    }
);

impl Builder {
    /// The first site that each owner has of a zone.
    pub(super) fn first_slots(&mut self, name: &Text) -> Built<Vec<Slot>> {
        let zone = self.zone(name)?;
        let zone = &mut self.game.cards.zones[zone];
        zone.is_named = true;
        Ok(zone.slots.iter().filter_map(|slots| slots.clone().next().map(Slot)).collect())
    }
}
