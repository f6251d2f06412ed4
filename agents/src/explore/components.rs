//! The strongly connected components of a graph, and with them its cycles and traps.

use super::{StateGraph, StateId};

const UNSEEN: u32 = u32::MAX;
const DONE: u32 = u32::MAX - 1;

/// The largest sets of states that can all reach each other. No arc leads from a component to a later one.
#[derive(Clone, Debug)]
pub struct Components {
    /// The states of each component, one run after another.
    members: Vec<StateId>,
    ends: Vec<u32>,
}

impl Components {
    /// The states of each component.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[StateId]> {
        let start = |nth: usize| nth.checked_sub(1).map_or(0, |before| self.ends[before] as usize);
        (0..self.ends.len()).map(move |nth| &self.members[start(nth)..self.ends[nth] as usize])
    }
}

impl StateGraph {
    /// Finds the components by Tarjan's method, with a stack of its own because lines of play can be long.
    pub fn components(&self) -> Components {
        let mut components = Components { members: Vec::with_capacity(self.nodes.len()), ends: Vec::new() };
        // For a state on `open`, the lowest place there that it is known to reach.
        let mut lowest = vec![UNSEEN; self.nodes.len()];
        let (mut open, mut calls) = (Vec::new(), Vec::new());
        for root in self.states() {
            let mut entering = Some(root).filter(|&root| lowest[root as usize] == UNSEEN);
            loop {
                if let Some(state) = entering.take() {
                    lowest[state as usize] = open.len() as u32;
                    calls.push((state as usize, open.len(), self.arc_range(state)));
                    open.push(state);
                }
                let Some((state, place, arcs)) = calls.last_mut() else { break };
                if arcs.start == arcs.end {
                    if lowest[*state] as usize == *place {
                        open[*place..].iter().for_each(|&member| lowest[member as usize] = DONE);
                        components.members.extend(open.drain(*place..).rev());
                        components.ends.push(components.members.len() as u32);
                    }
                    calls.pop();
                    continue;
                }
                match (self.arcs[arcs.start].0, lowest[self.arcs[arcs.start].0 as usize]) {
                    (target, UNSEEN) => entering = Some(target),
                    (_, reached) => (lowest[*state], arcs.start) = (lowest[*state].min(reached), arcs.start + 1),
                }
            }
        }
        components
    }

    /// The nearest state to which play can return, if there is one.
    pub fn first_on_cycle(&self, components: &Components) -> Option<StateId> {
        components.iter().filter(|members| self.is_cycle(members)).flatten().copied().min()
    }

    /// The states from which play cannot end, the nearest first. One that can reach an open state is not counted.
    pub fn trapped(&self, components: &Components) -> Vec<StateId> {
        let mut can_end = vec![false; self.nodes.len()];
        for members in components.iter() {
            let leads_out = |&state: &StateId| {
                self.mover(state).is_none()
                    || self.is_open(state)
                    || self.arcs(state).any(|arc| can_end[arc.target as usize])
            };
            if members.iter().any(leads_out) {
                members.iter().for_each(|&state| can_end[state as usize] = true);
            }
        }
        self.states().filter(|&state| !can_end[state as usize]).collect()
    }

    pub(super) fn is_cycle(&self, members: &[StateId]) -> bool {
        members.len() > 1 || self.arcs(members[0]).any(|arc| arc.target == members[0])
    }
}
