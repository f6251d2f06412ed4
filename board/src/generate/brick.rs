//! Boards of bricks, each two units by one.

use super::lattice::{Node, nodes};
use crate::error::{Result, dimension, ensure_room};
use crate::geometry::Point;
use crate::graph::{Basis, Graph};
use crate::names::named_enum;

named_enum! {
    /// The shape of a board of bricks.
    BrickShape {
        /// Courses that widen to the middle and narrow again.
        Diamond,
        /// A wall one brick wider than a square one.
        Limping,
        /// The same as a diamond, as in Ludii.
        Prism,
        /// A wall.
        Rectangle,
        /// Rings of bricks around a half brick.
        Spiral,
        /// A wall.
        Square,
    }
}

/// The vertices around a brick, as rows and columns from its bottom left corner.
const LYING: &[Node] = &[(0, 0), (1, 0), (1, 1), (1, 2), (0, 2), (0, 1)];
const STANDING: &[Node] = &[(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)];
const HALF: &[Node] = &[(0, 0), (1, 0), (1, 1), (0, 1)];

impl Graph {
    /// A board of bricks. `trim` halves those that stick out at the ends of a course.
    pub fn brick(shape: BrickShape, size: i32, second: Option<i32>, trim: bool) -> Result<Self> {
        let size = dimension("the size", 1, size)?;
        let second = dimension("the second size", 1, second.unwrap_or(size))?;
        let bricks = match shape {
            BrickShape::Spiral => spiral(size)?,
            BrickShape::Diamond | BrickShape::Prism => {
                let rows = 2 * size + if shape == BrickShape::Prism { 2 * second } else { 0 };
                courses(rows, 2 * size, trim, |row, column| {
                    (row + column) % 2 == 1
                        && (size - 1..3 * size - 1).contains(&(row + column))
                        && (-size..size).contains(&(column - row))
                })?
            }
            _ => {
                let width = if shape == BrickShape::Limping { size + 1 } else { second };
                courses(size, 2 * width + 1, trim, |row, column| (row + column) % 2 == 0)?
            }
        };
        let mut graph = Self::default();
        for ((row, column), outline) in bricks {
            let corner = |&(up, along): &Node| Point::new((column + along).into(), (row + up).into());
            graph.draw_face(outline.iter().map(corner))?;
        }
        Ok(graph.tiled_as(Basis::Other).in_reading_order())
    }
}

type Brick = (Node, &'static [Node]);

/// Lays a brick at each place where one `starts`.
fn courses(rows: i32, columns: i32, trim: bool, starts: impl Fn(i32, i32) -> bool) -> Result<Vec<Brick>> {
    let lay = |(row, column)| match column {
        0 if trim => ((row, 1), HALF),
        _ if trim && column == columns - 1 => ((row, column), HALF),
        _ => ((row, column), LYING),
    };
    Ok(nodes(rows, columns, starts)?.into_iter().map(lay).collect())
}

fn spiral(rings: i32) -> Result<Vec<Brick>> {
    ensure_room((rings * rings) as usize)?;
    let middle = rings - 1;
    let mut bricks = vec![((middle, middle), HALF)];
    for ring in 1..rings {
        let (low, high) = (middle - ring, middle + ring);
        for along in (low..high).step_by(2) {
            bricks.extend([
                ((along + 1, low), STANDING),
                ((high, along + 1), LYING),
                ((along, high), STANDING),
                ((low, along), LYING),
            ]);
        }
    }
    Ok(bricks)
}
