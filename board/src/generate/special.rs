//! The boards that have their own kind of equipment: mancala boards and endless tables.

use super::{Shape, SquareShape};
use crate::error::{BoardError, Result, dimension};
use crate::geometry::Point;
use crate::graph::{Graph, SiteType};
use crate::names::named_enum;

named_enum! {
    /// Where a mancala board has its stores.
    Stores {
        /// Between the rows.
        Inner,
        /// Nowhere.
        None,
        /// At both ends.
        Outer,
    }
}

named_enum! {
    /// The cells of a table without a visible board.
    BoardlessTiling {
        /// Hexagons.
        Hexagonal,
        /// Squares.
        Square,
        /// Triangles.
        Triangular,
    }
}

/// For boards of two to six rows: where the left store is, and what is added to the number of
/// columns, and then to that, to place the right one. Stores are joined to the holes in reach.
const STORE_OFFSETS: [[f64; 3]; 5] =
    [[-0.85, 0.0, -0.15], [-1.0, 0.0, 0.0], [-0.9, 0.0, -0.1], [-1.0, 0.1, -0.1], [-0.9, 0.0, -0.1]];

impl Graph {
    /// A mancala board, whose holes are vertices: the left store, the rows from the bottom up,
    /// then the right store. As in Ludii, inner stores or a count other than two give a plain
    /// square of `rows` by `rows`.
    pub fn mancala(rows: i32, columns: i32, stores: Stores, store_count: i32) -> Result<Self> {
        let offsets = STORE_OFFSETS.get(dimension("the number of rows", 2, rows)? as usize - 2);
        let &[left, right, nudge] = offsets.ok_or(BoardError::Meaningless("a mancala board has at most 6 rows"))?;
        if stores == Stores::Inner || store_count != 2 {
            return Self::rectangle(rows, rows, None, SiteType::Vertex);
        }
        let holes = Self::rectangle(1, columns, None, SiteType::Vertex)?;
        let row = |row: i32| holes.clone().shift(Point::new(0.0, row.into()));
        let mut parts = (0..rows).map(row).collect::<Result<Vec<_>>>()?;
        if stores == Stores::Outer {
            let store = |x| Self::new(&[Point::new(x, f64::from(rows - 1) / 2.0).single_precision()], &[]);
            let nudge = Point::new(nudge, 0.0).single_precision();
            parts.insert(0, store(left)?);
            parts.push(store(f64::from(columns) + right)?.shift(nudge)?);
        }
        Self::union(parts, true)
    }

    /// The cells under a game that is played on a bare table, by default too many to fill.
    pub fn boardless(tiling: BoardlessTiling, size: Option<i32>) -> Result<Self> {
        const WIDTH: i32 = 41;
        let (side, width) = (size.unwrap_or(WIDTH / 2 + 1), size.unwrap_or(WIDTH));
        match tiling {
            BoardlessTiling::Hexagonal => Self::hex(Shape::Hexagon, side, None),
            BoardlessTiling::Square => Self::square(SquareShape::Square, width, None, SiteType::Cell),
            BoardlessTiling::Triangular => Self::tri(Shape::Triangle, width, None, SiteType::Cell),
        }
    }
}
