//! Radials: the paths that go on from a step for as long as the board lets them go straight.

use rustc_hash::FxHashMap;

use super::Topology;
use super::steps::clockwise_from_north;
use crate::direction::{Direction, Relation};
use crate::geometry::{bend, lowest, sort_by_score};
use crate::graph::SiteType;
use crate::table::Table;

/// The tangent of 0.25 radians, the sharpest bend that a radial follows.
const STRAIGHT: f64 = 0.255_341_921_221_036_27;

/// The tangent of 0.1 radians, the sharpest bend between two radials that make one line.
const OPPOSED: f64 = 0.100_334_672_085_450_55;

/// The directions in which radials follow the board's curves, whatever the bend.
const ROTATIONS: [Direction; 4] = [Direction::In, Direction::Out, Direction::CW, Direction::CCW];

/// A path that leads straight away from a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Radial<'t> {
    /// The origin, then at least one more site.
    pub sites: &'t [u32],
    /// The direction in which the path was followed.
    pub direction: Direction,
}

/// A straight line through a site, as two radials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'t> {
    /// The origin, then at least one more site.
    pub sites: &'t [u32],
    /// The direction in which `sites` was followed.
    pub direction: Direction,
    /// The radial that leaves the origin the other way, origin first, if there is one.
    pub opposite: Option<&'t [u32]>,
}

/// A radial as a stretch of a shared pool of sites.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    start: u32,
    end: u32,
    direction: Direction,
}

impl Stretch {
    #[inline]
    fn of(self, pool: &[u32]) -> &[u32] {
        &pool[self.start as usize..self.end as usize]
    }
}

/// Something for each site, in terms of stretches of one pool.
#[derive(Debug)]
pub(super) struct Pooled<T> {
    pool: Vec<u32>,
    by_site: Table<T>,
}

pub(super) type RadialTable = Pooled<Stretch>;
pub(super) type LineTable = Pooled<(Stretch, Option<Stretch>)>;

impl Topology {
    /// The radials from a site, one for each step in `direction`, clockwise from north.
    #[inline]
    pub fn radials(
        &self,
        ty: SiteType,
        site: u32,
        direction: Direction,
    ) -> impl ExactSizeIterator<Item = Radial<'_>> + Clone {
        let table = self.radial_table(ty, direction);
        let stretches = table.by_site.row(site).iter();
        stretches.map(|stretch| Radial { sites: stretch.of(&table.pool), direction: stretch.direction })
    }

    /// The lines through a site: its radials in `direction`, less those that are the opposite of
    /// an earlier one.
    #[inline]
    pub fn lines(
        &self,
        ty: SiteType,
        site: u32,
        direction: Direction,
    ) -> impl ExactSizeIterator<Item = Line<'_>> + Clone {
        let table = self.tables(ty).lines.get(direction as usize, || self.pair_radials(ty, direction));
        table.by_site.row(site).iter().map(|(out, back)| Line {
            sites: out.of(&table.pool),
            direction: out.direction,
            opposite: back.map(|back| back.of(&table.pool)),
        })
    }

    #[inline]
    fn radial_table(&self, ty: SiteType, direction: Direction) -> &RadialTable {
        match direction {
            Direction::Rotational => self.tables(ty).rotational.get_or_init(|| self.gather_rotational(ty)),
            _ => self.followed(ty, direction),
        }
    }

    #[inline]
    fn followed(&self, ty: SiteType, direction: Direction) -> &RadialTable {
        self.tables(ty).radials.get(direction as usize, || self.follow_steps(ty, direction))
    }

    /// For each step in a direction, by its place in the step table, the step that continues it.
    fn continuations(&self, ty: SiteType, direction: Direction) -> Vec<Option<usize>> {
        let steps = self.step_table(ty, direction);
        let centre = |site| self.graph.centre(ty, site);
        let onward = |from: u32, via: u32| {
            if ROTATIONS.contains(&direction) {
                return steps.range(via).next();
            }
            let (from_centre, via_centre) = (centre(from), centre(via));
            let bend_of = |step: usize| bend(from_centre, via_centre, centre(steps.items()[step]));
            lowest(steps.range(via), bend_of).filter(|&step| bend_of(step) < STRAIGHT)
        };
        let of_site = |from| steps.row(from).iter().map(move |&via| onward(from, via));
        self.graph.sites(ty).flat_map(of_site).collect()
    }

    /// Lays each chain of continuing steps out once, and slides a window along it that ends before
    /// a site would repeat. The radials on one chain so share their sites, and the table grows
    /// with the board rather than with its square.
    fn follow_steps(&self, ty: SiteType, direction: Direction) -> RadialTable {
        let steps = self.step_table(ty, direction);
        let next = self.continuations(ty, direction);
        let mut is_continuation = vec![false; next.len()];
        next.iter().flatten().for_each(|&step| is_continuation[step] = true);
        let sites = self.graph.sites(ty);
        let mut starts: Vec<_> =
            sites.clone().flat_map(|site| steps.range(site).map(move |step| (site, step))).collect();
        starts.sort_by_key(|&(_, step)| is_continuation[step]);

        let (mut pool, mut found) = (Vec::new(), vec![None; next.len()]);
        let mut in_window = vec![false; self.count(ty)];
        for (origin, first) in starts {
            if found[first].is_some() {
                continue;
            }
            let (mut start, mut tail, mut head) = (pool.len(), Some(first), Some(first));
            pool.push(origin);
            in_window[origin as usize] = true;
            while let Some(step) = tail.filter(|&step| found[step].is_none()) {
                while let Some(ahead) = head {
                    let site = steps.items()[ahead];
                    if in_window[site as usize] && pool.len() - start > 1 {
                        break;
                    }
                    in_window[site as usize] = true;
                    pool.push(site);
                    head = next[ahead];
                }
                found[step] = Some(Stretch { start: start as u32, end: pool.len() as u32, direction });
                in_window[pool[start] as usize] = false;
                (start, tail) = (start + 1, next[step]);
            }
            pool[start..].iter().for_each(|&site| in_window[site as usize] = false);
        }
        let by_site = sites.map(|site| found[steps.range(site)].iter().flatten().copied()).collect();
        Pooled { pool, by_site }
    }

    fn gather_rotational(&self, ty: SiteType) -> RadialTable {
        let mut gatherer = Gatherer::new(self, ty);
        let of_site = |site| {
            let mut radials = gatherer.radials(site, Direction::Rotational);
            sort_by_score(&mut radials, |stretch| gatherer.bearing(stretch));
            radials
        };
        let by_site = self.graph.sites(ty).map(of_site).collect();
        Pooled { pool: gatherer.pool, by_site }
    }

    fn pair_radials(&self, ty: SiteType, direction: Direction) -> LineTable {
        let mut gatherer = Gatherer::new(self, ty);
        let of_site = |site| {
            let mut lines: Vec<(Stretch, Option<Stretch>)> = Vec::new();
            for stretch in gatherer.radials(site, direction) {
                let pool = &gatherer.pool;
                let mut opposites = lines.iter().filter_map(|line| line.1);
                if !opposites.any(|known| known.of(pool) == stretch.of(pool)) {
                    lines.push((stretch, gatherer.opposite(site, stretch)));
                }
            }
            sort_by_score(&mut lines, |line| gatherer.bearing(line.0));
            lines
        };
        let by_site = self.graph.sites(ty).map(of_site).collect();
        Pooled { pool: gatherer.pool, by_site }
    }
}

