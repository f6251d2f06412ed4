//! Hexagonal boards of four-sided cells, as in chess for three players.

use std::f64::consts::{PI, TAU};

use super::lattice::{ROOT_3, block};
use crate::error::{Result, dimension};
use crate::geometry::{Point, cyclic_pairs};
use crate::graph::{Basis, Graph};

impl Graph {
    /// Six patches of `layers` by `layers` cells around a point or, with `thirds`, three double
    /// patches around a triangle.
    pub fn quadhex(layers: i32, thirds: bool) -> Result<Self> {
        let layers = dimension("the number of layers", 1, layers)?;
        let graph = if thirds { three_patches(layers)? } else { six_patches(layers)? };
        Ok(graph.make_faces()?.tiled_as(Basis::Other).in_reading_order())
    }
}

/// The corners of each cell of a patch that is spanned between two rails and turned by `angle`:
/// the two on the cell's first rung, then the two on its second.
fn patch(rails: [[Point; 2]; 2], layers: i32, angle: f64) -> Result<impl Iterator<Item = [Point; 4]>> {
    let share = move |steps: i32| f64::from(steps) / f64::from(layers);
    let corner = move |rung, along| {
        let [near, far] = rails.map(|[from, to]| from.towards(to, share(rung)).rotated(angle));
        near.towards(far, share(along))
    };
    let cell =
        move |(rung, along): (i32, i32)| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(up, on)| corner(rung + up, along + on));
    Ok(block(layers, layers)?.into_iter().map(cell))
}

fn six_patches(layers: i32) -> Result<Graph> {
    let size = f64::from(layers);
    let top = Point::new(0.0, size * ROOT_3 / 2.0);
    let corner = Point::new(size / 2.0, top.y);
    let rails = [[Point::default(), Point::mean([corner, Point::new(size, 0.0)])], [top, corner]];
    let mut graph = Graph::default();
    for sixth in 0..6 {
        for (cell, [a, b, c, d]) in (0..).zip(patch(rails, layers, f64::from(sixth) * PI / 3.0)?) {
            graph.draw(a, b)?;
            graph.draw(b, d)?;
            if cell / layers == layers - 1 {
                graph.draw(d, c)?;
            }
        }
    }
    Ok(graph)
}

/// The bottom third, which is a patch and its mirror image.
fn third(layers: i32) -> Result<(Graph, [u32; 3])> {
    let size = f64::from(layers);
    let bottom = Point::new(0.0, -(size * ROOT_3 / 2.0));
    let corner = Point::new(-size / 2.0, bottom.y);
    let depth = size / (size + 0.5);
    let shoulder = corner.towards(Point::new(-size, 0.0), depth / 2.0);
    let apex = bottom.towards(Point::default(), depth);
    let mirrored = |point: Point| Point::new(-point.x, point.y);
    let mut graph = Graph::default();
    for cell in patch([[corner, bottom], [shoulder, apex]], layers, 0.0)? {
        for [a, b, c, d] in [cell, cell.map(mirrored)] {
            for (from, to) in [(a, b), (c, d), (a, c), (b, d)] {
                graph.draw(from, to)?;
            }
        }
    }
    let joints = [shoulder, mirrored(shoulder), apex].map(|at| graph.find_vertex(at).unwrap_or(0));
    Ok((graph, joints))
}

fn three_patches(layers: i32) -> Result<Graph> {
    let (third, [left, right, apex]) = third(layers)?;
    let mut points: Vec<_> = third.points().collect();
    let bases = [0, 1, 2].map(|nth| nth * points.len() as u32);
    let mut graph = Graph::default();
    for base in bases {
        for point in &mut points {
            graph.add_vertex(*point)?;
            *point = point.rotated(TAU / 3.0);
        }
        for edge in &third.edges {
            graph.join(base + edge.ends[0], base + edge.ends[1])?;
        }
    }
    for (from, to) in [(apex, apex), (right, left)] {
        for (this, next) in cyclic_pairs(&bases) {
            graph.join(this + from, next + to)?;
        }
    }
    Ok(graph)
}
