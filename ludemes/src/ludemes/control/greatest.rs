//! Keeps the moves that capture the most, or that lead to the longest turn.

use crate::eval::output::{Actions, Collected};
use crate::ludemes::ints::tracks::TrackChoice;
use crate::play::move_list::Listed;
use crate::prelude::*;

ludemes!(
    /// The moves with which the mover can make the most moves in a row, as multiple captures in draughts demand.
    ///
    /// With `withValue:True` it is the values of the pieces removed that count. As in Ludii, a `then` here is not run.
    #[ludeme("max Moves", example = "(max Moves (forEach Piece))")]
    fn max_moves(
        b: &mut Builder,
        #[named] with_value: Option<Bool>,
        moves: Moves,
        _then: Option<Then>,
    ) -> Built<Moves> {
        Ok(keep_best(b, moves, with_value, None, |ctx, listed, by_value| {
            // The best of the moves that continue a turn is the same whether or not the worse ones are dropped first.
            if std::mem::replace(&mut ctx.measuring_turn, true) {
                return 0;
            }
            let merit = turn_merit(ctx, listed, by_value, true);
            ctx.measuring_turn = false;
            merit
        }))
    }

    /// The moves that remove the most pieces or, with `withValue:True`, the greatest value.
    #[ludeme("max Captures", example = "(max Captures (forEach Piece))")]
    fn max_captures(
        b: &mut Builder,
        #[named] with_value: Option<Bool>,
        moves: Moves,
        then: Option<Then>,
    ) -> Built<Moves> {
        Ok(keep_best(b, moves, with_value, then, |ctx, listed, by_value| {
            captures(ctx, listed, false).iter().map(|&value| if by_value { value } else { 1 }).sum()
        }))
    }

    /// All of the moves. Ludii measures how far each leads along a track but then keeps them all, and its backgammon
    /// games are played that way. A `then` here is not run.
    #[ludeme("max Distance", example = r#"(max Distance "Track" Mover (forEach Piece))"#)]
    fn max_distance(
        b: &mut Builder,
        track: Option<Text>,
        owner: Option<Role>,
        moves: Moves,
        _then: Option<Then>,
    ) -> Built<Moves> {
        TrackChoice::named(b, track, owner)?;
        Ok(moves)
    }
);

fn keep_best(
    b: &mut Builder,
    moves: Moves,
    with_value: Option<Bool>,
    then: Option<Then>,
    merit: fn(&mut Ctx, Listed, bool) -> i32,
) -> Moves {
    b.generator(then, move |c| {
        if c.asks_for_any_move() {
            return moves.lower_alone(c);
        }
        let by_value = c.to_int(c.affirms(&with_value));
        let generate = || {
            moves.lower_alone(c);
            [by_value]
        };
        let keep = move |ctx: &mut Ctx, moves: Collected, [by_value]: [i32; 1]| {
            let is_choice = moves.indices().len() > 1;
            let merit_of = |index| if is_choice { merit(ctx, ctx.list.moves[index], by_value != 0) } else { 0 };
            let merits: Values = moves.indices().map(merit_of).collect();
            let (best, mut merits) = (merits.iter().copied().max(), merits.iter().copied());
            ctx.retain(moves, |_, _| merits.next() == best);
        };
        // These are mostly captures, of which there are mostly none, and asking is cheaper than listing.
        let may_have_moves = if moves.reads.any_of(Reads::CHANCE) { true.into() } else { c.has_moves(&moves) };
        c.when(may_have_moves, || c.transform_moves(("keep_best", Effects::Appends), generate, keep));
    })
}

/// The most that the turn which a move begins can be worth.
fn turn_merit(ctx: &mut Ctx, listed: Listed, by_value: bool, is_first: bool) -> i32 {
    let own = if by_value {
        captures(ctx, listed, is_first).iter().fold(0, |sum: i32, &value| sum.saturating_add(value))
    } else {
        1
    };
    if !ctx.descend(ctx.playing().span) {
        return own;
    }
    ctx.look_ahead(|ctx| {
        ctx.step(listed);
        let turn = &ctx.state.turn;
        if turn.prev != turn.mover || turn.is_over() {
            return own;
        }
        let next = ctx.collect_with(Ctx::generate_legal);
        let rest = next.indices().map(|index| turn_merit(ctx, ctx.list.moves[index], by_value, false)).max();
        ctx.discard(next);
        own.saturating_add(rest.unwrap_or(0))
    })
}

/// The value of each piece that a move and its consequences remove: at the removed level, or else at the top.
///
/// Ludii values only the first capture of a turn by its level, which decides the draughts games with stacks and values.
fn captures(ctx: &mut Ctx, listed: Listed, by_level: bool) -> Values {
    let mut actions = Actions::new();
    ctx.look_ahead(|ctx| ctx.perform_noting(listed, true, &mut actions));
    let value = |action: &Action| match *action {
        Action::Remove { slot, level } if by_level => Some(ctx.state.pieces.at(slot, level.unwrap_or(0).into()).value),
        Action::Remove { slot, .. } => Some(ctx.state.pieces.top(slot).value),
        Action::Push(list, slot) if Some(list) == ctx.game.stores.to_clear => {
            Some(ctx.state.pieces.top(Slot(slot as u32)).value)
        }
        _ => None,
    };
    actions.iter().filter_map(value).collect()
}

#[cfg(test)]
mod tests {
    use crate::testing::Table;

    #[test]
    fn each_piece_of_a_cleared_stack_counts_with_its_own_value() {
        let start = r#"(place Stack "Disc2" 0 value:4) (place Stack "Disc2" 0) (place Stack "Disc2" 1 value:6)"#;
        let play = "(if (= (count Moves) 0)
            (move Select (from 3) (then (and (remove 0 at:EndOfTurn count:2) (moveAgain))))
            (max Moves withValue:True (or (move Select (from 2)) (move Remove 1 (then (moveAgain))))))";
        assert_eq!(Table::new(r#"(board (square 2)) (piece "Disc" Each)"#, start, play).after("3").moves(), "1");
    }
}
