//! Boards of squares.

use std::f64::consts::SQRT_2;

use super::lattice::{Lattice, Node, Outline, Span, block, nodes, search_window};
use crate::error::{BoardError, Result, dimension, ensure_room, window};
use crate::geometry::Point;
use crate::graph::{Basis, Graph, SiteType};
use crate::names::named_enum;

named_enum! {
    /// The shape of a board of squares.
    SquareShape {
        /// A square standing on a corner, with stepped sides.
        Diamond,
        /// One column wider than it is high.
        Limping,
        /// Named by the grammar, but no board has it.
        NoShape,
        /// Named by the grammar, but rectangles have their own generator.
        Rectangle,
        /// As wide as it is high.
        Square,
    }
}

named_enum! {
    /// Which diagonals of a square grid are drawn as edges.
    Diagonals {
        /// One in each square, turning from square to square, as in Alquerque.
        Alternating,
        /// One in each square, making diamonds around the middle.
        Concentric,
        /// None.
        Implied,
        /// The four that run out from the middle.
        Radiating,
        /// Both in each square, with a vertex where they cross.
        Solid,
        /// Both in each square, crossing without a vertex.
        SolidNoSplit,
    }
}

const GRID: Lattice = Lattice::square(1.0);

/// North, east, south and west.
pub(super) const STRIDES: [Point; 4] =
    [Point::new(0.0, 1.0), Point::new(1.0, 0.0), Point::new(0.0, -1.0), Point::new(-1.0, 0.0)];

impl Graph {
    /// A grid of `rows` by `columns`.
    pub fn rectangle(rows: i32, columns: i32, diagonals: Option<Diagonals>, play: SiteType) -> Result<Self> {
        let (grid, rows, columns) = grid(rows, columns, play)?;
        Ok(finish(grid, diagonals, 0..=rows, 0..=columns)?.tiled_as(Basis::Square))
    }

    /// A grid of squares in one of the named shapes.
    pub fn square(shape: SquareShape, size: i32, diagonals: Option<Diagonals>, play: SiteType) -> Result<Self> {
        if shape != SquareShape::Diamond {
            return Self::rectangle(size, shape.columns(size)?, diagonals, play);
        }
        let size = dimension("the size", 1, size)?;
        let nodes = nodes(2 * size, 2 * size, |row, column| {
            (size - 1..3 * size).contains(&(row + column)) && (row - column).abs() <= size
        })?;
        finish(cut(&nodes)?, diagonals, 0..=2 * size, 0..=2 * size)
    }

    /// The square grid whose vertices lie in an outline.
    pub fn square_within(outline: &Outline, diagonals: Option<Diagonals>) -> Result<Self> {
        const MARGIN: i32 = 2;
        let area = outline.on_squares(STRIDES)?;
        let (rows, columns) = search_window(&area, MARGIN);
        finish(cut(&GRID.nodes_within(&area, MARGIN)?)?, diagonals, rows, columns)
    }

    /// A grid with a smaller one resting in its hollows, and so on up to a peak, like stacked balls.
    pub fn pyramid(shape: SquareShape, size: i32, play: SiteType) -> Result<Self> {
        const SLACK: f64 = 0.05;
        let (mut graph, rows, columns) = grid(size, shape.columns(size)?, play)?;
        for layer in 1..rows {
            let height = f64::from(layer);
            let offset = Point { x: height * 0.5, y: height * 0.5, z: height * (1.0 / SQRT_2) };
            for node in block(rows - layer, columns - layer)? {
                graph.add_vertex(offset + GRID.place(node))?;
            }
        }
        graph.join_unit_neighbours(SLACK)?;
        Ok(graph.make_all_faces()?.in_reading_order().tiled_as(Basis::Square))
    }
}

impl SquareShape {
    fn columns(self, rows: i32) -> Result<i32> {
        match self {
            Self::Square => Ok(rows),
            Self::Limping => Ok(rows.saturating_add(1)),
            _ => Err(BoardError::Meaningless("this kind of square grid cannot have that shape")),
        }
    }
}

/// A plain grid without cells, and its rows and columns of vertices.
fn grid(rows: i32, columns: i32, play: SiteType) -> Result<(Graph, i32, i32)> {
    let extra = i32::from(play == SiteType::Cell);
    let rows = dimension("the number of rows", 1 - extra, rows)? + extra;
    let columns = dimension("the number of columns", 1 - extra, columns)? + extra;
    ensure_room((rows * columns) as usize)?;
    let nodes = block(rows, columns)?;
    let mut graph = Graph::from_points(nodes.iter().map(|&node| GRID.place(node)))?;
    for (vertex, (row, column)) in (0..).zip(nodes) {
        if row + 1 < rows {
            graph.add_edge(vertex, vertex + columns as u32, false)?;
        }
        if column + 1 < columns {
            graph.add_edge(vertex, vertex + 1, false)?;
        }
    }
    Ok((graph, rows, columns))
}

fn cut(nodes: &[Node]) -> Result<Graph> {
    GRID.tile(&[Point::default()], nodes, Basis::Square)
}

/// Draws the diagonals of the squares within a window, then finds the cells and numbers the sites.
fn finish(mut graph: Graph, diagonals: Option<Diagonals>, rows: Span, columns: Span) -> Result<Graph> {
    let middle = |span: &Span| (span.start() + span.end()) / 2;
    let middle = (middle(&rows), middle(&columns));
    match diagonals {
        None | Some(Diagonals::Implied) => {}
        Some(Diagonals::Radiating) => {
            let half = |span: &Span| (span.end() - span.start()) / 2;
            radiate(&mut graph, middle, half(&rows).max(half(&columns)))?;
        }
        Some(style) => {
            for node in window(rows, columns)? {
                cross_square(&mut graph, node, middle, style)?;
            }
        }
    }
    Ok(graph.make_all_faces()?.in_reading_order())
}

fn cross_square(graph: &mut Graph, (row, column): Node, middle: Node, style: Diagonals) -> Result<()> {
    let corners = [(row, column), (row + 1, column), (row + 1, column + 1), (row, column + 1)];
    let [Some(a), Some(b), Some(c), Some(d)] = corners.map(|node| graph.find_vertex(GRID.place(node))) else {
        return Ok(());
    };
    let edges: &[[u32; 2]] = match style {
        Diagonals::Solid => {
            let hub = graph.ensure_vertex(graph.at(a) + Point::new(0.5, 0.5))?;
            &[[a, hub], [b, hub], [c, hub], [d, hub]]
        }
        Diagonals::SolidNoSplit => &[[a, c], [b, d]],
        Diagonals::Alternating if (row + column) % 2 == 0 => &[[a, c]],
        Diagonals::Concentric if (row < middle.0) != (column < middle.1) => &[[a, c]],
        _ => &[[b, d]],
    };
    edges.iter().try_for_each(|&[from, to]| graph.join(from, to).map(drop))
}

fn radiate(graph: &mut Graph, middle: Node, reach: i32) -> Result<()> {
    for distance in 0..=reach {
        for (east, north) in [(1, 1), (1, -1), (-1, -1), (-1, 1)] {
            // Ludii swaps the middle row and column, which shows on a grid that is not square.
            let node = |steps: i32| (middle.1 + steps * north, middle.0 + steps * east);
            let ends = [distance, distance + 1].map(|steps| graph.find_vertex(GRID.place(node(steps))));
            if let [Some(inner), Some(outer)] = ends {
                graph.join(inner, outer)?;
            }
        }
    }
    Ok(())
}
