//! What Ludii's meaning makes do something else than it seems to.

use ludii_lang::Node;

use super::{Call, Linter, number};
use crate::Game;
use crate::prelude::*;

/// The moves that only make sense as a player's choice.
const CHOICES: [&str; 4] = ["move Say", "move Play", "move Pick", "betting"];
/// The ludemes whose moves are a player's choices, wherever they stand.
const QUESTIONS: [&str; 3] = ["ask", "together", "react"];

impl Call<'_> {
    /// Whether the moves in an argument are all applied, given whether those of the call are.
    pub(super) fn applies(&self, parameter: &str, is_applied: bool) -> bool {
        match (self.entry.ludeme.class, parameter) {
            ("then", _) | (_, "effect" | "effects" | "otherwise") if self.entry.name != "if" => true,
            ("moves", _) => is_applied && !QUESTIONS.contains(&self.entry.name),
            _ => false,
        }
    }
}

impl Linter<'_> {
    pub(super) fn traps_in(&mut self, call: &Call, game: &Game, is_applied: bool) {
        let (name, span) = (call.entry.name, call.node.span);
        let alternatives = call
            .node
            .items()
            .iter()
            .flat_map(|item| if item.head().is_some() { std::slice::from_ref(item) } else { item.items() });
        let is_choice = match name {
            "or" => {
                alternatives.filter(|item| item.head() == Some("move") && !super::is_call(item, &CHOICES)).count() > 1
            }
            _ => CHOICES.contains(&name),
        };
        if is_applied && is_choice {
            self.warn(|| {
                Diagnostic::warning(span, "nobody is asked to choose here: an effect makes all of its moves")
                    .help(r#"put the choice inside `(ask "What is wanted" …)`"#)
            });
        }
        if name == "moveAgain" && game.meta.simultaneous {
            self.warn(|| {
                Diagnostic::warning(span, "`moveAgain` has no effect with `(mode Simultaneous)`").help(
                    "without the mode, `(together …)` lets all choose at once, and an `(ask …)` in its `then` lets one choose again",
                )
            });
        }
        let is_die = |site| game.equipment.dice.all.iter().any(|die| die.slot.0 as i32 == site);
        if name == "set State" && call.argument("at").and_then(number).is_some_and(is_die) {
            self.warn(|| {
                Diagnostic::warning(
                    span,
                    "`set State` turns this die for `face` alone: `count Pips` and the rest do not notice",
                )
                .help("`(set Face at:… 6)` turns a die so that it shows those pips to every rule")
            });
        }
    }

    /// Warns of each variable that is only ever set from its own value, and so counts from -1.
    pub(super) fn unset_variables(&mut self, rules: &Node) {
        let mut variables = std::collections::BTreeMap::new();
        for call in rules.calls("set Var") {
            let Some(name) = call.items().get(2).and_then(Node::string) else { continue };
            let is_own = |read: &Node| read.is_call("var") && read.items().get(1).and_then(Node::string) == Some(name);
            let counts = |value: &Node| matches!(value.head(), Some("+" | "-")) && value.items().iter().any(is_own);
            let (_, only_counts) = variables.entry(name).or_insert((call.span, true));
            *only_counts &= call.items().get(3).is_some_and(counts);
        }
        for (name, (span, _)) in variables.into_iter().filter(|(_, (_, only_counts))| *only_counts) {
            self.warn(|| {
                Diagnostic::warning(
                    span,
                    format!("\"{name}\" is only ever set from its own value, so it counts from -1"),
                )
                .help(format!(
                    "set it first, or declare `(counter \"{name}\")`, which starts at 0, and add with `gain`"
                ))
            });
        }
    }
}
