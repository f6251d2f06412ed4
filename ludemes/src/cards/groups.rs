//! The cards that a move chooses together, and which cards are alike to the mover.

use super::blind::Spots;
use crate::eval::prelude::*;
use crate::game::Game;
use crate::hidden::log::Spot;
use crate::state::State;

/// The verb of a move that adds one card to those being picked.
pub(crate) const ADDING: i16 = -1;
/// The places of a pile by which the groups of its cards are numbered.
pub(crate) const NUMBERED_PLACES: u16 = 9;

impl Game {
    /// The cards that a player's last move of several has chosen, as far as they still lie where they did.
    pub(crate) fn picked(&self, state: &State, player: u8) -> Spots {
        let list = self.cards.picked.get(usize::from(player)).map_or(&[][..], |&list| state.list(list));
        let spots = list.chunks_exact(2).map(|pair| Spot::new(Slot(pair[0] as u32), pair[1] as usize));
        spots.filter(|spot| spot.level() < state.pieces.stack(spot.slot).len()).collect()
    }

    /// The word that a description gives to a move with cards.
    pub(crate) fn verb(&self, head: Head) -> Option<&str> {
        match head.to_level {
            _ if !head.kind.names_cards() => None,
            ADDING => Some("add"),
            verb => self.symbols.get((verb as usize).wrapping_sub(1)).map(|verb| &**verb),
        }
    }
}

/// The cards that some actions choose.
pub(crate) fn chosen(actions: &[Action]) -> impl Iterator<Item = (Spot, u16)> + Clone {
    actions.iter().filter_map(|action| if let Action::Choose(spot, what) = *action { Some((spot, what)) } else { None })
}

impl Ctx<'_> {
    /// The component of a card if the mover sees it, and else 0.
    #[inline]
    pub(crate) fn face_seen(&self, spot: Spot) -> u16 {
        let card = self.state.pieces.at(spot.slot, spot.level.into());
        if card.hidden >> self.state.turn.mover & 1 == 0 { card.what } else { 0 }
    }

    /// A number that two cards of a site share if the mover sees no difference between them. It is 0 for a hidden one.
    #[inline]
    pub(crate) fn likeness(&self, spot: Spot) -> i32 {
        match self.face_seen(spot) {
            what if what == 0 || self.card_context.lists_as_version_1 => 0,
            what => i32::from(what) | self.pile(spot.slot)[spot.level()].holder() << 16,
        }
    }

    fn own_picks(&self) -> List {
        self.game.cards.picked[self.mover() as usize]
    }

    pub(crate) fn forget_picks(&mut self) {
        self.state.clear(self.own_picks());
    }

    /// Adds a card to those that the mover has picked. The first is the `(card …)` of what follows.
    pub(crate) fn pick(&mut self, spot: Spot) {
        let (picks, what) = (self.own_picks(), self.look(spot));
        if self.state.list(picks).is_empty() {
            self.state.set(self.game.cards.played, what.into());
        }
        [spot.slot.0 as i32, spot.level.into()].into_iter().for_each(|number| self.state.push(picks, number));
    }

    /// Moves the cards that the mover has picked, which stay the picked ones.
    pub(crate) fn play_picks(&mut self, to: Slot) {
        let mut spots = self.game.picked(self.state, self.state.turn.mover);
        let mut faces: SmallVec<[u16; 16]> = spots.iter().map(|&spot| self.look(spot)).collect();
        spots.sort_unstable();
        self.card_context.operands.extend(spots.iter().map(|&spot| (spot, 0)));
        (1..=spots.len()).rev().for_each(|left| self.put_next(left, to, None));
        self.forget_picks();
        let picks = self.own_picks();
        for level in (0..self.pile_height(to)).rev() {
            if let Some(nth) = faces.iter().position(|&what| what == self.pile(to)[level].what) {
                faces.swap_remove(nth);
                [to.0 as i32, level as i32].into_iter().for_each(|number| self.state.push(picks, number));
            }
        }
    }
}
