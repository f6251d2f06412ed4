//! Compares the position with earlier ones.

use super::move_list::Listed;
use crate::eval::prelude::*;
use crate::game::Game;
use crate::state::mix;

words! {
    /// What counts as the same position, and how far back it is looked for.
    enum Repetition {
        /// The same pieces, at any time in the game.
        Positional,
        /// The same pieces, during this turn.
        PositionalInTurn,
        /// The same pieces, turn order, scores and pending values, at any time in the game.
        Situational,
        /// As `Situational`, during this turn.
        SituationalInTurn,
    }
}

impl Repetition {
    fn is_situational(self) -> bool {
        matches!(self, Self::Situational | Self::SituationalInTurn)
    }

    fn is_in_turn(self) -> bool {
        matches!(self, Self::PositionalInTurn | Self::SituationalInTurn)
    }
}

impl Game {
    /// The kind of repetition that the history is kept for.
    #[inline]
    pub(crate) fn repetition(&self) -> Option<Repetition> {
        self.meta.repetition.or(self.traits.tests_repetition)
    }

    /// Whether any rule looks back at earlier positions.
    pub(crate) fn has_history(&self) -> bool {
        self.repetition().is_some() || self.traits.keeps_history || self.traits.counts_repetitions
    }
}

impl Ctx<'_> {
    /// A hash of the pieces, the seating and the variable without a name. Arimaa needs the phases to be left out.
    pub(crate) fn position_hash(&self) -> u64 {
        let (stores, state) = (&self.game.stores, &self.state);
        let seating = stores.seating.map_or(&[][..], |seating| state.run(seating, self.game.players + 1));
        let extras = seating.iter().copied().chain(stores.unnamed.map(|var| state.get(var)));
        self.spend(state.pieces.cost_of_hash());
        state.pieces.hash() ^ extras.fold(0, absorb)
    }

    /// A hash of the position, the turn order, the scores and the pending values.
    fn situation_hash(&self) -> u64 {
        let (stores, state, turn) = (&self.game.stores, &self.state, &self.state.turn);
        let order =
            [turn.mover.into(), turn.next.into(), turn.prev.into(), turn.active.0 as i32, turn.moves_this_turn as i32];
        let scores = stores.scores.map_or(&[][..], |scores| state.run(scores, self.game.players + 1));
        let pending = stores.pending.map_or(&[][..], |pending| self.values(pending));
        order.iter().chain(scores).chain(pending).copied().fold(self.position_hash(), absorb)
    }

    fn hash_for(&self, repetition: Repetition) -> u64 {
        if repetition.is_situational() { self.situation_hash() } else { self.position_hash() }
    }

    /// Whether the position as it stands has been seen before.
    pub(crate) fn is_repeated(&self, repetition: Repetition) -> bool {
        let since = if repetition.is_in_turn() { self.state.turn.turn_history as usize } else { 0 };
        let hash = self.hash_for(repetition);
        self.memo.as_ref().is_none_or(|memo| memo.may_hold(hash))
            && self.spend((self.state.history.len() - since) / 8)
            && self.state.history[since..].contains(&hash)
    }

    /// A hash of the position in which a player is to move.
    fn hash_with_mover(&self, mover: u8) -> u64 {
        let pending = self.game.stores.pending.map_or(&[][..], |pending| self.values(pending));
        pending.iter().copied().chain([mover.into()]).fold(self.position_hash(), absorb)
    }

    /// How often the position has stood. It may be in the history already, or be what a move is leading to.
    pub(crate) fn repetitions(&self) -> i32 {
        let (history, turn) = (&self.state.history, &self.state.turn);
        let is_kept = history.len() > turn.moves as usize;
        let hash = self.hash_with_mover(if is_kept { turn.mover } else { turn.next });
        self.spend(history.len() / 8);
        history.iter().filter(|&&earlier| earlier == hash).count() as i32 + i32::from(!is_kept)
    }

    /// Whether a move is one that `(no Repeat)` forbids.
    #[inline]
    pub(super) fn repeats_position(&mut self, listed: Listed) -> bool {
        let Some(repetition) = self.game.meta.repetition else { return false };
        listed.head.kind != MoveKind::Pass && self.after(listed, |ctx| ctx.is_repeated(repetition))
    }

    /// Adds the position to the history, while the player who made it is still the mover.
    ///
    /// Over a whole game only the first move of each turn is kept.
    #[inline]
    pub(super) fn remember_position(&mut self) {
        if self.game.traits.counts_repetitions {
            let turn = &self.state.turn;
            let hash = self.hash_with_mover(if turn.moves == 0 { turn.mover } else { turn.next });
            return self.state.history.push(hash);
        }
        let begins_turn = self.state.turn.mover != self.state.turn.prev;
        let repetition = self.game.repetition();
        if begins_turn {
            self.state.turn.turn_history = self.state.history.len() as u32;
        }
        if self.game.traits.keeps_history || repetition.is_some_and(|repetition| begins_turn || repetition.is_in_turn())
        {
            self.add_to_history(repetition.unwrap_or(Repetition::Positional));
        }
    }

    #[inline(never)]
    fn add_to_history(&mut self, repetition: Repetition) {
        let hash = self.hash_for(repetition);
        self.state.history.push(hash);
        self.memo.iter_mut().for_each(|memo| memo.note(hash));
    }
}

fn absorb(hash: u64, value: i32) -> u64 {
    mix(hash.wrapping_add(value as u64).wrapping_add(2))
}
