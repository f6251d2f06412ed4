//! Knows every table, and gives a thread to those that are in use.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SendError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};
use std::{fs, io, thread};

use serde::de::IgnoredAny;

use super::journal::{EXTENSION, Journal};
use super::opening::Prepared;
use super::saved::{self, Saved};
use super::{Inbox, Request, Table, migration};
use crate::app::App;
use crate::failure::{Code, Failure, Result};
use crate::limits::{Limits, MAX_LISTED_TABLES, SAVED_PER_LIVE_TABLE, STACK_BYTES};
use crate::protocol::TableSummary;
use crate::work::lock;

type Entries = HashMap<String, Entry>;

pub(crate) struct Tables {
    folder: PathBuf,
    pub(super) limits: Limits,
    entries: Mutex<Entries>,
}

struct Entry {
    summary: TableSummary,
    is_listed: bool,
    changed: SystemTime,
    /// The way to its thread, while it has one.
    inbox: Option<Inbox>,
}

impl Tables {
    /// Finds the saved tables, and says which files cannot be read. No game is compiled until somebody returns to it.
    pub(crate) fn open(folder: &Path, limits: Limits) -> io::Result<(Self, Vec<String>)> {
        fs::create_dir_all(folder)?;
        tempfile::tempfile_in(folder)?;
        let (mut entries, mut warnings) = (Entries::new(), Vec::new());
        for file in fs::read_dir(folder)? {
            let path = file?.path();
            let id = path.file_name().and_then(|name| name.to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.'));
            let Some(id) = id.filter(|id| id.bytes().all(|byte| byte.is_ascii_alphanumeric())) else { continue };
            match fs::read(&path).and_then(|bytes| Entry::read(id, &path, &bytes)) {
                Ok(entry) => drop(entries.insert(id.into(), entry)),
                Err(cause) => warnings.push(format!("cannot read the table {}: {cause}", path.display())),
            }
        }
        let tables = Self { folder: folder.into(), limits, entries: Mutex::new(entries) };
        tables.sweep(&mut lock(&tables.entries));
        Ok((tables, warnings))
    }

    pub(crate) fn listed(&self) -> Vec<TableSummary> {
        let entries = lock(&self.entries);
        let mut listed: Vec<&Entry> = entries.values().filter(|entry| entry.is_listed).collect();
        listed.sort_by_key(|entry| std::cmp::Reverse(entry.changed));
        listed.iter().take(MAX_LISTED_TABLES).map(|entry| entry.summary.clone()).collect()
    }

    pub(crate) fn require(&self, id: &str) -> Result<()> {
        lock(&self.entries).get(id).map(drop).ok_or_else(no_such_table)
    }

    /// Hands a request to a table, which is brought back from its file if it is idle or has crashed.
    pub(crate) fn send(&self, app: &Arc<App>, id: &str, mut request: Request) -> Result<Inbox> {
        let mut entries = lock(&self.entries);
        if let Some(inbox) = &entries.get(id).ok_or_else(no_such_table)?.inbox {
            match inbox.send(request) {
                Ok(()) => return Ok(inbox.clone()),
                Err(SendError(unsent)) => request = unsent,
            }
        }
        self.require_thread(&entries)?;
        let inbox = start(app, id, None)?;
        drop(inbox.send(request));
        entries.entry(id.into()).and_modify(|entry| entry.inbox = Some(inbox.clone()));
        Ok(inbox)
    }

    pub(super) fn path(&self, id: &str) -> PathBuf {
        self.folder.join(id).with_extension(EXTENSION)
    }

    pub(super) fn require_room(&self) -> Result<()> {
        let mut entries = lock(&self.entries);
        self.sweep(&mut entries);
        let has_room = entries.len() < self.limits.tables.saturating_mul(SAVED_PER_LIVE_TABLE);
        Code::Busy.unless(has_room, "The server's folder of saved tables is full. Delete some of them.")?;
        self.require_thread(&entries)
    }

    fn require_thread(&self, entries: &Entries) -> Result<()> {
        let live = entries.values().filter(|entry| entry.inbox.is_some()).count();
        Code::Busy.unless(live < self.limits.tables, "Too many tables are in use. Try again in a minute.")
    }

    /// Deletes the tables that have expired. Each is locked and read again first, since another server may use it.
    fn sweep(&self, entries: &mut Entries) {
        let delete = |id: &str| {
            let path = self.path(id);
            let Ok((_lock, bytes)) = Journal::reopen(&path) else { return false };
            let has_expired = Entry::read(id, &path, &bytes).is_ok_and(|entry| entry.has_expired(self.limits.keep));
            has_expired && self.remove_files(id).is_ok()
        };
        entries.retain(|id, entry| !(entry.has_expired(self.limits.keep) && delete(id)));
    }

    /// Forgets a table, and deletes its file if it has one.
    pub(super) fn delete(&self, id: &str, journal: &Journal) -> Result<()> {
        if journal.is_saved() {
            self.remove_files(id)?;
        }
        lock(&self.entries).remove(id);
        Ok(())
    }

    fn remove_files(&self, id: &str) -> io::Result<()> {
        let path = self.path(id);
        fs::remove_file(&path).map(|()| drop(fs::remove_file(migration::original(&path))))
    }

    pub(super) fn add(&self, app: &Arc<App>, summary: TableSummary, table: Prepared) -> Result<()> {
        let is_listed = table.header.listed;
        let inbox = Some(start(app, &summary.id, Some(table))?);
        lock(&self.entries).insert(summary.id.clone(), Entry { summary, is_listed, changed: SystemTime::now(), inbox });
        Ok(())
    }

    pub(super) fn publish(&self, summary: TableSummary) {
        if let Some(entry) = lock(&self.entries).get_mut(&summary.id) {
            (entry.summary, entry.changed) = (summary, SystemTime::now());
        }
    }

    /// Closes an idle table, or hands it back with a request that has just come.
    ///
    /// Guests join under the same lock, so none can be left talking to a closed table, or find its file still locked.
    pub(super) fn retire(&self, id: &str, table: Table, requests: &Receiver<Request>) -> Option<(Table, Request)> {
        let mut entries = lock(&self.entries);
        if let Ok(request) = requests.try_recv() {
            return Some((table, request));
        }
        if table.journal.is_saved() {
            entries.get_mut(id)?.inbox = None;
        } else {
            entries.remove(id);
        }
        drop(table);
        None
    }

    fn give_up(&self, id: &str, requests: &Receiver<Request>, failure: &Failure) {
        lock(&self.entries).entry(id.into()).and_modify(|entry| entry.inbox = None);
        requests.try_iter().for_each(|request| request.refuse(failure));
    }
}

impl Entry {
    fn read(id: &str, path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let Saved::<IgnoredAny> { header, room, moves, is_over, .. } = Saved::parse(&saved::decode(bytes)?)?;
        let summary = header.summary(id, &room, moves.len(), is_over);
        Ok(Self { summary, is_listed: header.listed, changed: path.metadata()?.modified()?, inbox: None })
    }

