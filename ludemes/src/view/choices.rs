//! Turns a list of moves into the distinct choices that a player has.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::labels::Narrator;
use super::{SiteId, Viewer};
use crate::cards::groups::ADDING;
use crate::eval::output::Actions;
use crate::eval::prelude::*;
use crate::play::move_list::FrameId;
use crate::{Game, Move, MoveList, State};

/// One thing that the mover can do. It stands for all the listed moves that have the same effects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The indices of those moves in their list. There is at least one, and any of them will do.
    pub moves: Vec<usize>,
    /// The move in words, such as `e2-e4` or `promote e8 to Queen`. No other choice of the position has the same.
    pub label: String,
    /// The site where it begins, if it has one.
    pub from: Option<SiteId>,
    /// The site where it ends, if it has one.
    pub to: Option<SiteId>,
    /// Which of the pieces that the viewer observes on `from` it takes, counted from 0, unless it names none.
    pub level: Option<usize>,
    /// If it is a move of several cards, what the viewer calls those that they can tell. A screen lets them be picked one by one.
    pub cards: Vec<String>,
}

impl Game {
    /// The choices among the legal moves of a position, in the order of the moves and in words that a viewer may read.
    pub fn choices(&self, state: &State, moves: &MoveList, viewer: Viewer) -> Vec<Choice> {
        if self.series.is_some() {
            return self.current(state).choices(state, moves, viewer);
        }
        let listed: Vec<(Head, Actions)> =
            moves.iter().map(|listed| self.merge_copies(state, head_and_actions(listed))).collect();
        let alike = equal_moves(&listed);
        let distinct: Vec<_> = alike.iter().map(|indices| &listed[indices[0]]).collect();
        let labels = tell_apart(&Narrator { game: self, state, viewer }, &distinct);
        let places: Vec<_> = moves.iter().map(|listed| self.seen_place(listed)).collect();
        let choice = |(moves, label): (Vec<usize>, String)| {
            let (head, actions) = &listed[moves[0]];
            if head.kind == MoveKind::Group {
                let is_told = head.to_level != ADDING && (self.shares_view(viewer, head.mover) || !self.seals(state));
                let cards = self
                    .group_names(state, (*head, actions), viewer)
                    .into_iter()
                    .flatten()
                    .filter(|_| is_told)
                    .collect();
                return Choice { moves, label, from: None, to: None, level: None, cards };
            }
            let [from, to] = self.ends_of(*head);
            let level = from.and_then(|from| self.observed_level(state, viewer, from, listed[moves[0]].0));
            let level = level.or(places[moves[0]]);
            Choice { moves, label, from, to, level, cards: Vec::new() }
        };
        alike.into_iter().zip(labels).map(choice).collect()
    }

    /// A hand of cards is observed in order, and not as it lies in the state.
    fn observed_level(&self, state: &State, viewer: Viewer, SiteId(slot): SiteId, head: Head) -> Option<usize> {
        let level = usize::try_from(head.from_level).ok()?;
        self.veil(state.pieces.top(slot), self.eyes(viewer))?;
        let what = state.pieces.stack(slot).get(level)?.what;
        let place = || self.seen_stack(state, slot, self.eyes(viewer)).iter().position(|seen| seen.0.what == what);
        let is_visible =
            self.seen(state.pieces.at(slot, level as i32), self.eyes(viewer)).is_some_and(|seen| seen.0.what != 0);
        if self.cards.place(slot).is_sorted_hand && is_visible { place() } else { Some(level) }
    }

    /// The label of each legal move, which is that of its [`Choice`].
    pub fn move_labels(&self, state: &State, moves: &MoveList, viewer: Viewer) -> Vec<String> {
        let mut labels = vec![String::new(); moves.len()];
        for choice in self.choices(state, moves, viewer) {
            choice.moves.iter().for_each(|&index| labels[index].clone_from(&choice.label));
        }
        labels
    }
}

impl Move<'_> {
    /// All that the move does, in order.
    pub(super) fn actions(self) -> Actions {
        let mut actions = Actions::new();
        self.list.flatten(self.listed, FrameId::default(), &mut actions);
        actions
    }
}

/// A head gives level 0 when its move names none. Here such a move of the top piece gets the level `Off`.
fn head_and_actions(listed: Move) -> (Head, Actions) {
    let (head, actions) = (listed.listed.head, listed.actions());
    let takes_top = |action: &Action| match *action {
        Action::Move { from: slot, from_level: None, .. } | Action::Remove { slot, level: None } => {
            slot.0 as i32 == head.from
        }
        _ => false,
    };
    (if actions.iter().any(takes_top) { Head { from_level: OFF as i16, ..head } } else { head }, actions)
}

/// The indices of equal keys, in the order of each key's first.
fn groups<K: Hash + Eq>(keys: impl IntoIterator<Item = K>) -> Vec<Vec<usize>> {
    let (mut groups, mut places) = (Vec::<Vec<usize>>::new(), FxHashMap::default());
    for (index, key) in keys.into_iter().enumerate() {
        let place = *places.entry(key).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}

/// Rules can read the head of the last move, so moves are equal only if their heads are too.
fn equal_moves(listed: &[(Head, Actions)]) -> Vec<Vec<usize>> {
    groups(listed.iter().map(|(head, actions)| (head, actions.as_slice())))
}

/// Gives each move its short label, and says more only where labels clash: the piece, then the effects, then a number.
fn tell_apart(narrator: &Narrator, moves: &[&(Head, Actions)]) -> Vec<String> {
    let clashes = |labels: &[String]| groups(labels).into_iter().filter(|group| group.len() > 1);
    let mut labels: Vec<String> = moves.iter().map(|(head, actions)| narrator.label(*head, actions)).collect();
    // What tells another's moves apart could tell what they hold.
    if !narrator.game.shares_view(narrator.viewer, narrator.state.turn.mover) {
        return labels;
    }
    for group in clashes(&labels) {
        add_differences(&mut labels, &group, |index| narrator.particulars(moves[index].0));
    }
    for group in clashes(&labels) {
        let effects = |index: usize| moves[index].1.iter().filter_map(|&action| narrator.effect(action)).collect();
        add_differences(&mut labels, &group, effects);
    }
    for group in clashes(&labels) {
        (1..).zip(group).for_each(|(number, index)| labels[index] += &format!(" #{number}"));
    }
    labels
}

/// Adds to each label of a group those of its phrases that not the whole group has.
fn add_differences(labels: &mut [String], group: &[usize], phrases: impl Fn(usize) -> Vec<String>) {
    let phrases: Vec<Vec<String>> = group.iter().map(|&index| phrases(index)).collect();
    let common: Vec<&String> = phrases[0].iter().filter(|one| phrases.iter().all(|own| own.contains(one))).collect();
    for (&index, own) in group.iter().zip(&phrases) {
        let own: Vec<&str> = own.iter().filter(|one| !common.contains(one)).map(String::as_str).collect();
        if !own.is_empty() {
            labels[index] += &format!(" ({})", own.join(", "));
        }
    }
}
