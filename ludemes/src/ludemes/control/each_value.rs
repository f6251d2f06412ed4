//! Generates moves for each of some numbers, players or teams.

use crate::ludemes::regions::sets::teams;
use crate::prelude::*;

ludemes!(
    /// The moves for each `(value)` of a list.
    #[ludeme("forEach Value", example = "(forEach Value {1 3 5} (move Add (to (value))))")]
    fn for_each_listed_value(b: &mut Builder, values: Ints, moves: Moves, then: Option<Then>) -> Built<Moves> {
        Ok(b.generator(then, move |c| c.each_value(&values, |value| c.with(Binding::Value, value, || moves.lower(c)))))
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
        Ok(b.generator(then, move |c| {
            c.each_number(min.lower(c), max.lower(c), |value| c.with(Binding::Value, value, || moves.lower(c)));
        }))
    }

    /// The moves for each `(player)`. As in Ludii, its `then` is never run.
    #[ludeme("forEach Player", example = "(forEach Player (add (to (player))))")]
    fn for_each_player(b: &mut Builder, moves: Moves, then: Option<Then>) -> Built<Moves> {
        warn_of(b, then);
        Ok(b.generator(None, move |c| {
            c.each_number(1, c.players(), |player| c.with(Binding::Player, player, || moves.lower(c)))
        }))
    }

    /// The moves for each `(player)` of a list. As in Ludii, its `then` is never run.
    #[ludeme("forEach", example = "(forEach {1 2} (add (to (player))))")]
    fn for_each_listed_player(b: &mut Builder, players: Ints, moves: Moves, then: Option<Then>) -> Built<Moves> {
        warn_of(b, then);
        Ok(b.generator(None, move |c| {
            c.each_value(&players, |player| {
                c.when(c.below(player, c.players() + 2), || c.with(Binding::Player, player, || moves.lower(c)));
            });
        }))
    }

    /// The moves for each `(team)` that has players.
    #[ludeme("forEach Team", example = "(forEach Team (move Pass))")]
    fn for_each_team(b: &mut Builder, moves: Moves, then: Option<Then>) -> Built<Moves> {
        Ok(b.generator(then, move |c| c.each_of(teams(c), |team| c.with(Binding::Team, team, || moves.lower(c)))))
    }
);

fn warn_of(b: &mut Builder, then: Option<Then>) {
    if then.is_some() {
        let slip = Diagnostic::error(b.span(), "the `then` of a `forEach` over players is never run");
        b.tolerate(slip.help("put the `forEach` inside an `(and {…} (then …))`"), "it is the same in Ludii");
    }
}
