//! The named regions of a board: its rim, corners, sides and centre.

use super::corners::corners;
use super::outline::perimeters;
use super::{TYPES, Topology};
use crate::direction::Direction;
use crate::geometry::{Bounds, Point, cyclic_pairs, sector};
use crate::graph::{Graph, SiteType};
use crate::names::named_enum;

use SiteType::{Cell, Edge, Vertex};

named_enum! {
    /// A region that every board has, though it may be empty.
    Landmark {
        /// The sites furthest north.
        Top,
        /// The sites furthest south.
        Bottom,
        /// The sites furthest west.
        Left,
        /// The sites furthest east.
        Right,
        /// The sites nearest to all of the rim at once.
        Centre,
        /// The sites where the rim turns sharply, either way.
        Corners,
        /// The corners that point outwards.
        ConvexCorners,
        /// The corners that point inwards.
        ConcaveCorners,
        /// The sites that do not touch the rim.
        Inner,
        /// The sites that touch the rim.
        Outer,
        /// The same as `Outer`.
        Perimeter,
        /// The cells with the most sides.
        Major,
        /// The cells with fewer sides than the most.
        Minor,
        /// The horizontal and the vertical edges.
        Axial,
        /// The edges that run from west to east.
        Horizontal,
        /// The edges that run from south to north.
        Vertical,
        /// The edges that are not axial.
        Angled,
        /// The edges that slant like `/`.
        Slash,
        /// The edges that slant like `\`.
        Slosh,
    }
}

/// The sides that a board can have, anticlockwise from east.
const SIDES: [Direction; 8] = {
    use Direction::*;
    [E, NE, N, NW, W, SW, S, SE]
};

/// The sites of one type in each landmark and on each side, in order of number.
#[derive(Debug)]
pub(super) struct Regions {
    landmarks: Vec<Vec<u32>>,
    sides: Vec<(Direction, Vec<u32>)>,
}

impl Topology {
    /// The sites of a landmark, in order of number.
    #[inline]
    pub fn landmark(&self, ty: SiteType, landmark: Landmark) -> &[u32] {
        &self.regions(ty).landmarks[landmark as usize]
    }

    /// The sites on the stretches of rim, from corner to corner, that lie in a direction from the
    /// middle of the board. Only the eight main points of the compass have any.
    pub fn side(&self, ty: SiteType, direction: Direction) -> &[u32] {
        self.sides(ty).iter().find(|side| side.0 == direction).map_or(&[], |side| &side.1)
    }

    /// The sides that have sites, clockwise from north.
    pub fn sides(&self, ty: SiteType) -> &[(Direction, Vec<u32>)] {
        &self.regions(ty).sides
    }

    #[inline]
    fn regions(&self, ty: SiteType) -> &Regions {
        &self.regions.get_or_init(|| Survey::of(&self.graph))[ty as usize]
    }
}

/// What has been found out about one site: a bit for each landmark, and one for each of [`SIDES`].
#[derive(Clone, Copy, Default)]
struct Marks {
    landmarks: u32,
    sides: u8,
}

struct Survey<'g> {
    graph: &'g Graph,
    marks: [Vec<Marks>; TYPES],
}

impl<'g> Survey<'g> {
    fn of(graph: &'g Graph) -> [Regions; TYPES] {
        let types = [Cell, Edge, Vertex];
        let marks = types.map(|ty| vec![Marks::default(); graph.count(ty)]);
        let mut survey = Self { graph, marks };
        let perimeters = perimeters(graph);
        survey.mark_rim(&perimeters);
        survey.mark_corners(&perimeters);
        survey.mark_sides(&perimeters);
        survey.mark_shapes();
        types.map(|ty| {
            survey.mark_extremes(ty);
            survey.mark_centre(ty);
            survey.regions(ty)
        })
    }

    fn mark(&mut self, ty: SiteType, sites: impl IntoIterator<Item = u32>, with: &[Landmark]) {
        let bits = with.iter().fold(0, |bits, &landmark| bits | 1 << landmark as u32);
        for site in sites {
            self.marks[ty as usize][site as usize].landmarks |= bits;
        }
    }

