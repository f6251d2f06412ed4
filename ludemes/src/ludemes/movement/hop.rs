//! Moves over a hurdle of one or more pieces.

use std::ops::Range as Stretch;

use super::clauses::{BetweenClause, FromClause, ToClause};
use super::origin::Origin;
use super::paths::Headings;
use crate::eval::moves::Generator;
use crate::game::Game;
use crate::optimise::known::Known;
use crate::optimise::sampling::outline::Outline;
use crate::optimise::sampling::routes::Routes;
use crate::prelude::*;

ludemes!(
    /// Moves a piece in a straight line over a hurdle, by default of one site, to the site behind it.
    ///
    /// `between` gives the hurdle, its length, and how far the piece may travel before and after it over sites that meet
    /// the condition of `to`. If the `apply` of `to` has a condition, the hop must instead end on the first site beyond
    /// those, and that site must meet it. A hurdle of length 0 makes the hop a step.
    #[ludeme(
        "move Hop",
        "hop",
        example = "(move Hop (between if:(is Occupied (between)) (apply (remove (between)))) (to if:(is Empty (to))))"
    )]
    fn hop(
        b: &mut Builder,
        from: Option<FromClause>,
        directions: Option<Directions>,
        between: Option<BetweenClause>,
        to: ToClause,
        #[named] stack: Option<bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let origin = Origin::new(b, from.map(|from| FromClause { level: None, ..from }), stack);
        let headings = Headings::new(b, origin.space, origin.outside(directions));
        let between =
            between.unwrap_or_else(|| BetweenClause { condition: Some(b.truth(true)), ..BetweenClause::default() });
        Ok(b.generator(then, Hop { origin, headings, between, to }))
    }
);

struct Hop {
    origin: Origin,
    headings: Headings,
    between: BetweenClause,
    to: ToClause,
}

/// The distances of a hop in one position.
#[derive(Clone, Copy)]
struct Reach {
    before: i32,
    shortest: i32,
    longest: i32,
    after: i32,
}

impl Hop {
    #[inline]
    fn run(&self, ctx: &mut Ctx, nth: Option<u32>) {
        self.origin.each(ctx, |ctx, from| {
            let BetweenClause { before, range, after, .. } = &self.between;
            let (shortest, longest) = range.as_ref().map_or((1, 1), |range| range.eval(ctx));
            let mut distance = |given: &Option<Int>| given.as_ref().map_or(0, |distance| distance.eval(ctx));
            let reach = Reach { before: distance(before), shortest, longest, after: distance(after) };
            if shortest == 0 {
                self.headings.each_step(ctx, from, nth, |ctx, to| self.step(ctx, from, to));
            }
            if longest > 0 {
                let mut index = 0;
                self.headings.each_ray(ctx, from, |ctx, ray| {
                    if nth.is_none_or(|nth| nth == index) {
                        self.along(ctx, ray, reach);
                    }
                    index += 1;
                });
            }
        });
    }

    /// A hop over nothing. It takes the effect of `between` and not that of `to`.
    fn step(&self, ctx: &mut Ctx, from: i32, to: i32) {
        if self.may_land(ctx, to as u32) {
            self.origin.emit(ctx, [from, to], false, &self.between.apply);
        }
    }

    #[inline]
    fn is_hurdle(&self, ctx: &mut Ctx, site: u32) -> bool {
        ctx.bound[Binding::Between] = site as i32;
        ctx.affirms(&self.between.condition)
    }

    #[inline]
    fn may_land(&self, ctx: &mut Ctx, site: u32) -> bool {
        ctx.bound[Binding::To] = site as i32;
        ctx.allows(&self.to.condition)
    }

    #[inline]
    fn along(&self, ctx: &mut Ctx, ray: &[u32], reach: Reach) {
        for start in 1..ray.len() {
            if self.is_hurdle(ctx, ray[start]) {
                return self.over(ctx, ray, start, reach);
            }
            if start as i32 > reach.before || !self.may_land(ctx, ray[start]) {
                return;
            }
        }
    }

