//! Opens new tables, and brings saved ones back.

use std::collections::BTreeMap;
use std::sync::Arc;

use ludii_loader::Record;

use super::journal::Journal;
use super::play::{Play, StoredMove};
use super::reloading::Watch;
use super::room::Room;
use super::saved::{self, Event, Header, Saved};
use super::secrecy::Witnesses;
use super::{Inbox, Table, migration};
use crate::app::App;
use crate::failure::{Code, Result};
use crate::games::{Home, Script};
use crate::protocol::{NewTable, Origin};
use crate::secret::{self, Token};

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
pub(crate) fn open(app: &Arc<App>, new: NewTable) -> Result<(String, Token)> {
    let refusal = |cause| Code::Malformed.because(format!("The record cannot be played: {cause}."));
    let (game, script, record) = match new.from {
        Origin::Game(id) => (Some(id.clone()), app.gallery.script(&id, new.selection.into())?, None),
        Origin::Draft(text) => (None, app.gallery.draft(text, new.selection.into()), None),
        Origin::Record(text) => {
            let record: Record = text.parse().map_err(refusal)?;
            (None, Script::of_origin(record.origin()), Some(record))
        }
    };
    let playable = app.games.load(&script, &app.gallery.home(game.as_deref()))?;
    let (id, owner) = (secret::table_id(), Token::new());
    let room = Room::new(playable.details().players, &new.seats, &owner, new.settings)?;
    let listed = new.listed.unwrap_or(true) && !new.temporary;
    let script = playable.script().clone();
    let header = Header { name: playable.details().name.clone(), game, owner: owner.clone(), listed, script };
    let play = match record {
        Some(record) => {
            let transcript = playable.transcript(&record).map_err(refusal)?;
            Play::resume(playable, secret::seed(), &transcript.opening, &transcript.turns)?
        }
        None => Play::start(playable, secret::seed())?,
    };
    app.tables.require_room()?;
    let text = || saved::text(&header, [Event::Room(room.clone())].into_iter().chain(play.events()));
    let journal =
        if new.temporary { Journal::default() } else { Journal::write(&app.tables.path(&id), text().as_bytes())? };
    let summary = header.summary(&id, &room, play.ply(), play.is_over());
    app.tables.add(
        app,
        summary,
        Prepared { header, journal, witnesses: Witnesses::of(&room), room, play, epoch: 1 },
    )?;
    Ok((id, owner))
}

/// Plays a saved table's game through. It must go just as it did.
pub(super) fn replay(app: &App, saved: &Saved<impl StoredMove>) -> Result<Play> {
    let (script, home) = (&saved.header.script, app.gallery.home(saved.header.game.as_deref()));
    // A skin that has been spoilt since must not keep anybody from their game.
    let playable = app.games.load(script, &home).or_else(|_| app.games.load(script, &Home::Nowhere))?;
    Code::Storage
        .unless(saved.room.seats.len() == playable.details().players, "The saved seats do not fit the game.")?;
    let play = Play::resume(playable, saved.seed, &saved.opening, &saved.moves)?;
    let ends_alike = saved.moves.is_empty() || play.is_over() == saved.is_over;
    Code::Illegal.unless(ends_alike, "The saved game does not end where its rules now do.").map(|()| play)
}

impl Prepared {
    /// The file is upgraded or tidied only once its game has been played through, so one that is refused stays as it is.
    pub(super) fn restore(app: &App, id: &str) -> Result<Self> {
        let path = app.tables.path(id);
        let (mut journal, bytes) = Journal::reopen(&path)?;
        let text = saved::decode(&bytes)?;
        let is_old = saved::version(&text)? < saved::VERSION;
        let text = if is_old { migration::upgrade(app, &text)? } else { text };
        let saved: Saved = Saved::parse(&text)?;
        let (play, text) = (replay(app, &saved)?, saved::tidy(&text));
        if is_old {
            Journal::write(&migration::original(&path), &bytes)?;
        }
        if text.as_bytes() != bytes {
            journal = Journal::write(&path, text.as_bytes())?;
        }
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