    fn is(&self, ty: SiteType, site: u32, landmark: Landmark) -> bool {
        self.marks[ty as usize][site as usize].landmarks >> landmark as u32 & 1 == 1
    }

    fn marked(&self, ty: SiteType, landmark: Landmark) -> Vec<u32> {
        self.graph.sites(ty).filter(|&site| self.is(ty, site, landmark)).collect()
    }

    fn regions(&self, ty: SiteType) -> Regions {
        let side = |(bit, direction): (usize, Direction)| {
            let is_on = |&site: &u32| self.marks[ty as usize][site as usize].sides >> bit & 1 == 1;
            (direction, self.graph.sites(ty).filter(is_on).collect::<Vec<_>>())
        };
        let all = SIDES.into_iter().enumerate().map(side);
        let mut sides: Vec<_> = all.filter(|side| !side.1.is_empty()).collect();
        sides.sort_by_key(|side| side.0.rank());
        let landmarks = Landmark::NAMES.iter().map(|entry| self.marked(ty, entry.1)).collect();
        Regions { landmarks, sides }
    }

    fn mark_rim(&mut self, perimeters: &[Vec<u32>]) {
        const RIM: &[Landmark] = &[Landmark::Outer, Landmark::Perimeter];
        let graph = self.graph;
        for (a, b) in perimeters.iter().flat_map(|perimeter| cyclic_pairs(perimeter)) {
            self.mark(Vertex, [a], RIM);
            self.mark(Edge, graph.edges_between(a, b).next(), RIM);
            self.mark(Cell, graph.vertex(a).faces.iter().copied(), RIM);
        }
        for (id, edge) in (0..).zip(&graph.edges) {
            let spans_rim = edge.ends.iter().all(|&end| self.is(Vertex, end, Landmark::Outer));
            self.mark(Edge, (spans_rim && edge.sides.contains(&None)).then_some(id), RIM);
        }
        for ty in [Cell, Edge, Vertex] {
            let inner = graph.sites(ty).filter(|&site| !self.is(ty, site, Landmark::Outer));
            self.mark(ty, inner.collect::<Vec<_>>(), &[Landmark::Inner]);
        }
    }

    fn mark_corners(&mut self, perimeters: &[Vec<u32>]) {
        let kinds = [Landmark::ConvexCorners, Landmark::ConcaveCorners];
        for perimeter in perimeters {
            let outline: Vec<_> = perimeter.iter().map(|&vertex| self.graph.at(vertex)).collect();
            for (places, kind) in corners(&outline).into_iter().zip(kinds) {
                let vertices = places.into_iter().map(|place| perimeter[place]);
                self.mark(Vertex, vertices, &[Landmark::Corners, kind]);
            }
        }
        for vertex in self.marked(Vertex, Landmark::Corners) {
            self.spread_corner(vertex);
        }
    }

    /// Marks the edges and cells that make the corner at `vertex`. Two corners side by side are
    /// one blunt corner, made by the edge between them.
    fn spread_corner(&mut self, vertex: u32) {
        let graph = self.graph;
        let is_concave = self.is(Vertex, vertex, Landmark::ConcaveCorners);
        let kind = if is_concave { Landmark::ConcaveCorners } else { Landmark::ConvexCorners };
        let incident = graph.vertex(vertex).edges.iter().copied();
        let to_corner = |&edge: &u32| self.is(Vertex, graph.edge(edge).other_end(vertex), Landmark::Corners);
        let mut edges: Vec<_> = incident.clone().filter(to_corner).collect();
        let is_blunt = !edges.is_empty();
        if !is_blunt {
            edges.extend(incident.filter(|&edge| self.is(Edge, edge, Landmark::Outer)));
        }
        let cells: Vec<_> = if is_concave && !is_blunt && !edges.is_empty() {
            let touches_once = |&cell: &u32| {
                let vertices = graph.face(cell).vertices.iter();
                vertices.filter(|&&other| self.is(Vertex, other, Landmark::Outer)).count() == 1
            };
            graph.vertex(vertex).faces.iter().copied().filter(touches_once).collect()
        } else {
            let sides = edges.iter().map(|&edge| graph.edge(edge).sides);
            sides.filter_map(|[left, right]| left.or(right)).collect()
        };
        self.mark(Edge, edges, &[Landmark::Corners, kind]);
        self.mark(Cell, cells, &[Landmark::Corners, kind]);
    }

