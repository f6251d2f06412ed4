//! Boards of nested polygons and circles.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::figures::regular_polygon;
use crate::error::{BoardError, Result, dimension, ensure_room};
use crate::geometry::{Point, cyclic_pairs, sort_by_score};
use crate::graph::{Basis, Graph, Pivot, SAME_PLACE, SiteType};
use crate::names::named_enum;

named_enum! {
    /// The shape of the rings of a concentric board.
    ConcentricShape {
        /// Six sides.
        Hexagon,
        /// Four sides.
        Square,
        /// Circles.
        Target,
        /// Three sides.
        Triangle,
    }
}

/// Nested regular polygons, as in the morris games.
#[derive(Clone, Copy, Debug)]
pub struct Rings {
    /// The sides of each polygon.
    pub sides: i32,
    /// The number of polygons.
    pub rings: i32,
    /// Whether each side has a vertex in its middle.
    pub midpoints: bool,
    /// Whether edges join the midpoints from ring to ring.
    pub join_midpoints: bool,
    /// Whether edges join the corners from ring to ring.
    pub join_corners: bool,
}

impl Graph {
    /// Nested regular polygons, which have cells only if the game is played on cells.
    pub fn concentric_polygons(plan: Rings, play: SiteType) -> Result<Self> {
        let sides = dimension("the number of sides", 3, plan.sides)? as u32;
        let rings = dimension("the number of rings", 1, plan.rings)? as u32;
        let per_side = 1 + u32::from(plan.midpoints);
        ensure_room(sides as usize * rings as usize * per_side as usize)?;
        let arc = TAU / f64::from(sides);
        let first = FRAC_PI_2 + if sides.is_multiple_of(2) { arc / 2.0 } else { 0.0 };
        let mut graph = Self::default();
        for ring in 0..rings {
            let radius = f64::from(1 + ring * if sides == 3 { 2 } else { 1 });
            let corner = |side: u32| Point::polar(radius, first + arc * f64::from(side));
            let of_side = |side| [corner(side), Point::mean([corner(side), corner(side + 1)])];
            let points = (0..sides).flat_map(|side| of_side(side).into_iter().take(per_side as usize));
            graph.add_loop(points, false)?;
        }
        // Without midpoints, Ludii still joins "midpoints" beside joined corners: the next corners.
        let joins = [plan.join_corners, plan.join_midpoints && (plan.midpoints || plan.join_corners)];
        let per_ring = sides * per_side;
        for corner in (0..(rings - 1) * per_ring).step_by(per_side as usize) {
            for (inner, _) in (corner..).zip(joins).filter(|&(_, is_joined)| is_joined) {
                if inner + per_ring < rings * per_ring {
                    graph.add_edge(inner, inner + per_ring, false)?;
                }
            }
        }
        let graph = graph.tiled_as(Basis::Other).in_reading_order();
        if play == SiteType::Cell { graph.make_faces() } else { Ok(graph) }
    }

    /// A disc and the undivided rings around it, each of them one cell.
    pub fn target(rings: i32, play: SiteType) -> Result<Self> {
        const POINTS: i32 = 8;
        if play != SiteType::Cell {
            return Err(BoardError::Meaningless("a target board can only be played on cells"));
        }
        let mut graph = Self::default();
        for ring in 1..=dimension("the number of rings", 1, rings)? {
            let angles = (0..POINTS).map(|step| FRAC_PI_2 + TAU / f64::from(POINTS) * f64::from(step));
            graph.add_loop(angles.map(|angle| Point::polar(ring.into(), angle)), true)?;
        }
        let mut graph = graph.make_all_faces()?;
        for (ring, face) in (0..).zip(&mut graph.faces) {
            face.centre = Point::new(0.0, if ring == 0 { 0.0 } else { -f64::from(ring) - 0.5 });
        }
        Ok(graph)
    }

    /// Circles with `counts` sites on each, from the middle out. For play on vertices, a negative
    /// count leaves the circle itself undrawn. `stagger` turns every other ring by half a site.
    pub fn concentric_circles(counts: &[i32], stagger: bool, play: SiteType) -> Result<Self> {
        let sizes = counts.iter().map(|count| count.unsigned_abs().max(1) as usize);
        ensure_room(sizes.fold(0, usize::saturating_add))?;
        match counts {
            [] => Err(BoardError::Empty),
            _ if play == SiteType::Cell => rings_of_cells(counts, stagger),
            &[sides] => Ok(regular_polygon(sides, 1)?.in_reading_order()),
            &[-1..=1, ..] => rings_of_vertices(counts, stagger),
            _ => rings_of_vertices(&[&[0], counts].concat(), stagger),
        }
    }

