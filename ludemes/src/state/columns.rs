//! The levels at which each stack has each component, as bits.
//!
//! They are worked out when a rule asks. Putting a piece on top keeps them up, and any other change forgets them.

use super::pieces::Pieces;
use crate::equipment::space::Slot;

/// A word for each component and slot, or nothing. It is no part of the position.
#[derive(Debug, Default)]
pub(super) struct Columns(Vec<u64>);

impl Columns {
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.forget();
        if !source.0.is_empty() {
            self.0.extend_from_slice(&source.0);
        }
    }
}

impl Pieces {
    /// For each slot, a bit for each of the lowest 64 levels that holds a component.
    #[inline(always)]
    pub(crate) fn columns_of(&mut self, what: u16) -> &[u64] {
        if self.columns.0.is_empty() {
            self.survey_columns();
        }
        let slots = self.slot_count();
        self.columns.0.get(usize::from(what) * slots..).and_then(|words| words.get(..slots)).unwrap_or(&[])
    }

    #[inline(never)]
    fn survey_columns(&mut self) {
        self.columns.0.resize(self.component_count() * self.slot_count(), 0);
        for slot in self.slots() {
            (0..self.stack(slot).len().min(64))
                .for_each(|level| self.enter_level(slot, level, self.stack(slot)[level].what));
        }
    }

    #[inline(always)]
    pub(super) fn enter_level(&mut self, slot: Slot, level: usize, what: u16) {
        let index = usize::from(what) * self.slot_count() + slot.index();
        if let Some(word) = self.columns.0.get_mut(index).filter(|_| level < 64) {
            *word |= 1 << level;
        }
    }
}
