//! Moves to a neighbouring site.

use super::clauses::{FromClause, ToClause};
use super::origin::Origin;
use super::paths::Headings;
use crate::eval::moves::Generator;
use crate::game::Game;
use crate::optimise::known::Known;
use crate::optimise::sampling::outline::Outline;
use crate::optimise::sampling::routes::Routes;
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
        Ok(b.generator(then, Step { origin, headings, to }))
    }
);

struct Step {
    origin: Origin,
    headings: Headings,
    to: ToClause,
}

impl Step {
    #[inline]
    fn run(&self, ctx: &mut Ctx, nth: Option<u32>) {
        self.origin.each(ctx, |ctx, from| {
            self.headings.each_step(ctx, from, nth, |ctx, to| {
                ctx.bound[Binding::To] = to;
                if ctx.allows(&self.to.condition) {
                    self.origin.emit(ctx, [from, to], true, &self.to.apply);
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
        self.headings.most_steps(game, game.traits.rotating).filter(|_| self.origin.is_one_site())
    }

    fn generate_nth(&self, ctx: &mut Ctx, nth: u32) {
        self.run(ctx, Some(nth));
    }

    fn outline(&self, known: Known, what: Option<u16>) -> Option<Outline<'_>> {
        let (from, steps) = (self.origin.site()?, self.headings.steps_of(known.game, what)?);
        Some(Outline::Routes {
            from,
            routes: Routes::steps(known, self.origin.space, steps, self.to.condition.as_ref()),
        })
    }

    fn travel(&self, ctx: &mut Ctx, path: &[u32], is_sifted: bool) {
        self.origin.jump(ctx, path, is_sifted, true, &self.to);
    }

    fn trusts_sieves(&self) -> bool {
        self.origin.is_unconditional()
    }

    fn add_targets(&self, game: &Game, what: u16, from: i32, targets: &mut SiteSet) -> Option<()> {
        self.origin.is_the_piece().then(|| self.headings.add_targets(game, what, from, false, targets))?
    }
}
