//! Takes changes back, so that looking ahead costs what the move changes and not a copy of the position.

use super::lists::Summary;
use super::pieces::{Extent, Piece};
use super::turn::Turn;
use super::{List, State, Var};
use crate::equipment::space::Slot;

/// How to take one change back.
#[derive(Clone, Copy, Debug)]
pub(super) enum Undo {
    Variable(Var, i32),
    Pushed(List, Summary),
    Removed(List, u32, i32),
    Top(Slot, Piece),
    /// A lone piece has gone from one site to another that held nothing.
    Relocated(Slot, Slot),
    Level(u32, Piece),
    Extent(Slot, Extent),
}

#[derive(Debug, Default)]
pub(super) struct Journal {
    entries: Vec<Undo>,
    /// The number of checkpoints that are open. Nothing is noted without one.
    depth: u32,
}

impl Journal {
    #[inline(always)]
    pub(super) fn note(&mut self, undo: Undo) {
        if self.depth > 0 {
            self.entries.push(undo);
        }
    }
}

/// A position to come back to. Checkpoints nest, and each has to be restored or kept.
#[must_use]
pub(crate) struct Checkpoint {
    turn: Turn,
    entries: usize,
    history: usize,
    levels: usize,
    tasks: usize,
}

impl State {
    /// How many changes there are to take back.
    pub(crate) fn changes_noted(&self) -> usize {
        self.journal.entries.len()
    }

    /// Whether a checkpoint is open, so that changes will be taken back.
    #[inline]
    pub(crate) fn is_looking_ahead(&self) -> bool {
        self.journal.depth > 0
    }

    #[inline]
    pub(crate) fn checkpoint(&mut self) -> Checkpoint {
        self.journal.depth += 1;
        let (entries, history) = (self.journal.entries.len(), self.history.len());
        Checkpoint {
            turn: self.turn,
            entries,
            history,
            levels: self.pieces.levels.len(),
            tasks: self.agenda.tasks.len(),
        }
    }

    /// Closes a checkpoint without coming back to it.
    #[inline]
    pub(crate) fn keep(&mut self, _: Checkpoint) {
        self.journal.depth -= 1;
        if self.journal.depth == 0 {
            self.journal.entries.clear();
        }
    }

    #[inline]
    pub(crate) fn restore(&mut self, checkpoint: Checkpoint) {
        while self.journal.entries.len() > checkpoint.entries
            && let Some(undo) = self.journal.entries.pop()
        {
            match undo {
                Undo::Variable(var, old) => self.variables[var.0 as usize] = old,
                Undo::Pushed(list, summary) => self.pop(list, summary),
                Undo::Removed(list, index, value) => self.insert(list, index as usize, value),
                Undo::Top(slot, old) => self.pieces.replace_top(slot, old),
                Undo::Relocated(from, to) => self.pieces.relocate(to, from),
                Undo::Level(index, old) => self.pieces.levels[index as usize] = old,
                Undo::Extent(slot, old) => self.pieces.extents[slot.index()] = old,
            }
        }
        self.journal.depth -= 1;
        self.pieces.columns.forget();
        self.turn = checkpoint.turn;
        self.history.truncate(checkpoint.history);
        self.agenda.tasks.truncate(checkpoint.tasks);
        self.pieces.levels.truncate(checkpoint.levels);
    }
}
