//! Random play.

use std::cell::Cell;

use super::chance::Draws;
use super::memo::Memo;
use crate::eval::context::Ctx;
use crate::optimise::sampling::Drawn;

thread_local! {
    static SPARE_MEMO: Cell<Option<Box<Memo>>> = const { Cell::new(None) };
}

impl Ctx<'_> {
    /// Plays uniformly random moves to the end. Each position is visited once, so draws are made as they are needed.
    pub(super) fn play_out(&mut self) {
        let mut memo = SPARE_MEMO.take().unwrap_or_default();
        memo.begin(&self.state.history);
        (self.memo, self.draws) = (Some(memo), Draws::Replayed(0));
        while !self.state.turn.is_over() && !self.has_failed() {
            let Drawn { listed, is_made } = self.sample_move(true);
            // Draws that were made ahead belong to the listing of the first position.
            self.draws = Draws::Live;
            if is_made { self.conclude(listed.head) } else { self.play(listed) }
        }
        SPARE_MEMO.set(self.memo.take());
    }
}
