//! Moves any distance along a ray or a track.

use super::clauses::{BetweenClause, FromClause, PieceClause, ToClause};
use super::origin::Origin;
use super::paths::Headings;
use crate::equipment::track::Track;
use crate::eval::moves::Generator;
use crate::game::Game;
use crate::optimise::known::Known;
use crate::optimise::masking::Sieve;
use crate::optimise::sampling::outline::Outline;
use crate::optimise::sampling::routes::Routes;
use crate::prelude::*;

/// The track name that stands for the loops of a Surakarta board, on which a slide must pass a loop to count.
const ALL_TRACKS: &str = "AllTracks";

ludemes!(
    /// Moves a piece any distance in a straight line or along the named track, by default over empty sites.
    ///
    /// `between` gives the distance and the sites that may be crossed or stopped on. The condition of `to` names further
    /// sites, such as an enemy's, on which the slide must end, and that of its `apply` must hold for every move.
    #[ludeme(
        "move Slide",
        "slide",
        example = "(move Slide Orthogonal (to if:(is Occupied (to)) (apply (remove (to)))))"
    )]
    fn slide(
        b: &mut Builder,
        from: Option<FromClause>,
        track: Option<Text>,
        directions: Option<Directions>,
        between: Option<BetweenClause>,
        to: Option<ToClause>,
        #[named] stack: Option<bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let origin = Origin::new(b, from, stack);
        let (stop, apply) = to.map(|to| (to.condition, to.apply)).unwrap_or_default();
        let headings = Headings::new(b, origin.space, directions);
        let between = between.unwrap_or_default();
        let has_effects = apply.effect.is_some() || between.apply.effect.is_some() || between.trail.is_some();
        let is_bare = !has_effects && stop.is_none() && apply.condition.is_none() && between.range.is_none();
        let slide = Slide { origin, headings, between, stop, apply, is_bare };
        let Some(name) = track else { return Ok(b.generator(then, slide)) };
        let all = &b.equipment().tracks;
        let tracks: Vec<usize> =
            (0..all.len()).filter(|&index| &*name == ALL_TRACKS || all[index].name == name.text).collect();
        if tracks.is_empty() {
            return Err(b.unknown("track", &name, all.iter().map(|track| &*track.name)));
        }
        let must_loop = &*name == ALL_TRACKS;
        Ok(b.moves(then, move |ctx| slide.along_tracks(ctx, &tracks, must_loop)))
    }

    /// Puts a new piece any distance away in a straight line, by default from `(last To)` and over empty sites.
    ///
    /// The condition of `to` says which sites the shot may cross or land on. As in Ludii, `between` has no effect,
    /// and `(from)` does not become the site that is shot from.
    #[ludeme("move Shoot", "shoot", example = r#"(move Shoot (piece "Disc0"))"#)]
    fn shoot(
        b: &mut Builder,
        piece: PieceClause,
        from: Option<FromClause>,
        direction: Option<Direction>,
        _between: Option<BetweenClause>,
        to: Option<ToClause>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let Ok([component]) = <[Int; 1]>::try_from(piece.components(b)?) else {
            return b.fail("a shot is of one piece");
        };
        let from = FromClause::or(from, b.last_to());
        let origin = Origin::new(b, Some(from), None);
        let headings = Headings::new(b, origin.space, direction.map(Directions::one));
        let decision = b.is_decision();
        Ok(b.generator(then, Shoot { origin, headings, component, open: to.and_then(|to| to.condition), decision }))
    }
);

struct Slide {
    origin: Origin,
    headings: Headings,
    between: BetweenClause,
    stop: Option<Bool>,
    apply: super::clauses::Apply,
    /// Whether it goes any distance, and has neither an effect nor a condition on where it ends.
    is_bare: bool,
}

impl Slide {
    #[inline]
    fn distances(&self, ctx: &mut Ctx) -> (usize, usize) {
        let (least, most) = self.between.range.as_ref().map_or((0, i32::MAX), |range| range.eval(ctx));
        (least.max(0) as usize, most.max(0) as usize)
    }

