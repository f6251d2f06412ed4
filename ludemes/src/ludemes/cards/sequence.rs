//! Runs effects one after the other.
//!
//! Ludii works out all the parts of a move before it makes any. That will not do for cards, whose effects depend on
//! what chance deals, so these wait for their turn and then read the position as it is.

use crate::eval::Closure;
use crate::eval::moves::MovesOp;
use crate::game::StartRule;
use crate::play::action::Operation;
use crate::prelude::*;

pub(crate) type Effects = OneOrMany<Moves>;

/// An effect that waits for its turn, and then finds the bindings as they were when it was listed.
///
/// Its rule may leave `(player)` and the card bound to something else.
pub(super) struct Deferred {
    rule: Closure<()>,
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
    fn steps(b: &mut Builder, #[named] r#while: Option<Bool>, effects: Effects) -> Built<Moves> {
        Ok(b.deferred(move |ctx| match &r#while {
            None => ctx.run_effects(&effects.0),
            Some(condition) => {
                while !ctx.state.turn.is_over() && ctx.burn(1 + effects.0.len(), condition.span) && condition.eval(ctx)
                {
                    ctx.run_effects(&effects.0);
                }
            }
        }))
    }

    /// Runs effects in order before the first move. One that sets the next player chooses who begins.
    #[ludeme("steps", example = r#"(steps {(deal 3) (reveal (bottom "Stock"))})"#)]
    fn start_steps(_: &mut Builder, effects: Effects) -> Built<StartRule> {
        Ok(start_rule(effects.0))
    }

    /// Runs effects for each player who is still in, in the order of play, beginning with the acting player or leaving
    /// that one out with `Others`. Each is the `(player)` in turn, and so the one whose zones are meant.
    #[ludeme("eachPlayer", example = "(eachPlayer Others (draw 2))")]
    fn each_player(b: &mut Builder, others: Option<Others>, effects: Effects) -> Built<Moves> {
        Ok(b.deferred(move |ctx| {
            let first = ctx.actor();
            for player in ctx.round_from(first).filter(|&player| others.is_none() || player != first) {
                if ctx.state.turn.active.contains(player) {
                    ctx.bound[Binding::Player] = player;
                    ctx.run_effects(&effects.0);
                }
            }
        }))
    }

    /// Runs effects with somebody as the `(player)`, and so the one whose zones are meant.
    #[ludeme("asPlayer", example = "(asPlayer Next (draw 2))")]
    fn as_player(b: &mut Builder, who: WhoOrInt, effects: Effects) -> Built<Moves> {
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
    pub(super) fn defer(&mut self, rule: impl Fn(&mut Ctx) + Send + Sync + 'static) -> Deferred {
        let stage = self.shared::<Staging>().0.unwrap_or_else(|| {
            self.operation(|ctx, [binding, value, _]| ctx.backstage.staged.0[binding as usize] = value)
        });
        self.shared::<Staging>().0 = Some(stage);
        let rule: Closure<()> = Arc::new(rule);
        let listed = Arc::clone(&rule);
        let run = self.operation(move |ctx, _| {
            let staged = std::mem::take(&mut ctx.backstage.staged);
            // Whoever notes the actions of a move has this one already, and must not get its parts as well.
            let (outer, performed) = (std::mem::replace(&mut ctx.bound, staged), ctx.performed.take());
            listed(ctx);
            (ctx.bound, ctx.performed) = (outer, performed);
        });
        Deferred { rule, stage, run }
    }

    /// An effect that runs `rule` when its turn comes.
    pub(super) fn deferred(&mut self, rule: impl Fn(&mut Ctx) + Send + Sync + 'static) -> Moves {
        let deferred = self.defer(rule);
        self.moves_op(None, deferred.into_effect())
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
    pub(super) fn into_effect(self) -> MovesOp {
        let rule = Arc::clone(&self.rule);
        let at_once: Closure<()> = Arc::new(move |ctx| {
            let outer = (ctx.bound[Binding::Player], ctx.bound[Binding::Card]);
            rule(ctx);
            (ctx.bound[Binding::Player], ctx.bound[Binding::Card]) = outer;
        });
        MovesOp::Immediate(Box::new([Arc::new(move |ctx| self.emit(ctx, Head::EFFECT)), at_once]))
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
