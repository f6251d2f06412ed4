//! The memory that lowered rules read, as the engine is told of it.

use std::mem::offset_of;

use ludii_engine::Machine;
use ludii_engine::machine::{AREAS, Area, Array, Element, Inverse};

use crate::eval::fuel::Fuel;
use crate::eval::prelude::*;
use crate::game::Game;
use crate::state::pieces::Row;

/// The words in which random play notes its candidates. A position with more has its moves listed.
pub(crate) const OFFER_WORDS: usize = 8192;

const CONTEXT: u8 = 0;
const TOPS: u8 = 1;
const ROWS: u8 = 2;
const VARIABLES: u8 = 3;
const OFFERS: u8 = 4;

/// Stands for [`Ctx`] of any lifetime.
pub(crate) struct Rules;

// SAFETY: the context is borrowed for the whole call. No rule replaces its state or its room for offers, and the vectors
// behind the other areas get their length before play and keep it. Every array is made in this file and names integers,
// but for `LAST_KIND` and `REVERSED`, which are only read, and `NEXT_WAS_SET`, which is only cleared.
// The gain is that of native code: see docs/performance.md.
#[allow(unsafe_code)]
unsafe impl Machine for Rules {
    type Context<'a> = Ctx<'a>;

    #[inline(always)]
    unsafe fn areas(context: *mut Ctx<'_>) -> [Area; AREAS] {
        fn area<T>(items: &mut Vec<T>) -> Area {
            Area { start: items.as_mut_ptr().cast(), bytes: items.len() * size_of::<T>() }
        }
        // SAFETY: the caller has the context to itself.
        let ctx = unsafe { &mut *context };
        let (tops, rows, variables) = ctx.state.arrays();
        [
            Area { start: context.cast(), bytes: size_of::<Ctx>() },
            area(tops),
            area(rows),
            area(variables),
            area(&mut ctx.offers),
        ]
    }

    fn halt(context: &mut Ctx<'_>) {
        context.fuel.fail(String::new());
    }
}

const fn field(name: &'static str, offset: usize, element: Element) -> Array {
    Array { name, area: CONTEXT, offset: offset as u32, stride: 8, len: 1, element, inverse: None }
}

pub(crate) const MOVER: Array = field("mover", offset_of!(Ctx, state.turn.mover), Element::U8);
pub(crate) const NEXT: Array = field("next", offset_of!(Ctx, state.turn.next), Element::U8);
pub(crate) const PREV: Array = field("prev", offset_of!(Ctx, state.turn.prev), Element::U8);
pub(crate) const REVERSED: Array = field("reversed", offset_of!(Ctx, state.turn.reversed), Element::U8);
/// A bit for each player who is still in.
pub(crate) const ACTIVE: Array = field("active", offset_of!(Ctx, state.turn.active.0), Element::I32);
pub(crate) const MOVES: Array = field("moves", offset_of!(Ctx, state.turn.moves), Element::I32);
pub(crate) const TURNS: Array = field("turns", offset_of!(Ctx, state.turn.turns), Element::I32);
pub(crate) const MOVES_THIS_TURN: Array =
    field("moves_this_turn", offset_of!(Ctx, state.turn.moves_this_turn), Element::I32);
pub(crate) const COUNTER: Array = field("counter", offset_of!(Ctx, state.turn.counter), Element::I32);
pub(crate) const LAST_FROM: Array = field("last_from", offset_of!(Ctx, state.turn.last.from), Element::I32);
pub(crate) const LAST_TO: Array = field("last_to", offset_of!(Ctx, state.turn.last.to), Element::I32);
pub(crate) const LAST_KIND: Array = field("last_kind", offset_of!(Ctx, state.turn.last.kind), Element::U8);
/// The phase of each player, the first player's first.
pub(crate) const PHASES: Array = Array {
    stride: 1,
    len: crate::limits::MAX_PLAYERS as u32,
    ..field("phases", offset_of!(Ctx, state.turn.phases), Element::U8)
};
pub(super) const NEXT_WAS_SET: Array = field("next_was_set", offset_of!(Ctx, state.turn.next_was_set), Element::U8);
pub(crate) const BINDINGS: Array =
    Array { stride: 4, len: Binding::COUNT as u32, ..field("bound", offset_of!(Ctx, bound.0), Element::I32) };
pub(crate) const TARGET: Array = field("target", offset_of!(Ctx, target), Element::I32);
pub(super) const FUEL: Array = field("fuel", offset_of!(Ctx, fuel) + Fuel::PORTION_OFFSET, Element::I32);
pub(super) const SEED: Array = field("seed", offset_of!(Ctx, seed), Element::U64);
pub(super) const OFFER_ROOM: Array =
    Array { area: OFFERS, len: OFFER_WORDS as u32, ..field("offers", 0, Element::U64) };

impl Game {
    pub(super) fn variable_array(&self) -> Array {
        let len = self.blank.variable_count() as u32;
        Array { area: VARIABLES, stride: 4, len, ..field("variables", 0, Element::I32) }
    }

    /// The bitsets of a space, by [`Row`].
    pub(super) fn row_array(&self, space: Space) -> Array {
        let (words, pieces) = (space.words(), &self.blank.pieces);
        let element = Element::Set { words: words.len() as u16 };
        let (stride, len) = (8 * pieces.words_per_row() as u32, pieces.row_count() as u32);
        Array { area: ROWS, stride, len, ..field("rows", 8 * words.start, element) }
    }

    /// One field of the top piece in every slot.
    pub(super) fn slot_array(&self, of: Field) -> Array {
        let (name, offset, element) = match of {
            Field::What => ("what", offset_of!(Piece, what), Element::U16),
            Field::Who => ("who", offset_of!(Piece, who), Element::U8),
            Field::State => ("state", offset_of!(Piece, state), Element::U16),
            Field::Value => ("value", offset_of!(Piece, value), Element::I32),
            Field::Rotation => ("rotation", offset_of!(Piece, rotation), Element::U8),
            Field::Count => ("count", offset_of!(Piece, count), Element::U16),
        };
        let len = self.blank.pieces.slot_count() as u32;
        Array { area: TOPS, stride: size_of::<Piece>() as u32, len, ..field(name, offset, element) }
    }

    /// Like [`Self::slot_array`], by the sites of a space whose slots [lie in a row](Space::run_of_slots).
    pub(super) fn site_array(&self, of: Field, space: Space, slots: std::ops::Range<u32>) -> Array {
        let (all, rows) = (self.slot_array(of), self.row_array(space));
        let inverse = |first: u32, values: usize| Inverse {
            area: ROWS,
            offset: rows.offset + first * rows.stride,
            stride: rows.stride,
            words: space.words().len() as u16,
            values: values as u32,
        };
        let inverse = match of {
            Field::Who => Some(inverse(Row::FIRST_OWNER, self.players + 2)),
            Field::What => Some(inverse(Row::first_component(self.players), self.equipment.components.len())),
            _ => None,
        };
        Array { offset: all.offset + slots.start * all.stride, len: slots.len() as u32, inverse, ..all }
    }
}
