//! Lets random play make the move that it has drawn straight from its generator, without listing it first.

use super::Pass;
use crate::eval::context::Bindings;
use crate::eval::output::{Mark, Sink, Want};
use crate::game::Game;
use crate::play::chance::Draws;
use crate::play::move_list::FrameId;
use crate::prelude::*;

impl Game {
    /// Whether a move that meets the play rule is legal, and needs nothing noted about its changes.
    pub(super) fn may_play_at_once(&self) -> bool {
        self.passes.has(Pass::Performing) && !self.restricts_moves() && self.stores.trail.is_none()
    }
}

impl Ctx<'_> {
    /// Closes a move whose actions are those since `mark`, and then perhaps one more.
    ///
    /// If the move is wanted for play it is made, and the generator has [enough](Self::enough). Otherwise it is emitted.
    #[inline(always)]
    pub(crate) fn offer(&mut self, head: Head, mark: Mark, last: Option<Action>) {
        if self.want() != Want::Play {
            last.into_iter().for_each(|action| self.act(action));
            return self.emit(head, mark);
        }
        let frame = self.sink.frame;
        (self.bound, self.sink, self.draws) = (Bindings::default(), Sink::default(), Draws::Quick);
        if self.game.traits.prepares_moves {
            self.prepare_move(head.kind);
        }
        self.state.turn.next_was_set = false;
        self.perform_run(mark.0, self.list.actions.len() as u32);
        match last {
            Some(Action::Move { from, to, .. }) if self.game.traits.has_plain_piles => self.move_off_pile(from, to),
            Some(Action::Add { slot, what, count, marks }) if self.game.traits.has_plain_piles => {
                self.add_to_pile(slot, what, count, marks);
            }
            Some(action) => self.perform_action(action),
            None => {}
        }
        self.state
            .turn
            .record(Head { mover: if head.mover == 0 { self.state.turn.mover } else { head.mover }, ..head });
        if frame != FrameId::NONE {
            self.perform_consequences(frame);
        }
        self.sink = Sink::PLAYED;
    }

    /// Does all that follows a move which [`Self::offer`] has made, or which has been made up to its consequences.
    #[inline(always)]
    pub(super) fn finish_move(&mut self, thens: &[Then]) {
        thens.iter().rev().for_each(|&then| self.perform_then(then));
        self.clear_captured();
        self.conclude();
    }
}
