//! The memory that lowered rules read, as the engine is told of it.

use std::mem::offset_of;

use ludii_engine::Machine;
use ludii_engine::machine::{AREAS, Area, Array, Element, Inverse};

use crate::eval::fuel::Fuel;
use crate::eval::prelude::*;
use crate::game::Game;
use crate::state::lists::Summary;
use crate::state::pieces::Row;
use crate::state::turn::Turn;

/// The words in which random play notes its candidates. A position with more has its moves listed.
pub(crate) const OFFER_WORDS: usize = 8192;

const CONTEXT: u8 = 0;
const TOPS: u8 = 1;
const ROWS: u8 = 2;
const VARIABLES: u8 = 3;
const OFFERS: u8 = 4;
const TURN: u8 = 5;
const SUMMARIES: u8 = 6;

/// Stands for [`Ctx`] of any lifetime.
pub(crate) struct Rules;

// SAFETY: the context is borrowed for the whole call. No rule replaces its state or its room for offers, and the vectors
// behind the other areas get their length before play and keep it. Every array is made in this file and names integers,
// but for some truths and the kind and the types of the last move. Those are only ever set to constants of their types.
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
        let turn = Area { start: (&raw mut ctx.state.turn).cast(), bytes: size_of::<Turn>() };
        let (tops, rows, variables, summaries) = ctx.state.arrays();
        [
            Area { start: context.cast(), bytes: size_of::<Ctx>() },
            area(tops),
            area(rows),
            area(variables),
            area(&mut ctx.offers),
            turn,
            area(summaries),
        ]
    }

    fn halt(context: &mut Ctx<'_>) {
        context.fuel.fail(String::new());
    }
}

const fn field(name: &'static str, offset: usize, element: Element) -> Array {
    Array { name, area: CONTEXT, offset: offset as u32, stride: 8, len: 1, element, inverse: None }
}

const fn of_turn(name: &'static str, offset: usize, element: Element) -> Array {
    Array { area: TURN, ..field(name, offset, element) }
}

pub(crate) const MOVER: Array = of_turn("mover", offset_of!(Turn, mover), Element::U8);
pub(crate) const NEXT: Array = of_turn("next", offset_of!(Turn, next), Element::U8);
pub(crate) const PREV: Array = of_turn("prev", offset_of!(Turn, prev), Element::U8);
pub(crate) const REVERSED: Array = of_turn("reversed", offset_of!(Turn, reversed), Element::U8);
/// A bit for each player who is still in.
pub(crate) const ACTIVE: Array = of_turn("active", offset_of!(Turn, active.0), Element::I32);
pub(crate) const SITTING_OUT: Array = of_turn("sitting_out", offset_of!(Turn, sitting_out.0), Element::I32);
pub(super) const QUESTION: Array = of_turn("question", offset_of!(Turn, question), Element::U16);
pub(crate) const IS_WAITING: Array = of_turn("is_waiting", offset_of!(Turn, is_waiting), Element::U8);
pub(crate) const MOVES: Array = of_turn("moves", offset_of!(Turn, moves), Element::I32);
pub(crate) const TURNS: Array = of_turn("turns", offset_of!(Turn, turns), Element::I32);
pub(crate) const MOVES_THIS_TURN: Array = of_turn("moves_this_turn", offset_of!(Turn, moves_this_turn), Element::I32);
pub(crate) const COUNTER: Array = of_turn("counter", offset_of!(Turn, counter), Element::I32);
pub(crate) const LAST_FROM: Array = of_turn("last_from", offset_of!(Turn, last.from), Element::I32);
pub(crate) const LAST_TO: Array = of_turn("last_to", offset_of!(Turn, last.to), Element::I32);
pub(crate) const LAST_KIND: Array = of_turn("last_kind", offset_of!(Turn, last.kind), Element::U8);
/// With the three above, all of the last move.
pub(super) const LAST_DECISION: Array = of_turn("last_decision", offset_of!(Turn, last.decision), Element::U8);
pub(super) const LAST_MOVER: Array = of_turn("last_mover", offset_of!(Turn, last.mover), Element::U8);
pub(super) const LAST_FROM_TYPE: Array = of_turn("last_from_type", offset_of!(Turn, last.from_type), Element::U8);
pub(super) const LAST_TO_TYPE: Array = of_turn("last_to_type", offset_of!(Turn, last.to_type), Element::U8);
pub(super) const LAST_FROM_LEVEL: Array = of_turn("last_from_level", offset_of!(Turn, last.from_level), Element::I16);
pub(super) const LAST_TO_LEVEL: Array = of_turn("last_to_level", offset_of!(Turn, last.to_level), Element::I16);
pub(super) const LAST_DETAIL: Array = of_turn("last_detail", offset_of!(Turn, last.detail), Element::I32);
pub(super) const RUN_PLAYER: Array = of_turn("run_player", offset_of!(Turn, run_player), Element::U8);
pub(super) const PASSES: Array = of_turn("passes", offset_of!(Turn, passes.0), Element::U8);
pub(crate) const STALEMATED: Array = of_turn("stalemated", offset_of!(Turn, stalemated.0), Element::I32);
/// The phase of each player, the first player's first.
pub(crate) const PHASES: Array = Array {
    stride: 1,
    len: crate::limits::MAX_PLAYERS as u32,
    ..of_turn("phases", offset_of!(Turn, phases), Element::U8)
};
pub(crate) const NEXT_WAS_SET: Array = of_turn("next_was_set", offset_of!(Turn, next_was_set), Element::U8);
pub(crate) const BINDINGS: Array =
    Array { stride: 4, len: Binding::COUNT as u32, ..field("bound", offset_of!(Ctx, bound.0), Element::I32) };
