//! Numbers that the state keeps apart from the pieces, and numbers that are drawn.

use super::counts::sum_over;
use crate::prelude::*;

ludemes!(
    /// The value of a variable, or of the one without a name. It is `Undefined` until `(set Var …)` sets it.
    #[ludeme("var", example = r#"(var "Captures")"#)]
    fn var(b: &mut Builder, name: Option<Text>) -> Built<Int> {
        let var = match name {
            Some(name) => b.variable(&format!("var {}", name.text), OFF),
            None => b.unnamed_variable(),
        };
        Ok(b.stored(var))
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
        Ok(b.reading(move |c| c.variable_at(amounts.nth(1), c.game.players, c.sub(player.index.lower(c), 1), OFF)))
    }

    /// What the pot holds.
    #[ludeme("pot", "value Pot", example = "(pot)")]
    fn pot(b: &mut Builder) -> Built<Int> {
        let pot = b.variable("pot", 0);
        Ok(b.stored(pot))
    }

    /// The pending value if there is exactly one, and otherwise 0.
    #[ludeme("value Pending", example = "(value Pending)")]
    fn value_pending(b: &mut Builder) -> Built<Int> {
        let pending = b.pending();
        Ok(b.computed(Effects::Reads, [], move |ctx, []| match ctx.values(pending) {
            [first, rest @ ..] if rest.iter().all(|other| other == first) => *first,
            _ => 0,
        }))
    }

    /// The values that `(remember Value …)` has kept under a name, or under none, the oldest first.
    #[ludeme("values Remembered", example = r#"(values Remembered "Throws")"#)]
    fn values_remembered(b: &mut Builder, name: Option<Text>) -> Built<Ints> {
        let list = b.list(&name.map_or_else(|| "remembered".into(), |name| format!("remembered {}", name.text)));
        Ok(b.stored_ints(list))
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
        Ok(b.reading(move |c| sum_over(c, sites.lower(c), false, |site| c.variable_at(costs, count, site, 0))))
    }

    /// A number drawn evenly from a range, or `Undefined` if that is empty.
    #[ludeme("value Random", example = "(value Random (range 1 6))")]
    fn value_random(b: &mut Builder, range: Range) -> Built<Int> {
        b.reads(Reads::CHANCE);
        Ok(b.reading(move |c| {
            c.intrinsic("draw", Effects::Appends, range.lower(c).into(), |ctx, [min, max]| match min <= max {
                true => min.wrapping_add_unsigned(ctx.draw(max.abs_diff(min).saturating_add(1))),
                false => OFF,
            })
        }))
    }
);

/// An owner's entry in a run from [`Builder::per_player`], or `missing` for a number that is no owner.
fn entry_of(b: &mut Builder, first: Var, owner: Int, missing: i32) -> Int {
    b.reading(move |c| c.variable_at(first, c.game.players + 2, owner.lower(c), missing))
}
