//! Keeps up the [trail](crate::play::trail) where random play stores its changes.

use crate::eval::prelude::*;
use crate::play::trail::{TRACES, Trail};

impl Code<'_> {
    /// Notes a change from one slot and level to another, as [`Ctx::trace_action`] does.
    pub(super) fn trace(&self, slots: [Value; 2], levels: [Value; 2]) {
        let equipment = &self.game.equipment;
        if self.game.stores.trail.is_none() {
            return;
        }
        let site_of = |slot: Slot| equipment.site_of(slot).1;
        let [from, to] = slots.map(|slot| match equipment.numbers_slots_as_sites() {
            true => slot,
            false => self.lookup(&int_table(self.game.blank.pieces.slots().map(site_of), OFF), slot),
        });
        let [from_level, to_level] = levels.map(|level| self.min(self.max(level, 0), i32::from(u16::MAX)));
        self.store_trace([from, to, from_level, to_level]);
    }

    pub(super) fn store_trace(&self, traces: [Value; TRACES]) {
        if let Some(Trail(latest)) = self.game.stores.trail {
            (0..TRACES).for_each(|index| self.set_variable(latest.nth(index), traces[index]));
        }
    }

    /// See [`Ctx::settle_trail`].
    pub(super) fn settle_trail(&self) {
        if let Some(Trail(latest)) = self.game.stores.trail {
            (0..TRACES)
                .for_each(|index| self.set_variable(latest.nth(TRACES + index), self.variable(latest.nth(index))));
        }
    }
}
