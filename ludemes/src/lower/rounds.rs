//! Joins the random moves of all players into one loop, since a short move takes little longer than a call.

use std::sync::atomic::Ordering::Relaxed;

use ludii_engine::ir::{Builder, Place, Program};
use ludii_engine::passes::{Pass, Passes};

use super::code::Compiled;
use super::machine::{ACTIVE, FUEL, MOVER, MOVES, PHASES, QUESTION, RESERVE, RUN_END};
use crate::eval::fuel::FULL_TANK;
use crate::eval::prelude::*;
use crate::game::{Game, Phase};

/// The most instructions of all the moves, each counted for every word of a set. A browser takes only short functions.
const MOST_JOINED: usize = if cfg!(target_arch = "wasm32") { 2000 } else { 4000 };

impl Game {
    /// A function that makes random moves for as long as they are in a phase, which is that of a question if one is
    /// open. It stops at [`Ctx::run_end`]. There is none if the moves are long.
    pub(crate) fn compile_rounds(&self, phase: &Phase, question: u16) -> Option<Compiled> {
        let most = MOST_JOINED / self.players / self.set_width();
        let lower = |mover| Some(self.lower_random_move(phase, mover)).filter(|c| c.size() <= most);
        self.passes.has(Pass::Inlining).then_some(())?;
        let moves: Vec<_> = (1..=self.players as i32).map(lower).collect::<Option<_>>()?;
        let moves = moves.into_iter().map(|c| c.into_program(Value::Unit)).collect();
        let program = self.rounds(moves, self.phases.iter().position(|other| std::ptr::eq(other, phase)), question);
        self.code_size.fetch_add(program.temps.len(), Relaxed);
        Some(Compiled { cost: 0, function: ludii_engine::Function::new(program, self.tier) })
    }

    /// `moves` are those of each player, the first player's first.
    fn rounds(&self, moves: Vec<Program>, phase: Option<usize>, question: u16) -> Program {
        let b = Builder::new(self.set_width(), Passes::NONE);
        b.repeat(Place::default(), |exit| {
            let mover = b.load(MOVER, 0);
            b.scope(|made| {
                for (player, program) in (1..).zip(moves) {
                    b.when(b.eq(mover, player), || {
                        if let Some(phase) = phase.filter(|_| self.phases.len() > 1) {
                            b.leave_if(b.ne(b.load(PHASES, player - 1), phase as i32), exit);
                        }
                        b.include(program);
                        b.leave(made);
                    });
                }
                b.leave(exit);
            });
            b.leave_if(b.not(b.below(b.load(MOVES, 0), b.load(RUN_END, 0))), exit);
            b.leave_if(b.eq(b.load(ACTIVE, 0), 0), exit);
            // It stays negative after a fault.
            b.leave_if(b.lt(b.load(FUEL, 0), 0), exit);
            if self.traits.asks {
                b.leave_if(b.ne(b.load(QUESTION, 0), i32::from(question)), exit);
            }
            b.store(RESERVE, 0, Value::Word(FULL_TANK as u64));
        });
        b.finish(())
    }
}
