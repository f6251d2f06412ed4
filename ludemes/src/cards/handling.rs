//! The primitives that move, shuffle and show cards.
//!
//! Shuffling draws nothing. It marks the cards of a pile as shuffled, and their order then means nothing: chance
//! *settles* which of them lies at a level only when that level is moved or read. The shuffled cards of a pile always
//! lie together, between its known bottom and top cards.

use std::ops::Range;

use crate::eval::prelude::*;
use crate::hidden::log::{Happening, Spot};
use crate::state::turn::Players;

impl Ctx<'_> {
    #[inline]
    pub(crate) fn pile(&self, slot: Slot) -> &[Piece] {
        self.state.pieces.stack(slot)
    }

    /// Pays for going through some cards, so that a loop over a huge pile runs out of steps in time.
    #[inline(always)]
    pub(crate) fn handle(&self, cards: usize) {
        const TICKS_PER_CARD: usize = 2;
        const FREE_CARDS: usize = 16;
        if cards > FREE_CARDS {
            self.spend(cards * TICKS_PER_CARD);
        }
    }

    /// The component at a spot, or 0. A shuffled card is settled first.
    #[inline(always)]
    pub(crate) fn look(&mut self, spot: Spot) -> u16 {
        match self.pile(spot.slot).get(spot.level()) {
            Some(piece) if piece.is_shuffled() => {
                self.settle(spot);
                self.pile(spot.slot)[spot.level()].what
            }
            piece => piece.map_or(0, |piece| piece.what),
        }
    }

    #[inline(always)]
    pub(crate) fn pile_height(&self, slot: Slot) -> usize {
        self.state.pieces.top(slot).count.into()
    }

    #[inline(always)]
    pub(crate) fn top_spot(&self, slot: Slot) -> Option<Spot> {
        self.pile_height(slot).checked_sub(1).map(|level| Spot::new(slot, level))
    }

    /// The levels of the shuffled cards of a pile.
    #[inline(always)]
    pub(crate) fn shuffled_levels(&self, slot: Slot) -> Range<usize> {
        let pile = self.pile(slot);
        let end = pile.iter().rposition(|piece| piece.is_shuffled()).map_or(0, |last| last + 1);
        let levels = pile[..end].iter().position(|piece| piece.is_shuffled()).unwrap_or(0)..end;
        self.handle(pile.len() - (end - levels.start));
        levels
    }

    /// Settles a shuffled card, and with it those above it unless it is the lowest, so that the rest lie together.
    #[inline(never)]
    fn settle(&mut self, spot: Spot) {
        let levels = self.shuffled_levels(spot.slot);
        let mut settle = |level, end: usize| {
            let spot = Spot::new(spot.slot, level);
            let source = self.draw_level(spot, end - levels.start, |_, nth| levels.start + nth);
            self.fix(spot, source);
        };
        if spot.level() == levels.start {
            return settle(levels.start, levels.end);
        }
        (spot.level()..levels.end).rev().for_each(|level| settle(level, level + 1));
    }

    /// Settles all the cards of a pile, from the bottom up.
    pub(crate) fn settle_pile(&mut self, slot: Slot) {
        self.shuffled_levels(slot).for_each(|level| _ = self.look(Spot::new(slot, level)));
    }

    /// Lets chance choose which of `count` shuffled cards is to lie at a spot. `level_of` finds each of them.
    #[inline(always)]
    pub(crate) fn draw_level(&mut self, spot: Spot, count: usize, level_of: impl Fn(&Self, usize) -> usize) -> usize {
        if self.is_replay() {
            let is_candidate = (0..count).rev().any(|nth| level_of(self, nth) == spot.level());
            return if is_candidate { spot.level() } else { level_of(self, 0) };
        }
        let nth = self.draw_card_index(count as u32);
        level_of(self, nth as usize)
    }

    pub(crate) fn shuffled_level_of(&self, slot: Slot, what: u16) -> Option<usize> {
        self.pile(slot).iter().position(|piece| piece.what == what && piece.is_shuffled())
    }

    /// Makes the shuffled card at the level `source` the settled card at a spot.
    #[inline]
    pub(crate) fn fix(&mut self, spot: Spot, source: usize) {
        self.note_settled(spot, source);
        let (chosen, displaced) = (self.pile(spot.slot)[source], self.pile(spot.slot)[spot.level()]);
        self.state.replace_level(spot.slot, source, displaced);
        self.state.replace_level(spot.slot, spot.level(), chosen.settled());
    }

    #[inline(always)]
    fn note_settled(&mut self, spot: Spot, source: usize) {
        if self.state.is_looking_ahead() {
            self.card_context.promises.push((spot, self.pile(spot.slot)[source].what));
        }
        self.log(|| Happening::Settled);
    }

    /// Settles for good the cards that a look-ahead has settled, so that a move does what it was seen to do.
    #[cold]
    pub(crate) fn keep_promises(&mut self) {
        for (spot, what) in std::mem::take(&mut self.card_context.promises) {
            let levels = self.shuffled_levels(spot.slot);
            if levels.contains(&spot.level())
                && (spot.level() == levels.start || spot.level() + 1 == levels.end)
                && let Some(source) = self.shuffled_level_of(spot.slot, what)
            {
                self.fix(spot, if self.is_replay() { spot.level() } else { source });
            }
        }
    }

    /// Moves a card that somebody has singled out, onto a site or in at a level, and gives where it ends up.
    #[inline(always)]
    pub(crate) fn move_card(&mut self, mut from: Spot, to: Slot, level: Option<usize>) -> Spot {
        if self.game.cards.place(from.slot).is_sorted_hand {
            self.card_context.singled_out.take_if(|(card, _)| card.slot == from.slot);
            self.lose_track(from.slot, to);
            from = if self.game.cards.has_copies { self.best_known_copy(from) } else { from };
        }
        self.transfer(from, to, level)
    }

    /// Of equal cards in a hand the best known one leaves, so that nobody learns of the other.
    fn best_known_copy(&self, card: Spot) -> Spot {
        let (hand, level) = (self.pile(card.slot), card.level());
        let is_copy = |other: &usize| hand.get(*other).is_some_and(|piece| piece.what == hand[level].what);
        if !is_copy(&level.wrapping_sub(1)) && !is_copy(&(level + 1)) {
            return card;
        }
        let best = (0..hand.len()).filter(is_copy).min_by_key(|&level| hand[level].hidden.count_ones());
        best.map_or(card, |level| Spot::new(card.slot, level))
    }

    /// Whoever does not see which of the cards of a hand go to a site loses track of all of them.
    #[inline(always)]
    pub(crate) fn lose_track(&mut self, slot: Slot, to: Slot) {
        let (hand, target) = (self.game.cards.place(slot), self.game.cards.place(to));
        let blind = self.game.everybody().0 & !hand.viewers.0 & !target.viewers.0;
        if blind != 0 && hand.is_sorted_hand && self.pile_height(slot) > 1 {
            self.state.rewrite_stack(slot, |hand| hand.iter_mut().for_each(|card| card.hidden |= blind));
            self.forget_clues(slot);
        }
    }

    /// Moves the piece at a spot, if there is one. A level above the top means the top.
    #[inline(always)]
    pub(crate) fn transfer(&mut self, from: Spot, to: Slot, level: Option<usize>) -> Spot {
        let (cards, mut source) = (&self.game.cards, from.level());
        let Some(mut piece) = self.pile(from.slot).get(source).copied() else { return from };
        let place = &cards.places[to.index()];
        let level = level.filter(|_| !place.is_sorted_hand);
        if piece.is_shuffled() || level.is_some() {
            source = self.settle_for_transfer(from, to, level);
            piece = self.pile(from.slot)[source];
        }
        let (lost, gained) =
            if cards.kind(piece.what).is_some() { place.marks } else { self.count_piece(from.slot, to, piece.what) };
        let (left, height) = (self.pile_height(from.slot), self.pile_height(to));
        let is_within = usize::from(from.slot == to);
        let level = match place.is_sorted_hand {
            true => self.pile(to).iter().filter(|other| other.what <= piece.what).count() - is_within,
            false => level.unwrap_or(height).min(height - is_within),
        };
        let (to, hidden) = (Spot::new(to, level), piece.hidden & !lost | gained);
        self.handle(left - from.level() + if place.is_sorted_hand { height } else { height - level });
        self.state.shift_level((from.slot, from.level()), source, (to.slot, level), hidden);
        if self.is_logging() {
            let [before, after] = [piece.hidden, hidden].map(|hidden| Players(hidden) & self.game.everybody());
            self.log(|| Happening::Moved { from, to, what: piece.what, before, after });
        }
        if cards.are_watched {
            self.notice_arrival(from.slot, to);
        }
        to
    }

    #[cold]
    fn notice_arrival(&mut self, from: Slot, to: Spot) {
        let card = self.pile(to.slot)[to.level()];
        if !self.game.cards.clues.is_empty() && card.hidden & self.game.everybody().0 == 0 {
            self.state.replace_level(to.slot, to.level(), Piece { value: 0, ..card });
        }
        self.fire_triggers(from, to.slot, card.what);
    }

    #[inline]
    fn forget_clues(&mut self, slot: Slot) {
        if !self.game.cards.clues.is_empty() {
            self.state.rewrite_stack(slot, |pile| pile.iter_mut().for_each(|card| card.value = 0));
        }
    }

    /// Settles what a transfer needs to know, and gives the level of the card that moves. A top card that goes on top
    /// is only chosen, since it leaves at once.
    #[inline(never)]
    fn settle_for_transfer(&mut self, from: Spot, to: Slot, level: Option<usize>) -> usize {
        if level.is_none() && from.level() + 1 == self.pile_height(from.slot) {
            let levels = self.shuffled_levels(from.slot);
            let source = self.draw_level(from, levels.end - levels.start, |_, nth| levels.start + nth);
            self.note_settled(from, source);
            return source;
        }
        self.look(from);
        // The shuffled cards around the new one would not lie together.
        let level = level.map_or(0, |level| level + usize::from(from.slot == to && from.level() < level));
        if self.pile(to).get(level.wrapping_sub(1)).is_some_and(|below| below.is_shuffled()) {
            self.look(Spot::new(to, level));
        }
        from.level()
    }

    /// Notes the arrival of a piece that is no card, and gives the bits that it loses and gets: none.
    #[cold]
    fn count_piece(&mut self, from: Slot, to: Slot, what: u16) -> (u32, u32) {
        self.pile_size(self.state.pieces.height(to) + i32::from(from != to));
        self.tally_move(from, to, what, 1);
        (0, 0)
    }

    /// Moves the top card of a pile, which is refilled first if it is empty. It tells whether there was a card.
    #[inline]
    pub(crate) fn draw_card(&mut self, from: Slot, to: Slot) -> bool {
        if self.pile_height(from) == 0 {
            self.refill_pile(from);
        }
        let Some(top) = self.top_spot(from) else { return false };
        let top = self.take_blindly(top);
        self.move_card(top, to, None);
        true
    }

    #[inline(never)]
    fn refill_pile(&mut self, slot: Slot) {
        if let (Some((discards, _)), spare @ 1..) = (self.game.cards.place(slot).refill, self.spare_cards(slot)) {
            (0..spare).rev().for_each(|level| self.gather(Spot::new(discards, level), slot));
            self.shuffle(slot);
        }
    }

    /// The number of cards that would refill a pile.
    pub(crate) fn spare_cards(&self, slot: Slot) -> usize {
        let refill = self.game.cards.place(slot).refill;
        refill.map_or(0, |(discards, kept)| self.pile(discards).len().saturating_sub(kept.into()))
    }

    /// Moves a card, unseen and unsettled, to another pile that is about to be shuffled.
    pub(crate) fn gather(&mut self, from: Spot, to: Slot) {
        let (card, height) = (self.pile(from.slot)[from.level()], self.pile_height(to));
        self.state.shift_level((from.slot, from.level()), from.level(), (to, height), card.hidden);
        self.log(|| Happening::Gathered { from, to, card });
    }

    /// Makes the order of a pile unknown. Where somebody looks on, it is settled again at once.
    pub(crate) fn shuffle(&mut self, slot: Slot) {
        let mut cards: SmallVec<[Piece; 64]> = SmallVec::from_slice(self.pile(slot));
        cards.sort_by_key(|piece| piece.what);
        let (place, everybody, count) = (self.game.cards.place(slot), self.game.everybody(), cards.len());
        if !place.is_sorted_hand {
            self.stack_deck(&mut cards);
        }
        let mut back = Piece::NONE.shuffled(everybody);
        back.set_holder(place.holder);
        let hidden = if place.is_sorted_hand { back.settled() } else { back }.hidden;
        self.state.rewrite_stack(slot, |pile| {
            pile.copy_from_slice(&cards);
            pile.iter_mut().for_each(|card| card.hidden = hidden);
        });
        self.forget_clues(slot);
        self.log(|| Happening::Shuffled { slot, count: count as u16 });
        if !place.viewers.is_empty() {
            (0..count).rev().for_each(|level| self.reveal(Spot::new(slot, level), place.viewers));
        }
    }

    /// Lets some players see a card from now on.
    #[inline]
    pub(crate) fn reveal(&mut self, spot: Spot, to: Players) {
        let newly = self.pile(spot.slot)[spot.level()].hidden & to.0 & self.game.everybody().0;
        if newly != 0 {
            self.look(spot);
            let piece = self.pile(spot.slot)[spot.level()];
            self.state.replace_level(spot.slot, spot.level(), Piece { hidden: piece.hidden & !newly, ..piece });
        }
        self.show(spot, to);
    }

    /// Gives some players one look at a card.
    pub(crate) fn show(&mut self, spot: Spot, to: Players) {
        if !to.is_empty() {
            let (what, unseen) = (self.look(spot), Players(self.game.everybody().0 & !to.0));
            let after = Players(self.state.pieces.at(spot.slot, spot.level.into()).hidden);
            self.log(|| Happening::Shown { spot, what, unseen, after });
        }
    }

    /// Turns a card away from some players.
    pub(crate) fn conceal(&mut self, spot: Spot, from: Players) {
        let piece = self.pile(spot.slot)[spot.level()];
        self.state.replace_level(spot.slot, spot.level(), Piece { hidden: piece.hidden | from.0, ..piece });
    }

    /// Makes the reveals that `(hiddenInfo …)` asks for.
    #[inline]
    pub(crate) fn make_standing_reveals(&mut self) {
        self.game.cards.standing_reveals.iter().for_each(|reveal| reveal.eval(self));
    }
}
