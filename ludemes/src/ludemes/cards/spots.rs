//! How lowered rules read a card, and hand lists of cards to intrinsics.

use crate::cards::blind::Spots;
use crate::hidden::log::Spot;
use crate::prelude::*;

/// Some cards, each with a number.
pub(crate) type Measured = SmallVec<[(Spot, i32); 16]>;

/// A [`Spot`] that is worked out in play. It may hold no card.
#[derive(Clone, Copy)]
pub(crate) struct CardRef {
    pub(super) slot: Value,
    pub(super) level: Value,
    /// False if it is known to be in no shuffled pile.
    pub(super) may_be_shuffled: bool,
}

pub(super) fn spot(slot: i32, level: i32) -> Spot {
    Spot::new(Slot(slot as u32), level as usize)
}

pub(super) fn spots(cards: &[(Spot, i32)]) -> Spots {
    cards.iter().map(|card| card.0).collect()
}

impl Code<'_> {
    /// The sites on which cards lie. Each has the number of its slot.
    pub(super) fn card_space(&self) -> Space {
        self.game.equipment.space(self.game.equipment.default_type)
    }

    /// The number of cards in a slot, which may be `Off`.
    pub(super) fn pile_height(&self, slot: Value) -> Value {
        self.field(Field::Count, self.card_space(), slot)
    }

    /// The component of a card, or 0. A shuffled one is settled first.
    pub(super) fn face(&self, CardRef { slot, level, may_be_shuffled }: CardRef) -> Value {
        let look = || {
            self.intrinsic("look", Effects::Appends, [slot, level], |ctx, [slot, level]| {
                i32::from(ctx.look(spot(slot, level)))
            })
        };
        let read = || {
            self.intrinsic("face", Effects::Reads, [slot, level], |ctx, [slot, level]| {
                ctx.pile(Slot(slot as u32)).get(level as usize).map_or(0, |card| i32::from(card.what))
            })
        };
        let is_face_down = || self.contains(self.fixed(self.game.cards.face_down.clone()), slot);
        self.branch(self.and_then(may_be_shuffled, is_face_down), look, || {
            let is_top = self.and(level.as_int().is_none(), self.eq(level, self.sub(self.pile_height(slot), 1)));
            self.branch(is_top, || self.field(Field::What, self.card_space(), slot), read)
        })
    }

    /// See [`Piece::holder`].
    pub(super) fn holder(&self, card: CardRef) -> Value {
        self.intrinsic("holder", Effects::Reads, [card.slot, card.level], |ctx, [slot, level]| {
            ctx.state.pieces.at(Slot(slot as u32), level).holder()
        })
    }

    /// Puts a card on the stack from which [`Ctx::pop_cards`] takes it.
    pub(super) fn push_card(&self, card: CardRef, number: Value) {
        self.intrinsic("push_card", Effects::Appends, [card.slot, card.level, number], |ctx, [slot, level, number]| {
            ctx.card_context.operands.push((spot(slot, level), number));
        });
    }

    /// Has `keep` choose among the last `count` cards that were pushed, and gives the bounds for [`Self::each_kept`].
    pub(super) fn keep_cards(
        &self,
        [count, number]: [Value; 2],
        keep: impl Fn(&mut Ctx, Measured, i32) -> Spots + Send + Sync + 'static,
    ) -> (Value, Value) {
        self.gather([count, number], move |ctx, [count, number]| {
            let cards = ctx.pop_cards(count);
            keep(ctx, cards, number).iter().flat_map(|spot| [spot.slot.0 as i32, spot.level.into()]).collect()
        })
    }

    pub(super) fn each_kept(&self, (start, end): (Value, Value), may_be_shuffled: bool, visit: impl FnOnce(CardRef)) {
        self.range(self.place(), 0, self.div(self.sub(end, start), 2), |nth, _| {
            let index = self.add(start, self.mul(nth, 2));
            visit(CardRef { slot: self.gathered(index), level: self.gathered(self.add(index, 1)), may_be_shuffled });
        });
    }
}

impl Ctx<'_> {
    /// The last `count` cards that were [pushed](Code::push_card), in their order. After a fault there are none.
    #[inline]
    pub(super) fn pop_cards(&mut self, count: i32) -> Measured {
        let count = if self.has_failed() { 0 } else { count as usize };
        let operands = &mut self.card_context.operands;
        let start = operands.len().saturating_sub(count);
        let cards = Measured::from_slice(&operands[start..]);
        operands.truncate(start);
        cards
    }
}
