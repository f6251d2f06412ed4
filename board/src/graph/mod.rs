//! The drawing of a board while it is being made: vertices, edges and the faces between them.

mod combine;
mod crossings;
mod derive;
mod edit;
mod faces;
mod index;
mod numbering;
mod transform;

use smallvec::SmallVec;

pub use self::edit::{Additions, Removals};
pub(crate) use self::index::PointIndex;
use crate::error::{BoardError, MAX_DEGREE, MAX_DENSITY, Result, ensure_room};
use crate::geometry::{Bounds, Point, sort_by_score};
use crate::names::named_enum;

/// Two positions closer than this are the same vertex.
pub(crate) const SAME_PLACE: f64 = 0.001;

named_enum! {
    /// The kinds of place on a board, any of which can hold pieces.
    SiteType {
        /// A face of the graph.
        Cell,
        /// A line between two vertices.
        Edge,
        /// A point of the graph.
        Vertex,
    }
}

pub(crate) type Ids = SmallVec<[u32; 6]>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Vertex {
    pub(crate) at: Point,
    /// Anticlockwise from west, as they lay when the last of them was added.
    pub(crate) edges: Ids,
    pub(crate) faces: Ids,
    pub(crate) pivot: Option<Pivot>,
    removed: bool,
}

/// The vertex about which another one's rotational directions are measured.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pivot {
    pub(crate) vertex: u32,
    /// Where the pivot was, if it has been removed. It then keeps its old number as well.
    pub(crate) last_seen: Option<Point>,
}

impl Pivot {
    pub(crate) fn at(vertex: u32) -> Self {
        Self { vertex, last_seen: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub(crate) ends: [u32; 2],
    /// The faces on the left and on the right. A later face on a side displaces an earlier one,
    /// which makes adjacency one-way where faces overlap.
    pub(crate) sides: [Option<u32>; 2],
    pub(crate) curved: bool,
    removed: bool,
}

impl Edge {
    pub(crate) fn other_end(&self, vertex: u32) -> u32 {
        self.ends[usize::from(self.ends[0] == vertex)]
    }

    pub(crate) fn other_side(&self, face: u32) -> Option<u32> {
        let side = self.sides.iter().position(|&side| side == Some(face))?;
        self.sides[1 - side]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub(crate) vertices: Ids,
    /// The edge after each vertex.
    pub(crate) edges: Ids,
    pub(crate) centre: Point,
    removed: bool,
}

/// The family of tilings that a graph was cut from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Square,
    Triangular,
    Hexagonal,
    Other,
}

/// A board under construction. Generators are its associated functions, and operators are the
/// methods that take it by value.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) faces: Vec<Face>,
    /// The tiling that the graph as a whole claims to be.
    pub(crate) basis: Option<Basis>,
    /// The tiling that every vertex came from, if it is the same for all.
    uniform: Option<Basis>,
    index: PointIndex,
}

impl Graph {
    /// The graph with the given vertices and the edges between them, and a cell wherever edges
    /// enclose one. As in Ludii, an edge to a vertex that does not exist is left out.
    pub fn new(vertices: &[Point], edges: &[[u32; 2]]) -> Result<Self> {
        let mut graph = Self::from_points(vertices.iter().copied())?;
        graph.join_existing(edges)?;
        graph.assembled()
    }

    /// The number of sites of one type.
    #[inline]
    pub fn count(&self, ty: SiteType) -> usize {
        match ty {
            SiteType::Cell => self.faces.len(),
            SiteType::Edge => self.edges.len(),
            SiteType::Vertex => self.vertices.len(),
        }
    }

    pub(crate) fn from_points(points: impl IntoIterator<Item = Point>) -> Result<Self> {
        let mut graph = Self::default();
        for point in points {
            graph.add_vertex(point)?;
        }
        Ok(graph)
    }

    pub(crate) fn sites(&self, ty: SiteType) -> std::ops::Range<u32> {
        0..self.count(ty) as u32
    }

    pub(crate) fn vertex(&self, id: u32) -> &Vertex {
        &self.vertices[id as usize]
    }

    pub(crate) fn edge(&self, id: u32) -> &Edge {
        &self.edges[id as usize]
    }

    pub(crate) fn face(&self, id: u32) -> &Face {
        &self.faces[id as usize]
    }

    pub(crate) fn at(&self, vertex: u32) -> Point {
        self.vertex(vertex).at
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.vertices.iter().map(|vertex| vertex.at)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.points())
    }

    pub(crate) fn segment(&self, edge: u32) -> [Point; 2] {
        self.edge(edge).ends.map(|end| self.at(end))
    }

    pub(crate) fn centre(&self, ty: SiteType, site: u32) -> Point {
        match ty {
            SiteType::Cell => self.face(site).centre,
            SiteType::Edge => Point::mean(self.segment(site)),
            SiteType::Vertex => self.at(site),
        }
    }

    /// The far end of each edge at `vertex`, in the order of the edges.
    pub(crate) fn joined_to(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.vertex(vertex).edges.iter().map(move |&edge| self.edge(edge).other_end(vertex))
    }

    pub(crate) fn mean_edge_length(&self) -> f64 {
        let lengths = self.sites(SiteType::Edge).map(|edge| self.segment(edge));
        lengths.map(|[a, b]| a.distance(b)).sum::<f64>() / self.edges.len().max(1) as f64
    }

    /// Records that the whole graph is one tiling.
    pub(crate) fn tiled_as(mut self, basis: Basis) -> Self {
        (self.basis, self.uniform) = (Some(basis), Some(basis));
        self
    }

