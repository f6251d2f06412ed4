//! Start rules that set the numbers which a game keeps beside its pieces.

use super::place::at_or_to;
use super::rule;
use crate::game::StartRule;
use crate::ludemes::ints::geometry::Phases;
use crate::prelude::*;

ludemes!(
    /// Gives a player a score to start with, or each player if no role, `Each` or `All` is given.
    #[ludeme("set Score", example = "(set Score P2 6)")]
    fn set_score(b: &mut Builder, role: Option<Role>, score: Int) -> Built<StartRule> {
        let scores = b.scores();
        Ok(set_for_players(b, role, scores, score))
    }

    /// Gives a player an amount to bet from, or each player if no role, `Each` or `All` is given.
    #[ludeme("set Amount", example = "(set Amount 100)")]
    fn set_amount(b: &mut Builder, role: Option<Role>, amount: Int) -> Built<StartRule> {
        let amounts = b.per_player("amounts", 0);
        Ok(set_for_players(b, role, amounts, amount))
    }

    /// Puts players into the team with a number. Players whom the game does not have are left out.
    #[ludeme("set Team", example = "(set Team 1 {P1 P2})")]
    fn set_team(b: &mut Builder, team: Int, members: Vec<Role>) -> Built<StartRule> {
        let (teams, members) = (b.teams(), members.into_iter().map(|role| b.player(role)).collect());
        Ok(set_entries(teams, members, team))
    }

    /// Sets a variable, or the one without a name. This start rule is an extension: Ludii has it as an effect only.
    #[ludeme("set Var", example = r#"(set Var "Round" 1)"#)]
    fn set_var(b: &mut Builder, name: Option<Text>, value: Int) -> Built<StartRule> {
        let variable = match name {
            Some(name) => b.variable(&format!("var {}", name.text), OFF),
            None => b.unnamed_variable(),
        };
        Ok(rule(move |ctx| {
            let value = value.eval(ctx);
            ctx.perform_action(Action::SetVar(variable, value));
        }))
    }

    /// Adds a value, or the sites of a region, to the remembered values or to those with a name.
    ///
    /// Negative values are left out, and with `unique:True` so are those that are there already.
    #[ludeme("set RememberValue", example = r#"(set RememberValue "Open" (sites Top))"#)]
    fn remember(b: &mut Builder, name: Option<Text>, values: Sites, #[named] unique: Option<Bool>) -> Built<StartRule> {
        let list = b.list(&name.map_or_else(|| "remembered".into(), |name| format!("remembered {}", name.text)));
        Ok(rule(move |ctx| {
            let unique = ctx.affirms(&unique);
            values.each(ctx, |ctx, value| {
                if !(unique && ctx.values(list).contains(&value)) {
                    change(ctx, Action::Push(list, value));
                }
            });
        }))
    }

    /// Gives a site of the board, or each site of a region, the weight that `(cost …)` reads.
    #[ludeme("set Cost", example = "(set Cost 5 Edge at:0)")]
    fn set_cost(
        b: &mut Builder,
        cost: Int,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        #[named] to: Option<Region>,
    ) -> Built<StartRule> {
        let (space, targets, span) = (b.space(site_type), at_or_to(b, site_type, at, to)?, b.span());
        let costs = b.variables(&format!("costs {:?}", space.site_type), space.len(), 0);
        Ok(rule(move |ctx| {
            for spot in targets.spots(ctx) {
                if !space.is_on_board(spot.site) {
                    return ctx.fail(span, format!("site {} is not on the board, so it cannot have a cost", spot.site));
                }
                let cost = cost.eval(ctx);
                spot.change(ctx, Action::SetVar(costs.nth(spot.site as usize), cost));
            }
        }))
    }

    /// Gives a site, or each site of a region, the colour that `(phase …)` reads. `(sites Phase …)` does not change.
    ///
    /// The colour and the sites have to be known before play.
    #[ludeme("set Phase", example = "(set Phase 2 at:0)")]
    fn set_phase(
        b: &mut Builder,
        phase: i32,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        #[named] to: Option<Region>,
    ) -> Built<StartRule> {
        if b.shared::<Phases>().were_read {
            let error =
                Diagnostic::error(b.span(), "`set Phase` comes too late for a `(phase …)` that is written before it");
            return Err(Box::new(error.help("move the rules that read phases from the equipment to `(play …)`")));
        }
        let (site_type, targets) = (b.site_type(site_type), at_or_to(b, site_type, at, to)?);
        let spots = b.known(b.all_reads(), b.span(), |ctx| targets.spots(ctx))?;
        b.shared::<Phases>().given.extend(spots.iter().map(|spot| ((site_type, spot.site as u32), phase)));
        b.afford(size_of_val(&spots[..]))?;
        b.costs(spots.len());
        Ok(rule(move |ctx| spots.iter().for_each(|spot| spot.record(ctx))))
    }
);

/// Makes a change that has no site, which becomes the last move.
fn change(ctx: &mut Ctx, action: Action) {
    ctx.perform_action(action);
    ctx.state.turn.record_placement(Head::nowhere(MoveKind::Effect, false));
}

fn set_for_players(b: &mut Builder, role: Option<Role>, entries: Var, value: Int) -> StartRule {
    let players = match role {
        None | Some(Role::Each | Role::All) => (1..=b.players() as i32).map(|player| b.constant(player)).collect(),
        Some(role) => vec![b.player(role)],
    };
    set_entries(entries, players, value)
}

/// Sets the entry of each of `players` who is in the game.
fn set_entries(entries: Var, players: Vec<Int>, value: Int) -> StartRule {
    rule(move |ctx| {
        let value = value.eval(ctx);
        for player in &players {
            let player = player.eval(ctx);
            if (1..=ctx.players()).contains(&player) {
                change(ctx, Action::SetVar(entries.nth(player as usize), value));
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::super::opening;

    #[test]
    fn numbers_are_set_for_one_player_or_for_all() {
        let table = opening("(set Score Each 3) (set Score P2 7) (set Amount 50) (set Team 2 {P1 P2 P3})");
        assert_eq!(table.ints("{(score P1) (score P2) (amount P2)}"), [3, 7, 50]);
        assert_eq!(table.ints("(players Team2)"), [1, 2]);
    }

    #[test]
    fn variables_and_memory_have_opening_values() {
        let table = opening(
            r#"(set Var "Round" 4) (set Var 5) (set RememberValue 7) (set RememberValue (sites Top) unique:True)"#,
        );
        assert_eq!(table.ints(r#"{(var "Round") (var)}"#), [4, 5]);
        assert_eq!(table.ints("(values Remembered)"), [7, 6, 8]);
    }

    #[test]
    fn sites_take_costs_and_colours() {
        let table = opening("(set Cost 5 Edge at:1) (set Phase 3 to:(sites Top))");
        assert_eq!(table.ints("{(cost Edge at:0) (cost Edge at:1) (phase of:1) (phase of:7)}"), [0, 5, 1, 3]);
    }
}
