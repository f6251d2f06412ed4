//! Distances between sites, over the whole board or by the steps that a rule allows.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::groups::Links;
use crate::eval::directions::Outlook;
use crate::ludemes::movement::clauses::{FromClause, ToClause};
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
        Ok(b.pure_int(move |ctx| {
            let (from, goals) = (from.eval(ctx), to.eval(ctx));
            match &measure {
                _ if from < 0 || goals.is_empty() => 0,
                Measure::Board(metric) => {
                    let distance = metric.distances(ctx, from);
                    goals.iter().map(distance).min().unwrap_or(0)
                }
                Measure::Steps(search) => search.distance(ctx, from, &goals),
            }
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
        Ok(b.pure_region(move |ctx| {
            let (from, (min, max)) = (from.eval(ctx), distance.eval(ctx));
            match &measure {
                _ if min < 0 => SiteSet::new(),
                Measure::Board(metric) => metric.within(ctx, from, min, max),
                Measure::Steps(search) => search.within(ctx, from, min, max),
            }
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

    /// A site that cannot be reached is at distance 0.
    #[inline]
    fn distances<'a>(&self, ctx: &Ctx<'a>, from: i32) -> impl Fn(i32) -> i32 + use<'a> {
        let (board, site_type) = (ctx.board(), self.space.site_type);
        let relation = PRECEDENCE[self.relation.0.load(Ordering::Relaxed)];
        let searched = (self.space.len() > MOST_SITES_KEPT).then(|| ctx.distances(site_type, relation, [from as u32]));
        move |to| {
            let distance = match &searched {
                Some(distances) => distances.get(to as usize).copied().flatten(),
                None => board.distance(site_type, relation, from as u32, to as u32),
            };
            distance.unwrap_or(0) as i32
        }
    }

    fn within(&self, ctx: &Ctx, from: i32, min: i32, max: i32) -> SiteSet {
        if !self.space.is_on_board(from) || !ctx.spend(4 * self.space.len()) {
            return SiteSet::new();
        }
        let distance_of = self.distances(ctx, from);
        // Ludii's horizon grows by one for each site beyond it, and so may fall short of the farthest sites.
        let (mut sites, mut horizon) = (self.space.board_sites(), 0);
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
}

/// A breadth-first search by the steps that a rule allows. Its condition sees each as `(from)` and `(to)`.
pub(crate) struct Search {
    links: Links,
    condition: Option<Bool>,
    new_rotation: Option<Int>,
    span: Span,
}

impl Search {
    pub(crate) fn new(b: &mut Builder, site_type: Option<SiteType>, step: Stride, new_rotation: Option<Int>) -> Self {
        b.reads(Reads::STATE);
        let links = Links::new(b, site_type, step.directions);
        Self { links, condition: step.condition, new_rotation, span: b.span() }
    }

    /// The fewest steps to any of some sites, or `Infinity`.
    pub(crate) fn distance(&self, ctx: &mut Ctx, from: i32, goals: &SiteSet) -> i32 {
        if goals.contains(from) && self.links.space.is_on_board(from) {
            return 0;
        }
        let mut found = INFINITY;
        self.spread(ctx, from, |steps, ring| {
            if ring.intersects(goals.words()) {
                found = steps;
            }
            found == INFINITY
        });
        found
    }

    /// The sites that take from `min` to `max` steps to reach. The first step is taken even if `max` is less than 1.
    pub(crate) fn within(&self, ctx: &mut Ctx, from: i32, min: i32, max: i32) -> SiteSet {
        let mut sites = SiteSet::new();
        self.spread(ctx, from, |steps, ring| {
            if steps >= min {
                sites.unite(ring.words());
            }
            steps < max
        });
        sites
    }

    /// Shows `go_on` the sites that are first reached with one step, then two, and so on while it agrees.
    fn spread(&self, ctx: &mut Ctx, from: i32, mut go_on: impl FnMut(i32, &SiteSet) -> bool) {
        let (space, outer) = (self.links.space, ctx.bound);
        let piece = ctx.piece(space, from);
        let facing = ctx.equipment().component(piece.what).facing;
        let mut rotation = i32::from(piece.rotation);
        let mut ring: SiteSet = space.is_on_board(from).then_some(from).into_iter().collect();
        let mut reached = ring.clone();
        for steps in 1.. {
            let mut next = SiteSet::new();
            for site in ring.iter() {
                if !ctx.spend(4 * reached.words().len()) {
                    break;
                }
                if let Some(turn) = self.new_rotation.as_ref().filter(|_| steps > 1) {
                    ctx.bound = outer;
                    rotation = ctx.with(Binding::Value, rotation, |ctx| turn.eval(ctx));
                }
                ctx.bound[Binding::From] = site;
                let mut targets = self.links.seen_from(ctx, Outlook { space, site, facing, rotation: Some(rotation) });
                targets.subtract(reached.words());
                if let Some(condition) = &self.condition {
                    condition.filter(ctx, Binding::To, &mut targets);
                }
                reached.unite(targets.words());
                next.unite(targets.words());
            }
            ring = next;
            if ring.is_empty() || !ctx.burn(ring.len(), self.span) || !go_on(steps, &ring) {
                break;
            }
        }
        ctx.bound = outer;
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
        let mut distances = vec![None; self.board().count(site_type)];
        let mut frontier: VecDeque<_> = origins.into_iter().map(|origin| (origin, 0)).collect();
        self.spend(distances.len());
        while let Some((site, distance)) = frontier.pop_front().filter(|_| self.spend(1)) {
            if let Some(known @ None) = distances.get_mut(site as usize) {
                *known = Some(distance);
                frontier.extend(
                    self.board().neighbours(site_type, site, relation).iter().map(|&next| (next, distance + 1)),
                );
            }
        }
        distances
    }
}
