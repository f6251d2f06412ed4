//! Which sites are linked, for every ludeme that works with groups of connected sites.

use std::sync::OnceLock;

use ludii_engine::ir::Label;
use ludii_engine::passes::Pass;
use ludii_engine::site_set::Bits;
use rustc_hash::FxHashMap;

use crate::eval::directions::Outlook;
use crate::game::Game;
use crate::ludemes::regions::flood::{Neighbours, word};
use crate::ludemes::regions::site_table::SiteTable;
use crate::prelude::*;
use crate::state::turn::Players;

/// Which sites of the board are next to which.
#[derive(Clone)]
pub(crate) struct Links {
    pub(crate) space: Space,
    directions: Directions,
    /// What resolving the directions does and needs.
    call: (Effects, Reads),
    /// `None` if the directions depend on the position.
    fixed: Option<Arc<FixedLinks>>,
}

struct FixedLinks {
    table: Arc<SiteTable>,
    neighbours: OnceLock<Option<Arc<Neighbours>>>,
}

impl Links {
    /// The links in some directions, by default `Adjacent`.
    pub(crate) fn new(b: &mut Builder, site_type: Option<SiteType>, directions: Option<Directions>) -> Self {
        let (space, directions) = (b.space(site_type), Directions::or_adjacent(directions));
        let fixed = directions.absolute().map(|absolute| {
            let table = steps_table(b, space.site_type, absolute);
            let known = b.shared::<FxHashMap<(SiteType, Arc<[Direction]>), Arc<FixedLinks>>>();
            let entry = known.entry((space.site_type, Arc::clone(absolute)));
            Arc::clone(entry.or_insert_with(|| Arc::new(FixedLinks { table, neighbours: OnceLock::new() })))
        });
        Self { space, call: directions.call(b), directions, fixed }
    }

    /// The neighbours of each site, if they are known before play.
    pub(crate) fn table(&self) -> Option<&Arc<SiteTable>> {
        self.fixed.as_ref().map(|fixed| &fixed.table)
    }

    /// The masks for a flood, if the links are fixed and the board is not large.
    #[inline]
    pub(crate) fn neighbours(&self, game: &Game) -> Option<&Arc<Neighbours>> {
        let (fixed, sites) = (self.fixed.as_ref()?, self.space.len());
        let tabulate = || {
            (game.passes.has(Pass::Masking) && game.affords(sites * fixed.table.cost())).then_some(())?;
            Neighbours::new(&game.equipment.board, sites, &fixed.table).map(Arc::new)
        };
        fixed.neighbours.get_or_init(tabulate).as_ref()
    }

    /// The sites next to one. A site that is not on the board has none.
    pub(crate) fn next_to(&self, c: &Code, site: Value) -> Value {
        self.seen_from(c, site, None)
    }

    /// Like [`Self::next_to`], as a component with a rotation sees it, if these are given.
    pub(crate) fn seen_from(&self, c: &Code, site: Value, piece: Option<[Value; 2]>) -> Value {
        if let Some(table) = self.table() {
            return table.at(c, site);
        }
        let (space, directions, is_given) = (self.space, self.directions.clone(), piece.is_some());
        let [what, rotation] = piece.unwrap_or([0.into(); 2]);
        c.escape("steps", self.call, [site, what, rotation], move |ctx, [site, what, rotation]| {
            if !space.is_on_board(site) {
                return SiteSet::new();
            }
            let facing = ctx.equipment().component(what as u16).facing.filter(|_| is_given);
            let outlook = Outlook { space, site, facing, rotation: is_given.then_some(rotation) };
            steps(ctx.board(), space.site_type, site as u32, &directions.resolve(ctx, outlook))
        })
    }

    /// The sites that are next to any of a set.
    pub(crate) fn around(&self, c: &Code, sites: Value) -> Value {
        match self.table() {
            Some(table) => table.over(c, sites),
            None => c.union_over(sites, true, |site| self.next_to(c, site)),
        }
    }

    /// A site and all that can be reached from it through `members`. It is empty if the site is not on the board.
    pub(crate) fn group(&self, c: &Code, seed: Value, members: Value) -> Value {
        let Some(neighbours) = self.neighbours(c.game).cloned() else {
            return self.group_where(c, seed, |sites| c.and(sites, members));
        };
        c.intrinsic_on_sets("flood", Effects::Reads, ([seed], &[members]), move |ctx, [seed], members| {
            let group = neighbours.group(seed, members);
            ctx.spend(group.cost() + 4 * group.len());
            group
        })
    }

