//! Finding the cells that edges enclose.

use super::{Face, Graph, Ids, SiteType};
use crate::error::{BoardError, MAX_DEGREE, Result, ensure_room};
use crate::geometry::{Point, cyclic_pairs, sort_by_score};

/// A longer circuit is a gap in the board, not a cell.
const MAX_SIDES: usize = 32;

/// Vertices whose heights differ by less than this can bound one cell.
const SAME_HEIGHT: f64 = 0.0001;

impl Graph {
    /// Replaces the cells by those that the edges enclose, leaving out circuits that other edges
    /// cut through.
    pub fn make_faces(self) -> Result<Self> {
        let crossed = self.crossed_by_earlier();
        self.trace_faces(|graph, a, b| graph.find_edge(a, b).is_some_and(|e| crossed[e as usize]))
    }

    /// Like [`Self::make_faces`], but takes no notice of crossings.
    pub(crate) fn make_all_faces(self) -> Result<Self> {
        self.trace_faces(|_, _, _| false)
    }

    /// Finds all faces and lists them anticlockwise around each vertex.
    pub(crate) fn assembled(self) -> Result<Self> {
        let mut graph = self.make_all_faces()?;
        for vertex in &mut graph.vertices {
            let here = vertex.at;
            sort_by_score(&mut vertex.faces, |face| here.angle_to(graph.faces[face as usize].centre));
        }
        Ok(graph)
    }

    pub(crate) fn clear_faces(&mut self) {
        self.faces.clear();
        self.edges.iter_mut().for_each(|edge| edge.sides = [None; 2]);
        self.vertices.iter_mut().for_each(|vertex| vertex.faces.clear());
    }

    fn trace_faces(mut self, is_blocked: impl Fn(&Self, u32, u32) -> bool) -> Result<Self> {
        self.clear_faces();
        for start in self.sites(SiteType::Vertex) {
            for behind in self.joined_to(start).collect::<Ids>() {
                if let Some(circuit) = self.circuit(behind, start, &is_blocked)
                    && self.is_clockwise(&circuit)
                {
                    self.ensure_face(&circuit)?;
                }
            }
        }
        Ok(self)
    }

    /// The other ends of the edges at `vertex`, sharpest right turn first, for a traveller who
    /// came from `behind`.
    pub(crate) fn turns(&self, behind: u32, vertex: u32) -> impl Iterator<Item = u32> {
        let edges = &self.vertex(vertex).edges;
        let arrival = self.joined_to(vertex).position(|other| other == behind).unwrap_or(0);
        let onward = edges.iter().skip(arrival + 1).chain(&edges[..arrival]);
        onward.map(move |&edge| self.edge(edge).other_end(vertex))
    }

    /// Keeps turning right from `start`, and gives the vertices passed if that leads back to it.
    fn circuit(&self, mut behind: u32, start: u32, is_blocked: impl Fn(&Self, u32, u32) -> bool) -> Option<Ids> {
        let is_level = |&vertex: &u32| (self.at(vertex).z - self.at(start).z).abs() < SAME_HEIGHT;
        let (mut circuit, mut here) = (Ids::from_slice(&[start]), start);
        while circuit.len() <= MAX_SIDES {
            let next = self.turns(behind, here).find(is_level)?;
            if next == start {
                return (circuit.len() >= 3).then_some(circuit);
            }
            if circuit.contains(&next) || is_blocked(self, here, next) {
                return None;
            }
            circuit.push(next);
            (behind, here) = (here, next);
        }
        None
    }

    fn is_clockwise(&self, circuit: &[u32]) -> bool {
        cyclic_pairs(circuit).map(|(a, b)| self.at(a).cross(self.at(b))).sum::<f64>() < 0.0
    }

    /// The face with these vertices in this order, from any start and either way round.
    pub(crate) fn find_face(&self, circuit: &[u32]) -> Option<u32> {
        let first = *circuit.first()?;
        let matches = |&face: &u32| {
            let known = &self.face(face).vertices;
            let start = known.iter().position(|&vertex| vertex == first).unwrap_or(0);
            let (before, after) = known.split_at(start);
            let rest = after[1..].iter().chain(before);
            rest.clone().eq(&circuit[1..]) || rest.rev().eq(&circuit[1..])
        };
        self.vertices.get(first as usize)?.faces.iter().copied().filter(matches).min()
    }

    /// Adds the face with these vertices, unless it exists or one of its edges does not.
    pub(crate) fn ensure_face(&mut self, circuit: &[u32]) -> Result<()> {
        if circuit.is_empty() || self.find_face(circuit).is_some() {
            return Ok(());
        }
        let edges: Option<Ids> = cyclic_pairs(circuit).map(|(a, b)| self.find_edge(a, b)).collect();
        let Some(edges) = edges else { return Ok(()) };
        ensure_room(self.faces.len() + 1)?;
        let id = self.faces.len() as u32;
        for (&vertex, &edge) in circuit.iter().zip(&edges) {
            let edge = &mut self.edges[edge as usize];
            edge.sides[usize::from(edge.ends[0] == vertex)] = Some(id);
            let faces = &mut self.vertices[vertex as usize].faces;
            if faces.len() == MAX_DEGREE {
                return Err(BoardError::TooCrowded);
            }
            faces.push(id);
        }
        let centre = Point::mean(circuit.iter().map(|&vertex| self.at(vertex)));
        self.faces.push(Face { vertices: circuit.into(), edges, centre, removed: false });
        Ok(())
    }

    /// Adds a cell with these corners, and whichever of its vertices and edges are missing.
    pub(crate) fn draw_face(&mut self, corners: impl IntoIterator<Item = Point>) -> Result<()> {
        let circuit = corners.into_iter().map(|corner| self.ensure_vertex(corner));
        let circuit = circuit.collect::<Result<Ids>>()?;
        for (a, b) in cyclic_pairs(&circuit) {
            self.join(a, b)?;
        }
        self.ensure_face(&circuit)
    }
}
