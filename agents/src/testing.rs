//! A game that is made of no ludemes, for the unit tests.

use crate::{Advice, Chance, Outcome, Result, Rules};

/// Two players take one to three counters from a heap of this size. Whoever takes the last wins.
pub(crate) struct Heap(pub(crate) usize);

/// The counters that are left, and the player to move.
type Position = (usize, usize);

impl Heap {
    pub(crate) fn opening(&self) -> Position {
        (self.0, 1)
    }
}

impl Advice for Heap {}

impl Rules for Heap {
    type State = Position;
    type Moves = ();
    type History = Position;

    fn name(&self) -> &str {
        "Heap"
    }

    fn players(&self) -> usize {
        2
    }

    fn start(&self, _: &mut impl Chance) -> Result<Position> {
        Ok(self.opening())
    }

    fn mover(&self, &(left, mover): &Position) -> Option<usize> {
        (left > 0).then_some(mover)
    }

    fn legal_moves(&self, &(left, _): &Position, (): &mut ()) -> Result<usize> {
        Ok(left.min(3))
    }

    fn apply(&self, state: &mut Position, (): &(), index: usize, _: &mut impl Chance) -> Result<()> {
        *state = (state.0 - index - 1, 3 - state.1);
        Ok(())
    }

    fn outcome(&self, &(left, loser): &Position) -> Option<Outcome> {
        (left == 0).then(|| Outcome::new([3.0 - loser as f64, loser as f64], false))
    }

    fn key(&self, &(left, mover): &Position) -> u64 {
        (2 * left + mover) as u64
    }

    fn observe(&self, state: &Position, _: usize) -> Result<serde_json::Value> {
        Ok(state.0.into())
    }

    fn move_labels(&self, state: &Position, (): &()) -> Vec<String> {
        (1..=state.0.min(3)).map(|taken| taken.to_string()).collect()
    }

    fn move_signature(&self, _: &Position, (): &(), index: usize) -> u64 {
        index as u64
    }

    fn begin(&self, chance: &mut impl Chance) -> Result<Position> {
        self.start(chance)
    }

    fn advance(&self, history: &mut Position, (): &(), index: usize, chance: &mut impl Chance) -> Result<()> {
        self.apply(history, &(), index, chance)
    }

    fn position<'a>(&self, history: &'a Position) -> &'a Position {
        history
    }
}
