//! What playing a step again teaches about the cards: above all which of them its mover cannot have held.

use std::ops::Range;

use crate::eval::prelude::*;
use crate::hidden::card_events::{CardEvent, Look};
use crate::hidden::mask::Eyes;
use crate::hidden::percept::{Act, Percept};
use crate::{Game, Move, MoveList, State};

/// What has been learnt about the step of one percept.
#[derive(Clone, Default)]
pub(super) struct Lesson {
    /// The sites of each hidden hand of its mover, and the cards that are not there, once that has been studied.
    pub(super) exclusions: Option<Vec<(Range<i32>, SiteSet)>>,
    /// For each of its card events, the levels that the rules took the card from and to when it was last played.
    pub(super) levels: Vec<[u16; 2]>,
}

/// Finds the cards that would each have forbidden the move that was seen, in a position that is otherwise like `state`.
///
/// The mover is left with only the cards that the viewer knows of, and then given one more at a time.
pub(super) fn exclusions(game: &Game, eyes: Eyes, state: &State, percept: &Percept) -> Vec<(Range<i32>, SiteSet)> {
    let Some(act @ Act::Seen(head, _)) = percept.act else { return Vec::new() };
    let is_hidden = |card: &Piece| game.cards.kind(card.what).is_some() && card.hidden & eyes.0 != 0;
    let mut leaving: Vec<(Slot, u16)> = Vec::from_iter(percept.cards.iter().filter_map(|event| match *event {
        CardEvent::Moved { from, card: Look::Face(what), .. } => Some((from.slot, what)),
        _ => None,
    }));
    let played =
        leaving.first().filter(|card| head.kind == MoveKind::Play && card.0.0 as i32 == head.from).map(|card| card.1);
    let (mut bare, mut hands) = (state.clone(), Vec::<(Slot, Piece)>::new());
    for slot in state.pieces.slots().filter(|&slot| game.cards.place(slot).viewers.contains(head.mover.into())) {
        for (level, card) in state.pieces.stack(slot).iter().enumerate().rev().filter(|(_, card)| is_hidden(card)) {
            if leaving.iter().position(|&known| known == (slot, card.what)).map(|nth| leaving.remove(nth)).is_none() {
                bare.remove_level(slot, level);
                hands.push((slot, *card));
            }
        }
    }
    let container = |slot: Slot| game.equipment.container_of(slot.0 as i32);
    hands.dedup_by_key(|hand| container(hand.0));
    let mut moves = MoveList::new();
    let mut allows = |state: &State| {
        let is_played = |listed: Move| played.is_none_or(|what| card_of(game, state, listed) == what);
        game.complete_listing(state, &mut moves);
        let is_allowed = moves.iter().any(|listed| act.may_be(game, listed) && is_played(listed));
        moves.clear();
        is_allowed
    };
    if !allows(&bare) {
        return Vec::new();
    }
    let mut trial = State::default();
    let excluded = |(slot, model): (Slot, Piece)| {
        let forbids = |&what: &u16| {
            trial.clone_from(&bare);
            trial.push_level(slot, Piece { what, ..model });
            game.sort_hands(&mut trial);
            Some(what) != played && !allows(&trial)
        };
        let cards = game.cards.all().map(|(what, _)| what).filter(forbids).map(i32::from).collect();
        (game.equipment.containers[container(slot)].sites.clone(), cards)
    };
    hands.into_iter().map(excluded).collect()
}

/// The piece that a move takes, or 0.
pub(super) fn card_of(game: &Game, state: &State, listed: Move) -> u16 {
    let head = game.chosen_card(listed).map_or(listed.listed.head, |card| listed.listed.head.reaching(card));
    u32::try_from(head.from).map_or(0, |site| state.pieces.at(Slot(site), head.from_level.into()).what)
}
