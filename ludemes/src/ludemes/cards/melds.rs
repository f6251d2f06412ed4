//! Sets, runs and poker hands.

use super::attributes::{Column, Measure};
use super::poker;
use super::selection::Selection;
use super::spots::spots;
use crate::cards::blind::Purpose;
use crate::hidden::log::Spot;
use crate::prelude::*;

ludemes!(
    /// The number of some cards that agree with the card of `(card …)` in an attribute or a number.
    #[ludeme("count Alike", example = r#"(count Alike "Rank" "Hand")"#)]
    fn count_alike(b: &mut Builder, measure: Measure, cards: Selection) -> Built<Int> {
        let card = b.card();
        Ok(b.reading(move |c| {
            let (wanted, count) = (measure.lower(c, card.lower(c)), c.local(0));
            cards.each(c, Purpose::Ask, |other| {
                let is_alike = c.eq(measure.lower(c, c.face(other)), wanted);
                c.set(count, c.add(c.get(count), c.to_int(is_alike)));
            });
            c.get(count)
        }))
    }

    /// A number for each set among some cards: `min:` or more, by default 3, that agree in an attribute or a number.
    ///
    /// It is the size of the set, or else `worth:`, in which `(value)` is the size and `(card …)` one of its cards.
    #[ludeme("sets", example = r#"(sets "Rank" "Hand" min:4 worth:(card "Rank"))"#)]
    fn sets(
        b: &mut Builder,
        measure: Measure,
        cards: Selection,
        #[named] min: Option<i32>,
        #[named] worth: Option<Int>,
    ) -> Built<Ints> {
        let push: Int = b.reading(move |c| cards.push(c, Purpose::Ask, Some(&measure)));
        Ok(b.ints(move |ctx| {
            let count = push.eval(ctx);
            let cards = ctx.pop_cards(count);
            worths(ctx, sorted(ctx, &cards, |_| 0).chunk_by(|low, high| low.1 == high.1), min, &worth)
        }))
    }

    /// A number for each run among some cards: `min:` or more, by default 3, of one `"Suit"` whose values of an
    /// attribute or a number follow each other.
    ///
    /// It is the length of the run, or else `worth:`, in which `(value)` is the length and `(card …)` its highest card.
    #[ludeme("runs", example = r#"(runs "Rank" "Hand" worth:(* 10 (value)))"#)]
    fn runs(
        b: &mut Builder,
        measure: Measure,
        cards: Selection,
        #[named] min: Option<i32>,
        #[named] worth: Option<Int>,
    ) -> Built<Ints> {
        let suits = Column::named(b, "Suit");
        let push: Int = b.reading(move |c| cards.push(c, Purpose::Ask, Some(&measure)));
        Ok(b.ints(move |ctx| {
            let count = push.eval(ctx);
            let cards = ctx.pop_cards(count);
            worths(ctx, by_suit(ctx, &cards, &suits).chunk_by(follow), min, &worth)
        }))
    }

    /// Those of some cards that are part of a run, as `runs` finds them.
    #[ludeme("inRuns", example = r#"(inRuns "Rank" "Hand")"#)]
    fn in_runs(b: &mut Builder, measure: Measure, cards: Selection, #[named] min: Option<i32>) -> Built<Selection> {
        let suits = Column::named(b, "Suit");
        Ok(cards.narrowed(b, Some(measure), None, move |ctx, cards, _, _| {
            let (sorted, mut spots) = (by_suit(ctx, &cards, &suits), spots(&cards));
            let melded = || sorted.chunk_by(follow).filter(|run| is_meld(run, min)).flatten();
            spots.retain(|spot| ctx.spend(2 * sorted.len()) && melded().any(|card| card.2 == ctx.look(*spot)));
            spots
        }))
    }

    /// The strength of the best poker hand of up to five among some cards, by their `"Rank"` (2 to 14) and `"Suit"`.
    ///
    /// A better hand has a higher number. The millions give its class: 0 for a high card, then a pair, two pair, three
    /// of a kind, a straight, a flush, a full house, four of a kind, and 8 for a straight flush.
    #[ludeme("pokerValue", example = r#"(pokerValue (cards {"Hand" "Pile"}))"#)]
    fn poker_value(b: &mut Builder, cards: Selection) -> Built<Int> {
        let (ranks, suits) = (Column::known(b, &b.text("Rank"))?, Column::known(b, &b.text("Suit"))?);
        let mut all = b.game.cards.all().filter_map(|(what, _)| ranks.get(what.into()));
        if let Some(rank) = all.find(|rank| !poker::RANKS.contains(rank)) {
            let rank = b.game.value_text(rank);
            return b.fail(format!("poker hands need a \"Rank\" from 2 to 14, but a card has {rank}"));
        }
        drop(all);
        Ok(b.reading(move |c| {
            let (ranks, suits) = (ranks.clone(), suits.clone());
            cards.pass_to(c, ("poker_value", Effects::Appends, Purpose::Ask), 0.into(), move |ctx, cards, _| {
                let faces = cards.iter().map(|card| usize::from(ctx.look(card.0)));
                poker::strength(faces.filter_map(|what| Some((ranks.get(what)?, suits.get(what).unwrap_or(OFF)))))
            })
        }))
    }
);

/// A card's group, its value and its component.
type Sorted = (i32, i32, u16);

fn sorted(ctx: &Ctx, cards: &[(Spot, i32)], group: impl Fn(u16) -> i32) -> SmallVec<[Sorted; 16]> {
    let face = |spot: Spot| ctx.state.pieces.at(spot.slot, spot.level.into()).what;
    let mut cards: SmallVec<_> = cards.iter().map(|&(spot, value)| (group(face(spot)), value, face(spot))).collect();
    cards.sort_unstable();
    cards
}

fn by_suit(ctx: &Ctx, cards: &[(Spot, i32)], suits: &Column) -> SmallVec<[Sorted; 16]> {
    let mut cards = sorted(ctx, cards, |what| suits.get(what.into()).unwrap_or(OFF));
    cards.dedup_by_key(|card| (card.0, card.1));
    cards
}

fn follow(low: &Sorted, high: &Sorted) -> bool {
    low.0 == high.0 && low.1.checked_add(1) == Some(high.1)
}

fn is_meld(cards: &[Sorted], min: Option<i32>) -> bool {
    const USUAL_MINIMUM: i32 = 3;
    cards.len() as i32 >= min.unwrap_or(USUAL_MINIMUM)
}

fn worths<'a>(
    ctx: &mut Ctx,
    melds: impl Iterator<Item = &'a [Sorted]>,
    min: Option<i32>,
    worth: &Option<Int>,
) -> Values {
    let worth_of = |meld: &[Sorted]| {
        let (size, highest) = (meld.len() as i32, meld[meld.len() - 1].2.into());
        if worth.as_ref().is_some_and(|worth| !ctx.burn(1, worth.span)) {
            return 0;
        }
        let eval =
            |worth: &Int| ctx.with(Binding::Value, size, |ctx| ctx.with(Binding::Card, highest, |ctx| worth.eval(ctx)));
        worth.as_ref().map_or(size, eval)
    };
    melds.filter(|meld| is_meld(meld, min)).map(worth_of).collect()
}
