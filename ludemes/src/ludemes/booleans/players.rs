//! Conditions on who a player is.

use super::comparisons::compare;
use crate::prelude::*;

ludemes!(
    /// Whether it is a player's turn.
    #[ludeme("is Mover", example = "(is Mover P1)")]
    fn is_mover(b: &mut Builder, player: WhoOrInt) -> Built<Bool> {
        let mover = b.mover();
        Ok(compare(b, Comparison::Equal, player.0.index, mover))
    }

    /// Whether a player moves next.
    #[ludeme("is Next", example = "(is Next P2)")]
    fn is_next(b: &mut Builder, player: WhoOrInt) -> Built<Bool> {
        let next = b.player(Role::Next);
        Ok(compare(b, Comparison::Equal, player.0.index, next))
    }

    /// Whether a player made the move before this one. `(is Prev Mover)` holds while a turn goes on.
    #[ludeme("is Prev", example = "(is Prev Mover)")]
    fn is_prev(b: &mut Builder, player: WhoOrInt) -> Built<Bool> {
        let player = player.0.index;
        b.game.traits.recall.previous_mover = true;
        Ok(match player.op {
            IntOp::Mover => b.boolean(|ctx| ctx.state.turn.prev == ctx.state.turn.mover),
            _ => b.boolean(move |ctx| player.eval(ctx) == ctx.state.turn.prev.into()),
        })
    }

    /// Whether an owner is neither the mover, nor in the mover's team, nor `Neutral`. `Shared` counts as an enemy.
    #[ludeme("is Enemy", example = "(is Enemy P2)")]
    fn is_enemy(b: &mut Builder, owner: WhoOrInt) -> Built<Bool> {
        Ok(b.bool_op(BoolOp::Enemy(Box::new(owner.0.index))))
    }

    /// Whether an owner is the mover or in the mover's team.
    #[ludeme("is Friend", example = "(is Friend P1)")]
    fn is_friend(b: &mut Builder, owner: WhoOrInt) -> Built<Bool> {
        Ok(b.bool_op(BoolOp::Friend(Box::new(owner.0.index))))
    }

    /// Whether a player has neither won nor lost yet.
    #[ludeme("is Active", example = "(is Active P2)")]
    fn is_active(b: &mut Builder, player: WhoOrInt) -> Built<Bool> {
        Ok(b.boolean(move |ctx| {
            let player = player.0.index.eval(ctx);
            ctx.state.turn.active.contains(player)
        }))
    }

    /// Whether `trigger` has marked a player who is still in. The event's name is only a label: any trigger counts.
    #[ludeme("is Triggered", example = r#"(is Triggered "Captured" Next)"#)]
    fn is_triggered(b: &mut Builder, _event: Text, player: WhoOrInt) -> Built<Bool> {
        let triggered = b.per_player("triggered", 0);
        Ok(b.boolean(move |ctx| {
            let player = player.0.index.eval(ctx);
            ctx.state.turn.active.contains(player) && ctx.state.get(triggered.nth(player as usize)) != 0
        }))
    }
);
