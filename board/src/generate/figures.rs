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
        // The middle takes one site and the outermost turn what is left over.
        let pace = (sites - 1) / (4 * turns - 9).max(1);
        if pace == 0 || turns == 2 {
            return Err(BoardError::Meaningless("a spiral needs three turns or more, and sites for each"));
        }
        for site in 1..sites {
            let vertex = graph.add_vertex(place(TAU * winding(site, pace)))?;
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

/// How many times an Archimedean spiral has gone round at a site, if its first turn has `pace` sites.
///
/// A site lies at a weighted mean of the slots up to two ahead of its own, so that the spacing changes gradually.
fn winding(site: i32, pace: i32) -> f64 {
    /// The weights of earlier slots are too small to move a site.
    const MEMORY: i32 = 48;
    if site == 1 {
        return 1.0 - 1.0 / f64::from(pace);
    }
    (0..MEMORY).map(|back| f64::from(back + 1) * 0.5_f64.powi(back + 2) * slot(site + 1 - back, pace)).sum()
}

/// Where a slot lies, in turns. Each turn is divided evenly: the first into `pace` slots, the second into twice as many,
/// and all later ones into four times as many.
fn slot(number: i32, pace: i32) -> f64 {
    let (first, start, count) = match number.div_euclid(pace) {
        ..1 => (0, 1, pace),
        1..3 => (pace, 2, 2 * pace),
        _ => (3 * pace, 3, 4 * pace),
    };
    // The outer turns are staggered: every other one is half a slot further on.
    let is_staggered = start == 3 && (number - first) / count % 2 == 1;
    f64::from(start) + (f64::from(number - first) - if is_staggered { 0.0 } else { 0.5 }) / f64::from(count)
}
