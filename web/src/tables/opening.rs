//! Finds the games and the files of new tables and of saved ones.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use ludii_loader::{Record, Source};
use ludii_table::protocol::{Code, Result, Token};
use ludii_table::{Hosting, Opening, Restored, Script, Table};

use super::Tables;
use super::journal::Journal;
use crate::games::Home;
use crate::protocol::{NewTable, Origin};
use crate::secret;

impl Tables {
    /// Opens a table, and gives its id and its owner's token.
    pub(crate) fn open(self: &Arc<Self>, new: NewTable) -> Result<(String, Token)> {
        let gallery = &self.app.gallery;
        let (game_id, mut script, record) = match new.from {
            Origin::Game(id) => (Some(id.clone()), gallery.script(&id, new.selection.into())?, None),
            Origin::Draft(text) => (None, gallery.draft(text, new.selection.into()), None),
            Origin::Record(text) => {
                let record: Record = text.parse()?;
                (None, Script::of_origin(record.origin()), Some(record))
            }
        };
        if let Some(entries) = &new.position {
            Code::Description.unless(
                record.is_none() && script.net.is_none(),
                "A record or a net cannot start from another position.",
            )?;
            script.text = Source::new("", script.text).with_position(entries).text().into();
        }
        let game = self.app.games.load(&script, &gallery.home(game_id.as_deref()))?;
        let (id, owner) = (secret::table_id(), secret::token());
        let opening = Opening { game, game_id, record, setup: new.setup, owner: owner.clone(), seed: secret::seed() };
        let (table, text) = Table::open(self.hosting(&id), opening)?;
        self.require_room()?;
        let journal =
            if table.is_temporary() { Journal::default() } else { Journal::write(&self.path(&id), text.as_bytes())? };
        self.add(table, journal).map(|()| (id, owner))
    }

    /// The file is upgraded or tidied only once its game has been played through, so one that is refused stays as it is.
    pub(super) fn restore(&self, id: &str) -> Result<(Table, Journal)> {
        let (path, games) = (self.path(id), &self.app.games);
        let (mut journal, bytes) = Journal::reopen(&path)?;
        // A skin that has been spoilt since must not keep anybody from their game.
        let load = |script: &Script, game_id: Option<&str>| {
            games.load(script, &self.app.gallery.home(game_id)).or_else(|_| games.load(script, &Home::Nowhere))
        };
        let Restored { table, text, was_upgraded } = Table::restore(self.hosting(id), &bytes, load)?;
        if was_upgraded {
            Journal::write(&self.path_before_upgrade(id), &bytes)?;
        }
        if text.as_bytes() != bytes {
            journal = Journal::write(&path, text.as_bytes())?;
        }
        Ok((table, journal))
    }

    fn hosting(&self, id: &str) -> Hosting {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Hosting { id: id.into(), link: self.app.link(id), clock: || START.elapsed() }
    }
}
