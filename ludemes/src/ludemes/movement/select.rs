//! Moves that change nothing by themselves: choosing sites, and passing.

use super::clauses::{Apply, FromClause, ToClause};
use super::from_to::Ends;
use crate::eval::moves::Generator;
use crate::game::Game;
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
}

impl Generator for Select {
    fn generate(&self, ctx: &mut Ctx) {
        self.ends.from.sites.each(ctx, |ctx, site| self.generate_at(ctx, site, None));
    }

    fn width(&self, _: &Game) -> Option<u32> {
        self.ends.is_one_move().then_some(1)
    }

    fn spread(&self, ctx: &mut Ctx) -> Option<(SiteSet, u32)> {
        self.ends.spread(ctx)
    }

    fn generate_at(&self, ctx: &mut Ctx, from: i32, nth: Option<u32>) {
        let ends = &self.ends;
        let exists = |space: Space, site| {
            space.is_on_board(site) || (space.site_type == SiteType::Cell && space.slot(site).is_some())
        };
        if !exists(ends.from_space, from) {
            return;
        }
        let from_level = Self::level(ctx, &ends.from.level, ends.from_space, from);
        ctx.scoped(|ctx| {
            (ctx.bound[Binding::From], ctx.bound[Binding::To]) = (from, from);
            if !ctx.allows(&ends.from.condition) {
                return;
            }
            ends.each_target(ctx, nth, |ctx, to| {
                let to_level =
                    if self.is_pair { Self::level(ctx, &ends.to.level, ends.to_space, to) } else { from_level };
                ctx.bound[Binding::To] = to;
                if exists(ends.to_space, to) && ctx.allows(&ends.to.condition) {
                    let head = ends.head(ctx, MoveKind::Select, from, to);
                    ctx.emit_all(Head { from_level, to_level, ..head }, &[]);
                }
            });
        });
    }
}

struct Pass(Head);

impl Generator for Pass {
    fn generate(&self, ctx: &mut Ctx) {
        ctx.emit_all(self.0, &[]);
    }

    fn width(&self, _: &Game) -> Option<u32> {
        Some(1)
    }
}
