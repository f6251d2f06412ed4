//! The primitives that move, shuffle and show cards.
//!
//! Shuffling draws nothing. It marks the cards of a pile as shuffled, and their order then means nothing: chance
//! *settles* which of them lies at a level only when that level is moved or read. The shuffled cards of a pile always
//! lie together, between its known bottom and top cards.

use std::ops::Range;

use super::model::Place;
use crate::hidden::log::{Happening, Spot};
use crate::prelude::*;
use crate::state::turn::Players;

impl Code<'_> {
    /// The number of cards in a slot, which may be `Off`.
    pub(super) fn pile_height(&self, slot: Value) -> Value {
        self.field(Field::Count, self.game.equipment.space(self.game.equipment.default_type), slot)
    }

    /// See [`Ctx::look`].
    pub(super) fn look(&self, slot: Value, level: Value) -> Value {
        self.intrinsic("look", Effects::Appends, [slot, level], |ctx, [slot, level]| {
            i32::from(ctx.look(Spot::new(Slot(slot as u32), level as usize)))
        })
    }
}

impl Builder {
    /// See [`Ctx::card`].
    pub(super) fn card(&mut self) -> Int {
        self.reads(Binding::Card.into());
        self.reading(|c| {
            let tested = c.bound(Binding::Card);
            c.select(c.eq(tested, OFF), c.variable(c.game.cards.played), tested)
        })
    }
}

