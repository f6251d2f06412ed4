//! The steps and rays that a movement follows from each site, tabulated on first use.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::eval::directions::{DirectionList, Outlook};
use crate::eval::moves::pick;
use crate::eval::output::Want;
use crate::game::Game;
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

    pub(crate) fn longest(&self) -> u32 {
        self.ends.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0)
    }
}

/// The paths in some fixed directions.
struct Paths {
    site_type: SiteType,
    directions: DirectionList,
    steps: OnceLock<Option<PerSite<u32>>>,
    rays: OnceLock<Option<Arc<Rays>>>,
}

pub(crate) struct Rays {
    /// The sites of every ray, each after its origin.
    pub(crate) sites: Vec<u32>,
    /// Where each ray from a site begins and ends among them.
    pub(crate) bounds: PerSite<(u32, u32)>,
    /// The sites on any ray from each site.
    reach: Vec<SiteSet>,
    /// The most sites, origins left out, on the rays of one site.
    most_sites: u32,
}

impl Rays {
    /// The rays from a site, each of which begins with it.
    #[inline]
    pub(crate) fn from(&self, site: i32) -> impl Iterator<Item = &[u32]> {
        self.bounds.at(site).iter().map(|&(start, end)| &self.sites[start as usize..end as usize])
    }
}

/// The sites one step away, each once.
fn steps_from(board: &Topology, site_type: SiteType, site: u32, directions: &[Direction]) -> SmallVec<[u32; 16]> {
    let mut steps = SmallVec::new();
    for &step in directions.iter().flat_map(|&direction| board.steps(site_type, site, direction)) {
        if !steps.contains(&step) {
            steps.push(step);
        }
    }
    steps
}

impl Paths {
    fn new(site_type: SiteType, directions: DirectionList) -> Self {
        Self { site_type, directions, steps: OnceLock::new(), rays: OnceLock::new() }
    }

    #[inline]
    fn steps(&self, game: &Game) -> Option<&PerSite<u32>> {
        let (board, site_type) = (&game.equipment.board, self.site_type);
        let tabulate = || {
            let is_paid = game.affords(32 * board.count(site_type) * self.directions.len());
            is_paid.then(|| {
                PerSite::new(board.count(site_type), |site| steps_from(board, site_type, site, &self.directions))
            })
        };
        self.steps.get_or_init(tabulate).as_ref()
    }

    #[inline]
    fn rays(&self, game: &Game) -> Option<&Arc<Rays>> {
        self.rays
            .get_or_init(|| self.affords_rays(game).then(|| Arc::new(self.trace_rays(&game.equipment.board))))
            .as_ref()
    }

    fn affords_rays(&self, game: &Game) -> bool {
        let (board, sites) = (&game.equipment.board, game.equipment.board.count(self.site_type));
        let radials =
            |site| self.directions.iter().flat_map(move |&direction| board.radials(self.site_type, site, direction));
        game.affords(sites * (64 + sites / 8 + 8 * self.directions.len()))
            && game.affords((0..sites as u32).flat_map(radials).map(|radial| 8 + size_of_val(radial.sites)).sum())
    }

    fn trace_rays(&self, board: &Topology) -> Rays {
        let (mut sites, mut reach, mut most_sites) = (Vec::new(), Vec::new(), 0);
        let bounds = PerSite::new(board.count(self.site_type), |site| {
            let (first, mut bounds) = (sites.len(), Vec::new());
            for radial in self.directions.iter().flat_map(|&direction| board.radials(self.site_type, site, direction)) {
                bounds.push((sites.len() as u32, (sites.len() + radial.sites.len()) as u32));
                sites.extend_from_slice(radial.sites);
            }
            reach.push(SiteSet::from(&sites[first..]));
            most_sites = most_sites.max((sites.len() - first - bounds.len()) as u32);
            bounds
        });
        Rays { sites, bounds, reach, most_sites }
    }
}

/// Movements in the same directions share their tables.
#[derive(Default)]
struct KnownPaths(FxHashMap<(SiteType, DirectionList), Arc<Paths>>);

