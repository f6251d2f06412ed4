//! The steps and rays that a movement follows from each site.

use std::sync::OnceLock;

use ludii_board::RelativeDirection;
use ludii_engine::ir::Table;
use rustc_hash::FxHashMap;

use super::tables::{Lists, MOST_SITES_FOR_PAIRS, Paths, Steps, rays_from, steps_from};
use crate::eval::directions::{DirectionList, Outlook};
use crate::lower::machine;
use crate::prelude::*;

/// A list for each site, in one allocation.
pub(crate) struct PerSite<T> {
    items: Vec<T>,
    ends: Vec<u32>,
}

impl<T> PerSite<T> {
    pub(crate) fn new<I: IntoIterator<Item = T>>(sites: usize, mut list: impl FnMut(u32) -> I) -> Self {
        let (mut items, mut ends) = (Vec::new(), vec![0]);
        for site in 0..sites as u32 {
            items.extend(list(site));
            ends.push(items.len() as u32);
        }
        Self { items, ends }
    }

    #[inline(always)]
    pub(crate) fn at(&self, site: i32) -> &[T] {
        let site = site as u32 as usize;
        if site + 1 < self.ends.len() {
            &self.items[self.ends[site] as usize..self.ends[site + 1] as usize]
        } else {
            &[]
        }
    }
}

/// A way to spell the paths from a site as numbers, and its index among the tables.
type Listing = (usize, fn(&Topology, SiteType, u32, &[Direction]) -> Values);

/// For each component the key of its first site, and the entries by key.
type ByFacing = (Arc<Table>, Lists);

/// An index, and the facings that it chooses among.
type Facing = (Value, Arc<[Direction]>);

const STEPS: Listing = (0, steps_from);
const RAYS: Listing = (1, rays_from);

/// Movements in the same directions share their tables.
#[derive(Default)]
struct KnownPaths(FxHashMap<(SiteType, DirectionList), Arc<Paths>>);

/// The directions of one movement.
pub(crate) struct Headings {
    pub(crate) space: Space,
    directions: Directions,
    /// One entry if the directions are absolute, one for each facing if they are relative, and otherwise none.
    tables: Vec<Arc<Paths>>,
    /// The steps and the rays of all components in one table each. See [`Self::by_facing`].
    by_facing: [OnceLock<Option<ByFacing>>; 2],
    /// Set if the tables are those of the directions that the last move may have had, and one for none: whether that is
    /// followed backwards, among which directions, and the index of the table for each pair of sites.
    last_move: Option<(bool, Relation, LazyTable)>,
}

type LazyTable = OnceLock<Option<Arc<Table>>>;

/// A straight line of sites that begins with its origin.
pub(crate) struct Ray<'a> {
    /// The number of its sites.
    pub(crate) len: Value,
    sites: &'a dyn Fn(Value) -> Value,
}

impl Ray<'_> {
    /// The site at a distance below [`Self::len`].
    pub(crate) fn site(&self, _: &Code, distance: impl Into<Value>) -> Value {
        (self.sites)(distance.into())
    }
}

impl Headings {
    pub(crate) fn new(b: &mut Builder, space: Space, directions: Option<Directions>) -> Self {
        if let Some(Directions::Following(following, relation)) = &directions
            && let [way] = following[..]
            && space.len() <= MOST_SITES_FOR_PAIRS
        {
            let supported = b.board().supported_directions(space.site_type, *relation);
            let lists = supported.iter().map(|&direction| smallvec![direction]).chain([DirectionList::new()]).collect();
            let is_back = way == RelativeDirection::OppositeDirection;
            return Self {
                last_move: Some((is_back, *relation, OnceLock::new())),
                ..Self::of_lists(b, space, Directions::or_adjacent(directions), lists)
            };
        }
        let components =
            b.equipment().components.iter().filter(|_| matches!(directions, Some(Directions::Relative(..))));
        let facings = Vec::from_iter(components.map(|component| component.facing.unwrap_or(Direction::N)));
        Self::for_facings(b, space, directions, &facings)
    }

