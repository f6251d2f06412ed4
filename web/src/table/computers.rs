//! Lets agents think, away from the table's thread, for their seats and for hints.

use std::sync::Arc;
use std::time::Duration;

use ludii_agents::{Chance, Random};
use tokio::task::AbortHandle;
use tokio::time::{self, Instant};

use super::{GuestId, Request, Table};
use crate::failure::Code;
use crate::protocol::{At, ServerMessage};
use crate::secret;

const HINT_AGENT: &str = "hard";
/// How long a computer waits before it tries again to make a move that could not be saved.
const RETRY_PAUSE: Duration = Duration::from_secs(2);

/// A search in one position. It stops when this is dropped.
pub(super) struct Thinking {
    serial: u64,
    at: At,
    seat: usize,
    purpose: Purpose,
    task: AbortHandle,
}

#[derive(Clone, PartialEq)]
enum Purpose {
    /// The move of the agent with this name.
    Move(String),
    Hint(GuestId),
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Table {
    /// Stops the searches that are out of date, and starts the mover's. Computers rest while nobody is watching.
    pub(super) fn direct_computers(&mut self) {
        let is_stuck = self.fault.as_ref().is_some_and(|fault| fault.code != Code::Storage);
        let may_move = !self.guests.is_empty() && self.proposal.is_none() && !is_stuck;
        let seat = self.next_up().filter(|_| may_move);
        let agent = seat.and_then(|seat| self.room.agent(seat)).map(String::from);
        let at = self.at();
        self.thinking.retain(|thinking| match &thinking.purpose {
            Purpose::Move(name) => thinking.at == at && Some(thinking.seat) == seat && Some(name) == agent.as_ref(),
            Purpose::Hint(guest) => thinking.at == at && self.guests.contains_key(guest),
        });
        if let Some((seat, agent)) = seat.zip(agent) {
            let pause = if self.fault.is_some() { RETRY_PAUSE } else { Duration::from_millis(self.room.pace) };
            self.think(seat, Purpose::Move(agent), pause);
        }
    }

    pub(super) fn think_for(&mut self, guest: GuestId, seat: usize) {
        self.thinking.retain(|thinking| thinking.purpose == Purpose::Hint(guest));
        self.think(seat, Purpose::Hint(guest), Duration::ZERO);
    }

    /// Starts a search unless it is under way. Its result comes back as a request, and no sooner than `pause`.
    fn think(&mut self, seat: usize, purpose: Purpose, pause: Duration) {
        if self.thinking.iter().any(|thinking| thinking.purpose == purpose) {
            return;
        }
        self.thoughts += 1;
        let (serial, due, position) = (self.thoughts, Instant::now() + pause, Arc::clone(self.play.position()));
        let agent = if let Purpose::Move(agent) = &purpose { agent.clone() } else { HINT_AGENT.into() };
        let (app, inbox) = (Arc::clone(&self.app), self.inbox.clone());
        let task = self.app.runtime.spawn(async move {
            let is_forced = position.choices() == 1;
            let search = move || position.choose(seat, &agent);
            let choice = if is_forced { Some(0) } else { app.queues.agents.run(search).await.ok() };
            time::sleep_until(due).await;
            drop(inbox.send(Request::Thought { serial, choice }));
        });
        self.thinking.push(Thinking { serial, at: self.at(), seat, purpose, task: task.abort_handle() });
    }

    /// Uses the result of a search. An agent that found no move makes a random one, so that the game goes on.
    pub(super) fn conclude(&mut self, serial: u64, choice: Option<usize>) {
        let Some(place) = self.thinking.iter().position(|thinking| thinking.serial == serial) else { return };
        let thinking = self.thinking.remove(place);
        match (&thinking.purpose, choice) {
            (Purpose::Hint(guest), Some(index)) => self.send(*guest, &ServerMessage::Hint { at: thinking.at, index }),
            (Purpose::Hint(guest), None) => {
                self.answer(*guest, None, Err(Code::Busy.because("No hint was found in time.")))
            }
            (Purpose::Move(_), choice) => {
                let any = || {
                    let choices: Vec<usize> = self.play.choices_of(thinking.seat).collect();
                    choices[Random::new(secret::seed()).below(choices.len() as u32) as usize]
                };
                // A failure is shown to everybody as the table's fault.
                drop(self.make_move(thinking.seat, choice.unwrap_or_else(any)));
            }
        }
    }
}