/// Brings the radials of several directions together in one pool.
struct Gatherer<'t> {
    topology: &'t Topology,
    ty: SiteType,
    pool: Vec<u32>,
    /// Where the pool of each direction met so far was copied to.
    offsets: FxHashMap<Direction, u32>,
}

impl<'t> Gatherer<'t> {
    fn new(topology: &'t Topology, ty: SiteType) -> Self {
        Self { topology, ty, pool: Vec::new(), offsets: FxHashMap::default() }
    }

    /// The radials from a site. The rotational ones are those of all four rotations as well, less
    /// any that is the beginning of another.
    fn radials(&mut self, site: u32, direction: Direction) -> Vec<Stretch> {
        let mut all: Vec<_> = self.stretches(site, direction).collect();
        if direction != Direction::Rotational {
            return all;
        }
        for rotation in ROTATIONS {
            all.extend(self.stretches(site, rotation));
        }
        for index in (0..all.len()).rev() {
            let sites = all[index].of(&self.pool);
            if all.iter().filter(|other| other.of(&self.pool).starts_with(sites)).count() > 1 {
                all.remove(index);
            }
        }
        all
    }

    /// How far clockwise from north a radial sets out.
    fn bearing(&self, stretch: Stretch) -> f64 {
        let [origin, next] = [0, 1].map(|nth| self.topology.graph.centre(self.ty, stretch.of(&self.pool)[nth]));
        clockwise_from_north(origin.angle_to(next))
    }

    fn stretches(&mut self, site: u32, way: Direction) -> impl Iterator<Item = Stretch> + use<'t> {
        let table = self.topology.followed(self.ty, way);
        let offset = *self.offsets.entry(way).or_insert_with(|| {
            self.pool.extend(&table.pool);
            (self.pool.len() - table.pool.len()) as u32
        });
        let moved = move |s: &Stretch| Stretch { start: s.start + offset, end: s.end + offset, ..*s };
        table.by_site.row(site).iter().map(moved)
    }

    /// The first radial that leaves `site` against `stretch`: in the same class of directions, or
    /// for a single direction in any other.
    fn opposite(&mut self, site: u32, stretch: Stretch) -> Option<Stretch> {
        let (topology, ty, direction) = (self.topology, self.ty, stretch.direction);
        let centre = |site| topology.graph.centre(ty, site);
        let ahead = centre(stretch.of(&self.pool)[1]);
        let mut ways = vec![direction];
        if direction.is_facing() {
            ways = topology.site_directions(ty, site, Relation::All).to_vec();
            ways.sort_unstable();
        }
        ways.into_iter().find_map(|way| {
            let is_reverse = ROTATIONS.contains(&way) && way.opposite() == Some(direction);
            self.stretches(site, way)
                .find(|other| is_reverse || bend(ahead, centre(site), centre(other.of(&self.pool)[1])) < OPPOSED)
        })
    }
}
