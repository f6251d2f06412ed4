//! Says which cards a rule is about.

use ludii_lang::Node;

use super::attributes::{Measure, Test};
use super::zones::Area;
use crate::declare::args::{Arg, Class};
use crate::declare::types::Type;
use crate::hidden::log::Spot;
use crate::prelude::*;

/// Where some cards lie, site by site and from the bottom up.
pub(crate) type Spots = SmallVec<[Spot; 16]>;

#[derive(Clone)]
pub(crate) enum Selection {
    Whole(Area),
    Some(Arc<Rule>),
}

type Rule = dyn Fn(&mut Ctx, Purpose) -> Spots + Send + Sync;

/// What some cards are wanted for. That matters where they go by their places in a hand that the player does not see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A rule reads them as they lie.
    Ask,
    /// The player chooses among them, and so among all that might lie there.
    Offer,
    /// They are moved or shown, and chance says which they are.
    Take,
}

keywords! {
    enum Side = "side" { Up, Down }
}

ludemes!(
    /// The cards of one or more zones, or those of them that pass a test or lie with their `face:` `Up` or `Down`.
    ///
    /// A card lies face up when everybody sees it. Wherever cards are expected, a zone, a site or a region will do.
    #[ludeme("cards", example = r#"(cards "Hand" if:"Hearts")"#)]
    fn cards(
        b: &mut Builder,
        parts: OneOrMany<Selection>,
        #[named] r#if: Option<Test>,
        #[named] face: Option<Side>,
    ) -> Built<Selection> {
        let span = b.span();
        Ok(b.selection(move |ctx, purpose| {
            let mut spots = Spots::new();
            parts.0.iter().for_each(|part| part.each_to(ctx, purpose, |_, spot| spots.push(spot)));
            if parts.0.len() > 1 {
                spots.sort_unstable();
                spots.dedup();
            }
            if let Some(face) = face {
                spots.retain(|spot| ctx.is_face_up(*spot) == (face == Side::Up));
            }
            if let Some(test) = &r#if {
                spots.retain(|spot| ctx.burn(1, span) && test.holds_at(ctx, *spot));
            }
            spots
        }))
    }

    /// The top card of some cards, or the top few.
    #[ludeme("top", example = r#"(top "Stock" 3)"#)]
    fn top(b: &mut Builder, cards: Selection, count: Option<Int>) -> Built<Selection> {
        Ok(b.selection(move |ctx, purpose| {
            if count.is_none() && (purpose == Purpose::Ask || matches!(cards, Selection::Whole(_))) {
                let Some(top) = cards.top(ctx) else { return Spots::new() };
                let height = if ctx.game.cards.place(top.slot).is_fan { top.level() + 1 } else { 0 };
                let hand: Spots = (0..height).map(|level| Spot::new(top.slot, level)).collect();
                return ctx.few_of(&hand, &[top], purpose);
            }
            let (count, spots) = (count.as_ref().map_or(1, |count| count.eval(ctx)), cards.spots_to(ctx, purpose));
            ctx.few_of(&spots, &spots[spots.len().saturating_sub(count.max(0) as usize)..], purpose)
        }))
    }

    /// The bottom card of some cards, or the bottom few. In a trick it is the card that was led.
    #[ludeme("bottom", example = r#"(bottom "Stock")"#)]
    fn bottom(b: &mut Builder, cards: Selection, count: Option<Int>) -> Built<Selection> {
        Ok(b.selection(move |ctx, purpose| {
            let (count, spots) = (count.as_ref().map_or(1, |count| count.eval(ctx)), cards.spots_to(ctx, purpose));
            ctx.few_of(&spots, &spots[..spots.len().min(count.max(0) as usize)], purpose)
        }))
    }

    /// The card with the highest, or the lowest, value of an attribute or a number. Of several it is the first.
    #[ludeme("highest", "lowest", example = r#"(highest "Rank" "Hand")"#)]
    fn extreme(b: &mut Builder, measure: Measure, cards: Selection) -> Built<Selection> {
        let sign = if b.name() == "highest" { -1 } else { 1 };
        Ok(b.selection(move |ctx, purpose| {
            let (mut least, mut equals) = (i64::MAX, Spots::new());
            for spot in cards.spots_to(ctx, purpose) {
                let value = sign * i64::from(measure.at(ctx, spot));
                if value < least {
                    (least, equals) = (value, Spots::new());
                }
                equals.extend((value == least).then_some(spot));
            }
            ctx.few_of(&equals, &equals[..equals.len().min(1)], purpose)
        }))
    }

    /// The card that the last move chose with `(move Pick …)`, while it lies where it did.
    #[ludeme("picked", example = "(picked)")]
    fn picked(b: &mut Builder) -> Built<Selection> {
        b.require_cards()?;
        b.reads(Reads::LAST_MOVE);
        Ok(b.selection(|ctx, _| {
            let last = ctx.state.turn.last;
            let spot = Spot { slot: Slot(last.from as u32), level: last.from_level as u16 };
            (last.kind == MoveKind::Pick && spot.level() < ctx.pile(spot.slot).len())
                .then_some(spot)
                .into_iter()
                .collect()
        }))
    }

    /// The number of some cards.
    #[ludeme("count Cards", example = r#"(count Cards "Hand")"#)]
    fn count_cards(b: &mut Builder, cards: Selection) -> Built<Int> {
        Ok(b.int(move |ctx| cards.count(ctx) as i32))
    }

    /// Whether there is none of some cards.
    #[ludeme("no Cards", example = r#"(no Cards "Stock")"#)]
    fn no_cards(b: &mut Builder, cards: Selection) -> Built<Bool> {
        Ok(b.boolean(move |ctx| cards.top(ctx).is_none()))
    }

    /// Whether there is a card among some, or one that passes a test.
    #[ludeme("has", example = r#"(has "Hand" "Queen Spades")"#)]
    fn has(b: &mut Builder, cards: Selection, test: Option<Test>) -> Built<Bool> {
        Ok(b.boolean(move |ctx| match &test {
            Some(test) => cards.spots(ctx).into_iter().any(|spot| test.holds_at(ctx, spot)),
            None => cards.top(ctx).is_some(),
        }))
    }

    /// The player from whose hand or zone the top one of some cards came, or 0.
    #[ludeme("holder", example = r#"(holder (bottom "Trick"))"#)]
    fn holder(b: &mut Builder, cards: Selection) -> Built<Int> {
        Ok(b.int(move |ctx| cards.top(ctx).map_or(0, |spot| ctx.pile(spot.slot)[spot.level()].holder())))
    }
);

