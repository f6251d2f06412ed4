//! Generates moves for each of some numbers, players or teams.

use crate::ludemes::regions::sets::teams;
use crate::prelude::*;

ludemes!(
    /// The moves for each `(value)` of a list.
    #[ludeme("forEach Value", example = "(forEach Value {1 3 5} (move Add (to (value))))")]
    fn for_each_listed_value(b: &mut Builder, values: Ints, moves: Moves, then: Option<Then>) -> Built<Moves> {
        Ok(b.moves(then, move |ctx| {
            let values = values.eval(ctx);
            each(ctx, Binding::Value, values, &moves);
        }))
    }

    /// The moves for each `(value)` from `min:` to `max:`.
    #[ludeme("forEach Value", example = "(forEach Value min:1 max:3 (move Add (to (value))))")]
    fn for_each_value(
        b: &mut Builder,
        #[named] min: Int,
        #[named] max: Int,
        moves: Moves,
        then: Option<Then>,
    ) -> Built<Moves> {
        Ok(b.moves(then, move |ctx| {
            let values = min.eval(ctx)..=max.eval(ctx);
            each(ctx, Binding::Value, values, &moves);
        }))
    }

    /// The moves for each `(player)`.
    #[ludeme("forEach Player", example = "(forEach Player (add (to (player))))")]
    fn for_each_player(b: &mut Builder, moves: Moves, then: Option<Then>) -> Built<Moves> {
        Ok(b.moves(then, move |ctx| each(ctx, Binding::Player, 1..=ctx.players(), &moves)))
    }

    /// The moves for each `(player)` of a list.
    #[ludeme("forEach", example = "(forEach {1 2} (add (to (player))))")]
    fn for_each_listed_player(b: &mut Builder, players: Ints, moves: Moves, then: Option<Then>) -> Built<Moves> {
        Ok(b.moves(then, move |ctx| {
            let mut players = players.eval(ctx);
            players.retain(|player| (0..=ctx.players() + 1).contains(player));
            each(ctx, Binding::Player, players, &moves);
        }))
    }

    /// The moves for each `(team)` that has players.
    #[ludeme("forEach Team", example = "(forEach Team (move Pass))")]
    fn for_each_team(b: &mut Builder, moves: Moves, then: Option<Then>) -> Built<Moves> {
        Ok(b.moves(then, move |ctx| {
            let teams = teams(ctx);
            each(ctx, Binding::Team, teams, &moves);
        }))
    }
);

fn each(ctx: &mut Ctx, binding: Binding, values: impl IntoIterator<Item = i32>, moves: &Moves) {
    for value in values {
        if ctx.enough() || !ctx.burn(1, moves.span) {
            break;
        }
        ctx.with(binding, value, |ctx| moves.generate(ctx));
    }
}
