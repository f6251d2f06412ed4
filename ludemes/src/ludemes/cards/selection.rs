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
            parts.0.iter().for_each(|part| part.add_spots(ctx, purpose, &mut spots));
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
                let height = if ctx.game.cards.place(top.slot).is_sorted_hand { top.level() + 1 } else { 0 };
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
        Ok(b.reading(move |c| cards.count(c)))
    }

    /// Whether there is none of some cards.
    #[ludeme("no Cards", example = r#"(no Cards "Stock")"#)]
    fn no_cards(b: &mut Builder, cards: Selection) -> Built<Bool> {
        Ok(b.reading(move |c| c.eq(cards.count(c), 0)))
    }

    /// Whether there is a card among some, or one that passes a test.
    #[ludeme("has", example = r#"(has "Hand" "Queen Spades")"#)]
    fn has(b: &mut Builder, cards: Selection, test: Option<Test>) -> Built<Bool> {
        Ok(b.reading(move |c| {
            let Some(test) = &test else { return c.ne(cards.count(c), 0) };
            let found = c.local(false);
            c.scope(|exit| {
                cards.each_spot(c, Purpose::Ask, |slot, level| {
                    c.set(found, test.lower(c, c.look(slot, level)));
                    c.leave_if(c.get(found), exit);
                });
            });
            c.get(found)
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
        let mut spots = Spots::new();
        self.add_spots(ctx, purpose, &mut spots);
        spots
    }

    fn add_spots(&self, ctx: &mut Ctx, purpose: Purpose, spots: &mut Spots) {
        match self {
            Self::Whole(area) => {
                for slot in area.slots(ctx) {
                    let height = ctx.pile(slot).len();
                    if ctx.spend(1 + height * size_of::<Spot>()) {
                        spots.extend((0..height).map(|level| Spot::new(slot, level)));
                    }
                }
            }
            Self::Some(rule) => spots.extend_from_slice(&rule(ctx, purpose)),
        }
    }

    #[inline]
    pub(crate) fn top(&self, ctx: &mut Ctx) -> Option<Spot> {
        match self {
            Self::Whole(area) => area.source(ctx).and_then(|slot| ctx.top_spot(slot)),
            Self::Some(rule) => rule(ctx, Purpose::Ask).pop(),
        }
    }

    /// The components of the cards.
    #[inline]
    pub(crate) fn faces(&self, ctx: &mut Ctx) -> SmallVec<[u16; 16]> {
        self.spots(ctx).into_iter().map(|spot| ctx.look(spot)).collect()
    }

    /// The slot or `Off`, if these are all the cards of one.
    fn lower_pile(&self, c: &Code) -> Option<Value> {
        let Self::Whole(area) = self else { return None };
        area.one_slot().map(|slot| slot.lower(c))
    }

    /// Works out a number about the cards in Rust. That may settle some.
    fn ask(&self, c: &Code, question: fn(&Self, &mut Ctx) -> i32) -> Value {
        let cards = self.clone();
        c.escape("cards", (Effects::Appends, Reads::BINDINGS), [], move |ctx, []| question(&cards, ctx))
    }

    /// Visits the slot and the level of each card that a move may choose. The visit must not move any.
    pub(super) fn each_spot(&self, c: &Code, purpose: Purpose, visit: impl FnOnce(Value, Value)) {
        if let Some(slot) = self.lower_pile(c) {
            return c.range(c.place(), 0, c.pile_height(slot), |level, _| visit(slot, level));
        }
        let cards = self.clone();
        let (start, end) = c.gather([], move |ctx, []| {
            cards.spots_to(ctx, purpose).into_iter().flat_map(|spot| [spot.slot.0 as i32, spot.level.into()]).collect()
        });
        c.range(c.place(), 0, c.div(c.sub(end, start), 2), |nth, _| {
            let index = c.add(start, c.mul(nth, 2));
            visit(c.gathered(index), c.gathered(c.add(index, 1)));
        });
    }

    pub(super) fn count(&self, c: &Code) -> Value {
        match self.lower_pile(c) {
            Some(slot) => c.pile_height(slot),
            None => self.ask(c, |cards, ctx| cards.spots(ctx).len() as i32),
        }
    }

    /// The component of the top card, or 0 if there is none.
    pub(super) fn top_face(&self, c: &Code) -> Value {
        match self.lower_pile(c) {
            Some(slot) => c.look(slot, c.sub(c.pile_height(slot), 1)),
            None => self.ask(c, |cards, ctx| cards.top(ctx).map_or(0, |spot| ctx.look(spot).into())),
        }
    }
}

impl Ctx<'_> {
    pub(super) fn is_face_up(&self, spot: Spot) -> bool {
        self.pile(spot.slot)[spot.level()].hidden & self.game.everybody().0 == 0
    }
}
