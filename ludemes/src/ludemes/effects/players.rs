//! Changes who moves next, and what the state keeps about each player.

use crate::eval::role::PlayerIndex;
use crate::ludemes::structure::meta::exchange_sides;
use crate::prelude::*;

ludemes!(
    /// Lets the mover make the next move too.
    #[ludeme("moveAgain", example = "(moveAgain)")]
    fn move_again(b: &mut Builder, then: Option<Then>) -> Built<Moves> {
        Ok(b.effect(then, |ctx| Action::SetNext(ctx.mover())))
    }

    /// Gives the next move to a player. With a list there is a move for each. As in Ludii, its `then` is never run.
    #[ludeme("set NextPlayer", "move Set NextPlayer", example = "(set NextPlayer (player 2))")]
    fn set_next_player(b: &mut Builder, players: Either<PlayerIndex, Ints>, _then: Option<Then>) -> Built<Moves> {
        let head = Head::nowhere(MoveKind::Effect, b.is_decision());
        let offer = move |ctx: &mut Ctx, player: i32| {
            if (1..=ctx.players()).contains(&player) {
                ctx.emit_one(Head { detail: player, ..head }, Action::SetNext(player));
            }
        };
        Ok(b.moves(None, move |ctx| match &players {
            Either::First(PlayerIndex(player)) => {
                let player = player.eval(ctx);
                offer(ctx, player);
            }
            Either::Second(players) => players.eval(ctx).into_iter().for_each(|player| offer(ctx, player)),
        }))
    }

    /// Sets the score of a player, or of each one in a group such as `All`, `Enemy` or `Team1`.
    #[ludeme("set Score", example = "(set Score Mover 10)")]
    fn set_score(b: &mut Builder, who: Who, score: Int, then: Option<Then>) -> Built<Moves> {
        Ok(change_scores(b, vec![(who, score)], Action::SetVar, then))
    }

    /// Adds to the score of a player, or of each one in a group such as `All`, `Enemy` or `Team1`.
    #[ludeme("addScore", example = "(addScore Mover 1)")]
    fn add_score(b: &mut Builder, who: Who, points: Int, then: Option<Then>) -> Built<Moves> {
        Ok(change_scores(b, vec![(who, points)], Action::AddVar, then))
    }

    /// Adds to several scores: the first number to the first player's, and so on.
    #[ludeme("addScore", example = "(addScore {P1 P2} {3 -3})")]
    fn add_scores(b: &mut Builder, players: Vec<WhoOrInt>, points: Vec<Int>, then: Option<Then>) -> Built<Moves> {
        let awards = players.into_iter().map(|player| player.0).zip(points).collect();
        Ok(change_scores(b, awards, Action::AddVar, then))
    }

    /// Sets the number that `(value Player …)` reads.
    #[ludeme("set Value", example = "(set Value Mover 3)")]
    fn set_player_value(b: &mut Builder, who: Who, value: Int, then: Option<Then>) -> Built<Moves> {
        let values = b.per_player("player values", OFF);
        Ok(b.moves(then, move |ctx| {
            let (player, value) = (who.index.eval(ctx), value.eval(ctx));
            if (0..=ctx.players()).contains(&player) {
                ctx.emit_one(Head::EFFECT, Action::SetVar(values.nth(player as usize), value));
            }
        }))
    }

    /// Puts players into the team with a number.
    #[ludeme("set Team", example = "(set Team 1 {P1 P2})")]
    fn set_team(b: &mut Builder, team: Int, members: Vec<Role>, then: Option<Then>) -> Built<Moves> {
        let teams = b.teams();
        let members: Vec<_> = members.into_iter().map(|role| b.player(role)).collect();
        Ok(b.moves(then, move |ctx| {
            let (team, mark) = (team.eval(ctx), ctx.mark());
            for member in &members {
                let player = member.eval(ctx);
                if (1..=ctx.players()).contains(&player) {
                    ctx.act(Action::SetVar(teams.nth(player as usize), team));
                }
            }
            ctx.emit(Head::EFFECT, mark);
        }))
    }

    /// Raises a player's flag, which `(is Triggered …)` reads. A player has one flag, whatever the event is called.
    ///
    /// As in Ludii, its `then` is never run.
    #[ludeme("trigger", example = r#"(trigger "Cornered" Next)"#)]
    fn trigger(b: &mut Builder, _event: Text, player: WhoOrInt, _then: Option<Then>) -> Built<Moves> {
        let flags = b.per_player("triggered", 0);
        Ok(b.moves(None, move |ctx| {
            let player = player.0.index.eval(ctx);
            let raise = ctx.owner_var(flags, player).map(|flag| Action::SetVar(flag, 1));
            ctx.emit_all(Head::EFFECT, raise.as_slice());
        }))
    }

    /// Two players exchange sides, and the side that was to move moves again.
    #[ludeme("swap Players", "move Swap Players", example = "(swap Players P1 P2)")]
    fn swap_players(b: &mut Builder, first: WhoOrInt, second: WhoOrInt, then: Option<Then>) -> Built<Moves> {
        let exchange = exchange_sides(b);
        Ok(b.moves(then, move |ctx| {
            let actions = [exchange(first.0.index.eval(ctx), second.0.index.eval(ctx)), Action::SetNext(ctx.mover())];
            ctx.emit_all(Head::nowhere(MoveKind::Swap, true), &actions);
        }))
    }

    /// A move for each stake in a range, which becomes the player's `(amount …)`.
    #[ludeme("move Bet", "bet", example = "(move Bet Mover (range 1 5))")]
    fn bet(b: &mut Builder, who: Who, stakes: Range, then: Option<Then>) -> Built<Moves> {
        let (amounts, head, span) =
            (b.per_player("amounts", 0), Head::nowhere(MoveKind::Bet, b.is_decision()), b.span());
        Ok(b.moves(then, move |ctx| {
            let (player, (least, most)) = (who.index.eval(ctx), stakes.eval(ctx));
            let Some(amount) = ctx.owner_var(amounts, player) else {
                return ctx.fail(span, format!("there is no player {player} to bet"));
            };
            for stake in least..=most {
                if ctx.enough() || !ctx.burn(1, span) {
                    break;
                }
                ctx.emit_one(Head { detail: stake, ..head }, Action::SetVar(amount, stake));
            }
        }))
    }
);

/// A move for each player who is named, which makes `change` to that player's score.
fn change_scores(
    b: &mut Builder,
    awards: Vec<(Who, Int)>,
    change: impl Fn(Var, i32) -> Action + Send + Sync + 'static,
    then: Option<Then>,
) -> Moves {
    let scores = b.scores();
    b.plain_moves(then, move |ctx| {
        for (who, points) in &awards {
            let points = points.eval(ctx);
            for player in who.members(ctx).iter() {
                ctx.emit_one(Head::EFFECT, change(scores.nth(player as usize), points));
            }
        }
    })
}