    /// Directions that are measured from one of some facings, and not from a piece's. See [`Self::each_ray_facing`].
    pub(crate) fn for_facings(
        b: &mut Builder,
        space: Space,
        directions: Option<Directions>,
        facings: &[Direction],
    ) -> Self {
        let directions = Directions::or_adjacent(directions);
        let lists: Vec<DirectionList> = match &directions {
            Directions::Absolute(list) => vec![SmallVec::from_slice(list)],
            Directions::Relative(relative, relation) => {
                let supported = b.board().supported_directions(space.site_type, *relation);
                let facings = facings.iter().copied().take_while(|_| b.spend(16 * relative.len()));
                facings
                    .map(|facing| relative.iter().flat_map(|direction| direction.resolve(facing, supported)).collect())
                    .collect()
            }
            Directions::Following(..) | Directions::Custom(_) => Vec::new(),
        };
        Self::of_lists(b, space, directions, lists)
    }

    fn of_lists(b: &mut Builder, space: Space, directions: Directions, lists: Vec<DirectionList>) -> Self {
        let (known, site_type) = (&mut b.shared::<KnownPaths>().0, space.site_type);
        let table = |directions: DirectionList| {
            let entry = known.entry((site_type, directions.clone()));
            Arc::clone(entry.or_insert_with(|| Arc::new(Paths::new(site_type, directions))))
        };
        Self {
            space,
            directions,
            tables: lists.into_iter().map(table).collect(),
            by_facing: Default::default(),
            last_move: None,
        }
    }

    /// The paths from a site, unless they depend on more than is known of it.
    fn paths(&self, c: &Code, from: Value) -> Option<&Paths> {
        let (first, others) = self.tables.split_first()?;
        match (&self.directions, c.known_piece(self.space, from)) {
            (Directions::Absolute(_), _) => Some(first),
            _ if c.game.traits.rotating || self.last_move.is_some() => None,
            (_, Some(piece)) => self.tables.get(usize::from(piece.what)).map(|paths| &**paths),
            (_, None) => others.iter().all(|other| Arc::ptr_eq(first, other)).then_some(first),
        }
    }

    /// The entries for a site and the index of a facing, where nothing else decides them.
    fn by_facing(&self, c: &Code, [from, facing]: [Value; 2], (which, list): Listing) -> Option<(Value, &Lists)> {
        let (board, sites) = (&c.game.equipment.board, self.space.len());
        let tabulate = || {
            let mut distinct: Vec<&Arc<Paths>> = Vec::new();
            let firsts = Vec::from_iter(self.tables.iter().map(|paths| {
                let index = distinct.iter().position(|other| Arc::ptr_eq(other, paths)).unwrap_or(distinct.len());
                distinct.extend((index == distinct.len()).then_some(paths));
                (index * sites) as i32
            }));
            let is_paid = !distinct.is_empty() && distinct.iter().all(|paths| paths.rays(c.game).is_some());
            let entries = |key: u32| {
                list(board, self.space.site_type, key % sites as u32, distinct[key as usize / sites].directions())
            };
            is_paid.then(|| (int_table(firsts, 0), Lists::new(distinct.len() * sites, entries)))
        };
        let (firsts, lists) =
            self.by_facing[which].get_or_init(tabulate).as_ref().filter(|_| !c.game.traits.rotating)?;
        Some((c.add(c.lookup(firsts, facing), from), lists))
    }

    /// The index of the table for the direction of the last move.
    fn way_of_last_move(&self, c: &Code) -> Option<Value> {
        let ((is_back, relation, ways), space) = (self.last_move.as_ref()?, self.space);
        let (board, sites) = (&c.game.equipment.board, space.len());
        let tabulate = || {
            let supported = board.supported_directions(space.site_type, *relation);
            let mut ways = vec![supported.len() as i32; sites * sites];
            for (from, (way, &direction)) in
                (0..sites).flat_map(|from| std::iter::repeat(from).zip(supported.iter().enumerate().rev()))
            {
                let passed = board.radials(space.site_type, from as u32, direction).flat_map(|ray| &ray.sites[1..]);
                passed.for_each(|&to| ways[from * sites + to as usize] = way as i32);
            }
            int_table(ways, supported.len() as i32)
        };
        let ways = ways.get_or_init(|| c.game.affords(8 * sites * sites).then(tabulate)).as_ref()?;
        let ends =
            if *is_back { [machine::LAST_TO, machine::LAST_FROM] } else { [machine::LAST_FROM, machine::LAST_TO] };
        let [from, to] = ends.map(|end| c.turn(end));
        let is_on_board = c.and(c.is_on_board(space, from), c.is_on_board(space, to));
        Some(c.lookup(ways, c.select(is_on_board, c.add(c.mul(from, sites as i32), to), OFF)))
    }

