//! Takes cards blindly from a hand.
//!
//! A hand is sorted, so a place in it would tell a card's rank. For a player who does not see all its cards a place
//! therefore means nothing, and chance says which card they get. A rule that singles a card out leaves a [`Reach`] among
//! its actions, which keeps chance out of it. How a player chooses among such moves is in `hidden/blind_choice.rs`.

use crate::eval::prelude::*;
use crate::game::Game;
use crate::hidden::log::Spot;
use crate::play::chance::Draws;
use crate::state::key::digest;
use crate::state::turn::Players;

/// Where some cards lie, site by site and from the bottom up.
pub(crate) type Spots = SmallVec<[Spot; 16]>;

/// What some cards are wanted for. That matters where they go by their places in a hand that the player does not see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A rule reads them as they lie.
    Ask,
    /// The player chooses among them, and so among all that might lie there.
    Offer,
    /// They are moved or shown, and chance says which they are.
    Take,
}

/// How a move reaches into a hand that its player does not wholly see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// For the very card that lies at the spot.
    Card,
    /// For whatever lies there: chance puts a card at the spot, where it stays until the move is over.
    Place,
}

impl Reach {
    /// A level that a loop or the last move gives is that of a card. Any other is a mere place.
    pub(crate) fn of(level: &Option<Int>) -> Self {
        let of_card = Reads::LAST_MOVE | Binding::Level | Binding::Value;
        if level.as_ref().is_some_and(|level| level.reads.any_of(of_card)) { Self::Card } else { Self::Place }
    }
}

impl Game {
    /// Whether a site is a hand with a card that a player does not see.
    #[inline(always)]
    pub(crate) fn is_blind(&self, state: &crate::State, slot: Slot, player: i32) -> bool {
        let place = self.cards.place(slot);
        place.is_sorted_hand
            && (i32::from(place.holder) != player || self.cards.may_hide_own)
            && state.pieces.stack(slot).iter().any(|card| (Players(card.hidden) & self.everybody()).contains(player))
    }

    /// What an action of [`Code::reach`] reaches for.
    pub(crate) fn reach_of(&self, action: Action) -> Option<(Spot, Reach)> {
        let Action::Custom(operation, [slot, level, reach]) = action else { return None };
        let reach = if reach == Reach::Place as i32 { Reach::Place } else { Reach::Card };
        (Some(operation) == self.cards.reach).then(|| (Spot::new(Slot(slot as u32), level as usize), reach))
    }
}

impl Code<'_> {
    /// See [`Ctx::actor`].
    pub(crate) fn actor(&self) -> Value {
        let player = self.bound(Binding::Player);
        self.select(self.eq(player, OFF), self.mover(), player)
    }

    /// Notes, among the changes of a move, how it reaches for a level of a site.
    pub(crate) fn reach(&self, slot: Value, level: Value, reach: Reach) {
        let Some(operation) = self.game.cards.reach else { return };
        let cards = &self.game.cards;
        let holders = cards.places.iter().map(|place| if place.is_sorted_hand { place.holder.into() } else { 0 });
        let holder = self.lookup(&int_table(holders, 0), slot);
        let is_own = self.and(self.eq(holder, self.actor()), self.eq(holder, self.mover()));
        let is_blind =
            self.and_then(self.without(self.ne(holder, 0), self.without(is_own, cards.may_hide_own)), || {
                self.escape(
                    "is_blind",
                    (Effects::Reads, Binding::Player.into()),
                    [slot, level],
                    |ctx, [slot, level]| {
                        let slot = Slot(slot as u32);
                        ctx.needs_reach(slot) && ctx.game.cards.kind(ctx.state.pieces.at(slot, level).what).is_some()
                    },
                )
            });
        self.when(is_blind, || {
            self.act([slot, level], move |[slot, level]| Action::Custom(operation, [slot, level, reach as i32]))
        });
    }
}