/// The directions of one movement.
pub(crate) struct Headings {
    pub(crate) space: Space,
    directions: Directions,
    /// One entry if the directions are absolute, one for each component if they follow its facing, and otherwise none.
    tables: Vec<Arc<Paths>>,
}

impl Headings {
    pub(crate) fn new(b: &mut Builder, space: Space, directions: Option<Directions>) -> Self {
        let directions = Directions::or_adjacent(directions);
        let lists: Vec<DirectionList> = match &directions {
            Directions::Absolute(list) => vec![SmallVec::from_slice(list)],
            Directions::Relative(relative, relation) => {
                let supported = b.board().supported_directions(space.site_type, *relation);
                let facings = b
                    .equipment()
                    .components
                    .iter()
                    .take_while(|_| b.spend(16 * relative.len()))
                    .map(|component| component.facing.unwrap_or(Direction::N));
                facings
                    .map(|facing| relative.iter().flat_map(|direction| direction.resolve(facing, supported)).collect())
                    .collect()
            }
            Directions::Custom(_) => Vec::new(),
        };
        let (known, site_type) = (&mut b.shared::<KnownPaths>().0, space.site_type);
        let table = |directions: DirectionList| {
            let entry = known.entry((site_type, directions.clone()));
            Arc::clone(entry.or_insert_with(|| Arc::new(Paths::new(site_type, directions))))
        };
        Self { space, directions, tables: lists.into_iter().map(table).collect() }
    }

    #[inline]
    fn table(&self, ctx: &Ctx, site: i32) -> Option<&Paths> {
        if let Directions::Absolute(_) = self.directions {
            return self.tables.first().map(|paths| &**paths);
        }
        let piece = ctx.piece(self.space, site);
        self.tables.get(usize::from(piece.what)).filter(|_| piece.rotation == 0).map(|paths| &**paths)
    }

    fn resolve(&self, ctx: &mut Ctx, site: i32) -> DirectionList {
        self.directions.resolve(ctx, Outlook { space: self.space, site, facing: None, rotation: None })
    }

    /// Visits the sites one step from `site`, or only the `nth` of them.
    #[inline]
    pub(crate) fn each_step<'a>(
        &self,
        ctx: &mut Ctx<'a>,
        site: i32,
        nth: Option<u32>,
        mut visit: impl FnMut(&mut Ctx<'a>, i32),
    ) {
        let worked_out;
        let steps = match self.table(ctx, site).and_then(|paths| paths.steps(ctx.game)) {
            Some(steps) => steps.at(site),
            None => {
                worked_out = steps_from(ctx.board(), self.space.site_type, site as u32, &self.resolve(ctx, site));
                &worked_out[..]
            }
        };
        ctx.spend(steps.len());
        for &step in pick(steps, nth) {
            if ctx.may_reach(step as i32) {
                visit(ctx, step as i32);
            }
        }
    }

    /// Visits the rays from `site`, each of which begins with it.
    #[inline]
    pub(crate) fn each_ray<'a>(&self, ctx: &mut Ctx<'a>, site: i32, mut visit: impl FnMut(&mut Ctx<'a>, &[u32])) {
        let Some(rays) = self.table(ctx, site).and_then(|paths| paths.rays(ctx.game)) else {
            for direction in self.resolve(ctx, site) {
                ctx.radials(self.space.site_type, site as u32, direction).for_each(|radial| visit(ctx, radial.sites));
            }
            return;
        };

        let target = if let Want::Reaching(target) = ctx.want() { Some(target) } else { None };
        if target.is_some_and(|target| !rays.reach.get(site as usize).is_some_and(|reach| reach.contains(target))) {
            return;
        }
        for ray in rays.from(site) {
            if !ctx.enough() && ctx.spend(ray.len()) && target.is_none_or(|target| ray.contains(&(target as u32))) {
                visit(ctx, ray);
            }
        }
    }