    /// Hands `visit` the bounds of the entries for a site, and a way to read them.
    fn entries(
        &self,
        c: &Code,
        (from, facing): (Value, Option<Facing>),
        listing: Listing,
        visit: impl FnOnce((Value, Value), &dyn Fn(Value) -> Value),
    ) {
        let (index, facings) = facing.unzip();
        let by_piece = || Some(c.field(Field::What, self.space, from));
        let index = index.or_else(|| if self.last_move.is_some() { self.way_of_last_move(c) } else { by_piece() });
        if let Some((key, lists)) = index.and_then(|index| self.by_facing(c, [from, index], listing)) {
            return visit(lists.bounds(c, key), &|index| lists.entry(c, index));
        }
        let (space, directions) = (self.space, self.directions.clone());
        let bounds = c.gather([from, index.unwrap_or(OFF.into())], move |ctx, [site, index]| {
            let facing = facings.as_ref().map(|facings| facings[index as usize]);
            let directions = directions.resolve(ctx, Outlook { space, site, facing, rotation: None });
            listing.1(ctx.board(), space.site_type, site as u32, &directions)
        });
        visit(bounds, &|index| c.gathered(index));
    }

    /// Visits the sites one step from a site of the board.
    pub(crate) fn each_step(&self, c: &Code, from: Value, visit: impl FnOnce(Value)) {
        match self.paths(c, from).and_then(|paths| paths.steps(c.game)) {
            Some(steps) => steps.each(c, from, visit),
            None => self.entries(c, (from, None), STEPS, |(start, end), entry| {
                c.range(c.place(), start, end, |index, _| visit(entry(index)))
            }),
        }
    }

    /// Visits the rays from a site of the board.
    pub(crate) fn each_ray(&self, c: &Code, from: Value, visit: impl FnOnce(&Ray)) {
        match self.paths(c, from).and_then(|paths| paths.rays(c.game)) {
            Some(rays) => walk(c, rays.lists.bounds(c, from), &|index| rays.lists.entry(c, index), visit),
            None => self.entries(c, (from, None), RAYS, |bounds, entry| walk(c, bounds, entry, visit)),
        }
    }

    /// The sites at which the rays from a site begin, if these are known and differ.
    pub(crate) fn nearest(&self, c: &Code, from: Value) -> Option<Value> {
        Some(c.lookup(&self.paths(c, from)?.starts(c.game)?.nearest, from))
    }

    /// Like [`Self::each_ray`], where a ray matters only if `narrow` leaves its nearest site in the set of them.
    pub(crate) fn each_ray_into(
        &self,
        c: &Code,
        from: Value,
        narrow: impl FnOnce(Value) -> Value,
        visit: impl FnOnce(&Ray),
    ) {
        let Some((rays, starts)) = self.paths(c, from).and_then(|paths| paths.rays(c.game).zip(paths.starts(c.game)))
        else {
            return self.each_ray(c, from, visit);
        };
        let wanted = narrow(c.lookup(&starts.nearest, from));
        let along = |nearest| {
            let header = c.lookup(&starts.headers, c.add(c.mul(from, self.space.len() as i32), nearest));
            let sites = |distance| match distance {
                Value::Int(0) => from,
                Value::Int(1) => nearest,
                _ => rays.lists.entry(c, c.add(c.add(header, 1), distance)),
            };
            visit(&Ray { len: c.max(rays.lists.entry(c, header), 2), sites: &sites });
        };
        if !c.is_ordered() {
            return c.each_of(wanted, along);
        }
        c.when(c.not(c.is_empty(wanted)), || {
            let numbers = (0..).zip(&starts.in_order).fold(c.empty(), |numbers, (number, nearest)| {
                c.or(numbers, c.select(c.contains(wanted, c.lookup(nearest, from)), c.single(number), c.empty()))
            });
            c.each_of(numbers, |number| {
                along(c.lookup(&starts.by_number, c.add(c.mul(number, self.space.len() as i32), from)))
            });
        });
    }

    /// Like [`Self::each_ray`], for the facing with an index among those of [`Self::for_facings`].
    pub(crate) fn each_ray_facing(&self, c: &Code, from: Value, facing: Facing, visit: impl FnOnce(&Ray)) {
        match self.directions {
            Directions::Absolute(_) => self.each_ray(c, from, visit),
            _ => self.entries(c, (from, Some(facing)), RAYS, |bounds, entry| walk(c, bounds, entry, visit)),
        }
    }

