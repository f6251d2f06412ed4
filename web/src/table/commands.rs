//! What each message does, and who may send it.

use std::sync::Arc;

use super::journal::Event;
use super::play::Play;
use super::room::Seat;
use super::{GuestId, Table};
use crate::failure::{Code, Result};
use crate::protocol::{At, ClientMessage, Proposal, ServerMessage, Wish};
use crate::secret::{self, Token};

impl Table {
    pub(super) fn obey(&mut self, guest: GuestId, token: &Token, message: ClientMessage) -> Result<()> {
        match message {
            ClientMessage::Hello { .. } => Err(Code::Malformed.because("This connection has said hello already.")),
            ClientMessage::Ping => Ok(()),
            ClientMessage::Sit { seat, name } => self.sit(token, seat, &name),
            ClientMessage::Vacate { seat } => self.vacate(token, seat),
            ClientMessage::Agent { seat, agent } => self.seat_agent(token, seat, &agent),
            ClientMessage::Settings(settings) => {
                self.require_member(token)?;
                let mut room = self.room.clone();
                room.adjust(settings)?;
                self.rearrange(room)
            }
            ClientMessage::Roll(at) => {
                self.require_turn(token, at)?;
                if self.must_roll() {
                    self.has_rolled = true;
                    self.send_views(None);
                }
                Ok(())
            }
            ClientMessage::Move { at, index } => {
                self.require_choice(token, at)?;
                Code::Illegal.unless(index < self.play.choices().len(), "There is no such move.")?;
                self.make_move(index)
            }
            ClientMessage::Hint(at) => self.require_choice(token, at).map(|()| self.think_for(guest)),
            ClientMessage::Undo(at) => {
                self.require_current(at)?;
                let ply =
                    self.undo_target(token).ok_or_else(|| Code::Illegal.because("You have no move to take back."));
                self.propose(token, Wish::Undo { ply: ply? })
            }
            ClientMessage::Rematch => self.require_member(token).and_then(|()| self.propose(token, Wish::Rematch)),
            ClientMessage::Consent { agree } => self.consent(token, agree),
            ClientMessage::Position { ply } => {
                Code::Illegal.unless(ply <= self.play.ply(), "The game has not come so far.")?;
                let sight = self.past_sight(ply, self.viewer(token))?;
                self.send(guest, &ServerMessage::Position { ply, sight: &sight });
                Ok(())
            }
        }
    }

    fn require_member(&self, token: &Token) -> Result<()> {
        Code::Forbidden.unless(self.is_member(token), "Spectators cannot change the table.")
    }

    fn require_current(&self, at: At) -> Result<()> {
        Code::Stale.unless(at == self.at(), "The game has moved on.")
    }

    fn require_turn(&self, token: &Token, at: At) -> Result<()> {
        self.require_current(at)?;
        Code::OutOfTurn.unless(self.is_turn_of(token), "It is not your turn.")
    }

    fn require_choice(&self, token: &Token, at: At) -> Result<()> {
        self.require_turn(token, at)?;
        Code::Illegal.unless(!self.must_roll(), "Roll the dice first.")
    }

    pub(super) fn is_turn_of(&self, token: &Token) -> bool {
        self.play.mover().is_some_and(|seat| self.room.is_held_by(seat, token) && self.room.agent(seat).is_none())
    }

    fn sit(&mut self, token: &Token, seat: usize, name: &str) -> Result<()> {
        let mut room = self.room.clone();
        *room.seat_mut(seat)? = Seat::person(token, name)?;
        Code::Conflict.unless(self.room.is_open(seat) || self.room.is_held_by(seat, token), "That seat is taken.")?;
        self.rearrange(room)
    }

    fn vacate(&mut self, token: &Token, seat: usize) -> Result<()> {
        self.require_member(token)?;
        if let Some(holder) = self.room.holder(seat).filter(|&holder| holder != token) {
            let may_free = *token == self.header.owner && !self.is_present(holder);
            Code::Forbidden.unless(may_free, "Only the owner can free a seat, and only while its player is away.")?;
            // Whoever sat down next would see the absent player's cards.
            let has_secrets = self.play.playable.details.hides_information && self.play.is_under_way();
            Code::Forbidden
                .unless(!has_secrets, "That seat has secrets. Let a computer stand in until the game ends.")?;
        }
        let mut room = self.room.clone();
        *room.seat_mut(seat)? = Seat::default();
        self.rearrange(room)
    }

    fn seat_agent(&mut self, token: &Token, seat: usize, agent: &str) -> Result<()> {
        self.require_member(token)?;
        let other = self.room.holder(seat).filter(|&holder| holder != token);
        Code::Forbidden
            .unless(!other.is_some_and(|holder| self.is_present(holder)), "Somebody is playing that seat.")?;
        let mut room = self.room.clone();
        room.seat_mut(seat)?.hand_to(agent, other.is_some())?;
        self.rearrange(room)
    }

    /// The position before a device's last real decision. Once secrets have come out with the result, there is none.
    pub(super) fn undo_target(&self, token: &Token) -> Option<usize> {
        let is_revealed = self.play.playable.details.hides_information && self.play.mover().is_none();
        self.play.last_decision(|seat| self.room.is_held_by(seat, token)).filter(|_| !is_revealed)
    }

    fn propose(&mut self, token: &Token, wish: Wish) -> Result<()> {
        Code::Conflict.unless(self.proposal.is_none(), "Another request is waiting for an answer.")?;
        let harms_nobody = matches!(wish, Wish::Rematch) && self.play.mover().is_none();
        let waiting_for: Vec<usize> = self.room.voters().filter(|&seat| !self.room.is_held_by(seat, token)).collect();
        if harms_nobody || waiting_for.is_empty() {
            return self.grant(wish);
        }
        let by = self.room.seats_of(token).next();
        let by = by.ok_or_else(|| Code::Forbidden.because("Only a player can ask the others to start again."))?;
        self.proposal = Some(Proposal { wish, by, waiting_for });
        self.send_seats();
        Ok(())
    }

    fn consent(&mut self, token: &Token, agree: bool) -> Result<()> {
        let proposal = self.proposal.as_mut().ok_or_else(|| Code::Stale.because("No request is waiting."))?;
        let is_own = |seat: &usize| self.room.is_held_by(*seat, token);
        let has_say = is_own(&proposal.by) || proposal.waiting_for.iter().any(is_own);
        Code::Forbidden.unless(has_say, "That request is not put to you.")?;
        proposal.waiting_for.retain(|seat| !is_own(seat));
        let settled = self.proposal.take_if(|proposal| !agree || proposal.waiting_for.is_empty());
        self.send_seats();
        settled.filter(|_| agree).map_or(Ok(()), |proposal| self.grant(proposal.wish))
    }

    fn grant(&mut self, wish: Wish) -> Result<()> {
        match wish {
            Wish::Undo { ply } => self.change_course(self.play.taken_back_to(ply)?, &Event::Undo { ply }),
            Wish::Rematch => {
                let play = Play::start(Arc::clone(&self.play.playable), secret::seed())?;
                let event = play.start_event();
                self.change_course(play, &event)
            }
        }
    }
}
