//! Moves any distance along a ray or a track.

use std::sync::OnceLock;

use super::clauses::{Apply, BetweenClause, FromClause, PieceClause, ToClause};
use super::origin::Origin;
use super::paths::{Headings, Ray};
use crate::equipment::track::Track;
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
        // Ludii takes a bare `slide` of a whole stack for a decision.
        let origin = Origin::new(b, from, stack).deciding(stack == Some(true));
        let (stop, apply) = to.map(|to| (to.condition, to.apply)).unwrap_or_default();
        let headings = Headings::new(b, origin.space, directions);
        let between = between.unwrap_or_default();
        let slide = Slide { origin, headings, between, stop, apply, is_maskable: OnceLock::new() };
        let Some(name) = track else {
            return Ok(b.generator(then, move |c| slide.origin.each(c, |from| slide.along_rays(c, from))));
        };
        let all = &b.equipment().tracks;
        let tracks: Arc<[usize]> =
            (0..all.len()).filter(|&index| &*name == ALL_TRACKS || all[index].name == name.text).collect();
        if tracks.is_empty() {
            return Err(b.unknown("track", &name, all.iter().map(|track| &*track.name)));
        }
        let must_loop = &*name == ALL_TRACKS;
        Ok(b.generator(then, move |c| slide.origin.each(c, |from| slide.along_tracks(c, from, &tracks, must_loop))))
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
        let Ok([component]) = <[Int; 1]>::try_from(piece.components(b)) else {
            return b.fail("a shot is of one piece");
        };
        let from = FromClause::or(from, b.last_to());
        let origin = Origin::new(b, Some(from), None);
        let headings = Headings::new(b, origin.space, direction.map(Directions::one));
        let decision = b.is_decision();
        let shoot =
            Shoot { headings, component, open: to.and_then(|to| to.condition), decision, is_maskable: OnceLock::new() };
        Ok(b.generator(then, move |c| {
            // This decides the diagonal shots of Hex Amazons.
            let outer = c.bound(Binding::From);
            origin.each(c, |from| c.with(Binding::From, outer, || shoot.lower(c, from)));
        }))
    }
);

struct Slide {
    origin: Origin,
    headings: Headings,
    between: BetweenClause,
    stop: Option<Bool>,
    apply: Apply,
    is_maskable: OnceLock<bool>,
}

impl Slide {
    fn distances(&self, c: &Code) -> (Value, Value) {
        self.between.range.as_ref().map_or((0.into(), i32::MAX.into()), |range| range.lower(c))
    }

    fn stops_on(&self, c: &Code, site: Value) -> Value {
        c.with(Binding::To, site, || c.affirms(&self.stop))
    }

    fn may_cross(&self, c: &Code, site: Value) -> Value {
        match &self.between.condition {
            Some(condition) => c.with(Binding::To, site, || c.with(Binding::Between, site, || condition.lower(c))),
            None => c.not(c.is_filled(self.origin.space, site)),
        }
    }

    fn along_rays(&self, c: &Code, from: Value) {
        let (least, most) = self.distances(c);
        self.headings.toward_target(c, from, || match self.ends(c, from, least, most) {
            Some(ends) => c.each_of(ends, |to| self.emit(c, [from, to], self.stops_on(c, to), None)),
            None => self.headings.each_ray(c, from, |ray| self.along(c, ray, least, most)),
        });
    }

