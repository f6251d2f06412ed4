//! Who sits where, and the table's settings.

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_NAME_CHARS, MAX_PACE};
use crate::protocol::{Code, NewSeat, Result, Settings, Token};

/// The only agents that a browser can choose, with their labels. None has settings, runs a program or reads a file.
pub const AGENTS: [(&str, &str); 7] = [
    ("easy", "Easy"),
    ("normal", "Normal"),
    ("hard", "Hard"),
    ("random", "Random"),
    ("flat", "Monte Carlo"),
    ("uct", "Tree search"),
    ("alphabeta", "Alpha-beta"),
];
const DEFAULT_PACE: u64 = 700;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Room {
    pub(crate) seats: Vec<Seat>,
    pub(crate) pace: u64,
    pub(crate) tap_to_roll: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub(crate) holder: Option<Holder>,
    /// The computer that plays the seat. It is a stand-in if the seat has a holder.
    pub(crate) agent: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Holder {
    pub(crate) token: Token,
    name: String,
    /// Whether others gave the seat to a stand-in while its holder was away.
    is_awaited: bool,
}

impl Seat {
    pub(crate) fn person(token: &Token, name: &str) -> Result<Self> {
        let name = ludii_lang::printable(name.trim());
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
            return Err(Code::Malformed.because(format!("A name has from 1 to {MAX_NAME_CHARS} characters.")));
        }
        Ok(Self { holder: Some(Holder { token: token.clone(), name, is_awaited: false }), agent: None })
    }

    pub(crate) fn hand_to(&mut self, agent: &str, is_awaited: bool) -> Result<()> {
        Code::Forbidden.unless(label(agent).is_some(), "That computer player is not on offer.")?;
        self.agent = Some(agent.into());
        if let Some(holder) = &mut self.holder {
            holder.is_awaited = is_awaited;
        }
        Ok(())
    }

    /// The holder's name or the computer's label, unless the seat is open.
    pub(crate) fn name(&self) -> Option<&str> {
        self.holder.as_ref().map(|holder| holder.name.as_str()).or_else(|| label(self.agent.as_ref()?))
    }
}

impl Room {
    pub(crate) fn new(players: usize, wanted: &[NewSeat], owner: &Token, settings: Settings) -> Result<Self> {
        let mut room = Self { seats: vec![Seat::default(); players], pace: DEFAULT_PACE, tap_to_roll: true };
        for (seat, wanted) in room.seats.iter_mut().zip(wanted) {
            match wanted {
                NewSeat::Open => {}
                NewSeat::Human { name } => *seat = Seat::person(owner, name)?,
                NewSeat::Agent { agent } => seat.hand_to(agent, false)?,
            }
        }
        room.adjust(settings).map(|()| room)
    }

    pub(crate) fn adjust(&mut self, settings: Settings) -> Result<()> {
        if settings.pace.is_some_and(|pace| pace > MAX_PACE) {
            return Err(Code::Malformed.because(format!("The pace is at most {MAX_PACE} milliseconds.")));
        }
        self.pace = settings.pace.unwrap_or(self.pace);
        self.tap_to_roll = settings.tap_to_roll.unwrap_or(self.tap_to_roll);
        Ok(())
    }

    fn seat(&self, seat: usize) -> Option<&Seat> {
        self.seats.get(seat.wrapping_sub(1))
    }

    pub(crate) fn seat_mut(&mut self, seat: usize) -> Result<&mut Seat> {
        self.seats.get_mut(seat.wrapping_sub(1)).ok_or_else(|| Code::Illegal.because("There is no such seat."))
    }

    /// The name on each seat, with its number if another seat has the same. An open seat has none.
    pub(crate) fn names(&self) -> Vec<String> {
        let is_shared = |name| self.seats.iter().filter(|seat| seat.name() == Some(name)).count() > 1;
        let name = |(number, name): (usize, Option<_>)| match name {
            Some(name) if is_shared(name) => format!("{name} {number}"),
            name => name.unwrap_or_default().into(),
        };
        (1..).zip(self.seats.iter().map(Seat::name)).map(name).collect()
    }

    pub(crate) fn holder(&self, seat: usize) -> Option<&Token> {
        Some(&self.seat(seat)?.holder.as_ref()?.token)
    }

    pub(crate) fn agent(&self, seat: usize) -> Option<&str> {
        self.seat(seat)?.agent.as_deref()
    }

    pub(crate) fn is_open(&self, seat: usize) -> bool {
        self.seat(seat) == Some(&Seat::default())
    }

    pub(crate) fn is_held_by(&self, seat: usize, token: &Token) -> bool {
        self.holder(seat) == Some(token)
    }

    /// Whether a person plays the seat on a device, with no stand-in.
    pub(crate) fn is_played_by(&self, seat: usize, token: &Token) -> bool {
        self.is_held_by(seat, token) && self.agent(seat).is_none()
    }

    pub(crate) fn seats_of(&self, token: &Token) -> impl Iterator<Item = usize> {
        (1..=self.seats.len()).filter(move |&seat| self.is_held_by(seat, token))
    }

    /// The seats whose consent counts: those of people, unless a stand-in is waiting for them.
    pub(crate) fn voters(&self) -> impl Iterator<Item = usize> {
        let votes = |seat: &Seat| seat.holder.as_ref().is_some_and(|holder| !holder.is_awaited);
        (1..).zip(&self.seats).filter(move |(_, seat)| votes(seat)).map(|(number, _)| number)
    }

    /// Sends away the stand-ins that were waiting for a device.
    pub(crate) fn welcome_back(&mut self, token: &Token) {
        for Seat { holder, agent } in &mut self.seats {
            if let Some(holder) = holder.as_mut().filter(|holder| holder.token == *token && holder.is_awaited) {
                (holder.is_awaited, *agent) = (false, None);
            }
        }
    }
}

fn label(agent: &str) -> Option<&'static str> {
    AGENTS.iter().find(|(id, _)| *id == agent).map(|(_, label)| *label)
}