    /// Like [`Self::group`], where `admit` picks the members among some sites. It is asked only about those next to the group.
    pub(crate) fn group_where(&self, c: &Code, seed: Value, admit: impl FnOnce(Value) -> Value) -> Value {
        let seeds = c.and(c.single(seed), c.whole_board(self.space));
        let tested = c.local(seeds);
        c.search_outwards(seeds, |frontier, _| {
            let untested = c.without(self.around(c, frontier), c.get(tested));
            c.set(tested, c.or(c.get(tested), untested));
            admit(untested)
        })
    }

    /// Whether the [group](Self::group) of a site is next to any of some sites.
    pub(crate) fn borders_on(&self, c: &Code, seed: Value, members: Value, goal: Value) -> Value {
        let Some(neighbours) = self.neighbours(c.game).cloned() else {
            return c.overlap(self.around(c, self.group(c, seed, members)), goal);
        };
        c.or_else(c.overlap(self.next_to(c, seed), goal), || {
            c.intrinsic_on_sets("borders_on", Effects::Reads, ([seed], &[members, goal]), move |ctx, [seed], sets| {
                let (members, goal) = sets.split_at(sets.len() / 2);
                ctx.spend(64 * sets.len());
                neighbours.reaches(seed, members, |index| word(goal, index))
            })
        })
    }

    /// Whether the group of a site among `members` is next to a site that is not `occupied`, where that is quick to tell.
    #[inline]
    pub(crate) fn breathes(&self, ctx: &Ctx, start: i32, members: &[u64], occupied: &[u64]) -> Option<bool> {
        ctx.spend(128 * members.len());
        Some(self.neighbours(ctx.game)?.reaches(start, members, |index| !word(occupied, index)))
    }

    /// Gives `grow` the seeds on the board in rising order, but for those in a group that it has given before.
    pub(crate) fn each_group(&self, c: &Code, seeds: Value, grow: impl FnOnce(Value, Label) -> Value) {
        let waiting = c.local(c.and(seeds, c.whole_board(self.space)));
        c.repeat(c.place(), |exit| {
            let rest = c.get(waiting);
            c.leave_if(c.is_empty(rest), exit);
            let seed = c.first(rest);
            let group = grow(seed, exit);
            c.set(waiting, c.without(rest, c.or(group, c.single(seed))));
        });
    }

    /// Visits the groups of the mover's pieces, or those that start on a piece and whose sites meet a condition as `(to)`.
    ///
    /// Each is `(sites)` meanwhile, and its first site is `(from)`.
    pub(crate) fn each_bound_group(&self, c: &Code, condition: Option<&Bool>, visit: impl FnOnce(Value, Label)) {
        let belongs = |site| match condition {
            Some(condition) => c.with(Binding::To, site, || condition.lower(c)),
            None => c.eq(c.field(Field::Who, self.space, site), c.mover()),
        };
        let draws = condition.is_some_and(|condition| condition.reads.any_of(Reads::CHANCE));
        let is_relative = draws || condition.is_some_and(|condition| condition.reads.any_of(Binding::From));
        let seeds = if is_relative { c.taken(self.space) } else { c.filter(c.taken(self.space), false, belongs) };
        self.each_group(c, seeds, |seed, exit| {
            c.with(Binding::From, seed, || {
                let visit_group = || {
                    let group = self.group_where(c, seed, |sites| c.filter(sites, draws, belongs));
                    c.with(Binding::Region, group, || visit(seed, exit));
                    group
                };
                c.branch(if is_relative { belongs(seed) } else { true.into() }, visit_group, || c.empty())
            })
        });
    }
}

/// The sites one step from each site, in some directions.
pub(crate) fn steps_table(b: &mut Builder, site_type: SiteType, directions: &Arc<[Direction]>) -> Arc<SiteTable> {
    let (key, directions) = (("steps", site_type, Arc::clone(directions), 1), Arc::clone(directions));
    SiteTable::shared(b, key, move |board, site| steps(board, site_type, site, &directions))
}

fn steps(board: &Topology, site_type: SiteType, site: u32, directions: &[Direction]) -> SiteSet {
    directions.iter().flat_map(|&direction| board.steps(site_type, site, direction)).map(|&next| next as i32).collect()
}

impl Ctx<'_> {
    /// The sites where one of some owners has a piece at any level. Hands are among those of the default space only.
    pub(crate) fn sites_holding(&self, space: Space, owners: Players) -> SiteSet {
        let pieces = &self.state.pieces;
        let mut sites = SiteSet::new();
        if pieces.is_stacking() {
            let holds = |slot| self.stack(slot).iter().any(|piece| owners.contains(piece.who.into()));
            sites.unite(pieces.occupied(space));
            sites.retain(|site| space.slot(site).is_some_and(holds));
        } else {
            Bits::new(&[owners.0.into()]).for_each(|owner| sites.unite(pieces.owned_by(space, owner)));
        }
        sites
    }
}
