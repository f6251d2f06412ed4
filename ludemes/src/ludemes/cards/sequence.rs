//! Runs effects one after the other.
//!
//! Ludii works out all the parts of a move before it makes any. That will not do for cards, whose effects depend on
//! what chance deals, so these wait for their turn and then read the position as it is.

use crate::eval::expr::{Expr, Lowering};
use crate::game::StartRule;
use crate::lower::machine;
use crate::play::action::Operation;
use crate::prelude::*;

pub(crate) type Steps = OneOrMany<Moves>;

/// An effect that waits for its turn, and then finds the bindings as they were when it was listed.
#[derive(Clone)]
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
        let steps = b.defer(move |c| match &r#while {
            None => c.run_effects(&effects.0),
            Some(condition) => c.repeat(c.place(), |exit| {
                c.leave_if(c.or_else(c.is_over(), || c.not(condition.lower(c))), exit);
                c.run_effects(&effects.0);
            }),
        });
        Ok(steps.into_effect(b, None))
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
        let round = b.defer(move |c| {
            let first = c.actor();
            c.each_seat(first, |player| {
                let is_meant = c.or(others.is_none(), c.ne(player, first));
                c.when(c.and(is_meant, c.contains(c.turn(machine::ACTIVE), player)), || {
                    c.with(Binding::Player, player, || c.run_effects(&effects.0));
                });
            });
        });
        Ok(round.into_effect(b, None))
    }

    /// Runs effects with somebody as the `(player)`, and so the one whose zones are meant.
    #[ludeme("asPlayer", example = "(asPlayer Next (draw 2))")]
    fn as_player(b: &mut Builder, who: WhoOrInt, effects: Steps) -> Built<Moves> {
        let who = b.one_player(who)?;
        Ok(b.deferred(move |ctx| {
            if let Some(player) = ctx.player_of(&who) {
                ctx.bound[Binding::Player] = player;
                ctx.run_effects(&effects.0);
            }
        }))
    }

    /// Runs the effect that is written on a card: the top one of some cards, or by default that of `(card …)`.
    #[ludeme("resolve", example = "(resolve)")]
    fn resolve(b: &mut Builder, cards: Option<super::selection::Selection>) -> Built<Moves> {
        b.require_cards()?;
        Ok(b.deferred(move |ctx| {
            let what = match &cards {
                Some(cards) => cards.top(ctx).map_or(0, |spot| ctx.look(spot)),
                None => ctx.card() as u16,
            };
            if let Some(kind) = ctx.game.cards.kind(what) {
                ctx.bound[Binding::Card] = what.into();
                ctx.run_effects(&kind.effects);
            }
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

    /// An effect that runs `rule` when its turn comes. That may leave any bindings set.
    pub(super) fn deferred(&mut self, rule: impl Fn(&mut Ctx) + Send + Sync + 'static) -> Moves {
        let rule = Arc::new(rule);
        let deferred = self.defer(move |c| {
            let rule = Arc::clone(&rule);
            c.escape("effect", (Effects::Writes, Reads::BINDINGS), [], move |ctx, []| ctx.scoped(|ctx| rule(ctx)));
        });
        deferred.into_effect(self, None)
    }
}

impl Deferred {
    pub(super) fn emit(&self, ctx: &mut Ctx, head: Head) {
        let mark = ctx.mark();
        for binding in 0..ctx.bound.0.len() {
            if ctx.bound.0[binding] != OFF {
                ctx.act(Action::Custom(self.stage, [binding as i32, ctx.bound.0[binding], 0]));
            }
        }
        ctx.act(Action::Custom(self.run, [0; 3]));
        ctx.emit(head, mark);
    }

    /// The effect, which runs at once where nothing else is waiting.
    pub(super) fn into_effect(self, b: &mut Builder, then: Option<Then>) -> Moves {
        b.generator(then, move |c| {
            if c.may_perform_at_once() {
                self.rule.lower(c);
            } else {
                let deferred = self.clone();
                c.generate([], move |ctx, []| deferred.emit(ctx, Head::EFFECT));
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
