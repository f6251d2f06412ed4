//! What a viewer remembers of the hidden cards of a position, from which a ledger can go on.

use std::collections::BTreeMap;

use super::ledger::{Ledger, Shuffle, Token};
use crate::eval::prelude::*;
use crate::hidden::card_events::ANY_LEVEL;
use crate::hidden::log::Spot;
use crate::{Game, State};

/// Cards by where they lie, each with what is known of it.
pub(super) type Memory = Vec<(Spot, u16, Recollection)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Recollection {
    /// The viewer has seen it, and can still follow it.
    Seen,
    /// It may have changed places with the others that have this number, as within one player's deck, but with no more.
    Among(usize),
    Nothing,
}

/// The memory of a position that everybody knows.
pub(super) fn of_everything(game: &Game, state: &State) -> Memory {
    let slots = state.pieces.slots().take_while(|_| game.cards.are_hidden);
    let cards = slots.flat_map(|slot| state.pieces.stack(slot).iter().enumerate().map(move |card| (slot, card)));
    let settled = cards.filter(|(_, (_, card))| card.hidden != 0 && !card.is_shuffled());
    settled.map(|(slot, (level, card))| (spot(game, slot, level), card.what, Recollection::Seen)).collect()
}

fn spot(game: &Game, slot: Slot, level: usize) -> Spot {
    Spot::new(slot, if game.cards.place(slot).is_sorted_hand { ANY_LEVEL.into() } else { level })
}

impl Ledger<'_> {
    /// What the viewer remembers after the steps that were followed last.
    pub(super) fn memory(&self) -> Memory {
        // Shuffles are joined by the unknown cards that came out of one and went into another.
        let mut joined: Vec<usize> = (0..self.shuffles.len()).collect();
        let root = |joined: &[usize], first: usize| {
            std::iter::successors(Some(first), |&at| Some(joined[at]).filter(|&next| next != at))
                .last()
                .unwrap_or(first)
        };
        for (later, shuffle) in self.shuffles.iter().enumerate() {
            for &input in &shuffle.unknown {
                let earlier = root(&joined, self.tokens[input].source);
                joined[earlier] = later;
            }
        }
        let recall = |spot, token: usize| match self.tokens[token] {
            Token { face: Some(what), .. } => Some((spot, what, Recollection::Seen)),
            Token { source, .. } => Some((spot, *self.cards.get(token)?, Recollection::Among(root(&joined, source)))),
        };
        let tokens = (0..).map(Slot).zip(&self.piles).flat_map(|(slot, pile)| {
            pile.iter().enumerate().map(move |(level, &token)| (spot(self.game, slot, level), token))
        });
        let mut memory: Memory = tokens.filter_map(|(spot, token)| recall(spot, token)).collect();
        memory.sort_unstable();
        memory
    }

    /// Starts from a position. Its hidden cards count as shuffled together, except as far as they are remembered.
    pub(super) fn open(&mut self, state: &State, memory: &Memory) {
        let (game, cards, mut memory) = (self.game, &self.game.cards, memory.clone());
        let mut hidden = BTreeMap::<Recollection, Vec<_>>::new();
        self.tokens.clear();
        self.shuffles.clear();
        self.first.clear();
        self.piles.resize_with(state.pieces.slots().count(), Vec::new);
        for slot in state.pieces.slots() {
            let pile = state.pieces.stack(slot);
            let has_one_back = pile.iter().all(|card| cards.back(card.what) == cards.back(pile[0].what));
            self.piles[slot.index()].clear();
            for (level, card) in pile.iter().enumerate().filter(|(_, card)| cards.kind(card.what).is_some()) {
                let recalled =
                    memory.iter().position(|known| (known.0, known.1) == (spot(game, slot, level), card.what));
                let recollection = recalled.map_or(Recollection::Nothing, |nth| memory.remove(nth).2);
                let is_seen = game.veil(*card, self.eyes).is_some_and(|seen| seen.what != 0);
                let token = match cards.faces_of(card.what) {
                    _ if is_seen || recollection == Recollection::Seen => {
                        self.add(Token { face: Some(card.what), ..Token::default() })
                    }
                    Some(faces) if !card.is_shuffled() => {
                        let token = self.roll(faces);
                        self.first.push((Spot::new(slot, level), token));
                        token
                    }
                    // Its token comes with those of its shuffle.
                    _ => {
                        let back = cards.back(card.what).filter(|_| has_one_back || !card.is_shuffled());
                        let place = self.piles[slot.index()].len();
                        hidden.entry(recollection).or_default().push((Spot::new(slot, level), place, *card, back));
                        0
                    }
                };
                self.piles[slot.index()].push(token);
            }
        }
        for shuffled in hidden.into_values() {
            let outputs = self.tokens.len()..self.tokens.len() + shuffled.len();
            for &(spot, place, card, back) in &shuffled {
                let token = self.add(Token { back, source: self.shuffles.len(), ..Token::default() });
                self.piles[spot.slot.index()][place] = token;
                self.first.push((spot, token));
                if card.value != 0 && !cards.clues.is_empty() {
                    self.rule_out(token, card.value);
                }
            }
            let known = shuffled.iter().map(|card| card.2.what).collect();
            self.shuffles.push(Shuffle { known, unknown: Vec::new(), outputs });
        }
    }
}
