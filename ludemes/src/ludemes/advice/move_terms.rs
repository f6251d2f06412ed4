//! Heuristic terms that look at the moves which a player has.

use super::heuristics::Transformation;
use crate::advice::Heuristic;
use crate::prelude::*;

ludemes!(
    /// The number of the player's moves. `mobilitySimple` is 0 for all but the mover.
    #[ludeme("mobilitySimple", "mobilityAdvanced", example = "(mobilityAdvanced weight:0.01)")]
    fn mobility(
        b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
    ) -> Built<Heuristic> {
        let for_all = b.name() == "mobilityAdvanced";
        Ok(Heuristic::new(transformation, weight, move |ctx, player| {
            if for_all || ctx.mover() == player { destinations(ctx, player).len() as f64 } else { 0.0 }
        }))
    }

    /// The share of the sites to which the player has a move. `influence` is 0 for all but the mover.
    #[ludeme("influence", "influenceAdvanced", example = "(influenceAdvanced)")]
    fn influence(
        b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
    ) -> Built<Heuristic> {
        let (for_all, sites) = (b.name() == "influenceAdvanced", b.equipment().site_count().max(1));
        Ok(Heuristic::new(transformation, weight, move |ctx, player| {
            let reached = if for_all || ctx.mover() == player { destinations(ctx, player) } else { Vec::new() };
            reached.into_iter().collect::<SiteSet>().len() as f64 / sites as f64
        }))
    }
);

/// Where each move ends that a player would have if it were their turn. A move without a site gives `Off`.
pub(super) fn destinations(ctx: &mut Ctx, player: i32) -> Vec<i32> {
    let list = |ctx: &mut Ctx| {
        let moves = ctx.collect_with(Ctx::generate_legal);
        let sites = moves.indices().map(|index| ctx.list.moves[index].head.to).collect();
        ctx.discard(moves);
        sites
    };
    match ctx.mover() == player {
        _ if ctx.state.turn.is_over() => Vec::new(),
        true => ctx.look_ahead(list),
        false => ctx.look_ahead(|ctx| ctx.as_mover(player, list)),
    }
}
