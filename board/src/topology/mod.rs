//! A finished board, and the questions that rules ask about it.

mod coordinates;
mod corners;
mod landmarks;
mod outline;
mod phases;
mod radials;
mod steps;

use std::collections::VecDeque;
use std::sync::OnceLock;

use self::coordinates::Coordinates;
pub use self::landmarks::Landmark;
use self::landmarks::Regions;
use self::phases::Phases;
pub use self::radials::{Line, Radial};
use self::radials::{LineTable, RadialTable};
use self::steps::{Facings, Step};
use crate::direction::{Direction, Relation, Turtle};
use crate::error::{BoardError, Result};
use crate::geometry::Point;
use crate::graph::{Graph, SiteType};
use crate::table::Table;

const TYPES: usize = SiteType::NAMES.len();
const RELATIONS: usize = Relation::NAMES.len();
const DIRECTIONS: usize = Direction::NAMES.len();

/// The distance to a site that cannot be reached. No path on a board is this long.
const UNREACHABLE: u16 = u16::MAX;

/// `N` values that are each worked out on first use.
#[derive(Debug)]
struct Lazy<T, const N: usize>([OnceLock<T>; N]);

impl<T, const N: usize> Default for Lazy<T, N> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| OnceLock::new()))
    }
}

impl<T, const N: usize> Lazy<T, N> {
    #[inline]
    fn get(&self, index: usize, compute: impl FnOnce() -> T) -> &T {
        self.0[index].get_or_init(compute)
    }
}

/// The distances from one site to all.
type Distances = OnceLock<Box<[u16]>>;

/// What is known so far about the sites of one type.
#[derive(Debug, Default)]
struct Tables {
    all_steps: OnceLock<Table<Step>>,
    steps: Lazy<Table<u32>, DIRECTIONS>,
    radials: Lazy<RadialTable, DIRECTIONS>,
    rotational: OnceLock<RadialTable>,
    lines: Lazy<LineTable, DIRECTIONS>,
    facings: Lazy<Facings, RELATIONS>,
    distances: Lazy<Vec<Distances>, RELATIONS>,
    incident: Lazy<Table<u32>, TYPES>,
    coordinates: OnceLock<Coordinates>,
    phases: OnceLock<Phases>,
}

/// A finished board. Each table behind its methods is built on first use and then shared.
///
/// A site that is not on the board has no neighbours, an empty label, and -1 for a coordinate.
#[derive(Debug)]
pub struct Topology {
    graph: Graph,
    default: SiteType,
    three_dimensional: bool,
    tables: Vec<Tables>,
    regions: OnceLock<[Regions; TYPES]>,
}

/// A board without sites, to stand in until the real one is known.
impl Default for Topology {
    fn default() -> Self {
        let tables = (0..TYPES).map(|_| Tables::default()).collect();
        let (graph, regions) = Default::default();
        Self { graph, default: SiteType::Cell, three_dimensional: false, tables, regions }
    }
}

impl Topology {
    /// Finishes `graph` for a game that is played on sites of type `default`. An empty graph is an error; for a
    /// placeholder, use [`Topology::default`].
    pub fn new(graph: Graph, default: SiteType) -> Result<Self> {
        if graph.vertices.is_empty() {
            return Err(BoardError::Empty);
        }
        Ok(Self { graph, default, ..Self::default() })
    }

    /// The same board for a game that stacks pieces in space, where rows and columns are those of
    /// the bottom layer. Labels do not change.
    pub fn three_dimensional(mut self) -> Self {
        self.three_dimensional = true;
        self.tables.iter_mut().for_each(|tables| tables.coordinates = OnceLock::new());
        self
    }

    /// The type of site that the game is played on unless a rule says otherwise.
    #[inline]
    pub fn default_type(&self) -> SiteType {
        self.default
    }

    /// The number of sites of one type.
    #[inline]
    pub fn count(&self, ty: SiteType) -> usize {
        self.graph.count(ty)
    }

    /// Where a site is drawn. A site that is not on the board is at the origin.
    pub fn centre(&self, ty: SiteType, site: u32) -> Point {
        if self.has(ty, site) { self.graph.centre(ty, site) } else { Point::default() }
    }

    /// The neighbours of a site under a relation, clockwise from north.
    #[inline]
    pub fn neighbours(&self, ty: SiteType, site: u32, relation: Relation) -> &[u32] {
        self.steps(ty, site, relation.into())
    }

