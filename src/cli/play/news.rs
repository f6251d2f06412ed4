//! Tells each reader what a move did, as far as they saw it.

use ludii_lang::printable;
use ludii_rs::view::{Choice, Event, Viewer};
use ludii_rs::{Game, History};

use crate::cli::output::{DIM, prose};

const INDENT: usize = 3;

/// A line for each thing that a reader saw in the last step, besides what the label of its move says.
pub(super) fn aftermath(game: &Game, history: &History, reader: Viewer, chosen: Option<&Choice>) -> Vec<String> {
    let events = history.events(game, reader, history.moves());
    let is_deal = events.iter().any(|event| matches!(event, Event::Shuffled { .. }));
    let is_news = |&(index, event): &(usize, &Event)| match (event, chosen) {
        (Event::Note(_) | Event::Rolled { .. }, _) => true,
        (_, None) => false,
        _ if index == 0 => false,
        (event, _) if events.get(index + 1).is_some_and(|next| next.carries_out(event)) => false,
        (Event::Cards { from, to, cards, .. }, Some(chosen)) => {
            let is_labelled = |name: &str| cards.len() == 1 && chosen.label.contains(name);
            let is_own = index == 1 && (chosen.from, chosen.to) == (Some(*from), Some(*to));
            match cards.iter().find_map(|card| card.face.as_ref()) {
                Some(face) => !(is_own && is_labelled(&face.name)),
                None => !is_own && !is_deal,
            }
        }
        _ => true,
    };
    let line = |(_, event)| format!("{:INDENT$}{DIM}{}{DIM:#}", "", prose(&printable(&game.event_text(event)), INDENT));
    events.iter().enumerate().filter(is_news).map(line).collect()
}
