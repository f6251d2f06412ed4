//! Boards that are cut from a tiling.

use ludii_board::{BrickShape, Diagonals, Graph, Outline, Shape, SquareShape, Tiling};

use crate::prelude::*;

keywords!(impl BrickShape = "brickShape");
keywords!(impl Diagonals = "diagonals");
keywords!(impl Shape = "shape");
keywords!(impl SquareShape = "squareShape");
keywords!(impl Tiling = "tilingType");

ludemes!(
    /// A square grid. Its size counts the cells along a side if the game is played on cells, and else the vertices.
    ///
    /// `diagonals:` draws some diagonals as edges. `pyramidal:True` piles ever smaller grids on top, up to a peak.
    #[ludeme("square", example = "(square 5 diagonals:Alternating)")]
    fn square(
        b: &mut Builder,
        shape: Option<SquareShape>,
        size: i32,
        #[named] diagonals: Option<Diagonals>,
        #[named] pyramidal: Option<bool>,
    ) -> Built<Graph> {
        let (shape, play) = (shape.unwrap_or(SquareShape::Square), b.site_type(None));
        match (pyramidal, diagonals) {
            (Some(true), Some(_)) => b.fail("a pyramid cannot have `diagonals:`"),
            (Some(true), None) => b.geometry(Graph::pyramid(shape, size, play)),
            _ => b.geometry(Graph::square(shape, size, diagonals, play)),
        }
    }

    /// The part of a square grid whose vertices lie within a polygon, or within sides of given lengths.
    #[ludeme("square", example = "(square (poly {{0 0} {0 4} {2 4} {2 2} {4 2} {4 0}}))")]
    fn square_within(b: &mut Builder, outline: Outline, #[named] diagonals: Option<Diagonals>) -> Built<Graph> {
        b.geometry(Graph::square_within(&outline, diagonals))
    }

    /// A grid of rows and columns, which count cells if the game is played on cells, and else vertices.
    #[ludeme("rectangle", example = "(rectangle 6 7)")]
    fn rectangle(
        b: &mut Builder,
        rows: i32,
        columns: Option<i32>,
        #[named] diagonals: Option<Diagonals>,
    ) -> Built<Graph> {
        b.geometry(Graph::rectangle(rows, columns.unwrap_or(rows), diagonals, b.site_type(None)))
    }

    /// Hexagonal cells, by default in the shape of a hexagon with `size` cells to a side.
    ///
    /// A second size gives the columns of a `Rectangle`, the length of a `Prism`, or every other side of a `Hexagon`.
    #[ludeme("hex", example = "(hex Diamond 11)")]
    fn hex(b: &mut Builder, shape: Option<Shape>, size: i32, second: Option<i32>) -> Built<Graph> {
        b.geometry(Graph::hex(shape.unwrap_or(Shape::Hexagon), size, second))
    }

    /// The hexagonal cells whose centres lie within a polygon, or within sides of given lengths.
    #[ludeme("hex", example = "(hex {4 3 4 3})")]
    fn hex_within(b: &mut Builder, outline: Outline) -> Built<Graph> {
        b.geometry(Graph::hex_within(&outline))
    }

    /// Triangular cells, by default in the shape of a triangle.
    ///
    /// A second size gives the columns of a `Rectangle` or the length of a `Prism`.
    #[ludeme("tri", example = "(tri Hexagon 4)")]
    fn tri(b: &mut Builder, shape: Option<Shape>, size: i32, second: Option<i32>) -> Built<Graph> {
        b.geometry(Graph::tri(shape.unwrap_or(Shape::Triangle), size, second, b.site_type(None)))
    }

    /// The part of a triangular grid whose vertices lie within a polygon, or within sides of given lengths.
    #[ludeme("tri", example = "(tri {4 5})")]
    fn tri_within(b: &mut Builder, outline: Outline) -> Built<Graph> {
        b.geometry(Graph::tri_within(&outline))
    }

    /// A tiling of several regular polygons, named by the numbers of sides that meet at a vertex.
    ///
    /// A second size makes a parallelogram of `T33344`, `T3464`, `T3636` and `T488`.
    #[ludeme("tiling", example = "(tiling T3464 2)")]
    fn tiling(b: &mut Builder, tiling: Tiling, size: i32, second: Option<i32>) -> Built<Graph> {
        b.geometry(Graph::tiling(tiling, size, second))
    }

    /// A tiling cut to a polygon or to sides of given lengths.
    ///
    /// `T33344`, `T3464`, `T3636` and `T488` can be cut either way, and `T33434` to a polygon. The rest come at a fixed
    /// size.
    #[ludeme("tiling", example = "(tiling T3636 {3 4})")]
    fn tiling_within(b: &mut Builder, tiling: Tiling, outline: Outline) -> Built<Graph> {
        b.geometry(Graph::tiling_within(tiling, &outline))
    }

    /// Bricks of two units by one, by default laid as a wall. `trim:True` halves those that stick out.
    #[ludeme("brick", example = "(brick Diamond 4 trim:True)")]
    fn brick(
        b: &mut Builder,
        shape: Option<BrickShape>,
        size: i32,
        second: Option<i32>,
        #[named] trim: Option<bool>,
    ) -> Built<Graph> {
        b.geometry(Graph::brick(shape.unwrap_or(BrickShape::Rectangle), size, second, trim == Some(true)))
    }

    /// A Celtic knot: a grid of diamonds whose strands loop back in at the rim.
    #[ludeme("celtic", example = "(celtic 4 5)")]
    fn celtic(b: &mut Builder, rows: i32, columns: Option<i32>) -> Built<Graph> {
        b.geometry(Graph::celtic(rows, columns.unwrap_or(rows)))
    }

    /// A Celtic knot that fills a polygon, or sides of given lengths.
    #[ludeme("celtic", example = "(celtic (poly {{0 0} {0 5} {5 5} {5 0}}))")]
    fn celtic_within(b: &mut Builder, outline: Outline) -> Built<Graph> {
        b.geometry(Graph::celtic_within(&outline))
    }

    /// A hexagon of four-sided cells, as in chess for three: six square patches around a point or, with
    /// `thirds:True`, three double patches around a triangle.
    #[ludeme("quadhex", example = "(quadhex 4)")]
    fn quadhex(b: &mut Builder, layers: i32, #[named] thirds: Option<bool>) -> Built<Graph> {
        b.geometry(Graph::quadhex(layers, thirds == Some(true)))
    }
);
