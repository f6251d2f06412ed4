//! Moves over a hurdle of one or more pieces.

use super::clauses::{BetweenClause, FromClause, ToClause};
use super::origin::Origin;
use super::paths::{Headings, Ray};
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
        let hop = Hop { origin, headings, between, to };
        Ok(b.generator(then, move |c| hop.origin.each(c, |from| hop.lower(c, from))))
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
struct Distances {
    before: Value,
    shortest: Value,
    longest: Value,
    after: Value,
}

impl Distances {
    /// Whether a ray has at most one hop.
    fn are_exact(self) -> bool {
        self.shortest == self.longest && self.after == Value::Int(0)
    }
}

impl Hop {
    fn lower(&self, c: &Code, from: Value) {
        let BetweenClause { before, range, after, apply, .. } = &self.between;
        let (shortest, longest) = range.as_ref().map_or((1.into(), 1.into()), |range| range.lower(c));
        let distances = Distances { before: c.int_or(before, 0), shortest, longest, after: c.int_or(after, 0) };
        // A hop over nothing takes the effect of `between` and not that of `to`.
        let step = |to| {
            c.with(Binding::To, to, || {
                c.when(c.allows(&self.to.condition), || {
                    self.origin.emit(c, [from, to], false, || apply.splice(c), None)
                });
            });
        };
        let is_short = [distances.before, shortest, longest, distances.after] == [0, 1, 1, 0].map(Value::Int);
        if !is_short && distances.are_exact() && !c.is_ordered() && self.headings.nearest(c, from).is_some() {
            let only_move = |ray: &Ray| {
                c.branch(
                    c.eq(shortest, 0),
                    || step(ray.site(c, 1)),
                    || c.when(c.gt(longest, 0), || self.along(c, ray, distances)),
                );
            };
            return self.headings.toward_target(c, from, || {
                self.headings.each_ray_into(c, from, |all| all, |ray| c.at_most_one(|| only_move(ray)));
            });
        }
        c.when(c.eq(shortest, 0), || self.headings.each_step(c, from, step));
        c.when(c.gt(longest, 0), || {
            self.headings.toward_target(c, from, || match is_short {
                true => self.headings.each_short_ray(c, from, |ray| self.along(c, ray, distances)),
                false if distances.are_exact() => {
                    self.headings.each_ray(c, from, |ray| c.at_most_one(|| self.along(c, ray, distances)));
                }
                false => self.headings.each_ray(c, from, |ray| self.along(c, ray, distances)),
            });
        });
    }

    /// Travels to the first hurdle of a ray.
    fn along(&self, c: &Code, ray: &Ray, distances: Distances) {
        let last = c.add(c.max(c.min(distances.before, INFINITY), 0), 1);
        c.count_up(1.into(), last, |start| {
            c.and_then(c.lt(start, ray.len), || {
                let site = ray.site(c, start);
                c.with(Binding::Between, site, || {
                    let is_hurdle = c.affirms(&self.between.condition);
                    c.when(is_hurdle, || self.over(c, ray, start, distances));
                    c.and_then(c.without(c.lt(start, last), is_hurdle), || self.may_land(c, site))
                })
            })
        });
    }

    fn may_land(&self, c: &Code, site: Value) -> Value {
        c.with(Binding::To, site, || c.allows(&self.to.condition))
    }

    /// Emits the hops over the hurdle that begins at `start`, and over each allowed part of it.
    fn over(&self, c: &Code, ray: &Ray, start: Value, distances: Distances) {
        let (full, last_tested) = self.measure(c, ray, start, distances.longest);
        c.with(Binding::Between, last_tested, || {
            c.each_number(c.max(distances.shortest, c.sub(0, start)), full, |length| {
                let behind = c.add(start, length);
                c.count_up(behind, c.add(behind, c.max(c.min(distances.after, INFINITY), 0)), |landing| {
                    c.and_then(c.lt(landing, ray.len), || self.land(c, ray, [start, behind], landing))
                });
            });
        });
    }

    /// The length of a hurdle, and the last site that was tested for being a part of it.
    fn measure(&self, c: &Code, ray: &Ray, start: Value, longest: Value) -> (Value, Value) {
        if longest == Value::Int(1) {
            return (longest, c.bound(Binding::Between));
        }
        let (full, last_tested) = (c.local(1), c.local(c.bound(Binding::Between)));
        c.count_up(2.into(), c.min(longest, c.sub(ray.len, start)), |length| {
            let site = ray.site(c, c.sub(c.add(start, length), 1));
            let is_hurdle = c.with(Binding::Between, site, || c.affirms(&self.between.condition));
            c.set(last_tested, site);
            c.set(full, c.select(is_hurdle, length, c.get(full)));
            is_hurdle
        });
        (c.get(full), c.get(last_tested))
    }

    /// Emits the hop that ends at a distance, if there is one, and tells whether the piece may travel on.
    fn land(&self, c: &Code, ray: &Ray, [start, behind]: [Value; 2], landing: Value) -> Value {
        let (from, to) = (ray.site(c, 0), ray.site(c, landing));
        c.with(Binding::To, to, || {
            let (is_open, stop) = (c.allows(&self.to.condition), &self.to.apply.condition);
            let is_move = if stop.is_some() { c.and_then(c.not(is_open), || c.affirms(stop)) } else { is_open };
            let effects = || {
                if stop.is_none() && self.between.apply.effect.is_some() {
                    c.each_number(1, c.sub(behind, start), |back| {
                        c.with(Binding::Between, ray.site(c, c.sub(behind, back)), || self.between.apply.splice(c));
                    });
                }
                self.to.apply.splice_regardless(c);
            };
            c.when(is_move, || self.origin.emit(c, [from, to], false, effects, None));
            is_open
        })
    }
}
