//! Notices when the designer of a net saves it, its skin or one of its pictures.

use std::path::PathBuf;
use std::time::Instant;

use ludii_table::protocol::Result;
use ludii_table::{Table, TableGame};

use crate::app::App;
use crate::games::Stamp;
use crate::limits::WATCH_INTERVAL;

type Stamps = Vec<Option<Stamp>>;

/// What is known of a game's files.
#[derive(Default)]
pub(super) struct Watch {
    files: Vec<PathBuf>,
    looked: Option<Instant>,
    /// As they were at the last look.
    seen: Stamps,
    /// As they were when they were last read.
    read: Option<Stamps>,
    /// Whether the game had ended before anybody watched.
    was_over: bool,
}

impl Watch {
    pub(super) fn new(app: &App, table: &Table) -> Self {
        Self { files: files(app, table), ..Self::default() }
    }

    pub(super) fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// Watches the files of a game that has been reloaded. A file that is missing for the moment stays watched.
    pub(super) fn follow(&mut self, app: &App, table: &Table) {
        let files = files(app, table);
        if !files.is_empty() && files != self.files {
            (self.files, self.read) = (files, None);
        }
    }

    /// The game that the files hold, once they have changed and then stayed the same from one look to the next, and so
    /// are not half written.
    ///
    /// At the first look nothing is known to have changed, unless the text differs from the table's. A game that ended
    /// under an earlier text is left for its replay.
    pub(super) fn changed_game(&mut self, app: &App, table: &Table) -> Option<Result<TableGame>> {
        if self.looked.is_some_and(|looked| looked.elapsed() < WATCH_INTERVAL) {
            return None;
        }
        if self.looked.is_none() {
            self.was_over = table.is_over();
        }
        let stamps: Stamps = self.files.iter().map(|path| Stamp::of(path)).collect();
        let is_settled = stamps == self.seen;
        (self.looked, self.seen) = (Some(Instant::now()), stamps.clone());
        if !is_settled || self.read.as_ref() == Some(&stamps) {
            return None;
        }
        let (is_first, id) = (self.read.replace(stamps).is_none(), table.game_id()?);
        match app.gallery.script(id, table.script().selection()) {
            Ok(script) if is_first && (script == *table.script() || self.was_over) => None,
            script => Some(script.and_then(|script| app.games.load(&script, &app.gallery.home(Some(id))))),
        }
    }
}

fn files(app: &App, table: &Table) -> Vec<PathBuf> {
    app.gallery.home(table.game_id()).watched(&table.game())
}
