//! Operators that make one graph out of several.

use std::ops::Range;

use super::{Graph, Pivot, SiteType};
use crate::error::{Result, dimension, ensure_room};
use crate::geometry::Point;

/// Vertices of different graphs that are closer than this are the same.
const OVERLAP: f64 = 0.01;

/// Connecting joins vertices that are closer than this many mean edge lengths.
const CONNECT_REACH: f64 = 1.1;

impl Graph {
    /// Lays graphs over each other, fusing the vertices and edges that coincide, and finds the
    /// cells afresh. With `connect`, vertices about an edge's length apart are joined as well.
    pub fn merge(parts: &[Self], connect: bool) -> Result<Self> {
        let mut merged = Self::default();
        let mut pivots = Vec::new();
        for part in parts {
            let mut numbers = Vec::with_capacity(part.vertices.len());
            for vertex in &part.vertices {
                numbers.push(match merged.vertex_near(vertex.at, OVERLAP) {
                    Some(same) => same,
                    None => {
                        pivots.push(vertex.pivot.map(|pivot| part.pivot_position(pivot)));
                        merged.add_vertex(vertex.at)?
                    }
                });
            }
            for edge in &part.edges {
                let [a, b] = edge.ends.map(|end| numbers[end as usize]);
                merged.ensure_edge(a, b, edge.curved)?;
            }
        }
        for (vertex, place) in pivots.into_iter().enumerate() {
            let pivot = place.and_then(|place| merged.find_vertex(place.flat()));
            merged.vertices[vertex].pivot = pivot.map(Pivot::at);
        }
        if connect { merged.connected() } else { merged.assembled() }
    }

    /// Puts graphs side by side, each keeping its own sites even where they coincide. With
    /// `connect`, vertices about an edge's length apart are joined and the cells found afresh.
    pub fn union(parts: Vec<Self>, connect: bool) -> Result<Self> {
        let mut parts = parts.into_iter();
        let mut whole = parts.next().unwrap_or_default();
        for part in parts {
            whole.append(part)?;
        }
        whole.basis = None;
        if connect { whole.connected() } else { Ok(whole) }
    }

    /// The vertices and edges that this graph shares with all of `others`.
    pub fn intersect(self, others: &[Self]) -> Result<Self> {
        if others.is_empty() {
            return Ok(self);
        }
        let has_edge = |other: &Self, ends: [Point; 2]| {
            let [a, b] = ends.map(|end| other.vertex_near(end, OVERLAP));
            a.zip(b).is_some_and(|(a, b)| other.find_edge(a, b).is_some())
        };
        self.subgraph(
            |at| others.iter().all(|other| other.vertex_near(at, OVERLAP).is_some()),
            |ends| others.iter().all(|other| has_edge(other, ends)),
        )
    }

    /// Stacks `count` copies of the graph one unit apart, joining each vertex to the one above.
    pub fn layers(self, count: i32) -> Result<Self> {
        let count = dimension("the number of layers", 1, count)? as u32;
        let size = self.vertices.len() as u32;
        ensure_room(size as usize * count as usize)?;
        let mut stack = self.clone().shift(Point::default())?;
        for layer in 1..count {
            let base = layer * size;
            for vertex in &self.vertices {
                let copy = stack.add_vertex(vertex.at + Point { z: layer.into(), x: 0.0, y: 0.0 })?;
                let pivot = vertex.pivot.filter(|pivot| pivot.vertex < size);
                stack.vertices[copy as usize].pivot = pivot.map(|p| Pivot::at(base + p.vertex));
            }
            for edge in &self.edges {
                stack.add_edge(base + edge.ends[0], base + edge.ends[1], edge.curved)?;
            }
            for vertex in base..base + size {
                stack.add_edge(vertex - size, vertex, false)?;
            }
            for face in &self.faces {
                stack.ensure_face(&face.vertices.iter().map(|id| base + id).collect::<Vec<_>>())?;
            }
        }
        Ok(stack.in_reading_order())
    }

    /// A fresh graph of the chosen vertices and the chosen edges between them, all straight.
    pub(super) fn subgraph(
        &self,
        keep_vertex: impl Fn(Point) -> bool,
        keep_edge: impl Fn([Point; 2]) -> bool,
    ) -> Result<Self> {
        let mut part = Self::default();
        let numbers = self.points().map(|at| keep_vertex(at).then(|| part.add_vertex(at)));
        let numbers = numbers.map(Option::transpose).collect::<Result<Vec<_>>>()?;
        for edge in self.sites(SiteType::Edge) {
            if let [Some(a), Some(b)] = self.edge(edge).ends.map(|end| numbers[end as usize])
                && keep_edge(self.segment(edge))
            {
                part.join(a, b)?;
            }
        }
        part.assembled()
    }

    /// Joins each of `vertices` to whatever lies about an edge's length away, or nearer.
    pub(super) fn connect(&mut self, vertices: Range<u32>) -> Result<()> {
        let reach = CONNECT_REACH * self.mean_edge_length();
        self.join_nearby(vertices, reach, |a, b| a.flat_distance(b) < reach)
    }

    fn connected(mut self) -> Result<Self> {
        self.connect(self.sites(SiteType::Vertex))?;
        self.make_faces()
    }

    fn append(&mut self, mut part: Self) -> Result<()> {
        for &(_, ty) in SiteType::NAMES {
            let offset = self.count(ty);
            ensure_room(offset + part.count(ty))?;
            part.rewrite_references(ty, |id| id + offset as u32);
        }
        for (id, at) in (self.vertices.len() as u32..).zip(part.points()) {
            self.index.insert(id, at);
        }
        self.ensure_spread(part.points())?;
        self.uniform = self.uniform.filter(|&basis| part.uniform == Some(basis));
        self.vertices.append(&mut part.vertices);
        self.edges.append(&mut part.edges);
        self.faces.append(&mut part.faces);
        Ok(())
    }
}
