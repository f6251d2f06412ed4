//! Random play.

use std::cell::Cell;

use super::chance::Draws;
use super::memo::Memo;
use crate::eval::context::Ctx;

thread_local! {
    static SPARE_MEMO: Cell<Option<Box<Memo>>> = const { Cell::new(None) };
}

impl Ctx<'_> {
    /// Plays uniformly random moves to the end. Each position is visited once, so draws are made as they are needed.
    pub(super) fn play_out(&mut self, seed: u64) {
        let mut memo = SPARE_MEMO.take().unwrap_or_default();
        memo.begin(&self.state.history);
        // Draws that were made ahead belong to the listing of the first position.
        (self.memo, self.draws, self.whims) = (Some(memo), Draws::Replayed(0), seed);
        while !self.state.turn.is_over() && !self.has_failed() {
            self.play_random_move();
        }
        SPARE_MEMO.set(self.memo.take());
    }
}
