//! Random play.

use super::chance::Draws;
use crate::eval::context::Ctx;

impl Ctx<'_> {
    /// Plays uniformly random moves to the end. Each position is listed once, so draws are made as they are needed.
    pub(super) fn play_out(&mut self) {
        self.draws = Draws::Replayed(0);
        while !self.state.turn.is_over() && !self.has_failed() {
            self.list_moves();
            self.draws = Draws::Live;
            let index = self.draw(self.list.len() as u32);
            if let Some(&chosen) = self.list.moves.get(index as usize) {
                self.step(chosen);
            }
        }
    }
}
