//! The primitives that change the levels of stacks.

use std::hint::select_unpredictable;

use super::State;
use super::journal::Undo;
use super::pieces::{Extent, Piece, Pieces};
use crate::equipment::space::Slot;

/// A stack up to this height is copied whole to open or close a gap, which spares a loop of unpredictable length.
const LOW_STACK: usize = 6;

#[inline(always)]
fn first_to_shift(gap: usize, height: usize) -> usize {
    if height <= LOW_STACK { 0 } else { gap }
}

impl State {
    /// Replaces the piece at a level that a stack has.
    #[inline]
    pub(crate) fn replace_level(&mut self, slot: Slot, level: usize, piece: Piece) {
        self.write_level(slot, level, piece);
        if level + 1 == usize::from(self.pieces.top(slot).count) {
            self.set_height(slot, level + 1);
        }
    }

    /// Puts a piece on a stack.
    #[inline(always)]
    pub(crate) fn push_level(&mut self, slot: Slot, piece: Piece) {
        let (old, Extent { start, capacity }) = (self.pieces.tops[slot.index()], self.pieces.extents[slot.index()]);
        let height = usize::from(old.count);
        if height == capacity as usize || self.is_looking_ahead() {
            return self.insert_level(slot, height, piece);
        }
        let new = Piece { count: old.count + 1, ..piece };
        self.pieces.levels[start as usize + height] = Piece { count: 1, ..piece };
        self.pieces.tops[slot.index()] = new;
        self.pieces.enter_top(slot, old, new);
        self.pieces.enter_level(slot, height, piece.what);
    }

    /// Puts a piece into a stack, at a level no higher than its height.
    #[inline(never)]
    pub(crate) fn insert_level(&mut self, slot: Slot, level: usize, piece: Piece) {
        let height = usize::from(self.pieces.top(slot).count);
        if height == self.pieces.extents[slot.index()].capacity as usize {
            self.grow(slot);
        }
        let start = self.pieces.extents[slot.index()].start as usize;
        (level..height).rev().for_each(|above| self.write_level(slot, above + 1, self.pieces.levels[start + above]));
        self.write_level(slot, level, piece);
        self.set_height(slot, height + 1);
    }

    /// Takes the top piece off a stack.
    #[inline(always)]
    pub(crate) fn pop_level(&mut self, slot: Slot) -> Option<Piece> {
        let (&piece, below) = self.pieces.stack(slot).split_last()?;
        self.cut_stack(slot, below.len());
        Some(piece)
    }

    /// Takes all the pieces from a level up off a stack that is at least so high.
    #[inline(always)]
    pub(crate) fn cut_stack(&mut self, slot: Slot, height: usize) {
        (height..self.pieces.tops[slot.index()].count.into())
            .for_each(|level| self.write_level(slot, level, Piece::NONE));
        self.set_height(slot, height);
    }

    /// Takes a piece out of a stack. A copy of the old top stays behind as the stack's [`Pieces::leftover`].
    #[inline(always)]
    pub(crate) fn remove_level(&mut self, slot: Slot, level: usize) -> Option<Piece> {
        let stack = self.pieces.stack(slot);
        let (&piece, height) = (stack.get(level)?, stack.len());
        if self.is_looking_ahead() {
            (level + 1..height).for_each(|above| self.write_level(slot, above - 1, self.pieces.stack(slot)[above]));
            self.set_height(slot, height - 1);
        } else {
            let stack = &mut self.pieces.levels[self.pieces.extents[slot.index()].start as usize..][..height];
            (level + 1..height).for_each(|above| stack[above - 1] = stack[above]);
            let top = if height > 1 { Piece { count: height as u16 - 1, ..stack[height - 2] } } else { Piece::NONE };
            self.pieces.replace_top(slot, top);
            self.pieces.columns.forget();
        }
        Some(piece)
    }

