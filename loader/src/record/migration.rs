//! Brings a record of version 1 up to date.
//!
//! It names moves by their order, and leaves out the standard ludemeplexes. So it is played once in its own game, which
//! is the only one in which those names hold, and each move gets its present name. It also lacks the draws for cards that
//! were taken blindly from a hand, and gets those that give the same cards.

use ludii_agents::{Chance, Rules};
use ludii_ludemes::{Game, MoveList, State};

use super::draws::{Draw, Noted, Replayed};
use super::{Record, RecordError, check_result, ranks_of};
use crate::loader::with_ample_stack;

impl Record {
    pub(super) fn migrated_from_version_1(mut self) -> Result<Self, RecordError> {
        if self.origin.source.is_net() {
            return Ok(self);
        }
        let game =
            self.origin.load().map_err(|report| RecordError::new(format!("its game has a mistake: {report}")))?;
        with_ample_stack(|| self.rewrite_steps(&game))?;
        Ok(self.with_origin(game.origin()))
    }

    fn rewrite_steps(&mut self, game: &Game) -> Result<(), RecordError> {
        let started = complete(&mut self.opening, |chance| game.begin(chance));
        let mut history = started.map_err(|problem| RecordError::new(format!("before move 1: {problem}")))?;
        let mut moves = MoveList::new();
        for (number, step) in (1..).zip(&mut self.steps) {
            let name = step.text.clone();
            let refuse = |problem| RecordError::at(number, format!("`{name}`: {problem}"));
            let mut indices = Vec::new();
            let texts = |game: &Game, state: &State, moves: &MoveList| {
                let texts;
                (texts, indices) = game.version_1_move_texts(state, moves);
                texts
            };
            let index = step.find(game, texts, history.state(), &mut moves).map(|nth| indices[nth]).map_err(refuse)?;
            step.text = Rules::move_text(game, history.state(), &moves, index);
            complete(&mut step.draws, |chance| game.advance(&mut history, &moves, index, chance)).map_err(refuse)?;
        }
        check_result(self.steps.len(), self.ranks.as_deref(), ranks_of(game, &history).as_deref())
    }
}

/// Runs a step with its stored draws, and adds those that they lack.
fn complete<T>(
    draws: &mut Vec<Draw>,
    step: impl FnOnce(&mut Completed) -> ludii_agents::Result<T>,
) -> Result<T, String> {
    Replayed::run(&std::mem::take(draws), |stored| {
        let mut chance = Completed(Noted::new(stored));
        step(&mut chance).inspect(|_| *draws = chance.0.draws)
    })
}

struct Completed<'a, 'd>(Noted<'a, Replayed<'d>>);

impl Chance for Completed<'_, '_> {
    fn below(&mut self, bound: u32) -> u32 {
        self.0.below(bound)
    }

    fn pick_blindly(&mut self, cards: u32, place: u32) -> u32 {
        self.0.draws.push((cards, place));
        place
    }
}
