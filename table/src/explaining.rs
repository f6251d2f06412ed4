//! Decides who may put a question to the rule debugger.

use std::sync::Arc;

use crate::games::{Playable, Transcript};
use crate::protocol::{Code, Result, ServerMessage, Token};
use crate::request::Context;
use crate::{GuestId, Reply, Table};

/// A question to the rule debugger that its guest is allowed to ask.
pub struct Inquiry {
    playable: Arc<dyn Playable>,
    transcript: Transcript,
    question: String,
}

impl Inquiry {
    /// The JSON to send. Working it out may take long.
    pub fn answer(&self) -> String {
        let remarks = self.playable.explain(&self.transcript, &self.question);
        ServerMessage::Explanation { question: &self.question, remarks }.to_json()
    }
}

impl Table {
    /// The debugger reads all that is hidden. So in a game with secrets it is only for an author who plays every seat
    /// of a draft, and for everybody once the record is public.
    pub(crate) fn may_explain(&self, token: &Token) -> bool {
        let is_author = self.is_solo_draft() && *token == self.header.owner;
        !self.play.details().is_net && (!self.has_secrets() || is_author)
    }

    pub(crate) fn explain(
        &self,
        cx: &mut Context,
        guest: GuestId,
        token: &Token,
        ply: usize,
        question: String,
    ) -> Result<()> {
        Code::Forbidden.unless(self.may_explain(token), "The rules cannot be questioned at this table now.")?;
        Code::Illegal.unless(ply <= self.play.ply(), "The game has not come so far.")?;
        Code::Illegal.unless(ply < self.play.ply() || !self.must_roll(), "The dice have to be rolled first.")?;
        let (playable, mut transcript) = (Arc::clone(&self.play.playable), self.play.transcript());
        transcript.turns.truncate(ply);
        cx.replies.push(Reply::Explain(guest, Inquiry { playable, transcript, question }));
        Ok(())
    }
}
