//! Operators that move a graph, number it again or derive another from it.

use ludii_board::{Graph, Point};

use crate::prelude::*;

fn vector(x: f32, y: f32, z: f32) -> Point {
    Point { x: x.into(), y: y.into(), z: z.into() }
}

ludemes!(
    /// Moves a graph east, north and optionally up.
    #[ludeme("shift", example = "(shift 2 0.5 (square 3))")]
    fn shift(b: &mut Builder, x: f32, y: f32, z: Option<f32>, graph: Graph) -> Built<Graph> {
        b.geometry(graph.shift(vector(x, y, z.unwrap_or(0.0))))
    }

    /// Stretches a graph away from the origin. One factor stands for both `x` and `y`.
    #[ludeme("scale", example = "(scale 1 1.5 (square 3))")]
    fn scale(b: &mut Builder, x: f32, y: Option<f32>, z: Option<f32>, graph: Graph) -> Built<Graph> {
        b.geometry(graph.scale(vector(x, y.unwrap_or(x), z.unwrap_or(1.0))))
    }

    /// Turns a graph anticlockwise about its middle. The sites keep their numbers.
    #[ludeme("rotate", example = "(rotate 90 (hex 4))")]
    fn rotate(b: &mut Builder, degrees: f32, graph: Graph) -> Built<Graph> {
        b.geometry(graph.rotate(degrees.into()))
    }

    /// Leans a graph to the east. An amount of 1 leans it by 45 degrees.
    #[ludeme("skew", example = "(skew 0.5 (square 4))")]
    fn skew(b: &mut Builder, amount: f32, graph: Graph) -> Built<Graph> {
        b.geometry(graph.skew(amount.into()))
    }

    /// Numbers the sites from left to right and from bottom to top: those of the given types, or else all.
    #[ludeme("renumber", example = "(renumber (rotate 90 (hex 4)))")]
    fn renumber(
        _: &mut Builder,
        first: Option<SiteType>,
        second: Option<SiteType>,
        third: Option<SiteType>,
        graph: Graph,
    ) -> Built<Graph> {
        let types: Vec<_> = [first, second, third].into_iter().flatten().collect();
        Ok(if types.is_empty() { graph.in_reading_order() } else { graph.renumber(&types) })
    }

    /// Gives the graph as it is, since labels are always worked out from the finished board.
    #[ludeme("recoordinate", example = "(recoordinate (rotate 90 (square 4)))")]
    fn recoordinate(
        _: &mut Builder,
        _first: Option<SiteType>,
        _second: Option<SiteType>,
        _third: Option<SiteType>,
        graph: Graph,
    ) -> Built<Graph> {
        Ok(graph)
    }

    /// The graph with a vertex in each cell, and an edge across each edge that two cells share.
    #[ludeme("dual", example = "(dual (tiling T33434 3))")]
    fn dual(b: &mut Builder, graph: Graph) -> Built<Graph> {
        b.geometry(graph.dual())
    }

    /// Splits cells into triangles around a new vertex: all of them, or those with at least `min:` sides.
    #[ludeme("subdivide", example = "(subdivide (tiling T3464 2) min:6)")]
    fn subdivide(b: &mut Builder, graph: Graph, #[named] min: Option<i32>) -> Built<Graph> {
        b.geometry(graph.subdivide(min.unwrap_or(1), b.site_type(None)))
    }

    /// Joins every pair of vertices or, with `eachCell:True`, every pair that lies on one cell.
    #[ludeme("complete", example = "(complete (regular 6))")]
    fn complete(b: &mut Builder, graph: Graph, #[named] each_cell: Option<bool>) -> Built<Graph> {
        b.geometry(graph.complete(each_cell == Some(true)))
    }

    /// Puts a vertex wherever two edges cross.
    #[ludeme("splitCrossings", example = "(splitCrossings (regular Star 5))")]
    fn split_crossings(b: &mut Builder, graph: Graph) -> Built<Graph> {
        b.geometry(graph.split_crossings())
    }

    /// Finds the cells afresh: one wherever up to 32 edges enclose an area that no other edge crosses.
    #[ludeme("makeFaces", example = "(makeFaces (wedge 3))")]
    fn make_faces(b: &mut Builder, graph: Graph) -> Built<Graph> {
        b.geometry(graph.make_faces())
    }

    /// Stacks copies of a graph, and joins each vertex to the one above it.
    #[ludeme("layers", example = "(layers 3 (square 3))")]
    fn layers(b: &mut Builder, count: i32, graph: Graph) -> Built<Graph> {
        b.geometry(graph.layers(count))
    }
);
