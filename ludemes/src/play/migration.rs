//! The names that release 0.1 gave to moves, for reading what it stored: records and pickles of version 1.
//!
//! They go by the numbers of sites, components and rules, so they hold only for the description that was played, and
//! only while it is compiled in the same order. Readers turn them into [`Game::move_texts`] at once, and nothing writes
//! them. Whatever changes that order has to keep this module giving the same names: the samples in the tests check it.

use std::collections::BTreeMap;

use super::api::NoChance;
use super::chance::Draws;
use super::effects::actions_of;
use super::move_list::{Move, MoveList};
use super::spelling::spell;
use crate::eval::output::Actions;
use crate::eval::prelude::*;
use crate::game::Game;
use crate::state::State;

impl Game {
    /// The texts that files of version 1 have for moves, each with the index of its move. Some have several, or none.
    pub fn version_1_move_texts(&self, state: &State, moves: &MoveList) -> (Vec<String>, Vec<usize>) {
        let (game, (old, indices)) = (self.current(state), self.version_1_moves(state, moves));
        let names = spell(&old, |chosen| game.version_1_headline(chosen), |group| game.version_1_suffixes(group));
        names.into_iter().zip(indices).filter_map(|(name, index)| Some((name, index?))).unzip()
    }

    /// The legal moves as release 0.1 listed them, and the index of each among `moves`. They are not for applying.
    ///
    /// They differ where a move reaches into a hand that the mover does not see: 0.1 went by the true places of its cards.
    /// It also had a move for each of some equal cards.
    pub fn version_1_moves(&self, state: &State, moves: &MoveList) -> (MoveList, Vec<Option<usize>>) {
        let game = self.current(state);
        if !game.cards.has_copies && moves.actions.iter().all(|&action| game.reach_of(action).is_none()) {
            return (moves.clone(), (0..moves.len()).map(Some).collect());
        }
        let old = self.change(&mut state.clone(), &mut NoChance, |ctx| {
            (ctx.card_context.lists_as_version_1, ctx.draws) = (true, Draws::Replayed(0));
            ctx.list_moves();
            ctx.list.clone()
        });
        let identity = |listed: Move| {
            let mut actions = actions_of(listed);
            actions.retain(|action| game.reach_of(*action).is_none());
            // The levels of a removal are in its action, and its head has 0 for the top.
            let head = game.chosen_card(listed).map_or(listed.listed.head, |card| listed.listed.head.reaching(card));
            (if head.kind == MoveKind::Remove { Head { from_level: 0, to_level: 0, ..head } } else { head }, actions)
        };
        let (old, present) = (old.unwrap_or_default(), Vec::from_iter(moves.iter().map(identity)));
        let likeness = |(head, actions): &(Head, Actions)| {
            let thens = Vec::from_iter(actions.iter().copied().filter(|action| matches!(action, Action::Then(_))));
            (head.kind.names_cards() && head.detail != 0).then_some((Head { from_level: 0, ..*head }, thens))
        };
        let index = |old: (Head, Actions)| {
            let is_earlier_copy = |new: &(Head, Actions)| {
                new.0.from_level < old.0.from_level && likeness(new).is_some_and(|new| Some(new) == likeness(&old))
            };
            present.iter().position(|new| *new == old).or_else(|| present.iter().rposition(is_earlier_copy))
        };
        let indices = old.iter().map(identity).map(index).collect();
        (old, indices)
    }

    fn version_1_headline(&self, chosen: Move) -> String {
        let (head, sites) = (chosen.listed.head, self.move_key(chosen));
        let piece = match self.equipment.component_numbered(head.detail) {
            Some(what) => format!("{sites} {}", self.equipment.component(what).name),
            None => sites.clone(),
        };
        let word = self.symbols.get(head.detail as usize).map_or_else(|| head.detail.to_string(), ToString::to_string);
        match head.kind {
            MoveKind::Pass | MoveKind::Swap => sites,
            MoveKind::Move => format!("move {sites}"),
            MoveKind::Remove => format!("remove {sites}"),
            MoveKind::Select => format!("select {sites}"),
            MoveKind::Effect | MoveKind::Group => format!("do {sites}"),
            MoveKind::Add => format!("add {piece}"),
            MoveKind::Promote => format!("promote {piece}"),
            MoveKind::Play => format!("play {piece}"),
            MoveKind::Pick => format!("pick {piece}"),
            MoveKind::Draw => format!("draw {sites} {}", head.detail),
            MoveKind::Bet => format!("bet {}", head.detail),
            MoveKind::Propose => format!("propose {word}"),
            MoveKind::Vote => format!("vote {word}"),
            MoveKind::Say => format!("say {word}"),
        }
    }

    /// Tells moves with one headline apart: by the effects that not all have, and then by the order of their rules.
    fn version_1_suffixes(&self, group: &[Move]) -> Vec<String> {
        if group.len() == 1 {
            return vec![String::new()];
        }
        let effects: Vec<Vec<String>> = group.iter().map(|&chosen| self.effect_phrases(chosen)).collect();
        let common: Vec<&String> =
            effects[0].iter().filter(|one| effects.iter().all(|own| own.contains(one))).collect();
        let difference = |own: &Vec<String>| {
            let own: Vec<&str> = own.iter().filter(|one| !common.contains(one)).map(String::as_str).collect();
            if own.is_empty() { String::new() } else { format!(" ({})", own.join(", ")) }
        };
        let mut suffixes: Vec<String> = effects.iter().map(difference).collect();
        let mut ties = BTreeMap::<String, BTreeMap<String, Vec<usize>>>::new();
        for (index, (suffix, &chosen)) in suffixes.iter().zip(group).enumerate() {
            let identity = format!("{:?}", (chosen.listed.head, actions_of(chosen)));
            ties.entry(suffix.clone()).or_default().entry(identity).or_default().push(index);
        }
        for (number, equals) in ties.values().filter(|tie| tie.len() > 1).flat_map(|tie| (1..).zip(tie.values())) {
            equals.iter().for_each(|&index| suffixes[index] += &format!(" #{number}"));
        }
        suffixes
    }
}
