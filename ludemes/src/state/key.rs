//! Tells positions, and moves, apart.

use std::hash::{Hash, Hasher};

use super::pieces::Piece;
use super::{List, State, mix};
use crate::cards::groups::chosen;
use crate::equipment::space::Slot;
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
        let mut digest = Digest(state.pieces.hash());
        for slot in state.pieces.slots().take_while(|_| self.conceals()) {
            for (level, piece) in state.pieces.stack(slot).iter().enumerate().filter(|(_, piece)| piece.hidden != 0) {
                (slot.0, level, piece.hidden).hash(&mut digest);
            }
        }
        (
            &state.variables,
            &state.lists,
            self.traits.recall.last_move.then_some(state.turn.last).filter(|_| !state.turn.is_over()),
        )
            .hash(&mut digest);
        self.key_of_turn(state, digest)
    }

    /// Like [`Self::key`], but the dice of a zone may lie in any order, and may have been picked in any way.
    ///
    /// Positions that share it are all but sure to be worth the same. Their moves may differ.
    pub fn likeness(&self, state: &State) -> u64 {
        if self.cards.dice == 0 || self.series.is_some() {
            return self.key(state);
        }
        let levels =
            state.pieces.slots().flat_map(|slot| (1..).zip(state.pieces.stack(slot)).map(move |level| (slot, level)));
        let hash = |(slot, (level, piece)): (Slot, (u64, &Piece))| {
            let level = if self.cards.faces_of(piece.what).is_some() { 0 } else { level };
            mix(mix(u64::from(slot.0) << 48 ^ level << 32 ^ u64::from(piece.hidden))
                ^ Piece { count: 1, ..*piece }.look())
        };
        let mut digest = Digest(levels.map(hash).fold(0, u64::wrapping_add));
        let variables = state.variables.iter().enumerate().filter(|&(index, _)| index != self.cards.played.index());
        variables.for_each(|(_, value)| digest.write_u64(*value as u64));
        let lists = (0..).zip(&state.lists).filter(|&(index, _)| !self.cards.picked.contains(&List(index)));
        lists.for_each(|(_, list)| list.hash(&mut digest));
        self.key_of_turn(state, digest)
    }

    /// Completes a key that has the pieces and the variables.
    #[inline]
    fn key_of_turn(&self, state: &State, mut digest: Digest) -> u64 {
        let (turn, recall) = (&state.turn, self.traits.recall);
        (&state.history, &state.pending_draws).hash(&mut digest);
        if turn.is_over() {
            return digest.finish();
        }
        (turn.mover, turn.next, turn.active, turn.winners, turn.losers, turn.reversed).hash(&mut digest);
        if self.traits.asks || self.traits.sits_out {
            (turn.question, turn.sitting_out, (turn.question != 0).then_some(&state.agenda)).hash(&mut digest);
        }
        state.sealed.iter().for_each(|(head, actions)| (head, actions.as_slice()).hash(&mut digest));
        (u128::from_le_bytes(turn.phases), self.traits.reads_stalemate.then_some(turn.stalemated)).hash(&mut digest);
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
    #[inline]
    pub fn signature(self) -> u64 {
        let head = self.listed.head;
        if head.kind != MoveKind::Group {
            return head.signature();
        }
        let mut digest = Digest(Head { detail: 0, ..head }.signature());
        let actions = &self.list.actions[self.listed.start as usize..self.listed.end as usize];
        let cards = chosen(actions).map(|(spot, what)| (spot.slot, what, if what == 0 { spot.level } else { 0 }));
        cards.for_each(|card| card.hash(&mut digest));
        digest.finish()
    }
}

impl Head {
    #[inline]
    pub(crate) fn signature(self) -> u64 {
        // A card that the mover sees is known by its face, wherever it lies in the hand.
        let is_named = matches!(self.kind, MoveKind::Play | MoveKind::Pick) && self.detail != 0;
        let pair = |high: i32, low: i32| u64::from(high as u32) << 32 | u64::from(low as u32);
        let levels = i32::from(if is_named { 0 } else { self.from_level }) << 16 | i32::from(self.to_level as u16);
        let kind =
            [self.kind as u8, self.decision.into(), self.mover, self.from_type as u8, self.to_type as u8, 1, 0, 0];
        let place = pair(self.from, self.to).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mix(mix(u64::from_le_bytes(kind) ^ place) ^ pair(levels, self.detail))
    }
}
