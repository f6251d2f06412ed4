//! Generates moves for each site that some directions lead to.

use crate::ludemes::movement::clauses::{BetweenClause, FromClause, ToClause};
use crate::ludemes::movement::paths::{Headings, Ray};
use crate::prelude::*;

ludemes!(
    /// The moves for each site `(to)` one step away in some directions, or as far away as `between` says.
    ///
    /// Inside another such loop, relative directions are measured from the step that the outer loop made.
    #[ludeme(
        "forEach Direction",
        example = "(forEach Direction Orthogonal (to if:(is Empty (to)) (apply (add (to (to))))))"
    )]
    fn for_each_direction(
        b: &mut Builder,
        from: Option<FromClause>,
        directions: Option<Directions>,
        between: Option<BetweenClause>,
        body: Either<ToClause, Moves>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let from = FromClause::or(from, b.bound(Binding::From));
        let (condition, moves) = match body {
            Either::First(ToClause { condition, apply, .. }) => (condition, apply.effect),
            Either::Second(moves) => (None, Some(moves)),
        };
        let Some(moves) = moves else { return b.fail("`forEach Direction` needs moves, or a `to` that applies some") };
        let (space, from) = (b.space(from.site_type), from.site(b)?);
        let mut facings = b.board().supported_directions(space.site_type, Relation::All).to_vec();
        for facing in b.equipment().components.iter().map(|component| component.facing.unwrap_or(Direction::N)) {
            facings.extend((!facings.contains(&facing)).then_some(facing));
        }
        let headings = Headings::for_facings(b, space, directions, &facings);
        let each =
            EachDirection { headings, facings: facings.into(), between: between.unwrap_or_default(), condition, moves };
        Ok(b.generator(then, move |c| {
            let site = from.lower(c);
            c.when(c.is_on_board(space, site), || each.lower(c, site));
        }))
    }
);

struct EachDirection {
    headings: Headings,
    /// Every way that a step may lead or a piece may face.
    facings: Arc<[Direction]>,
    between: BetweenClause,
    condition: Option<Bool>,
    moves: Moves,
}

impl EachDirection {
    fn lower(&self, c: &Code, site: Value) {
        let (least, most) = self.between.range.as_ref().map_or((1.into(), 1.into()), |range| range.lower(c));
        let facing = (self.facing(c), Arc::clone(&self.facings));
        self.headings.each_ray_facing(c, site, facing, |ray| {
            c.count_up(1.into(), most, |distance| {
                c.and_then(c.lt(distance, ray.len), || self.arrive(c, ray, distance, least))
            });
        });
    }

    /// Puts out the moves for a site of a ray, and tells whether the ray goes on.
    fn arrive(&self, c: &Code, ray: &Ray, distance: Value, least: Value) -> Value {
        let (to, is_far_enough) = (ray.site(c, distance), c.ge(distance, least));
        let passes = c.or_else(is_far_enough, || {
            let last = c.select(c.gt(distance, 1), ray.site(c, c.sub(distance, 1)), c.bound(Binding::To));
            c.with(Binding::To, last, || c.with(Binding::Between, to, || c.allows(&self.between.condition)))
        });
        c.with(Binding::To, to, || {
            let goes_on = c.and_then(passes, || c.allows(&self.condition));
            c.when(c.and(goes_on, is_far_enough), || self.moves.lower(c));
            goes_on
        })
    }

    /// The index of the direction of the step from `(from)` to `(to)`, or else of the facing of the piece on `(from)`.
    fn facing(&self, c: &Code) -> Value {
        let (space, facings) = (self.headings.space, Arc::clone(&self.facings));
        c.intrinsic("facing", Effects::Reads, [c.bound(Binding::From), c.bound(Binding::To)], move |ctx, [from, to]| {
            let (board, site_type) = (ctx.board(), space.site_type);
            let leads_there = |way: &Direction| board.steps(site_type, from as u32, *way).contains(&(to as u32));
            let stepped = board.supported_directions(site_type, Relation::All).iter().copied().rfind(leads_there);
            let facing =
                stepped.or(ctx.equipment().component(ctx.piece(space, from).what).facing).unwrap_or(Direction::N);
            facings.iter().position(|&known| known == facing).unwrap_or(0) as i32
        })
    }
}
