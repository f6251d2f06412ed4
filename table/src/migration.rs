//! Brings tables of versions 1 and 2 up to date.
//!
//! They name a move by its sites and by its place in the list of moves, and hold no ludemeplexes. Where only one choice
//! has those sites, the order of the list does not matter. Among others, such as the cards of a hand, the place is all
//! there is to go by. So whatever changes that order has to keep [`NumberedMove::find`] finding the same moves: the
//! samples in the tests check it.

use serde::Deserialize;

use crate::games::{Draws, Position};
use crate::play::{Play, StoredMove};
use crate::saved::{self, Event, Header, Saved};

#[derive(Deserialize)]
pub(crate) struct NumberedMove {
    index: usize,
    key: String,
    #[serde(default)]
    draws: Vec<u32>,
    seat: Option<usize>,
}

impl StoredMove for NumberedMove {
    fn find(&self, position: &dyn Position) -> Option<usize> {
        let fits = |&index: &usize| position.key(index).as_ref() == Some(&self.key);
        let mut fitting = (0..position.choices()).map(|choice| position.index(choice)).filter(fits);
        position
            .index_from_version_1(self.index)
            .filter(fits)
            .or_else(|| fitting.next().filter(|_| fitting.next().is_none()))
    }

    fn seat(&self) -> Option<usize> {
        self.seat
    }

    fn draws(&self) -> &[u32] {
        &self.draws
    }

    fn chance(draws: &[u32]) -> Draws {
        Draws::old(draws)
    }
}

/// The text of an old table in the present format: its seats and its game, with the ludemeplexes that were loaded now.
pub(crate) fn upgrade(old: Saved<NumberedMove>, play: &Play) -> String {
    let header = Header { script: play.playable.script().clone(), ..old.header };
    // A shared device used to be sent each of its hands unasked.
    let held = (1..=old.room.seats.len()).filter(|&seat| old.room.holder(seat).is_some());
    let events = [Event::Room(old.room.clone())].into_iter().chain(play.events());
    saved::text(&header, events.chain(held.map(|seat| Event::Uncover { seat })))
}
