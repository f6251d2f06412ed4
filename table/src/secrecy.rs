//! Whose secrets a device is shown.
//!
//! In a game with secrets, two hands meet only on a device that people share, and no one else has had either of them.
//! Such a device is sent what a spectator sees until the next player says that they have it. Everything that tells of
//! a hand, be it a picture, the moves on offer, the move list or a hint, goes by [`Table::viewer`].

use std::collections::BTreeSet;

use crate::protocol::{Code, Result, Token};
use crate::request::Context;
use crate::room::Room;
use crate::saved::Event;
use crate::table::Guest;
use crate::{GuestId, Table};

/// Who has seen which hand since the game began. It follows from the saved lines, so a restart forgets none of it.
#[derive(Clone, Default)]
pub(crate) struct Witnesses {
    /// A device, or `None` for a computer, and a seat that it has looked from.
    seen: Vec<(Option<Token>, usize)>,
    /// The devices that have held several seats at once.
    shared: Vec<Token>,
}

impl Witnesses {
    /// Those at the start of a game.
    pub(crate) fn of(room: &Room) -> Self {
        let mut witnesses = Self::default();
        witnesses.note(room);
        witnesses
    }

    /// Takes note of the seating. Whoever has a seat sees its hand at once, unless they share their device.
    pub(crate) fn note(&mut self, room: &Room) {
        for seat in (1..=room.seats.len()).filter(|&seat| !room.is_open(seat)) {
            match room.holder(seat) {
                Some(token) if self.shared.contains(token) => {}
                Some(token) if room.seats_of(token).count() > 1 => self.shared.push(token.clone()),
                _ => self.show(room, seat),
            }
        }
    }

    /// Notes that whoever has a seat has seen its hand.
    pub(crate) fn show(&mut self, room: &Room, seat: usize) {
        if !self.has_seen(room.holder(seat), seat) {
            self.seen.push((room.holder(seat).cloned(), seat));
        }
    }

    fn has_seen(&self, witness: Option<&Token>, seat: usize) -> bool {
        self.seats_seen_by(witness).any(|seen| seen == seat)
    }

    fn seats_seen_by(&self, witness: Option<&Token>) -> impl Iterator<Item = usize> {
        self.seen.iter().filter(move |(own, _)| own.as_ref() == witness).map(|&(_, seat)| seat)
    }

    pub(crate) fn knows(&self, token: &Token) -> bool {
        self.seats_seen_by(Some(token)).next().is_some()
    }

    /// Whether a device would know no hand but its own, if people sat like this.
    fn is_fair(&self, room: &Room, token: &Token) -> bool {
        let known: BTreeSet<usize> = self.seats_seen_by(Some(token)).chain(room.seats_of(token)).collect();
        let is_exclusive = self.seen.iter().all(|(who, seat)| who.as_ref() == Some(token) || !known.contains(seat));
        known.len() == 1 || (is_exclusive && known.iter().all(|&seat| room.is_held_by(seat, token)))
    }

    /// Refuses a seating in which `token` has just taken `seat`, if that lets anybody know another's hand.
    fn admit(&self, room: &Room, token: &Token, seat: usize) -> Result<()> {
        let mut earlier = self.seen.iter().filter(|(_, seen)| *seen == seat).filter_map(|(who, _)| who.as_ref());
        Code::Forbidden.unless(
            self.is_fair(room, token),
            "This device would then know a hand that another has played. Take the seat when the game is over, or open \
             it and start again.",
        )?;
        Code::Forbidden.unless(
            earlier.all(|who| self.is_fair(room, who)),
            "Another player has seen the hand of that seat. Let a computer play it, or start again.",
        )
    }
}

impl Table {
    /// Whether anything must be kept from anybody. The record of a finished game is public.
    pub(crate) fn has_secrets(&self) -> bool {
        self.play.details().hides_information && !self.play.is_over()
    }

    /// Whether an author is trying a draft alone, and so has nobody to hide anything from or to ask.
    pub(crate) fn is_solo_draft(&self) -> bool {
        self.is_temporary && self.room.seats_of(&self.header.owner).count() == self.room.seats.len()
    }

    /// Whether a device may take a seat, which it has in `room`.
    pub(crate) fn admit(&self, room: &Room, token: &Token, seat: usize) -> Result<()> {
        let is_harmless = !self.has_secrets() || self.room.is_held_by(seat, token);
        if is_harmless { Ok(()) } else { self.witnesses.admit(room, token, seat) }
    }

    /// Adopts a seating that has been saved.
    pub(crate) fn reseat(&mut self, room: Room) {
        if self.is_solo_draft() {
            (1..=self.room.seats.len()).for_each(|seat| self.witnesses.show(&self.room, seat));
        }
        self.witnesses.note(&room);
        self.room = room;
    }

    /// Whether a device goes from hand to hand among people who have secrets from each other.
    fn is_passed_round(&self, token: &Token) -> bool {
        self.play.details().hides_information && self.witnesses.shared.contains(token) && !self.is_solo_draft()
    }

    /// The seat through whose eyes a guest looks, or `None` for a spectator's.
    pub(crate) fn viewer(&self, guest: &Guest) -> Option<usize> {
        if self.is_passed_round(&guest.token) {
            return guest.uncovered;
        }
        self.foremost(|seat| self.room.is_held_by(seat, &guest.token))
    }

    /// The seat whose player has to take a shared device before it shows any more than a spectator sees.
    pub(crate) fn cover(&self, guest: &Guest) -> Option<usize> {
        let is_covered = self.has_secrets() && self.is_passed_round(&guest.token) && guest.uncovered.is_none();
        self.foremost(|seat| is_covered && self.room.is_played_by(seat, &guest.token))
    }

    /// Among some seats, the one to move, or else the one that moved last, or else the first.
    fn foremost(&self, is_wanted: impl Fn(usize) -> bool + Copy) -> Option<usize> {
        let first = (1..=self.room.seats.len()).find(|&seat| is_wanted(seat))?;
        self.next_up().filter(|&seat| is_wanted(seat)).or_else(|| self.play.last_mover(is_wanted)).or(Some(first))
    }

    pub(crate) fn uncover(&mut self, cx: &mut Context, guest: GuestId, seat: usize) -> Result<()> {
        Code::Stale.unless(self.cover(&self.guests[&guest]) == Some(seat), "The device is not waiting for you.")?;
        if !self.witnesses.has_seen(self.room.holder(seat), seat) {
            cx.save(&Event::Uncover { seat })?;
            self.witnesses.show(&self.room, seat);
        }
        self.guests.entry(guest).and_modify(|guest| guest.uncovered = Some(seat));
        self.send_views(cx, Some(guest));
        Ok(())
    }

    /// Covers each shared device that somebody else is about to look at.
    pub(crate) fn cover_up(&mut self) {
        let (next, is_over) = (self.next_up(), self.play.is_over());
        for Guest { token, uncovered, .. } in self.guests.values_mut() {
            let plays = |seat| self.room.is_played_by(seat, token);
            uncovered.take_if(|seat| is_over || !plays(*seat) || next.is_some_and(|next| next != *seat && plays(next)));
        }
    }
}
