//! Distances between sites, over the whole board or by the steps that a rule allows.

use std::sync::atomic::{AtomicUsize, Ordering};

use ludii_engine::site_set::Bits;

use super::groups::Links;
use crate::ludemes::movement::clauses::{FromClause, ToClause};
use crate::ludemes::regions::site_table::SiteTable;
use crate::prelude::*;

/// What a distance takes from a `(step …)`: its directions, and the condition on where it lands.
pub(crate) struct Stride {
    directions: Option<Directions>,
    condition: Option<Bool>,
}

class!(Stride = "step");

/// A board keeps the distances between all its sites, which takes too much memory if it has more than this many.
const MOST_SITES_KEPT: usize = 4_096;

ludemes!(
    /// The steps by which a distance is measured. Only the directions and the condition of the `to` clause count.
    #[ludeme("step", example = "(step Orthogonal (to if:True))")]
    fn stride(
        _: &mut Builder,
        _from: Option<FromClause>,
        directions: Option<Directions>,
        to: ToClause,
        #[named] _stack: Option<bool>,
        _then: Option<Then>,
    ) -> Built<Stride> {
        Ok(Stride { directions, condition: to.condition })
    }

    /// The fewest steps from a site to another, or to the nearest of a region. It is 0 if either is `Off` or empty.
    ///
    /// With a `(step …)` only its steps are taken, and a goal out of their reach gives `Infinity`. `newRotation:` turns
    /// the piece before each further step, and sees its rotation as `(value)`.
    #[ludeme("count Steps", example = "(count Steps Orthogonal 0 9)")]
    fn count_steps(
        b: &mut Builder,
        site_type: Option<SiteType>,
        relation: Option<Relation>,
        step: Option<Stride>,
        #[named] new_rotation: Option<Int>,
        from: Int,
        to: Sites,
    ) -> Built<Int> {
        let measure = Measure::new(b, site_type, relation, step, new_rotation);
        Ok(b.pure(move |c| {
            let (from, goals) = (from.lower(c), to.lower(c));
            c.branch(
                c.or(c.lt(from, 0), c.is_empty(goals)),
                || 0,
                || match &measure {
                    Measure::Board(metric) => metric.distance(c, from, goals),
                    Measure::Steps(search) => search.distance(c, from, goals),
                },
            )
        }))
    }

    /// The sites whose distance from a site is in a range, which must not start below 0.
    ///
    /// With a `(step …)` only its steps are taken, as for `count Steps`, and the site itself is left out.
    #[ludeme("sites Distance", example = "(sites Distance from:0 (range 1 2))")]
    fn sites_distance(
        b: &mut Builder,
        site_type: Option<SiteType>,
        relation: Option<Relation>,
        step: Option<Stride>,
        #[named] new_rotation: Option<Int>,
        #[named] from: Int,
        distance: Range,
    ) -> Built<Region> {
        let measure = Measure::new(b, site_type, relation, step, new_rotation);
        let table = if let Measure::Board(metric) = &measure { metric.table(&distance) } else { None };
        Ok(b.pure(move |c| {
            let (from, (min, max)) = (from.lower(c), distance.lower(c));
            c.branch(
                c.lt(min, 0),
                || c.empty(),
                || match (&measure, &table) {
                    (_, Some(table)) => table.at(c, from),
                    (Measure::Board(metric), _) => metric.within(c, [from, min, max]),
                    (Measure::Steps(search), _) => search.within(c, from, min, max),
                },
            )
        }))
    }
);

enum Measure {
    Board(Metric),
    Steps(Box<Search>),
}

impl Measure {
    fn new(
        b: &mut Builder,
        site_type: Option<SiteType>,
        relation: Option<Relation>,
        step: Option<Stride>,
        new_rotation: Option<Int>,
    ) -> Self {
        match step {
            Some(step) => Self::Steps(Box::new(Search::new(b, site_type, step, new_rotation))),
            None => Self::Board(Metric::new(b, site_type, relation.unwrap_or(Relation::Adjacent))),
        }
    }
}