    /// The sites of type `of` that are part of a site, or of which it is part. A cell's vertices
    /// and edges come in order around it, an edge's vertices from start to end, and the rest by
    /// number. For its own type, a site gives itself.
    #[inline]
    pub fn incident(&self, ty: SiteType, site: u32, of: SiteType) -> &[u32] {
        self.tables(ty).incident.get(of as usize, || self.incidence(ty, of)).row(site)
    }

    /// Where a walk ends that leaves `site` facing `start`, or `None` if it steps off the board.
    /// A turn goes to the next orthogonal direction that the board has.
    pub fn walk(&self, ty: SiteType, site: u32, start: Direction, walk: &[Turtle]) -> Option<u32> {
        let supported = self.supported_directions(ty, Relation::Orthogonal);
        let (mut site, mut facing) = (site, start);
        for instruction in walk {
            match instruction {
                Turtle::F => site = *self.steps(ty, site, facing).last()?,
                Turtle::L => facing = facing.next_among(Direction::left, supported)?,
                Turtle::R => facing = facing.next_among(Direction::right, supported)?,
            }
        }
        self.has(ty, site).then_some(site)
    }

    /// The fewest steps from `a` to `b` under a relation, or `None` if no path leads there.
    #[inline]
    pub fn distance(&self, ty: SiteType, relation: Relation, a: u32, b: u32) -> Option<u32> {
        let blank = || vec![OnceLock::new(); self.count(ty)];
        let from = self.tables(ty).distances.get(relation as usize, blank).get(a as usize)?;
        let short = |steps: Option<u32>| steps.map_or(UNREACHABLE, |steps| steps as u16);
        let search = || self.distances(ty, relation, [a], || true).into_iter().map(short).collect();
        let distance = *from.get_or_init(search).get(b as usize)?;
        (distance != UNREACHABLE).then_some(distance.into())
    }

    /// For each site, the fewest steps that lead to it from any of some origins. `goes_on` is asked before each step.
    pub fn distances(
        &self,
        ty: SiteType,
        relation: Relation,
        origins: impl IntoIterator<Item = u32>,
        mut goes_on: impl FnMut() -> bool,
    ) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.count(ty)];
        let mut frontier: VecDeque<_> = origins.into_iter().map(|origin| (origin, 0)).collect();
        while let Some((site, distance)) = frontier.pop_front().filter(|_| goes_on()) {
            if let Some(known @ None) = distances.get_mut(site as usize) {
                *known = Some(distance);
                frontier.extend(self.neighbours(ty, site, relation).iter().map(|&next| (next, distance + 1)));
            }
        }
        distances
    }

    /// The number of sides of a cell, if the board is one regular tiling.
    pub fn regular_sides(&self) -> Option<usize> {
        let first = self.graph.faces.first()?;
        self.graph.is_regular().then_some(first.edges.len())
    }

    /// Whether two edges meet anywhere but at an end of both.
    pub fn edges_cross(&self, a: u32, b: u32) -> bool {
        self.has(SiteType::Edge, a.max(b)) && self.graph.edges_cross(a.min(b), a.max(b))
    }

    /// Whether an edge is drawn as an arc rather than as a straight line.
    pub fn is_curved(&self, edge: u32) -> bool {
        self.has(SiteType::Edge, edge) && self.graph.edge(edge).curved
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.graph
    }

    #[inline]
    fn tables(&self, ty: SiteType) -> &Tables {
        &self.tables[ty as usize]
    }

    fn has(&self, ty: SiteType, site: u32) -> bool {
        (site as usize) < self.count(ty)
    }

    fn incidence(&self, ty: SiteType, of: SiteType) -> Table<u32> {
        let graph = &self.graph;
        match (ty, of) {
            (SiteType::Cell, SiteType::Vertex) => {
                graph.faces.iter().map(|face| face.vertices.iter().copied()).collect()
            }
            (SiteType::Cell, SiteType::Edge) => graph.faces.iter().map(|face| face.edges.iter().copied()).collect(),
            (SiteType::Edge, SiteType::Vertex) => graph.edges.iter().map(|e| e.ends).collect(),
            _ if ty == of => graph.sites(ty).map(Some).collect(),
            _ => {
                let mut wholes = vec![Vec::new(); self.count(ty)];
                for whole in graph.sites(of) {
                    for &part in self.incident(of, whole, ty) {
                        wholes[part as usize].push(whole);
                    }
                }
                wholes.into_iter().collect()
            }
        }
    }
}
