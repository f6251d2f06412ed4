//! When an end rule applies.

use super::results::Verdict;
use crate::eval::Closure;
use crate::game::Ending;
use crate::prelude::*;

/// A condition, and what to do when it holds.
pub(crate) struct EndRule(Bool, Closure<()>);

impl EndRule {
    /// Acts on the condition, and tells whether it held.
    #[inline(always)]
    pub(crate) fn test(&self, ctx: &mut Ctx) -> bool {
        let holds = self.0.eval(ctx);
        if holds {
            self.1(ctx);
        }
        holds
    }
}

class!(EndRule = "endRule");

keywords! {
    enum EachTrack = "track" { Track }
}

ludemes!(
    /// The rules that are tested after every move, all of them and in order.
    ///
    /// A result for a player who is already out is skipped. With three or more players, a win or a loss takes one player
    /// out and the others play on.
    #[ludeme("end", example = "(end (if True (result Mover Win)))")]
    fn end(_: &mut Builder, rules: OneOrMany<EndRule>) -> Built<Ending> {
        Ok(Ending(rules.0))
    }

    /// Gives a result when a condition holds. If one of the inner rules holds too, the first such takes its place.
    #[ludeme("if", example = "(if True (result Mover Win))")]
    fn end_if(
        b: &mut Builder,
        condition: Bool,
        inner: Option<OneOrMany<EndRule>>,
        result: Option<Verdict>,
    ) -> Built<EndRule> {
        let (inner, uses) = (inner.unwrap_or_default().0, result.as_ref().and_then(|_| b.trace(true)));
        Ok(EndRule(
            condition,
            Arc::new(move |ctx| {
                if !inner.iter().any(|rule| rule.test(ctx))
                    && let Some(result) = &result
                {
                    ctx.trace_result(uses, |ctx| result.give_unless_out(ctx));
                }
            }),
        ))
    }

    /// Tests a condition for each `(player)` who is still in, for each but the mover with `NonMover`, or for each `(track)`.
    #[ludeme("forEach", example = "(forEach NonMover if:True (result Player Loss))")]
    fn end_for_each(
        b: &mut Builder,
        over: Option<Either<Role, EachTrack>>,
        #[named] r#if: Bool,
        result: Verdict,
    ) -> Built<EndRule> {
        let uses = b.trace(true);
        Ok(EndRule(
            b.truth(true),
            Arc::new(move |ctx| {
                let test = |ctx: &mut Ctx| {
                    if r#if.eval(ctx) {
                        ctx.trace_result(uses, |ctx| result.give(ctx));
                    }
                };
                if matches!(over, Some(Either::Second(_))) {
                    for track in 0..ctx.equipment().tracks.len() as i32 {
                        if !ctx.state.turn.is_over() {
                            ctx.with(Binding::Track, track, test);
                        }
                    }
                    return;
                }
                let skipped = if matches!(over, Some(Either::First(Role::NonMover))) { ctx.mover() } else { OFF };
                for player in 1..=ctx.players() {
                    if player != skipped && ctx.state.turn.active.contains(player) {
                        ctx.with(Binding::Player, player, test);
                    }
                }
            }),
        ))
    }
);
