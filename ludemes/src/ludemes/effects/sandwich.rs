//! Captures along lines, and of single pieces that are hemmed in.

use ludii_board::RelativeDirection;

use super::capture::{Origin, Path, Prey, SiteTest};
use crate::ludemes::movement::clauses::{BetweenClause, FromClause, PieceClause, ToClause};
use crate::ludemes::movement::paths::{Headings, Ray};
use crate::prelude::*;

ludemes!(
    /// Captures each run of pieces that lies between a site, by default `(last To)`, and another piece in line with it.
    ///
    /// `between` says how long a run may be, which pieces it is made of and what happens to them. `to` tests the site
    /// beyond. By default, runs of enemies that end at a friend are removed.
    #[ludeme("custodial", example = "(custodial Orthogonal (between (max 1) if:(is Enemy (who at:(between)))))")]
    fn custodial(
        b: &mut Builder,
        from: Option<FromClause>,
        direction: Option<Direction>,
        between: Option<BetweenClause>,
        to: Option<ToClause>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let (origin, direction) = (Origin::new(b, from)?, direction.unwrap_or(Direction::Adjacent));
        let lengths = between.as_ref().and_then(|between| between.range.clone());
        let (prey, anvil) = (Prey::between(b, origin.space, between), SiteTest::helper(b, origin.space, to));
        let headings = Headings::new(b, origin.space, Some(Directions::one(direction)));
        Ok(origin.generator(b, then, move |c, site| {
            let (shortest, longest) = lengths.as_ref().map_or((0.into(), INFINITY.into()), |lengths| lengths.lower(c));
            // As in Ludii, each condition finds the other's binding on the last site that was tested.
            let to = c.local(c.bound(Binding::To));
            each_path(c, (&headings, &prey), site, |path| {
                let length = c.with(Binding::To, c.get(to), || prey.run(c, path, longest));
                c.when(c.ge(length, c.max(shortest, 1)), || {
                    let beyond = path(c.add(length, 1));
                    let between = c.select(c.and(c.lt(length, longest), c.ne(beyond, OFF)), beyond, path(length));
                    // A run that reaches the edge asks about `Off`, unless only single pieces can be captured.
                    c.when(c.or(c.ne(beyond, OFF), c.gt(longest, 1)), || {
                        c.set(to, beyond);
                        let is_closed = c.with(Binding::Between, between, || anvil.holds(c, beyond));
                        c.when(is_closed, || c.with(Binding::To, beyond, || prey.take_run(c, path, length)));
                    });
                });
            });
        }))
    }

    /// Captures the pieces on both sides of a site, by default `(last To)`, in each line where both sides have some.
    ///
    /// `between` says how many each side needs, by default one. `to` says which pieces count and what happens to them:
    /// by default enemies are removed.
    #[ludeme("intervene", example = "(intervene Orthogonal (to if:(is Enemy (who at:(to))) (apply (remove (to)))))")]
    fn intervene(
        b: &mut Builder,
        from: Option<FromClause>,
        direction: Option<Direction>,
        between: Option<BetweenClause>,
        to: Option<ToClause>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let (origin, direction) = (Origin::new(b, from)?, direction.unwrap_or(Direction::Adjacent));
        let (lengths, prey) = (between.and_then(|between| between.range), Prey::to(b, origin.space, to));
        let (site_type, headings) =
            (origin.space.site_type, Headings::new(b, origin.space, Some(Directions::one(direction))));
        Ok(origin.generator(b, then, move |c, site| {
            let (shortest, longest) = lengths.as_ref().map_or((1.into(), 1.into()), |lengths| lengths.lower(c));
            let may_capture =
                headings.nearest(c, site).filter(|_| prey.is_told_by_site()).map_or(true.into(), |nearest| {
                    c.or_else(c.lt(shortest, 1), || c.not(c.is_empty(prey.among(c, nearest))))
                });
            let count = move |ctx: &mut Ctx, [site]: [i32; 1]| {
                ctx.board().lines(site_type, site as u32, direction).count() as i32
            };
            let lines = c.branch(may_capture, || c.intrinsic("lines", Effects::Pure, [site], count), || 0);
            c.range(c.place(), 0, lines, |line, _| {
                let along = |is_ahead: bool, distance| {
                    c.intrinsic(
                        "along_line",
                        Effects::Pure,
                        [site, line, distance],
                        move |ctx, [site, line, distance]| {
                            let line = ctx.board().lines(site_type, site as u32, direction).nth(line as usize);
                            let side = line.and_then(|line| if is_ahead { Some(line.sites) } else { line.opposite });
                            side.and_then(|side| side.get(distance as usize)).map_or(OFF, |&site| site as i32)
                        },
                    )
                };
                let (ahead, behind) = (|distance| along(true, distance), |distance| along(false, distance));
                let in_front = prey.run(c, &ahead, longest);
                c.when(c.and(c.ge(in_front, shortest), c.ne(behind(0.into()), OFF)), || {
                    let at_back = prey.run(c, &behind, longest);
                    c.when(c.ge(at_back, shortest), || {
                        prey.take_run(c, &behind, at_back);
                        prey.take_run(c, &ahead, in_front);
                    });
                });
            });
        }))
    }

    /// Captures the unbroken run of pieces that leads away from a site, by default `(last To)`.
    ///
    /// The direction is by default that of the last move. `to` says which pieces count and what happens to them: by
    /// default enemies are removed. As in Ludii, its `then` is never run.
    #[ludeme("directional", example = "(directional (to if:(is Enemy (who at:(to))) (apply (remove (to)))))")]
    fn directional(
        b: &mut Builder,
        from: Option<FromClause>,
        directions: Option<Directions>,
        to: Option<ToClause>,
        _then: Option<Then>,
    ) -> Built<Moves> {
        let origin = Origin::new(b, from)?;
        let onward = |b| Directions::relative(b, vec![RelativeDirection::SameDirection], Relation::All);
        let directions = directions.unwrap_or_else(|| onward(&mut *b));
        let prey = Prey::to(b, origin.space, to);
        let headings = Headings::new(b, origin.space, Some(directions));
        Ok(origin.generator(b, None, move |c, site| {
            each_path(c, (&headings, &prey), site, |path| {
                let length = prey.run(c, path, INFINITY.into());
                c.with(Binding::From, OFF, || prey.take_run(c, path, length));
            });
        }))
    }

    /// Captures each piece next to a site, by default `(from)`, whose other neighbours all pass the test of `to`.
    ///
    /// `between` says which pieces can be captured and what happens to them. By default, enemies among friends are
    /// removed. `except:` is how many neighbours may fail the test, and `with:` a piece that has to be among them. As in
    /// Ludii, its `then` is never run.
    #[ludeme("surround", example = "(surround (from (last To)) Orthogonal except:1)")]
    fn surround(
        b: &mut Builder,
        from: Option<FromClause>,
        relation: Option<Relation>,
        between: Option<BetweenClause>,
        to: Option<ToClause>,
        #[named] except: Option<Int>,
        #[named] with: Option<PieceClause>,
        _then: Option<Then>,
    ) -> Built<Moves> {
        let from = FromClause::or(from, b.bound(Binding::From));
        let origin = Origin::new(b, Some(from))?;
        let surround = Surround {
            headings: Headings::new(b, origin.space, relation.map(Directions::one)),
            prey: Prey::between(b, origin.space, between),
            guard: SiteTest::helper(b, origin.space, to),
            gaps: except.unwrap_or_else(|| b.constant(0)),
            leader: with.map(|piece| piece.components(b)).and_then(|pieces| pieces.into_iter().next()),
        };
        Ok(origin.generator(b, None, move |c, site| surround.lower(c, site)))
    }
);

