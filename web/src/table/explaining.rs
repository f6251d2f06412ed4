//! Puts a guest's questions to the rule debugger, away from the table's thread.

use std::sync::Arc;

use super::{GuestId, Table};
use crate::failure::{Code, Result};
use crate::protocol::ServerMessage;
use crate::secret::Token;

impl Table {
    /// The debugger reads all that is hidden. So in a game with secrets it is only for an author who plays every seat
    /// of a draft, and for everybody once the record is public.
    pub(super) fn may_explain(&self, token: &Token) -> bool {
        let is_author = self.is_rehearsal() && *token == self.header.owner;
        !self.play.details().is_net && (!self.has_secrets() || is_author)
    }

    pub(super) fn explain(&mut self, guest: GuestId, token: &Token, ply: usize, question: String) -> Result<()> {
        Code::Forbidden.unless(self.may_explain(token), "The rules cannot be questioned at this table now.")?;
        Code::Illegal.unless(ply <= self.play.ply(), "The game has not come so far.")?;
        Code::Illegal.unless(ply < self.play.ply() || !self.must_roll(), "The dice have to be rolled first.")?;
        let (app, playable, mut transcript) =
            (Arc::clone(&self.app), Arc::clone(&self.play.playable), self.play.transcript());
        transcript.turns.truncate(ply);
        let Some(guest) = self.guests.get_mut(&guest) else { return Ok(()) };
        let outbox = guest.outbox.as_ref().map(|outbox| outbox.downgrade());
        let task = self.app.runtime.spawn(async move {
            let asked = question.clone();
            let text = match app.queues.previews.run(move || Ok(playable.explain(&transcript, &asked))).await {
                Ok(remarks) => ServerMessage::Explanation { question: &question, remarks }.to_json(),
                Err(failure) => ServerMessage::Error { id: None, failure: &failure }.to_json(),
            };
            drop(outbox.and_then(|outbox| outbox.upgrade()).map(|outbox| outbox.try_send(text)));
        });
        // A guest's new question replaces their last.
        if let Some(last) = guest.question.replace(task.abort_handle()) {
            last.abort();
        }
        Ok(())
    }
}
