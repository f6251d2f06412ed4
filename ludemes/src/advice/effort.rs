//! What the rules cost, in ticks of fuel. Unlike a clock, they give the same figure on every run.

use crate::eval::prelude::*;
use crate::{Fault, Game, Move, State};

/// The work that the rules do in a position. A unit is about a nanosecond.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Effort {
    /// To list the moves.
    pub listing: i64,
    /// To make one.
    pub applying: i64,
    /// To draw one and make it, as a playout does.
    pub drawing: i64,
    /// To work out the [terms](Game::terms).
    pub measuring: i64,
}

impl Effort {
    /// What is assumed of rules that count nothing.
    pub const USUAL: Self = Self { listing: 1000, applying: 500, drawing: 1500, measuring: 50 };
}

impl Game {
    /// The work for a position and one of its moves.
    pub fn effort(&self, state: &State, chosen: Move) -> Result<Effort, Fault> {
        Ok(Effort { measuring: self.cost_of_measuring(state), ..self.effort_of_rules(state, chosen)? })
    }

    pub(super) fn effort_of_rules(&self, state: &State, chosen: Move) -> Result<Effort, Fault> {
        let apply = |ctx: &mut Ctx| {
            let listed = ctx.list.adopt(chosen);
            ctx.step(listed);
        };
        let mut is_first = true;
        let draw =
            |ctx: &mut Ctx| ctx.playing_at_random(0, |ctx| ctx.play_drawn_moves(1, |_| std::mem::take(&mut is_first)));
        let listing = self.inspect(state, |ctx| spent(ctx, Ctx::list_moves))?;
        let rolling = if self.current(state).traits.lists_by_chance { listing } else { 0 };
        let applying = rolling + self.inspect(state, |ctx| spent(ctx, apply))?;
        Ok(Effort { listing, applying, drawing: self.inspect(state, |ctx| spent(ctx, draw))?, measuring: 0 })
    }
}

/// The ticks that some work takes.
pub(super) fn spent<'a, T>(ctx: &mut Ctx<'a>, work: impl FnOnce(&mut Ctx<'a>) -> T) -> i64 {
    let before = ctx.fuel.used();
    work(ctx);
    ctx.fuel.used() - before
}
