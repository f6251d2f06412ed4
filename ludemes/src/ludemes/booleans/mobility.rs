//! Conditions on what a player could do.

use super::occupancy::{holds_component, site_or_region};
use crate::eval::boolean::BoolForm;
use crate::lower::machine;
use crate::prelude::*;
use ludii_engine::site_set::Bits;

ludemes!(
    /// Whether a rule yields any move. For `is Visited`, the sites of the last move count as visited.
    #[ludeme("can Move", example = "(can Move (move Add (to (sites Empty))))")]
    fn can_move(b: &mut Builder, moves: Moves) -> Built<Bool> {
        Ok(b.reading(move |c| c.can_move(&moves)))
    }

    /// Whether a player has no move. `Next` looks ahead. Anybody else has none from the pass that this forces on.
    #[ludeme("no Moves", example = "(no Moves Next)")]
    fn no_moves(b: &mut Builder, role: Role) -> Built<Bool> {
        if role == Role::Next {
            b.reads(Reads::BINDINGS);
            return Ok(b.reading(|c| c.next_has_no_moves()));
        }
        b.game.traits.reads_stalemate = true;
        let player = b.player(role);
        Ok(b.reading(move |c| c.contains(c.turn(machine::STALEMATED), player.lower(c))))
    }

    /// Whether an opponent of a piece's owner has a move to where it stands, or would have if it stood on given sites.
    ///
    /// Without a piece's number, it asks about the pieces that are on the sites, by default all. The opponents play by
    /// the rules of their phases, or else by the moves that are given, and within those nothing is threatened.
    #[ludeme("is Threatened", example = r#"(is Threatened (id "King" Mover))"#)]
    fn is_threatened(
        b: &mut Builder,
        piece: Option<Int>,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        #[named] r#in: Option<Region>,
        moves: Option<Moves>,
    ) -> Built<Bool> {
        let sites = site_or_region(b, at, r#in)?;
        let threat = Arc::new(Threat { space: b.space(site_type), moves });
        b.reads(Reads::BINDINGS);
        let call = (b.all_reads().effects(), Reads::BINDINGS);
        let is_threatened: Bool = b.reading(move |c| {
            c.and_then(c.and(c.target().is_none(), c.eq(c.turn(machine::TESTING_THREATS), 0)), || {
                let (threat, what) = (Arc::clone(&threat), piece.as_ref().map(|piece| piece.lower(c)));
                match (what, sites.as_ref().map(|sites| sites.lower(c))) {
                    (Some(what), None) => {
                        c.escape("threat", call, [what], move |ctx, [what]| threat.to_component(ctx, what, None))
                    }
                    (Some(what), Some(sites)) => {
                        c.escape_on_sets("threat", call, ([what], &[sites]), move |ctx, [what], sites| {
                            threat.to_component(ctx, what, Some(sites))
                        })
                    }
                    (None, sites) => {
                        let sites = sites.unwrap_or_else(|| c.whole_board(threat.space));
                        c.escape_on_sets("threat", call, ([], &[sites]), move |ctx, [], sites| {
                            threat.to_occupants(ctx, sites)
                        })
                    }
                }
            })
        });
        Ok(is_threatened.of_form(BoolForm { without_threats: Some(false), ..BoolForm::default() }))
    }
);

struct Threat {
    space: Space,
    /// What the opponents may do, in place of the rules of their phases.
    moves: Option<Moves>,
}

impl Threat {
    fn to_component(&self, ctx: &mut Ctx, what: i32, sites: Option<&[u64]>) -> bool {
        let Some(what) = ctx.equipment().component_numbered(what) else { return false };
        let (who, next) = (ctx.equipment().component(what).owner, ctx.state.turn.next);
        let Some(sites) = sites else {
            return self.find(ctx, what.into()).is_some_and(|site| self.reaches(ctx, site, who, next));
        };
        Bits::new(sites).any(|site| {
            let Some(slot) = self.space.slot(site) else { return false };
            ctx.look_ahead(|ctx| {
                // The size of a pile stays as it is, so that an empty site still counts as empty where there are piles.
                let least = u16::from(!ctx.game.traits.counting);
                ctx.state
                    .modify(slot, None, |piece| *piece = Piece { what, who, count: piece.count.max(least), ..*piece });
                self.reaches(ctx, site, who, next)
            })
        })
    }

    fn to_occupants(&self, ctx: &mut Ctx, sites: &[u64]) -> bool {
        Bits::new(sites).any(|site| {
            ctx.spend(1);
            let what = ctx.piece(self.space, site).what;
            let owner = ctx.equipment().component(what).owner;
            what != 0 && self.reaches(ctx, site, owner, owner)
        })
    }

    /// The first site of the board that holds a component.
    #[inline]
    fn find(&self, ctx: &Ctx, what: i32) -> Option<i32> {
        let (pieces, space) = (&ctx.state.pieces, self.space);
        let site = if pieces.is_stacking() {
            Bits::new(pieces.occupied(space)).find(|&site| holds_component(ctx, space, site, what))
        } else {
            Bits::new(pieces.topped_by(space, what)).next()
        };
        site.filter(|&site| space.is_on_board(site))
    }

    /// Whether any player but `owner` could move to a site, if `owner` had just moved and `next` were to follow.
    fn reaches(&self, ctx: &mut Ctx, site: i32, owner: u8, next: u8) -> bool {
        let turn = &ctx.state.turn;
        let order = (turn.prev, turn.mover, turn.next);
        ctx.testing_threats = true;
        let reached = (1..=ctx.game.players as u8).filter(|&player| player != owner).any(|opponent| {
            let turn = &mut ctx.state.turn;
            (turn.prev, turn.mover, turn.next) = (owner, opponent, next);
            ctx.can_reach(self.moves.as_ref().unwrap_or(ctx.playing()), site)
        });
        ctx.testing_threats = false;
        let turn = &mut ctx.state.turn;
        (turn.prev, turn.mover, turn.next) = order;
        reached
    }
}
