//! Edges that cross each other.

use super::{Graph, Pivot, SAME_PLACE, SiteType};
use crate::error::{BoardError, Result};
use crate::geometry::{Bounds, EPSILON, Point, compare, meeting};

/// Edges are not split within this share of their length from an end.
const END_MARGIN: f64 = 0.01;

/// The most comparisons that splitting may make, which is about a second's work.
const SPLIT_BUDGET: usize = 50_000_000;

impl Graph {
    /// Whether two edges meet anywhere but at an end of both.
    pub(crate) fn edges_cross(&self, first: u32, second: u32) -> bool {
        let (first, second) = (self.segment(first), self.segment(second));
        let is_on_edge = |share: f64| (-EPSILON..=1.0 + EPSILON).contains(&share);
        let is_shared = |end: Point| second.iter().any(|&far| end.flat_distance(far) < SAME_PLACE);
        meeting(first, second).is_some_and(|shares| shares.into_iter().all(is_on_edge))
            && !first.into_iter().any(is_shared)
    }

    /// For each edge, whether one with a lower number crosses it.
    pub(super) fn crossed_by_earlier(&self) -> Vec<bool> {
        let boxed = |edge| (edge, Bounds::around(self.segment(edge)));
        let mut sweep: Vec<_> = self.sites(SiteType::Edge).map(boxed).collect();
        sweep.sort_by(|a, b| compare(a.1.min.x, b.1.min.x));
        let mut crossed = vec![false; sweep.len()];
        for (index, &(edge, bounds)) in sweep.iter().enumerate() {
            let in_reach = |other: &&(u32, Bounds)| other.1.min.x <= bounds.max.x + SAME_PLACE;
            for &(other, other_bounds) in sweep[index + 1..].iter().take_while(in_reach) {
                let (earlier, later) = (edge.min(other), edge.max(other));
                let flag = &mut crossed[later as usize];
                *flag = *flag || (bounds.overlaps(other_bounds) && self.edges_cross(later, earlier));
            }
        }
        crossed
    }

    /// Puts a vertex wherever edges cross, splits edges at vertices that lie on them, and finds
    /// the cells afresh.
    pub fn split_crossings(mut self) -> Result<Self> {
        self.clear_faces();
        let queue = self.remaining(SiteType::Edge);
        let mut splitter = Splitter { graph: self, queue, budget: SPLIT_BUDGET };
        splitter.split_at_crossings()?;
        splitter.split_at_vertices()?;
        splitter.graph.basis = None;
        splitter.graph.compacted().make_faces()
    }
}

/// Splits edges, lowest number first, and numbers the pieces after all other edges.
struct Splitter {
    graph: Graph,
    /// The edges that are still whole, in order.
    queue: Vec<u32>,
    budget: usize,
}

impl Splitter {
    fn split_at_crossings(&mut self) -> Result<()> {
        let mut position = 0;
        while position < self.queue.len() {
            self.spend(self.queue.len() - position)?;
            let Some((other, at)) = self.first_crossing(position, position + 1) else {
                position += 1;
                continue;
            };
            let ends = |&edge: &u32| self.graph.edge(edge).ends;
            let pivots = self.queue[position..=other].iter().map(ends).enumerate();
            let pivot = { pivots }.find_map(|(nth, ends)| self.pivot(ends, nth == 0));
            let vertex = self.graph.add_vertex(at)?;
            self.graph.vertices[vertex as usize].pivot = pivot;
            let (second, first) = (self.take(other), self.take(position));
            let pieces = self.queue.len();
            self.join_through(first, vertex)?;
            self.join_through(second, vertex)?;
            // A piece has narrower margins than its whole, so it may cross an edge that is done.
            self.spend(position * (self.queue.len() - pieces))?;
            let reopened = (0..position).find(|&done| self.first_crossing(done, pieces).is_some());
            position = reopened.unwrap_or(position);
        }
        Ok(())
    }

    /// The first edge in the queue, at `from` or later, that crosses the one at `position`.
    fn first_crossing(&self, position: usize, from: usize) -> Option<(usize, Point)> {
        let [a, b] = self.graph.segment(self.queue[position]);
        let is_inside = |share: f64| share > END_MARGIN && share < 1.0 - END_MARGIN;
        (from..self.queue.len()).find_map(|other| {
            let shares = meeting([a, b], self.graph.segment(self.queue[other]))?;
            shares.into_iter().all(is_inside).then(|| (other, a.towards(b, shares[0]).flat()))
        })
    }

    fn split_at_vertices(&mut self) -> Result<()> {
        let mut position = 0;
        while let Some(&edge) = self.queue.get(position) {
            self.spend(self.graph.vertices.len())?;
            let (ends, segment) = (self.graph.edge(edge).ends, self.graph.segment(edge));
            let pivot = self.pivot(ends, true);
            let vertices = self.graph.sites(SiteType::Vertex);
            let touching: Vec<_> = vertices.filter(|&v| lies_on(self.graph.at(v), segment)).collect();
            // For each further vertex on one edge, Ludii drops the edge that is next in order.
            for &vertex in &touching {
                let slot = &mut self.graph.vertices[vertex as usize].pivot;
                *slot = pivot.or(*slot);
                if position < self.queue.len() {
                    self.take(position);
                }
                self.join_through(ends, vertex)?;
            }
            position += usize::from(touching.is_empty());
        }
        Ok(())
    }

    fn pivot(&self, ends: [u32; 2], prefer_second: bool) -> Option<Pivot> {
        let [first, second] = ends.map(|end| self.graph.vertex(end).pivot);
        if prefer_second { second.or(first) } else { first.or(second) }
    }

    /// Removes the edge at `position`, and gives its ends.
    fn take(&mut self, position: usize) -> [u32; 2] {
        let edge = self.queue.remove(position);
        self.graph.remove_edge(edge);
        self.graph.edge(edge).ends
    }

    fn join_through(&mut self, [a, b]: [u32; 2], vertex: u32) -> Result<()> {
        for (from, to) in [(a, vertex), (vertex, b)] {
            if self.graph.find_edge(from, to).is_none() {
                self.queue.push(self.graph.add_edge(from, to, false)?);
            }
        }
        Ok(())
    }

    fn spend(&mut self, comparisons: usize) -> Result<()> {
        let exhausted = BoardError::Meaningless("the graph has too many crossings to split");
        self.budget = self.budget.checked_sub(comparisons).ok_or(exhausted)?;
        Ok(())
    }
}

/// Whether `point` lies on a segment, away from its ends.
fn lies_on(point: Point, [a, b]: [Point; 2]) -> bool {
    let along = b - a;
    let share = (point - a).dot(along) / along.dot(along);
    (0.0..=1.0).contains(&share)
        && point.distance(a.towards(b, share)) <= SAME_PLACE
        && point.distance(a).min(point.distance(b)) >= SAME_PLACE
}
