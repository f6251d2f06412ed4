//! Games as numbers, for programs that learn: a fixed set of actions, and a tensor of what a player sees.

pub use ludii_ludemes::encoding::{Encoding, MAX_SIZE, Section};

use crate::loader::with_ample_stack;
use crate::{LoadedGame, Report};

impl LoadedGame {
    /// Works out the game's fixed actions and its observation tensor, as [`Encoding::new`] does. Keep the result.
    pub fn encoding(&self, spare_actions: Option<usize>) -> Result<Encoding, Report> {
        let encoding = with_ample_stack(|| Encoding::new(self, &self.description.game, spare_actions));
        encoding.map_err(|fault| self.report(&fault))
    }

    /// The same for [`Encoding::of_version_1`].
    pub fn version_1_encoding(&self, spare_actions: Option<usize>) -> Result<Encoding, Report> {
        let encoding = with_ample_stack(|| Encoding::of_version_1(self, &self.description.game, spare_actions));
        encoding.map_err(|fault| self.report(&fault))
    }

    /// Whether the players bet, so that they play for their scores and not for their ranks.
    pub fn is_for_stakes(&self) -> bool {
        ludii_ludemes::encoding::is_for_stakes(&self.description.game)
    }
}
