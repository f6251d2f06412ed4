//! What everybody has been told about a card that somebody does not see.
//!
//! Each value of an attribute that the rules tell has a bit. A card's [`Piece::value`] has those of the values that it is
//! known not to have, until it is shuffled or turned up.

use crate::eval::prelude::*;
use crate::game::Game;
use crate::hidden::log::{Happening, Spot};
use crate::state::turn::Players;

/// One value of an attribute, or the lack of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clue {
    pub(crate) attribute: usize,
    pub(crate) value: Option<i32>,
}

impl Game {
    fn clue_bits(&self, wanted: impl Fn(Clue) -> bool) -> i32 {
        self.cards.clues.iter().rev().fold(0, |bits, &clue| 2 * bits + i32::from(wanted(clue)))
    }

    /// Whether a card can be one about which some values are ruled out.
    #[inline]
    pub(crate) fn fits_clues(&self, what: u16, ruled_out: i32) -> bool {
        let bits = |what| self.clue_bits(|clue| self.cards.attributes[clue.attribute].of(what) == clue.value);
        let all = self.cards.clue_bits.get_or_init(|| (0..self.equipment.components.len()).map(bits).collect());
        all[usize::from(what)] & ruled_out == 0
    }

    /// What is known of a card in words, such as `Red, not 1 or 2`.
    pub(crate) fn clue_text(&self, ruled_out: i32) -> Option<Arc<str>> {
        let clues: Vec<_> = (0..).zip(&self.cards.clues).map(|(bit, clue)| (clue, ruled_out >> bit & 1 != 0)).collect();
        let attributes = clues.chunk_by(|one, other| one.0.attribute == other.0.attribute);
        let phrases = attributes.filter(|clues| clues.iter().any(|clue| clue.1)).map(|clues| {
            let word = |clue: &Clue| clue.value.map_or("none".into(), |value| self.value_text(value));
            let [open, closed] = [false, true]
                .map(|is_out| Vec::from_iter(clues.iter().filter(|clue| clue.1 == is_out).map(|clue| word(clue.0))));
            if open.len() <= closed.len() { open.join(" or ") } else { format!("not {}", closed.join(" or ")) }
        });
        phrases.reduce(|earlier, phrase| format!("{earlier}, {phrase}")).map(Arc::from)
    }
}

impl Ctx<'_> {
    /// Tells everybody which of some cards have a value of an attribute, or else what the value of each is.
    pub(crate) fn tell(&mut self, cards: &[Spot], attribute: usize, value: Option<i32>) {
        let game = self.game;
        for cards in cards.chunk_by(|one, other| one.slot == other.slot) {
            let (slot, mut told) = (cards[0].slot, SmallVec::<[_; 8]>::new());
            for &spot in cards {
                let own = game.cards.attributes[attribute].of(self.look(spot).into());
                let is_named = value.is_none() || own == value;
                let is_ruled_out = |other| if is_named { other != own } else { other == value };
                let ruled_out = game.clue_bits(|clue| clue.attribute == attribute && is_ruled_out(clue.value));
                self.state.modify(slot, Some(spot.level.into()), |card| card.value |= ruled_out);
                told.push((ruled_out, spot, own.filter(|_| is_named)));
            }
            self.spend(8 * cards.len() * game.cards.clues.len());
            if self.is_logging() {
                self.log_clues(slot, &mut told);
            }
        }
    }

    fn log_clues(&mut self, slot: Slot, told: &mut [(i32, Spot, Option<i32>)]) {
        // The places in a sorted hand would tell more.
        let (game, is_sorted) = (self.game, self.game.cards.place(slot).is_sorted_hand);
        told.sort_unstable_by_key(|&(ruled_out, spot, _)| (if is_sorted { ruled_out } else { 0 }, spot));
        told.iter().for_each(|&(ruled_out, spot, _)| self.log(|| Happening::Told { spot, ruled_out }));
        let phrase = |&(_, spot, value): &(i32, Spot, Option<i32>)| {
            let card = if is_sorted { "a card".into() } else { format!("card {}", spot.level() + 1) };
            Some(format!("{card} is {}", game.value_text(value?)))
        };
        let phrases: Vec<String> = told.iter().filter_map(phrase).collect();
        let phrases = if phrases.is_empty() { "no card is that".into() } else { phrases.join(", ") };
        self.log(|| Happening::Note { text: format!("in {}, {phrases}", game.place_name(slot)), unseen: Players(0) });
    }
}
