//! What everybody can work out about cards that somebody does not see.

use ludii_engine::site_set::has_bit;

use super::attributes::Test;
use super::selection::Selection;
use crate::cards::blind::Purpose;
use crate::prelude::*;

ludemes!(
    /// The chance in percent that a card passes a test, by what everybody knows.
    ///
    /// That is what has been told about it, its back, and which cards lie face up. Of several cards it is the best chance,
    /// and of none 0.
    #[ludeme("odds", example = r#"(odds "Hearts" "Hand")"#)]
    fn odds(b: &mut Builder, test: Test, cards: Selection) -> Built<Int> {
        Ok(b.reading(move |c| {
            let faces = c.sites(Arc::new(c.game.cards.all().map(|(what, _)| i32::from(what)).collect::<SiteSet>()));
            let (passing, best) = (test.filter(c, faces), c.local(0));
            cards.each(c, Purpose::Ask, |card| {
                let operands = ([card.slot, card.level], &[passing][..]);
                let chance = c.intrinsic_on_sets("odds", Effects::Reads, operands, |ctx, [slot, level], passing| {
                    percent(ctx, Slot(slot as u32), level, passing)
                });
                c.set(best, c.max(c.get(best), chance));
            });
            c.get(best)
        }))
    }
);

fn percent(ctx: &Ctx, slot: Slot, level: i32, passing: &[u64]) -> i32 {
    let (game, card) = (ctx.game, ctx.state.pieces.at(slot, level));
    let is_unseen = |card: &Piece| card.hidden & game.everybody().0 != 0;
    if !is_unseen(&card) {
        return 100 * i32::from(has_bit(passing, card.what.into()));
    }
    let looks_alike = |other: &&Piece| {
        let is_card = game.cards.kind(other.what).is_some();
        is_unseen(other)
            && is_card
            && game.cards.back(other.what) == game.cards.back(card.what)
            && game.fits_clues(other.what, card.value)
    };
    let candidates = ctx.state.pieces.slots().flat_map(|slot| ctx.stack(slot)).filter(looks_alike);
    let (hits, all) =
        candidates.fold((0, 0), |(hits, all), it| (hits + i32::from(has_bit(passing, it.what.into())), all + 1));
    100 * hits / all.max(1)
}
