//! Sets that follow from a site and the board alone, tabulated when a rule first needs them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use ludii_engine::ir::Table;
use ludii_engine::passes::Pass;
use rustc_hash::FxHashMap;

use crate::prelude::*;

/// With more offsets than this, looking each site up is quicker than shifting them all.
const MOST_SHIFTS: usize = 12;

/// An offset, and the sites whose sets hold the site that lies so much further on.
type Shift = (i32, Arc<SiteSet>);

type Entry = Box<dyn Fn(&Topology, u32) -> SiteSet + Send + Sync>;

/// What tells tables apart: what they hold, the type of their sites, some directions and a number.
pub(crate) type TableKey = (&'static str, SiteType, Arc<[Direction]>, i32);

/// A set for each site of the board. That of any other number is empty.
pub(crate) struct SiteTable {
    name: &'static str,
    sites: usize,
    /// The ticks of fuel for working out an entry, besides those for its sites.
    cost: usize,
    entry: Entry,
    table: OnceLock<Option<Arc<Table>>>,
    shifts: OnceLock<Option<Box<[Shift]>>>,
}

impl SiteTable {
    pub(crate) fn new(
        (name, sites): (&'static str, usize),
        cost: usize,
        entry: impl Fn(&Topology, u32) -> SiteSet + Send + Sync + 'static,
    ) -> Arc<Self> {
        let (cost, entry) = (cost + sites / 64, Box::new(entry));
        Arc::new(Self { name, sites, cost, entry, table: OnceLock::new(), shifts: OnceLock::new() })
    }

    /// A table of what lies near each site. Rules that ask for the same key share it.
    pub(crate) fn shared(
        b: &mut Builder,
        key: TableKey,
        entry: impl Fn(&Topology, u32) -> SiteSet + Send + Sync + 'static,
    ) -> Arc<Self> {
        let (extent, cost) = ((key.0, b.board().count(key.1)), 32 + 32 * key.2.len());
        let known = b.shared::<FxHashMap<TableKey, Arc<Self>>>();
        Arc::clone(known.entry(key).or_insert_with(|| Self::new(extent, cost, entry)))
    }

    pub(crate) fn cost(&self) -> usize {
        self.cost
    }

    pub(crate) fn entry(&self, board: &Topology, site: i32) -> SiteSet {
        if (site as usize) < self.sites { (self.entry)(board, site as u32) } else { SiteSet::new() }
    }

    /// An entry that is worked out ahead of play, if the game can afford that.
    fn paid_entry(&self, c: &Code, site: i32) -> Option<SiteSet> {
        let sites = c.game.affords(self.cost).then(|| self.entry(&c.game.equipment.board, site))?;
        c.game.affords(sites.bytes() + sites.len()).then_some(sites)
    }

    fn table(&self, c: &Code) -> Option<&Arc<Table>> {
        let tabulate = || {
            // A table that would use up all that the game can spare is not begun.
            c.game.affords(self.sites * (self.sites / 8)).then_some(())?;
            let sets: Option<Vec<_>> = (0..self.sites as i32).map(|site| self.paid_entry(c, site)).collect();
            sets.map(set_table)
        };
        self.table.get_or_init(tabulate).as_ref()
    }

    /// The table as a few shifts, which is what a regular board gives.
    fn shifts(&self, c: &Code) -> Option<&[Shift]> {
        let decompose = || {
            let mut sources = BTreeMap::<i32, SiteSet>::new();
            for site in 0..self.sites as i32 {
                for other in self.paid_entry(c, site)?.iter() {
                    sources.entry(other - site).or_default().insert(site);
                    (sources.len() <= MOST_SHIFTS).then_some(())?;
                }
            }
            Some(sources.into_iter().map(|(offset, sites)| (offset, Arc::new(sites))).collect())
        };
        c.game.passes.has(Pass::Shifting).then(|| self.shifts.get_or_init(decompose).as_deref())?
    }

    /// The set of a site.
    pub(crate) fn at(self: &Arc<Self>, c: &Code, site: Value) -> Value {
        if let Some(sites) = site.as_int().and_then(|site| self.paid_entry(c, site)) {
            return c.fixed(sites);
        }
        if let Some(table) = self.table(c) {
            return c.lookup(table, site);
        }
        let table = Arc::clone(self);
        c.intrinsic(self.name, Effects::Reads, [site], move |ctx, [site]| {
            let sites = table.entry(ctx.board(), site);
            ctx.spend(table.cost + sites.len());
            sites
        })
    }

    /// The union of the sets of some sites.
    pub(crate) fn over(self: &Arc<Self>, c: &Code, sites: Value) -> Value {
        let unite = |known: Arc<SiteSet>| {
            known.iter().try_fold(SiteSet::new(), |mut union, site| {
                union.unite(self.paid_entry(c, site)?.words());
                Some(union)
            })
        };
        if let Some(union) = c.constant_set(sites).and_then(unite) {
            return c.fixed(union);
        }
        let Some(shifts) = self.shifts(c) else { return c.union_over(sites, false, |site| self.at(c, site)) };
        let shifted = |(offset, sources): &Shift| c.shift(c.and(sites, c.sites(Arc::clone(sources))), *offset);
        shifts.iter().fold(c.empty(), |union, shift| c.or(union, shifted(shift)))
    }

    /// A site or a region as a set, and the union of the sets of its sites.
    pub(crate) fn of(self: &Arc<Self>, c: &Code, sites: &Sites) -> (Value, Value) {
        match sites {
            Sites::One(site) => {
                let site = site.lower(c);
                (c.single(site), self.at(c, site))
            }
            Sites::Many(region) => {
                let sites = region.lower(c);
                (sites, self.over(c, sites))
            }
        }
    }
}
