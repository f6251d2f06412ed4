//! Gives each rule of a [traced](crate::play::tracing) game a count.

use crate::eval::moves::MovesForm;
use crate::play::tracing::TracedRule;
use crate::prelude::*;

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
        let makes_moves = matches!(moves.form, MovesForm::Single | MovesForm::Other);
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
