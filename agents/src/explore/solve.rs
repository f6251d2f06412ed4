//! What each state of a complete graph is worth with best play.

use super::{Components, StateGraph, StateId};
use crate::{Outcome, Rules};

/// Values on a cycle are settled when a sweep changes none by more than this.
const TOLERANCE: f64 = 1e-12;
/// The most times that the values of one component are worked out, in all.
const MAX_UPDATES: usize = 2_000_000_000;

/// Why a game has no single value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// The graph is not complete.
    #[error("not all of its states were found")]
    Incomplete,
    /// Players would have to choose alike in states that they cannot tell apart.
    #[error("it hides information from its players")]
    Hidden,
    /// Best play would depend on what the others prefer.
    #[error("its players are not two sides whose interests are opposed, nor one")]
    Interests,
    /// The values on a cycle did not converge.
    #[error("the values on a cycle did not settle")]
    Unsettled,
}

/// The first player's [utility](Outcome::utility) in each state, on average, if everybody plays as well as possible.
///
/// Endless play counts as a draw, or as a loss where all players are on one side.
#[derive(Clone, Debug)]
pub struct Solution {
    values: Vec<f64>,
    /// Whether each player is on the first player's side.
    allies: Vec<bool>,
}

impl Solution {
    /// The value of a state.
    pub fn value(&self, state: StateId) -> f64 {
        self.values[state as usize]
    }

    /// The value of the game before chance has set it up.
    pub fn game_value(&self, graph: &StateGraph) -> f64 {
        graph.openings().map(|arc| arc.probability * self.value(arc.target)).sum()
    }

    /// Whether any player is against the first.
    pub fn is_contest(&self) -> bool {
        self.allies.contains(&false)
    }

    /// The value of each move of a state, in the order of their list.
    pub fn move_values(&self, graph: &StateGraph, state: StateId) -> impl Iterator<Item = f64> {
        let mut arcs = graph.arcs(state).peekable();
        std::iter::from_fn(move || {
            let index = arcs.peek()?.index;
            let outcomes = std::iter::from_fn(|| arcs.next_if(|arc| arc.index == index));
            Some(outcomes.map(|arc| arc.probability * self.value(arc.target)).sum())
        })
    }

    /// Works out a state's value from those of its successors, and gives the change.
    fn update(&mut self, graph: &StateGraph, state: StateId) -> f64 {
        let value = match graph.mover(state) {
            Some(mover) if self.allies[mover - 1] => self.move_values(graph, state).fold(0.0, f64::max),
            Some(_) => self.move_values(graph, state).fold(1.0, f64::min),
            None => graph.outcome(state).map_or(0.0, |outcome| self.worth(outcome)),
        };
        (std::mem::replace(&mut self.values[state as usize], value) - value).abs()
    }

    fn worth(&self, outcome: &Outcome) -> f64 {
        match self.allies.iter().position(|&is_ally| !is_ally) {
            Some(rival) => 0.5 + 0.5 * f64::from(outcome.utility(1).total_cmp(&outcome.utility(rival + 1)) as i8),
            None => f64::from(outcome.is_winner(1)),
        }
    }
}

impl StateGraph {
    /// Solves a game of one or two sides in which nothing is hidden. It may have chance and cycles.
    pub fn solve<G: Rules>(&self, game: &G, components: &Components) -> Result<Solution, Unsolved> {
        match self.cut {
            _ if game.hides_information() => return Err(Unsolved::Hidden),
            Some(_) => return Err(Unsolved::Incomplete),
            None => {}
        }
        let allies = self.allies(game.players()).ok_or(Unsolved::Interests)?;
        let endless = if allies.contains(&false) { 0.5 } else { 0.0 };
        let mut solution = Solution { values: vec![endless; self.nodes.len()], allies };
        for members in components.iter() {
            let mut sweep = || members.iter().map(|&state| solution.update(self, state)).fold(0.0, f64::max);
            let is_cycle = self.is_cycle(members);
            if !(0..=MAX_UPDATES / members.len()).any(|_| sweep() <= TOLERANCE || !is_cycle) {
                return Err(Unsolved::Unsettled);
            }
        }
        Ok(solution)
    }

    /// Divides the players into at most two sides, within which all have the same rank in every ending.
    fn allies(&self, players: usize) -> Option<Vec<bool>> {
        let share = |one: usize, other: usize| self.outcomes.iter().all(|end| end.ranks()[one] == end.ranks()[other]);
        let allies: Vec<bool> = (0..players).map(|player| share(0, player)).collect();
        let rivals: Vec<usize> = (0..players).filter(|&player| !allies[player]).collect();
        let is_draw = |end: &Outcome| !end.is_winner(1) && end.ranks()[0] < players as f64;
        if players > 1 && rivals.is_empty() && self.outcomes.iter().all(is_draw) {
            // Nobody can win, so the sides make no difference, and a draw should not read as a defeat.
            return Some((0..players).map(|player| player == 0).collect());
        }
        rivals.iter().all(|&rival| share(rivals[0], rival)).then_some(allies)
    }
}
