//! A table: one game, its seats and its guests, on a thread of its own.
//!
//! Every change takes the same road: it is checked, worked out on a copy, written to the [`Journal`], and only then
//! adopted and sent. So a refused message or a full disk changes nothing, and nobody sees what a crash could lose.

mod commands;
mod computers;
mod explaining;
mod journal;
mod migration;
mod opening;
mod play;
mod registry;
mod reloading;
mod room;
mod saved;
mod secrecy;
mod views;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use computers::Thinking;
use journal::Journal;
pub(crate) use opening::open;
use play::Play;
pub(crate) use registry::Tables;
use reloading::Watch;
pub(crate) use room::AGENTS;
use room::Room;
use saved::{Event, Header};
use secrecy::Witnesses;
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};
use tokio::task::AbortHandle;

use crate::app::App;
use crate::failure::{Code, Failure, Result};
use crate::games::{Playable, Transcript};
use crate::limits::{MAX_GUESTS, WATCH_INTERVAL};
use crate::protocol::{At, ClientMessage, Proposal, ServerMessage};
use crate::secret::Token;

/// Tells connections apart.
pub(crate) type GuestId = u64;
pub(crate) type Inbox = Sender<Request>;
type Outbox = mpsc::Sender<String>;

/// All that reaches a table's thread.
pub(crate) enum Request {
    Join {
        guest: GuestId,
        id: Option<u64>,
        token: Option<Token>,
        upright: bool,
        outbox: Outbox,
    },
    Leave(GuestId),
    Message {
        guest: GuestId,
        id: Option<u64>,
        message: ClientMessage,
        /// Counts against its connection until it has been dealt with.
        permit: OwnedSemaphorePermit,
    },
    /// An agent has finished a [`Thinking`]. It has no choice if it failed or ran out of time.
    Thought {
        serial: u64,
        choice: Option<usize>,
    },
    Record(oneshot::Sender<Result<(Arc<dyn Playable>, Transcript)>>),
}

impl Request {
    /// Answers for a table that cannot be brought back.
    fn refuse(self, failure: &Failure) {
        match self {
            Self::Join { id, outbox, .. } => drop(outbox.try_send(ServerMessage::Error { id, failure }.to_json())),
            Self::Record(reply) => drop(reply.send(Err(failure.clone()))),
            Self::Leave(_) | Self::Message { .. } | Self::Thought { .. } => {}
        }
    }
}

/// One connection.
struct Guest {
    token: Token,
    /// `None` once it has fallen too far behind, which closes the connection.
    outbox: Option<Outbox>,
    /// Whether its screen is taller than wide.
    upright: bool,
    /// On a shared device, the seat whose player has said that they have it.
    uncovered: Option<usize>,
    /// The viewer of the move list that it has, and how many of its entries still hold.
    log: (Option<usize>, usize),
    /// The debugger's work on its last question.
    question: Option<AbortHandle>,
}

impl Guest {
    fn send(&mut self, text: String) {
        self.outbox.take_if(|outbox| outbox.try_send(text).is_err());
    }
}

struct Table {
    app: Arc<App>,
    id: String,
    header: Header,
    journal: Journal,
    room: Room,
    witnesses: Witnesses,
    play: Play,
    epoch: u32,
    /// Whether the dice of this position have been shown.
    has_rolled: bool,
    /// Why play has stopped: a rule has failed, or a computer's move could not be saved.
    fault: Option<Failure>,
    proposal: Option<Proposal>,
    guests: BTreeMap<GuestId, Guest>,
    inbox: Inbox,
    /// The searches under way: at most one for a move and one for a hint.
    thinking: Vec<Thinking>,
    thoughts: u64,
    watch: Watch,
    is_deleted: bool,
}

impl Table {
    /// Serves requests until nobody has been there for a while, or the table is deleted.
    fn run(mut self, requests: &Receiver<Request>) {
        let idle = self.app.tables.limits.idle;
        while !self.is_deleted {
            let is_watching = !self.guests.is_empty() && !self.play.playable.watched().is_empty();
            if is_watching {
                self.reload_if_saved();
            }
            let request = match requests.recv_timeout(if is_watching { WATCH_INTERVAL } else { idle }) {
                Ok(request) => request,
                Err(_) if !self.guests.is_empty() => continue,
                Err(_) => {
                    let (app, id) = (Arc::clone(&self.app), self.id.clone());
                    let Some((table, request)) = app.tables.retire(&id, self, requests) else { return };
                    self = table;
                    request
                }
            };
            self.handle(request);
        }
    }

    fn handle(&mut self, request: Request) {
        match request {
            Request::Join { guest, id, token, upright, outbox } => self.join(guest, id, token, upright, outbox),
            Request::Leave(guest) => {
                self.guests.remove(&guest);
                self.send_seats();
            }
            Request::Message { guest, id, message, permit: _permit } => {
                let Some(token) = self.guests.get(&guest).map(|guest| guest.token.clone()) else { return };
                let result = self.obey(guest, &token, message);
                self.answer(guest, id, result);
            }
            Request::Thought { serial, choice } => self.conclude(serial, choice),
            Request::Record(reply) => {
                let allowed =
                    Code::Forbidden.unless(self.play.is_public(), "The record is secret until the game ends.");
                drop(reply.send(allowed.map(|()| (Arc::clone(&self.play.playable), self.play.transcript()))));
            }
        }
        self.direct_computers();
    }

