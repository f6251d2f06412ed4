//! Operators that add and take away chosen sites.

use ludii_board::{Additions, Graph, Point, Polygon, Removals};

use super::places::{Numbered, Pair, by_kind, numbered_edges, numbers, segments};
use crate::prelude::*;

/// Edges by the positions of their ends, or by the numbers of those.
type Edges = Either<Vec<Pair<Point>>, Vec<Pair<Numbered>>>;

ludemes!(
    /// Adds vertices, edges and cells, after the existing ones.
    ///
    /// An edge or a cell lists its vertices, by position or by number. A position without a vertex gets one, and a
    /// number without a vertex is passed over. A curved edge gives its ends, then its tangents there. New edges make
    /// no cells until `makeFaces`. `connect:True` joins the new `vertices:` to those about an edge away.
    #[ludeme("add", example = "(add (square 2) vertices:{{1 3}} edges:{{6 9} {8 9}})")]
    fn add(
        b: &mut Builder,
        graph: Option<Graph>,
        #[named] vertices: Option<Vec<Point>>,
        #[named] edges: Option<Edges>,
        #[named] edges_curved: Option<Vec<Pair<Point>>>,
        #[named] cells: Option<Either<Vec<Vec<Point>>, Vec<Vec<Numbered>>>>,
        #[named] connect: Option<bool>,
    ) -> Built<Graph> {
        let (edges, cells) = (by_kind(edges), by_kind(cells));
        b.geometry(graph.unwrap_or_default().add_sites(&Additions {
            curved_edges: segments(edges_curved.unwrap_or_default()),
            vertices: vertices.unwrap_or_default(),
            edges: segments(edges.0),
            cells: cells.0,
            numbered_edges: numbered_edges(edges.1),
            numbered_cells: cells.1.into_iter().map(numbers).collect(),
            connect: connect == Some(true),
        }))
    }

    /// Takes away cells, then edges, then vertices, each by position or by number. The rest are numbered without gaps.
    ///
    /// An edge takes the cells beside it along, and a vertex its edges. An edge goes with the last cell beside it,
    /// unless `trimEdges:False`. A site that is not there is passed over.
    #[ludeme("remove", example = "(remove (square 4) cells:{0 3 12 15})")]
    fn remove(
        _: &mut Builder,
        graph: Graph,
        #[named] cells: Option<Either<Vec<Vec<Point>>, Vec<Numbered>>>,
        #[named] edges: Option<Edges>,
        #[named] vertices: Option<Either<Vec<Point>, Vec<Numbered>>>,
        #[named] trim_edges: Option<bool>,
    ) -> Built<Graph> {
        let (cells, edges, vertices) = (by_kind(cells), by_kind(edges), by_kind(vertices));
        Ok(graph.remove_sites(&Removals {
            cells: cells.0,
            numbered_cells: numbers(cells.1),
            edges: segments(edges.0),
            numbered_edges: numbered_edges(edges.1),
            vertices: vertices.0,
            numbered_vertices: numbers(vertices.1),
            keep_bare_edges: trim_edges == Some(false),
        }))
    }

    /// Takes away the vertices inside a polygon, with their edges and cells.
    #[ludeme("remove", example = "(remove (square 4) (poly {{1.5 1.5} {1.5 2.5} {2.5 2.5} {2.5 1.5}}))")]
    fn remove_within(_: &mut Builder, graph: Graph, area: Polygon, #[named] _trim_edges: Option<bool>) -> Built<Graph> {
        Ok(graph.remove_within(&area))
    }

    /// Takes away the cells whose centres lie in a polygon, and the edges that this leaves without a cell.
    #[ludeme("hole", example = "(hole (square 6) (poly {{2 2} {2 4} {4 4} {4 2}}))")]
    fn hole(_: &mut Builder, graph: Graph, area: Polygon) -> Built<Graph> {
        Ok(graph.hole(&area))
    }

    /// Takes away the vertices in or on a polygon, and finds the cells afresh.
    #[ludeme("clip", example = "(clip (square 6) (poly {{0 0} {0 2} {2 0}}))")]
    fn clip(b: &mut Builder, graph: Graph, area: Polygon) -> Built<Graph> {
        b.geometry(graph.clip(&area))
    }

    /// Keeps only the vertices in or on a polygon, and finds the cells afresh.
    #[ludeme("keep", example = "(keep (square 6) (poly {{0 0} {0 6} {6 0}}))")]
    fn keep(b: &mut Builder, graph: Graph, area: Polygon) -> Built<Graph> {
        b.geometry(graph.keep(&area))
    }

    /// Takes away edges with a loose end, and then vertices without an edge.
    #[ludeme("trim", example = "(trim (remove (square 4) cells:{0}))")]
    fn trim(_: &mut Builder, graph: Graph) -> Built<Graph> {
        Ok(graph.trim())
    }
);
