//! Keeps a move that random play has made in order to test it.
//!
//! `ifAfterwards:` and `(no Repeat)` each ask about the position after a move. They can share one making of it, and if
//! they allow the move it need not be taken back only to be made again.

use super::Pass;
use crate::play::chance::Draws;
use crate::play::move_list::Listed;
use crate::prelude::*;

impl Ctx<'_> {
    /// Whether a move leads to the same position when it is tested as when it is played.
    #[inline]
    pub(super) fn may_keep(&self, listed: Listed) -> bool {
        let (game, state) = (self.game, &self.state);
        // Before a move is played these are cleared, and before one is tested they are not.
        let is_cleared = game.stores.pending.is_none_or(|pending| state.list(pending).is_empty())
            && game.stores.decided.is_none_or(|decided| state.get(decided) == OFF)
            && !(game.traits.reads_stalemate && state.turn.stalemated.contains(self.mover()));
        is_cleared
            && listed.head.kind != MoveKind::Pass
            && game.passes.has(Pass::Keeping)
            && !(game.traits.lists_by_chance || game.meta.no_suicide || game.meta.simultaneous || game.cards.exist())
    }

    /// Plays a move, unless it fails some guards or the rule on repetition.
    pub(super) fn play_if_legal<'b>(
        &mut self,
        listed: Listed,
        guards: impl DoubleEndedIterator<Item = &'b Bool>,
    ) -> bool {
        let checkpoint = self.state.checkpoint();
        self.perform_as_last(listed);
        let is_legal = guards.rev().all(|guard| {
            let turn = self.state.turn;
            let holds = self.holds_now(guard);
            self.state.turn = turn;
            holds
        }) && !self.game.meta.repetition.is_some_and(|repetition| self.is_repeated(repetition));
        if is_legal {
            self.state.keep(checkpoint);
            self.draws = Draws::Quick;
            self.conclude();
        } else {
            self.state.restore(checkpoint);
        }
        is_legal
    }
}