    /// Takes the piece at a level out of a stack, puts it in at a level of the same or another, and sets who sees it.
    ///
    /// It first changes places with the piece at the level `source`, which is no higher, and which so moves in its place.
    #[inline(always)]
    pub(crate) fn shift_level(&mut self, from: (Slot, usize), source: usize, to: (Slot, usize), hidden: u32) {
        let height = |state: &Self, slot: Slot| usize::from(state.pieces.tops[slot.index()].count);
        if self.is_looking_ahead() || height(self, to.0) == self.pieces.extents[to.0.index()].capacity as usize {
            self.prepare_edit(from.0, source..height(self, from.0));
            self.prepare_edit(to.0, to.1..height(self, to.0) + 1);
        }
        let piece = self.pieces.edit_stack(from.0, -1, |stack| {
            let piece = stack[source];
            stack[source] = stack[from.1];
            for level in first_to_shift(from.1, stack.len())..stack.len() - 1 {
                stack[level] = stack[level + usize::from(level >= from.1)];
            }
            piece
        });
        self.pieces.edit_stack(to.0, 1, |stack| {
            for level in (first_to_shift(to.1, stack.len()) + 1..stack.len()).rev() {
                stack[level] = stack[level - usize::from(level > to.1)];
            }
            stack[to.1] = piece;
        });
        // The processor would stall on a copy of a piece of which a part has just been written.
        let Pieces { tops, extents, levels, .. } = &mut self.pieces;
        let top = &mut tops[to.0.index()];
        levels[extents[to.0.index()].start as usize + to.1].hidden = hidden;
        top.hidden = select_unpredictable(to.1 + 1 == usize::from(top.count), hidden, top.hidden);
    }

    /// Takes some of the top pieces of a stack onto another, in their order.
    pub(crate) fn move_levels(&mut self, from: Slot, to: Slot, count: usize) {
        let [height, below] = [from, to].map(|slot| usize::from(self.pieces.top(slot).count));
        if self.is_looking_ahead() || below + count > self.pieces.extents[to.index()].capacity as usize {
            self.prepare_edit(from, height - count..height);
            self.prepare_edit(to, below..below + count);
        }
        let [source, target] = [from, to].map(|slot| self.pieces.extents[slot.index()].start as usize);
        for nth in 0..count {
            self.pieces.levels[target + below + nth] =
                std::mem::take(&mut self.pieces.levels[source + height - count + nth]);
        }
        self.pieces.edit_stack(from, -(count as i16), |_| {});
        self.pieces.edit_stack(to, count as i16, |_| {});
    }

    /// Rewrites all the levels of a stack, each of which has to keep a count of 1.
    pub(crate) fn rewrite_stack(&mut self, slot: Slot, rewrite: impl FnOnce(&mut [Piece])) {
        if self.is_looking_ahead() {
            self.prepare_edit(slot, 0..self.pieces.stack(slot).len());
        }
        self.pieces.edit_stack(slot, 0, rewrite);
    }

    /// Makes room for some levels, and notes what they and the top hold.
    #[cold]
    #[inline(never)]
    fn prepare_edit(&mut self, slot: Slot, levels: std::ops::Range<usize>) {
        while levels.end > self.pieces.extents[slot.index()].capacity as usize {
            self.grow(slot);
        }
        let start = self.pieces.extents[slot.index()].start as usize;
        for index in start + levels.start..start + levels.end {
            self.journal.note(Undo::Level(index as u32, self.pieces.levels[index]));
        }
        self.journal.note(Undo::Top(slot, self.pieces.top(slot)));
    }

    #[inline(always)]
    pub(super) fn write_level(&mut self, slot: Slot, level: usize, piece: Piece) {
        let index = self.pieces.extents[slot.index()].start as usize + level;
        let old = std::mem::replace(&mut self.pieces.levels[index], Piece { count: 1, ..piece });
        self.journal.note(Undo::Level(index as u32, old));
        self.pieces.columns.forget();
    }

    #[inline(always)]
    pub(super) fn set_height(&mut self, slot: Slot, height: usize) {
        let start = self.pieces.extents[slot.index()].start as usize;
        let top = height.checked_sub(1).map_or(Piece::NONE, |level| self.pieces.levels[start + level]);
        self.put(slot, Piece { count: height as u16, ..top });
        self.pieces.columns.forget();
    }

    #[cold]
    fn grow(&mut self, slot: Slot) {
        const FIRST_CAPACITY: u32 = 4;
        let Pieces { extents, levels, .. } = &mut self.pieces;
        let old = extents[slot.index()];
        let new = Extent { start: levels.len() as u32, capacity: (2 * old.capacity).max(FIRST_CAPACITY) };
        levels.extend_from_within(old.start as usize..(old.start + old.capacity) as usize);
        levels.resize((new.start + new.capacity) as usize, Piece::NONE);
        extents[slot.index()] = new;
        self.journal.note(Undo::Extent(slot, old));
    }
}