    /// Lowers the moves along the rays from a site. Where one to a target is looked for, that has to be on them.
    pub(super) fn toward_target(&self, c: &Code, from: Value, generate: impl FnOnce()) {
        let rays = self.paths(c, from).and_then(|paths| paths.rays(c.game)?.sites.as_ref());
        let is_in_line = c.target().zip(rays).map(|(target, sites)| c.contains(c.lookup(sites, from), target));
        c.when(is_in_line.unwrap_or(true.into()), generate);
    }

    /// Like [`Self::each_ray`], for a caller who needs only the rays of three sites or more, and only those three.
    pub(super) fn each_short_ray(&self, c: &Code, from: Value, visit: impl FnOnce(&Ray)) {
        let Some(jumps) = self.paths(c, from).filter(|_| !c.is_ordered()).and_then(|paths| paths.jumps(c.game)) else {
            return self.each_ray(c, from, visit);
        };
        c.each_of(c.lookup(&jumps.nearest, from), |nearest| {
            let behind = c.lookup(&jumps.behind, c.add(c.mul(from, self.space.len() as i32), nearest));
            let sites = |distance| c.select(c.eq(distance, 0), from, c.select(c.eq(distance, 1), nearest, behind));
            visit(&Ray { len: 3.into(), sites: &sites });
        });
    }

    /// The sites on the rays from a site, each ray up to its first site that is not `open` and at most so far.
    ///
    /// It is `None`, and `open` is not asked, unless the rays are known and regular.
    pub(crate) fn reach(&self, c: &Code, from: Value, most: i32, open: impl FnOnce() -> Value) -> Option<Value> {
        let paths = self.paths(c, from)?;
        let (lines, open) = (paths.lines(c.game)?, open());
        let reached = lines.iter().fold(c.empty(), |reached, line| {
            let ray = c.lookup(&line.beyond, from);
            let nearest = if line.rises { c.first(c.without(ray, open)) } else { c.last(c.without(ray, open)) };
            c.or(reached, c.without(ray, c.lookup(&line.beyond, nearest)))
        });
        let is_limited = (most as usize) < self.space.len() || most < 0;
        Some(if is_limited {
            c.and(reached, c.lookup(&paths.within(c.game, most.max(0) as usize)?, from))
        } else {
            reached
        })
    }

    /// The sites between two on a ray from the first, on the terms of [`Self::reach`].
    pub(crate) fn between(&self, c: &Code, from: Value, to: Value) -> Option<Value> {
        let passed = self.paths(c, from)?.lines(c.game)?.iter().fold(c.empty(), |passed, line| {
            let ray = c.lookup(&line.beyond, from);
            c.select(c.contains(ray, to), c.without(ray, c.lookup(&line.beyond, to)), passed)
        });
        Some(c.without(passed, c.single(to)))
    }
}

/// Visits the rays that some entries spell: each is its length and then its sites.
fn walk(c: &Code, (start, end): (Value, Value), entry: &dyn Fn(Value) -> Value, visit: impl FnOnce(&Ray)) {
    let next = c.local(start);
    c.repeat(c.place(), |exit| {
        let header = c.get(next);
        c.leave_if(c.ge(header, end), exit);
        let (len, first) = (entry(header), c.add(header, 1));
        c.set(next, c.add(first, len));
        visit(&Ray { len, sites: &|distance| entry(c.add(first, distance)) });
    });
}

impl Steps {
    /// Visits the sites that a site leads to. Where a move to a target is looked for, only that matters.
    pub(super) fn each(&self, c: &Code, from: Value, visit: impl FnOnce(Value)) {
        match (self.sets.as_ref().filter(|_| !c.is_ordered()), c.target()) {
            (Some(sets), Some(target)) => c.when(c.contains(c.lookup(sets, from), target), || visit(target)),
            (Some(sets), None) => c.each_of(c.lookup(sets, from), visit),
            (None, _) => {
                let (start, end) = self.lists.bounds(c, from);
                c.range(c.place(), start, end, |index, _| visit(self.lists.entry(c, index)));
            }
        }
    }
}

impl Lists {
    fn bounds(&self, c: &Code, site: Value) -> (Value, Value) {
        (c.lookup(&self.starts, site), c.lookup(&self.starts, c.add(site, 1)))
    }

    fn entry(&self, c: &Code, index: Value) -> Value {
        c.lookup(&self.entries, index)
    }
}