    /// Whether it has long been left alone, with no game under way.
    fn has_expired(&self, keep: Option<Duration>) -> bool {
        let is_spent = self.inbox.is_none() && (self.summary.over || self.summary.ply == 0);
        is_spent && keep.is_some_and(|keep| self.changed.elapsed().is_ok_and(|age| age > keep))
    }
}

/// Starts a table's thread. Without a prepared table, the thread first reads the saved one.
fn start(app: &Arc<App>, id: &str, prepared: Option<Prepared>) -> Result<Inbox> {
    let (inbox, requests) = mpsc::channel();
    let (app, id, own_inbox) = (Arc::clone(app), id.to_owned(), inbox.clone());
    let thread = thread::Builder::new().name(format!("table {id}")).stack_size(STACK_BYTES);
    let started = thread.spawn(move || match prepared.map_or_else(|| Prepared::restore(&app, &id), Ok) {
        Ok(prepared) => prepared.into_table(app, id, own_inbox).run(&requests),
        Err(failure) => app.tables.give_up(&id, &requests, &failure),
    });
    started.map(|_| inbox).map_err(|cause| Code::Busy.because(format!("The server cannot open the table: {cause}.")))
}

fn no_such_table() -> Failure {
    Code::NotFound.because("There is no such table.")
}