    #[inline]
    fn may_cross(&self, ctx: &mut Ctx, site: i32) -> bool {
        ctx.bound[Binding::Between] = site;
        match &self.between.condition {
            Some(condition) => condition.eval(ctx),
            None => ctx.piece(self.origin.space, site).count == 0,
        }
    }

    /// Emits the moves along a ray that are at least `least` long, and among those only the ones from `first` on.
    ///
    /// The sites before the distance `untested` are known to be crossed.
    #[inline]
    fn along(&self, ctx: &mut Ctx, ray: &[u32], untested: usize, least: usize, first: usize) {
        let outer = ctx.bound[Binding::Between];
        if untested > 1 {
            ctx.bound[Binding::Between] = ray[untested - 1] as i32;
        }
        for distance in untested..ray.len() {
            let to = ray[distance] as i32;
            ctx.bound[Binding::To] = to;
            let stops = ctx.affirms(&self.stop) && distance >= least;
            if !stops && !self.may_cross(ctx, to) {
                break;
            }
            if distance >= least.max(first) && ctx.may_reach(to) {
                self.emit(ctx, &ray[..=distance], stops);
            }
            if stops {
                break;
            }
        }
        ctx.bound[Binding::Between] = outer;
    }

    #[inline]
    fn emit(&self, ctx: &mut Ctx, path: &[u32], stops: bool) {
        if !ctx.allows(&self.apply.condition) {
            return;
        }
        let (left, to) = (&path[..path.len() - 1], path[path.len() - 1]);
        let mark = ctx.mark();
        if self.between.apply.effect.is_some() && ctx.spend(left.len()) {
            for &site in left[1..].iter().rev() {
                ctx.with(Binding::Between, site as i32, |ctx| self.between.apply.splice(ctx));
            }
        }
        if stops || self.origin.takes_top() {
            self.apply.splice_regardless(ctx);
        }
        let Some(trail) = &self.between.trail else {
            return self.origin.carry_off(ctx, path[0] as i32, to as i32, false, mark);
        };
        let (action, head) = self.origin.carry(ctx, path[0] as i32, to as i32, false);
        ctx.act(action);
        if let Some(what) = ctx.equipment().component_numbered(trail.eval(ctx)).filter(|_| !ctx.has_failed()) {
            left.iter().for_each(|&site| ctx.act(Action::add(self.origin.space.board_slot(site), what)));
        }
        ctx.emit(head, mark);
    }

    fn along_tracks(&self, ctx: &mut Ctx, tracks: &[usize], must_loop: bool) {
        self.origin.each(ctx, |ctx, from| {
            let distances = self.distances(ctx);
            for track in tracks.iter().map(|&index| &ctx.game.equipment.tracks[index]) {
                ctx.spend(1);
                for &place in track.places_of(from) {
                    if ctx.spend(track.sites.len()) {
                        self.along_track(ctx, track, place as usize, distances, must_loop);
                    }
                }
            }
        });
    }

    /// On a track, a site that does not stop the slide is offered before it is tested for crossing.
    fn along_track(&self, ctx: &mut Ctx, track: &Track, start: usize, (least, most): (usize, usize), must_loop: bool) {
        let mut counts = !must_loop || track.bumps[start] > 0;
        let places = std::iter::successors(track.after(start), |&place| track.after(place));
        for (distance, place) in (1..track.sites.len().min(most.saturating_add(1))).zip(places) {
            let to = track.sites[place];
            ctx.bound[Binding::To] = to;
            if counts && distance >= least && self.origin.space.is_on_board(to) {
                let stops = ctx.affirms(&self.stop);
                if stops || ctx.allows(&self.apply.condition) {
                    let (mark, (action, head)) = (ctx.mark(), self.origin.carry(ctx, track.sites[start], to, false));
                    if stops {
                        self.apply.splice_regardless(ctx);
                    }
                    ctx.act(action);
                    ctx.emit(head, mark);
                }
                if stops {
                    break;
                }
            }
            if !self.may_cross(ctx, to) {
                break;
            }
            counts |= track.bumps[place] > 0;
        }
    }
}

