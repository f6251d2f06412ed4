//! Operators that derive new edges and vertices from a graph's cells.

use super::{Basis, Graph, SiteType};
use crate::error::Result;

impl Graph {
    /// The graph with a vertex in each cell, and an edge across each edge that two cells share.
    /// A graph without cells stays as it is.
    pub fn dual(self) -> Result<Self> {
        if self.faces.is_empty() {
            return Ok(self);
        }
        let mut dual = Self::from_points(self.faces.iter().map(|face| face.centre))?;
        for edge in &self.edges {
            if let [Some(left), Some(right)] = edge.sides {
                dual.add_edge(left, right, false)?;
            }
        }
        Ok(dual.make_all_faces()?.tiled_as(Basis::Other).in_reading_order())
    }

    /// Splits each cell of at least `min_sides` sides into triangles around a new vertex. The
    /// result has cells only if the game is played on cells.
    pub fn subdivide(self, min_sides: i32, play: SiteType) -> Result<Self> {
        let mut graph = if play == SiteType::Vertex { self.make_faces()? } else { self };
        let faces = std::mem::take(&mut graph.faces);
        graph.clear_faces();
        for face in faces.iter().rev().filter(|face| face.vertices.len() as i32 >= min_sides) {
            let hub = graph.add_vertex(face.centre)?;
            for &corner in &face.vertices {
                graph.join(hub, corner)?;
            }
        }
        graph.basis = None;
        if play == SiteType::Cell { graph.make_faces() } else { Ok(graph) }
    }

    /// Joins every pair of vertices or, with `each_cell`, every pair that lies on one cell.
    pub fn complete(mut self, each_cell: bool) -> Result<Self> {
        self.basis = None;
        if each_cell {
            for face in self.faces.clone() {
                self.join_all(&face.vertices)?;
            }
            return Ok(self);
        }
        self.clear_faces();
        self.edges.clear();
        self.vertices.iter_mut().for_each(|vertex| vertex.edges.clear());
        self.join_all(&self.remaining(SiteType::Vertex))?;
        self.make_faces()
    }

    fn join_all(&mut self, vertices: &[u32]) -> Result<()> {
        for (index, &a) in vertices.iter().enumerate() {
            for &b in &vertices[index + 1..] {
                self.join(a, b)?;
            }
        }
        Ok(())
    }
}
