//! Brings a record of version 1 up to date.
//!
//! It names moves by their order, and leaves out the standard ludemeplexes. So it is played once in its own game, which
//! is the only one in which those names hold, and each move gets its present name.

use ludii_agents::Rules;
use ludii_ludemes::Game;

use super::{Record, RecordError};
use crate::loader::with_ample_stack;

impl Record {
    pub(super) fn migrated_from_version_1(mut self) -> Result<Self, RecordError> {
        if self.origin.source.is_net() {
            return Ok(self);
        }
        let game =
            self.origin.load().map_err(|report| RecordError::new(format!("its game has a mistake: {report}")))?;
        let mut texts = Vec::new();
        with_ample_stack(|| {
            self.replay_by::<Game>(&game, Game::version_1_move_texts, |history, moves, index| {
                texts.push(Rules::move_text(&*game, history.state(), moves, index));
            })
        })?;
        self.steps.iter_mut().zip(texts).for_each(|(step, text)| step.text = text);
        Ok(self.with_origin(game.origin()))
    }
}