pub(crate) const TARGET: Array = field("target", offset_of!(Ctx, target), Element::I32);
pub(super) const TESTING_STALEMATE: Array = field("testing_stalemate", offset_of!(Ctx, testing_stalemate), Element::U8);
pub(crate) const TESTING_THREATS: Array = field("testing_threats", offset_of!(Ctx, testing_threats), Element::U8);
pub(super) const FUEL: Array = field("fuel", offset_of!(Ctx, fuel) + Fuel::PORTION_OFFSET, Element::I32);
pub(super) const RESERVE: Array = field("reserve", offset_of!(Ctx, fuel) + Fuel::RESERVE_OFFSET, Element::U64);
pub(super) const RUN_END: Array = field("run_end", offset_of!(Ctx, run_end), Element::I32);
pub(super) const SEED: Array = field("seed", offset_of!(Ctx, seed), Element::U64);
pub(super) const OFFER_ROOM: Array =
    Array { area: OFFERS, len: OFFER_WORDS as u32, ..field("offers", 0, Element::U64) };

impl Game {
    /// The [summaries](Summary) of the lists, as sets of some words or else word by word.
    pub(super) fn summary_array(&self, element: Element) -> Array {
        let stride = if element == Element::U64 { 8 } else { size_of::<Summary>() };
        let len = self.blank.list_count() * size_of::<Summary>() / stride;
        Array { area: SUMMARIES, stride: stride as u32, len: len as u32, ..field("summaries", 0, element) }
    }

    pub(super) fn variable_array(&self) -> Array {
        let len = self.blank.variable_count() as u32;
        Array { area: VARIABLES, stride: 4, len, ..field("variables", 0, Element::I32) }
    }

    /// A run of variables as so many sets, of which each word takes two.
    pub(crate) fn set_array(&self, first: Var, words: usize, sets: usize) -> Array {
        let all = field("variable_sets", 4 * first.index(), Element::Set { words: words as u16 });
        Array { area: VARIABLES, stride: 8 * words as u32, len: sets as u32, ..all }
    }

    /// The bitsets of a space, by [`Row`].
    pub(super) fn row_array(&self, space: Space) -> Array {
        let (words, pieces) = (space.words(), &self.blank.pieces);
        let element = Element::Set { words: words.len() as u16 };
        let (stride, len) = (8 * pieces.words_per_row() as u32, pieces.row_count() as u32);
        Array { area: ROWS, stride, len, ..field("rows", 8 * words.start, element) }
    }

    /// The words of all bitsets.
    pub(super) fn row_words(&self) -> Array {
        let len = (self.blank.pieces.row_count() * self.blank.pieces.words_per_row()) as u32;
        Array { area: ROWS, len, ..field("row_words", 0, Element::U64) }
    }

    /// The top piece in every slot as two words. The second has its value, and who sees it.
    pub(super) fn piece_halves(&self) -> [Array; 2] {
        const { assert!(size_of::<Piece>() == 16 && offset_of!(Piece, value) == 8) };
        const { assert!(size_of::<SiteType>() == 1) };
        [0, 8].map(|offset| Array { name: "piece", offset, element: Element::U64, ..self.slot_array(Field::What) })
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
