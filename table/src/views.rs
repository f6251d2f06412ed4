//! Tells each guest what it may know. Positions are sent only from here, and each for one viewer.

use std::collections::btree_map::{BTreeMap, Entry};

use crate::games::{Look, Position};
use crate::protocol::{GameResult, Log, Move, Result, SeatInfo, ServerMessage, Sight, View};
use crate::request::Context;
use crate::room::Seat;
use crate::table::Guest;
use crate::{GuestId, Table};

impl Table {
    /// Tells a guest about the game.
    pub(crate) fn welcome(&self, cx: &mut Context, guest: GuestId) {
        let welcome = ServerMessage::Welcome {
            token: &self.guests[&guest].token,
            game: self.play.details(),
            game_id: self.header.game.as_deref(),
            link: &self.hosting.link,
            sounds: self.play.playable.sounds(),
            world: self.play.playable.world(),
        };
        cx.send(guest, &welcome);
    }

    pub(crate) fn send_seats(&self, cx: &mut Context) {
        let spectators = self.guests.values().filter(|guest| self.room.seats_of(&guest.token).next().is_none()).count();
        let message = |guest: &Guest| ServerMessage::Table {
            seats: (1..).zip(&self.room.seats).map(|(number, seat)| self.seat_info(number, seat, guest)).collect(),
            spectators,
            is_owner: guest.token == self.header.owner,
            proposal: self.proposal.as_ref(),
            tap_to_roll: self.room.tap_to_roll,
            pace: self.room.pace,
        };
        self.guests.iter().for_each(|(&id, guest)| cx.send(id, &message(guest)));
    }

    fn seat_info<'a>(&self, number: usize, seat: &'a Seat, guest: &Guest) -> SeatInfo<'a> {
        let (kind, present) = match (&seat.holder, &seat.agent) {
            (Some(holder), _) => ("human", self.is_present(&holder.token)),
            (None, Some(_)) => ("agent", true),
            (None, None) => ("open", false),
        };
        let (name, mine) = (seat.name().unwrap_or_default(), self.room.is_held_by(number, &guest.token));
        SeatInfo { seat: number, kind, name, agent: seat.agent.as_deref(), mine, present }
    }

    /// Sends the current position to one guest, or to all. Each viewer's picture is drawn once.
    pub(crate) fn send_views(&mut self, cx: &mut Context, only: Option<GuestId>) {
        self.cover_up();
        let (mut sights, ply) = (BTreeMap::new(), self.play.ply());
        let wanted: Vec<GuestId> = only.map_or_else(|| self.guests.keys().copied().collect(), |guest| vec![guest]);
        for id in wanted {
            let guest = &self.guests[&id];
            let seat = self.perspective(guest);
            let eyes = seat.filter(|_| self.play.details().hides_information);
            let sight = match sights.entry((seat, guest.upright)) {
                Entry::Occupied(drawn) => drawn.into_mut(),
                Entry::Vacant(place) => place.insert(self.sight(&**self.play.position(), ply, guest)),
            };
            let keep = if guest.log.0 == eyes { guest.log.1 } else { 0 };
            let log = Log { keep, entries: (keep..ply).map(|ply| self.play.entry(ply, eyes)).collect() };
            match sight {
                Ok(sight) => cx.send(id, &ServerMessage::View(Box::new(self.view(guest, sight, log)))),
                Err(failure) => cx.send(id, &ServerMessage::Error { id: None, failure }),
            }
            self.guests.entry(id).and_modify(|guest| guest.log = (eyes, if sight.is_ok() { ply } else { 0 }));
        }
    }

    /// The seat for which a device's pictures are drawn. Without secrets that matters only on a board with two sides,
    /// which stays as it is for two people at one device.
    fn perspective(&self, guest: &Guest) -> Option<usize> {
        let details = self.play.details();
        let has_side = details.players == 2 && self.room.seats_of(&guest.token).count() == 1;
        self.viewer(guest).filter(|_| details.hides_information || has_side)
    }

    fn view<'a>(&'a self, guest: &Guest, sight: &'a Sight, log: Log) -> View<'a> {
        let (position, must_roll, seats) = (self.play.position(), self.must_roll(), self.active_seats(guest));
        let offers = seats.iter().filter(|_| !must_roll).flat_map(|&seat| {
            let named = self.play.details().is_net.then_some(seat);
            self.play.choices_of(seat).map(move |choice| Move { seat: named, ..position.offer(choice) })
        });
        let result = position.outcome().map(|outcome| GameResult {
            ranks: outcome.ranks().into(),
            winners: (1..=self.room.seats.len()).filter(|&seat| outcome.is_winner(seat)).collect(),
            cut_off: outcome.was_cut_off(),
        });
        View {
            at: self.at(),
            sight,
            viewer: self.viewer(guest),
            cover: self.cover(guest),
            mover: seats.first().copied().or(self.next_up()),
            colours: position.colours(),
            must_roll,
            moves: offers.collect(),
            log,
            result,
            fault: self.fault.as_ref().map(|fault| fault.message.as_str()),
            can_undo: self.undo_target(guest).is_ok(),
            can_explain: self.may_explain(&guest.token),
            can_download: self.play.is_public(),
        }
    }

    /// An earlier position, as a device's seat saw it then.
    pub(crate) fn past_sight(&self, ply: usize, guest: &Guest) -> Result<Sight> {
        self.sight(&*self.play.position_at(ply)?, ply, guest)
    }

    fn sight(&self, position: &dyn Position, ply: usize, guest: &Guest) -> Result<Sight> {
        let seat = self.perspective(guest);
        let entry = ply.checked_sub(1).map(|before| self.play.entry(before, seat));
        position.sight(Look {
            seat,
            hides_roll: ply == self.play.ply() && self.must_roll(),
            upright: guest.upright,
            names: self.room.names(),
            entry,
        })
    }
}
