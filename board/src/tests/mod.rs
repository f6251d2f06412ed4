//! Known boards. The expected numbers are those that Ludii gives, or that follow from the shape.

mod generators;
mod limits;
mod operators;
mod topology;
mod tracks;

use crate::SiteType::{Cell, Edge, Vertex};
use crate::*;

type Drawn = Result<Graph, BoardError>;

fn squares(rows: i32, columns: i32) -> Graph {
    Graph::rectangle(rows, columns, None, Cell).unwrap()
}

fn board(graph: Drawn) -> Topology {
    Topology::new(graph.unwrap(), Cell).unwrap()
}

fn chessboard() -> Topology {
    board(Ok(squares(8, 8)))
}

/// The numbers of cells, edges and vertices.
fn counts(graph: Drawn) -> [usize; 3] {
    let graph = graph.unwrap();
    [Cell, Edge, Vertex].map(|ty| graph.count(ty))
}

fn polygon(corners: &[(i32, i32)]) -> Polygon {
    Polygon::new(corners.iter().map(|&(x, y)| Point::new(x.into(), y.into())).collect(), 0).unwrap()
}

fn labels(board: &Topology, ty: SiteType) -> String {
    (0..board.count(ty) as u32).map(|site| board.label(ty, site)).collect::<Vec<_>>().join(" ")
}
