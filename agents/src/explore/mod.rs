//! The graph of the states that a game can reach, and what follows from it.

mod components;
mod dot;
mod perft;
mod search;
mod solve;
#[cfg(test)]
mod tests;
mod walker;

use std::ops::Range;

pub use components::Components;
pub use perft::perft;
pub use search::{Cut, Limits, MAX_BRANCHES};
pub use solve::{Solution, Unsolved};
pub use walker::Walker;

use crate::Outcome;

/// States are numbered from 0 in the order of their discovery, so a nearer state has a lower number.
pub type StateId = u32;

/// The states that a game can reach, and the moves between them.
///
/// It keeps no positions, only the way to each: about 40 bytes for a state and 8 for an arc, or 16 with chance. A
/// [`Walker`] makes a position again. States are told apart by their 64-bit [keys](crate::Rules::key).
#[derive(Clone, Debug, Default)]
pub struct StateGraph {
    nodes: Vec<Node>,
    /// The draws on the way into each node, one run after another.
    draws: Vec<u32>,
    /// The arcs into the openings, and then those from each node in turn.
    arcs: Vec<(StateId, u32)>,
    /// Where the arcs of each node begin. Nodes that were not expanded have no entry.
    first_arcs: Vec<usize>,
    /// Those of the arcs so far, up to the last that is not certain.
    probabilities: Vec<f64>,
    /// The number of nodes that have all their arcs.
    expanded: usize,
    outcomes: Vec<Outcome>,
    cut: Option<Cut>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The state from which it was first reached. An opening has its own number.
    parent: StateId,
    index: u32,
    draws_end: u32,
    turn: Turn,
}

#[derive(Clone, Copy, Debug)]
enum Turn {
    Of(u32),
    /// The game is over, with this one of the graph's outcomes.
    Over(u32),
}

/// A move, and one state to which it can lead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arc {
    /// The state that it leads to.
    pub target: StateId,
    /// The move's index in its position's list.
    pub index: usize,
    /// How likely the move is to lead there.
    pub probability: f64,
}

/// A way from the start of a game to a state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// The index of each move in its position's list.
    pub moves: Vec<usize>,
    /// The value of every draw, from the start on.
    pub draws: Vec<u32>,
}

impl StateGraph {
    /// The numbers of the states that were found.
    pub fn states(&self) -> Range<StateId> {
        0..self.nodes.len() as StateId
    }

    /// The number of arcs: one for each move and each state to which chance can take it.
    pub fn arc_count(&self) -> usize {
        self.arcs.len() - self.opening_arcs().end
    }

    /// What ended the search early. With `None` the graph is complete.
    pub fn cut(&self) -> Option<Cut> {
        self.cut
    }

    /// The states in which the game can begin.
    pub fn openings(&self) -> impl Iterator<Item = Arc> {
        self.opening_arcs().map(|at| self.arc(at))
    }

    /// The arcs from a state, in the order of its moves.
    pub fn arcs(&self, state: StateId) -> impl Iterator<Item = Arc> {
        self.arc_range(state).map(|at| self.arc(at))
    }

    /// The player to move, or `None` if the state is dead. This and the like panic if there is no such state.
    pub fn mover(&self, state: StateId) -> Option<usize> {
        if let Turn::Of(player) = self.nodes[state as usize].turn { Some(player as usize) } else { None }
    }

    /// How the game has ended in a dead state.
    pub fn outcome(&self, state: StateId) -> Option<&Outcome> {
        if let Turn::Over(at) = self.nodes[state as usize].turn { self.outcomes.get(at as usize) } else { None }
    }

    /// The states without a move.
    pub fn dead(&self) -> impl Iterator<Item = StateId> {
        self.states().filter(|&state| self.mover(state).is_none())
    }

    /// Whether the search ended before it had followed every move of a state.
    pub fn is_open(&self, state: StateId) -> bool {
        state as usize >= self.expanded && self.mover(state).is_some()
    }

    /// A shortest way to a state.
    pub fn path(&self, state: StateId) -> Path {
        let mut line: Vec<StateId> = std::iter::successors(Some(state), |&state| self.parent(state)).collect();
        line.reverse();
        Path {
            moves: line[1..].iter().map(|&state| self.nodes[state as usize].index as usize).collect(),
            draws: line.iter().flat_map(|&state| self.draws_into(state)).copied().collect(),
        }
    }

    fn parent(&self, state: StateId) -> Option<StateId> {
        Some(self.nodes[state as usize].parent).filter(|&parent| parent != state)
    }

    fn draws_into(&self, state: StateId) -> &[u32] {
        let start = state.checked_sub(1).map_or(0, |before| self.nodes[before as usize].draws_end);
        &self.draws[start as usize..self.nodes[state as usize].draws_end as usize]
    }

    fn first_arc(&self, state: StateId) -> usize {
        self.first_arcs.get(state as usize).copied().unwrap_or(self.arcs.len())
    }

    fn opening_arcs(&self) -> Range<usize> {
        0..self.first_arc(0)
    }

    fn arc_range(&self, state: StateId) -> Range<usize> {
        self.first_arc(state)..self.first_arc(state + 1)
    }

    fn arc(&self, at: usize) -> Arc {
        let (target, index) = self.arcs[at];
        Arc { target, index: index as usize, probability: self.probabilities.get(at).copied().unwrap_or(1.0) }
    }
}
