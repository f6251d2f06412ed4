//! Moves to a neighbouring site.

use super::clauses::{FromClause, ToClause};
use super::origin::Origin;
use super::paths::Headings;
use crate::eval::moves::Generator;
use crate::game::Game;
use crate::optimise::masking::{Mask, SiteTest};
use crate::prelude::*;

ludemes!(
    /// Moves a piece one step, by default to any adjacent site. `stack:True` moves the whole stack.
    #[ludeme("move Step", "step", example = "(move Step Forward (to if:(is Empty (to))))")]
    fn step(
        b: &mut Builder,
        from: Option<FromClause>,
        directions: Option<Directions>,
        to: ToClause,
        #[named] stack: Option<bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let origin = Origin::new(b, from, stack);
        let headings = Headings::new(b, origin.space, origin.outside(directions));
        let open = SiteTest::of(&b.game, to.condition.as_ref(), Binding::To, origin.space);
        Ok(b.generator(then, Step { origin, headings, to, open }))
    }
);

struct Step {
    origin: Origin,
    headings: Headings,
    to: ToClause,
    open: Option<SiteTest>,
}

impl Step {
    #[inline]
    fn run(&self, ctx: &mut Ctx, nth: Option<u32>) {
        self.origin.each(ctx, |ctx, from| {
            self.headings.each_step(ctx, from, nth, |ctx, to| {
                ctx.bound[Binding::To] = to;
                if ctx.allows(&self.to.condition) {
                    let (mark, (action, head)) = (ctx.mark(), self.origin.carry(ctx, from, to, true));
                    self.to.apply.splice(ctx);
                    ctx.act(action);
                    ctx.emit(head, mark);
                }
            });
        });
    }
}

impl Generator for Step {
    fn generate(&self, ctx: &mut Ctx) {
        self.run(ctx, None);
    }

    fn width(&self, game: &Game) -> Option<u32> {
        self.headings.most_steps(&game.equipment.board, game.traits.rotating).filter(|_| self.origin.is_one_site())
    }

    fn generate_nth(&self, ctx: &mut Ctx, nth: u32) {
        self.run(ctx, Some(nth));
    }

    fn has_origins(&self) -> bool {
        self.origin.is_the_piece() && self.open.is_some()
    }

    fn origins(&self, ctx: &mut Ctx, what: u16) -> Mask {
        self.headings
            .step_shifts(ctx.game, what)
            .map_or(Mask::MAX, |shifts| shifts.reaching(SiteTest::allowed(&self.open, ctx)))
    }

    fn add_targets(&self, game: &Game, what: u16, from: i32, targets: &mut SiteSet) -> Option<()> {
        self.origin.is_the_piece().then(|| self.headings.add_targets(game, what, from, false, targets))?
    }
}
