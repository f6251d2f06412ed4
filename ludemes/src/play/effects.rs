//! The actions of a move in phrases, by which version 1 of the formats told moves apart.

use super::move_list::{FrameId, Move};
use crate::eval::output::Actions;
use crate::eval::prelude::*;
use crate::game::Game;
use crate::view::SiteId;

impl Game {
    /// What a move does before its consequences, in phrases such as `remove 20` or `use die 1`.
    pub(super) fn effect_phrases(&self, chosen: Move) -> Vec<String> {
        let head = chosen.listed.head;
        let mut phrases: Vec<_> = actions_of(chosen).into_iter().flat_map(|action| self.phrases(action)).collect();
        phrases.extend((head.from_level > 0).then(|| format!("level {}", head.from_level)));
        phrases.extend((head.to_level > 0).then(|| format!("to level {}", head.to_level)));
        phrases.sort();
        phrases.dedup();
        phrases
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
