//! The canonical text of a move, which stored games rely on. Unlike a label it is never reworded.

use std::collections::BTreeMap;

use super::move_list::{FrameId, Move, MoveList};
use crate::eval::output::Actions;
use crate::game::Game;
use crate::prelude::*;
use crate::state::State;
use crate::view::SiteId;

impl Game {
    /// A text for each listed move, such as `move 12-28` or `promote 60 Queen1`, that does not depend on their order.
    ///
    /// Only moves with the same effects share one. Texts name hidden cards, so they are not for showing to players.
    pub fn move_texts(&self, state: &State, moves: &MoveList) -> Vec<String> {
        let game = self.current(state);
        let mut alike = BTreeMap::<String, Vec<(usize, Move)>>::new();
        moves.iter().enumerate().for_each(|entry| alike.entry(game.headline(entry.1)).or_default().push(entry));
        let mut texts = vec![String::new(); moves.len()];
        for (headline, group) in alike {
            let (indices, group): (Vec<usize>, Vec<Move>) = group.into_iter().unzip();
            for (index, suffix) in indices.into_iter().zip(game.suffixes(&group)) {
                texts[index] = format!("{headline}{suffix}");
            }
        }
        texts
    }

    /// What a move does before its consequences, in canonical phrases such as `remove 20` or `use die 1`.
    ///
    /// Sites, levels, dice and components go by their numbers.
    pub fn move_effects(&self, state: &State, chosen: Move) -> Vec<String> {
        self.current(state).effect_phrases(chosen)
    }

    fn effect_phrases(&self, chosen: Move) -> Vec<String> {
        let head = chosen.listed.head;
        let mut phrases: Vec<_> = actions_of(chosen).into_iter().flat_map(|action| self.phrases(action)).collect();
        phrases.extend((head.from_level > 0).then(|| format!("level {}", head.from_level)));
        phrases.extend((head.to_level > 0).then(|| format!("to level {}", head.to_level)));
        phrases.sort();
        phrases.dedup();
        phrases
    }

    fn headline(&self, chosen: Move) -> String {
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
    fn suffixes(&self, group: &[Move]) -> Vec<String> {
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

    fn phrases(&self, action: Action) -> Vec<String> {
        let site = |slot| self.site_key(SiteId(slot));
        let levelled = |phrase, level: Option<u16>| {
            std::iter::once(phrase).chain(level.map(|level| format!("level {level}"))).collect()
        };
        match action {
            Action::Add { slot, what, marks, .. } => {
                let marks =
                    [("state", marks.state.into()), ("rotation", marks.rotation.into()), ("value", marks.value)];
                let marks = marks.iter().filter(|mark| mark.1 != OFF).map(|(name, value)| format!("{name} {value}"));
                marks.chain([format!("add {what} at {}", site(slot))]).collect()
            }
            Action::Insert { slot, level, what, .. } => levelled(format!("add {what} at {}", site(slot)), Some(level)),
            Action::Move { from, to, from_level, .. } => {
                levelled(format!("{} to {}", site(from), site(to)), from_level)
            }
            Action::MoveSome { from, to, count } => {
                vec![format!("{} to {}", site(from), site(to)), format!("count {count}")]
            }
            Action::MoveStack { from, to, .. } => vec![format!("{} to {}", site(from), site(to)), "stack".into()],
            Action::Copy { from, to } => vec![format!("copy {} to {}", site(from), site(to))],
            Action::Remove { slot, level } => levelled(format!("remove {}", site(slot)), level),
            Action::Promote { slot, what } => vec![format!("promote {} to {what}", site(slot))],
            Action::SetCount { count, .. } => vec![format!("count {count}")],
            Action::Mark { field: Field::State, value, .. } => vec![format!("state {value}")],
            Action::Mark { field: Field::Rotation, value, .. } => vec![format!("rotation {value}")],
            Action::Mark { value, .. } => vec![format!("value {value}")],
            Action::SetVar(var, value) => match self.equipment.dice.all.iter().position(|die| die.unused == var) {
                Some(die) => vec![format!("use die {die}")],
                None => vec![format!("set {value}")],
            },
            Action::SetNext(player) => vec![format!("next {player}")],
            _ => Vec::new(),
        }
    }
}

pub(super) fn actions_of(chosen: Move) -> Actions {
    let mut actions = Actions::new();
    chosen.list.flatten(chosen.listed, FrameId::default(), &mut actions);
    actions
}
