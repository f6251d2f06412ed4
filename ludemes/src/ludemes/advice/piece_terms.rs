//! Heuristic terms that add up something of each of a player's pieces.

use std::sync::OnceLock;

use ludii_board::Landmark;

use super::heuristics::{Transformation, Weight};
use super::move_terms::destinations;
use crate::advice::Heuristic;
use crate::prelude::*;

ludemes!(
    /// The player's pieces, or with `componentValues` the sum of their values. `boardOnly:` leaves out those in hand.
    ///
    /// In every term with `pieceWeights:`, a piece counts 1 if there are none, and otherwise 0 unless it is listed.
    #[ludeme("material", "componentValues", example = r#"(material pieceWeights:{(pair "Pawn" 1) (pair "Rook" 5)})"#)]
    fn material(
        b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
        #[named] piece_weights: Option<Vec<Weight>>,
        #[named] board_only: Option<bool>,
    ) -> Built<Heuristic> {
        let (weights, by_value) = (PieceWeights::new(b, piece_weights), b.name() == "componentValues");
        Ok(Heuristic::new(transformation, weight, move |ctx, player| {
            weights.sum(ctx, player, |slot, piece| match by_value {
                _ if board_only == Some(true) && ctx.equipment().container_of(slot.0 as i32) != 0 => 0.0,
                true => piece.value.into(),
                false => piece.count.into(),
            })
        }))
    }

    /// The player's pieces on sites to which no other player has a move.
    #[ludeme("unthreatenedMaterial", example = "(unthreatenedMaterial)")]
    fn unthreatened_material(
        b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
        #[named] piece_weights: Option<Vec<Weight>>,
    ) -> Built<Heuristic> {
        let weights = PieceWeights::new(b, piece_weights);
        Ok(Heuristic::new(transformation, weight, move |ctx, player| {
            let mut threatened = SiteSet::new();
            for rival in (1..=ctx.players()).filter(|&rival| rival != player) {
                threatened.extend(destinations(ctx, rival));
            }
            weights.sum(
                ctx,
                player,
                |slot, piece| if threatened.contains(slot.0 as i32) { 0.0 } else { piece.count.into() },
            )
        }))
    }

    /// How near the player's pieces are to the centre, a corner or the rim. Each counts from 1 when it is there down
    /// to 0 on the furthest site.
    #[ludeme("centreProximity", "cornerProximity", "sidesProximity", example = "(centreProximity weight:0.1)")]
    fn landmark_proximity(
        b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
        #[named] piece_weights: Option<Vec<Weight>>,
    ) -> Built<Heuristic> {
        let landmark = match b.name() {
            "centreProximity" => Landmark::Centre,
            "cornerProximity" => Landmark::Corners,
            _ => Landmark::Outer,
        };
        let sites: SiteSet = b.board().landmark(b.site_type(None), landmark).iter().map(|&site| site as i32).collect();
        Ok(Heuristic::new(
            transformation,
            weight,
            proximity(PieceWeights::new(b, piece_weights), vec![b.fixed_region(sites)]),
        ))
    }

    /// The same for a region of the equipment, which are counted from 0.
    #[ludeme("regionProximity", example = "(regionProximity region:0)")]
    fn region_proximity(
        b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
        #[named] region: i32,
        #[named] piece_weights: Option<Vec<Weight>>,
    ) -> Built<Heuristic> {
        let Some(index) = usize::try_from(region).ok().filter(|&index| index < b.regions.len()) else {
            return b.fail(format!("the equipment has no region number {region}"));
        };
        let goal = b.declared_region(index)?;
        Ok(Heuristic::new(transformation, weight, proximity(PieceWeights::new(b, piece_weights), goal)))
    }

    /// The same for the regions that one player owns.
    #[ludeme("playerRegionsProximity", example = "(playerRegionsProximity player:2)")]
    fn player_regions_proximity(
        b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
        #[named] player: i32,
        #[named] piece_weights: Option<Vec<Weight>>,
    ) -> Built<Heuristic> {
        let goal = regions_of(b, player)?;
        Ok(Heuristic::new(transformation, weight, proximity(PieceWeights::new(b, piece_weights), goal)))
    }
);

/// The parts of all regions of the equipment that a player owns.
pub(super) fn regions_of(b: &mut Builder, owner: i32) -> Built<Vec<Region>> {
    let mut parts = Vec::new();
    for index in 0..b.regions.len() {
        if b.regions[index].owner == owner {
            parts.extend(b.declared_region(index)?);
        }
    }
    Ok(parts)
}

/// A weight for each component.
struct PieceWeights(Vec<f32>);

impl PieceWeights {
    /// Names of pieces that the game lacks are passed over, since one list serves all of a game's options.
    fn new(b: &Builder, listed: Option<Vec<Weight>>) -> Self {
        b.spend(b.equipment().components.len() * listed.as_ref().map_or(0, Vec::len));
        let weights = b.equipment().components.iter().map(|component| {
            let Some(listed) = &listed else { return 1.0 };
            let named = |name: &str| listed.iter().find(|weight| &*weight.name == name);
            named(&component.name).or_else(|| named(&component.kind)).map_or(0.0, |weight| weight.value)
        });
        Self(weights.collect())
    }

    fn sum(&self, ctx: &Ctx, player: i32, measure: impl Fn(Slot, Piece) -> f64) -> f64 {
        let pieces = &ctx.state.pieces;
        let slots = pieces.slots().filter(|&slot| !ctx.game.is_die(slot));
        let all = slots.flat_map(|slot| ctx.stack(slot).iter().map(move |&piece| (slot, piece)));
        let own = all.filter(|(_, piece)| i32::from(piece.who) == player && piece.what != 0);
        own.map(|(slot, piece)| f64::from(self.0[usize::from(piece.what)]) * measure(slot, piece)).sum()
    }
}

/// A goal that changes in play is taken as it is at the start. The distances are worked out when a search first asks.
fn proximity(weights: PieceWeights, goal: Vec<Region>) -> impl Fn(&mut Ctx, i32) -> f64 + Send + Sync {
    let by_site = OnceLock::new();
    move |ctx, player| {
        let by_site = by_site.get_or_init(|| {
            let opening = ctx.game.opening.as_ref().unwrap_or(&ctx.game.blank).clone();
            let present = std::mem::replace(ctx.state, opening);
            let goal: SiteSet = goal.iter().flat_map(|part| part.eval(ctx).iter().collect::<Vec<_>>()).collect();
            *ctx.state = present;
            nearness(ctx, &goal)
        });
        weights.sum(ctx, player, |slot, _| by_site.get(slot.index()).copied().unwrap_or(0.0))
    }
}

/// For each site, 1 in the goal, falling evenly to 0 on the sites furthest from it.
fn nearness(ctx: &Ctx, goal: &SiteSet) -> Vec<f64> {
    let steps = ctx.distances(ctx.board().default_type(), Relation::Adjacent, goal.iter().map(|site| site as u32));
    let furthest = steps.iter().flatten().fold(1, |most, &steps| steps.max(most));
    steps.iter().map(|steps| steps.map_or(0.0, |steps| 1.0 - f64::from(steps) / f64::from(furthest))).collect()
}
