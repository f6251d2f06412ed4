//! Puts moves into words.

use super::Viewer;
use crate::prelude::*;
use crate::{Game, Move, MoveList, State};

impl Game {
    /// A readable label for each of the legal moves of a position.
    pub fn move_labels(&self, _state: &State, moves: &MoveList, _viewer: Viewer) -> Vec<String> {
        let label = |listed: Move| match (listed.listed.head.kind, self.ends_of(listed.listed.head)) {
            (MoveKind::Pass | MoveKind::Swap, _) | (_, [None, None]) => self.move_key(listed),
            (_, [Some(from), Some(to)]) if from != to => format!("{}-{}", self.site_label(from), self.site_label(to)),
            (_, [Some(site), _] | [_, Some(site)]) => self.site_label(site),
        };
        moves.iter().map(label).collect()
    }
}
