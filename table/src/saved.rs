//! The text of a saved table: its format, a header and then an event for each change, each a line of JSON.

use std::io;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::games::{Script, Turn};
use crate::protocol::{TableSummary, Token};
use crate::room::Room;
use crate::secrecy::Witnesses;

const FORMAT: &str = "ludii-rs table";
/// Version 2 adds the games of a match, nets, and the event that reloads one. Version 3 names moves by what they do,
/// holds the ludemeplexes that its game calls, and notes which hands a shared device has shown.
pub(crate) const VERSION: u32 = 3;

/// The first line, which every version will have.
#[derive(Serialize, Deserialize)]
struct Format {
    format: String,
    version: u32,
}

/// What a table is for. It holds the description and the ludemeplexes that it calls, so their files may change or go.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) name: String,
    /// The game's id in the gallery.
    pub(crate) game: Option<String>,
    pub(crate) owner: Token,
    pub(crate) listed: bool,
    pub(crate) script: Script,
}

impl Header {
    pub(crate) fn summary(&self, id: &str, room: &Room, ply: usize, over: bool) -> TableSummary {
        let seats = room.seats.iter().map(|seat| seat.name().map(String::from)).collect();
        TableSummary {
            id: id.into(),
            game: self.game.clone(),
            name: self.name.clone(),
            seats,
            ply,
            over,
            listed: self.listed,
        }
    }
}

/// A change to a table. `M` is a move, which each version of the format may name in its own way.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event<M = Turn> {
    Room(Room),
    /// A game begins. The seed decides the draws of the moves to come.
    Start {
        seed: String,
        draws: Vec<u32>,
    },
    Move(M),
    /// The move that ends a game.
    LastMove(M),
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
        turns: Vec<M>,
        is_over: bool,
    },
}

/// The sum of a table's events.
pub(crate) struct Saved<M = Turn> {
    pub(crate) header: Header,
    pub(crate) room: Room,
    pub(crate) witnesses: Witnesses,
    pub(crate) seed: u64,
    pub(crate) opening: Vec<u32>,
    pub(crate) moves: Vec<M>,
    pub(crate) epoch: u32,
    pub(crate) is_over: bool,
}

impl<M: DeserializeOwned> Saved<M> {
    pub(crate) fn parse(text: &str) -> io::Result<Self> {
        version(text)?;
        let mut lines = numbered_lines(text).skip(1);
        let (header, room, start) = (parse(lines.next())?, parse::<Event<M>>(lines.next())?, parse(lines.next())?);
        let (Event::Room(room), start @ Event::Start { .. }) = (room, start) else {
            return Err(io::Error::other("it does not begin with the seats and the start of a game"));
        };
        let (witnesses, opening, moves) = Default::default();
        let mut saved = Self { header, room, witnesses, seed: 0, opening, moves, epoch: 0, is_over: false };
        saved.add(start)?;
        lines.try_for_each(|line| saved.add(parse(Some(line))?))?;
        Ok(saved)
    }

    fn add(&mut self, event: Event<M>) -> io::Result<()> {
        if !matches!(event, Event::Room(_) | Event::Uncover { .. }) {
            self.is_over = matches!(event, Event::LastMove(_));
        }
        match event {
            Event::Room(room) => {
                self.witnesses.note(&room);
                self.room = room;
            }
            Event::Uncover { seat } => self.witnesses.show(&self.room, seat),
            Event::Move(made) | Event::LastMove(made) => self.moves.push(made),
            Event::Start { seed, draws } => {
                self.seed = seed.parse().map_err(io::Error::other)?;
                (self.witnesses, self.opening, self.moves) = (Witnesses::of(&self.room), draws, Vec::new());
                self.epoch += 1;
            }
            Event::Undo { ply } => {
                self.moves.truncate(ply);
                self.epoch += 1;
            }
            Event::Reload { header, room, turns, is_over } => {
                (self.header, self.room, self.moves, self.is_over) = (*header, room, turns, is_over);
                self.epoch += 1;
            }
        }
        Ok(())
    }
}

/// What the front page says of a saved table, or why it cannot be read. Its game is not compiled.
pub fn summarise(id: &str, bytes: &[u8]) -> io::Result<TableSummary> {
    let Saved::<IgnoredAny> { header, room, moves, is_over, .. } = Saved::parse(&decode(bytes)?)?;
    Ok(header.summary(id, &room, moves.len(), is_over))
}

/// The version of the format that a text is in, if it is one that can be read.
pub(crate) fn version(text: &str) -> io::Result<u32> {
    let Format { format, version } = parse(numbered_lines(text).next())?;
    if format == FORMAT && (1..=VERSION).contains(&version) {
        return Ok(version);
    }
    Err(io::Error::other(format!("it is version {version} of `{format}`, not 1 to {VERSION} of `{FORMAT}`")))
}

/// The text of a file, however an editor has saved it, and without a last line that a crash has cut short.
pub(crate) fn decode(bytes: &[u8]) -> io::Result<String> {
    let last_line = bytes.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |end| end + 1);
    let (whole, rest) = bytes.split_at(last_line);
    let is_cut_short = rest.starts_with(b"{") && serde_json::from_slice::<IgnoredAny>(rest).is_err();
    ludii_lang::decode_up_to(usize::MAX, if is_cut_short { whole } else { bytes }).map_err(io::Error::other)
}

/// A text as the server would have written it, so that lines can be added to it.
pub(crate) fn tidy(text: &str) -> String {
    numbered_lines(text).flat_map(|(_, line)| [line, "\n"]).collect()
}

/// The text of a whole table.
pub(crate) fn text(header: &Header, events: impl Iterator<Item = Event>) -> String {
    let opening = [line(&Format { format: FORMAT.into(), version: VERSION }), line(header)];
    opening.into_iter().chain(events.map(|event| line(&event))).collect()
}

pub(crate) fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}

fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The error leaves out what the line says, which may be secret.
fn parse<T: DeserializeOwned>(line: Option<(usize, &str)>) -> io::Result<T> {
    let (number, text) = line.ok_or_else(|| io::Error::other("it ends too soon"))?;
    serde_json::from_str(text).map_err(|_| io::Error::other(format!("line {number} is damaged")))
}
