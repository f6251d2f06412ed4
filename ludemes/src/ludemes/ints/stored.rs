//! Numbers that the state keeps apart from the pieces, and numbers that are drawn.

use crate::prelude::*;

ludemes!(
    /// The value of a variable, or of the one without a name. It is `Undefined` until `(set Var …)` sets it.
    #[ludeme("var", example = r#"(var "Captures")"#)]
    fn var(b: &mut Builder, name: Option<Text>) -> Built<Int> {
        let var = match name {
            Some(name) => b.variable(&format!("var {}", name.text), OFF),
            None => b.unnamed_variable(),
        };
        Ok(b.int_op(IntOp::Var(var)))
    }

    /// A player's score.
    #[ludeme("score", example = "(score Mover)")]
    fn score(b: &mut Builder, player: Who) -> Built<Int> {
        let scores = b.scores();
        Ok(entry_of(b, scores, player.index, 0))
    }

    /// The number that `(set Value …)` has given to a player, or `Undefined`.
    #[ludeme("value Player", example = "(value Player Mover)")]
    fn value_player(b: &mut Builder, player: WhoOrInt) -> Built<Int> {
        let values = b.per_player("player values", OFF);
        Ok(entry_of(b, values, player.0.index, OFF))
    }

    /// What a player has left to bet.
    #[ludeme("amount", example = "(amount Mover)")]
    fn amount(b: &mut Builder, player: Who) -> Built<Int> {
        let amounts = b.per_player("amounts", 0);
        Ok(b.int(move |ctx| match player.index.eval(ctx) {
            player if (1..=ctx.players()).contains(&player) => ctx.state.get(amounts.nth(player as usize)),
            _ => OFF,
        }))
    }

    /// What the pot holds.
    #[ludeme("pot", "value Pot", example = "(pot)")]
    fn pot(b: &mut Builder) -> Built<Int> {
        let pot = b.variable("pot", 0);
        Ok(b.int_op(IntOp::Var(pot)))
    }

    /// The pending value if there is exactly one, and otherwise 0.
    #[ludeme("value Pending", example = "(value Pending)")]
    fn value_pending(b: &mut Builder) -> Built<Int> {
        let pending = b.pending();
        Ok(b.int(move |ctx| match ctx.values(pending) {
            [first, rest @ ..] if rest.iter().all(|other| other == first) => *first,
            _ => 0,
        }))
    }

    /// The values that `(remember Value …)` has kept under a name, or under none, the oldest first.
    #[ludeme("values Remembered", example = r#"(values Remembered "Throws")"#)]
    fn values_remembered(b: &mut Builder, name: Option<Text>) -> Built<Ints> {
        let list = b.list(&name.map_or_else(|| "remembered".into(), |name| format!("remembered {}", name.text)));
        Ok(b.ints(move |ctx| Values::from_slice(ctx.state.list(list))))
    }

    /// The total cost of some sites, as `(set Cost …)` gave it. They are cells unless a type is given.
    #[ludeme("cost", example = "(cost Edge at:0)")]
    fn cost(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        #[named] r#in: Option<Region>,
    ) -> Built<Int> {
        let sites = b.one_of(at.map(Sites::One), r#in.map(Sites::Many), "`at:` and `in:`")?;
        let site_type = site_type.unwrap_or(SiteType::Cell);
        let count = b.board().count(site_type);
        let costs = b.variables(&format!("costs {site_type:?}"), count, 0);
        Ok(b.int(move |ctx| {
            let (sites, costs) = (sites.eval(ctx), ctx.state.run(costs, count));
            sites.iter().filter_map(|site| costs.get(site as usize)).fold(0, |sum, &cost| cost.wrapping_add(sum))
        }))
    }

    /// A number drawn evenly from a range, or `Undefined` if that is empty.
    #[ludeme("value Random", example = "(value Random (range 1 6))")]
    fn value_random(b: &mut Builder, range: Range) -> Built<Int> {
        b.reads(Reads::CHANCE);
        Ok(b.int(move |ctx| match range.eval(ctx) {
            (min, max) if min <= max => min.wrapping_add_unsigned(ctx.draw(max.abs_diff(min).saturating_add(1))),
            _ => OFF,
        }))
    }
);

/// An owner's entry in a run from [`Builder::per_player`], or `missing` for a number that is no owner.
fn entry_of(b: &mut Builder, first: Var, owner: Int, missing: i32) -> Int {
    match owner.constant() {
        Some(owner) if (0..=b.players() as i32 + 1).contains(&owner) => b.int_op(IntOp::Var(first.nth(owner as usize))),
        _ => b.int(move |ctx| {
            let owner = owner.eval(ctx);
            ctx.owner_var(first, owner).map_or(missing, |var| ctx.state.get(var))
        }),
    }
}
