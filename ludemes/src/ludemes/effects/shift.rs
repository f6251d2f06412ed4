//! Rearranges pieces that are already on the board.

use super::capture::Origin;
use crate::ludemes::movement::clauses::FromClause;
use crate::prelude::*;

ludemes!(
    /// Draws the pieces in each line from a site, by default `(last To)`, towards it until no gaps are left.
    ///
    /// They lose their state, rotation and value.
    #[ludeme("attract", example = "(attract (from (last To)) Diagonal)")]
    fn attract(
        b: &mut Builder,
        from: Option<FromClause>,
        direction: Option<Direction>,
        then: Option<Then>,
    ) -> Built<Moves> {
        Ok(Origin::new(b, from)?.moves(b, then, move |ctx, space, origin| {
            for radial in ctx.radials(space.site_type, origin, direction.unwrap_or(Direction::Adjacent)) {
                let line = &radial.sites[1..];
                let pieces: SmallVec<[u16; 32]> = line.iter().filter_map(|&site| lift(ctx, space, site)).collect();
                line.iter().zip(pieces).for_each(|(&site, what)| set_down(ctx, space, site, what));
            }
        }))
    }

    /// Moves the piece on a site, by default `(last To)`, one step, and with it the unbroken row of pieces ahead.
    ///
    /// A piece that is pushed over the edge leaves the game. The others lose their state, rotation and value.
    #[ludeme("push", example = "(push (from (last To)) E)")]
    fn push(b: &mut Builder, from: Option<FromClause>, directions: Directions, then: Option<Then>) -> Built<Moves> {
        Ok(Origin::new(b, from)?.moves(b, then, move |ctx, space, origin| {
            let Some(&direction) = directions.at(ctx, space, origin as i32).first() else { return };
            for radial in ctx.radials(space.site_type, origin, direction) {
                let mut carried = lift(ctx, space, origin);
                for &site in &radial.sites[1..] {
                    let displaced = lift(ctx, space, site);
                    carried.into_iter().for_each(|what| set_down(ctx, space, site, what));
                    carried = displaced;
                    if carried.is_none() {
                        break;
                    }
                }
            }
        }))
    }

    /// Exchanges the pieces on two sites, by default those of the last move.
    ///
    /// The piece that arrives on the first site loses its state, rotation and value.
    #[ludeme("swap Pieces", "move Swap Pieces", example = "(swap Pieces (last From) (last To))")]
    fn swap_pieces(b: &mut Builder, first: Option<Int>, second: Option<Int>, then: Option<Then>) -> Built<Moves> {
        let (first, second) = (first.unwrap_or_else(|| b.last_from()), second.unwrap_or_else(|| b.last_to()));
        let (space, decision) = (b.space(None), b.is_decision());
        b.check_site(space, &first)?;
        b.check_site(space, &second)?;
        Ok(b.generator(then, move |c| {
            let (first, second) = (first.lower(c), second.lower(c));
            c.when(c.and(c.exists(space, first), c.exists(space, second)), || {
                c.emit(Proposal::between(MoveKind::Move, decision, space.site_type, first, second), || {
                    let (from, to, what) =
                        (c.slot(space, first), c.slot(space, second), c.field(Field::What, space, second));
                    c.act([from, to], |[from, to]| Action::move_top(Slot(from as u32), Slot(to as u32)));
                    c.when(c.ne(what, 0), || {
                        c.act([from, what], |[from, what]| Action::add(Slot(from as u32), what as u16))
                    });
                });
            });
        }))
    }
);

/// Emits the move that takes the piece off a site, if one is there, and gives its component.
fn lift(ctx: &mut Ctx, space: Space, site: u32) -> Option<u16> {
    let slot = space.board_slot(site);
    let what = Some(ctx.state.pieces.top(slot).what).filter(|&what| what != 0)?;
    ctx.emit_one(Head::effect_at(space, site as i32), Action::remove_top(slot));
    Some(what)
}

fn set_down(ctx: &mut Ctx, space: Space, site: u32, what: u16) {
    ctx.emit_one(Head::effect_at(space, site as i32), Action::add(space.board_slot(site), what));
}
