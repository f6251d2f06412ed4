//! Moves that change nothing by themselves: choosing sites, and passing.

use super::clauses::{Apply, FromClause, ToClause};
use super::from_to::Ends;
use crate::eval::moves::Generator;
use crate::game::Game;
use crate::ludemes::cards::blind::Reach;
use crate::optimise::known::Known;
use crate::optimise::sampling::outline::Outline;
use crate::prelude::*;

ludemes!(
    /// Chooses a site, or a pair of sites, for `then` to act on as `(last From)` and `(last To)`.
    ///
    /// In a simultaneous game the role says whose move it is.
    #[ludeme("move Select", "select", example = "(move Select (from (sites Empty)) (then (add (to (last To)))))")]
    fn select(
        b: &mut Builder,
        from: FromClause,
        to: Option<ToClause>,
        mover: Option<Role>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let is_pair = to.is_some();
        b.game.cards.may_unsort_hands = true;
        let to = to.unwrap_or_else(|| {
            let sites = Sites::One(b.bound(Binding::From));
            ToClause {
                site_type: from.site_type,
                sites,
                level: None,
                rotations: None,
                condition: None,
                apply: Apply::default(),
            }
        });
        let ends = Ends::new(b, from, to, mover);
        Ok(b.generator(then, Select { ends, is_pair }))
    }

    /// Does nothing. A round of passes draws a game that has no dice, unless it says otherwise.
    #[ludeme("move Pass", "pass", example = "(move Pass)")]
    fn pass(b: &mut Builder, then: Option<Then>) -> Built<Moves> {
        b.game.traits.outlasts_passes |= b.players() == 1;
        let head = Head::nowhere(MoveKind::Pass, b.is_decision());
        Ok(b.generator(then, Pass(head)))
    }
);

struct Select {
    ends: Ends,
    is_pair: bool,
}

impl Select {
    /// The level that is chosen: the given one, or else the top.
    fn level(ctx: &mut Ctx, given: &Option<Int>, space: Space, site: i32) -> i16 {
        match given {
            _ if !ctx.state.pieces.is_stacking() => 0,
            Some(level) => level.eval(ctx).max(0) as i16,
            None => (ctx.height(space, site) - 1).max(0) as i16,
        }
    }

    #[inline]
    fn exists(space: Space, site: i32) -> bool {
        space.is_on_board(site) || (space.site_type == SiteType::Cell && space.slot(site).is_some())
    }

    /// Makes a site `(from)` and `(to)`, and tells whether it may be chosen.
    #[inline]
    fn enter(&self, ctx: &mut Ctx, from: i32) -> bool {
        (ctx.bound[Binding::From], ctx.bound[Binding::To]) = (from, from);
        ctx.allows(&self.ends.from.condition)
    }

    /// Emits the moves that begin with a site, or only that of one choice. It leaves bindings set.
    #[inline(always)]
    fn choose(&self, ctx: &mut Ctx, from: i32, choice: Option<i32>) {
        let ends = &self.ends;
        if !Self::exists(ends.from_space, from) {
            return;
        }
        let from_level = Self::level(ctx, &ends.from.level, ends.from_space, from);
        if !self.enter(ctx, from) {
            return;
        }
        let emit = |ctx: &mut Ctx, to, to_level| {
            let head = ends.head(ctx, MoveKind::Select, from, to);
            let mark = ctx.mark();
            ctx.reach(Slot(from as u32), from_level.into(), Reach::of(&ends.from.level));
            if to != from {
                ctx.reach(Slot(to as u32), i32::from(to_level), Reach::of(&ends.to.level));
            }
            ctx.offer(Head { from_level, to_level, ..head }, mark, None);
        };
        if !self.is_pair {
            return emit(ctx, from, from_level);
        }
        ends.each_target(ctx, choice, |ctx, to| {
            let to_level = Self::level(ctx, &ends.to.level, ends.to_space, to);
            ctx.bound[Binding::To] = to;
            if Self::exists(ends.to_space, to) && ctx.allows(&ends.to.condition) {
                emit(ctx, to, to_level);
            }
        });
    }
}

impl Generator for Select {
    fn generate(&self, ctx: &mut Ctx) {
        self.ends.from.sites.each(ctx, |ctx, site| ctx.scoped(|ctx| self.choose(ctx, site, None)));
    }

    fn width(&self, _: &Game) -> Option<u32> {
        self.ends.is_one_move().then_some(1)
    }

    fn outline(&self, known: Known, _: Option<u16>) -> Option<Outline<'_>> {
        self.ends.outline(known)
    }

    fn departs(&self, ctx: &mut Ctx, origin: i32) -> bool {
        let site = self.ends.start(ctx, origin);
        Self::exists(self.ends.from_space, site) && self.enter(ctx, site)
    }

    fn attempt(&self, ctx: &mut Ctx, origin: i32, choice: i32) {
        let site = self.ends.start(ctx, origin);
        self.choose(ctx, site, Some(choice));
    }
}

struct Pass(Head);

impl Generator for Pass {
    fn generate(&self, ctx: &mut Ctx) {
        ctx.offer(self.0, ctx.mark(), None);
    }

    fn width(&self, _: &Game) -> Option<u32> {
        Some(1)
    }

    fn outline(&self, _: Known, _: Option<u16>) -> Option<Outline<'_>> {
        Some(Outline::Certain)
    }
}
