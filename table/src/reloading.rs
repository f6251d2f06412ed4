//! Carries the game at a table over to a net that its designer has changed.

use std::sync::Arc;

use crate::protocol::{Result, ServerMessage};
use crate::request::Context;
use crate::saved::{Event, Header};
use crate::{Table, TableGame};

impl Table {
    /// If that fails, everybody is told, and the game goes on as it was.
    pub(crate) fn reload(&mut self, cx: &mut Context, game: Result<TableGame>) {
        if let Err(mut failure) = game.and_then(|game| self.carry_over(cx, game)) {
            failure.message = format!("The net was not reloaded. {}", failure.message);
            failure.diagnostics.clear();
            self.guests.keys().for_each(|&guest| cx.send(guest, &ServerMessage::Error { id: None, failure: &failure }));
        }
    }

    fn carry_over(&mut self, cx: &mut Context, TableGame(playable): TableGame) -> Result<()> {
        let script = playable.script().clone();
        let play = self.play.carried_over_to(playable)?;
        let header = Header { name: play.details().name.clone(), script, ..Header::clone(&self.header) };
        let mut room = self.room.clone();
        room.seats.resize(play.details().players, Default::default());
        let (turns, is_over) = (play.transcript().turns, play.is_over());
        cx.save(&Event::Reload { header: Box::new(header.clone()), room: room.clone(), turns, is_over })?;
        (self.header, self.room, self.play, self.epoch) = (Arc::new(header), room, Arc::new(play), self.epoch + 1);
        self.guests.values_mut().for_each(|guest| guest.log.1 = 0);
        self.guests.keys().for_each(|&guest| self.welcome(cx, guest));
        self.send_seats(cx);
        self.show_new_position(cx);
        Ok(())
    }
}
