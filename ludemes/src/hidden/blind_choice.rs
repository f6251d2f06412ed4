//! The moves that choose among the cards of a hand which the mover does not wholly see.
//!
//! They are listed and named by the places at which the mover sees the cards. Whichever of some cards with one back is
//! chosen, chance says which of their moves is made. So every condition that the rules put on those moves still holds.

use super::log::Spot;
use super::mask::Eyes;
use crate::cards::blind::Reach;
use crate::eval::output::Actions;
use crate::eval::prelude::*;
use crate::play::move_list::{FrameId, Listed};
use crate::{Game, Move, MoveList, State};

/// How a card looks to a player. The cards of a hand are shown in this order: faces first, and then backs.
type Look<'g> = (bool, u16, Option<&'g Arc<str>>);

impl Game {
    /// The card of such a hand that a move chooses, where it truly lies.
    pub(crate) fn chosen_card(&self, Move { list, listed }: Move) -> Option<Spot> {
        self.card_among(listed.head, &list.actions[listed.start as usize..listed.end as usize])
    }

    fn card_among(&self, head: Head, actions: &[Action]) -> Option<Spot> {
        let is_end = |spot: &Spot| {
            spot.slot.0 as i32 == head.from || (head.kind == MoveKind::Select && spot.slot.0 as i32 == head.to)
        };
        let mut reaches = actions.iter().filter_map(|&action| self.reach_of(action));
        reaches.find(|(spot, reach)| *reach == Reach::Card && is_end(spot)).map(|(spot, _)| spot)
    }

    fn look_of(&self, state: &State, spot: Spot, player: u8) -> Look<'_> {
        let card = state.pieces.at(spot.slot, spot.level.into());
        let what = self.veil(card, Eyes(1 << player)).map_or(0, |seen| seen.what);
        (what == 0, what, self.cards.back(card.what))
    }

    /// Gives these moves the levels and the order in which their mover sees the cards, which tell nothing.
    #[inline]
    pub(crate) fn veil_hands(&self, state: &State, moves: &mut MoveList) {
        if self.cards.reach.is_none() || moves.actions.iter().all(|&action| self.reach_of(action).is_none()) {
            return;
        }
        let look = |spot| self.look_of(state, spot, state.turn.mover);
        let cards: Vec<(usize, Spot)> =
            moves.iter().enumerate().filter_map(|(index, listed)| Some((index, self.chosen_card(listed)?))).collect();
        let mut offered: Vec<Spot> = cards.iter().map(|card| card.1).collect();
        offered.sort_unstable();
        offered.dedup();
        let veiled = |&(index, spot): &(usize, Spot)| {
            let (listed, own) = (moves.moves[index], look(spot));
            let hand = (0..state.pieces.stack(spot.slot).len()).map(|level| Spot::new(spot.slot, level));
            // A card that is not offered does not count, or the gap would tell how it sorts.
            let is_before = |other: &Spot| {
                look(*other) < own || (look(*other) == own && *other < spot && offered.binary_search(other).is_ok())
            };
            let seen = Spot::new(spot.slot, hand.filter(is_before).count());
            (seen, Listed { head: listed.head.reaching(seen), ..listed })
        };
        let mut veiled: Vec<(Spot, Listed)> = cards.iter().map(veiled).collect();
        veiled.sort_by_key(|&(seen, _)| seen);
        cards.iter().zip(veiled).for_each(|(&(index, _), (_, listed))| moves.moves[index] = listed);
    }

    /// A listed move as labels read it. Its head has the true level of a card that the mover sees, and else none.
    pub(super) fn for_labels(&self, state: &State, (head, mut actions): (Head, Actions)) -> (Head, Actions) {
        let hand = Slot(head.from as u32);
        if !self.is_blind(state, hand, head.mover.into()) {
            return (head, actions);
        }
        let unplaced = Head { from_level: OFF as i16, ..head };
        let Some(card) = self.card_among(head, &actions).filter(|card| card.slot == hand) else {
            return (unplaced, actions);
        };
        for action in &mut actions {
            if let Action::Move { from, from_level: Some(level), .. } = action
                && (*from, *level) == (hand, card.level)
            {
                *level = head.from_level as u16;
            }
        }
        let (is_hidden, ..) = self.look_of(state, card, head.mover);
        (if is_hidden { unplaced } else { head.reaching(card) }, actions)
    }

    /// Which of the cards that its mover sees in such a hand a listed move takes from it.
    pub(crate) fn seen_place(&self, chosen: Move) -> Option<usize> {
        let head = chosen.listed.head;
        self.chosen_card(chosen).filter(|card| card.slot.0 as i32 == head.from).map(|_| head.from_level as usize)
    }

    /// The moves that the mover cannot tell from one that chooses a hidden card: one for each card, from the bottom up.
    fn blind_duplicates<'m>(&self, state: &State, chosen: Move<'m>, card: Spot) -> Vec<(Spot, Move<'m>)> {
        let outward = |listed: Move, spot: Spot| {
            let (head, mut thens) = (listed.listed.head, Actions::new());
            listed.list.flatten(listed.listed, FrameId::default(), &mut thens);
            thens.retain(|action| matches!(action, Action::Then(_)));
            (spot.slot, self.look_of(state, spot, head.mover), head.reaching(Spot { level: 0, ..spot }), thens)
        };
        let own = outward(chosen, card);
        let cards = chosen.list.iter().filter_map(|listed| Some((self.chosen_card(listed)?, listed)));
        let mut alike: Vec<_> = cards.filter(|&(spot, listed)| outward(listed, spot) == own).collect();
        alike.sort_by_key(|&(spot, _)| spot);
        // A card may have several such moves, which keep apart by their order.
        let of_card = alike.iter().filter(|(spot, _)| *spot == card);
        let nth = of_card.take_while(|(_, listed)| listed.listed.start != chosen.listed.start).count();
        alike.chunk_by(|one, other| one.0 == other.0).filter_map(|moves| moves.get(nth).copied()).collect()
    }
}

impl Ctx<'_> {
    /// Readies a move of [`Game::legal_moves`] to be made, or else the one that chance makes of it.
    #[inline]
    pub(crate) fn take_up(&mut self, chosen: Move) -> Listed {
        match self.game.cards.reach.and_then(|_| self.game.chosen_card(chosen)) {
            Some(card) => self.take_up_blindly(chosen, card),
            None => self.list.adopt(chosen),
        }
    }

    fn take_up_blindly(&mut self, chosen: Move, card: Spot) -> Listed {
        let (is_hidden, ..) = self.game.look_of(self.state, card, chosen.listed.head.mover);
        let duplicates = if is_hidden { self.game.blind_duplicates(self.state, chosen, card) } else { Vec::new() };
        let drawn = self.draw_blindly(card, &Vec::from_iter(duplicates.iter().map(|duplicate| duplicate.0)));
        let listed = self
            .list
            .adopt(duplicates.iter().find(|duplicate| duplicate.0 == drawn).map_or(chosen, |duplicate| duplicate.1));
        Listed { head: listed.head.reaching(drawn), ..listed }
    }
}

impl Head {
    /// The head with the level of a spot at each end that names a card of its site.
    pub(crate) fn reaching(self, Spot { slot, level }: Spot) -> Self {
        let at = |site, own| if site == slot.0 as i32 { level as i16 } else { own };
        let names_to = matches!(self.kind, MoveKind::Select | MoveKind::Remove);
        let to_level = if names_to { at(self.to, self.to_level) } else { self.to_level };
        Self { from_level: at(self.from, self.from_level), to_level, ..self }
    }
}
