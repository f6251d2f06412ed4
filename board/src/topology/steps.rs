//! Single steps between sites, and the directions that they go in.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::Topology;
use crate::direction::{COMPASS, Direction, FALLING, RISING, Relation};
use crate::geometry::{EPSILON, Point, lowest, sort_by_score};
use crate::graph::{Graph, Pivot, SiteType};
use crate::table::Table;

use Direction::{Adjacent, All, Diagonal, OffDiagonal, Orthogonal};
use SiteType::{Cell, Edge, Vertex};

/// A step rises or falls when its height changes by more than this share of an edge's length.
const LEVEL: f64 = 0.1;

/// A step is radial when the cosine of its angle to the pivot is beyond this, either way.
const RADIAL: f64 = 0.9;

/// Cells at the two ends of an edge are diagonal when the edge strays from the line between their
/// centres by no more than this share of its length.
const IN_LINE: f64 = 0.1;

/// A set of directions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DirectionSet(u64);

impl DirectionSet {
    const fn of(directions: &[Direction]) -> Self {
        match directions {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    fn extend(&mut self, directions: &[Direction]) {
        self.0 |= Self::of(directions).0;
    }

    pub(super) fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u32 & 1 == 1
    }

    /// The single directions in the set, in order.
    pub(super) fn facings(self) -> impl Iterator<Item = Direction> {
        let all = Direction::NAMES[Direction::N as usize..].iter().map(|entry| entry.1);
        all.filter(move |&direction| self.contains(direction))
    }
}

const SIDE_BY_SIDE: DirectionSet = DirectionSet::of(&[All, Adjacent, Orthogonal]);
const CORNER_TO_CORNER: DirectionSet = DirectionSet::of(&[All, Adjacent, Diagonal]);
const ASKEW: DirectionSet = DirectionSet::of(&[All, Adjacent, OffDiagonal]);
const ACROSS: DirectionSet = DirectionSet::of(&[All, Diagonal]);

/// A step from a site to a neighbour of any type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) ty: SiteType,
    pub(super) to: u32,
    pub(super) directions: DirectionSet,
    /// Whether any route to the neighbour is diagonal, be it the first or not.
    ever_diagonal: bool,
    angle: f64,
}

/// The facings that steps of one relation have.
#[derive(Debug)]
pub(super) struct Facings {
    on_board: Vec<Direction>,
    by_site: Table<Direction>,
}

impl Topology {
    /// The sites of the same type that are one step away in a direction, clockwise from north.
    #[inline]
    pub fn steps(&self, ty: SiteType, site: u32, direction: Direction) -> &[u32] {
        self.step_table(ty, direction).row(site)
    }

    /// The facings that steps of a relation have anywhere on the board, clockwise from north.
    #[inline]
    pub fn supported_directions(&self, ty: SiteType, relation: Relation) -> &[Direction] {
        &self.facings(ty, relation).on_board
    }

    /// The facings of the steps of a relation from one site, clockwise from north.
    #[inline]
    pub fn site_directions(&self, ty: SiteType, site: u32, relation: Relation) -> &[Direction] {
        self.facings(ty, relation).by_site.row(site)
    }

    #[inline]
    pub(super) fn step_table(&self, ty: SiteType, way: Direction) -> &Table<u32> {
        self.tables(ty).steps.get(way as usize, || {
            let targets = |site| self.steps_in(ty, site, way).map(|step| step.to);
            self.graph.sites(ty).map(targets).collect()
        })
    }

    fn steps_in(&self, ty: SiteType, site: u32, direction: Direction) -> impl Iterator<Item = &Step> {
        let table = self.tables(ty).all_steps.get_or_init(|| all_steps(&self.graph, ty));
        table.row(site).iter().filter(move |step| step.ty == ty && step.directions.contains(direction))
    }

    #[inline]
    fn facings(&self, ty: SiteType, relation: Relation) -> &Facings {
        self.tables(ty).facings.get(relation as usize, || {
            let of_site = |site| {
                let steps = self.steps_in(ty, site, relation.into());
                without_repeats(steps.flat_map(|step| step.directions.facings()))
            };
            let by_site: Table<_> = self.graph.sites(ty).map(of_site).collect();
            let mut on_board: Vec<_> = without_repeats(by_site.items().iter().copied()).collect();
            on_board.sort_by_key(|direction| direction.rank());
            Facings { on_board, by_site }
        })
    }
}

