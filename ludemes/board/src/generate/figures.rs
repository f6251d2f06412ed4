//! Single figures: polygons, stars, wedges, spirals and repeated outlines.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use super::lattice::block;
use crate::error::{BoardError, Result, dimension, ensure_room};
use crate::geometry::{Point, cyclic_pairs};
use crate::graph::{Basis, Graph, SiteType};
use crate::polygon::Polygon;

/// Vertices on a circle, about one unit apart, each joined to the one `stride` places on.
pub(super) fn regular_polygon(sides: i32, stride: i32) -> Result<Graph> {
    let sides = dimension("the number of sides", 1, sides)?;
    let count = f64::from(sides);
    let first = if sides == 4 { FRAC_PI_4 } else { FRAC_PI_2 };
    let corner = |nth| Point::polar(count / TAU, first + f64::from(nth) / count * TAU);
    let mut graph = Graph::from_points((0..sides).map(corner))?;
    for vertex in 0..sides {
        graph.add_edge(vertex as u32, ((vertex + stride) % sides) as u32, false)?;
    }
    Ok(graph)
}

impl Graph {
    /// A regular polygon, or the `star` through its corners.
    pub fn regular(sides: i32, star: bool, play: SiteType) -> Result<Self> {
        let graph = regular_polygon(sides, if star { sides.saturating_sub(1) / 2 } else { 1 })?;
        Ok(if play == SiteType::Cell { graph.make_faces()? } else { graph }.in_reading_order())
    }

    /// A triangle of lines that fan down from an apex and are crossed by rows. It has no cells.
    pub fn wedge(rows: i32, columns: i32) -> Result<Self> {
        let apex = f64::from(dimension("the number of rows", 2, rows)? - 1);
        let columns = dimension("the number of columns", 2, columns)?;
        let nodes = block(rows - 1, columns)?;
        let place = |&(row, column): &(i32, i32)| {
            let (depth, share) = (f64::from(row + 1), f64::from(column) / f64::from(columns - 1));
            Point::new(apex - depth + share * (2.0 * depth), apex - depth)
        };
        let points = [Point::new(apex, apex)].into_iter().chain(nodes.iter().map(place));
        let mut graph = Self::from_points(points)?;
        let columns = columns as u32;
        for first in graph.sites(SiteType::Vertex).skip(1).step_by(columns as usize) {
            for vertex in first..first + columns {
                graph.join(vertex.saturating_sub(columns), vertex)?;
            }
            for vertex in first + 1..first + columns {
                graph.join(vertex - 1, vertex)?;
            }
        }
        Ok(graph)
    }

    /// A path of `sites` vertices that winds out from the middle in about `turns` turns.
    pub fn spiral(turns: i32, sites: i32, clockwise: bool) -> Result<Self> {
        let turns = dimension("the number of turns", 2, turns)?;
        let sites = dimension("the number of sites", 3, sites)?;
        let sign = if clockwise { -1.0 } else { 1.0 };
        let place = |angle: f64| Point::new(sign * angle * angle.cos(), angle * angle.sin());
        let mut graph = Self::from_points([Point::default()])?;
        for &angle in &spiral_angles(turns, sites as usize)?[1..] {
            let vertex = graph.add_vertex(place(angle))?;
            graph.add_edge(vertex - 1, vertex, true)?;
        }
        graph.set_pivot_of_all(0);
        Ok(graph.tiled_as(Basis::Other))
    }

    /// Draws `shapes` at each node of a lattice, whose `strides` lead to the next column and row.
    pub fn repeat(rows: i32, columns: i32, strides: [Point; 2], shapes: &[Polygon]) -> Result<Self> {
        let rows = dimension("the number of rows", 1, rows)?;
        let nodes = block(rows, dimension("the number of columns", 1, columns)?)?;
        // Neighbouring shapes share their corners, but no more than a handful at each.
        let corners: usize = shapes.iter().map(|shape| shape.corners().len().max(1)).sum();
        ensure_room(nodes.len().saturating_mul(corners) / 8)?;
        let mut graph = Self::default();
        for (row, column) in nodes {
            let origin = (strides[0] * column.into() + strides[1] * row.into()).flat();
            for (from, to) in shapes.iter().flat_map(|shape| cyclic_pairs(shape.corners())) {
                graph.draw(origin + from, origin + to)?;
            }
        }
        Ok(graph.make_all_faces()?.in_reading_order())
    }
}

/// The angle, which is also the radius, of each site of a spiral. The second turn has twice the
/// sites of the first and each later one four times, and the spacing is then evened out.
fn spiral_angles(turns: i32, sites: usize) -> Result<Vec<f64>> {
    let weight = |turn: i32| 1_usize << (turn - 1).min(2);
    let on_first_turn = (sites - 1) / (1..turns).map(weight).sum::<usize>();
    if on_first_turn == 0 || turns == 2 {
        return Err(BoardError::Meaningless("a spiral needs three turns or more, and sites for each"));
    }
    let mut angles = vec![0.0];
    for turn in 1..=turns + 1 {
        let count = on_first_turn * weight(turn);
        let step = TAU / count as f64;
        let first = TAU * f64::from(turn) - if turn <= 2 || turn % 2 == 1 { step / 2.0 } else { 0.0 };
        angles.extend(std::iter::successors(Some(first), |angle| Some(angle + step)).take(count));
    }
    angles.resize(sites + 1, 0.0);
    for site in (2..sites).chain(2..sites) {
        angles[site] = (angles[site - 1] + angles[site + 1]) / 2.0;
    }
    angles[1] -= 0.5 * (angles[2] - angles[1]);
    angles.truncate(sites);
    Ok(angles)
}
