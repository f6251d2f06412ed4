//! Lets an intrinsic work on moves that are listed in place.

use std::cell::Cell;

use super::sink::Sink;
use crate::eval::output::{Collected, Want};
use crate::eval::prelude::*;
use crate::lower::calls::Returned;

/// An algorithm over listed moves and some numbers. It has to [discard](Ctx::discard) the moves or to [retain](Ctx::retain) them.
pub(crate) trait OverMoves<const N: usize, R>:
    Fn(&mut Ctx, Collected, [i32; N]) -> R + Send + Sync + 'static
{
}

impl<const N: usize, R, F: Fn(&mut Ctx, Collected, [i32; N]) -> R + Send + Sync + 'static> OverMoves<N, R> for F {}

impl Code<'_> {
    /// Lists the moves that `generate` puts out, and hands them to `look` with the numbers that it gives.
    pub(crate) fn look_at_moves<const N: usize, R: Returned>(
        &self,
        (name, effects): (&'static str, Effects),
        generate: impl FnOnce() -> [Value; N],
        look: impl OverMoves<N, R>,
    ) -> Value {
        let operands = Cell::new([Value::Unit; N]);
        self.open_list(&[], Box::new(|| operands.set(generate())));
        self.escape(name, (effects, Reads::BINDINGS), operands.get(), move |ctx, operands| {
            let moves = ctx.close_list();
            look(ctx, moves, operands)
        })
    }

    /// Like [`Self::look_at_moves`], and puts out the moves that `transform` retains or emits in their place.
    pub(crate) fn transform_moves<const N: usize>(
        &self,
        call: (&'static str, Effects),
        generate: impl FnOnce() -> [Value; N],
        transform: impl OverMoves<N, ()>,
    ) {
        if !self.asks_for_any_move() {
            let transform = move |ctx: &mut Ctx, moves, operands| ctx.yields(|ctx| transform(ctx, moves, operands));
            return self.take_listed(Box::new(|| self.notify(self.look_at_moves(call, generate, transform))));
        }
        self.answer(self.look_at_moves(call, generate, move |ctx, moves, operands| {
            let is_found = ctx.probe(Want::Any, |ctx| transform(ctx, moves, operands));
            ctx.discard(moves);
            is_found
        }));
    }

    /// Lowers a generator, for a call that has no operands.
    pub(crate) fn only(&self, moves: &Moves) -> impl FnOnce() -> [Value; 0] {
        move || {
            moves.lower_alone(self);
            []
        }
    }

    /// Whether all that matters of the moves is that there is one.
    pub(crate) fn asks_for_any_move(&self) -> bool {
        matches!(self.sink(), Sink::Find { target: None, .. }) && !self.is_tested()
    }
}