fn without_repeats(all: impl Iterator<Item = Direction>) -> impl Iterator<Item = Direction> {
    let mut seen = DirectionSet::default();
    all.filter(move |&direction| {
        let is_new = !seen.contains(direction);
        seen.extend(&[direction]);
        is_new
    })
}

/// The key that sorts angles clockwise, from just before north.
pub(super) fn clockwise_from_north(angle: f64) -> f64 {
    const HEAD_START: f64 = 0.0001;
    let turn = FRAC_PI_2 - angle + HEAD_START;
    if turn < 0.0 { turn + TAU } else { turn }
}

fn all_steps(graph: &Graph, ty: SiteType) -> Table<Step> {
    let level = LEVEL * graph.mean_edge_length();
    let is_pivot = graph.pivot_flags();
    let from_site = |site| {
        let origin = graph.centre(ty, site);
        let mut finder = StepFinder { graph, site, origin, steps: Vec::with_capacity(24) };
        match ty {
            Cell => finder.reach_from_cell(),
            Edge => finder.reach_from_edge(),
            Vertex => finder.reach_from_vertex(),
        }
        finder.name_headings(level);
        if ty == Vertex && is_pivot[site as usize] {
            let outward = [Direction::Out, Direction::Rotational];
            finder.steps.iter_mut().for_each(|step| step.directions.extend(&outward));
        } else if let Some(pivot) = pivot_of(graph, ty, site) {
            finder.name_rotations(graph.pivot_position(pivot));
        }
        sort_by_score(&mut finder.steps, |step| clockwise_from_north(step.angle));
        finder.steps
    };
    graph.sites(ty).map(from_site).collect()
}

fn pivot_of(graph: &Graph, ty: SiteType, site: u32) -> Option<Pivot> {
    let vertices: &[u32] = match ty {
        Cell => &graph.face(site).vertices,
        Edge => &graph.edge(site).ends,
        Vertex => &[site],
    };
    vertices.iter().find_map(|&vertex| graph.vertex(vertex).pivot)
}

/// The steps from one site while they are being found.
struct StepFinder<'g> {
    graph: &'g Graph,
    site: u32,
    origin: Point,
    steps: Vec<Step>,
}

