//! Reloads a net at its table when its designer saves it, its skin or one of its pictures.

use std::sync::Arc;
use std::time::Instant;

use super::saved::{Event, Header};
use super::{GuestId, Table};
use crate::failure::Result;
use crate::games::Stamp;
use crate::limits::WATCH_INTERVAL;
use crate::protocol::ServerMessage;

type Stamps = Vec<Option<Stamp>>;

/// What is known of a game's files.
#[derive(Default)]
pub(super) struct Watch {
    looked: Option<Instant>,
    /// As they were at the last look.
    seen: Stamps,
    /// As they were when they were last read.
    read: Option<Stamps>,
    /// Whether the game had ended before anybody watched.
    was_over: bool,
}

impl Table {
    /// Files are read once they have stayed the same from one look to the next, and so are not half written.
    pub(super) fn reload_if_saved(&mut self) {
        if self.watch.looked.is_some_and(|looked| looked.elapsed() < WATCH_INTERVAL) {
            return;
        }
        if self.watch.looked.is_none() {
            self.watch.was_over = self.play.is_over();
        }
        let stamps = self.stamps();
        let is_settled = stamps == self.watch.seen;
        (self.watch.looked, self.watch.seen) = (Some(Instant::now()), stamps.clone());
        if !is_settled || self.watch.read.as_ref() == Some(&stamps) {
            return;
        }
        let is_first = self.watch.read.replace(stamps).is_none();
        if let Err(mut failure) = self.reload(is_first) {
            failure.message = format!("The net was not reloaded. {}", failure.message);
            failure.diagnostics.clear();
            let text = ServerMessage::Error { id: None, failure: &failure }.to_json();
            self.guests.values_mut().for_each(|guest| guest.send(text.clone()));
        }
        self.direct_computers();
    }

    fn stamps(&self) -> Stamps {
        self.play.playable.watched().iter().map(|path| Stamp::of(path)).collect()
    }

    /// At the first look nothing is known to have changed, unless the text differs from the table's. A game that
    /// ended under an earlier text is left for its replay.
    fn reload(&mut self, is_first: bool) -> Result<()> {
        let (app, Some(game)) = (Arc::clone(&self.app), self.header.game.as_deref()) else { return Ok(()) };
        let script = app.gallery.script(game, self.header.script.selection())?;
        if is_first && (script == self.header.script || self.watch.was_over) {
            return Ok(());
        }
        let play = self.play.carried_over_to(app.games.load(&script, &app.gallery.home(Some(game)))?)?;
        let header = Header { name: play.details().name.clone(), script, ..self.header.clone() };
        let mut room = self.room.clone();
        room.seats.resize(play.details().players, Default::default());
        let (turns, is_over) = (play.transcript().turns, play.is_over());
        self.journal.append(&Event::Reload { header: Box::new(header.clone()), room: room.clone(), turns, is_over })?;
        if play.playable.watched() != self.play.playable.watched() {
            self.watch.read = None;
        }
        (self.header, self.room, self.play, self.epoch) = (header, room, play, self.epoch + 1);
        self.guests.values_mut().for_each(|guest| guest.log.1 = 0);
        self.guests.keys().copied().collect::<Vec<GuestId>>().into_iter().for_each(|guest| self.welcome(guest));
        self.send_seats();
        self.show_new_position();
        Ok(())
    }
}