/// Visits the rays from a site. It may leave out those that do not begin with prey.
fn each_path(c: &Code, (headings, prey): (&Headings, &Prey), origin: Value, visit: impl Fn(Path)) {
    let visit = |ray: &Ray| visit(&|distance| c.select(c.lt(distance, ray.len), ray.site(c, distance), OFF));
    match prey.is_told_by_site() {
        true => headings.each_ray_into(c, origin, |nearest| prey.among(c, nearest), visit),
        false => headings.each_ray(c, origin, visit),
    }
}

struct Surround {
    headings: Headings,
    prey: Prey,
    guard: SiteTest,
    gaps: Int,
    leader: Option<Int>,
}

impl Surround {
    fn lower(&self, c: &Code, origin: Value) {
        let (gaps, leader) = (self.gaps.lower(c), c.int_or(&self.leader, OFF));
        // As in Ludii, `(to)` stays on the last neighbour that was tested.
        let to = c.local(c.bound(Binding::To));
        each_path(c, (&self.headings, &self.prey), origin, |path| {
            let site = path(1.into());
            c.when(c.with(Binding::To, c.get(to), || self.prey.test.holds(c, site)), || {
                let (open, is_led) = (c.local(0), c.local(c.eq(leader, OFF)));
                self.headings.each_ray(c, site, |ray| {
                    let other = ray.site(c, 1);
                    c.set(is_led, c.or(c.get(is_led), c.eq(c.field(Field::What, self.headings.space, other), leader)));
                    c.when(c.ne(other, origin), || {
                        c.set(to, other);
                        let is_shut = c.with(Binding::Between, site, || self.guard.holds(c, other));
                        c.set(open, c.add(c.get(open), c.to_int(c.not(is_shut))));
                    });
                });
                let is_taken = c.and(c.le(c.get(open), gaps), c.get(is_led));
                c.when(is_taken, || c.with(Binding::To, c.get(to), || self.prey.take(c, site)));
            });
        });
    }
}