impl Class for Selection {
    const NAME: &'static str = "cards";
    const LITERALS: &'static [Type] = &[Area::TYPE];

    fn literal(b: &mut Builder, node: &Node) -> Built<Self> {
        Area::build(b, node).map(Self::Whole)
    }
}

impl Builder {
    pub(super) fn selection(&mut self, rule: impl Fn(&mut Ctx, Purpose) -> Spots + Send + Sync + 'static) -> Selection {
        self.reads(Reads::STATE);
        let (cost, span) = (self.cost() as usize + 4, self.span());
        Selection::Some(Arc::new(move |ctx, purpose| {
            let spots = if ctx.charge(cost, &span) { rule(ctx, purpose) } else { Spots::new() };
            ctx.charge(spots.len(), &span);
            spots
        }))
    }
}

impl Selection {
    #[inline]
    pub(crate) fn spots(&self, ctx: &mut Ctx) -> Spots {
        self.spots_to(ctx, Purpose::Ask)
    }

    #[inline]
    pub(super) fn spots_to(&self, ctx: &mut Ctx, purpose: Purpose) -> Spots {
        if let Self::Some(rule) = self {
            return rule(ctx, purpose);
        }
        let mut spots = Spots::new();
        self.each(ctx, |_, spot| spots.push(spot));
        spots
    }

    /// Visits the cards in their order. The visit must not move any.
    #[inline]
    pub(crate) fn each(&self, ctx: &mut Ctx, visit: impl FnMut(&mut Ctx, Spot)) {
        self.each_to(ctx, Purpose::Ask, visit);
    }

    #[inline]
    pub(super) fn each_to(&self, ctx: &mut Ctx, purpose: Purpose, mut visit: impl FnMut(&mut Ctx, Spot)) {
        match self {
            Self::Whole(area) => area.each(ctx, |ctx, slot| {
                let height = ctx.pile(slot).len();
                if ctx.spend(1 + height * size_of::<Spot>()) {
                    (0..height).for_each(|level| visit(ctx, Spot::new(slot, level)));
                }
            }),
            Self::Some(rule) => rule(ctx, purpose).iter().for_each(|&spot| visit(ctx, spot)),
        }
    }

    #[inline]
    pub(crate) fn top(&self, ctx: &mut Ctx) -> Option<Spot> {
        match self {
            Self::Whole(area) => area.source(ctx).and_then(|slot| ctx.top_spot(slot)),
            Self::Some(rule) => rule(ctx, Purpose::Ask).pop(),
        }
    }

    #[inline]
    pub(crate) fn count(&self, ctx: &mut Ctx) -> usize {
        let Self::Whole(area) = self else { return self.spots(ctx).len() };
        let mut count = 0;
        area.each(ctx, |ctx, slot| count += ctx.pile(slot).len());
        count
    }

    /// The components of the cards.
    #[inline]
    pub(crate) fn faces(&self, ctx: &mut Ctx) -> SmallVec<[u16; 16]> {
        self.spots(ctx).into_iter().map(|spot| ctx.look(spot)).collect()
    }
}

impl Area {
    #[inline]
    pub(super) fn each<'a>(&self, ctx: &mut Ctx<'a>, mut visit: impl FnMut(&mut Ctx<'a>, Slot)) {
        match self.run(ctx) {
            Some(run) if !ctx.spend(run.len()) => {}
            Some(run) => run.for_each(|slot| visit(ctx, Slot(slot))),
            None => self.slots(ctx).into_iter().for_each(|slot| visit(ctx, slot)),
        }
    }
}

impl Ctx<'_> {
    pub(super) fn is_face_up(&self, spot: Spot) -> bool {
        self.pile(spot.slot)[spot.level()].hidden & self.game.everybody().0 == 0
    }
}