    /// Visits the one ray that holds the `nth` of all the sites on the rays from `site`, with that site's distance.
    #[inline]
    pub(crate) fn ray_of_nth<'a>(
        &self,
        ctx: &mut Ctx<'a>,
        site: i32,
        nth: u32,
        mut visit: impl FnMut(&mut Ctx<'a>, &[u32], usize),
    ) {
        let Some(rays) = self.table(ctx, site).and_then(|paths| paths.rays(ctx.game)) else { return };
        let mut rest = nth;
        for &(start, end) in rays.bounds.at(site) {
            match rest.checked_sub(end - start - 1) {
                Some(later) => rest = later,
                None => return visit(ctx, &rays.sites[start as usize..end as usize], rest as usize + 1),
            }
        }
    }

    /// The sites that steps lead to from `seed`, through sites that `belongs` accepts.
    pub(crate) fn flood(&self, ctx: &mut Ctx, seed: i32, belongs: impl Fn(&mut Ctx, i32) -> bool) -> SiteSet {
        let (mut group, mut open): (SiteSet, SmallVec<[i32; 32]>) = (std::iter::once(seed).collect(), smallvec![seed]);
        while let Some(site) = open.pop().filter(|_| ctx.spend(16)) {
            for step in steps_from(ctx.board(), self.space.site_type, site as u32, &self.resolve(ctx, site)) {
                if !group.contains(step as i32) && belongs(ctx, step as i32) {
                    group.insert(step as i32);
                    open.push(step as i32);
                }
            }
        }
        group
    }

    /// The table of a component, or of any, if it holds wherever the component stands.
    #[inline]
    fn table_of(&self, game: &Game, what: Option<u16>) -> Option<&Paths> {
        let is_absolute = matches!(self.directions, Directions::Absolute(_));
        self.tables
            .get(if is_absolute { 0 } else { what?.into() })
            .filter(|_| is_absolute || !game.traits.rotating)
            .map(|paths| &**paths)
    }

    /// The steps of a component, or of any, from every site.
    pub(crate) fn steps_of(&self, game: &Game, what: Option<u16>) -> Option<&PerSite<u32>> {
        self.table_of(game, what)?.steps(game)
    }

    /// The rays of a component, or of any, from every site.
    pub(crate) fn rays_of(&self, game: &Game, what: Option<u16>) -> Option<&Arc<Rays>> {
        self.table_of(game, what)?.rays(game)
    }

    /// Adds the sites that are a step away from a component on `site`, and with `along_rays` those further on.
    pub(crate) fn add_targets(
        &self,
        game: &Game,
        what: u16,
        site: i32,
        along_rays: bool,
        targets: &mut SiteSet,
    ) -> Option<()> {
        let paths = self.table_of(game, Some(what))?;
        targets.extend(paths.steps(game)?.at(site).iter().map(|&to| to as i32));
        if along_rays {
            targets.unite(paths.rays(game)?.reach.get(site as usize)?.words());
        }
        Some(())
    }

    pub(crate) fn most_steps(&self, game: &Game, rotates: bool) -> Option<u32> {
        self.most(rotates, |paths| Some(paths.steps(game)?.longest()))
    }

    pub(crate) fn most_rays(&self, game: &Game, rotates: bool) -> Option<u32> {
        self.most(rotates, |paths| Some(paths.rays(game)?.bounds.longest()))
    }

    pub(crate) fn most_ray_sites(&self, game: &Game, rotates: bool) -> Option<u32> {
        self.most(rotates, |paths| Some(paths.rays(game)?.most_sites))
    }

    /// The greatest measure of any table, if the tables cover every case.
    fn most(&self, rotates: bool, measure: impl Fn(&Paths) -> Option<u32>) -> Option<u32> {
        let is_covered = !rotates || matches!(self.directions, Directions::Absolute(_));
        let (first, others) = self.tables.split_first().filter(|_| is_covered)?;
        others.iter().try_fold(measure(first)?, |most, paths| {
            if Arc::ptr_eq(paths, first) { Some(most) } else { Some(most.max(measure(paths)?)) }
        })
    }
}

impl Ctx<'_> {
    /// Whether a move to `site` could still matter to the question being asked.
    #[inline]
    pub(crate) fn may_reach(&self, site: i32) -> bool {
        !self.enough() && !matches!(self.want(), Want::Reaching(target) if target != site)
    }
}
