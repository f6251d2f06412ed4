//! Moves several cards at once.

use crate::eval::prelude::*;
use crate::hidden::log::{Happening, Spot};

impl Ctx<'_> {
    /// Moves the first of the last `left` cards that were pushed, and keeps track of where the others lie.
    ///
    /// The number of a card tells whether all of its pile is moving, so that none is singled out.
    pub(crate) fn put_next(&mut self, left: usize, to: Slot, level: Option<usize>) {
        let Some(first) = self.card_context.operands.len().checked_sub(left).filter(|_| self.spend(left)) else {
            return;
        };
        let (from, number) = self.card_context.operands.remove(first);
        let others = self.card_context.operands[first..].iter().take_while(|card| card.0.slot == from.slot);
        let is_whole = number != 0 || others.count() + 1 == self.pile_height(from.slot);
        let arrived = if is_whole { self.transfer(from, to, level) } else { self.move_card(from, to, level) };
        for (later, number) in &mut self.card_context.operands[first..] {
            *number = (is_whole && later.slot == from.slot).into();
            later.level -= u16::from(later.slot == from.slot && later.level > from.level);
            later.level += u16::from(later.slot == to && later.level >= arrived.level);
        }
    }

    /// Takes some cards to a pile that is about to be shuffled.
    pub(crate) fn gather_cards(&mut self, cards: &[(Spot, i32)], to: Slot) {
        self.handle(cards.len().pow(2));
        for leaving in cards.chunk_by(|one, other| one.0.slot == other.0.slot) {
            // Shuffled cards that stay behind must be settled against those that leave.
            if leaving.len() < self.pile(leaving[0].0.slot).len() {
                leaving.iter().for_each(|card| _ = self.look(card.0));
                self.lose_track(leaving[0].0.slot, to);
            }
        }
        cards.iter().rev().filter(|card| card.0.slot != to).for_each(|card| self.gather(card.0, to));
    }

    pub(crate) fn gather_all(&mut self, stock: Slot) {
        let cards = &self.game.cards;
        for slot in self.state.pieces.slots().filter(|&slot| slot != stock && slot != cards.outside) {
            for level in (0..self.pile(slot).len()).rev() {
                if cards.kind(self.pile(slot)[level].what).is_some_and(|kind| kind.faces.is_none()) {
                    self.gather(Spot::new(slot, level), stock);
                }
            }
        }
        self.shuffle(stock);
        self.state.turn.deals = self.state.turn.deals.wrapping_add(1);
    }

    /// Moves the cards of each of some slots to the next, and those of the last to the first.
    ///
    /// A pile's own cards are tracked while the others arrive, since a hand sorts them in.
    pub(crate) fn rotate_piles(&mut self, slots: &[Slot]) {
        let [first, _, ..] = *slots else { return };
        let levels = |ctx: &Self, slot| SmallVec::<[u16; 32]>::from_iter(0..ctx.pile_height(slot) as u16);
        let mut leaving = levels(self, first);
        self.log(|| Happening::AtOnce(first));
        for (&from, &to) in slots.iter().zip(slots[1..].iter().chain([&first])) {
            let mut own = levels(self, to);
            self.spend(2 + own.len() * leaving.len() / 4);
            for (gone, level) in (0..).zip(leaving) {
                let arrived = self.transfer(Spot { slot: from, level: level - gone }, to, None);
                own.iter_mut().for_each(|level| *level += u16::from(*level >= arrived.level));
            }
            leaving = own;
        }
        self.log(|| Happening::AtOnce(first));
    }
}
