//! A position, and the primitives through which every change to it goes.

mod columns;
pub(crate) mod journal;
pub(crate) mod key;
pub(crate) mod lists;
pub(crate) mod pieces;
mod stacks;
pub(crate) mod turn;

use journal::{Journal, Undo};
pub(crate) use lists::List;
use lists::Summary;
use pieces::Pieces;
use turn::Turn;

/// A position of a game: everything that its rules can read.
#[derive(Debug, Default)]
pub struct State {
    pub(crate) turn: Turn,
    pub(crate) pieces: Pieces,
    variables: Vec<i32>,
    lists: Vec<Vec<i32>>,
    /// One for each list.
    summaries: Vec<Summary>,
    /// The number of values in all lists.
    listed: usize,
    /// The hashes of earlier positions, where the rules read them. It only grows.
    pub(crate) history: Vec<u64>,
    /// The outcomes of the draws that listing this position's moves makes, so that listing is repeatable.
    pub(crate) pending_draws: Vec<u32>,
    /// The moves that have been chosen in this round of a simultaneous game.
    pub(crate) sealed: Vec<crate::play::simultaneous::Sealed>,
    /// Those of the round before, which no rule can read.
    pub(crate) last_round: Vec<crate::play::move_list::Head>,
    /// What is left of the turn while a question is open.
    pub(crate) agenda: crate::play::agenda::Agenda,
    /// How far the match has come, if this is the position of a game in one.
    pub(crate) standing: Option<Box<crate::play::series::Standing>>,
    journal: Journal,
}

/// One integer of the state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Var(u32);

impl Var {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The variable at `offset` in the run that this one begins.
    #[inline]
    pub(crate) fn nth(self, offset: usize) -> Self {
        Self(self.0 + offset as u32)
    }
}

impl State {
    #[inline]
    pub(crate) fn get(&self, var: Var) -> i32 {
        self.variables[var.0 as usize]
    }

    /// The values of the run of variables that begins at `first`.
    #[inline]
    pub(crate) fn run(&self, first: Var, count: usize) -> &[i32] {
        &self.variables[first.0 as usize..][..count]
    }

    #[inline]
    pub(crate) fn set(&mut self, var: Var, value: i32) {
        let old = std::mem::replace(&mut self.variables[var.0 as usize], value);
        self.journal.note(Undo::Variable(var, old));
    }

    /// Sets the run of variables that begins at `first`.
    #[inline(always)]
    pub(crate) fn set_run<const N: usize>(&mut self, first: Var, values: [i32; N]) {
        if self.is_looking_ahead() {
            (0..N).for_each(|index| self.set(first.nth(index), values[index]));
        } else {
            self.overwrite(first, &values);
        }
    }

    /// Sets a run of variables for good. No checkpoint may be open.
    #[inline]
    pub(crate) fn overwrite(&mut self, first: Var, values: &[i32]) {
        self.variables[first.0 as usize..][..values.len()].copy_from_slice(values);
    }

    #[inline]
    pub(crate) fn add(&mut self, var: Var, amount: i32) {
        self.set(var, self.get(var).wrapping_add(amount));
    }

    /// The memory that a copy takes, near enough.
    pub(crate) fn bytes(&self) -> usize {
        self.pieces.bytes() + size_of_val(&self.agenda.tasks[..]) + 4 * (self.variables.len() + self.listed)
    }

    /// About what a clone takes, with the positions that it remembers.
    pub fn bytes_of_copy(&self) -> usize {
        size_of::<Self>() + self.bytes() + 8 * self.history.len()
    }

    /// The top pieces, the bitsets and the variables, for lowered rules to read. Their lengths must stay as they are.
    #[inline(always)]
    pub(crate) fn arrays(&mut self) -> (&mut Vec<pieces::Piece>, &mut Vec<u64>, &mut Vec<i32>, &mut Vec<Summary>) {
        (&mut self.pieces.tops, &mut self.pieces.rows, &mut self.variables, &mut self.summaries)
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.variables.len()
    }

    pub(crate) fn add_variables(&mut self, count: usize, initial: i32) -> Var {
        let first = self.variables.len();
        self.variables.resize(first + count, initial);
        Var(first as u32)
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Reuses the buffers of `self`, so that copying within one game does not allocate.
    fn clone_from(&mut self, source: &Self) {
        self.turn = source.turn;
        self.pieces.copy_from(&source.pieces);
        self.variables.clone_from(&source.variables);
        if !(self.lists.is_empty() && source.lists.is_empty()) {
            self.lists.clone_from(&source.lists);
            self.summaries.clone_from(&source.summaries);
        }
        self.listed = source.listed;
        self.history.clone_from(&source.history);
        if !(self.sealed.is_empty() && source.sealed.is_empty()) {
            self.sealed.clone_from(&source.sealed);
        }
        if !(self.last_round.is_empty() && source.last_round.is_empty()) {
            self.last_round.clone_from(&source.last_round);
        }
        if !(self.agenda.tasks.is_empty() && source.agenda.tasks.is_empty()) {
            self.agenda.clone_from(&source.agenda);
        }
        self.pending_draws.clone_from(&source.pending_draws);
        self.standing.clone_from(&source.standing);
    }
}

/// Scrambles a word, for hashes that are combined with exclusive or.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word ^ word >> 32
}
