//! Changes a piece where it stands: its state, value, rotation or count.

use crate::ludemes::movement::clauses::ToClause;
use crate::play::action::{self, Marks};
use crate::prelude::*;

ludemes!(
    /// Sets the state of the piece on a site, or of one level of a stack. A negative state makes no move.
    #[ludeme("set State", example = "(set State at:(last To) 1)")]
    fn set_state(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] level: Option<Int>,
        state: Int,
        then: Option<Then>,
    ) -> Built<Moves> {
        set_mark(b, Field::State, site_type, at, level, state, then)
    }

    /// Sets the value of the piece on a site, or of one level of a stack. A negative value makes no move.
    #[ludeme("set Value", example = "(set Value at:(last To) 5)")]
    fn set_piece_value(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] level: Option<Int>,
        value: Int,
        then: Option<Then>,
    ) -> Built<Moves> {
        set_mark(b, Field::Value, site_type, at, level, value, then)
    }

    /// Sets how many pieces are in the pile on a site. A count of 0 empties it.
    #[ludeme("set Count", example = "(set Count at:(last To) 4)")]
    fn set_count(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] _level: Option<Int>,
        count: Int,
        then: Option<Then>,
    ) -> Built<Moves> {
        let space = b.space(site_type);
        b.check_site(space, &at)?;
        Ok(b.plain_moves(then, move |ctx| {
            let (site, count) = (at.eval(ctx), count.eval(ctx));
            if let Some(slot) = space.slot(site) {
                let what = ctx.state.pieces.top(slot).what;
                ctx.emit_one(Head::effect_at(space, site), Action::SetCount { slot, what, count });
            }
        }))
    }

    /// Turns the piece on a site, by default `(from)`.
    ///
    /// There is a move for each rotation that is listed, and one for a step each way unless `previous:` or `next:` is false.
    #[ludeme("move Set Rotation", "set Rotation", example = "(move Set Rotation (to (last To)) previous:False)")]
    fn set_rotation(
        b: &mut Builder,
        to: Option<ToClause>,
        rotations: Option<OneOrMany<Int>>,
        #[named] previous: Option<Bool>,
        #[named] next: Option<Bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        b.game.traits.rotating = true;
        let space = b.space(to.as_ref().and_then(|to| to.site_type));
        let at = match to.map(|to| to.sites) {
            Some(Sites::One(site)) => site,
            _ => b.bound(Binding::From),
        };
        let (rotations, decision) = (rotations.unwrap_or_default().0, b.is_decision());
        let ways = |site_type| b.board().supported_directions(site_type, Relation::All).len() as i32;
        let last = ways(SiteType::Cell).max(ways(SiteType::Vertex)) - 1;
        Ok(b.moves(then, move |ctx| {
            let site = at.eval(ctx);
            let Some(slot) = space.slot(site) else { return };
            let turn_to = |ctx: &mut Ctx, value| {
                let head = Head { detail: value, decision, ..Head::effect_at(space, site) };
                ctx.emit_one(head, Action::Mark { slot, level: None, field: Field::Rotation, value });
            };
            for rotation in &rotations {
                let rotation = rotation.eval(ctx);
                turn_to(ctx, rotation);
            }
            let current = i32::from(ctx.state.pieces.top(slot).rotation);
            if ctx.allows(&previous) {
                turn_to(ctx, if current > 0 { current - 1 } else { last });
            }
            if ctx.allows(&next) {
                turn_to(ctx, if current < last { current + 1 } else { 0 });
            }
        }))
    }

    /// Turns over the piece on a site, by default `(to)`, which exchanges the two states of its `flips`.
    ///
    /// A stack is turned over as a whole, so that its top piece ends at the bottom.
    #[ludeme("flip", example = "(flip (last To))")]
    fn flip(b: &mut Builder, site_type: Option<SiteType>, site: Option<Int>, then: Option<Then>) -> Built<Moves> {
        let (space, at) = (b.space(site_type), site.unwrap_or_else(|| b.bound(Binding::To)));
        b.check_site(space, &at)?;
        Ok(b.moves(then, move |ctx| {
            let site = at.eval(ctx);
            let Some(slot) = space.slot(site) else { return };
            if ctx.state.pieces.height(slot) > 1 {
                flip_stack(ctx, slot);
            } else if let Some(value) = other_side(ctx, ctx.state.pieces.top(slot)) {
                ctx.emit_one(
                    Head::effect_at(space, site),
                    Action::Mark { slot, level: None, field: Field::State, value },
                );
            }
        }))
    }
);

fn set_mark(
    b: &mut Builder,
    field: Field,
    site_type: Option<SiteType>,
    at: Int,
    level: Option<Int>,
    value: Int,
    then: Option<Then>,
) -> Built<Moves> {
    let space = b.space(site_type);
    Ok(b.plain_moves(then, move |ctx| {
        let (value, level) = (value.eval(ctx), level.as_ref().map_or(OFF, |level| level.eval(ctx)));
        if value < 0 || level < OFF {
            return;
        }
        let site = at.eval(ctx);
        let change = space.slot(site).map(|slot| Action::Mark { slot, level: action::level(level), field, value });
        // Off the board, setting a value is still a move, and its consequences follow.
        if change.is_some() || field == Field::Value {
            ctx.emit_all(Head::effect_at(space, site), change.as_slice());
        }
    }))
}

/// The state that a piece has once it is turned over, if it is of a kind that can be.
#[inline]
fn other_side(ctx: &Ctx, piece: Piece) -> Option<i32> {
    let (front, back) = ctx.equipment().component(piece.what).flips?;
    Some(match i32::from(piece.state) {
        state if state == front => back,
        state if state == back => front,
        state => state,
    })
}

fn flip_stack(ctx: &mut Ctx, slot: Slot) {
    let (mark, height) = (ctx.mark(), ctx.state.pieces.height(slot));
    (0..height).for_each(|_| ctx.act(Action::remove_top(slot)));
    for level in (0..height).rev() {
        let piece = ctx.state.pieces.at(slot, level);
        let state = other_side(ctx, piece).unwrap_or(piece.state.into());
        let marks = Marks::new(state, piece.rotation.into(), piece.value);
        ctx.act(Action::Add { slot, what: piece.what, count: 1, marks });
    }
    ctx.emit(Head::EFFECT, mark);
}
