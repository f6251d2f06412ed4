//! Keeps the record of a game in a file while it is played.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Record;
use super::text::{Foot, Progress, line};
use crate::Error;
use crate::files::write_atomically;

/// The file of a game in progress. A move adds a line to it, so a kill loses none, and none costs more than the first.
///
/// The record gets its foot when the game ends or this is dropped.
#[derive(Debug)]
pub struct RecordFile {
    path: PathBuf,
    file: File,
    /// The length of the file with its head alone, and with each move.
    ends: Vec<u64>,
    /// The head for the file once it is done, until that is written.
    last_head: Option<String>,
    /// False for a pipe or a device, where nothing can be taken back.
    is_regular: bool,
}

impl RecordFile {
    /// Writes the game so far in place of whatever the file holds, unless another game is being kept in it.
    pub fn create(path: impl AsRef<Path>, record: &Record) -> Result<Self, Error> {
        let (path, mut text) = (path.as_ref(), record.head_line(Progress::Open));
        let failed = |cause| Error::Write { path: path.into(), cause };
        let mut ends = vec![text.len() as u64];
        for step in &record.steps {
            text += &line(step);
            ends.push(text.len() as u64);
        }
        let mut file = open_locked(path).map_err(failed)?;
        let old = file.metadata().map_err(failed)?;
        if old.is_file() && old.len() > 0 {
            drop(file);
            write_atomically(path, text.as_bytes())?;
            file = open_locked(path).and_then(|mut file| file.seek(SeekFrom::End(0)).map(|_| file)).map_err(failed)?;
        } else {
            file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(0))).map_err(failed)?;
        }
        let last_head = Some(record.head_line(Progress::Done));
        let mut created = Self { path: path.into(), file, ends, last_head, is_regular: old.is_file() };
        created.update(record).map(|()| created)
    }

    /// Brings the file up to date. Call it after each move, and after moves have been taken back.
    pub fn update(&mut self, record: &Record) -> Result<(), Error> {
        self.follow(record).map_err(|cause| Error::Write { path: self.path.clone(), cause })
    }

    fn follow(&mut self, record: &Record) -> io::Result<()> {
        if record.moves() < self.moves() {
            self.ends.truncate(record.moves() + 1);
            self.cut()?;
        }
        for (number, step) in (1..).zip(&record.steps).skip(self.moves()) {
            // The last move goes with the result, without which the record would not agree with the rules.
            let ranks = record.ranks.clone().filter(|_| number == record.moves());
            let foot = ranks.map(|ranks| line(&Foot { moves: number, ranks: Some(ranks) }));
            let step = line(step);
            self.append(&(step.clone() + foot.as_deref().unwrap_or_default()))?;
            self.ends.push(self.end() + step.len() as u64);
            if foot.is_some() {
                return self.mark_done();
            }
        }
        if record.ranks.is_some() { self.close(record.ranks.clone()) } else { Ok(()) }
    }

    fn moves(&self) -> usize {
        self.ends.len() - 1
    }

    fn end(&self) -> u64 {
        self.ends[self.moves()]
    }

    /// Drops all that follows the last whole move.
    fn cut(&mut self) -> io::Result<()> {
        if self.is_regular {
            self.file.set_len(self.end())?;
            self.file.seek(SeekFrom::End(0))?;
        }
        Ok(())
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes()).inspect_err(|_| drop(self.cut()))
    }

    fn close(&mut self, ranks: Option<Vec<f64>>) -> io::Result<()> {
        if self.last_head.is_some() {
            self.append(&line(&Foot { moves: self.moves(), ranks }))?;
        }
        self.mark_done()
    }

    fn mark_done(&mut self) -> io::Result<()> {
        let Some(head) = self.last_head.take().filter(|_| self.is_regular) else { return Ok(()) };
        self.file.sync_data()?;
        self.file.rewind()?;
        self.file.write_all(head.as_bytes())
    }
}

impl Drop for RecordFile {
    /// If this fails the file stays as a kill would leave it, which loses nothing.
    fn drop(&mut self) {
        let _ = self.close(None);
    }
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    match file.metadata()?.is_file().then(|| file.try_lock()) {
        Some(Err(TryLockError::WouldBlock)) => Err(io::Error::other("another game is being recorded in it")),
        _ => Ok(file),
    }
}
