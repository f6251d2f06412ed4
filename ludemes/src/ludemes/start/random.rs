//! Start rules that leave the opening position to chance.

use super::place::components;
use super::placement::{Placement, Targets, checked_count};
use super::rule;
use crate::game::StartRule;
use crate::prelude::*;

/// A piece, and how many of it there are.
pub(crate) struct Batch(u16, Int);

class!(Batch = "pieceCount");

ludemes!(
    /// Puts each piece on an empty site drawn at random from the board or from a region, or on `count:` such sites.
    ///
    /// With a last `True` the pieces are drawn at random too. As in Ludii 1.3.14, only the first half of them is then placed.
    #[ludeme("place Random", example = r#"(place Random (sites Bottom) {"Pawn1" "King1"} count:2)"#)]
    fn scatter(
        b: &mut Builder,
        region: Option<Region>,
        pieces: Vec<Text>,
        #[named] count: Option<Int>,
        #[named] state: Option<Int>,
        #[named] value: Option<Int>,
        site_type: Option<SiteType>,
        in_random_order: Option<bool>,
    ) -> Built<StartRule> {
        b.reads(Reads::CHANCE);
        let (pieces, space, count) =
            (components(b, &pieces)?, b.space(site_type), count.unwrap_or_else(|| b.constant(1)));
        let region = region.unwrap_or_else(|| b.fixed_region(space.board_sites()));
        let (targets, placement) =
            (Targets::of(b, site_type, Sites::Many(region)), Placement::new(b, state, None, value));
        Ok(rule(move |ctx| {
            let (mut left, draws) = (pieces.clone(), in_random_order == Some(true));
            for _ in 0..if draws { pieces.len() / 2 } else { pieces.len() } {
                let what = left.remove(if draws { ctx.draw(left.len() as u32) as usize } else { 0 });
                let (mut empty, placer) = (targets.spots(ctx), placement.placer(ctx));
                empty.retain(|spot| ctx.state.pieces.top(spot.slot).what == 0);
                let mut placed = 0;
                // The count is worked out anew for each piece, and in Lights Out it is random.
                while placed < count.eval(ctx) && !empty.is_empty() && ctx.spend(empty.len() / 16) {
                    placed += 1;
                    let spot = empty.remove(ctx.draw(empty.len() as u32) as usize);
                    placer.pile(ctx, spot, what, 1);
                }
            }
        }))
    }

    /// Stacks some pieces on a site in a random order: one of each, or as many as `count:` lists.
    #[ludeme("place Random", example = r#"(place Random {"Pawn1" "Pawn2"} count:{3 4} 0)"#)]
    fn shuffle(
        b: &mut Builder,
        pieces: Vec<Text>,
        #[named] count: Option<Vec<Int>>,
        #[named] state: Option<Int>,
        #[named] value: Option<Int>,
        site: Int,
        site_type: Option<SiteType>,
    ) -> Built<StartRule> {
        let counts = count.unwrap_or_else(|| vec![b.constant(1); pieces.len()]);
        if counts.len() < pieces.len() {
            return b.fail(format!("there are {} counts for {} pieces", counts.len(), pieces.len()));
        }
        let batches = components(b, &pieces)?.into_iter().zip(counts).map(|(what, count)| Batch(what, count)).collect();
        Ok(shuffled(b, batches, site, site_type, Placement::new(b, state, None, value)))
    }

    /// Stacks so many of each of some pieces on a site in a random order.
    #[ludeme("place Random", example = r#"(place Random {(count "Pawn1" 3) (count "Pawn2" 4)} 0)"#)]
    fn shuffle_batches(
        b: &mut Builder,
        pieces: Vec<Batch>,
        site: Int,
        site_type: Option<SiteType>,
    ) -> Built<StartRule> {
        Ok(shuffled(b, pieces, site, site_type, Placement::new(b, None, None, None)))
    }

    /// A piece and how many of it `(place Random …)` stacks.
    #[ludeme("count", example = r#"(count "Pawn1" 3)"#)]
    fn batch(b: &mut Builder, piece: Text, count: Int) -> Built<Batch> {
        Ok(Batch(b.component(&piece)?, count))
    }
);

fn shuffled(
    b: &mut Builder,
    batches: Vec<Batch>,
    site: Int,
    site_type: Option<SiteType>,
    placement: Placement,
) -> StartRule {
    b.reads(Reads::CHANCE);
    b.game.traits.stacking = true;
    let targets = Targets::of(b, site_type, Sites::One(site));
    rule(move |ctx| {
        let Some(spot) = targets.spots(ctx).pop() else { return };
        let mut bag = Vec::new();
        for Batch(what, count) in &batches {
            let total = count.eval(ctx).max(0).saturating_add(bag.len() as i32);
            bag.resize(checked_count(ctx, total, count.span).into(), *what);
        }
        let placer = placement.placer(ctx);
        while !bag.is_empty() && ctx.spend(bag.len() / 64) {
            let what = bag.remove(ctx.draw(bag.len() as u32) as usize);
            placer.pile(ctx, spot, what, 1);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::super::opening;

    #[test]
    fn scattered_pieces_take_only_empty_sites() {
        let table = opening(r#"(place "King2" 1) (place Random (sites Bottom) {"Pawn1" "Pawn2"} count:5)"#);
        assert_eq!(table.pieces(), "0:Pawn1 1:King2 2:Pawn1");
    }

    #[test]
    fn a_shuffled_stack_holds_every_piece() {
        let pieces = opening(r#"(place Random {(count "Pawn1" 3) (count "King2" 2)} 4)"#).pieces();
        assert_eq!((pieces.matches("Pawn1").count(), pieces.matches("King2").count(), &pieces[..2]), (3, 2, "4:"));
    }
}
