//! The turn loop: sets a game up, and takes it from one position to the next.

use super::move_list::Listed;
use crate::eval::prelude::*;
use crate::game::Game;

impl Game {
    /// Notes what the turn loop can leave out. The description has to be compiled in full.
    pub(crate) fn note_shortcuts(&mut self) {
        let Self { stores, traits, cards, equipment, .. } = self;
        traits.has_plain_piles = !traits.stacking && !cards.exist();
        traits.has_loose_pieces =
            !traits.has_large_pieces && equipment.tracks.iter().all(|track| track.tally.is_none());
        traits.prepares_moves = traits.reads_stalemate || stores.decided.is_some() || stores.pending.is_some();
    }

    /// Whether nothing follows from the coming or going of a piece but a change of the bitsets.
    #[inline(always)]
    pub(crate) fn moves_pieces_quietly(&self) -> bool {
        self.traits.has_loose_pieces && !self.blank.pieces.is_hashed()
    }
}

impl Ctx<'_> {
    /// Makes the context's state the opening position.
    pub(crate) fn set_up(&mut self) {
        if let Some(opening) = self.game.opening.as_ref().filter(|_| !self.is_logging() && self.performed.is_none()) {
            return self.state.clone_from(opening);
        }
        // A replay brings the blank position with its cards in order.
        if !self.is_replay() {
            self.state.clone_from(&self.game.blank);
        }
        self.refuel();
        self.lay_out_dice();
        for home in self.game.cards.homes.chunk_by(|one, other| one.0 == other.0) {
            if self.game.cards.place(home[0].0).viewers.is_empty() {
                self.shuffle(home[0].0);
            }
        }
        if self.game.traits.asks {
            return self.start_asking();
        }
        for rule in &self.game.start {
            (rule.0)(self);
            self.state.turn.begin_with_next();
        }
        self.complete_opening();
    }

    pub(super) fn complete_opening(&mut self) {
        if self.game.cards.exist() {
            // The deal counts as a placement, or a pass as the first move would draw the game.
            self.state.turn.passes = self.state.turn.passes.after(false, false);
        }
        self.make_standing_reveals();
        if self.game.repetition().is_some() || self.game.traits.counts_repetitions {
            self.remember_position();
        }
    }

    /// Applies a legal move: its actions and consequences, the end rules, the phases, and the change of mover.
    pub(crate) fn step(&mut self, listed: Listed) {
        if self.game.meta.simultaneous {
            self.note_stalemate(listed.head.kind);
            return self.seal(listed);
        }
        self.make(listed);
        if self.game.traits.asks { self.proceed() } else { self.conclude() }
    }

    /// Makes a move and its consequences, or keeps it if it is a sealed answer.
    pub(super) fn make(&mut self, listed: Listed) {
        if self.game.seals(self.state) {
            self.keep_sealed(listed);
            return self.state.turn.record(Head { mover: listed.head.mover, ..Head::EFFECT });
        }
        if self.game.traits.prepares_moves {
            self.prepare_move(listed.head.kind);
        }
        self.perform_as_last(listed);
    }

    /// Does what comes before a move's first change.
    pub(crate) fn prepare_move(&mut self, kind: MoveKind) {
        self.note_stalemate(kind);
        self.forget_last_move();
    }

    /// Clears what holds only until the next move is made.
    #[inline]
    pub(super) fn forget_last_move(&mut self) {
        if let Some(decided) = self.game.stores.decided {
            self.state.set(decided, OFF);
        }
        if let Some(pending) = self.game.stores.pending {
            self.state.clear(pending);
        }
    }

    /// A player counts as having no moves only from the moment of the pass that this forces.
    #[inline]
    fn note_stalemate(&mut self, kind: MoveKind) {
        if self.game.traits.reads_stalemate {
            self.state.turn.stalemated.set(self.mover(), false);
            if kind == MoveKind::Pass {
                self.test_stalemate();
            }
        }
    }
}