/// Ludii keeps one table of distances for a game, for the first of these relations that any of its rules names.
const PRECEDENCE: [Relation; 5] =
    [Relation::Adjacent, Relation::All, Relation::OffDiagonal, Relation::Diagonal, Relation::Orthogonal];

/// The game's index in [`PRECEDENCE`]. It changes only while the game is compiled.
#[derive(Clone)]
struct SharedRelation(Arc<AtomicUsize>);

impl Default for SharedRelation {
    fn default() -> Self {
        Self(Arc::new(AtomicUsize::new(PRECEDENCE.len() - 1)))
    }
}

/// Distances on the empty board.
#[derive(Clone)]
struct Metric {
    space: Space,
    relation: SharedRelation,
}

impl Metric {
    fn new(b: &mut Builder, site_type: Option<SiteType>, relation: Relation) -> Self {
        let rank = PRECEDENCE.iter().position(|&other| other == relation).unwrap_or(0);
        if rank > 0 {
            // A later rule may still overrule the relation, so nothing may be folded yet.
            b.reads(Reads::STATE);
        }
        let relation = b.shared::<SharedRelation>().clone();
        relation.0.fetch_min(rank, Ordering::Relaxed);
        Self { space: b.equipment().space(b.site_type(site_type)), relation }
    }

    fn relation(&self) -> Relation {
        PRECEDENCE[self.relation.0.load(Ordering::Relaxed)]
    }

    /// A site that cannot be reached is at distance 0.
    #[inline]
    fn distances<'a>(&self, ctx: &Ctx<'a>, from: i32) -> impl Fn(i32) -> i32 + use<'a> {
        let (board, site_type, relation) = (ctx.board(), self.space.site_type, self.relation());
        let searched = (self.space.len() > MOST_SITES_KEPT).then(|| ctx.distances(site_type, relation, [from as u32]));
        move |to| {
            let distance = match &searched {
                Some(distances) => distances.get(to as usize).copied().flatten(),
                None => board.distance(site_type, relation, from as u32, to as u32),
            };
            distance.unwrap_or(0) as i32
        }
    }

    fn distance(&self, c: &Code, from: Value, goals: Value) -> Value {
        let metric = self.clone();
        c.intrinsic_on_sets("distance", Effects::Reads, ([from], &[goals]), move |ctx, [from], goals| {
            Bits::new(goals).take_while(|_| ctx.spend(2)).map(metric.distances(ctx, from)).min().unwrap_or(0)
        })
    }

    fn within(&self, c: &Code, from_min_max: [Value; 3]) -> Value {
        let metric = self.clone();
        c.intrinsic("within", Effects::Reads, from_min_max, move |ctx, [from, min, max]| {
            if !metric.space.is_on_board(from) || !ctx.spend(4 * metric.space.len()) {
                return SiteSet::new();
            }
            sites_within(metric.space, from, (min, max), metric.distances(ctx, from))
        })
    }

    /// What [`Self::within`] gives for each site, if the range is known before play.
    fn table(&self, range: &Range) -> Option<Arc<SiteTable>> {
        let range = (range.min.constant()?, range.max.as_ref().unwrap_or(&range.min).constant()?);
        let (metric, space) = (self.clone(), self.space);
        (space.len() <= MOST_SITES_KEPT).then(|| {
            SiteTable::new(("within", space.len()), 4 * space.len(), move |board, from| {
                let distance = |to: i32| board.distance(space.site_type, metric.relation(), from, to as u32);
                sites_within(space, from as i32, range, |to| distance(to).unwrap_or(0) as i32)
            })
        })
    }
}

