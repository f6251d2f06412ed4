//! Opens new tables, and brings saved ones back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::journal::{Event, Header, Journal};
use super::play::Play;
use super::reloading::Watch;
use super::room::Room;
use super::secrecy::Witnesses;
use super::{Inbox, Table};
use crate::app::App;
use crate::failure::{Code, Result};
use crate::games::Home;
use crate::protocol::{NewTable, Origin};
use crate::secret::{self, Token};
use crate::work::Stop;

/// A table that has no thread yet.
pub(super) struct Prepared {
    pub(super) header: Header,
    pub(super) journal: Journal,
    room: Room,
    witnesses: Witnesses,
    play: Play,
    epoch: u32,
}

/// Opens a table, and gives its id and its owner's token.
pub(crate) fn open(app: &Arc<App>, new: NewTable, stop: Stop) -> Result<(String, Token)> {
    let refusal = |cause| Code::Malformed.because(format!("The record cannot be played: {cause}."));
    let (game, script, record) = match new.from {
        Origin::Game(id) => (Some(id.clone()), app.gallery.script(&id, new.selection.into())?, None),
        Origin::Draft(text) => (None, app.gallery.draft(text, new.selection.into()), None),
        Origin::Record(text) => (None, app.games.host.record_script(&text).map_err(refusal)?, Some(text)),
    };
    let playable = app.games.load(&script, &app.gallery.home(game.as_deref()))?;
    let (id, owner) = (secret::table_id(), Token::new());
    let room = Room::new(playable.details().players, &new.seats, &owner, new.settings)?;
    let listed = new.listed.unwrap_or(true) && !new.temporary;
    let header = Header { name: playable.details().name.clone(), game, owner: owner.clone(), listed, script };
    let play = match record {
        Some(record) => {
            let transcript = playable.transcript(&*app.games.host, &record, stop);
            Play::resume(playable, secret::seed(), &transcript.map_err(refusal)?)?
        }
        None => Play::start(playable, secret::seed())?,
    };
    app.tables.require_room()?;
    let events = || [Event::Room(room.clone())].into_iter().chain(play.events());
    let journal =
        if new.temporary { Journal::default() } else { Journal::create(&app.tables.path(&id), &header, events())? };
    let summary = header.summary(&id, &room, play.ply(), play.is_over());
    app.tables.add(
        app,
        summary,
        Prepared { header, journal, witnesses: Witnesses::of(&room), room, play, epoch: 1 },
    )?;
    Ok((id, owner))
}

impl Prepared {
    pub(super) fn restore(app: &App, id: &str) -> Result<Self> {
        let (journal, saved) = Journal::reopen(&app.tables.path(id))?;
        let (script, home) = (&saved.header.script, app.gallery.home(saved.header.game.as_deref()));
        // A skin that has been spoilt since must not keep anybody from their game.
        let playable = app.games.load(script, &home).or_else(|_| app.games.load(script, &Home::Nowhere))?;
        Code::Storage
            .unless(saved.room.seats.len() == playable.details().players, "The saved seats do not fit the game.")?;
        let play = Play::resume(playable, saved.seed, &saved.transcript)?;
        Ok(Self {
            header: saved.header,
            journal,
            room: saved.room,
            witnesses: saved.witnesses,
            play,
            epoch: saved.epoch,
        })
    }

    pub(super) fn into_table(self, app: Arc<App>, id: String, inbox: Inbox) -> Table {
        let Self { header, journal, room, witnesses, play, epoch } = self;
        Table {
            app,
            id,
            header,
            journal,
            room,
            witnesses,
            play,
            epoch,
            has_rolled: false,
            fault: None,
            proposal: None,
            guests: BTreeMap::new(),
            inbox,
            thinking: Vec::new(),
            thoughts: 0,
            watch: Watch::default(),
            is_deleted: false,
        }
    }
}
