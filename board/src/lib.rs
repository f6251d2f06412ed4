//! Game boards as graphs: tilings, operators, directions and tracks.
//!
//! A [`Graph`] is a drawing of vertices, edges and cells, made by a generator and reshaped by
//! operators. A [`Topology`] freezes it and answers what rules ask: which site lies north of this
//! one, what a site is called, where the corners are. Everything is derived from coordinates, on
//! first use, and numbered as Ludii numbers it, because games name sites by number.
//!
//! ```
//! use ludii_board::{Direction, Graph, SiteType::Cell, Topology};
//!
//! let board = Topology::new(Graph::rectangle(8, 8, None, Cell)?, Cell)?;
//! assert_eq!(board.site_labelled(Cell, "B2"), Some(9));
//! assert_eq!(board.steps(Cell, 9, Direction::Orthogonal), [17, 10, 1, 8]);
//! # Ok::<(), ludii_board::BoardError>(())
//! ```

mod direction;
mod error;
mod generate;
mod geometry;
mod graph;
mod names;
mod polygon;
mod table;
#[cfg(test)]
mod tests;
mod topology;
mod track;

pub use direction::{Direction, Relation, RelativeDirection, Turtle};
pub use error::{BoardError, MAX_COORDINATE, MAX_DEGREE, MAX_DENSITY, MAX_SITES};
pub use generate::{
    BoardlessTiling, BrickShape, ConcentricShape, Diagonals, Outline, Rings, Shape, SquareShape, Stores, Tiling,
};
pub use geometry::Point;
pub use graph::{Additions, Graph, Removals, SiteType};
pub use polygon::Polygon;
pub use topology::{Landmark, Line, Radial, Topology};
pub use track::{LoopTrack, surakarta_tracks, track_sites};
