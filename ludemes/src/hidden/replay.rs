//! Plays the steps of a history again with other hidden cards and choices, and checks that the viewer would see the same.

use super::history::Step;
use super::ledger::Page;
use super::mask::Eyes;
use crate::prelude::*;
use crate::{Chance, Game, Move, MoveList, Random, State};

/// The times that a step is tried with new draws, in a game that may hide what chance did.
const REDRAWS: usize = 12;

pub(super) struct Replayer<'a> {
    pub(super) game: &'a Game,
    pub(super) eyes: Eyes,
    /// The viewer's index in a step's impressions.
    pub(super) viewer: usize,
    pub(super) moves: MoveList,
}

/// Gives recorded draws again.
struct Repeated<'a>(std::slice::Iter<'a, u32>);

impl Chance for Repeated<'_> {
    fn below(&mut self, bound: u32) -> u32 {
        self.0.next().map_or(0, |value| value % bound)
    }
}

impl Replayer<'_> {
    /// Makes a step again as it was made, with `cards` for the tokens, and tells whether the viewer sees the same.
    pub(super) fn repeat(&mut self, state: &mut State, step: &Step, page: &Page, cards: &[u16]) -> bool {
        let mut draws = Repeated(step.record.draws.iter());
        let Some(choice) = step.record.choice else { return self.matches(state, step, None, &mut draws, page, cards) };
        if self.game.legal_moves(state, &mut self.moves).is_err() {
            return false;
        }
        let card =
            page.chosen.filter(|_| choice.head.detail != 0).map_or(choice.head.detail, |token| cards[token].into());
        let wanted = self.game.unplaced(Head { detail: card, ..choice.head });
        let mut candidates = self.moves.iter().filter(|listed| self.game.unplaced(listed.listed.head) == wanted);
        let chosen = candidates.find(|listed| listed.twins_before() == choice.nth);
        chosen.is_some() && self.matches(state, step, chosen, &mut draws, page, cards)
    }

    /// Makes a step with any move and any draws that the viewer cannot tell from the true ones.
    ///
    /// Every try uses up some of `budget`.
    pub(super) fn improvise(
        &mut self,
        state: &mut State,
        (step, page, cards): (&Step, &Page, &[u16]),
        random: &mut Random,
        budget: &mut usize,
    ) -> bool {
        let mut candidates = vec![None];
        if let Some(choice) = step.record.choice {
            if self.game.legal_moves(state, &mut self.moves).is_err() {
                return false;
            }
            let ends = |head: Head| (head.kind, head.from, head.to);
            let may_be = |listed: &Move| self.eyes.miss(choice.unseen) || ends(listed.listed.head) == ends(choice.head);
            candidates = self.moves.iter().filter(may_be).map(Some).collect();
        }
        let (before, redraws) = (state.clone(), self.game.masks.are_set && !step.record.draws.is_empty());
        while !candidates.is_empty() && *budget > 0 {
            let chosen = candidates.swap_remove(random.below(candidates.len() as u32) as usize);
            for attempt in (0..=if redraws { REDRAWS } else { 0 }).rev() {
                *budget = budget.saturating_sub(1);
                let mut recorded = Repeated(step.record.draws.iter());
                if self.matches(state, step, chosen, if attempt == 0 { &mut recorded } else { random }, page, cards) {
                    return true;
                }
                state.clone_from(&before);
            }
        }
        false
    }

    fn matches(
        &self,
        state: &mut State,
        step: &Step,
        chosen: Option<Move>,
        chance: &mut dyn Chance,
        page: &Page,
        cards: &[u16],
    ) -> bool {
        let script = page.settled.iter().map(|&token| cards[token]).collect();
        let record = self.game.record_step(state, chosen, chance, Some(script));
        record.is_ok_and(|record| self.game.impression(&record, state, self.eyes) == step.impressions[self.viewer])
    }
}
