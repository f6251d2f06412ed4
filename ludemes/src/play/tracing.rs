//! Counts how often each rule takes effect, for the analysis of a game.
//!
//! Only a game that is compiled for it counts, so ordinary play pays nothing. Each count is a variable of the state,
//! which a look-ahead takes back like any other change.

use ludii_lang::Node;

use super::effects::actions_of;
use super::move_list::Move;
use crate::eval::moves::MovesForm;
use crate::game::Game;
use crate::prelude::*;
use crate::settings::Settings;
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
    is_question: bool,
    uses: Var,
}

impl TracedRule {
    /// How often it has taken effect in the game that led to a position.
    pub fn uses(&self, state: &State) -> u32 {
        state.get(self.uses) as u32
    }
}

impl Game {
    /// Compiles a description into a game that counts the use of its [rules](Self::traced_rules).
    ///
    /// It lists the same moves and makes the same draws as the plain game, but is slower, and its keys differ.
    pub fn compile_traced(description: &Node) -> Result<Self, Vec<Diagnostic>> {
        Self::compile_with(description, Settings { is_tracing: true, ..Settings::default() })
    }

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

impl Builder {
    /// The count of the ludeme being compiled, if the game is traced.
    pub(crate) fn trace(&mut self, is_ending: bool) -> Option<Var> {
        self.is_tracing.then(|| {
            let uses = self.variable(&format!("uses of rule {}", self.game.traced_rules.len()), 0);
            let span = self.span();
            self.game.traced_rules.push(TracedRule { span, is_ending, is_question: false, uses });
            uses
        })
    }

    /// Notes that the rules from the `first` on are the arguments of a ludeme of some class.
    pub(crate) fn trace_questions(&mut self, first: usize, class: &str) {
        if matches!(class, "boolean" | "int" | "ints" | "region") {
            self.game.traced_rules[first..].iter_mut().for_each(|rule| rule.is_question = true);
        }
    }

    /// In a traced game, makes each move of a generator count its use. Those that only combine others stay as they are.
    pub(crate) fn trace_moves(&mut self, moves: Moves) -> Moves {
        let makes_moves = moves.form == MovesForm::Other;
        let Some(uses) = makes_moves.then(|| self.trace(false)).flatten() else { return moves };
        moves.around(move |ctx, moves| {
            let before = ctx.list.sizes();
            ctx.preceded_by(&[Action::AddVar(uses, 1)], |ctx| moves.generate(ctx));
            if ctx.list.len() == before.moves {
                ctx.list.truncate(before);
            }
        })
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