    fn join(&mut self, guest: GuestId, id: Option<u64>, token: Option<Token>, upright: bool, outbox: Outbox) {
        let is_known = |token: &Token| self.is_member(token) || self.is_present(token) || self.witnesses.knows(token);
        let token = token.filter(is_known).unwrap_or_else(Token::new);
        // Spectators must not be able to crowd out a player who reloads.
        let room = if self.is_member(&token) { 2 * MAX_GUESTS } else { MAX_GUESTS };
        if self.guests.len() >= room {
            return Request::Join { guest, id, token: None, upright, outbox }
                .refuse(&Code::Busy.because("The table is full."));
        }
        self.guests.insert(
            guest,
            Guest {
                token: token.clone(),
                outbox: Some(outbox),
                upright,
                uncovered: None,
                log: (None, 0),
                question: None,
            },
        );
        self.welcome(guest);
        let mut room = self.room.clone();
        room.welcome_back(&token);
        if room == self.room || self.rearrange(room).is_err() {
            self.send_seats();
            self.send_views(Some(guest));
        }
        self.answer(guest, id, Ok(()));
    }

    fn answer(&mut self, guest: GuestId, id: Option<u64>, result: Result<()>) {
        match (result, id) {
            (Err(failure), id) => self.send(guest, &ServerMessage::Error { id, failure: &failure }),
            (Ok(()), Some(id)) => self.send(guest, &ServerMessage::Ack { id }),
            (Ok(()), None) => {}
        }
    }

    fn send(&mut self, guest: GuestId, message: &ServerMessage) {
        if let Some(guest) = self.guests.get_mut(&guest) {
            guest.send(message.to_json());
        }
    }

    fn at(&self) -> At {
        At { epoch: self.epoch, ply: self.play.ply() }
    }

    fn is_present(&self, token: &Token) -> bool {
        self.guests.values().any(|guest| guest.token == *token)
    }

    /// Whether a device is the owner's or holds a seat, and so has a say in the table.
    fn is_member(&self, token: &Token) -> bool {
        *token == self.header.owner || self.room.seats_of(token).next().is_some()
    }

    /// The seat for which the table waits. An open one is passed over where others can move.
    fn next_up(&self) -> Option<usize> {
        let movers = self.play.position().movers();
        movers.iter().find(|&&seat| !self.room.is_open(seat)).or(movers.first()).copied()
    }

    /// The seats for which a guest may move now. In a net people move at will, but wait for a computer's turn.
    fn active_seats(&self, guest: &Guest) -> Vec<usize> {
        let is_person = |seat: usize| self.room.agent(seat).is_none();
        let movers = if self.next_up().is_some_and(is_person) { self.play.position().movers() } else { &[] };
        let is_shown = |seat| !self.has_secrets() || self.viewer(guest) == Some(seat);
        movers.iter().copied().filter(|&seat| self.room.is_played_by(seat, &guest.token) && is_shown(seat)).collect()
    }

    fn make_move(&mut self, seat: usize, choice: usize) -> Result<()> {
        let advance = self.play.prepare(seat, choice);
        let saved = advance.and_then(|advance| self.journal.append(&advance.event()).map(|()| advance));
        match saved {
            Ok(advance) => self.play.adopt(advance),
            // A person whose move was not saved is told so, and simply makes it again.
            Err(failure) if failure.code == Code::Storage && self.room.agent(seat).is_none() => return Err(failure),
            Err(failure) => {
                self.fault = Some(failure.clone());
                self.send_views(None);
                return Err(failure);
            }
        }
        self.show_new_position();
        Ok(())
    }

    /// Replaces the game by an earlier position or a new game.
    fn change_course(&mut self, play: Play, event: &Event) -> Result<()> {
        self.journal.append(event)?;
        (self.play, self.epoch) = (play, self.epoch + 1);
        if matches!(event, Event::Start { .. }) {
            self.witnesses = Witnesses::of(&self.room);
        }
        for guest in self.guests.values_mut() {
            (guest.uncovered, guest.log.1) = (None, guest.log.1.min(self.play.ply()));
        }
        self.show_new_position();
        Ok(())
    }

    fn show_new_position(&mut self) {
        (self.has_rolled, self.fault) = (false, None);
        if self.proposal.take().is_some() {
            self.send_seats();
        }
        self.send_views(None);
        self.publish();
    }

    /// Adopts other seats or settings. Any proposal lapses, since it was put to other people.
    fn rearrange(&mut self, room: Room) -> Result<()> {
        self.journal.append(&Event::Room(room.clone()))?;
        self.has_rolled |= !self.must_roll() && self.next_up().is_some_and(|seat| !self.room.is_open(seat));
        self.reseat(room);
        self.fault.take_if(|fault| fault.code == Code::Storage);
        self.proposal = None;
        self.send_seats();
        self.send_views(None);
        self.publish();
        Ok(())
    }

    /// Whether the dice wait for a person's tap.
    fn must_roll(&self) -> bool {
        let is_person = self.next_up().is_some_and(|seat| self.room.agent(seat).is_none());
        self.room.tap_to_roll && is_person && !self.has_rolled && self.play.position().has_roll()
    }

    fn publish(&self) {
        let summary = self.header.summary(&self.id, &self.room, self.play.ply(), self.play.is_over());
        self.app.tables.publish(summary);
    }
}