impl Ctx<'_> {
    #[inline]
    pub(crate) fn pile(&self, slot: Slot) -> &[Piece] {
        self.state.pieces.stack(slot)
    }

    /// The card that `(card …)` speaks of: the one being tested, or else the one that was played last.
    #[inline]
    pub(crate) fn card(&self) -> usize {
        match self.bound[Binding::Card] {
            OFF => self.state.get(self.game.cards.played) as usize,
            what => what as usize,
        }
    }

    /// Pays for going through some cards, so that a loop over a huge pile runs out of steps in time.
    #[inline]
    pub(super) fn handle(&mut self, cards: usize) {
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

    #[inline]
    pub(crate) fn top_spot(&self, slot: Slot) -> Option<Spot> {
        self.pile(slot).len().checked_sub(1).map(|level| Spot::new(slot, level))
    }

    /// The levels of the shuffled cards of a pile.
    #[inline]
    pub(super) fn shuffled_levels(&self, slot: Slot) -> Range<usize> {
        let pile = self.pile(slot);
        self.spend(pile.len() / 2);
        let start = pile.iter().position(|piece| piece.is_shuffled()).unwrap_or(0);
        start..pile.iter().rposition(|piece| piece.is_shuffled()).map_or(0, |last| last + 1)
    }

    /// Settles a shuffled card, and with it those above it unless it is the lowest, so that the rest lie together.
    #[inline(never)]
    fn settle(&mut self, spot: Spot) {
        let levels = self.shuffled_levels(spot.slot);
        if spot.level() == levels.start {
            return self.settle_among(spot, levels.len(), |_, nth| levels.start + nth);
        }
        for level in (spot.level()..levels.end).rev() {
            self.settle_among(Spot::new(spot.slot, level), level + 1 - levels.start, |_, nth| levels.start + nth);
        }
    }

    /// Lets chance choose which of `count` shuffled cards lies at a spot. `level_of` finds each of them.
    #[inline]
    pub(super) fn settle_among(&mut self, spot: Spot, count: usize, level_of: impl Fn(&Self, usize) -> usize) {
        let source = if self.is_replay() {
            let is_candidate = (0..count).rev().any(|nth| level_of(self, nth) == spot.level());
            if is_candidate { spot.level() } else { level_of(self, 0) }
        } else {
            let nth = self.draw_card_index(count as u32);
            level_of(self, nth as usize)
        };
        self.fix(spot, source);
    }

    pub(crate) fn shuffled_level_of(&self, slot: Slot, what: u16) -> Option<usize> {
        self.pile(slot).iter().position(|piece| piece.what == what && piece.is_shuffled())
    }

    /// Makes the shuffled card at the level `source` the settled card at a spot.
    #[inline]
    pub(super) fn fix(&mut self, spot: Spot, source: usize) {
        let (chosen, displaced) = (self.pile(spot.slot)[source], self.pile(spot.slot)[spot.level()]);
        self.state.replace_level(spot.slot, source, displaced);
        self.state.replace_level(spot.slot, spot.level(), chosen.settled());
        if self.state.is_looking_ahead() {
            self.card_context.promises.push((spot, chosen.what));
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
    #[inline]
    pub(crate) fn move_card(&mut self, from: Spot, to: Slot, level: Option<usize>) -> Spot {
        let from = if self.game.cards.place(from.slot).is_sorted_hand { self.take_from_fan(from, to) } else { from };
        self.transfer(from, to, level)
    }

    /// Of equal cards in a hand the best known one leaves, so that nobody learns of the other.
    #[inline]
    fn take_from_fan(&mut self, from: Spot, to: Slot) -> Spot {
        self.card_context.singled_out.take_if(|(card, _)| card.slot == from.slot);
        self.lose_track(from.slot, to);
        let (hand, level) = (self.pile(from.slot), from.level());
        let is_copy = |other: &usize| hand.get(*other).is_some_and(|piece| piece.what == hand[level].what);
        if !is_copy(&level.wrapping_sub(1)) && !is_copy(&(level + 1)) {
            return from;
        }
        let best = (0..hand.len()).filter(is_copy).min_by_key(|&level| hand[level].hidden.count_ones());
        best.map_or(from, |level| Spot::new(from.slot, level))
    }

    /// Whoever does not see which of the cards of a hand go to a site loses track of all of them.
    #[inline]
    pub(super) fn lose_track(&mut self, slot: Slot, to: Slot) {
        let (place, hand) = (self.game.cards.place(slot), self.pile(slot));
        let blind = self.game.everybody().0 & !place.viewers.0 & !self.game.cards.place(to).viewers.0;
        if blind != 0 && place.is_sorted_hand && hand.len() > 1 {
            let players = Players(hand.iter().fold(0, |misled, piece| misled | blind & !piece.hidden));
            if !players.is_empty() {
                (0..hand.len()).for_each(|level| self.conceal(Spot::new(slot, level), players));
            }
        }
    }

    /// Moves the piece at a spot that is not empty. A level above the top means the top.
    pub(super) fn transfer(&mut self, from: Spot, to: Slot, level: Option<usize>) -> Spot {
        let is_unwatched = self.card_context.log.is_none() && !self.state.is_looking_ahead();
        let quickly = (is_unwatched && level.is_none()).then(|| self.transfer_quickly(from, to)).flatten();
        quickly.unwrap_or_else(|| self.transfer_slowly(from, to, level))
    }

    /// Takes a card straight from one pile to another that has room, unless that needs more than one to be settled.
    #[inline(always)]
    fn transfer_quickly(&mut self, from: Spot, to: Slot) -> Option<Spot> {
        let (place, source, target) = (self.game.cards.place(to), self.pile(from.slot), self.pile(to));
        let (card, handled) = (source.get(from.level())?, source.len() + target.len());
        let is_drawn = card.is_shuffled();
        let is_simple = from.slot != to
            && self.game.cards.kind(card.what).is_some()
            && (!is_drawn || from.level() + 1 == source.len())
            && (place.is_sorted_hand || !target.last().is_some_and(|top| top.is_shuffled()))
            && self.state.has_room(to);
        if !is_simple {
            return None;
        }
        let levels = if is_drawn { self.shuffled_levels(from.slot) } else { from.level()..from.level() + 1 };
        let level = levels.start + self.draw_card_index(levels.len() as u32) as usize;
        let card = self.received(self.pile(from.slot)[level].settled(), place);
        let target = self.pile(to);
        let arrival = if place.is_sorted_hand {
            target.iter().filter(|other| other.what <= card.what).count()
        } else {
            target.len()
        };
        self.handle(handled - 1);
        self.state.shift_level((from.slot, level), (to, arrival), is_drawn, card.hidden);
        Some(Spot::new(to, arrival))
    }

    /// A card as it is once it has arrived at a place.
    #[inline(always)]
    fn received(&self, mut card: Piece, place: &Place) -> Piece {
        let everybody = self.game.everybody().0;
        card.hidden = if place.viewers.is_empty() {
            card.hidden | everybody
        } else {
            card.hidden & !(place.viewers.0 & everybody)
        };
        if place.holder != 0 {
            card.set_holder(place.holder);
        }
        card
    }

    #[inline(never)]
    fn transfer_slowly(&mut self, from: Spot, to: Slot, level: Option<usize>) -> Spot {
        let Some(mut piece) = self.lift_card(from) else { return from };
        self.spend(size_of::<Happening>());
        let (everybody, hidden_before) = (self.game.everybody().0, piece.hidden);
        if self.game.cards.kind(piece.what).is_some() {
            piece = self.received(piece, self.game.cards.place(to));
        } else {
            self.pile_size(self.state.pieces.height(to) + 1);
            self.tally_move(from.slot, to, piece.what, 1);
        }
        self.handle(self.pile(from.slot).len() + self.pile(to).len());
        let to = Spot::new(to, self.level_of_arrival(to, piece.what, level));
        self.state.insert_level(to.slot, to.level(), piece);
        let [before, after] = [hidden_before, piece.hidden].map(|hidden| Players(hidden & everybody));
        self.log(|| Happening::Moved { from, to, what: piece.what, before, after });
        to
    }

    /// Settles the piece at a spot and takes it off its pile: in one go for a top card, unless an account is kept.
    #[inline]
    fn lift_card(&mut self, spot: Spot) -> Option<Piece> {
        let pile = self.pile(spot.slot);
        if pile.get(spot.level())?.is_shuffled() {
            if spot.level() + 1 == pile.len() && self.card_context.log.is_none() && !self.state.is_looking_ahead() {
                let levels = self.shuffled_levels(spot.slot);
                let source = levels.start + self.draw_card_index(levels.len() as u32) as usize;
                return Some(self.state.swap_remove_level(spot.slot, source).settled());
            }
            self.settle(spot);
        }
        self.state.remove_level(spot.slot, spot.level())
    }

    #[inline]
    fn level_of_arrival(&mut self, slot: Slot, what: u16, wanted: Option<usize>) -> usize {
        let pile = self.pile(slot);
        if self.game.cards.place(slot).is_sorted_hand {
            return pile.iter().filter(|piece| piece.what <= what).count();
        }
        let level = wanted.map_or(pile.len(), |level| level.min(pile.len()));
        if level > 0 && pile[level - 1].is_shuffled() {
            self.look(Spot::new(slot, level));
        }
        level
    }

    /// Moves the top card of a pile, which is refilled first if it is empty. It tells whether there was a card.
    #[inline]
    pub(super) fn draw_card(&mut self, from: Slot, to: Slot) -> bool {
        if self.pile(from).is_empty() {
            let spare = self.spare_cards(from);
            if let Some((discards, _)) = self.game.cards.place(from).refill
                && spare > 0
            {
                (0..spare).rev().for_each(|level| self.gather(Spot::new(discards, level), from));
                self.shuffle(from);
            }
        }
        let top = self.top_spot(from).map(|top| self.take_blindly(top));
        top.map(|top| self.move_card(top, to, None)).is_some()
    }

    /// The number of cards that would refill a pile.
    pub(super) fn spare_cards(&self, slot: Slot) -> usize {
        let refill = self.game.cards.place(slot).refill;
        refill.map_or(0, |(discards, kept)| self.pile(discards).len().saturating_sub(kept.into()))
    }

    /// Moves a card, unseen and unsettled, to a pile that is about to be shuffled.
    pub(super) fn gather(&mut self, from: Spot, to: Slot) {
        if let Some(card) = self.state.remove_level(from.slot, from.level()) {
            self.state.push_level(to, card);
            self.log(|| Happening::Gathered { from, to, card });
        }
    }

    /// Makes the order of a pile unknown. Where somebody looks on, it is settled again at once.
    pub(super) fn shuffle(&mut self, slot: Slot) {
        let mut cards: SmallVec<[Piece; 64]> = self.pile(slot).into();
        cards.sort_by_key(|piece| piece.what);
        let (place, everybody, count) = (self.game.cards.place(slot), self.game.everybody(), cards.len());
        if !place.is_sorted_hand {
            self.stack_deck(&mut cards);
        }
        for (level, piece) in cards.into_iter().enumerate() {
            let mut piece = piece.shuffled(everybody);
            piece.set_holder(place.holder);
            self.state.replace_level(slot, level, if place.is_sorted_hand { piece.settled() } else { piece });
        }
        self.log(|| Happening::Shuffled { slot, count: count as u16 });
        if !place.viewers.is_empty() {
            (0..count).rev().for_each(|level| self.reveal(Spot::new(slot, level), place.viewers));
        }
    }

    /// Lets some players see a card from now on.
    #[inline]
    pub(super) fn reveal(&mut self, spot: Spot, to: Players) {
        let newly = self.pile(spot.slot)[spot.level()].hidden & to.0 & self.game.everybody().0;
        if newly != 0 {
            self.look(spot);
            let piece = self.pile(spot.slot)[spot.level()];
            self.state.replace_level(spot.slot, spot.level(), Piece { hidden: piece.hidden & !newly, ..piece });
        }
        self.show(spot, to);
    }

    /// Gives some players one look at a card.
    pub(super) fn show(&mut self, spot: Spot, to: Players) {
        if !to.is_empty() {
            let (what, unseen) = (self.look(spot), Players(self.game.everybody().0 & !to.0));
            let after = Players(self.state.pieces.at(spot.slot, spot.level.into()).hidden);
            self.log(|| Happening::Shown { spot, what, unseen, after });
        }
    }

    /// Turns a card away from some players.
    pub(super) fn conceal(&mut self, spot: Spot, from: Players) {
        let piece = self.pile(spot.slot)[spot.level()];
        self.state.replace_level(spot.slot, spot.level(), Piece { hidden: piece.hidden | from.0, ..piece });
    }

    /// Makes the reveals that `(hiddenInfo …)` asks for.
    #[inline]
    pub(crate) fn make_standing_reveals(&mut self) {
        self.game.cards.standing_reveals.iter().for_each(|reveal| reveal(self));
    }
}
