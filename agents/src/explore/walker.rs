//! Makes the positions of a graph again.

use super::{StateGraph, StateId};
use crate::{Result, Rules, Script};

/// Makes positions by playing the way to them. It keeps the last way, so states are cheapest in their order.
pub struct Walker<'a, G: Rules> {
    game: &'a G,
    /// The positions on the way to the last state, whose numbers rise.
    line: Vec<(StateId, G::State)>,
    moves: G::Moves,
}

impl<'a, G: Rules> Walker<'a, G> {
    /// A walker for one graph of a game.
    pub fn new(game: &'a G) -> Self {
        Self { game, line: Vec::new(), moves: G::Moves::default() }
    }

    /// The position of a state.
    ///
    /// # Panics
    ///
    /// Panics if the graph has no such state, and may if it is not this game's.
    pub fn state(&mut self, graph: &StateGraph, state: StateId) -> Result<&G::State> {
        let place = |state: &StateId| self.line.binary_search_by_key(state, |(known, _)| *known).ok();
        let mut ancestors = std::iter::successors(Some(state), |&state| graph.parent(state)).peekable();
        let missing: Vec<StateId> = std::iter::from_fn(|| ancestors.next_if(|state| place(state).is_none())).collect();
        let kept = ancestors.peek().and_then(place).map_or(0, |place| place + 1);
        self.line.truncate(kept);
        for state in missing.into_iter().rev() {
            let mut script = Script::new(graph.draws_into(state).to_vec());
            let position = match self.line.last() {
                None => self.game.start(&mut script)?,
                Some((_, parent)) => {
                    let (mut position, index) = (parent.clone(), graph.nodes[state as usize].index as usize);
                    self.game.legal_moves(parent, &mut self.moves)?;
                    self.game.apply(&mut position, &self.moves, index, &mut script)?;
                    position
                }
            };
            self.line.push((state, position));
        }
        Ok(&self.line[self.line.len() - 1].1)
    }
}
