//! Boards of hexagons and of triangles, which share their shapes.

use super::lattice::{Lattice, Node, Outline, ROOT_3, UNIT_SLACK, block, hexagon, nodes, prism};
use crate::error::{BoardError, Result, dimension};
use crate::geometry::Point;
use crate::graph::{Basis, Graph, SiteType};
use crate::names::named_enum;

named_enum! {
    /// The shape of a board of hexagons or triangles.
    Shape {
        /// A rhombus standing on a corner.
        Diamond,
        /// A regular hexagon.
        Hexagon,
        /// A hexagon whose sides alternate between the size and one more.
        Limping,
        /// Named by the grammar, but no board has it.
        NoShape,
        /// A hexagon stretched upwards.
        Prism,
        /// Staggered rows.
        Rectangle,
        /// Staggered rows, as many as the first is long.
        Square,
        /// A six-pointed star.
        Star,
        /// A triangle standing on a side.
        Triangle,
    }
}

/// The corners of a hexagon that stands on a corner, clockwise from the top.
pub(super) const HEXAGON: [Point; 6] = [
    Point::new(0.0, 1.0),
    Point::new(ROOT_3 / 2.0, 0.5),
    Point::new(ROOT_3 / 2.0, -0.5),
    Point::new(0.0, -1.0),
    Point::new(-ROOT_3 / 2.0, -0.5),
    Point::new(-ROOT_3 / 2.0, 0.5),
];

const HEXAGONS: Lattice = Lattice::staggered(ROOT_3, 1.5);
const UPRIGHT_HEXAGONS: Lattice = Lattice::Diamonds { width: 1.5, height: ROOT_3 };
const TRIANGLES: Lattice = Lattice::staggered(1.0, ROOT_3 / 2.0);
const UPRIGHT_TRIANGLES: Lattice = Lattice::Diamonds { width: ROOT_3 / 2.0, height: 1.0 };
const NODE: &[Point] = &[Point::new(0.0, 0.0)];

impl Shape {
    /// The nodes that make the shape. Those of a limping one come from its outline instead.
    fn nodes(self, size: i32, second: i32) -> Result<Vec<Node>> {
        match self {
            Self::Diamond => block(size, size),
            Self::Hexagon => hexagon(size),
            Self::Prism => prism(size, second),
            Self::Square => Self::Rectangle.nodes(size, size),
            Self::Rectangle => {
                nodes(size, size + second, |row, column| ((row + 1) / 2..second + row / 2).contains(&column))
            }
            Self::Triangle => nodes(size, size, |row, column| row <= column),
            Self::Star => nodes(4 * size + 1, 4 * size + 1, |row, column| {
                let in_rising = row >= size && column <= 3 * size && row - column <= size;
                let in_hanging = row <= 3 * size && column >= size && column - row <= size;
                in_rising || in_hanging
            }),
            Self::Limping | Self::NoShape => Err(BoardError::Meaningless("a board needs a shape")),
        }
    }

    fn is_upright(self) -> bool {
        matches!(self, Self::Diamond | Self::Prism)
    }
}

impl Graph {
    /// A board of hexagonal cells. A `second` size gives the columns of a rectangle, the length of
    /// a prism, or every other side of a hexagon.
    pub fn hex(shape: Shape, size: i32, second: Option<i32>) -> Result<Self> {
        let size = dimension("the size", 1, size)?;
        let other = dimension("the second size", 1, second.unwrap_or(size))?;
        let (lattice, motif) = match shape {
            Shape::Limping => return Self::hex_within(&Outline::Sides(vec![size, size + 1])),
            Shape::Hexagon if second.is_none() => return hexagon_of_hexagons(size),
            Shape::Hexagon => return Self::hex_within(&Outline::Sides(vec![size, other])),
            _ if shape.is_upright() => (UPRIGHT_HEXAGONS, HEXAGON.map(Point::transposed)),
            _ => (HEXAGONS, HEXAGON),
        };
        Ok(lattice.tile(&motif, &shape.nodes(size, other)?, Basis::Hexagonal)?.in_reading_order())
    }

    /// The hexagonal cells whose centres lie in an outline.
    pub fn hex_within(outline: &Outline) -> Result<Self> {
        let nodes = HEXAGONS.nodes_within(&outline.on_hexagons(HEXAGONS)?, 3)?;
        Ok(HEXAGONS.tile(&HEXAGON, &nodes, Basis::Hexagonal)?.in_reading_order())
    }

    /// A board of triangular cells. A `second` size gives the columns of a rectangle or the length
    /// of a prism.
    pub fn tri(shape: Shape, size: i32, second: Option<i32>, play: SiteType) -> Result<Self> {
        let size = dimension("the size", 1, size)?;
        let second = dimension("the second size", 1, second.unwrap_or(size))?;
        let extra = i32::from(play == SiteType::Cell && shape != Shape::Star);
        let lattice = match shape {
            Shape::Limping => return Self::tri_within(&Outline::Sides(vec![size, size + 1])),
            Shape::Hexagon => return hexagon_of_triangles(size + extra),
            _ if shape.is_upright() => UPRIGHT_TRIANGLES,
            _ => TRIANGLES,
        };
        let nodes = shape.nodes(size + extra, second + extra)?;
        Ok(lattice.tile(NODE, &nodes, Basis::Triangular)?.in_reading_order())
    }

    /// The triangular grid whose vertices lie in an outline.
    pub fn tri_within(outline: &Outline) -> Result<Self> {
        let area = outline.on_hexagons(TRIANGLES)?;
        let margin = match outline {
            Outline::Sides(sides) if sides.len() == 2 && sides[0] + 1 == sides[1] => sides[0],
            _ => 2,
        };
        let nodes = TRIANGLES.nodes_within(&area, margin)?;
        Ok(TRIANGLES.tile(NODE, &nodes, Basis::Triangular)?.in_reading_order())
    }
}

/// Draws the zigzag under each row up to the middle one, then the zigzag over each from there on.
/// That order decides the corner at which each cell's outline starts.
fn hexagon_of_hexagons(side: i32) -> Result<Graph> {
    let nodes = hexagon(side)?;
    let rows: Vec<_> = nodes.chunk_by(|a, b| a.0 == b.0).collect();
    let middle = rows.len() / 2;
    let lower = rows[..=middle].iter().map(|row| (row, [4, 3, 2]));
    let upper = rows[middle..].iter().map(|row| (row, [5, 0, 1]));
    let zigzags = lower.chain(upper).flat_map(|(row, [left, tip, right])| {
        let corners = row.iter().flat_map(move |&node| [(node, left), (node, tip)]);
        corners.chain([(row[row.len() - 1], right)])
    });
    let points = zigzags.map(|(node, corner)| HEXAGONS.place(node) + HEXAGON[corner]);
    let mut graph = Graph::from_points(points)?;
    graph.join_unit_neighbours(UNIT_SLACK)?;
    Ok(graph.make_all_faces()?.in_reading_order())
}

/// Slanted edges run towards the middle row.
fn hexagon_of_triangles(side: i32) -> Result<Graph> {
    let nodes = hexagon(side)?;
    let mut graph = TRIANGLES.stamp(NODE, &nodes)?;
    graph.join_unit_neighbours(UNIT_SLACK)?;
    for edge in &mut graph.edges {
        let [from, to] = edge.ends.map(|end| nodes[end as usize].0);
        if from < to && to >= side {
            edge.ends.reverse();
        }
    }
    Ok(graph.make_all_faces()?.in_reading_order())
}