impl Ctx<'_> {
    /// The player whom the card rules act for: the `(player)` of an enclosing rule, or else the mover.
    #[inline]
    pub(crate) fn actor(&self) -> i32 {
        match self.bound[Binding::Player] {
            OFF => self.mover(),
            player => player,
        }
    }

    #[inline(always)]
    fn is_blind(&self, slot: Slot) -> bool {
        self.game.is_blind(self.state, slot, self.actor())
    }

    /// Whether a move that is being listed has to tell how it reaches into a site. The mover will be the one to make it.
    #[inline]
    pub(crate) fn needs_reach(&self, slot: Slot) -> bool {
        (self.is_blind(slot) || (self.actor() != self.mover() && self.game.is_blind(self.state, slot, self.mover())))
            && !self.card_context.lists_as_version_1
    }

    /// The card that the acting player gets by taking the one at a spot.
    #[inline(always)]
    pub(crate) fn take_blindly(&mut self, spot: Spot) -> Spot {
        if self.is_blind(spot.slot) { self.take_from_hand(spot) } else { spot }
    }

    #[inline(never)]
    fn take_from_hand(&mut self, spot: Spot) -> Spot {
        if self.is_singled_out(spot) {
            return spot;
        }
        let hand = (0..self.pile(spot.slot).len()).map(|level| Spot::new(spot.slot, level));
        let cards: Spots = hand.filter(|&spot| self.is_card(spot)).collect();
        self.draw_blindly(spot, &cards)
    }

    fn is_singled_out(&self, spot: Spot) -> bool {
        self.card_context.singled_out == Some((spot, self.pile(spot.slot)[spot.level()].what))
    }

    fn is_card(&self, spot: Spot) -> bool {
        self.game.cards.kind(self.pile(spot.slot)[spot.level()].what).is_some()
    }

    /// What becomes of a `few` cards that a rule names by their places `among` some others.
    pub(crate) fn few_of(&mut self, among: &[Spot], few: &[Spot], purpose: Purpose) -> Spots {
        let mut spots = Spots::new();
        for named in few.chunk_by(|one, other| one.slot == other.slot) {
            let slot = named[0].slot;
            let is_blind = match purpose {
                Purpose::Ask => false,
                Purpose::Offer => self.needs_reach(slot),
                Purpose::Take => self.is_blind(slot) && !matches!(*named, [card] if self.is_singled_out(card)),
            };
            if !is_blind {
                spots.extend_from_slice(named);
                continue;
            }
            let mut left: Spots = among.iter().copied().filter(|spot| spot.slot == slot).collect();
            if purpose == Purpose::Offer || left.len() == named.len() {
                spots.extend(left);
                continue;
            }
            let first = spots.len();
            for &spot in named {
                let drawn = self.draw_blindly(if left.contains(&spot) { spot } else { left[0] }, &left);
                left.retain(|spot| *spot != drawn);
                spots.push(drawn);
            }
            spots[first..].sort_unstable();
        }
        spots
    }

    /// Lets chance choose one of some `cards` of a hand in place of the `named` one.
    ///
    /// What a look-ahead draws waits among the pending draws, under a tag, so that a move does what it was seen to do.
    pub(crate) fn draw_blindly(&mut self, named: Spot, cards: &[Spot]) -> Spot {
        const VALUE: u32 = u16::MAX as u32;
        self.spend(cards.len() + self.state.pending_draws.len());
        let Some(place) = cards.iter().position(|&card| card == named).filter(|_| cards.len() > 1) else {
            return named;
        };
        let (count, is_looking_ahead) = (cards.len() as u32, self.state.is_looking_ahead());
        let tag = (digest((named, count, self.state.turn.moves)) as u32 | 1 << 31) & !VALUE;
        if let Some(index) = self.state.pending_draws.iter().position(|draw| draw & !VALUE == tag) {
            if matches!(self.draws, Draws::Replayed(next) if next == index) {
                self.draws = Draws::Replayed(index + 1);
            }
            return cards[((self.state.pending_draws[index] & VALUE) % count) as usize];
        }
        if !is_looking_ahead && let Some(planned) = self.planned_departure(cards) {
            return planned;
        }
        let nth = match self.draws {
            Draws::Replayed(_) | Draws::Idle(_) if is_looking_ahead => return named,
            Draws::Quick => self.draw_quickly(count),
            _ => self.chance.pick_blindly(count, place as u32).min(count - 1),
        };
        self.state.pending_draws.extend(is_looking_ahead.then_some(tag | nth));
        cards[nth as usize]
    }

    /// Slides a random card of a hand to a spot, so that every rule which reads that spot finds it there.
    pub(crate) fn fill_blindly(&mut self, spot: Spot) {
        let drawn = if spot.level() < self.pile(spot.slot).len() { self.take_blindly(spot) } else { spot };
        if drawn != spot
            && let Some(card) = self.state.remove_level(drawn.slot, drawn.level())
        {
            self.state.insert_level(spot.slot, spot.level(), card);
            self.card_context.has_unsorted_hand = true;
        }
    }

    /// Sorts the hands again after a move, whose levels follow the cards that it selected.
    pub(crate) fn tidy_hands(&mut self) {
        self.card_context.singled_out = None;
        if !self.card_context.has_unsorted_hand {
            return;
        }
        self.card_context.has_unsorted_hand = self.state.is_looking_ahead();
        let last = self.state.turn.last;
        let sorted_level = |site: i32, level: i16| {
            let slot = Slot(site as u32);
            let hand = if self.game.cards.place(slot).is_sorted_hand { self.pile(slot) } else { &[] };
            let Some(card) = hand.get(level as usize).filter(|_| last.kind == MoveKind::Select) else { return level };
            (0..).zip(hand).filter(|&(nth, other)| (other.what, nth) < (card.what, level)).count() as i16
        };
        let (from_level, to_level) = (sorted_level(last.from, last.from_level), sorted_level(last.to, last.to_level));
        self.state.turn.last = Head { from_level, to_level, ..last };
        self.game.sort_hands(self.state);
    }
}
