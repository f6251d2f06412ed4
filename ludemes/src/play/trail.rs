//! Follows the last site that a move changes, for games that read `(last To afterConsequence:True)`.

use crate::eval::prelude::*;

/// One of the numbers that describe a change.
#[derive(Clone, Copy)]
pub(crate) enum Trace {
    From,
    To,
    FromLevel,
    ToLevel,
}

pub(crate) const TRACES: usize = Trace::ToLevel as usize + 1;

/// The variables of the trail: the latest change, and then the one that the rules see.
///
/// They differ while a move's consequences run, when the rules see the last of the move's own changes.
#[derive(Clone, Copy)]
pub(crate) struct Trail(pub(crate) Var);

impl Trail {
    pub(crate) fn settled(self, trace: Trace) -> Var {
        self.0.nth(TRACES + trace as usize)
    }
}

impl Ctx<'_> {
    /// Notes a change from one site to another.
    #[inline(always)]
    fn trace(&mut self, traces: [i32; TRACES]) {
        if let Some(Trail(latest)) = self.game.stores.trail {
            self.state.set_run(latest, traces);
            if let Some([origins, destinations]) = self.game.stores.trail_sites {
                self.trace_site(origins, traces[Trace::From as usize]);
                self.trace_site(destinations, traces[Trace::To as usize]);
            }
        }
    }

    fn trace_site(&mut self, list: List, site: i32) {
        if !self.values(list).contains(&site) {
            self.state.push(list, site);
        }
    }

    pub(crate) fn trace_action(&mut self, action: Action) {
        let (from, to, from_level, to_level) = match action {
            Action::Move { from, to, from_level, to_level } => (from, to, from_level, to_level),
            Action::MoveStack { from, to, to_level } => (from, to, None, to_level),
            Action::MoveSome { from, to, .. } | Action::MoveLarge { from, to, .. } | Action::Copy { from, to } => {
                (from, to, None, None)
            }
            Action::Insert { slot, level, .. } => (slot, slot, Some(level), Some(level)),
            Action::Remove { slot, level } | Action::Mark { slot, level, .. } => (slot, slot, level, level),
            Action::Add { slot, .. } | Action::Promote { slot, .. } | Action::SetCount { slot, .. } => {
                (slot, slot, None, None)
            }
            Action::Push(list, slot) if Some(list) == self.game.stores.to_clear => {
                (Slot(slot as u32), Slot(slot as u32), None, None)
            }
            _ => return,
        };
        let (from, to) = (self.equipment().site_of(from).1, self.equipment().site_of(to).1);
        self.trace([from, to, from_level.map_or(0, i32::from), to_level.map_or(0, i32::from)]);
    }

    /// Starts a move's trail at its own sites, which is where a move that changes nothing leaves it.
    #[inline]
    pub(super) fn start_trail(&mut self, head: Head) {
        self.game.stores.trail_sites.into_iter().flatten().for_each(|list| self.state.clear(list));
        self.trace([head.from, head.to, head.from_level.into(), head.to_level.into()]);
    }

    /// Shows the latest change to the rules.
    #[inline]
    pub(super) fn settle_trail(&mut self) {
        if let Some(Trail(latest)) = self.game.stores.trail {
            let traces: [i32; TRACES] = std::array::from_fn(|index| self.state.get(latest.nth(index)));
            self.state.set_run(latest.nth(TRACES), traces);
        }
    }
}
