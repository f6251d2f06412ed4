//! Tells positions, and moves, apart.

use std::hash::{Hash, Hasher};

use super::{State, mix};
use crate::cards::groups::chosen;
use crate::game::Game;
use crate::play::move_list::{Head, Move, MoveKind};

/// What the rules read of how a position came about. A key leaves out the rest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recall {
    /// Listing moves reads the last one. Consequences and end rules do not count, as they see the move just made.
    pub(crate) last_move: bool,
    pub(crate) previous_mover: bool,
    /// How the turn began, and how many moves it has had.
    pub(crate) turn_so_far: bool,
    pub(crate) passes: bool,
    pub(crate) counter: bool,
    pub(crate) moves: bool,
    pub(crate) turns: bool,
}

/// A hasher that scrambles every word fully, so that keys can stand in for what they hash.
#[derive(Default)]
pub(crate) struct Digest(u64);

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word);
    }
}

/// The hash of a value by a [`Digest`].
#[inline]
pub(crate) fn digest(value: impl Hash) -> u64 {
    let mut digest = Digest::default();
    value.hash(&mut digest);
    digest.finish()
}

impl Game {
    /// A hash of all that the rules can read in a position, hidden or not. Positions with one key play alike.
    ///
    /// The counters behind the move and turn limits are left out, unless a rule reads them.
    pub fn key(&self, state: &State) -> u64 {
        if let Some(standing) = state.standing.as_ref().filter(|_| self.series.is_some()) {
            return self.current(state).key(state) ^ super::mix(self.key(&standing.umpire) ^ standing.round as u64);
        }
        let (turn, recall, mut digest) = (&state.turn, self.traits.recall, Digest(state.pieces.hash()));
        for slot in state.pieces.slots() {
            for (level, piece) in state.pieces.stack(slot).iter().enumerate().filter(|(_, piece)| piece.hidden != 0) {
                (slot.0, level, piece.hidden).hash(&mut digest);
            }
        }
        (&state.variables, &state.lists, &state.history, &state.pending_draws).hash(&mut digest);
        if turn.is_over() {
            return digest.finish();
        }
        (turn.mover, turn.next, turn.active, turn.winners, turn.losers, turn.reversed).hash(&mut digest);
        if self.traits.asks || self.traits.sits_out {
            (turn.question, turn.sitting_out, (turn.question != 0).then_some(&state.agenda)).hash(&mut digest);
        }
        state.sealed.iter().for_each(|(head, actions)| (head, actions.as_slice()).hash(&mut digest));
        (u128::from_le_bytes(turn.phases), self.traits.reads_stalemate.then_some(turn.stalemated)).hash(&mut digest);
        if recall.last_move {
            turn.last.hash(&mut digest);
        }
        if recall.previous_mover || self.repetition().is_some() {
            (turn.prev, turn.turn_history).hash(&mut digest);
        }
        if recall.turn_so_far {
            (turn.moves_this_turn, turn.first_from(), turn.previous_other_mover()).hash(&mut digest);
        }
        if recall.passes || !self.traits.outlasts_passes {
            turn.pass_streak().hash(&mut digest);
        }
        let until_swap = if self.meta.swap.is_some() { self.players as u32 } else { 0 };
        let moves = if recall.moves { turn.moves } else { turn.moves.min(until_swap) };
        (moves, recall.turns.then_some(turn.turns), recall.counter.then_some(turn.counter)).hash(&mut digest);
        digest.finish()
    }

    /// The seat that plays a side, both counted from 1. They differ only once players have swapped sides.
    pub fn seat_of(&self, state: &State, side: usize) -> usize {
        let seating = self.current(state).stores.seating.filter(|_| side <= self.players);
        seating.map_or(side, |seating| state.get(seating.nth(side)) as usize)
    }

    /// Whether some players have chosen a move in a simultaneous round that is not yet complete.
    pub fn has_sealed_moves(&self, state: &State) -> bool {
        !state.sealed.is_empty()
    }

    /// The team of a player, counted from 1. In a game without teams it is the player's own number.
    pub fn team_of(&self, state: &State, player: usize) -> usize {
        let teams = self.current(state).stores.teams.filter(|_| player <= self.players);
        teams.map_or(player, |teams| state.get(teams.nth(player)) as usize)
    }
}

impl Move<'_> {
    /// A hash of what the move looks like to its mover, by which it can be found in another position's list.
    ///
    /// Several moves of one list may share it.
    pub fn signature(self) -> u64 {
        let mut digest = Digest::default();
        let head = self.listed.head;
        if head.kind == MoveKind::Group {
            let actions = &self.list.actions[self.listed.start as usize..self.listed.end as usize];
            let cards = chosen(actions).map(|(spot, what)| (spot.slot, what, if what == 0 { spot.level } else { 0 }));
            cards.for_each(|card| card.hash(&mut digest));
            Head { detail: 0, ..head }.hash(&mut digest);
            return digest.finish();
        }
        // A card that the mover sees is known by its face, wherever it lies in the hand.
        let is_named = matches!(head.kind, MoveKind::Play | MoveKind::Pick) && head.detail != 0;
        Head { from_level: if is_named { 0 } else { head.from_level }, ..head }.hash(&mut digest);
        digest.finish()
    }
}
