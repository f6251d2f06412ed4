//! The shapes of pieces that fill cells.

use super::Point;
use crate::equipment::tile::Tile;
use crate::game::Game;
use crate::prelude::*;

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

impl Game {
    /// A tile's shape where it first fits on the board, if that has cells.
    pub(super) fn tile_shape(&self, tile: &Tile) -> Option<TileShape> {
        let board = &self.equipment.board;
        let cells = 0..board.count(SiteType::Cell) as i32;
        let shape = |covered: &[u32]| {
            let origin = board.centre(SiteType::Cell, covered[0]);
            let corners = |&cell| self.outline(SiteType::Cell, cell).into_iter().map(|at| at - origin).collect();
            covered.iter().map(corners).collect()
        };
        let lying = |state| {
            let mut footprints = cells.clone().map(|cell| tile.footprint(board, cell, state));
            footprints.find(|covered| !covered.is_empty()).map_or_else(Vec::new, shape)
        };
        let directions = |relation| board.supported_directions(SiteType::Cell, relation).len() as i32;
        let sides = directions(Relation::Orthogonal);
        (self.equipment.default_type == SiteType::Cell && sides > 0).then(|| TileShape {
            cells: if tile.walks.is_empty() { vec![shape(&[0])] } else { tile.states().map(lying).collect() },
            paths: tile.paths.iter().map(|path| (path.ends.map(|(side, _)| side), path.colour)).collect(),
            steps_per_side: (directions(Relation::Adjacent) / sides).max(1),
            pips: tile.pips,
        })
    }
}
