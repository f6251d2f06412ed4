//! The shapes of pieces that fill cells.

use super::Point;

/// A piece that fills one cell or several, and what is printed on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileShape {
    /// For each state, the corners of the cells that it covers, about the centre of its site's cell, which comes first.
    /// A tile of one cell has one entry, whatever its state.
    pub cells: Vec<Vec<Vec<Point>>>,
    /// Each path's two sides, counted clockwise from the top, and the number of its colour.
    pub paths: Vec<([i32; 2], i32)>,
    /// The steps of rotation that turn it by one side.
    pub steps_per_side: i32,
    /// The pips of a domino, on the first half of its cells and on the second.
    pub pips: Option<[i32; 2]>,
}