    /// Emits the hops over the hurdle that begins at `start`, and over each allowed part of it.
    fn over(&self, ctx: &mut Ctx, ray: &[u32], start: usize, reach: Reach) {
        let further =
            ray[start + 1..].iter().take(reach.longest as usize - 1).take_while(|&&site| self.is_hurdle(ctx, site));
        let full = 1 + further.count() as i32;
        for length in reach.shortest.max(-(start as i32))..=full {
            if !ctx.spend(1) {
                return;
            }
            let behind = (start as i32 + length) as usize;
            for landing in (behind..ray.len()).take(reach.after.max(0) as usize + 1) {
                let is_open = ctx.spend(1 + length.max(0) as usize) && self.may_land(ctx, ray[landing]);
                match &self.to.apply.condition {
                    None if is_open => self.emit(ctx, ray, start..behind, landing),
                    Some(stop) if !is_open && stop.eval(ctx) => self.emit(ctx, ray, 0..0, landing),
                    _ => {}
                }
                if !is_open {
                    break;
                }
            }
        }
    }

    #[inline]
    fn emit(&self, ctx: &mut Ctx, ray: &[u32], hurdle: Stretch<usize>, landing: usize) {
        let mark = ctx.mark();
        for index in hurdle.rev() {
            ctx.with(Binding::Between, ray[index] as i32, |ctx| self.between.apply.splice(ctx));
        }
        self.to.apply.splice_regardless(ctx);
        self.origin.carry_off(ctx, ray[0] as i32, ray[landing] as i32, false, mark);
    }
}

impl Generator for Hop {
    fn generate(&self, ctx: &mut Ctx) {
        self.run(ctx, None);
    }

    /// A hurdle of one exact length with no travel after it leaves one candidate for each ray, or for each step.
    fn width(&self, game: &Game) -> Option<u32> {
        let BetweenClause { range, after, .. } = &self.between;
        let is_exact =
            range.as_ref().is_none_or(|range| range.max.is_none()) && after.is_none() && self.origin.is_one_site();
        let rotates = game.traits.rotating;
        Some(self.headings.most_rays(game, rotates).filter(|_| is_exact)?.max(self.headings.most_steps(game, rotates)?))
    }

    fn generate_nth(&self, ctx: &mut Ctx, nth: u32) {
        self.run(ctx, Some(nth));
    }

    /// Only a hop over one site, from next to it to the site behind, has routes.
    fn outline(&self, known: Known, what: Option<u16>) -> Option<Outline<'_>> {
        let BetweenClause { before, range, after, condition, .. } = &self.between;
        let is_zero = |given: &Option<Int>| given.as_ref().is_none_or(|distance| known.int(distance) == Some(0));
        let is_short = is_zero(before) && is_zero(after) && known.range(range.as_ref(), (1, 1)) == Some((1, 1));
        let (space, from) =
            (self.origin.space, self.origin.site().filter(|_| is_short && self.to.apply.condition.is_none())?);
        let hurdles = known.sieve(Some(condition.as_ref()?), Binding::Between, space);
        let open = known.sieve(self.to.condition.as_ref(), Binding::To, space);
        Some(Outline::Routes {
            from,
            routes: Routes::hops(space, self.headings.rays_of(known.game, what)?, hurdles, open)?,
        })
    }

    fn travel(&self, ctx: &mut Ctx, path: &[u32], is_sifted: bool) {
        if let [from, over, to] = *path
            && self.origin.enter(ctx, from)
            && (is_sifted || (self.is_hurdle(ctx, over) && self.may_land(ctx, to)))
        {
            (ctx.bound[Binding::Between], ctx.bound[Binding::To]) = (over as i32, to as i32);
            self.emit(ctx, path, 1..2, 2);
        }
    }

    fn trusts_sieves(&self) -> bool {
        self.origin.is_unconditional()
    }

    fn add_targets(&self, game: &Game, what: u16, from: i32, targets: &mut SiteSet) -> Option<()> {
        self.origin.is_the_piece().then(|| self.headings.add_targets(game, what, from, true, targets))?
    }
}