impl Generator for Slide {
    fn add_targets(&self, game: &Game, what: u16, from: i32, targets: &mut SiteSet) -> Option<()> {
        self.origin.is_the_piece().then(|| self.headings.add_targets(game, what, from, true, targets))?
    }

    fn generate(&self, ctx: &mut Ctx) {
        self.origin.each(ctx, |ctx, from| {
            let (least, most) = self.distances(ctx);
            self.headings.each_ray(ctx, from, |ctx, ray| self.along(ctx, &ray[..ray.len().min(most + 1)], 1, least, 0));
        });
    }

    fn width(&self, game: &Game) -> Option<u32> {
        self.headings.most_ray_sites(game, game.traits.rotating).filter(|_| self.origin.is_one_site())
    }

    fn generate_nth(&self, ctx: &mut Ctx, nth: u32) {
        self.origin.each(ctx, |ctx, from| {
            self.headings.ray_of_nth(ctx, from, nth, |ctx, ray, distance| {
                let (least, most) = self.distances(ctx);
                if (least..=most).contains(&distance) {
                    self.along(ctx, &ray[..=distance], 1, least, distance);
                }
            });
        });
    }

    fn outline(&self, known: Known, what: Option<u16>) -> Option<Outline<'_>> {
        let (space, from, rays) = (self.origin.space, self.origin.site()?, self.headings.rays_of(known.game, what)?);
        let range = known.range(self.between.range.as_ref(), (0, i32::MAX));
        let (least, most) = range.unwrap_or((0, i32::MAX));
        let crossed = match &self.between.condition {
            Some(condition) => known.sieve(Some(condition), Reads::from(Binding::Between) | Binding::To, space),
            None => Sieve::vacant(space),
        };
        let stops = self.stop.as_ref().map_or_else(Sieve::nothing, |stop| known.sieve(Some(stop), Binding::To, space));
        let passable = match (&self.stop, range) {
            (None, Some(_)) => crossed.clone(),
            (Some(_), Some((..=1, _))) => crossed.clone().and(stops.clone().complement()),
            _ => crossed.clone().inexact(),
        };
        let distances = (least.max(0) as usize, most.max(0) as usize);
        Some(Outline::Routes {
            from,
            routes: Routes::slides(space, Arc::clone(rays), distances, crossed.or(stops), passable),
        })
    }

    fn travel(&self, ctx: &mut Ctx, path: &[u32], is_sifted: bool) {
        if let (true, [from, .., to]) = (is_sifted && self.is_bare, path) {
            ctx.bound[Binding::To] = *to as i32;
            if self.origin.enter(ctx, *from) && self.may_cross(ctx, *to as i32) {
                self.origin.carry_off(ctx, *from as i32, *to as i32, false, ctx.mark());
            }
        } else if self.origin.enter(ctx, path[0]) {
            let (distance, (least, most)) = (path.len() - 1, self.distances(ctx));
            if (least..=most).contains(&distance) {
                self.along(ctx, path, if is_sifted { distance } else { 1 }, least, distance);
            }
        }
    }

    fn trusts_sieves(&self) -> bool {
        self.origin.is_unconditional() && self.apply.condition.is_none() && self.between.range.is_none()
    }
}

struct Shoot {
    origin: Origin,
    headings: Headings,
    component: Int,
    open: Option<Bool>,
    decision: bool,
}

impl Shoot {
    /// Leaves `(from)` as it is, which decides the diagonal shots of Hex Amazons.
    #[inline]
    fn each_origin<'a>(&self, ctx: &mut Ctx<'a>, mut visit: impl FnMut(&mut Ctx<'a>, i32)) {
        let outer = ctx.bound[Binding::From];
        self.origin.each(ctx, |ctx, from| {
            ctx.bound[Binding::From] = outer;
            visit(ctx, from);
        });
    }

