//! Follows the cards through a history as one viewer can.
//!
//! A *token* is a card for as long as the viewer can follow it: from one shuffle to the next. A token that the viewer
//! has seen is *pinned* to what it truly is. The others may be any card that went into their shuffle.

use super::history::Step;
use super::log::Happening;
use super::mask::Eyes;
use crate::prelude::*;
use crate::{Game, State};

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) truth: u16,
    pub(super) is_pinned: bool,
    /// Whether it has been out of the shuffled pile, where its back shows.
    pub(super) shows_back: bool,
    /// The cards that it has been found not to be, because its holder would then have had to play otherwise.
    pub(super) excluded: SiteSet,
}

/// A shuffle: the tokens that go in, and those that come out.
#[derive(Debug)]
pub(super) struct Shuffle {
    pub(super) inputs: Vec<usize>,
    pub(super) outputs: Vec<usize>,
}

/// The tokens of one step.
#[derive(Debug, Default)]
pub(super) struct Page {
    /// Those that it settles, in their order.
    pub(super) settled: Vec<usize>,
    /// The one that its move plays or picks.
    pub(super) chosen: Option<usize>,
    /// Those in the hands of others before it, with their sites.
    pub(super) held: Vec<(Slot, usize)>,
}

#[derive(Debug, Default)]
pub(super) struct Ledger {
    pub(super) tokens: Vec<Token>,
    pub(super) shuffles: Vec<Shuffle>,
    pub(super) pages: Vec<Page>,
    /// The tokens on each site, as the state has the cards.
    piles: Vec<Vec<usize>>,
}

impl Ledger {
    /// Follows some steps from the position before the first.
    pub(super) fn new(game: &Game, base: &State, steps: &[&Step], eyes: Eyes) -> Self {
        let mut ledger = Self::default();
        if !game.cards.exist() {
            ledger.pages.resize_with(steps.len(), Page::default);
            return ledger;
        }
        for slot in base.pieces.slots() {
            let stack = base.pieces.stack(slot);
            let tokens = stack.iter().map(|piece| ledger.add_token(piece.what, true)).collect();
            ledger.piles.push(tokens);
            if !stack.is_empty() && stack.iter().all(|piece| piece.is_shuffled()) {
                ledger.shuffle(slot);
            }
        }
        steps.iter().for_each(|step| ledger.follow(game, step, eyes));
        ledger.pin_sources();
        ledger.order_outputs();
        ledger
    }

    fn add_token(&mut self, truth: u16, is_pinned: bool) -> usize {
        self.tokens.push(Token { truth, is_pinned, shows_back: false, excluded: SiteSet::new() });
        self.tokens.len() - 1
    }

    /// Replaces the tokens of a pile with new ones for the same cards.
    fn shuffle(&mut self, slot: Slot) {
        let (inputs, first) = (std::mem::take(&mut self.piles[slot.index()]), self.tokens.len());
        self.piles[slot.index()] =
            inputs.iter().map(|&input| self.add_token(self.tokens[input].truth, false)).collect();
        self.shuffles.push(Shuffle { inputs, outputs: (first..self.tokens.len()).collect() });
    }

    fn follow(&mut self, game: &Game, step: &Step, eyes: Eyes) {
        let is_held = |slot: &Slot| {
            let viewers = game.cards.place(*slot).viewers;
            !viewers.is_empty() && viewers.0 & eyes.0 != eyes.0
        };
        let hands = (0..self.piles.len() as u32).map(Slot).filter(is_held);
        let held = hands.flat_map(|slot| self.piles[slot.index()].iter().map(move |&token| (slot, token))).collect();
        let head = step
            .record
            .choice
            .map(|choice| choice.head)
            .filter(|head| matches!(head.kind, MoveKind::Play | MoveKind::Pick));
        let chosen = head.and_then(|head| self.piles.get(head.from as usize)?.get(head.from_level as usize).copied());
        let mut page = Page { held, chosen, settled: Vec::new() };
        // The first card to leave is the one that was played, which a mix may have made a new token.
        let mut playing = head.filter(|head| head.kind == MoveKind::Play && !game.meta.simultaneous);
        for happening in &step.record.happenings {
            if let Happening::Moved { from, .. } = *happening
                && playing.take().is_some_and(|head| head.from == from.slot.0 as i32)
            {
                page.chosen = Some(self.piles[from.slot.index()][from.level()]);
            }
            self.enter(game, happening, eyes, &mut page);
        }
        self.pages.push(page);
    }

    fn enter(&mut self, game: &Game, happening: &Happening, eyes: Eyes, page: &mut Page) {
        match *happening {
            Happening::Settled { spot, source, by_name } => {
                let pile = &mut self.piles[spot.slot.index()];
                pile.swap(spot.level(), source.into());
                let token = pile[spot.level()];
                page.settled.push(token);
                self.tokens[token].is_pinned |= by_name;
            }
            Happening::Moved { from, to, unseen, .. } => {
                let token = self.piles[from.slot.index()].remove(from.level());
                self.piles[to.slot.index()].insert(to.level(), token);
                self.tokens[token].is_pinned |= !eyes.miss(unseen);
                self.tokens[token].shows_back = true;
            }
            Happening::Gathered { from, to } => {
                let token = self.piles[from.slot.index()].remove(from.level());
                self.piles[to.index()].push(token);
                self.tokens[token].shows_back |= from.slot == game.cards.outside;
            }
            Happening::Shuffled { slot, .. } => {
                if game.shuffles_all(happening) {
                    self.tokens.iter_mut().for_each(|token| token.is_pinned = true);
                }
                self.piles[slot.index()].sort_by_key(|&token| self.tokens[token].truth);
                self.shuffle(slot);
            }
            Happening::Mixed { slot, players } if eyes.miss(players) => self.shuffle(slot),
            Happening::Shown { spot, unseen, .. } if !eyes.miss(unseen) => {
                self.tokens[self.piles[spot.slot.index()][spot.level()]].is_pinned = true;
            }
            Happening::Added(spot) => {
                let token = self.add_token(0, true);
                self.piles[spot.slot.index()].insert(spot.level(), token);
            }
            Happening::Removed(spot) => drop(self.piles[spot.slot.index()].remove(spot.level())),
            _ => {}
        }
    }

    /// Lists the tokens of each shuffle in the order in which they were drawn, which does not depend on what they are.
    fn order_outputs(&mut self) {
        let mut turns = vec![usize::MAX; self.tokens.len()];
        self.pages.iter().flat_map(|page| &page.settled).enumerate().for_each(|(turn, &token)| turns[token] = turn);
        self.shuffles.iter_mut().for_each(|shuffle| shuffle.outputs.sort_by_key(|&token| turns[token]));
    }

    /// A card that is seen after a shuffle went into it, so the token that brought it is pinned too.
    fn pin_sources(&mut self) {
        for Shuffle { inputs, outputs } in self.shuffles.iter().rev() {
            let mut unclaimed = inputs.clone();
            unclaimed.sort_by_key(|&input| !self.tokens[input].is_pinned);
            for &output in outputs {
                let Token { truth, is_pinned: true, .. } = self.tokens[output] else { continue };
                if let Some(nth) = unclaimed.iter().position(|&input| self.tokens[input].truth == truth) {
                    self.tokens[unclaimed.remove(nth)].is_pinned = true;
                }
            }
        }
    }
}
