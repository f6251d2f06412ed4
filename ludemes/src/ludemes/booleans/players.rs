//! Conditions on who a player is.

use super::comparisons::compare;
use crate::eval::boolean::BoolForm;
use crate::eval::int::IntForm;
use crate::lower::machine;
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
        let previous = b.player(Role::Prev);
        Ok(compare(b, Comparison::Equal, player.0.index, previous))
    }

    /// Whether an owner is neither the mover, nor in the mover's team, nor `Neutral`. `Shared` counts as an enemy.
    #[ludeme("is Enemy", example = "(is Enemy P2)")]
    fn is_enemy(b: &mut Builder, owner: WhoOrInt) -> Built<Bool> {
        let owner = owner.0.index;
        let enemy_at = if let IntForm::OwnerAt(space, binding) = owner.form { Some((space, binding)) } else { None };
        Ok(b.reading::<bool>(move |c| c.is_enemy(owner.lower(c))).of_form(BoolForm { enemy_at, ..BoolForm::default() }))
    }

    /// Whether an owner is the mover or in the mover's team.
    #[ludeme("is Friend", example = "(is Friend P1)")]
    fn is_friend(b: &mut Builder, owner: WhoOrInt) -> Built<Bool> {
        Ok(b.reading(move |c| c.is_friend(owner.0.index.lower(c))))
    }

    /// Whether a player has neither won nor lost yet.
    #[ludeme("is Active", example = "(is Active P2)")]
    fn is_active(b: &mut Builder, player: WhoOrInt) -> Built<Bool> {
        Ok(b.reading(move |c| c.contains(c.turn(machine::ACTIVE), player.0.index.lower(c))))
    }

    /// Whether `trigger` has marked a player who is still in. The event's name is only a label: any trigger counts.
    #[ludeme("is Triggered", example = r#"(is Triggered "Captured" Next)"#)]
    fn is_triggered(b: &mut Builder, _event: Text, player: WhoOrInt) -> Built<Bool> {
        let triggered = b.per_player("triggered", 0);
        Ok(b.reading(move |c| {
            let player = player.0.index.lower(c);
            let mark = c.variable_at(triggered, c.game.players + 2, player, 0);
            c.and(c.contains(c.turn(machine::ACTIVE), player), c.ne(mark, 0))
        }))
    }
);