impl StepFinder<'_> {
    /// Adds steps. The first route to a neighbour decides how it is related.
    fn reach(&mut self, ty: SiteType, sites: impl IntoIterator<Item = u32>, as_: DirectionSet) {
        let ever_diagonal = as_.contains(Diagonal);
        for to in sites {
            match self.steps.iter_mut().find(|step| step.to == to && step.ty == ty) {
                Some(known) => known.ever_diagonal |= ever_diagonal,
                None => {
                    let angle = self.origin.angle_to(self.graph.centre(ty, to));
                    self.steps.push(Step { ty, to, directions: as_, ever_diagonal, angle });
                }
            }
        }
    }

    /// The cells at `vertex` that are neither this cell nor reached from it yet.
    fn new_cells_at(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let is_new = |&cell: &u32| cell != self.site && self.steps.iter().all(|s| s.to != cell);
        self.graph.vertex(vertex).faces.iter().copied().filter(is_new)
    }

    fn reach_from_cell(&mut self) {
        let (graph, site, origin) = (self.graph, self.site, self.origin);
        let face = graph.face(site);
        let stray = |vertex, cell| graph.at(vertex).distance_to_line(origin, graph.face(cell).centre);
        let beside = face.edges.iter().filter_map(|&edge| graph.edge(edge).other_side(site));
        self.reach(Cell, beside, SIDE_BY_SIDE);
        for &corner in &face.vertices {
            let opposite = lowest(self.new_cells_at(corner), |cell| stray(corner, cell));
            self.reach(Cell, opposite, CORNER_TO_CORNER);
        }
        for &corner in &face.vertices {
            self.reach(Cell, self.new_cells_at(corner).collect::<Vec<_>>(), ASKEW);
        }
        // Where three edges meet, as on hexagons, the diagonal runs along the one that leads away.
        for &corner in &face.vertices {
            let edges = &graph.vertex(corner).edges;
            let away = edges.iter().find(|edge| !face.edges.contains(edge));
            let Some(&away) = away.filter(|_| edges.len() == 3) else { continue };
            let far = graph.edge(away).other_end(corner);
            let is_off_line = |cell| {
                let length = origin.flat_distance(graph.face(cell).centre);
                (stray(corner, cell) + stray(far, cell)) / length > IN_LINE
            };
            let beyond: Vec<_> = self.new_cells_at(far).filter(|&c| !is_off_line(c)).collect();
            self.reach(Cell, beyond, ACROSS);
        }
        self.reach(Vertex, face.vertices.iter().copied(), SIDE_BY_SIDE);
        self.reach(Edge, face.edges.iter().copied(), SIDE_BY_SIDE);
    }

    fn reach_from_edge(&mut self) {
        let (graph, site) = (self.graph, self.site);
        let edge = graph.edge(site);
        let ends = edge.ends.map(|end| graph.vertex(end));
        let touching = ends.iter().flat_map(|end| &end.edges).copied();
        self.reach(Edge, touching.filter(|&other| other != site), SIDE_BY_SIDE);
        self.reach(Vertex, edge.ends, SIDE_BY_SIDE);
        self.reach(Cell, edge.sides.into_iter().flatten(), SIDE_BY_SIDE);
        self.reach(Cell, ends.iter().flat_map(|end| &end.faces).copied(), SIDE_BY_SIDE);
    }

    fn reach_from_vertex(&mut self) {
        let (graph, site, origin) = (self.graph, self.site, self.origin);
        let vertex = graph.vertex(site);
        self.reach(Vertex, graph.joined_to(site), SIDE_BY_SIDE);
        let faces = vertex.faces.iter().map(|&face| graph.face(face));
        for face in faces.filter(|face| face.vertices.len() > 3) {
            let others = face.vertices.iter().copied().filter(|&other| other != site);
            let stray = |other| face.centre.distance_to_line(origin, graph.at(other));
            self.reach(Vertex, lowest(others, stray), ACROSS);
        }
        self.reach(Edge, vertex.edges.iter().copied(), SIDE_BY_SIDE);
        self.reach(Cell, vertex.faces.iter().copied(), SIDE_BY_SIDE);
    }

    /// Gives each step a heading out of eight or, if two steps would share one, out of sixteen.
    /// Steps to sites of other types count, so in practice it is nearly always sixteen.
    fn name_headings(&mut self, level: f64) {
        let (graph, origin) = (self.graph, self.origin);
        let heading_of =
            |step: &Step, points| heading(graph.centre(step.ty, step.to) - origin, step.angle, level, points);
        let coarse = self.steps.iter().map(|step| heading_of(step, 8)[0]);
        let points = if without_repeats(coarse).count() < self.steps.len() { 16 } else { 8 };
        for step in &mut self.steps {
            step.directions.extend(&heading_of(step, points));
        }
    }

    fn name_rotations(&mut self, pivot: Point) {
        let (graph, site, origin) = (self.graph, self.site, self.origin);
        for step in self.steps.iter_mut().filter(|step| !step.ever_diagonal) {
            let target = graph.centre(step.ty, step.to);
            let inwardness = (target - origin).unit().dot((pivot - origin).unit());
            // Ludii looks the two numbers up as vertices, whatever the type of the sites.
            let is_arc = || graph.edges_between(site, step.to).any(|edge| graph.edge(edge).curved);
            let rotation = if inwardness > RADIAL {
                Direction::In
            } else if inwardness < -RADIAL {
                Direction::Out
            } else if !is_arc() {
                continue;
            } else if (target - pivot).cross(origin - pivot) > EPSILON {
                Direction::CW
            } else {
                Direction::CCW
            };
            step.directions.extend(&[rotation, Direction::Rotational]);
        }
    }
}

/// The heading of `offset` on a compass of 8 or 16 `points`, and its class by change of height.
fn heading(offset: Point, angle: f64, level: f64, points: usize) -> [Direction; 2] {
    let angle = if angle < 0.0 { angle + TAU } else { angle };
    let border = |nth: usize| PI / points as f64 + (2 * nth) as f64 * PI / points as f64;
    let from_east = (0..points).find(|&nth| angle < border(nth)).unwrap_or(0) * (16 / points);
    let from_north = (20 - from_east) % 16;
    let (vertical, slanted, class) = if offset.z > level {
        (Direction::U, RISING, Direction::Upward)
    } else if offset.z < -level {
        (Direction::D, FALLING, Direction::Downward)
    } else {
        return [COMPASS[from_north], Direction::SameLayer];
    };
    let quadrant = from_north / 4 * 2 + usize::from(!from_north.is_multiple_of(4));
    [if offset.flat().length() < level { vertical } else { slanted[quadrant] }, class]
}
