//! The outline of a board, and where it has corners.

use crate::geometry::{Bounds, Point, cyclic, encloses, lowest, sort_by_score, turns_right};
use crate::graph::{Graph, SAME_PLACE, SiteType};

/// An outline with fewer vertices has a corner at each.
const FEW_VERTICES: usize = 6;

/// How many vertices on either side count towards the sharpness of one.
const REACH: isize = 3;

/// The least sharpness of a convex corner.
const CONVEX: f64 = 0.32;

/// The least sharpness, inwards, of a concave corner.
const CONCAVE: f64 = 0.25;

/// A vertex beside a convex corner is a corner too if it has this share of its sharpness.
const NEARLY_AS_SHARP: f64 = 0.95;

/// Differences in sharpness below this are rounding.
const NOISE: f64 = 0.001;

/// The vertices around each part of the graph that lies within no other, anticlockwise from the
/// leftmost.
pub(crate) fn perimeters(graph: &Graph) -> Vec<Vec<u32>> {
    let mut from_left: Vec<u32> = graph.sites(SiteType::Vertex).collect();
    sort_by_score(&mut from_left, |vertex| graph.at(vertex).x);
    let mut covered = vec![false; from_left.len()];
    let mut found = Vec::new();
    for (index, &start) in from_left.iter().enumerate() {
        if covered[start as usize] {
            continue;
        }
        let vertices = walk_around(graph, start);
        let area = Area::new(graph, &vertices);
        vertices.iter().for_each(|&vertex| covered[vertex as usize] = true);
        for &other in from_left[index..].iter().take_while(|&&v| graph.at(v).x <= area.bounds.max.x + SAME_PLACE) {
            covered[other as usize] = covered[other as usize] || area.contains(graph.at(other));
        }
        found.push((vertices, area));
    }
    for index in (0..found.len()).rev() {
        let start = graph.at(found[index].0[0]);
        let mut others = found[..index].iter().chain(&found[index + 1..]);
        if others.any(|(_, area)| area.contains(start)) {
            found.remove(index);
        }
    }
    found.into_iter().map(|(vertices, _)| vertices).collect()
}

struct Area {
    outline: Vec<Point>,
    bounds: Bounds,
}

impl Area {
    fn new(graph: &Graph, vertices: &[u32]) -> Self {
        let outline: Vec<_> = vertices.iter().map(|&vertex| graph.at(vertex)).collect();
        Self { bounds: Bounds::around(outline.iter().copied()), outline }
    }

    fn contains(&self, point: Point) -> bool {
        self.bounds.overlaps(Bounds { min: point, max: point }) && encloses(&self.outline, point)
    }
}

/// Keeps to the outside from `start`, turning back at loose ends, until it is at `start` again.
fn walk_around(graph: &Graph, start: u32) -> Vec<u32> {
    let from_south = |to| {
        let offset = graph.at(to) - graph.at(start);
        libm::atan2(offset.x, -offset.y)
    };
    let mut path = vec![start];
    let Some(mut here) = lowest(graph.joined_to(start), from_south) else { return path };
    let mut behind = start;
    // Coincident edges can trap the walk, but a true outline uses no edge more than twice.
    while here != start && path.len() <= 2 * graph.edges.len() {
        path.push(here);
        let next = graph.turns(behind, here).find(|&next| next != behind).unwrap_or(behind);
        (behind, here) = (here, next);
    }
    path
}

/// The places along an outline that are convex corners, and those that are concave ones.
pub(super) fn corners(outline: &[Point]) -> [Vec<usize>; 2] {
    let places = 0..outline.len();
    if outline.len() < FEW_VERTICES {
        return [places.collect(), Vec::new()];
    }
    let sharpness = sharpness(outline);
    let is_peak = |place: usize, sign: f64, least: f64| {
        let at = |offset| sign * cyclic(&sharpness, place, offset);
        at(0) >= least && at(0) >= at(-1) - NOISE && at(0) >= at(1) - NOISE
    };
    let mut convex: Vec<_> = places.clone().map(|place| is_peak(place, 1.0, CONVEX)).collect();
    for place in places.clone() {
        for beside in [place + outline.len() - 1, place + 1].map(|next| next % outline.len()) {
            let is_as_sharp = sharpness[beside] >= NEARLY_AS_SHARP * sharpness[place];
            convex[beside] |= convex[place] && is_as_sharp;
        }
    }
    let concave = places.clone().filter(|&place| is_peak(place, -1.0, CONCAVE)).collect();
    [places.filter(|&place| convex[place]).collect(), concave]
}

/// How far each point stands out from the chords between its neighbours, lightly smoothed.
fn sharpness(outline: &[Point]) -> Vec<f64> {
    let bulge = |place: usize, reach: isize| {
        let [before, here, after] = [-reach, 0, reach].map(|offset| cyclic(outline, place, offset));
        let height = here.distance_to_line(before, after) / reach as f64;
        if turns_right(before, here, after) { -height } else { height }
    };
    let places = 0..outline.len();
    let raw: Vec<f64> = places.clone().map(|place| (1..=REACH).map(|reach| bulge(place, reach)).sum()).collect();
    let smoothed = |place| (4.0 * raw[place] + cyclic(&raw, place, 1) + cyclic(&raw, place, -1)) / 6.0;
    places.map(smoothed).collect()
}
