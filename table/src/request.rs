//! What goes into a table, and what comes out.

use crate::protocol::{Failure, Hello, Message, Result, ServerMessage, Token};
use crate::saved::{self, Event};
use crate::{Inquiry, Table, TableGame};

/// Tells connections apart.
pub type GuestId = u64;

/// All that can happen to a table.
pub enum Request {
    /// A connection begins.
    Join {
        /// The connection.
        guest: GuestId,
        /// Its first message.
        hello: Hello,
        /// A token that nobody can guess, for a device that the table does not know.
        new_token: Token,
    },
    /// A connection has ended.
    Leave(GuestId),
    /// A guest has said something.
    Message(GuestId, Message),
    /// A [`Search`](crate::Search) has ended.
    Searched {
        /// Its [serial number](crate::Search::serial).
        serial: u64,
        /// Its result, unless it failed or ran out of time.
        choice: Option<usize>,
    },
    /// The files of a net have changed. This is the game that they now hold, or why there is none.
    Reload(Result<TableGame>),
}

/// What follows from a request.
#[must_use]
pub struct Response {
    /// The table afterwards. If it [is deleted](Table::is_deleted), so must its saved text be.
    pub table: Table,
    /// What to add to the table's saved text. Nothing else of the response may be used until that is done.
    pub lines: String,
    /// In the order in which they are to be carried out.
    pub replies: Vec<Reply>,
}

/// Something to do for one connection.
pub enum Reply {
    /// Send it this JSON.
    Send(GuestId, String),
    /// Send it the answer to its question, in place of any earlier answer that is still being worked out.
    Explain(GuestId, Inquiry),
    /// Close it.
    Close(GuestId),
}

/// What is handed in with one request, and its response so far.
pub(crate) struct Context<'a> {
    pub(crate) seed: u64,
    /// Why nothing can be saved, if that is known.
    pub(crate) storage_failure: Option<&'a Failure>,
    pub(crate) lines: String,
    pub(crate) replies: Vec<Reply>,
}

impl Context<'_> {
    pub(crate) fn require_storage(&self) -> Result<()> {
        self.storage_failure.cloned().map_or(Ok(()), Err)
    }

    pub(crate) fn save(&mut self, event: &Event) -> Result<()> {
        self.require_storage().map(|()| self.lines += &saved::line(event))
    }

    pub(crate) fn send(&mut self, guest: GuestId, message: &ServerMessage) {
        self.replies.push(Reply::Send(guest, message.to_json()));
    }

    /// Tells a guest how its message with an `id` came out.
    pub(crate) fn answer(&mut self, guest: GuestId, id: Option<u64>, result: Result<()>) {
        match (result, id) {
            (Err(failure), id) => self.send(guest, &ServerMessage::Error { id, failure: &failure }),
            (Ok(()), Some(id)) => self.send(guest, &ServerMessage::Ack { id }),
            (Ok(()), None) => {}
        }
    }
}
