//! Random play.

use super::chance::Draws;
use crate::eval::context::Ctx;
use crate::optimise::sampling::Drawn;

impl Ctx<'_> {
    /// Plays uniformly random moves to the end. Each position is visited once, so draws are made as they are needed.
    pub(super) fn play_out(&mut self) {
        self.draws = Draws::Replayed(0);
        while !self.state.turn.is_over() && !self.has_failed() {
            let Drawn { listed, is_made } = self.sample_move(true);
            // Draws that were made ahead belong to the listing of the first position.
            self.draws = Draws::Live;
            if is_made { self.conclude(listed.head) } else { self.play(listed) }
        }
    }
}
