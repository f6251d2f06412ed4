//! The one routine behind the tilings: stamp a motif at chosen nodes of a lattice, and join the
//! points that lie one unit apart.

use crate::error::{BoardError, Result, dimension, window};
use crate::geometry::Point;
use crate::graph::{Basis, Graph};
use crate::polygon::Polygon;

pub(super) const ROOT_3: f64 = 1.732_050_807_568_877_2;

/// Points of neighbouring motifs that are closer than this are one vertex.
const SHARED: f64 = 0.1;

/// How far from one unit the length of an edge may be.
pub(super) const UNIT_SLACK: f64 = 0.01;

/// A node of a lattice: its row, then its column.
pub(super) type Node = (i32, i32);

/// The boundary of a board of any shape.
#[derive(Clone, Debug)]
pub enum Outline {
    /// The corners of the boundary.
    Polygon(Polygon),
    /// The lengths of its sides, clockwise. A negative length turns the other way.
    Sides(Vec<i32>),
}

impl Outline {
    /// The outline on a square grid, where the first side takes the first of four `strides`.
    pub(super) fn on_squares(&self, strides: [Point; 4]) -> Result<Polygon> {
        let sides = match self {
            Self::Polygon(polygon) => return Ok(polygon.inflated()),
            Self::Sides(sides) => sides,
        };
        let (mut corners, mut heading) = (vec![Point::default()], strides.len() - 1);
        for &side in sides {
            heading = (heading + if side < 0 { 3 } else { 1 }) % strides.len();
            corners.push(corners[corners.len() - 1] + strides[heading] * side.into());
        }
        Ok(Polygon::new(corners, 0)?.inflated())
    }

    /// The outline on a lattice with six neighbours to a node. A side counts its nodes, and the
    /// lengths repeat until there are five, so that two of them describe a hexagon.
    pub(super) fn on_hexagons(&self, lattice: Lattice) -> Result<Polygon> {
        const HEADINGS: [Node; 6] = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];
        let sides = match self {
            Self::Polygon(polygon) => return Ok(polygon.inflated()),
            Self::Sides(sides) => sides,
        };
        let (mut corners, mut heading, mut node) = (vec![Point::default()], 1, (0_i32, 0_i32));
        for &side in sides.iter().cycle().take(sides.len().max(5)) {
            let length = dimension("a side", 0, side.saturating_abs())? - 1;
            // As in Ludii, a negative side only turns, and covers no distance.
            let length = if side < 0 { -length } else { length };
            heading = (heading + if length < 0 { 5 } else { 1 }) % HEADINGS.len();
            if length > 0 {
                let (rows, columns) = HEADINGS[heading];
                node = (node.0 + length * rows, node.1 + length * columns);
                corners.push(lattice.place(node).checked()?);
            }
        }
        Ok(Polygon::new(corners, 0)?.inflated())
    }
}

/// Where the nodes of a lattice lie.
#[derive(Clone, Copy)]
pub(super) enum Lattice {
    /// Horizontal rows, each shifted east by `lean` of a `pitch` from the one below.
    Rows { pitch: f64, rise: f64, lean: f64 },
    /// Standing on a corner: rows run up to the right and columns up to the left.
    Diamonds { width: f64, height: f64 },
    /// Anything else.
    Free(fn(f64, f64) -> Point),
}

impl Lattice {
    /// Rows in which each node has six neighbours.
    pub(super) const fn staggered(pitch: f64, rise: f64) -> Self {
        Self::Rows { pitch, rise, lean: -0.5 }
    }

    pub(super) const fn square(pitch: f64) -> Self {
        Self::Rows { pitch, rise: pitch, lean: 0.0 }
    }

    pub(super) fn place(self, (row, column): Node) -> Point {
        let (row, column) = (f64::from(row), f64::from(column));
        match self {
            Self::Rows { pitch, rise, lean } => Point::new(pitch * (column + lean * row), rise * row),
            Self::Diamonds { width, height } => Point::new(width * (column - row), height * (row + column) * 0.5),
            Self::Free(place) => place(row, column),
        }
    }

    /// The nodes inside `area`. As in Ludii, only those are tried whose row and column are within
    /// `margin` of the area's coordinates, which crops some large shapes.
    pub(super) fn nodes_within(self, area: &Polygon, margin: i32) -> Result<Vec<Node>> {
        let (rows, columns) = search_window(area, margin);
        Ok(window(rows, columns)?.filter(|&node| area.contains(self.place(node))).collect())
    }

    /// The places of the motif's points at each node, with those that coincide given once.
    pub(super) fn stamp(self, motif: &[Point], nodes: &[Node]) -> Result<Graph> {
        let mut graph = Graph::default();
        for &node in nodes {
            for point in motif.iter().map(|&offset| self.place(node) + offset) {
                if graph.vertex_near(point, SHARED).is_none() {
                    graph.add_vertex(point)?;
                }
            }
        }
        Ok(graph)
    }

    /// The tiling that `motif` makes at `nodes`, numbered in the order of stamping.
    pub(super) fn tile(self, motif: &[Point], nodes: &[Node], basis: Basis) -> Result<Graph> {
        if nodes.is_empty() {
            return Err(BoardError::Meaningless("the shape is too small to hold a single tile"));
        }
        // Ludii keeps these boards in single precision, which decides ties in their numbering.
        let exact = self.stamp(motif, nodes)?;
        let mut graph = Graph::from_points(exact.points().map(Point::single_precision))?;
        graph.join_unit_neighbours(UNIT_SLACK)?;
        graph.basis = Some(basis);
        graph.assembled()
    }
}

pub(super) type Span = std::ops::RangeInclusive<i32>;

/// The rows and columns in which to look for the nodes inside `area`.
pub(super) fn search_window(area: &Polygon, margin: i32) -> (Span, Span) {
    let bounds = area.bounds();
    let span = |low: f64, high: f64| low as i32 - margin..=high as i32 + margin;
    (span(bounds.min.y, bounds.max.y), span(bounds.min.x, bounds.max.x))
}

/// The nodes of a block of `rows` by `columns` that `keep` accepts, row by row.
pub(super) fn nodes(rows: i32, columns: i32, keep: impl Fn(i32, i32) -> bool) -> Result<Vec<Node>> {
    let block = window(0..=rows - 1, 0..=columns - 1)?;
    Ok(block.filter(|&(row, column)| keep(row, column)).collect())
}

/// A whole block.
pub(super) fn block(rows: i32, columns: i32) -> Result<Vec<Node>> {
    nodes(rows, columns, |_, _| true)
}

/// A hexagon with two opposite sides of `length` nodes and four of `side`.
pub(super) fn prism(side: i32, length: i32) -> Result<Vec<Node>> {
    let span = side + length - 1;
    nodes(span, span, |row, column| (row - column).abs() < side)
}

/// A regular hexagon.
pub(super) fn hexagon(side: i32) -> Result<Vec<Node>> {
    prism(side, side)
}
