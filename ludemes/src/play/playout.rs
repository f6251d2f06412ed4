//! Random play.

use super::chance::Draws;
use crate::eval::context::Ctx;

impl Ctx<'_> {
    /// Plays uniformly random moves to the end. Each position is visited once, so draws are made as they are needed.
    pub(super) fn play_out(&mut self) {
        self.draws = Draws::Replayed(0);
        while !self.state.turn.is_over() && !self.has_failed() {
            let chosen = self.sample_move();
            self.step(chosen);
        }
    }
}
