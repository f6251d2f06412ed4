//! Boards that are drawn as one figure.

use ludii_board::{ConcentricShape, Graph, MAX_SITES, Point, Polygon, Rings};

use super::places::{Numbered, Pair, numbered_edges};
use crate::prelude::*;

keywords!(impl ConcentricShape = "concentricShape");
keywords!(enum Starred = "star" { Star });

ludemes!(
    /// Vertices at given positions, and edges between them by number. Whatever the edges enclose is a cell.
    #[ludeme("graph", example = "(graph vertices:{{0 0} {2 0} {1 1.5}} edges:{{0 1} {1 2} {2 0}})")]
    fn graph(
        b: &mut Builder,
        #[named] vertices: Vec<Point>,
        #[named] edges: Option<Vec<Pair<Numbered>>>,
    ) -> Built<Graph> {
        b.geometry(Graph::new(&vertices, &numbered_edges(edges.unwrap_or_default())))
    }

    /// Nested polygons of a named shape or of any number of `sides:`, as in the morris games.
    ///
    /// By default each side has a vertex in its middle, and edges join those from ring to ring, but not the corners.
    /// A `Target` is nested circles instead, each ring one cell or divided into `steps:` sites.
    #[ludeme("concentric", example = "(concentric Square rings:3 joinCorners:True)")]
    fn concentric(
        b: &mut Builder,
        shape: Option<ConcentricShape>,
        #[named] sides: Option<i32>,
        #[named] rings: i32,
        #[named] steps: Option<i32>,
        #[named] midpoints: Option<bool>,
        #[named] join_midpoints: Option<bool>,
        #[named] join_corners: Option<bool>,
        #[named] _stagger: Option<bool>,
    ) -> Built<Graph> {
        let play = b.site_type(None);
        let sides =
            match (b.one_of(shape.map(Either::First), sides.map(Either::Second), "a shape and `sides:`")?, steps) {
                (Either::First(ConcentricShape::Target), None) => return b.geometry(Graph::target(rings, play)),
                (Either::First(ConcentricShape::Target), Some(steps)) => {
                    let counts: Vec<_> = (0..rings).take(MAX_SITES + 1).map(|_| steps).collect();
                    return b.geometry(Graph::concentric_circles(&counts, false, play));
                }
                (Either::First(ConcentricShape::Triangle), _) => 3,
                (Either::First(ConcentricShape::Square), _) => 4,
                (Either::First(ConcentricShape::Hexagon), _) => 6,
                (Either::Second(sides), _) => sides,
            };
        let plan = Rings {
            sides,
            rings,
            midpoints: midpoints != Some(false),
            join_midpoints: join_midpoints != Some(false),
            join_corners: join_corners == Some(true),
        };
        b.geometry(Graph::concentric_polygons(plan, play))
    }

    /// Nested circles, with the number of sites on each from the middle outwards.
    ///
    /// For play on vertices, a negative number leaves the circle itself undrawn. `stagger:True` turns every other ring
    /// by half a site. The other arguments are for polygons, and change nothing here.
    #[ludeme("concentric", example = "(concentric {1 8 16})")]
    fn concentric_circles(
        b: &mut Builder,
        counts: Vec<i32>,
        #[named] _rings: Option<i32>,
        #[named] _steps: Option<i32>,
        #[named] _midpoints: Option<bool>,
        #[named] _join_midpoints: Option<bool>,
        #[named] _join_corners: Option<bool>,
        #[named] stagger: Option<bool>,
    ) -> Built<Graph> {
        b.geometry(Graph::concentric_circles(&counts, stagger == Some(true), b.site_type(None)))
    }

    /// A regular polygon, or the `Star` through its corners.
    #[ludeme("regular", example = "(regular Star 5)")]
    fn regular(b: &mut Builder, star: Option<Starred>, sides: i32) -> Built<Graph> {
        b.geometry(Graph::regular(sides, star.is_some(), b.site_type(None)))
    }

    /// A triangle of lines, by default three, that fan down from an apex and are crossed by rows. It has no cells.
    #[ludeme("wedge", example = "(wedge 4)")]
    fn wedge(b: &mut Builder, rows: i32, columns: Option<i32>) -> Built<Graph> {
        b.geometry(Graph::wedge(rows, columns.unwrap_or(3)))
    }

    /// A path of vertices that winds out from the middle, by default clockwise.
    #[ludeme("spiral", example = "(spiral turns:4 sites:60)")]
    fn spiral(
        b: &mut Builder,
        #[named] turns: i32,
        #[named] sites: i32,
        #[named] clockwise: Option<bool>,
    ) -> Built<Graph> {
        b.geometry(Graph::spiral(turns, sites, clockwise != Some(false)))
    }

    /// A tiling of your own: polygons repeated in rows and columns. `step:` gives the offset to the next column, then
    /// the offset to the next row.
    #[ludeme("repeat", example = "(repeat 3 4 step:{{2 0} {0 2}} (poly {{0 1} {1 2} {2 1} {1 0}}))")]
    fn repeat(
        b: &mut Builder,
        rows: i32,
        columns: i32,
        #[named] step: Pair<Point>,
        shapes: OneOrMany<Polygon>,
    ) -> Built<Graph> {
        b.geometry(Graph::repeat(rows, columns, step.0, &shapes.0))
    }
);
