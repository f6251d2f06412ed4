//! Positions, polygons and site numbers, as the arguments of generators and operators.

use ludii_board::{Outline, Point, Polygon};
use ludii_lang::Node;

use crate::declare::args::Arg;
use crate::declare::types::Type;
use crate::prelude::*;

class!(Polygon = "poly");

ludemes!(
    /// A closed outline through some points, for cutting a shape out of a board.
    ///
    /// List the points clockwise for the outline to take in the sites that lie exactly on it. `rotns:` repeats the
    /// points that many times around the origin.
    #[ludeme("poly", example = "(poly {{0 0} {0 4} {2.5 6} {5 4} {5 0}})")]
    fn poly(b: &mut Builder, points: Either<Vec<Vec<i32>>, Vec<Point>>, #[named] rotns: Option<i32>) -> Built<Polygon> {
        let points = match points {
            Either::First(whole) => whole.iter().map(|numbers| point(numbers, b.span())).collect::<Built<_>>()?,
            Either::Second(points) => points,
        };
        if points.is_empty() {
            return b.fail("a polygon needs points");
        }
        b.geometry(Polygon::new(points, rotns.unwrap_or(0)))
    }
);

fn fault(span: Span, message: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(span, message))
}

fn point<Number: Copy + Into<f64>>(numbers: &[Number], span: Span) -> Built<Point> {
    match *numbers {
        [x, y] => Ok(Point::new(x.into(), y.into())),
        [x, y, z, ..] => Ok(Point { x: x.into(), y: y.into(), z: z.into() }),
        _ => Err(fault(span, "a point needs two or three numbers")),
    }
}

/// `{x y}` or `{x y z}`.
impl Arg for Point {
    const TYPE: Type = <Vec<f32>>::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        point(&<Vec<f32>>::build(builder, node)?, node.span)
    }
}

/// A polygon, or the lengths of the sides of one.
impl Arg for Outline {
    const TYPE: Type = <Either<Polygon, Vec<i32>>>::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        Ok(match Either::build(builder, node)? {
            Either::First(polygon) => Self::Polygon(polygon),
            Either::Second(sides) => Self::Sides(sides),
        })
    }
}

/// The number of a site.
pub(crate) struct Numbered(pub(crate) u32);

impl Arg for Numbered {
    const TYPE: Type = i32::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        let number = u32::try_from(i32::build(builder, node)?);
        number.map(Self).map_err(|_| fault(node.span, "the number of a site cannot be negative"))
    }
}

/// The first two items of an array. Ludii overlooks any more, such as the tangents of a curved edge.
pub(crate) struct Pair<T>(pub(crate) [T; 2]);

impl<T: Arg> Arg for Pair<T> {
    const TYPE: Type = <Vec<T>>::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        let mut items = <Vec<T>>::build(builder, node)?.into_iter();
        let (first, second) =
            items.next().zip(items.next()).ok_or_else(|| fault(node.span, "two items are needed here"))?;
        Ok(Self([first, second]))
    }
}

pub(crate) fn numbers(sites: Vec<Numbered>) -> Vec<u32> {
    sites.into_iter().map(|site| site.0).collect()
}

pub(crate) fn numbered_edges(edges: Vec<Pair<Numbered>>) -> Vec<[u32; 2]> {
    edges.into_iter().map(|ends| ends.0.map(|end| end.0)).collect()
}

pub(crate) fn segments(edges: Vec<Pair<Point>>) -> Vec<[Point; 2]> {
    edges.into_iter().map(|ends| ends.0).collect()
}

/// Sites that are given by position or by number, as a list of each kind.
pub(crate) fn by_kind<A, B>(sites: Option<Either<Vec<A>, Vec<B>>>) -> (Vec<A>, Vec<B>) {
    match sites {
        Some(Either::First(placed)) => (placed, Vec::new()),
        Some(Either::Second(numbered)) => (Vec::new(), numbered),
        None => Default::default(),
    }
}
