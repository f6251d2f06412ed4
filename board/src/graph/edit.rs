//! Operators that add and take away chosen sites.
//!
//! Ludii passes over a site that is not there, and published games rely on that, so these do too.

use super::{Graph, SiteType};
use crate::error::Result;
use crate::geometry::Point;
use crate::polygon::Polygon;

/// What [`Graph::add_sites`] adds, in the order of the fields.
#[derive(Clone, Debug, Default)]
pub struct Additions {
    /// Curved edges by their ends. They are added even beside an existing edge.
    pub curved_edges: Vec<[Point; 2]>,
    /// Vertices by position.
    pub vertices: Vec<Point>,
    /// Edges by their ends, which are added if missing.
    pub edges: Vec<[Point; 2]>,
    /// Cells by their corners, which are added and joined if need be.
    pub cells: Vec<Vec<Point>>,
    /// Edges by the numbers of their ends.
    pub numbered_edges: Vec<[u32; 2]>,
    /// Cells by the numbers of their corners, which must be joined already.
    pub numbered_cells: Vec<Vec<u32>>,
    /// Whether to join the new `vertices` to those about an edge's length away.
    pub connect: bool,
}

/// What [`Graph::remove_sites`] takes away, in the order of the fields.
#[derive(Clone, Debug, Default)]
pub struct Removals {
    /// Cells by their corners.
    pub cells: Vec<Vec<Point>>,
    /// Cells by number.
    pub numbered_cells: Vec<u32>,
    /// Edges by their ends.
    pub edges: Vec<[Point; 2]>,
    /// Edges by the numbers of their ends.
    pub numbered_edges: Vec<[u32; 2]>,
    /// Vertices by position.
    pub vertices: Vec<Point>,
    /// Vertices by number.
    pub numbered_vertices: Vec<u32>,
    /// Whether an edge stays when the last cell beside it goes.
    pub keep_bare_edges: bool,
}

impl Graph {
    /// Adds sites after the existing ones. New edges make no new cells by themselves.
    pub fn add_sites(mut self, additions: &Additions) -> Result<Self> {
        for &[from, to] in &additions.curved_edges {
            let (a, b) = (self.ensure_vertex(from)?, self.ensure_vertex(to)?);
            self.add_edge(a, b, true)?;
        }
        let first_new = self.vertices.len() as u32;
        for &at in &additions.vertices {
            self.ensure_vertex(at)?;
        }
        let new_vertices = first_new..self.vertices.len() as u32;
        for &[from, to] in &additions.edges {
            self.draw(from, to)?;
        }
        for corners in &additions.cells {
            self.draw_face(corners.iter().copied())?;
        }
        self.join_existing(&additions.numbered_edges)?;
        for circuit in additions.numbered_cells.iter().filter(|circuit| circuit.len() >= 3) {
            self.ensure_face(circuit)?;
        }
        if additions.connect {
            self.connect(new_vertices)?;
        }
        self.basis = None;
        Ok(self)
    }

    /// Takes sites away, with whatever depends on them. The rest keep their order.
    pub fn remove_sites(mut self, removals: &Removals) -> Self {
        let trim_edges = !removals.keep_bare_edges;
        for corners in &removals.cells {
            let circuit: Option<Vec<_>> = corners.iter().map(|&at| self.find_vertex(at)).collect();
            if let Some(face) = circuit.and_then(|circuit| self.find_face(&circuit)) {
                self.remove_face(face, trim_edges);
            }
        }
        for face in self.picked(SiteType::Cell, &removals.numbered_cells) {
            self.remove_face(face, trim_edges);
        }
        let locate = |&[a, b]: &[Point; 2]| Some([self.find_vertex(a)?, self.find_vertex(b)?]);
        let located: Vec<_> = removals.edges.iter().filter_map(locate).collect();
        for &[a, b] in located.iter().chain(&removals.numbered_edges) {
            if let Some(edge) = self.find_edge(a, b) {
                self.remove_edge(edge);
            }
        }
        for &at in &removals.vertices {
            if let Some(vertex) = self.find_vertex(at) {
                self.remove_vertex(vertex);
            }
        }
        for vertex in self.picked(SiteType::Vertex, &removals.numbered_vertices) {
            self.remove_vertex(vertex);
        }
        self.compacted()
    }

    /// The sites that `numbers` name when they are taken out one by one from the highest down, so
    /// that a repeated number also takes the site that moved into its place.
    fn picked(&self, ty: SiteType, numbers: &[u32]) -> Vec<u32> {
        let mut numbers = numbers.to_vec();
        numbers.sort_unstable();
        let mut left = self.remaining(ty);
        let mut picked = Vec::new();
        for number in numbers.into_iter().rev().map(|number| number as usize) {
            if number < left.len() {
                picked.push(left.remove(number));
            }
        }
        picked
    }

    /// Takes away the vertices strictly inside `area`.
    pub fn remove_within(mut self, area: &Polygon) -> Self {
        for vertex in self.sites(SiteType::Vertex) {
            if area.contains(self.at(vertex)) {
                self.remove_vertex(vertex);
            }
        }
        self.compacted()
    }

    /// Takes away the cells whose centres lie in `area`, and the edges that this leaves bare.
    pub fn hole(mut self, area: &Polygon) -> Self {
        let area = area.inflated();
        for face in self.sites(SiteType::Cell).rev() {
            if area.contains(self.face(face).centre) {
                self.remove_face(face, true);
            }
        }
        self.compacted()
    }

    /// Takes away the vertices in or on `area`, and finds the cells afresh.
    pub fn clip(self, area: &Polygon) -> Result<Self> {
        let area = area.inflated();
        self.subgraph(|at| !area.contains(at), |_| true)
    }

    /// Keeps only the vertices in or on `area`, and finds the cells afresh.
    pub fn keep(self, area: &Polygon) -> Result<Self> {
        let area = area.inflated();
        Ok(Self { basis: self.basis, ..self.subgraph(|at| area.contains(at), |_| true)? })
    }

    /// Takes away edges with a loose end, in one pass from the last to the first, and then the
    /// vertices without edges, pivots excepted.
    pub fn trim(mut self) -> Self {
        for edge in self.sites(SiteType::Edge).rev() {
            if self.edge(edge).ends.iter().any(|&end| self.vertex(end).edges.len() == 1) {
                self.remove_edge(edge);
            }
        }
        let is_pivot = self.pivot_flags();
        for vertex in self.sites(SiteType::Vertex) {
            if self.vertex(vertex).edges.is_empty() && !is_pivot[vertex as usize] {
                self.remove_vertex(vertex);
            }
        }
        self.compacted()
    }

    /// For each vertex, whether it is the pivot of any.
    pub(crate) fn pivot_flags(&self) -> Vec<bool> {
        let mut flags = vec![false; self.vertices.len()];
        for pivot in self.vertices.iter().filter_map(|vertex| vertex.pivot) {
            if let Some(flag) = flags.get_mut(pivot.vertex as usize) {
                *flag = true;
            }
        }
        flags
    }
}