    /// Emits the shots along a ray from the distance `first` on. The sites before the distance `untested` are open.
    #[inline]
    fn along(&self, ctx: &mut Ctx, ray: &[u32], untested: usize, first: usize) {
        let space = self.origin.space;
        let Some(what) = ctx.equipment().component_numbered(self.component.eval(ctx)) else { return };
        let outer = ctx.bound[Binding::Between];
        for (distance, &to) in ray.iter().enumerate().skip(untested) {
            ctx.bound[Binding::To] = to as i32;
            if !self.open.as_ref().map_or(ctx.piece(space, to as i32).count == 0, |open| open.eval(ctx)) {
                break;
            }
            ctx.bound[Binding::Between] = to as i32;
            if distance >= first {
                let head = Head::at(MoveKind::Add, self.decision, space.site_type, to as i32);
                ctx.offer(
                    Head { detail: what.into(), ..head },
                    ctx.mark(),
                    Some(Action::add(space.board_slot(to), what)),
                );
            }
        }
        ctx.bound[Binding::Between] = outer;
    }
}

impl Generator for Shoot {
    fn generate(&self, ctx: &mut Ctx) {
        self.each_origin(ctx, |ctx, from| self.headings.each_ray(ctx, from, |ctx, ray| self.along(ctx, ray, 1, 0)));
    }

    fn width(&self, game: &Game) -> Option<u32> {
        self.headings.most_ray_sites(game, false).filter(|_| self.origin.is_one_site())
    }

    fn generate_nth(&self, ctx: &mut Ctx, nth: u32) {
        self.each_origin(ctx, |ctx, from| {
            self.headings
                .ray_of_nth(ctx, from, nth, |ctx, ray, distance| self.along(ctx, &ray[..=distance], 1, distance));
        });
    }

    fn outline(&self, known: Known, _: Option<u16>) -> Option<Outline<'_>> {
        let (space, from, rays) = (self.origin.space, self.origin.site()?, self.headings.rays_of(known.game, None)?);
        // A route would take its own start for `(from)`.
        if self.open.as_ref().is_some_and(|open| open.reads.any_of(Binding::From)) {
            return None;
        }
        let open =
            self.open.as_ref().map_or_else(|| Sieve::vacant(space), |open| known.sieve(Some(open), Binding::To, space));
        let distances = (1, i32::MAX as usize);
        Some(Outline::Routes { from, routes: Routes::slides(space, Arc::clone(rays), distances, open.clone(), open) })
    }

    fn travel(&self, ctx: &mut Ctx, path: &[u32], is_sifted: bool) {
        let outer = ctx.bound[Binding::From];
        if self.origin.enter(ctx, path[0]) {
            ctx.bound[Binding::From] = outer;
            let distance = path.len() - 1;
            self.along(ctx, path, if is_sifted { distance } else { 1 }, distance);
        }
    }

    fn trusts_sieves(&self) -> bool {
        self.origin.is_unconditional() && self.component.constant().is_some_and(|what| what > 0)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Table;

    #[test]
    fn each_ray_of_a_shot_begins_with_no_site_between() {
        let shot = r#"(move Shoot (piece "Pawn1") (from 12) Orthogonal (to if:(= (between) Off)))"#;
        assert_eq!(Table::new(r#"(board (square 5)) (piece "Pawn" Each)"#, "", shot).moves(), "7 11 13 17");
    }

    #[test]
    fn a_shot_does_not_bind_its_origin() {
        let shot = r#"(move Shoot (piece "Pawn1") (from 4) Orthogonal (to if:(= (from) Off)))"#;
        assert_eq!(Table::new(r#"(board (square 3)) (piece "Pawn" Each)"#, "", shot).moves(), "1 3 5 7");
    }
}