    /// Where the slides from a site end, if their order does not matter and nothing depends on the way there.
    fn ends(&self, c: &Code, from: Value, least: Value, most: Value) -> Option<Value> {
        let (space, BetweenClause { apply, trail, .. }) = (self.origin.space, &self.between);
        let reads_way =
            [&self.stop, &self.apply.condition].into_iter().flatten().any(|test| test.reads.any_of(Binding::Between));
        let reads_way = reads_way || self.apply.mentions_between;
        let is_open = |c: &Code, site| c.without(self.may_cross(c, site), self.stops_on(c, site));
        let is_plain = apply.effect.is_none() && trail.is_none() && !reads_way && least.as_int()? <= 1;
        (is_plain && !c.is_ordered() && *self.is_maskable.get_or_init(|| c.is_maskable(space, is_open)))
            .then_some(())?;
        let board = c.fixed(space.board_sites());
        let (most, open) = (most.as_int()?, || c.filter(board, false, |site| is_open(c, site)));
        // A ray that has any move has one to its first site.
        let is_first_enough = c.asks_for_any_move() && most >= 1 && self.apply.condition.is_none();
        let nearest = is_first_enough.then(|| self.headings.nearest(c, from)).flatten();
        let reach = nearest.or_else(|| self.headings.reach(c, from, most, open))?;
        Some(c.and(reach, c.filter(board, false, |site| c.or(self.may_cross(c, site), self.stops_on(c, site)))))
    }

    /// The condition of `to` sees the last site that was crossed as `(between)`.
    fn along(&self, c: &Code, ray: &Ray, least: Value, most: Value) {
        let (from, outer) = (ray.site(c, 0), c.bound(Binding::Between));
        c.count_up(1.into(), c.min(c.sub(ray.len, 1), most), |distance| {
            let (to, is_far_enough) = (ray.site(c, distance), c.ge(distance, least));
            let crossed = c.select(c.gt(distance, 1), ray.site(c, c.sub(distance, 1)), outer);
            let stops = c.and(c.with(Binding::Between, crossed, || self.stops_on(c, to)), is_far_enough);
            let goes_on = c.and_then(c.not(stops), || self.may_cross(c, to));
            c.when(c.and(c.or(stops, goes_on), is_far_enough), || {
                let way = Some((ray, distance, c.select(stops, crossed, to)));
                self.emit(c, [from, to], stops, way);
            });
            goes_on
        });
    }

    /// `way` is the ray, the distance along it and `(between)`, where they can matter.
    fn emit(&self, c: &Code, [from, to]: [Value; 2], stops: Value, way: Option<(&Ray, Value, Value)>) {
        let space = self.origin.space;
        let effects = || {
            if let (Some((ray, distance, _)), Some(_)) = (way, &self.between.apply.effect) {
                c.each_number(1, c.sub(distance, 1), |back| {
                    c.with(Binding::Between, ray.site(c, c.sub(distance, back)), || self.between.apply.splice(c));
                });
            }
            c.when(c.or(stops, self.origin.takes_top()), || self.apply.splice_regardless(c));
        };
        let trail = || {
            let (Some((ray, distance, _)), Some(trail)) = (way, &self.between.trail) else { return };
            let what = trail.lower(c);
            c.when(c.is_component(what), || {
                c.each_number(0, c.sub(distance, 1), |left| add(c, space, ray.site(c, left), what));
            });
        };
        let between = way.map_or_else(|| c.select(stops, c.bound(Binding::Between), to), |way| way.2);
        c.with(Binding::To, to, || {
            c.with(Binding::Between, between, || {
                c.when(c.allows(&self.apply.condition), || {
                    self.origin.emit(c, [from, to], false, effects, self.between.trail.is_some().then_some(&trail))
                });
            });
        });
    }

