//! A table on disk: a header and then an event for each change, each a line of JSON.
//!
//! Lines are only ever appended, and are on the disk before anybody hears of them. A crash can therefore damage only
//! a last line that nobody was told of, and that line is dropped.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::room::Room;
use super::secrecy::Witnesses;
use crate::failure::{Code, Result};
use crate::protocol::TableSummary;
use crate::secret::Token;
use crate::{Script, Transcript, Turn};

pub(super) const EXTENSION: &str = "jsonl";
const FORMAT: &str = "ludii-rs table";
/// Version 2 adds the games of a match, nets, and the event that reloads one.
const VERSION: u32 = 2;

/// The first line, which every version will have.
#[derive(PartialEq, Serialize, Deserialize)]
struct Format {
    format: String,
    version: u32,
}

/// What a table is for. It holds the description, so the game's file may change or go.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) name: String,
    /// The game's id in the gallery.
    pub(super) game: Option<String>,
    pub(super) owner: Token,
    pub(super) listed: bool,
    pub(super) script: Script,
}

impl Header {
    pub(super) fn summary(&self, id: &str, room: &Room, ply: usize, over: bool) -> TableSummary {
        let seats = room.seats.iter().map(|seat| seat.name().map(String::from)).collect();
        TableSummary { id: id.into(), game: self.game.clone(), name: self.name.clone(), seats, ply, over }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Event {
    Room(Room),
    /// A game begins. The seed decides the draws of the moves to come.
    Start {
        seed: String,
        draws: Vec<u32>,
    },
    Move(Turn),
    /// The move that ends a game.
    LastMove(Turn),
    Undo {
        ply: usize,
    },
    /// A shared device shows the hand of a seat for the first time in this game.
    Uncover {
        seat: usize,
    },
    /// A net has been saved, and these of the moves still fit it.
    Reload {
        header: Box<Header>,
        room: Room,
        turns: Vec<Turn>,
        is_over: bool,
    },
}

/// The sum of a table's events.
pub(super) struct Saved {
    pub(super) header: Header,
    pub(super) room: Room,
    pub(super) witnesses: Witnesses,
    pub(super) seed: u64,
    pub(super) transcript: Transcript,
    pub(super) epoch: u32,
    pub(super) is_over: bool,
}

impl Saved {
    /// Reads the whole lines of a file.
    pub(super) fn read(bytes: &[u8]) -> io::Result<Self> {
        let mut lines = (1..).zip(bytes[..whole_lines(bytes)].split_inclusive(|&byte| byte == b'\n'));
        let Format { format, version } = parse(lines.next())?;
        if format != FORMAT || !(1..=VERSION).contains(&version) {
            return Err(io::Error::other(format!(
                "it is version {version} of `{format}`, not 1 to {VERSION} of `{FORMAT}`"
            )));
        }
        let (header, room, start) = (parse(lines.next())?, parse(lines.next())?, parse(lines.next())?);
        let (Event::Room(room), start @ Event::Start { .. }) = (room, start) else {
            return Err(io::Error::other("it does not begin with the seats and the start of a game"));
        };
        let mut saved = Self {
            header,
            room,
            witnesses: Witnesses::default(),
            seed: 0,
            transcript: Transcript::default(),
            epoch: 0,
            is_over: false,
        };
        saved.add(start)?;
        lines.try_for_each(|line| saved.add(parse(Some(line))?))?;
        Ok(saved)
    }

    fn add(&mut self, event: Event) -> io::Result<()> {
        if !matches!(event, Event::Room(_) | Event::Uncover { .. }) {
            self.is_over = matches!(event, Event::LastMove(_));
        }
        match event {
            Event::Room(room) => {
                self.witnesses.note(&room);
                self.room = room;
            }
            Event::Uncover { seat } => self.witnesses.show(&self.room, seat),
            Event::Move(turn) | Event::LastMove(turn) => self.transcript.turns.push(turn),
            Event::Start { seed, draws } => {
                self.seed = seed.parse().map_err(io::Error::other)?;
                self.witnesses = Witnesses::of(&self.room);
                self.transcript = Transcript { opening: draws, turns: Vec::new() };
                self.epoch += 1;
            }
            Event::Undo { ply } => {
                self.transcript.turns.truncate(ply);
                self.epoch += 1;
            }
            Event::Reload { header, room, turns, is_over } => {
                (self.header, self.room, self.transcript.turns, self.is_over) = (*header, room, turns, is_over);
                self.epoch += 1;
            }
        }
        Ok(())
    }
}

/// A table's file, locked against other servers, and the length of its sound part. A temporary table has none.
#[derive(Default)]
pub(super) struct Journal(Option<(File, u64)>);

impl Journal {
    /// Makes a file that only its owner can read, since it holds tokens and cards. It appears whole or not at all.
    pub(super) fn create(path: &Path, header: &Header, events: impl Iterator<Item = Event>) -> Result<Self> {
        let mut bytes = [line(&Format { format: FORMAT.into(), version: VERSION }), line(header)].concat();
        bytes.extend(events.flat_map(|event| line(&event)));
        let folder = path.parent().unwrap_or(path);
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&bytes)?;
        draft.as_file().sync_all()?;
        claim(draft.as_file())?;
        let file = draft.persist_noclobber(path).map_err(io::Error::from)?;
        // Not every system can open a folder to flush its entries.
        drop(File::open(folder).and_then(|folder| folder.sync_all()));
        Ok(Self(Some((file, bytes.len() as u64))))
    }

    pub(super) fn reopen(path: &Path) -> Result<(Self, Saved)> {
        let (mut file, mut bytes) = (OpenOptions::new().read(true).write(true).open(path)?, Vec::new());
        claim(&file)?;
        file.read_to_end(&mut bytes)?;
        let (saved, length) = (Saved::read(&bytes)?, whole_lines(&bytes) as u64);
        if length < bytes.len() as u64 {
            file.set_len(length)?;
        }
        Ok((Self(Some((file, length))), saved))
    }

    pub(super) fn is_saved(&self) -> bool {
        self.0.is_some()
    }

    /// Returns once the event is on the disk. If it fails, the file is as it was.
    pub(super) fn append(&mut self, event: &Event) -> Result<()> {
        let Some((file, length)) = &mut self.0 else { return Ok(()) };
        let bytes = line(event);
        let written = file.seek(SeekFrom::Start(*length)).and_then(|_| file.write_all(&bytes));
        written.and_then(|()| file.sync_data()).inspect_err(|_| drop(file.set_len(*length)))?;
        *length += bytes.len() as u64;
        Ok(())
    }
}

/// Locks a file, where its file system can.
fn claim(file: &File) -> Result<()> {
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Code::Conflict.unless(!is_taken, "Another server is running this table.")
}

fn whole_lines(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1)
}

fn line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("every key is a string");
    line.push(b'\n');
    line
}

/// The error leaves out what the line says, which may be secret.
fn parse<'a, T: Deserialize<'a>>(line: Option<(usize, &'a [u8])>) -> io::Result<T> {
    let (number, bytes) = line.ok_or_else(|| io::Error::other("it ends too soon"))?;
    serde_json::from_slice(bytes).map_err(|_| io::Error::other(format!("line {number} is damaged")))
}