    fn mark_sides(&mut self, perimeters: &[Vec<u32>]) {
        let graph = self.graph;
        let middle = Point::mean(graph.points());
        for perimeter in perimeters {
            let is_corner = |&place: &usize| self.is(Vertex, perimeter[place], Landmark::Corners);
            let corners: Vec<_> = (0..perimeter.len()).filter(is_corner).collect();
            for (from, to) in cyclic_pairs(&corners) {
                let to = if to > from { to } else { to + perimeter.len() };
                let stretch = (from..=to).map(|place| perimeter[place % perimeter.len()]);
                let side = octant(middle, Point::mean(stretch.clone().map(|v| graph.at(v))));
                for id in stretch {
                    let vertex = graph.vertex(id);
                    let touched: [&[u32]; TYPES] = [&vertex.faces, &vertex.edges, &[id]];
                    for (marks, sites) in self.marks.iter_mut().zip(touched) {
                        sites.iter().for_each(|&site| marks[site as usize].sides |= 1 << side);
                    }
                }
            }
        }
    }

    fn mark_shapes(&mut self) {
        use Landmark::{Angled, Axial, Horizontal, Major, Minor, Slash, Slosh, Vertical};
        const SLANTS: [[Landmark; 2]; 4] = [[Axial, Horizontal], [Angled, Slash], [Axial, Vertical], [Angled, Slosh]];
        let graph = self.graph;
        let most = graph.faces.iter().map(|face| face.vertices.len()).max();
        for (cell, face) in (0..).zip(&graph.faces) {
            self.mark(Cell, [cell], &[if Some(face.vertices.len()) == most { Major } else { Minor }]);
        }
        for edge in graph.sites(Edge) {
            let [from, to] = graph.segment(edge);
            self.mark(Edge, [edge], &SLANTS[octant(from, to) % SLANTS.len()]);
        }
    }

    fn mark_extremes(&mut self, ty: SiteType) {
        const FLUSH: f64 = 0.01;
        let graph = self.graph;
        let bounds = Bounds::around(graph.sites(ty).map(|site| graph.centre(ty, site)));
        for site in graph.sites(ty) {
            let centre = graph.centre(ty, site);
            let (low, high) = (centre - bounds.min, bounds.max - centre);
            let extremes = [Landmark::Left, Landmark::Bottom, Landmark::Right, Landmark::Top];
            for (gap, extreme) in [low.x, low.y, high.x, high.y].into_iter().zip(extremes) {
                self.mark(ty, (gap < FLUSH).then_some(site), &[extreme]);
            }
        }
    }

    /// The centre has the least sum of squared distances to the corners and, on a small board, to
    /// the rim. That is the site nearest to their mean, which avoids comparing all pairs.
    fn mark_centre(&mut self, ty: SiteType) {
        const SMALL_BOARD: usize = 100;
        const TIE: f64 = 0.0001;
        let graph = self.graph;
        let mut anchors = self.marked(ty, Landmark::Corners);
        if graph.count(ty) < SMALL_BOARD {
            anchors.extend(self.marked(ty, Landmark::Outer));
        }
        let mean = Point::mean(anchors.iter().map(|&site| graph.centre(ty, site)));
        let excess = |site| anchors.len() as f64 * graph.centre(ty, site).flat_distance(mean).powi(2);
        let least = graph.sites(ty).map(excess).fold(f64::INFINITY, f64::min);
        self.mark(ty, graph.sites(ty).filter(|&site| excess(site) - least < TIE), &[Landmark::Centre]);
    }
}

/// The place in [`SIDES`] of the way from one point to another. The four axes are narrow, a
/// sixteenth of a turn each, and everything between them is diagonal.
fn octant(from: Point, to: Point) -> usize {
    let sixteenth = sector(from.angle_to(to), 16);
    sixteenth / 4 * 2 + usize::from(!sixteenth.is_multiple_of(4))
}
