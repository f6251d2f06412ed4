//! Captures along lines, and of single pieces that are hemmed in.

use ludii_board::RelativeDirection;

use super::capture::{Origin, Prey, SiteTest};
use crate::ludemes::movement::clauses::{BetweenClause, FromClause, PieceClause, ToClause};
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
        Ok(origin.moves(b, then, move |ctx, space, site| {
            let (shortest, longest) = lengths.as_ref().map_or((0, INFINITY), |lengths| lengths.eval(ctx));
            for radial in ctx.board().radials(space.site_type, site, direction) {
                if ctx.enough() {
                    break;
                }
                let run = prey.run(ctx, radial.sites, longest);
                if (run.len() as i32) < shortest.max(1) {
                    continue;
                }
                // A run that reaches the edge asks about `Off`, unless only single pieces can be captured.
                let beyond = radial.sites.get(run.len() + 1).map_or(OFF, |&site| site as i32);
                if (beyond != OFF || longest > 1) && anvil.holds(ctx, beyond) {
                    prey.take(ctx, run);
                }
            }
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
        Ok(origin.moves(b, then, move |ctx, space, site| {
            let (shortest, longest) = lengths.as_ref().map_or((1, 1), |lengths| lengths.eval(ctx));
            let side =
                |ctx: &mut Ctx, path| Some(prey.run(ctx, path, longest)).filter(|run| run.len() as i32 >= shortest);
            for line in ctx.board().lines(space.site_type, site, direction) {
                if let Some(ahead) = side(ctx, line.sites)
                    && let Some(behind) = line.opposite.and_then(|path| side(ctx, path))
                {
                    prey.take(ctx, behind);
                    prey.take(ctx, ahead);
                }
            }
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
        Ok(origin.moves(b, None, move |ctx, space, site| {
            for direction in directions.at(ctx, space, site as i32) {
                for radial in ctx.board().radials(space.site_type, site, direction) {
                    let run = prey.run(ctx, radial.sites, INFINITY);
                    ctx.with(Binding::From, OFF, |ctx| prey.take(ctx, run));
                }
            }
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
            direction: relation.unwrap_or(Relation::Adjacent).into(),
            prey: Prey::between(b, origin.space, between),
            guard: SiteTest::helper(b, origin.space, to),
            gaps: except.unwrap_or_else(|| b.constant(0)),
            leader: with.map(|piece| piece.components(b)).transpose()?.and_then(|pieces| pieces.into_iter().next()),
        };
        Ok(origin.moves(b, None, move |ctx, space, site| surround.generate(ctx, space, site)))
    }
);

struct Surround {
    direction: Direction,
    prey: Prey,
    guard: SiteTest,
    gaps: Int,
    leader: Option<Int>,
}

impl Surround {
    fn generate(&self, ctx: &mut Ctx, space: Space, origin: u32) {
        let (gaps, leader) = (self.gaps.eval(ctx), self.leader.as_ref().map_or(OFF, |leader| leader.eval(ctx)));
        let board = ctx.board();
        let around = |site| board.radials(space.site_type, site, self.direction).map(|radial| radial.sites[1]);
        for site in around(origin) {
            if !ctx.spend(4 * around(site).len()) || !self.prey.is_on(ctx, site) {
                continue;
            }
            let open = around(site).filter(|&other| other != origin && !self.guard.holds(ctx, other as i32)).count();
            let is_leader = |other| i32::from(ctx.state.pieces.top(space.board_slot(other)).what) == leader;
            if open as i32 <= gaps && (leader == OFF || around(site).any(is_leader)) {
                self.prey.take(ctx, &[site]);
            }
        }
    }
}
