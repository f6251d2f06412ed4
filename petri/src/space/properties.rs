//! What follows from the strongly connected components: home markings, liveness and fairness.

use ludii_agents::explore::Components;

use super::{Arc, Fairness, SccGraph, StateSpace};

/// A state space with its components, of which none has an arc to a later one.
pub(super) struct Condensed<'a> {
    pub(super) space: &'a StateSpace<'a>,
    components: Components,
    /// The component of each marking.
    component: Vec<u32>,
}

impl<'a> Condensed<'a> {
    pub(super) fn new(space: &'a StateSpace<'a>) -> Self {
        let components = Components::of(space.states(), |state| space.arcs(state).iter().map(|arc| arc.target));
        let mut component = vec![0; space.states() as usize];
        for (number, members) in (0..).zip(components.iter()) {
            members.iter().for_each(|&state| component[state as usize] = number);
        }
        Self { space, components, component }
    }

    fn stays(&self, state: u32, arc: &Arc) -> bool {
        self.component[state as usize] == self.component[arc.target as usize]
    }

    pub(super) fn graph(&self) -> SccGraph {
        let leaving = |state| self.space.arcs(state).iter().filter(|arc| !self.stays(state, arc)).count();
        SccGraph {
            nodes: self.components.iter().len(),
            arcs: (0..self.space.states()).map(leaving).sum(),
            terminal: self.terminal().count(),
        }
    }

    /// The components that are known to have no way out.
    pub(super) fn terminal(&self) -> impl Iterator<Item = &[u32]> {
        let is_closed = |&state: &u32| {
            state < self.space.expanded && self.space.arcs(state).iter().all(|arc| self.stays(state, arc))
        };
        self.components.iter().filter(move |members| members.iter().all(is_closed))
    }

    /// For each marking, the union of some bits over all the markings that it can reach.
    ///
    /// A marking that was not followed up may reach anything.
    pub(super) fn reachable(&self, bits: impl Fn(u32) -> u64) -> impl Iterator<Item = u64> {
        let mut unions = vec![0; self.components.iter().len()];
        for (number, members) in self.components.iter().enumerate() {
            for &state in members {
                let own = if state < self.space.expanded { bits(state) } else { u64::MAX };
                let onward =
                    self.space.arcs(state).iter().map(|arc| unions[self.component[arc.target as usize] as usize]);
                unions[number] |= onward.fold(own, |union, bits| union | bits);
            }
        }
        self.component.iter().map(move |&number| unions[number as usize])
    }

    /// For each transition, the nearest marking from which it can never fire. It is live if there is none.
    pub(super) fn deaths(&self) -> Vec<Option<u32>> {
        let mut deaths = vec![None; self.space.net.transitions.len()];
        for (batch, deaths) in (0..).zip(deaths.chunks_mut(u64::BITS as usize)) {
            let in_batch = |state| self.space.arcs(state).iter().filter(move |arc| arc.transition / u64::BITS == batch);
            let mut alive = u64::MAX;
            for (state, can_fire) in (0..).zip(
                self.reachable(|state| in_batch(state).fold(0, |bits, arc| bits | 1 << (arc.transition % u64::BITS))),
            ) {
                if alive & !can_fire != 0 {
                    let lost = deaths.iter_mut().enumerate().filter(|(bit, _)| (alive & !can_fire) >> bit & 1 == 1);
                    lost.for_each(|(_, death)| *death = Some(state));
                    alive &= can_fire;
                }
            }
        }
        deaths
    }

    pub(super) fn has_cycle(&self) -> bool {
        (0..self.space.states()).any(|state| self.space.arcs(state).iter().any(|arc| self.stays(state, arc)))
    }

    /// An infinite run in which a transition does not occur infinitely often ends in a cycle without it.
    pub(super) fn fairness(&self, transition: u32) -> Fairness {
        let enables = Vec::from_iter(
            (0..self.space.states()).map(|state| self.space.arcs(state).iter().any(|arc| arc.transition == transition)),
        );
        let enabling = |state: u32| enables[state as usize];
        if self.can_avoid(transition, enabling, |_| true) {
            Fairness::None
        } else if !self.can_avoid(transition, |_| true, |_| true) {
            Fairness::Impartial
        } else if self.can_avoid(transition, |_| true, enabling) {
            Fairness::Just
        } else {
            Fairness::Fair
        }
    }

    /// Whether there is a cycle without a transition, all of whose markings pass one test and one of which another.
    fn can_avoid(&self, transition: u32, all: impl Fn(u32) -> bool, one: impl Fn(u32) -> bool) -> bool {
        let successors = |state: u32| {
            let arcs = if all(state) { self.space.arcs(state) } else { &[] };
            arcs.iter().filter(move |arc| arc.transition != transition && self.stays(state, arc)).map(|arc| arc.target)
        };
        let is_cycle = |members: &[u32]| members.len() > 1 || successors(members[0]).any(|target| target == members[0]);
        Components::any(self.space.states(), successors, |members| {
            is_cycle(members) && members.iter().any(|&state| one(state))
        })
    }
}
