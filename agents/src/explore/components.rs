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
    /// Those of any graph whose states are numbered below `states`.
    pub fn of<I: Iterator<Item = StateId>>(states: StateId, successors: impl Fn(StateId) -> I) -> Self {
        let mut components = Self { members: Vec::with_capacity(states as usize), ends: Vec::new() };
        Self::any(states, successors, |members| {
            components.members.extend(members.iter().rev());
            components.ends.push(components.members.len() as u32);
            false
        });
        components
    }

    /// Whether any component of a graph passes a test. The search ends at the first that does.
    ///
    /// This is Tarjan's method, with a stack of its own because lines of play can be long.
    pub fn any<I: Iterator<Item = StateId>>(
        states: StateId,
        successors: impl Fn(StateId) -> I,
        mut test: impl FnMut(&[StateId]) -> bool,
    ) -> bool {
        // For a state on `open`, the lowest place there that it is known to reach.
        let mut lowest = vec![UNSEEN; states as usize];
        let (mut open, mut calls) = (Vec::new(), Vec::new());
        for root in 0..states {
            let mut entering = Some(root).filter(|&root| lowest[root as usize] == UNSEEN);
            loop {
                if let Some(state) = entering.take() {
                    lowest[state as usize] = open.len() as u32;
                    calls.push((state, open.len() as u32, successors(state)));
                    open.push(state);
                }
                let Some((state, place, targets)) = calls.last_mut() else { break };
                let (state, place) = (*state as usize, *place as usize);
                match targets.next() {
                    Some(target) if lowest[target as usize] == UNSEEN => entering = Some(target),
                    Some(target) => lowest[state] = lowest[state].min(lowest[target as usize]),
                    None if lowest[state] as usize == place => {
                        if test(&open[place..]) {
                            return true;
                        }
                        open.drain(place..).for_each(|member| lowest[member as usize] = DONE);
                        calls.pop();
                    }
                    None => {
                        calls.pop();
                        let caller = calls.last().map_or(state, |call| call.0 as usize);
                        lowest[caller] = lowest[caller].min(lowest[state]);
                    }
                }
            }
        }
        false
    }

    /// The states of each component.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[StateId]> {
        let start = |nth: usize| nth.checked_sub(1).map_or(0, |before| self.ends[before] as usize);
        (0..self.ends.len()).map(move |nth| &self.members[start(nth)..self.ends[nth] as usize])
    }
}

impl StateGraph {
    /// Finds the components.
    pub fn components(&self) -> Components {
        Components::of(self.states().end, |state| self.arcs[self.arc_range(state)].iter().map(|arc| arc.0))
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
