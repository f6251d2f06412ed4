//! The outline of a board.

use crate::geometry::{Bounds, Point, encloses, lowest, sort_by_score};
use crate::graph::{Graph, SAME_PLACE, SiteType};

/// The vertices around each part of the graph that lies within no other, anticlockwise from the
/// leftmost.
pub(super) fn perimeters(graph: &Graph) -> Vec<Vec<u32>> {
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
