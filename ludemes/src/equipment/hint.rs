//! The clues of a deduction puzzle.

use ludii_board::SiteType;

use crate::game::Game;

/// A clue of a puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The coordinates of the sites that it is about.
    pub labels: Vec<String>,
    /// Where those sites are on the board.
    pub centres: Vec<ludii_board::Point>,
    /// Its number, if it has one.
    pub value: Option<i32>,
    pub(crate) site_type: SiteType,
    pub(crate) sites: Vec<i32>,
}

impl Game {
    /// The clues of a deduction puzzle. Other games have none.
    pub fn hints(&self) -> &[Hint] {
        &self.equipment.hints
    }
}
