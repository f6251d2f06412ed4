//! Lets agents think, away from the table's thread, for their seats and for hints.

use std::sync::Arc;
use std::time::Duration;

use ludii_agents::{Chance, Contestant, Decision, Random};
use ludii_ludemes::History;
use tokio::task::AbortHandle;
use tokio::time::{self, Instant};

use super::{GuestId, Request, Table};
use crate::failure::{Code, Result};
use crate::games::Playable;
use crate::leash::Leashed;
use crate::protocol::{At, ServerMessage};
use crate::secret;
use crate::work::{Stop, lock};

const HINT_AGENT: &str = "hard";

/// A search in one position. It stops when this is dropped.
pub(super) struct Thinking {
    serial: u64,
    at: At,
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
        let may_move = !self.guests.is_empty() && self.proposal.is_none() && self.fault.is_none();
        let agent = self.play.mover().and_then(|seat| self.room.agent(seat)).filter(|_| may_move).map(String::from);
        let at = self.at();
        self.thinking.retain(|thinking| match &thinking.purpose {
            Purpose::Move(name) => thinking.at == at && Some(name) == agent.as_ref(),
            Purpose::Hint(guest) => thinking.at == at && self.guests.contains_key(guest),
        });
        if let Some(agent) = agent {
            self.think(Purpose::Move(agent), Duration::from_millis(self.room.pace));
        }
    }

    pub(super) fn think_for(&mut self, guest: GuestId) {
        self.thinking.retain(|thinking| thinking.purpose == Purpose::Hint(guest));
        self.think(Purpose::Hint(guest), Duration::ZERO);
    }

    /// Starts a search unless it is under way. Its result comes back as a request, and no sooner than `pause`.
    fn think(&mut self, purpose: Purpose, pause: Duration) {
        if self.thinking.iter().any(|thinking| thinking.purpose == purpose) {
            return;
        }
        self.thoughts += 1;
        let (serial, due, is_forced) = (self.thoughts, Instant::now() + pause, self.play.choices().len() == 1);
        let agent = if let Purpose::Move(agent) = &purpose { agent.clone() } else { HINT_AGENT.into() };
        let (app, inbox) = (Arc::clone(&self.app), self.inbox.clone());
        let (playable, history) = (Arc::clone(&self.play.playable), self.play.history().clone());
        let task = self.app.runtime.spawn(async move {
            let search = move |stop| choose(&playable, &history, &agent, stop);
            let index = if is_forced { Some(0) } else { app.thinkers.run(search).await.ok() };
            time::sleep_until(due).await;
            drop(inbox.send(Request::Thought { serial, index }));
        });
        self.thinking.push(Thinking { serial, at: self.at(), purpose, task: task.abort_handle() });
    }

    /// Uses the result of a search. An agent that found no move makes a random one, so that the game goes on.
    pub(super) fn conclude(&mut self, serial: u64, index: Option<usize>) {
        let Some(place) = self.thinking.iter().position(|thinking| thinking.serial == serial) else { return };
        let (thinking, choices) = (self.thinking.remove(place), self.play.choices());
        let choice = index.and_then(|index| choices.iter().position(|choice| choice.moves.contains(&index)));
        match (&thinking.purpose, choice) {
            (Purpose::Hint(guest), Some(index)) => self.send(*guest, &ServerMessage::Hint { at: thinking.at, index }),
            (Purpose::Hint(guest), None) => {
                self.answer(*guest, None, Err(Code::Busy.because("No hint was found in time.")))
            }
            (Purpose::Move(_), choice) => {
                let any = || Random::new(secret::seed()).below(choices.len() as u32) as usize;
                // A failure is shown to everybody as the table's fault.
                drop(self.make_move(choice.unwrap_or_else(any)));
            }
        }
    }
}

/// The index of an agent's move. The agent is new each time, so that no table keeps a search tree.
fn choose(playable: &Arc<Playable>, history: &History, agent: &str, stop: Stop) -> Result<usize> {
    let game = Leashed::new(Arc::clone(playable), stop);
    let search = || {
        let known = lock(&playable.contestants).get(agent).cloned();
        let contestant = known.map_or_else(|| Contestant::new(&game, &agent.parse()?), Ok)?;
        lock(&playable.contestants).insert(agent.into(), contestant.clone());
        match Decision::new(&game, history, &mut Default::default())? {
            Some(decision) => contestant.agent().choose(&decision, &mut Random::new(secret::seed())),
            None => Ok(0),
        }
    };
    search().map_err(|error| playable.error(&error))
}
