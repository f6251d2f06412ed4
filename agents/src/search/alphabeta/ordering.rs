//! The order in which moves are tried: the table's, captures, killers, and then by their looks or their history.

use super::Captures;
use super::Search;
use crate::{Advice, Result};

const HISTORY_SLOTS: usize = 1 << 13;
/// From this depth on it pays to make every move and judge where it leads.
const DEPTH_TO_LOOK: i32 = 3;
/// The rest are sorted only if none of so many moves has ended the search of a position.
const PICKED: usize = 2;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Class {
    Quiet,
    Killer,
    Capture,
    Known,
}

/// The class, the merit within that, and the index of each move of a list.
#[derive(Default)]
pub(super) struct Order(Vec<(Class, f32, usize)>);

impl Order {
    /// Takes the moves with any spoils, and gives their number.
    #[inline]
    pub(super) fn of_captures(&mut self, spoils: impl Iterator<Item = f32>) -> usize {
        self.0.clear();
        self.0
            .extend(spoils.enumerate().filter(|it| it.1 > 0.0).map(|(index, spoils)| (Class::Capture, spoils, index)));
        self.0.len()
    }

    /// The index of the move at a rank, and whether it takes nothing. Ranks have to be asked for in turn.
    #[inline]
    pub(super) fn take(&mut self, rank: usize) -> (usize, bool) {
        let rest = &mut self.0[rank..];
        if rank < PICKED {
            let is_better = |one: usize, other: usize| (rest[one].0, rest[one].1) > (rest[other].0, rest[other].1);
            let best = (1..rest.len()).fold(0, |best, next| if is_better(next, best) { next } else { best });
            rest.swap(0, best);
        } else if rank == PICKED {
            rest.sort_unstable_by(|one, other| (other.0 as u8).cmp(&(one.0 as u8)).then(other.1.total_cmp(&one.1)));
        }
        (rest[0].2, rest[0].0 != Class::Capture)
    }
}

/// The quiet moves that have ended the search of a position, by their signatures.
pub(super) struct Refutations {
    history: Vec<f32>,
    /// The last two at each distance from the root.
    killers: Vec<[u64; 2]>,
}

impl Default for Refutations {
    fn default() -> Self {
        Self { history: vec![0.0; HISTORY_SLOTS], killers: vec![[0; 2]; 256] }
    }
}

impl Refutations {
    #[inline]
    pub(super) fn note(&mut self, signature: u64, depth: i32, ply: usize) {
        self.history[signature as usize % HISTORY_SLOTS] += depth.max(1).pow(2) as f32;
        let killers = &mut self.killers[ply];
        if killers[0] != signature {
            *killers = [signature, killers[0]];
        }
    }
}

impl<G: Advice> Search<'_, G> {
    /// Orders `count` moves for a search to a depth, with the index of the best in an earlier one.
    pub(super) fn order(
        &mut self,
        state: &G::State,
        moves: &G::Moves,
        count: usize,
        (depth, first): (i32, Option<usize>),
        order: &mut Order,
    ) -> Result<()> {
        let (game, Refutations { history, killers }) = (self.game, &self.refutations);
        let has_captures = self.settings.tactics.captures != Captures::None;
        order.0.clear();
        order.0.extend((0..count).map(|index| {
            let signature = game.move_signature(state, moves, index);
            let (spoils, past) =
                (if has_captures { game.spoils(state, moves, index) } else { 0.0 }, signature as usize);
            match killers[self.ply].contains(&signature) {
                _ if first == Some(index) => (Class::Known, 0.0, index),
                _ if spoils > 0.0 => (Class::Capture, spoils, index),
                true => (Class::Killer, history[past % HISTORY_SLOTS], index),
                false => (Class::Quiet, history[past % HISTORY_SLOTS], index),
            }
        }));
        self.allowance.forfeit(self.settings.tactics.positions_per_listing);
        if depth < DEPTH_TO_LOOK * self.depth_of_a_turn() || count <= PICKED {
            return Ok(());
        }
        let (sign, mut next) = (self.sign(state), self.spare_states.pop().unwrap_or_else(|| state.clone()));
        for (class, merit, index) in order.0.iter_mut().filter(|entry| entry.0 == Class::Quiet) {
            next.clone_from(state);
            game.apply(&mut next, moves, *index, &mut self.luck.clone())?;
            *merit = (sign * self.judge.values(&next)?[self.player - 1]) as f32;
            *class = if game.is_same_turn(state, &next) && !self.settings.tactics.has_long_turns {
                Class::Capture
            } else {
                *class
            };
        }
        self.allowance.forfeit(count as u64);
        self.spare_states.push(next);
        Ok(())
    }
}
