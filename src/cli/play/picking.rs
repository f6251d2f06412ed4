//! Lets a player put a move of several cards together, card by card.

use ludii_rs::view::Choice;

use super::input::{Labelled, words};

/// No more moves of several cards than this are simply listed.
const MOST_LISTED: usize = 6;

/// A line of a player's menu.
pub(super) struct Entry {
    label: String,
    pub(super) meaning: Meaning,
}

pub(super) enum Meaning {
    /// The choice with an index.
    Choice(usize),
    /// The cards that are then picked.
    Picked(Vec<String>),
}

impl Labelled for Entry {
    fn label(&self) -> &str {
        &self.label
    }
}

/// The menu once some cards are picked: the moves that they make, and the cards with which they still can make one.
pub(super) fn entries(choices: &[Choice], picked: &[String]) -> Vec<Entry> {
    let is_listed = choices.iter().filter(|choice| !choice.cards.is_empty()).count() <= MOST_LISTED;
    let (mut entries, mut further) = (Vec::new(), Vec::<&String>::new());
    for (index, choice) in choices.iter().enumerate() {
        match if is_listed { Some(Vec::new()) } else { without(&choice.cards, picked) } {
            Some(rest) if rest.is_empty() => {
                entries.push(Entry { label: choice.label.clone(), meaning: Meaning::Choice(index) });
            }
            rest => further.extend(rest.into_iter().flatten()),
        }
    }
    for (nth, &card) in further.iter().enumerate() {
        if !further[..nth].contains(&card) {
            let picked = picked.iter().chain([card]).cloned().collect();
            entries.push(Entry { label: format!("add {card}"), meaning: Meaning::Picked(picked) });
        }
    }
    entries.extend(
        (!picked.is_empty()).then(|| Entry { label: "start again".into(), meaning: Meaning::Picked(Vec::new()) }),
    );
    entries
}

/// The move of several cards that a line names whole: all their words in any order, with or without its verb.
pub(super) fn typed_in_full<'c>(choices: &'c [Choice], line: &str) -> Option<&'c Choice> {
    let sorted = |text: &str| {
        let mut words = words(text);
        words.sort_unstable();
        words
    };
    let typed = sorted(line);
    let is_meant = |choice: &&Choice| sorted(&choice.label) == typed || sorted(&choice.cards.join(" ")) == typed;
    let mut meant = choices.iter().filter(|choice| !choice.cards.is_empty()).filter(is_meant);
    meant.next().filter(|_| meant.next().is_none())
}

/// Some cards without others, if they have all of those.
fn without<'c>(cards: &'c [String], others: &[String]) -> Option<Vec<&'c String>> {
    others.iter().try_fold(Vec::from_iter(cards), |mut rest, other| {
        rest.remove(rest.iter().position(|card| *card == other)?);
        Some(rest)
    })
}
