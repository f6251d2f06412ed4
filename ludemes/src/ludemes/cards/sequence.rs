//! Runs effects one after the other.
//!
//! Ludii works out all the parts of a move before it makes any. That will not do for cards, whose effects depend on
//! what chance deals, so these wait for their turn and then read the position as it is.

use super::attributes::card_or_top;
use crate::eval::expr::{Expr, Lowering};
use crate::game::StartRule;
use crate::play::action::Operation;
use crate::prelude::*;

pub(crate) type Steps = OneOrMany<Moves>;

/// An effect that waits for its turn, and then finds the bindings as they were when it was listed.
pub(super) struct Deferred {
    rule: Expr<()>,
    stage: Operation,
    run: Operation,
}

#[derive(Default)]
struct Staging(Option<Operation>);

keywords! {
    enum Others = "others" { Others }
}

ludemes!(
    /// Runs effects in order, each on the position that the one before leaves, until the game is over.
    ///
    /// With `while:` it runs them again and again while the condition holds.
    #[ludeme("steps", example = r#"(steps {(gather) (deal 3) (set Var "Held" (count Cards "Hand"))})"#)]
    fn steps(b: &mut Builder, #[named] r#while: Option<Bool>, effects: Steps) -> Built<Moves> {
        Ok(b.deferred(move |c| match &r#while {
            None => c.run_effects(&effects.0),
            Some(condition) => c.repeat(c.place(), |exit| {
                c.leave_if(c.or_else(c.is_over(), || c.not(condition.lower(c))), exit);
                c.run_effects(&effects.0);
            }),
        }))
    }

    /// Runs effects in order before the first move. One that sets the next player chooses who begins.
    #[ludeme("steps", example = r#"(steps {(deal 3) (reveal (bottom "Stock"))})"#)]
    fn start_steps(_: &mut Builder, effects: Steps) -> Built<StartRule> {
        Ok(start_rule(effects.0))
    }

    /// Runs effects for each player who is still in, in the order of play, beginning with the acting player or leaving
    /// that one out with `Others`. Each is the `(player)` in turn, and so the one whose zones are meant.
    #[ludeme("eachPlayer", example = "(eachPlayer Others (draw 2))")]
    fn each_player(b: &mut Builder, others: Option<Others>, effects: Steps) -> Built<Moves> {
        Ok(b.deferred(move |c| {
            let first = c.actor();
            c.each_player(|player| c.when(c.or(others.is_none(), c.ne(player, first)), || c.run_effects(&effects.0)));
        }))
    }

    /// Runs effects with somebody as the `(player)`, and so the one whose zones are meant.
    #[ludeme("asPlayer", example = "(asPlayer Next (draw 2))")]
    fn as_player(b: &mut Builder, who: WhoOrInt, effects: Steps) -> Built<Moves> {
        let who = b.one_player(who)?;
        Ok(b.deferred(move |c| c.with_player(&who, |player| c.acting_as(player, || c.run_effects(&effects.0)))))
    }

    /// Runs the effect that is written on a card: the top one of some cards, or by default that of `(card …)`.
    #[ludeme("resolve", example = "(resolve)")]
    fn resolve(b: &mut Builder, cards: Option<super::selection::Selection>) -> Built<Moves> {
        b.require_cards()?;
        let card = card_or_top(b, cards);
        Ok(b.deferred(move |c| {
            c.escape("resolve", (Effects::Writes, Reads::BINDINGS), [card.lower(c)], |ctx, [what]| {
                if let Some(kind) = ctx.game.cards.kind(what as u16) {
                    ctx.with(Binding::Card, what, |ctx| ctx.run_effects(&kind.effects));
                }
            });
        }))
    }
);

/// The start rule that runs some effects.
pub(super) fn start_rule(effects: Vec<Moves>) -> StartRule {
    StartRule(Arc::new(move |ctx| {
        ctx.run_effects(&effects);
        let turn = &mut ctx.state.turn;
        if std::mem::take(&mut turn.next_was_set) {
            turn.mover = turn.next;
            turn.next = turn.after(turn.mover);
        }
    }))
}

impl Builder {
    /// `make` writes code that changes the position.
    pub(super) fn defer(&mut self, make: impl Lowering<()>) -> Deferred {
        let stage = self.shared::<Staging>().0.unwrap_or_else(|| {
            self.operation(|ctx, [binding, value, _]| ctx.card_context.staged.0[binding as usize] = value)
        });
        self.shared::<Staging>().0 = Some(stage);
        let rule = Expr::lowered(Reads::STATE | Reads::MOVER | Reads::BINDINGS, self.span(), move |c| {
            make(c);
            Value::Unit
        });
        let listed = rule.clone();
        let run = self.operation(move |ctx, _| {
            let staged = std::mem::take(&mut ctx.card_context.staged);
            // Whoever notes the actions of a move has this one already, and must not get its parts as well.
            let (outer, performed) = (std::mem::replace(&mut ctx.bound, staged), ctx.performed.take());
            listed.eval(ctx);
            (ctx.bound, ctx.performed) = (outer, performed);
        });
        Deferred { rule, stage, run }
    }

    /// An effect that runs the code of `make` when its turn comes.
    pub(super) fn deferred(&mut self, make: impl Lowering<()>) -> Moves {
        self.defer(make).into_effect(self, None)
    }
}

impl Deferred {
    /// Adds the effect to the changes of the move being made.
    pub(super) fn act(&self, c: &Code) {
        use Binding::{Between, Card, Edge, From, Hint, Level, OuterFrom, Pips, Player, Site, Team, To, Track};
        let numbers: [Binding; Binding::COUNT - 1] =
            [From, OuterFrom, To, Between, Site, Level, Player, Pips, Binding::Value, Track, Team, Hint, Edge, Card];
        let Self { stage, run, .. } = *self;
        for binding in numbers {
            let value = c.bound(binding);
            c.when(c.ne(value, OFF), || {
                c.act([value], move |[value]| Action::Custom(stage, [binding as i32, value, 0]))
            });
        }
        c.act([], move |[]| Action::Custom(run, [0; 3]));
    }

    /// The effect, which runs at once where nothing else is waiting.
    pub(super) fn into_effect(self, b: &mut Builder, then: Option<Then>) -> Moves {
        b.generator(then, move |c| {
            if c.may_perform_at_once() {
                self.rule.lower(c);
            } else {
                c.emit(Head::EFFECT, || self.act(c));
            }
        })
    }
}

impl Code<'_> {
    pub(super) fn run_effects(&self, effects: &[Moves]) {
        effects.iter().for_each(|effect| self.when(self.not(self.is_over()), || self.perform_all(effect)));
    }
}

impl Ctx<'_> {
    #[inline]
    pub(super) fn run_effects(&mut self, effects: &[Moves]) {
        for effect in effects {
            if !self.state.turn.is_over() {
                self.perform_all(effect);
            }
        }
    }
}
