//! Heuristic terms that look at sites: what lies on a player's own, and the lines that are still open.

use super::heuristics::Transformation;
use super::piece_terms::regions_of;
use crate::advice::Heuristic;
use crate::prelude::*;

/// The greatest fixed length that an `(is Line …)` of the rules asks for.
#[derive(Default)]
pub(crate) struct LongestLine(pub(crate) Option<i32>);

ludemes!(
    /// The pieces, whoever owns them, in the regions of the equipment that the player owns.
    #[ludeme("ownRegionsCount", example = "(ownRegionsCount)")]
    fn own_regions_count(
        b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
    ) -> Built<Heuristic> {
        let owned = (0..=b.players() as i32).map(|player| regions_of(b, player)).collect::<Built<Vec<_>>>()?;
        let space = b.space(None);
        Ok(Heuristic::new(transformation, weight, move |ctx, player| {
            let in_part = |part: &Region| part.eval(ctx).iter().map(|site| count(ctx, space, site)).sum::<f64>();
            owned[player as usize].iter().map(in_part).sum()
        }))
    }

    /// The pieces on the sites that the maps of the equipment give for the player's number, such as a mancala's store.
    #[ludeme("playerSiteMapCount", example = "(playerSiteMapCount)")]
    fn player_site_map_count(
        b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
    ) -> Built<Heuristic> {
        let space = b.space(None);
        Ok(Heuristic::new(transformation, weight, move |ctx, player| {
            let sites = ctx.equipment().maps.iter().filter_map(|map| map.entries.get(&player));
            sites.map(|&site| count(ctx, space, site)).sum()
        }))
    }

    /// How near the player is to a line, by default the longest that the rules ask for, or else one of 2.
    ///
    /// Each straight run of that many sites that holds no other player's piece counts the square of the share that the
    /// player has filled. Ludii has another formula for the same idea.
    #[ludeme("lineCompletionHeuristic", example = "(lineCompletionHeuristic targetLength:4)")]
    fn line_completion(
        b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
        #[named] target_length: Option<i32>,
    ) -> Built<Heuristic> {
        let length = target_length.unwrap_or_else(|| b.shared::<LongestLine>().0.unwrap_or(0).max(2));
        if length < 2 {
            return b.fail("a line is at least 2 long");
        }
        let space = b.space(None);
        Ok(Heuristic::new(transformation, weight, move |ctx, player| open_lines(ctx, space, player, length as usize)))
    }
);

fn count(ctx: &Ctx, space: Space, site: i32) -> f64 {
    ctx.piece(space, site).count.into()
}

fn open_lines(ctx: &Ctx, space: Space, player: i32, length: usize) -> f64 {
    let owner = |&site: &u32| i32::from(ctx.piece(space, site as i32).who);
    let runs = (0..space.len() as u32)
        .flat_map(|site| ctx.radials(space.site_type, site, Direction::Adjacent))
        .filter_map(|radial| radial.sites.get(..length));
    let open = runs.filter(|run| run.iter().map(owner).all(|owner| owner == 0 || owner == player));
    let shares = open.map(|run| run.iter().filter(|site| owner(site) == player).count() as f64 / length as f64);
    // Each run is found from both its ends.
    shares.map(|share| share * share).sum::<f64>() / 2.0
}
