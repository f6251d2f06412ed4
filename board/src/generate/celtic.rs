//! Celtic knotwork: a grid of diamonds whose strands curve back in at the rim.
//!
//! The diamonds touch at their tips, which leaves a gap in the middle of every four nodes of the grid. How many of the
//! four have a diamond decides how the strands close that gap.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_1_SQRT_2;

use super::lattice::{Lattice, Node, Outline, block};
use super::square::STRIDES;
use crate::error::{BoardError, Result, dimension};
use crate::geometry::{Point, turns_right};
use crate::graph::{Basis, Graph};

/// Half the diagonal of a diamond with sides of one unit. Places are counted in these, from the first diamond's centre.
const HALF: f64 = FRAC_1_SQRT_2;

/// The ways, east and north, from a gap to the nodes round it.
const DIAGONALS: [(i32, i32); 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

/// The height of the pointed loop on a side that faces no other diamond.
const LOOP_HEIGHT: f64 = 0.9;

impl Graph {
    /// A rectangular knot.
    pub fn celtic(rows: i32, columns: i32) -> Result<Self> {
        let rows = dimension("the number of rows", 1, rows)?;
        knot(&block(rows, dimension("the number of columns", 1, columns)?)?)
    }

    /// A knot that fills an outline.
    pub fn celtic_within(outline: &Outline) -> Result<Self> {
        let area = outline.on_squares(STRIDES.map(|stride| stride.transposed() * (2.0 * HALF)))?;
        knot(&Lattice::square(2.0 * HALF).nodes_within(&area, 1)?)
    }
}

fn place(x: i32, y: i32) -> Point {
    Point::new(x.into(), y.into()) * HALF
}

fn knot(nodes: &[Node]) -> Result<Graph> {
    if nodes.is_empty() {
        return Err(BoardError::Empty);
    }
    // For the centre of each gap, the ways to the diamonds round it.
    let mut gaps = BTreeMap::<_, Vec<_>>::new();
    for &(row, column) in nodes {
        for (east, north) in DIAGONALS {
            gaps.entry((2 * row - north, 2 * column - east)).or_default().push((east, north));
        }
    }
    let (mut graph, mut strands) = (Graph::default(), Vec::new());
    for ((y, x), diamonds) in gaps {
        let side = |(east, north): (i32, i32)| [place(x + east, y), place(x, y + north)];
        let strand = match diamonds[..] {
            [only] => {
                let ([from, to], outward) = (side(only), place(-only.0, -only.1));
                Some(([from, Point::mean([from, to]) + outward * LOOP_HEIGHT, to], 2))
            }
            [(east, _), (same, _)] if east == same => Some(([place(x, y - 1), place(x, y + 1), place(x + east, y)], 1)),
            [(_, north), (_, same)] if north == same => {
                Some(([place(x - 1, y), place(x + 1, y), place(x, y + north)], 1))
            }
            // All four corners of the gap are tips of diamonds, so it is a diamond itself.
            _ => None,
        };
        for &way in if strand.is_some() { &diamonds[..] } else { &DIAGONALS } {
            graph.draw(side(way)[0], side(way)[1])?;
        }
        strands.extend(strand);
    }
    let mut graph = graph.make_faces()?;
    for (corners, curves) in strands {
        close_gap(&mut graph, corners, curves)?;
    }
    Ok(graph.tiled_as(Basis::Other).in_reading_order())
}

/// Adds a three-cornered cell at the rim, of whose sides the first so many are new and curved.
fn close_gap(graph: &mut Graph, corners: [Point; 3], curves: usize) -> Result<()> {
    let mut cell = corners.iter().map(|&corner| graph.ensure_vertex(corner)).collect::<Result<Vec<_>>>()?;
    for ends in cell.windows(2).take(curves) {
        graph.add_edge(ends[0], ends[1], true)?;
    }
    // As in Ludii it runs the other way round than the diamonds, which makes it no orthogonal neighbour of theirs.
    if turns_right(corners[0], corners[1], corners[2]) {
        cell.reverse();
    }
    graph.ensure_face(&cell)
}
