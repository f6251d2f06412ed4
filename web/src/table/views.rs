//! Tells each guest what it may know. Pieces and moves reach a browser only through here, and only for one viewer.

use std::collections::btree_map::{BTreeMap, Entry};

use ludii_agents::Rules;
use ludii_ludemes::State;
use ludii_ludemes::view::{Choice, Colour, DieView};

use super::play::{side_of, viewer};
use super::room::Seat;
use super::{Guest, GuestId, Table};
use crate::failure::Result;
use crate::protocol::{Die, GameResult, LastMove, Log, Move, SeatInfo, ServerMessage, Sight, View};
use crate::secret::Token;

impl Table {
    pub(super) fn send_seats(&mut self) {
        let spectators = self.guests.values().filter(|guest| self.room.seats_of(&guest.token).next().is_none()).count();
        let message = |guest: &Guest| ServerMessage::Table {
            seats: (1..).zip(&self.room.seats).map(|(number, seat)| self.seat_info(number, seat, guest)).collect(),
            spectators,
            is_owner: guest.token == self.header.owner,
            proposal: self.proposal.as_ref(),
            tap_to_roll: self.room.tap_to_roll,
            pace: self.room.pace,
        };
        let texts: Vec<String> = self.guests.values().map(|guest| message(guest).to_json()).collect();
        self.guests.values_mut().zip(texts).for_each(|(guest, text)| guest.send(text));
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
    pub(super) fn send_views(&mut self, only: Option<GuestId>) {
        let (mut sights, ply) = (BTreeMap::new(), self.play.ply());
        let wanted: Vec<GuestId> = only.map_or_else(|| self.guests.keys().copied().collect(), |guest| vec![guest]);
        for id in wanted {
            let guest = &self.guests[&id];
            let seat = self.viewer(&guest.token);
            let eyes = seat.filter(|_| self.play.playable.details.hides_information);
            let sight = match sights.entry(eyes) {
                Entry::Occupied(drawn) => drawn.into_mut(),
                Entry::Vacant(place) => place.insert(self.sight(self.play.state(), ply, eyes)),
            };
            let keep = if guest.log.0 == eyes { guest.log.1 } else { 0 };
            let log = Log { keep, entries: (keep..ply).map(|ply| self.play.entry(ply, eyes)).collect() };
            let text = match sight {
                Ok(sight) => ServerMessage::View(Box::new(self.view(&guest.token, seat, sight, log))).to_json(),
                Err(failure) => ServerMessage::Error { id: None, failure }.to_json(),
            };
            self.guests.entry(id).and_modify(|guest| {
                guest.log = (eyes, if sight.is_ok() { ply } else { 0 });
                guest.send(text);
            });
        }
    }

    /// The seat through whose eyes a device looks: its seat to move, or else the one of its seats that moved last.
    pub(super) fn viewer(&self, token: &Token) -> Option<usize> {
        let is_held = |seat| self.room.is_held_by(seat, token);
        let first = self.room.seats_of(token).next()?;
        self.play.mover().filter(|&seat| is_held(seat)).or_else(|| self.play.last_mover(is_held)).or(Some(first))
    }

    fn view<'a>(&'a self, token: &Token, viewer: Option<usize>, sight: &'a Sight, log: Log) -> View<'a> {
        let (game, state, must_roll) = (self.play.game(), self.play.state(), self.must_roll());
        let choices = if self.is_turn_of(token) && !must_roll { self.play.choices() } else { &[] };
        let colour = |seat| {
            let Colour(red, green, blue) = self.scene.colours()[side_of(game, state, seat) - 1];
            format!("#{red:02x}{green:02x}{blue:02x}")
        };
        let result = Rules::outcome(game, state).map(|outcome| GameResult {
            ranks: outcome.ranks().into(),
            winners: (1..=game.players()).filter(|&seat| outcome.is_winner(seat)).collect(),
            cut_off: outcome.was_cut_off(),
        });
        View {
            at: self.at(),
            sight,
            viewer,
            mover: self.play.mover(),
            colours: (1..=game.players()).map(colour).collect(),
            must_roll,
            moves: choices.iter().enumerate().map(|(index, choice)| self.offer(index, choice)).collect(),
            log,
            result,
            fault: self.fault.as_deref(),
            can_undo: self.undo_target(token).is_some(),
            can_download: self.play.is_public(),
        }
    }

    fn offer<'a>(&self, index: usize, choice: &'a Choice) -> Move<'a> {
        let [from, to] = [choice.from, choice.to].map(|site| site.map(|site| self.play.game().site_key(site)));
        Move { index, label: &choice.label, from, to, level: choice.level }
    }

    /// An earlier position, as a seat saw it then.
    pub(super) fn past_sight(&self, ply: usize, seat: Option<usize>) -> Result<Sight> {
        let eyes = seat.filter(|_| self.play.playable.details.hides_information);
        self.sight(self.play.game().position(&self.play.history_at(ply)?), ply, eyes)
    }

    fn sight(&self, state: &State, ply: usize, seat: Option<usize>) -> Result<Sight> {
        let (playable, game) = (&self.play.playable, self.play.game());
        let viewer = viewer(game, state, seat);
        let mut seen = game.observe(state, viewer).map_err(|fault| playable.fault(&fault))?;
        if ply == self.play.ply() && self.must_roll() {
            seen.dice.iter_mut().filter(|die| die.is_fresh).for_each(|die| die.pips = 0);
        }
        if Rules::has_sealed_moves(game, state) {
            seen.last_move = None;
        }
        let last_move = ply.checked_sub(1).map(|before| {
            let ends = seen.last_move.map_or([None; 2], |last| [last.from, last.to]);
            let path = seen.last_move.and_then(|last| Some(self.scene.path(last.player, last.from?, last.to?, viewer)));
            let [from, to] = ends.map(|site| site.map(|site| game.site_key(site)));
            LastMove { entry: self.play.entry(before, seat), from, to, path: path.unwrap_or_default() }
        });
        let by_seat =
            |scores: &Vec<i32>| (1..=game.players()).map(|seat| scores[side_of(game, state, seat) - 1]).collect();
        let die = |die: &DieView| Die { pips: die.pips, fresh: die.is_fresh, used: die.is_used };
        let (dice, scores) = (seen.dice.iter().map(die).collect(), seen.scores.as_ref().map(by_seat));
        let name = |side| self.room.seats[game.seat_of(state, side) - 1].name().unwrap_or_default().into();
        let names: Vec<String> = (1..=game.players()).map(name).collect();
        Ok(Sight { svg: self.scene.render_named(&seen, viewer, &names), dice, scores, last_move })
    }
}