fn sites_within(space: Space, from: i32, (min, max): (i32, i32), distance_of: impl Fn(i32) -> i32) -> SiteSet {
    // Ludii's horizon grows by one for each site beyond it, and so may fall short of the farthest sites.
    let (mut sites, mut horizon) = (space.board_sites(), 0);
    sites.retain(|site| {
        let distance = distance_of(site);
        horizon += i32::from(horizon < distance);
        (min..=max).contains(&distance) && (distance > 0 || site == from)
    });
    if horizon < max {
        sites.retain(|site| distance_of(site) <= horizon);
    }
    sites
}

/// A breadth-first search by the steps that a rule allows. Its condition sees each as `(from)` and `(to)`.
struct Search {
    links: Links,
    condition: Option<Bool>,
    new_rotation: Option<Int>,
}

impl Search {
    fn new(b: &mut Builder, site_type: Option<SiteType>, step: Stride, new_rotation: Option<Int>) -> Self {
        b.reads(Reads::STATE);
        Self { links: Links::new(b, site_type, step.directions), condition: step.condition, new_rotation }
    }

    /// The fewest steps to any of some sites, or `Infinity`.
    fn distance(&self, c: &Code, from: Value, goals: Value) -> Value {
        let search = || {
            let found = c.local(INFINITY);
            self.spread(c, from, |steps, ring| {
                let has_arrived = c.overlap(ring, goals);
                c.set(found, c.select(has_arrived, steps, INFINITY));
                c.not(has_arrived)
            });
            c.get(found)
        };
        c.branch(c.and(c.contains(goals, from), c.is_on_board(self.links.space, from)), || 0, search)
    }

    /// The sites that take from `min` to `max` steps to reach. The first step is taken even if `max` is less than 1.
    fn within(&self, c: &Code, from: Value, min: Value, max: Value) -> Value {
        let sites = c.local(c.empty());
        self.spread(c, from, |steps, ring| {
            c.when(c.ge(steps, min), || c.set(sites, c.or(c.get(sites), ring)));
            c.lt(steps, max)
        });
        c.get(sites)
    }

    /// Shows `go_on` the sites that are first reached with one step, then two, and so on while it agrees.
    fn spread(&self, c: &Code, from: Value, go_on: impl FnOnce(Value, Value) -> Value) {
        let (space, condition) = (self.links.space, self.condition.as_ref());
        let is_alike = self.links.table().is_some()
            && !condition.is_some_and(|condition| condition.reads.any_of(Reads::CHANCE | Binding::From));
        let (taken, rotation) = (c.local(0), c.local(c.field(Field::Rotation, space, from)));
        let site_by_site = |ring, reached, steps| {
            let next = c.local(c.empty());
            c.each(c.place(), ring, true, |site| {
                if let Some(turn) = &self.new_rotation {
                    c.when(c.gt(steps, 1), || {
                        c.set(rotation, c.with(Binding::Value, c.get(rotation), || turn.lower(c)))
                    });
                }
                let targets = c.with(Binding::From, site, || {
                    let seen =
                        self.links.seen_from(c, site, Some([c.field(Field::What, space, from), c.get(rotation)]));
                    c.meeting(c.without(seen, c.or(reached, c.get(next))), Binding::To, condition)
                });
                c.set(next, c.or(c.get(next), targets));
            });
            c.get(next)
        };
        c.search_outwards(c.and(c.single(from), c.whole_board(space)), |ring, reached| {
            let steps = c.add(c.get(taken), 1);
            c.set(taken, steps);
            let next = match is_alike {
                true => c.meeting(c.without(self.links.around(c, ring), reached), Binding::To, condition),
                false => site_by_site(ring, reached, steps),
            };
            c.select(go_on(steps, next), next, c.empty())
        });
    }
}

impl Ctx<'_> {
    /// For each site, the fewest steps that lead to it from any of some origins.
    pub(crate) fn distances(
        &self,
        site_type: SiteType,
        relation: Relation,
        origins: impl IntoIterator<Item = u32>,
    ) -> Vec<Option<u32>> {
        self.spend(self.board().count(site_type));
        self.board().distances(site_type, relation, origins, || self.spend(1))
    }
}
