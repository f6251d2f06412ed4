//! Start rules that repeat another.

use super::rule;
use crate::game::StartRule;
use crate::ludemes::regions::sets::teams;
use crate::prelude::*;

ludemes!(
    /// Applies a start rule with each player as `(player)`.
    #[ludeme("forEach Player", example = r#"(forEach Player (set Score Player 1))"#)]
    fn each_player(b: &mut Builder, start_rule: StartRule) -> Built<StartRule> {
        Ok(repeat(b, Binding::Player, start_rule, |ctx| 1..=ctx.players()))
    }

    /// Applies a start rule with each of some players as `(player)`.
    #[ludeme("forEach", example = "(forEach {1 2} (set Score Player 1))")]
    fn each_of_players(b: &mut Builder, players: Ints, start_rule: StartRule) -> Built<StartRule> {
        Ok(repeat(b, Binding::Player, start_rule, move |ctx| {
            let owners = 0..=ctx.players() + 1;
            players.eval(ctx).into_iter().filter(move |player| owners.contains(player))
        }))
    }

    /// Applies a start rule with each team as `(team)`.
    #[ludeme("forEach Team", example = r#"(forEach Team (place Random {"Seed"}))"#)]
    fn each_team(b: &mut Builder, start_rule: StartRule) -> Built<StartRule> {
        let teams: Region = b.reading(teams);
        Ok(repeat(b, Binding::Team, start_rule, move |ctx| teams.eval(ctx).iter().collect::<Values>()))
    }

    /// Applies a start rule with each site of a region as `(site)`, if the condition holds when its turn comes.
    #[ludeme("forEach Site", example = r#"(forEach Site (sites Top) if:True (place Random {"Seed"}))"#)]
    fn each_site(
        b: &mut Builder,
        region: Region,
        #[named] r#if: Option<Bool>,
        start_rule: StartRule,
    ) -> Built<StartRule> {
        let guarded = rule(move |ctx| {
            if ctx.allows(&r#if) {
                (start_rule.0)(ctx);
            }
        });
        Ok(repeat(b, Binding::Site, guarded, move |ctx| region.eval(ctx).iter().collect::<Values>()))
    }

    /// Applies a start rule with each number from `min:` to `max:` as `(value)`.
    #[ludeme("forEach Value", example = r#"(forEach Value min:1 max:3 (place Random {"Seed"}))"#)]
    fn each_value(b: &mut Builder, #[named] min: Int, #[named] max: Int, start_rule: StartRule) -> Built<StartRule> {
        Ok(repeat(b, Binding::Value, start_rule, move |ctx| min.eval(ctx)..=max.eval(ctx)))
    }
);

fn repeat<V: IntoIterator<Item = i32>>(
    b: &Builder,
    binding: Binding,
    repeated: StartRule,
    values: impl Fn(&mut Ctx) -> V + Send + Sync + 'static,
) -> StartRule {
    let span = b.span();
    rule(move |ctx| {
        for value in values(ctx) {
            if !ctx.burn(1, span) {
                break;
            }
            ctx.with(binding, value, |ctx| (repeated.0)(ctx));
        }
    })
}

#[cfg(test)]
mod tests {
    use super::super::opening;

    #[test]
    fn each_round_sees_its_own_value_and_the_rounds_before() {
        let table = opening(r#"(forEach Value min:1 max:2 (place "Seed" (value) count:(value)))"#);
        assert_eq!(table.pieces(), "1:Seed 2:Seed*2");
        let table = opening(r#"(forEach Site (sites Top) if:(is Empty (- (site) 1)) (place "Seed" (site)))"#);
        assert_eq!(table.pieces(), "6:Seed 8:Seed");
    }

    #[test]
    fn players_and_teams_are_visited_once_each() {
        assert_eq!(opening("(forEach Player (set Player (player)))").pieces(), "1:Pawn1 2:Pawn2");
        assert_eq!(opening(r#"(set Team 1 {P1 P2}) (forEach Team (place "Seed" 0))"#).pieces(), "0:Seed");
    }
}