    /// Whether Ludii takes all the cells to have one shape.
    pub(crate) fn is_regular(&self) -> bool {
        self.uniform.is_some() || self.basis.is_some_and(|basis| basis != Basis::Other)
    }

    pub(crate) fn add_vertex(&mut self, at: Point) -> Result<u32> {
        ensure_room(self.vertices.len() + 1)?;
        let id = self.vertices.len() as u32;
        self.index.insert(id, at.checked()?);
        self.vertices.push(Vertex { at, ..Vertex::default() });
        self.uniform = None;
        self.ensure_spread([at]).map(|()| id)
    }

    /// Refuses a pile of vertices at any of `places`, which no spatial search could tell apart.
    fn ensure_spread(&self, places: impl IntoIterator<Item = Point>) -> Result<()> {
        let is_piled = places.into_iter().any(|at| self.index.crowd_at(at) > MAX_DENSITY);
        if is_piled { Err(BoardError::TooDense) } else { Ok(()) }
    }

    /// The first vertex within `tolerance` of `at`.
    pub(crate) fn vertex_near(&self, at: Point, tolerance: f64) -> Option<u32> {
        let is_there = |vertex: &Vertex| !vertex.removed && vertex.at.coincides(at, tolerance);
        self.index.candidates(at, tolerance).filter(|&id| is_there(self.vertex(id))).min()
    }

    pub(crate) fn find_vertex(&self, at: Point) -> Option<u32> {
        self.vertex_near(at, SAME_PLACE)
    }

    /// The vertex at `at`, which is added if there is none.
    pub(crate) fn ensure_vertex(&mut self, at: Point) -> Result<u32> {
        self.find_vertex(at).map_or_else(|| self.add_vertex(at), Ok)
    }

    pub(crate) fn edges_between(&self, a: u32, b: u32) -> impl Iterator<Item = u32> {
        let edges = self.vertices.get(a as usize).into_iter().flat_map(|vertex| &vertex.edges);
        edges.copied().filter(move |&edge| self.edge(edge).other_end(a) == b)
    }

    pub(crate) fn find_edge(&self, a: u32, b: u32) -> Option<u32> {
        self.edges_between(a, b).min()
    }

    /// Adds an edge, even if there is one already.
    pub(crate) fn add_edge(&mut self, a: u32, b: u32, curved: bool) -> Result<u32> {
        ensure_room(self.edges.len() + 1)?;
        let id = self.edges.len() as u32;
        self.edges.push(Edge { ends: [a, b], sides: [None; 2], curved, removed: false });
        for end in [a, b] {
            let mut edges = std::mem::take(&mut self.vertices[end as usize].edges);
            if edges.len() == MAX_DEGREE {
                return Err(BoardError::TooCrowded);
            }
            edges.push(id);
            let here = self.at(end);
            sort_by_score(&mut edges, |edge| here.angle_to(self.at(self.edge(edge).other_end(end))));
            self.vertices[end as usize].edges = edges;
        }
        Ok(id)
    }

    /// The edge between two vertices, which is added if there is none.
    pub(crate) fn ensure_edge(&mut self, a: u32, b: u32, curved: bool) -> Result<u32> {
        self.find_edge(a, b).map_or_else(|| self.add_edge(a, b, curved), Ok)
    }

    /// The straight case of [`Self::ensure_edge`].
    pub(crate) fn join(&mut self, a: u32, b: u32) -> Result<u32> {
        self.ensure_edge(a, b, false)
    }

    /// Joins two places, adding whichever of the vertices and the edge are missing.
    pub(crate) fn draw(&mut self, from: Point, to: Point) -> Result<u32> {
        let (a, b) = (self.ensure_vertex(from)?, self.ensure_vertex(to)?);
        self.join(a, b)
    }

    fn join_existing(&mut self, pairs: &[[u32; 2]]) -> Result<()> {
        for &[a, b] in pairs {
            if (a.max(b) as usize) < self.vertices.len() {
                self.join(a, b)?;
            }
        }
        Ok(())
    }

    /// Joins each of `vertices` to every other vertex within `reach` that `accept` agrees to.
    pub(crate) fn join_nearby(
        &mut self,
        vertices: std::ops::Range<u32>,
        reach: f64,
        accept: impl Fn(Point, Point) -> bool,
    ) -> Result<()> {
        let index = PointIndex::new((2.0 * reach).max(SAME_PLACE), self.points());
        for a in vertices {
            let here = self.at(a);
            let candidates = index.candidates(here, reach);
            let mut near: Ids = candidates.filter(|&b| b != a && accept(here, self.at(b))).collect();
            near.sort_unstable();
            for b in near {
                self.join(a, b)?;
            }
        }
        Ok(())
    }

    /// Joins all pairs of vertices that are one unit apart, give or take `tolerance`.
    pub(crate) fn join_unit_neighbours(&mut self, tolerance: f64) -> Result<()> {
        let is_unit = |a: Point, b| (a.distance(b) - 1.0).abs() < tolerance;
        self.join_nearby(self.sites(SiteType::Vertex), 1.0 + tolerance, is_unit)
    }

    pub(crate) fn set_pivot_of_all(&mut self, pivot: u32) {
        for vertex in &mut self.vertices {
            vertex.pivot = Some(Pivot::at(pivot));
        }
    }

    pub(crate) fn pivot_position(&self, pivot: Pivot) -> Point {
        pivot.last_seen.unwrap_or_else(|| self.at(pivot.vertex))
    }

    fn reindex(&mut self) {
        self.index = PointIndex::new(1.0, self.points());
    }
}
