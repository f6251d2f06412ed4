//! Rules that apply to all the other rules.

use crate::lower::machine;
use crate::play::repetition::Repetition;
use crate::prelude::*;

/// What `(meta …)` yields. Its rules are in the builder.
pub(crate) struct Governed;

class!(Governed = "meta");

pub(crate) struct MetaRule;

class!(MetaRule = "metaRule");

keywords! {
    enum PassEnd = "passEndType" { Draw, NoEnd }
}

ludemes!(
    /// Rules that stand above the others.
    #[ludeme("meta", example = "(meta {(swap) (no Repeat)})")]
    fn meta(_: &mut Builder, _rules: OneOrMany<MetaRule>) -> Built<Governed> {
        Ok(Governed)
    }

    /// The pie rule: in place of a first move, the last player may exchange sides with the player before.
    #[ludeme("swap", example = "(swap)")]
    fn swap(b: &mut Builder) -> Built<MetaRule> {
        let (mover, previous) = (b.mover(), b.turn(machine::PREV, Reads::STATE));
        b.game.meta.swap = Some(exchange_sides(b, mover, previous, None));
        Ok(MetaRule)
    }

    /// Forbids any move but a pass that brings back an earlier position. By default only the pieces are compared.
    #[ludeme("no Repeat", example = "(no Repeat PositionalInTurn)")]
    fn no_repeat(b: &mut Builder, repetition: Option<Repetition>) -> Built<MetaRule> {
        b.game.meta.repetition = Some(repetition.unwrap_or(Repetition::Positional));
        Ok(MetaRule)
    }

    /// Forbids any move by which the mover loses at once.
    #[ludeme("no Suicide", example = "(no Suicide)")]
    fn no_suicide(b: &mut Builder) -> Built<MetaRule> {
        b.game.meta.no_suicide = true;
        Ok(MetaRule)
    }

    /// Says whether a round of passes draws the game. By default it does, unless the game has dice.
    #[ludeme("passEnd", example = "(passEnd NoEnd)")]
    fn pass_end(b: &mut Builder, outcome: PassEnd) -> Built<MetaRule> {
        b.game.traits.outlasts_passes |= outcome == PassEnd::NoEnd;
        Ok(MetaRule)
    }

    /// Sets the turns per player and the moves after which the game is cut off as a draw: 1,250 and 10,000 by default.
    ///
    /// Java Ludii does not have this rule.
    #[ludeme("limits", example = "(limits turns:50000 moves:100000)")]
    fn limits(b: &mut Builder, #[named] turns: Option<i32>, #[named] moves: Option<i32>) -> Built<MetaRule> {
        if [turns, moves].iter().flatten().any(|&limit| limit < 1) || turns.or(moves).is_none() {
            return b.fail("`limits` needs `turns:` or `moves:`, and each must be at least 1");
        }
        let meta = &mut b.game.meta;
        meta.turn_limit = turns.map_or(meta.turn_limit, |limit| limit as u32);
        meta.move_limit = moves.map_or(meta.move_limit, |limit| limit as u32);
        Ok(MetaRule)
    }
);

/// The move by which the seats that play two sides exchange them. The side that was to move moves again.
pub(crate) fn exchange_sides(b: &mut Builder, first: Int, second: Int, then: Option<Then>) -> Moves {
    let seating = b.seating();
    let exchange = b.named_operation("Swap", move |ctx, [first, second, _]| {
        if let (Some(first), Some(second)) = (ctx.owner_var(seating, first), ctx.owner_var(seating, second)) {
            let seats = (ctx.state.get(first), ctx.state.get(second));
            ctx.state.set(first, seats.1);
            ctx.state.set(second, seats.0);
        }
    });
    b.generator(then, move |c| {
        c.emit(Head::nowhere(MoveKind::Swap, true), || {
            c.act([first.lower(c), second.lower(c)], move |[first, second]| {
                Action::Custom(exchange, [first, second, 0])
            });
            c.keep_turn();
        });
    })
}
