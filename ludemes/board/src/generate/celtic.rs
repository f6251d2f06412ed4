//! Celtic knotwork: a grid of diamonds whose strands curve back in at the rim.

use std::f64::consts::{PI, SQRT_2};

use super::lattice::{Lattice, Node, Outline, block};
use super::square::STRIDES;
use crate::error::{BoardError, Result, dimension};
use crate::geometry::{Point, cyclic};
use crate::graph::{Basis, Graph};
use crate::topology::perimeters;

/// From the centre of a diamond with sides of one unit to its corners.
const RADIUS: f64 = 1.0 / SQRT_2;
const DIAMONDS: Lattice = Lattice::square(2.0 * RADIUS);

/// The rim has a corner where it turns by more than this.
const SHARP: f64 = 0.25 * PI;

/// The rim is straight where it turns by less than this.
const STRAIGHT: f64 = 0.1 * PI;

/// How far the tip of a loop stands out from the rim.
const TIP: f64 = 0.9;

impl Graph {
    /// A rectangular knot.
    pub fn celtic(rows: i32, columns: i32) -> Result<Self> {
        let rows = dimension("the number of rows", 1, rows)?;
        knot(&block(rows, dimension("the number of columns", 1, columns)?)?)
    }

    /// A knot that fills an outline.
    pub fn celtic_within(outline: &Outline) -> Result<Self> {
        let area = outline.on_squares(STRIDES.map(|stride| stride.transposed() * (2.0 * RADIUS)))?;
        knot(&DIAMONDS.nodes_within(&area, 1)?)
    }
}

fn knot(nodes: &[Node]) -> Result<Graph> {
    let mut graph = DIAMONDS.stamp(&STRIDES.map(|stride| stride.transposed() * RADIUS), nodes)?;
    graph.join_unit_neighbours(0.05)?;
    let mut graph = graph.make_faces()?;
    let rim = perimeters(&graph).into_iter().next().ok_or(BoardError::Empty)?;
    let mut straights = 0;
    for place in 0..rim.len() {
        let run = [-1, 0, 1, 2].map(|offset| cyclic(&rim, place, offset));
        let turn = turn(&graph, &run);
        if turn > SHARP {
            straights = 0;
        } else if turn.abs() < STRAIGHT {
            straights += 1;
        } else {
            continue;
        }
        if straights % 2 == 0 {
            close_strand(&mut graph, run)?;
        }
    }
    Ok(graph.tiled_as(Basis::Other).in_reading_order())
}

/// The angle by which the path through the first three of `vertices` turns left.
fn turn(graph: &Graph, vertices: &[u32]) -> f64 {
    let [before, after] = [0, 1].map(|leg| graph.at(vertices[leg + 1]) - graph.at(vertices[leg]));
    before.cross(after).atan2(before.dot(after))
}

/// Leads the strand that leaves the rim at the second vertex of `run` back in: over a notch with
/// one arc, and elsewhere with a pointed loop.
fn close_strand(graph: &mut Graph, run: [u32; 4]) -> Result<()> {
    let [before, from, next, beyond] = run;
    if turn(graph, &run[1..]) < -SHARP {
        graph.add_edge(from, beyond, true)?;
        return graph.ensure_face(&[next, from, beyond]);
    }
    let along = graph.at(next) - graph.at(from);
    let is_straight = turn(graph, &run).abs() < STRAIGHT;
    let outward = if is_straight { Point::new(along.y, -along.x) } else { graph.at(from) - graph.at(before) };
    let tip = graph.add_vertex(Point::mean([graph.at(from), graph.at(next)]) + outward * TIP)?;
    graph.add_edge(from, tip, true)?;
    graph.add_edge(tip, next, true)?;
    graph.ensure_face(&[from, tip, next])
}
