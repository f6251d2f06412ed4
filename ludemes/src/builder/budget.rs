//! Bounds the time and the memory that compiling takes. See `eval/fuel.rs` for what a tick is.

use ludii_lang::cancellation::checkpoint;

use crate::eval::fuel::{FULL_TANK, as_fuel};
use crate::limits::MAX_STEPS;
use crate::prelude::*;

impl Builder {
    /// Pays for work that is done while compiling, and tells whether it may go on. If not, the ludeme will be refused.
    pub(crate) fn spend(&self, ticks: usize) -> bool {
        self.effort.set(self.effort.get() + as_fuel(ticks));
        self.effort.get() <= FULL_TANK
    }

    /// Like [`Self::spend`], but refuses the ludeme at once.
    pub(crate) fn afford(&self, ticks: usize) -> Built<()> {
        checkpoint();
        if self.spend(ticks) {
            return Ok(());
        }
        self.fail(format!("this description is too much work: compiling it takes more than {MAX_STEPS} steps"))
    }

    /// What any ludeme may spend on a set of sites, and on searching the equipment for each player.
    pub(super) fn cost_of_a_ludeme(&self) -> usize {
        let equipment = self.equipment();
        let items =
            equipment.components.len() + equipment.containers.len() + equipment.tracks.len() + equipment.maps.len();
        64 + equipment.site_count() / 4 + (items + self.regions.len()) * (self.players() + 2) / 2
    }

    /// Collects a table of sets for as long as it can be paid for.
    pub(crate) fn site_sets<Table: FromIterator<SiteSet>>(&self, sets: impl IntoIterator<Item = SiteSet>) -> Table {
        sets.into_iter().take_while(|sites| self.spend(sites.bytes() + sites.len())).collect()
    }

    /// Notes ticks that the nodes of the ludeme being compiled take in play, each time that they are evaluated.
    pub(crate) fn costs(&mut self, ticks: usize) {
        self.call.cost = self.call.cost.saturating_add(as_fuel(ticks) as u32);
    }

    /// The cost of a node that is made now.
    pub(crate) fn cost(&self) -> u32 {
        self.call.cost.max(1)
    }
}
