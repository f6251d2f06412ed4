//! Numbers the candidates of rules that have no outline, so that one of them can be tried alone.

use crate::eval::moves::MovesOp;
use crate::game::Game;
use crate::play::move_list::Frame;
use crate::prelude::*;

impl Moves {
    /// A bound on the number of candidates, if there is one. See `Generator::width`.
    pub(super) fn width(&self, game: &Game) -> Option<u32> {
        *self.width.get_or_init(|| match &self.op {
            _ if self.reads.any_of(Reads::CHANCE) => None,
            MovesOp::All(parts) => parts.iter().try_fold(0, |sum: u32, part| sum.checked_add(part.width(game)?)),
            MovesOp::If(parts) => {
                Some(parts.1.width(game)?.max(parts.2.as_ref().map_or(Some(0), |other| other.width(game))?))
            }
            MovesOp::Guarded(parts) => parts.0.width(game),
            MovesOp::Generator(generator) => generator.width(game),
            _ => None,
        })
    }

    /// Tries one candidate below the [`Self::width`].
    #[inline]
    pub(super) fn generate_nth(&self, ctx: &mut Ctx, nth: u32) {
        match self.then {
            _ if !ctx.charge(self.cost as usize, &self.span) => {}
            None => self.try_candidate(ctx, nth),
            Some(then) => ctx.framed(Frame::Then(then), |ctx| self.try_candidate(ctx, nth)),
        }
    }

    fn try_candidate(&self, ctx: &mut Ctx, mut nth: u32) {
        match &self.op {
            MovesOp::All(parts) => {
                for part in parts {
                    match nth.checked_sub(part.width(ctx.game).unwrap_or(0)) {
                        Some(later) => nth = later,
                        None => return part.generate_nth(ctx, nth),
                    }
                }
            }
            MovesOp::If(parts) => {
                let branch = if parts.0.eval(ctx) { Some(&parts.1) } else { parts.2.as_ref() };
                if let Some(branch) = branch.filter(|branch| branch.width(ctx.game).is_some_and(|width| nth < width)) {
                    branch.generate_nth(ctx, nth);
                }
            }
            MovesOp::Guarded(parts) => {
                let candidate = ctx.collect_with(|ctx| parts.0.generate_nth(ctx, nth));
                ctx.retain(candidate, |ctx, listed| ctx.holds_after(listed, &parts.1));
            }
            MovesOp::Generator(generator) => generator.generate_nth(ctx, nth),
            _ => {}
        }
    }
}
