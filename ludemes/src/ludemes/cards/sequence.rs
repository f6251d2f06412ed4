//! Runs effects one after the other.
//!
//! Ludii works out all the parts of a move before it makes any. That will not do for cards, whose effects depend on
//! what chance deals, so these wait for their turn and then read the position as it is.

use ludii_lang::Node;

use super::attributes::{Measure, card_or_top};
use super::packs::Occasions;
use super::selection::Selection;
use crate::cards::blind::Purpose;
use crate::declare::args::Arg;
use crate::declare::types::Type;
use crate::eval::expr::{Expr, Lowering};
use crate::game::StartRule;
use crate::play::action::Operation;
use crate::play::agenda::Work;
use crate::prelude::*;

/// Effects that run one after the other. Those behind one that may ask a question wait for its answer.
#[derive(Default)]
pub(crate) struct Steps(pub(crate) Vec<Moves>);

/// An effect that waits for its turn, and then finds the bindings as they were when it was listed.
pub(super) struct Deferred {
    rule: Expr<()>,
    stage: Operation,
    run: Operation,
    /// The number of `let`s around it.
    locals: usize,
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
        // A loop that waits is itself the effect that is registered next.
        let itself = b.may_wait(b.all_reads()).then_some(Work::Effect(b.game.script.effects.len()));
        Ok(b.deferred(move |c| match &r#while {
            None => c.run_effects(&effects.0),
            Some(condition) => c.repeat(c.place(), |exit| {
                c.leave_if(c.or_else(c.is_over(), || c.not(condition.lower(c))), exit);
                c.run_effects(&effects.0);
                c.when(c.and_then(itself.is_some(), || c.is_waiting()), || {
                    itself.into_iter().for_each(|work| c.postpone(work, c.mover()));
                    c.leave(exit);
                });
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
        // By the time that a question has been answered, the next player may be out.
        let effects = match b.may_wait(b.all_reads()) {
            true => vec![b.deferred(move |c| c.when(c.contains(c.present(), c.actor()), || c.run_effects(&effects.0)))],
            false => effects.0,
        };
        Ok(b.deferred(move |c| {
            let first = c.actor();
            c.each_player(|player| c.when(c.or(others.is_none(), c.ne(player, first)), || c.run_effects(&effects)));
        }))
    }

    /// Runs effects for each of some cards, as they lie when it begins, with that one as `(card …)`.
    #[ludeme("eachCard", example = r#"(eachCard "Won" (award (card "Rank")))"#)]
    fn each_card(b: &mut Builder, cards: Selection, effects: Steps) -> Built<Moves> {
        let (face, effects) = (Measure::Rule(b.bound(Binding::Card)), b.deferred(move |c| c.run_effects(&effects.0)));
        Ok(b.deferred(move |c| {
            let count = cards.push(c, Purpose::Ask, Some(&face));
            let (start, end) =
                c.gather([count], |ctx, [count]| ctx.pop_cards(count).iter().map(|card| card.1).collect());
            c.range(c.place(), start, end, |nth, _| {
                c.with(Binding::Card, c.gathered(nth), || c.run_effects(std::slice::from_ref(&effects)));
            });
        }))
    }

    /// Runs effects with somebody as the `(player)`, and so the one whose zones are meant.
    #[ludeme("asPlayer", example = "(asPlayer Next (draw 2))")]
    fn as_player(b: &mut Builder, who: WhoOrInt, effects: Steps) -> Built<Moves> {
        let who = b.one_player(who)?;
        Ok(b.deferred(move |c| c.with_player(&who, |player| c.acting_as(player, || c.run_effects(&effects.0)))))
    }

    /// Runs the effect that is written on a card: the top one of some cards, or by default that of `(card …)`.
    ///
    /// With `on:` it runs the effect that the card has for that occasion, if any.
    #[ludeme("resolve", example = "(resolve)")]
    fn resolve(b: &mut Builder, cards: Option<Selection>, #[named] on: Option<Text>) -> Built<Moves> {
        b.require_cards()?;
        b.reads(if b.game.traits.asks { Reads::QUESTIONS } else { Reads::NOTHING });
        let occasion = on.as_ref().map_or(OFF, |on| b.symbol(on));
        on.into_iter().for_each(|on| b.finally(move |b| check_occasion(b, &on)));
        let card = card_or_top(b, cards);
        Ok(b.deferred(move |c| {
            c.escape("resolve", (Effects::Writes, Reads::BINDINGS), [card.lower(c)], move |ctx, [what]| {
                let effects = ctx.game.cards.kind(what as u16).into_iter().flat_map(|kind| &kind.effects);
                let effects = effects.filter(|effect| effect.0 == occasion).map(|effect| &effect.1);
                ctx.with(Binding::Card, what, |ctx| ctx.run_effects(effects));
            });
        }))
    }
);

fn check_occasion(b: &mut Builder, occasion: &Text) -> Built<()> {
    let known = b.shared::<Occasions>().0.clone();
    if known.contains(&occasion.text) {
        Ok(())
    } else {
        Err(b.unknown("occasion", occasion, known.iter().map(|known| &**known)))
    }
}

impl Arg for Steps {
    const TYPE: Type = <OneOrMany<Moves>>::TYPE;

    fn build(b: &mut Builder, node: &Node) -> Built<Self> {
        let OneOrMany::<Moves>(mut effects) = Arg::build(b, node)?;
        for first in (1..effects.len()).rev() {
            if b.may_wait(effects[first - 1].reads) {
                let rest = effects.split_off(first);
                effects.push(b.postponable(rest));
            }
        }
        Ok(Self(effects))
    }
}

/// The start rule that runs some effects.
pub(super) fn start_rule(effects: Vec<Moves>) -> StartRule {
    StartRule(Arc::new(move |ctx| ctx.run_effects(&effects)))
}

impl Builder {
    /// Whether an effect that reads so much may put something on the agenda.
    fn may_wait(&self, reads: Reads) -> bool {
        reads.any_of(Reads::QUESTIONS) || self.game.traits.has_triggers
    }

    /// `make` writes code that changes the position. If it may ask a question, it waits for any earlier one.
    pub(super) fn defer(&mut self, make: impl Lowering<()>) -> Deferred {
        let rule = if self.may_wait(self.all_reads()) { self.after_questions(make) } else { self.changing(make) };
        self.staged(rule)
    }

    /// Effects in order, which wait if a question has been put.
    pub(crate) fn postponable(&mut self, effects: Vec<Moves>) -> Moves {
        let rule = self.after_questions(move |c| c.run_effects(&effects));
        self.staged(rule).into_effect(self, None)
    }

    fn after_questions(&mut self, make: impl Lowering<()>) -> Expr<()> {
        let index = self.scripted(make);
        self.changing(move |c| {
            let at_once = || _ = c.game.script.effects[index].lower(c);
            c.branch(c.is_waiting(), || c.postpone(Work::Effect(index), c.mover()), at_once);
        })
    }

    fn staged(&mut self, rule: Expr<()>) -> Deferred {
        let stage = self.shared::<Staging>().0.unwrap_or_else(|| {
            self.operation(|ctx, [binding, value, _]| ctx.card_context.staged.0[binding as usize] = value)
        });
        self.shared::<Staging>().0 = Some(stage);
        let listed = rule.clone();
        let run = self.operation(move |ctx, _| {
            let staged = std::mem::take(&mut ctx.card_context.staged);
            // Whoever notes the actions of a move has this one already, and must not get its parts as well.
            let (outer, performed) = (std::mem::replace(&mut ctx.bound, staged), ctx.performed.take());
            listed.eval(ctx);
            (ctx.bound, ctx.performed) = (outer, performed);
        });
        Deferred { rule, stage, run, locals: self.locals.len() }
    }

    /// An effect that runs the code of `make` when its turn comes.
    pub(crate) fn deferred(&mut self, make: impl Lowering<()>) -> Moves {
        self.defer(make).into_effect(self, None)
    }
}

impl Deferred {
    /// Adds the effect to the changes of the move being made.
    pub(super) fn act(&self, c: &Code) {
        let Self { stage, run, locals, .. } = *self;
        for binding in Binding::numbers(locals) {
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
    pub(super) fn run_effects<'e>(&mut self, effects: impl IntoIterator<Item = &'e Moves>) {
        for effect in effects {
            if !self.state.turn.is_over() {
                self.perform_all(effect);
            }
        }
    }
}