    fn along_tracks(&self, c: &Code, from: Value, tracks: &Arc<[usize]>, must_loop: bool) {
        let ((least, most), tracks) = (self.distances(c), Arc::clone(tracks));
        let (start, end) = c.gather([from, most], move |ctx, [from, most]| {
            let mut steps = Values::new();
            for track in tracks.iter().map(|&index| &ctx.game.equipment.tracks[index]) {
                for &place in track.places_of(from).iter().filter(|_| ctx.spend(12 * track.sites.len())) {
                    steps.extend(track_steps(track, place as usize, most.max(0) as usize, must_loop));
                }
            }
            steps
        });
        // On a track, a site that does not stop the slide is offered before it is tested for crossing.
        let (is_blocked, crossed) = (c.local(false), c.local(c.bound(Binding::Between)));
        c.each_number(0, c.sub(c.div(c.sub(end, start), 3), 1), |step| {
            let [distance, to, counts] = [0, 1, 2].map(|part| c.gathered(c.add(start, c.add(c.mul(step, 3), part))));
            c.when(c.or(c.eq(distance, 1), c.not(c.get(is_blocked))), || {
                let is_offered =
                    c.and(c.and(c.ne(counts, 0), c.ge(distance, least)), c.is_on_board(self.origin.space, to));
                let stops = c.with(Binding::Between, c.get(crossed), || {
                    let stops = c.and_then(is_offered, || self.stops_on(c, to));
                    c.with(Binding::To, to, || {
                        c.when(c.and_then(is_offered, || c.or_else(stops, || c.allows(&self.apply.condition))), || {
                            self.origin.emit(
                                c,
                                [from, to],
                                false,
                                || c.when(stops, || self.apply.splice_regardless(c)),
                                None,
                            );
                        });
                    });
                    stops
                });
                c.set(crossed, c.select(stops, c.get(crossed), to));
                c.set(is_blocked, c.or_else(stops, || c.not(self.may_cross(c, to))));
            });
        });
    }
}

/// For each step from a place along a track: its distance, its site, and whether a slide that ends there counts.
fn track_steps(track: &Track, start: usize, most: usize, must_loop: bool) -> impl Iterator<Item = i32> {
    let mut counts = !must_loop || track.bumps[start] > 0;
    let places = std::iter::successors(track.after(start), |&place| track.after(place));
    (1..track.sites.len().min(most.saturating_add(1))).zip(places).flat_map(move |(distance, place)| {
        let step = [distance as i32, track.sites[place], counts.into()];
        counts |= track.bumps[place] > 0;
        step
    })
}

fn add(c: &Code, space: Space, site: Value, what: Value) {
    c.make(changes::adding(c.board_slot(space, site), what));
}

struct Shoot {
    headings: Headings,
    component: Int,
    open: Option<Bool>,
    decision: bool,
    is_maskable: OnceLock<bool>,
}

impl Shoot {
    fn is_open(&self, c: &Code, site: Value) -> Value {
        match &self.open {
            Some(open) => c.with(Binding::To, site, || open.lower(c)),
            None => c.not(c.is_filled(self.headings.space, site)),
        }
    }

    fn lower(&self, c: &Code, from: Value) {
        let (space, what) = (self.headings.space, self.component.lower(c));
        let emit = |to| {
            let proposal = Proposal::at(MoveKind::Add, self.decision, space.site_type, to);
            c.emit(Proposal { detail: what, ..proposal }, || add(c, space, to, what));
        };
        let is_plain = !c.is_ordered()
            && !self.open.as_ref().is_some_and(|open| open.reads.any_of(Binding::Between))
            && *self.is_maskable.get_or_init(|| c.is_maskable(space, |c, site| self.is_open(c, site)));
        let open = || c.filter(c.fixed(space.board_sites()), false, |site| self.is_open(c, site));
        c.when(c.is_component(what), || {
            let nearest = || self.headings.nearest(c, from).filter(|_| c.asks_for_any_move());
            match is_plain.then(|| nearest().or_else(|| self.headings.reach(c, from, i32::MAX, open))).flatten() {
                Some(reach) => c.each_of(c.and(reach, open()), emit),
                None => self.headings.each_ray(c, from, |ray| {
                    c.count_up(1.into(), c.sub(ray.len, 1), |distance| {
                        let crossed =
                            c.select(c.gt(distance, 1), ray.site(c, c.sub(distance, 1)), c.bound(Binding::Between));
                        let is_open = c.with(Binding::Between, crossed, || self.is_open(c, ray.site(c, distance)));
                        c.when(is_open, || emit(ray.site(c, distance)));
                        is_open
                    });
                }),
            }
        });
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
