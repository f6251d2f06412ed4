//! The names that release 0.1 gave to moves, for reading what it stored: records and pickles of version 1.
//!
//! They go by the numbers of sites, components and rules, so they hold only for the description that was played, and
//! only while it is compiled in the same order. Readers turn them into [`Game::move_texts`] at once, and nothing writes
//! them. Whatever changes that order has to keep this module giving the same names: the samples in the tests check it.

use std::collections::BTreeMap;

use super::effects::actions_of;
use super::move_list::{Move, MoveList};
use crate::game::Game;
use crate::prelude::*;
use crate::state::State;

impl Game {
    /// The text that files of version 1 have for each listed move.
    pub fn version_1_move_texts(&self, state: &State, moves: &MoveList) -> Vec<String> {
        let game = self.current(state);
        super::spelling::spell(moves, |chosen| game.version_1_headline(chosen), |group| game.version_1_suffixes(group))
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
            MoveKind::Effect => format!("do {sites}"),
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
