//! Counts how often each rule takes effect, for the analysis of a game.
//!
//! Only a game that is compiled for it counts, so ordinary play pays nothing. Each count is a variable of the state,
//! which a look-ahead takes back like any other change.

use super::effects::actions_of;
use super::move_list::Move;
use crate::eval::prelude::*;
use crate::game::Game;
use crate::state::State;

/// A rule whose use is counted.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TracedRule {
    /// Where it is written.
    pub span: Span,
    /// Whether it is an end rule. Otherwise it makes moves or effects.
    pub is_ending: bool,
    /// Whether it is only asked about, like the move in a `(can Move …)`, and so never takes effect.
    pub(crate) is_question: bool,
    pub(crate) uses: Var,
}

impl TracedRule {
    /// How often it has taken effect in the game that led to a position.
    pub fn uses(&self, state: &State) -> u32 {
        state.get(self.uses) as u32
    }
}

impl Game {
    /// The end rules, moves and effects of a game from [`Self::compile_traced`]. Any other game has none.
    pub fn traced_rules(&self) -> impl Iterator<Item = TracedRule> {
        self.traced_rules.iter().copied().filter(|rule| !rule.is_question)
    }

    /// The name of the card that a move plays, or takes out of its mover's hand. It may be hidden from the players.
    pub fn card_played(&self, state: &State, chosen: Move) -> Option<Arc<str>> {
        let (game, head) = (self.current(state), chosen.listed.head);
        let (slot, level) = actions_of(chosen).into_iter().find_map(|action| match action {
            Action::Move { from: slot, from_level: level, .. } | Action::Remove { slot, level } => {
                (slot.0 as i32 == head.from).then_some((slot, level))
            }
            _ => None,
        })?;
        let piece = level.map_or_else(|| state.pieces.top(slot), |level| state.pieces.at(slot, level.into()));
        game.cards.kind(piece.what)?;
        let holder = game.equipment.containers[game.equipment.container_of(head.from)].owner;
        let is_played = head.kind == MoveKind::Play || (head.kind != MoveKind::Draw && holder == head.mover);
        is_played.then(|| game.equipment.component(piece.what).name.clone())
    }
}

impl Ctx<'_> {
    /// Gives a result, and counts it if it takes a player out of the game.
    #[inline]
    pub(crate) fn trace_result(&mut self, uses: Option<Var>, give: impl FnOnce(&mut Self)) {
        let before = self.state.turn.active;
        give(self);
        if let Some(uses) = uses.filter(|_| self.state.turn.active != before) {
            self.state.add(uses, 1);
        }
    }
}
