//! Says which cards a rule is about.

use ludii_engine::site_set::has_bit;
use ludii_lang::Node;

use super::attributes::{Measure, Test};
use super::spots::{CardRef, Measured, spot, spots};
use super::zones::Area;
use crate::cards::blind::{Purpose, Spots};
use crate::declare::args::{Arg, Class};
use crate::declare::types::Type;
use crate::hidden::log::Spot;
use crate::lower::calls::Returned;
use crate::lower::machine;
use crate::prelude::*;

#[derive(Clone)]
pub(crate) enum Selection {
    Whole(Area),
    /// The sites on which they may lie, and the code that visits them.
    Some(SiteSet, Arc<Rule>),
}

type Rule = dyn Fn(&Code, Purpose, Box<dyn FnOnce(CardRef) + '_>) + Send + Sync;

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Top,
    Bottom,
}

keywords! {
    enum Side = "side" { Up, Down }
}

ludemes!(
    /// The cards of one or more zones, or those of them that pass a test, lie with their `face:` `Up` or `Down`, or are not
    /// among some others.
    ///
    /// A card lies face up when everybody sees it. Wherever cards are expected, a zone, a site or a region will do.
    #[ludeme("cards", example = r#"(cards "Hand" if:"Hearts")"#)]
    fn cards(
        b: &mut Builder,
        parts: OneOrMany<Selection>,
        #[named] r#if: Option<Test>,
        #[named] face: Option<Side>,
        #[named] except: Option<Selection>,
    ) -> Built<Selection> {
        let cards = except.into_iter().fold(Selection::union(b, parts.0), |cards, others| cards.without(b, others));
        if r#if.is_none() && face.is_none() {
            return Ok(cards);
        }
        Ok(b.selection(cards.bounds().clone(), move |c, purpose, visit| {
            cards.each(c, purpose, |card| {
                let lies_so = face.map_or(true.into(), |face| {
                    c.intrinsic("lies", Effects::Reads, [card.slot, card.level], move |ctx, [slot, level]| {
                        ctx.is_face_up(spot(slot, level)) == (face == Side::Up)
                    })
                });
                let passes = || r#if.as_ref().map_or(true.into(), |test| test.lower(c, c.face(card)));
                c.when(c.and_then(lies_so, passes), || visit(card));
            });
        }))
    }

    /// The top card of some cards, or the top few.
    #[ludeme("top", example = r#"(top "Stock" 3)"#)]
    fn top(b: &mut Builder, cards: Selection, count: Option<Int>) -> Built<Selection> {
        Ok(cards.at_end(b, End::Top, count))
    }

    /// The bottom card of some cards, or the bottom few. In a trick it is the card that was led.
    #[ludeme("bottom", example = r#"(bottom "Stock")"#)]
    fn bottom(b: &mut Builder, cards: Selection, count: Option<Int>) -> Built<Selection> {
        Ok(cards.at_end(b, End::Bottom, count))
    }

    /// The card with the highest, or the lowest, value of an attribute or a number. Of several it is the first.
    #[ludeme("highest", "lowest", example = r#"(highest "Rank" "Hand")"#)]
    fn extreme(b: &mut Builder, measure: Measure, cards: Selection) -> Built<Selection> {
        let sign = if b.name() == "highest" { -1 } else { 1 };
        Ok(cards.narrowed(b, Some(measure), None, move |ctx, mut cards, _, purpose| {
            let best = cards.iter().map(|card| card.1).min_by_key(|&value| sign * i64::from(value));
            cards.retain(|card| Some(card.1) == best);
            let equals = spots(&cards);
            ctx.few_of(&equals, &equals[..equals.len().min(1)], purpose)
        }))
    }

    /// The card or cards that the last move chose with `(move Pick …)`, or played as a group, while they lie where it left
    /// them. In the `if:` of an `any` they are the group that is being tested.
    #[ludeme("picked", example = "(picked)")]
    fn picked(b: &mut Builder) -> Built<Selection> {
        b.require_cards()?;
        b.reads(Reads::LAST_MOVE);
        Ok(b.selection(SiteSet::below(b.game.cards.places.len()), |c, _, visit| {
            if !c.game.cards.picked.is_empty() {
                return c.each_kept(c.keep_cards([0.into(); 2], |ctx, _, _| ctx.picked_cards()), true, visit);
            }
            let level = c.intrinsic("picked", Effects::Reads, [], |ctx, []| {
                let last = ctx.state.turn.last;
                if last.kind == MoveKind::Pick { last.from_level.into() } else { OFF }
            });
            let slot = c.turn(machine::LAST_FROM);
            c.when(c.below(level, c.pile_height(slot)), || visit(CardRef { slot, level, may_be_shuffled: true }));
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
                cards.each(c, Purpose::Ask, |card| {
                    c.set(found, test.lower(c, c.face(card)));
                    c.leave_if(c.get(found), exit);
                });
            });
            c.get(found)
        }))
    }

    /// The player from whose hand or zone the top one of some cards came, or 0.
    #[ludeme("holder", example = r#"(holder (bottom "Trick"))"#)]
    fn holder(b: &mut Builder, cards: Selection) -> Built<Int> {
        b.reads_order_of(&cards);
        Ok(b.reading(move |c| c.holder(cards.end(c, End::Top))))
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
    pub(super) fn reads_order_of(&mut self, cards: &Selection) {
        cards.sites(self).into_iter().for_each(|sites| self.reads_order(&sites));
    }

    fn selection(
        &mut self,
        bounds: SiteSet,
        rule: impl Fn(&Code, Purpose, Box<dyn FnOnce(CardRef) + '_>) + Send + Sync + 'static,
    ) -> Selection {
        self.reads(Reads::STATE);
        self.spend(bounds.bytes());
        Selection::Some(bounds, Arc::new(rule))
    }
}

impl Selection {
    /// The cards that are among any of some, each once.
    fn union(b: &mut Builder, mut parts: Vec<Self>) -> Self {
        let whole = |part: &Self| if let Self::Whole(area) = part { Some(area.clone()) } else { None };
        if let Some(areas) = parts.iter().map(whole).collect() {
            return Self::Whole(Area::union(b, areas));
        } else if parts.len() == 1 {
            return parts.remove(0);
        }
        let mut bounds = SiteSet::new();
        parts.iter().for_each(|part| bounds.unite(part.bounds().words()));
        b.selection(bounds, move |c, purpose, visit| {
            let count = parts.iter().fold(0.into(), |count: Value, part| c.add(count, part.push(c, purpose, None)));
            let kept = c.keep_cards([count, 0.into()], |_, cards, _| {
                let mut spots = spots(&cards);
                spots.sort_unstable();
                spots.dedup();
                spots
            });
            c.each_kept(kept, parts.iter().any(|part| part.may_be_shuffled(c)), visit);
        })
    }

    fn without(self, b: &mut Builder, others: Self) -> Self {
        b.selection(self.bounds().clone(), move |c, purpose, visit| {
            let (own, left_out) = (self.push(c, purpose, None), others.push(c, Purpose::Ask, None));
            let kept = c.keep_cards([c.add(own, left_out), own], |ctx, cards, own| {
                let (own, left_out) = cards.split_at(cards.len().min(own as usize));
                ctx.handle(own.len() * left_out.len());
                own.iter().filter(|card| !left_out.contains(card)).map(|card| card.0).collect()
            });
            c.each_kept(kept, self.may_be_shuffled(c), visit);
        })
    }

    /// Those that `keep` chooses. It is given the measure of each, and a number that is 1 by default.
    pub(super) fn narrowed(
        self,
        b: &mut Builder,
        measure: Option<Measure>,
        number: Option<Int>,
        keep: impl Fn(&mut Ctx, Measured, i32, Purpose) -> Spots + Clone + Send + Sync + 'static,
    ) -> Self {
        b.selection(self.bounds().clone(), move |c, purpose, visit| {
            let (keep, number) = (keep.clone(), c.int_or(&number, 1));
            let operands = [self.push(c, purpose, measure.as_ref()), number];
            let kept = c.keep_cards(operands, move |ctx, cards, number| keep(ctx, cards, number, purpose));
            c.each_kept(kept, self.may_be_shuffled(c), visit);
        })
    }

    /// The card at one end, or a number of them. In a hand that may be chance's choice.
    fn at_end(self, b: &mut Builder, end: End, count: Option<Int>) -> Self {
        b.reads_order_of(&self);
        let few = self.clone().narrowed(b, None, count.clone(), move |ctx, cards, count, purpose| {
            let (spots, count) = (spots(&cards), cards.len().min(count.max(0) as usize));
            ctx.few_of(&spots, &spots[if end == End::Top { spots.len() - count } else { 0 }..][..count], purpose)
        });
        b.selection(self.bounds().clone(), move |c, purpose, visit| {
            let may_be_blind = purpose != Purpose::Ask && self.bounds().intersects(c.game.cards.sorted_hands.words());
            match (&self, &count) {
                (_, None) if !may_be_blind => {
                    let card = self.end(c, end);
                    c.when(c.ge(card.level, 0), || visit(card));
                }
                (Self::Whole(area), Some(count)) if !may_be_blind && let Some(slot) = area.one_slot() => {
                    let (count, slot) = (c.max(count.lower(c), 0), slot.lower(c));
                    let (height, may_be_shuffled) = (c.pile_height(slot), self.may_be_shuffled(c));
                    let count = c.min(count, height);
                    let first = if end == End::Top { c.sub(height, count) } else { 0.into() };
                    c.range(c.place(), first, c.add(first, count), |level, _| {
                        visit(CardRef { slot, level, may_be_shuffled });
                    });
                }
                _ => few.each(c, purpose, visit),
            }
        })
    }

    fn bounds(&self) -> &SiteSet {
        match self {
            Self::Whole(Area { bounds, .. }) | Self::Some(bounds, _) => bounds,
        }
    }

    /// The sites whose order shows in that of these cards. There are none for the picked cards, which may lie anywhere.
    pub(super) fn sites(&self, b: &Builder) -> Option<SiteSet> {
        Some(self.bounds().clone()).filter(|sites| sites.len() < b.game.cards.places.len())
    }

    pub(super) fn may_be_shuffled(&self, c: &Code) -> bool {
        self.bounds().intersects(c.game.cards.face_down.words())
    }

    /// Visits the cards, site by site and from the bottom up. The visit must not change any.
    pub(super) fn each(&self, c: &Code, purpose: Purpose, visit: impl FnOnce(CardRef)) {
        match self {
            Self::Whole(area) => area.each_slot(c, |slot| {
                let may_be_shuffled = self.may_be_shuffled(c);
                c.range(c.place(), 0, c.pile_height(slot), |level, _| visit(CardRef { slot, level, may_be_shuffled }));
            }),
            Self::Some(_, rule) => rule(c, purpose, Box::new(visit)),
        }
    }

    /// Visits the cards on offer whose components are among those that `narrow` leaves of the set of them all.
    pub(super) fn each_by_face(&self, c: &Code, narrow: impl FnOnce(Value) -> Value, visit: impl FnOnce(CardRef)) {
        let (may_be_shuffled, width) = (self.may_be_shuffled(c), c.width());
        let Some(slot) = (if let Self::Whole(area) = self { area.one_slot() } else { None }) else {
            let kept = c.keep_cards([self.push(c, Purpose::Offer, None), 0.into()], |_, cards, _| spots(&cards));
            let faces = c.local(c.empty());
            c.each_kept(kept, may_be_shuffled, |card| c.set(faces, c.or(c.get(faces), c.single(c.face(card)))));
            let faces = narrow(c.get(faces));
            return c.each_kept(kept, may_be_shuffled, |card| c.when(c.contains(faces, c.face(card)), || visit(card)));
        };
        let (slot, effects) = (slot.lower(c), if may_be_shuffled { Effects::Appends } else { Effects::Reads });
        let faces = narrow(c.intrinsic("faces", effects, [slot], move |ctx, [slot]| {
            if may_be_shuffled {
                ctx.settle_pile(Slot(slot as u32));
            }
            let mut faces = SiteSet::filled(width, 0);
            let words = faces.words_mut();
            ctx.stack(Slot(slot as u32))
                .iter()
                .for_each(|card| words[usize::from(card.what / 64)] |= 1 << (card.what % 64));
            faces
        }));
        // Every set holds 64 levels.
        let cards = &c.game.cards;
        let fits = cards.total + cards.dice <= 64 && cards.all().count() + 1 == c.game.equipment.components.len();
        c.each_number(0, if fits { 0.into() } else { c.div(c.sub(c.pile_height(slot), 1), 64) }, |nth| {
            let (first, sets) = (c.mul(nth, 64), &[faces]);
            let levels =
                c.intrinsic_on_sets("levels", Effects::Reads, ([slot, first], sets), |ctx, [slot, first], faces| {
                    let run = ctx.pile(Slot(slot as u32)).iter().skip(first as usize).take(64).rev();
                    SiteSet::filled(
                        1,
                        run.fold(0, |levels, card| 2 * levels + u64::from(has_bit(faces, card.what.into()))),
                    )
                });
            c.each(c.place(), levels, true, |nth| visit(CardRef { slot, level: c.add(first, nth), may_be_shuffled }));
        });
    }

    /// [Pushes](Code::push_card) the cards, with their measures if there is one, and tells how many they are.
    pub(super) fn push(&self, c: &Code, purpose: Purpose, measure: Option<&Measure>) -> Value {
        let count = c.local(0);
        self.each(c, purpose, |card| {
            c.push_card(card, measure.map_or(0.into(), |measure| measure.lower(c, c.face(card))));
            c.set(count, c.add(c.get(count), 1));
        });
        c.get(count)
    }

    /// Calls `code` with the cards and a number.
    pub(super) fn pass_to<R: Returned>(
        &self,
        c: &Code,
        (name, effects, purpose): (&'static str, Effects, Purpose),
        number: Value,
        code: impl Fn(&mut Ctx, &[(Spot, i32)], i32) -> R + Send + Sync + 'static,
    ) -> Value {
        c.intrinsic(name, effects, [self.push(c, purpose, None), number], move |ctx, [count, number]| {
            let cards = ctx.pop_cards(count);
            code(ctx, &cards, number)
        })
    }

    pub(super) fn count(&self, c: &Code) -> Value {
        let count = c.local(0);
        let add = |more: Value| c.set(count, c.add(c.get(count), more));
        match self {
            Self::Whole(area) if let Some(slot) = area.one_slot() => add(c.pile_height(slot.lower(c))),
            Self::Whole(area) => area.each_slot(c, |slot| add(c.pile_height(slot))),
            Self::Some(..) => self.each(c, Purpose::Ask, |_| add(1.into())),
        }
        c.get(count)
    }

    /// The card at one end. Its level is `Off` if there is none.
    fn end(&self, c: &Code, end: End) -> CardRef {
        let (slot, level) = match (self, end) {
            (Self::Whole(area), End::Top) => {
                let slot = area.source(c);
                (slot, c.sub(c.pile_height(slot), 1))
            }
            (Self::Whole(area), End::Bottom) => {
                let slot = area.choose(c, |slots| c.first(c.and(slots, c.occupied(c.card_space()))));
                (slot, c.min(c.sub(c.pile_height(slot), 1), 0))
            }
            (Self::Some(..), _) => {
                let (slot, level) = (c.local(OFF), c.local(OFF));
                self.each(c, Purpose::Ask, |card| {
                    c.when(c.or(end == End::Top, c.eq(c.get(level), OFF)), || {
                        c.set(slot, card.slot);
                        c.set(level, card.level);
                    });
                });
                (c.get(slot), c.get(level))
            }
        };
        CardRef { slot, level, may_be_shuffled: self.may_be_shuffled(c) }
    }

    /// The component of the top card, or 0 if there is none.
    pub(super) fn top_face(&self, c: &Code) -> Value {
        c.face(self.end(c, End::Top))
    }
}

impl Ctx<'_> {
    fn picked_cards(&self) -> Spots {
        let last = self.state.turn.last;
        let mut spots = match (&self.card_context.tested_group, last.kind) {
            (Some(group), _) => group.clone(),
            (_, MoveKind::Group) => self.game.picked(self.state, last.mover),
            (_, MoveKind::Pick) => smallvec![spot(last.from, last.from_level.into())],
            _ => Spots::new(),
        };
        spots.retain(|spot| spot.level() < self.pile_height(spot.slot));
        spots.sort_unstable();
        spots
    }

    #[inline]
    pub(super) fn is_face_up(&self, spot: Spot) -> bool {
        self.pile(spot.slot)[spot.level()].hidden & self.game.everybody().0 == 0
    }
}