    fn add_loop(&mut self, points: impl Iterator<Item = Point>, curved: bool) -> Result<()> {
        let vertices = points.map(|at| self.add_vertex(at)).collect::<Result<Vec<_>>>()?;
        cyclic_pairs(&vertices).try_for_each(|(a, b)| self.add_edge(a, b, curved).map(drop))
    }

    /// Joins each of `vertices` to the next with an arc.
    fn encircle(&mut self, vertices: &[u32]) -> Result<()> {
        let mut arcs = cyclic_pairs(vertices).filter(|(a, b)| a != b);
        arcs.try_for_each(|(a, b)| self.ensure_edge(a, b, true).map(drop))
    }

    /// Puts vertices on a circle, in order of angle, leaving out any within `gap` of the one before.
    fn add_circle(&mut self, radius: f64, mut angles: Vec<f64>, gap: f64) -> Result<Vec<u32>> {
        sort_by_score(&mut angles, |angle| angle);
        let points: Vec<_> = angles.iter().map(|&angle| Point::polar(radius, angle)).collect();
        let is_apart = |&index: &usize| index == 0 || points[index].distance(points[index - 1]) >= gap;
        (0..points.len()).filter(is_apart).map(|index| self.ensure_vertex(points[index])).collect()
    }
}

/// The angles that divide ring number `ring` into `count` parts, clockwise from north.
fn divisions(ring: usize, count: i32, stagger: bool) -> impl Iterator<Item = f64> {
    let parts = f64::from(count.abs());
    let first = FRAC_PI_2 + if stagger && ring % 2 == 1 { TAU / parts / 2.0 } else { 0.0 };
    (0..count.abs()).map(move |part| first - TAU * f64::from(part) / parts)
}

fn rings_of_cells(counts: &[i32], stagger: bool) -> Result<Graph> {
    let walls = |ring: usize| {
        let count = counts.get(ring).copied().filter(|count| count.abs() > 1);
        divisions(ring, count.unwrap_or(0), stagger)
    };
    let radius = |circle: usize| (circle as f64 - 0.5).max(0.0);
    let wrapped = |angle: f64| match angle {
        _ if angle < -PI => angle + TAU,
        _ if angle > PI => angle - TAU,
        _ => angle,
    };
    let mut graph = Graph::from_points([Point::default()])?;
    for circle in 0..=counts.len() {
        let angles = walls(circle.wrapping_sub(1)).chain(walls(circle)).map(wrapped).collect();
        let vertices = graph.add_circle(radius(circle), angles, SAME_PLACE)?;
        graph.encircle(&vertices)?;
    }
    for ring in 0..counts.len() {
        for angle in walls(ring) {
            graph.draw(Point::polar(radius(ring), angle), Point::polar(radius(ring + 1), angle))?;
        }
    }
    graph.set_pivot_of_all(0);
    graph.make_faces()
}

/// The first count is for the middle: 1 for a vertex there and 0 for none.
fn rings_of_vertices(counts: &[i32], stagger: bool) -> Result<Graph> {
    const CROWDED: f64 = 0.1;
    let mut graph = Graph::default();
    let mut circles = Vec::new();
    for (ring, &count) in counts.iter().enumerate() {
        let vertices = graph.add_circle(ring as f64, divisions(ring, count, stagger).collect(), CROWDED)?;
        if count > 1 {
            graph.encircle(&vertices)?;
        }
        circles.push(vertices);
    }
    for &hub in &circles[0] {
        circles[1].iter().try_for_each(|&vertex| graph.join(hub, vertex).map(drop))?;
    }
    for (ring, circle) in circles.iter().enumerate().skip(1) {
        for &inner in circle {
            let outward = graph.at(inner) * ((ring + 1) as f64 / ring as f64);
            if let Some(outer) = graph.find_vertex(outward) {
                graph.join(inner, outer)?;
                graph.vertices[outer as usize].pivot = Some(Pivot::at(inner));
            }
        }
    }
    if let Some(&hub) = circles[0].first() {
        graph.set_pivot_of_all(hub);
    }
    Ok(graph)
}
