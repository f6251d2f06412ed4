//! Expressions that generate moves.

use super::Closure;
use crate::declare::args::Class;
use crate::play::move_list::Frame;
use crate::prelude::*;

#[derive(Clone)]
pub(crate) struct Moves {
    pub(crate) op: MovesOp,
    /// What follows each of the moves.
    pub(crate) then: Option<Then>,
    pub(crate) reads: Reads,
    pub(crate) span: Span,
}

#[derive(Clone)]
pub(crate) enum MovesOp {
    /// The moves of every part.
    All(Box<[Moves]>),
    If(Box<(Bool, Moves, Option<Moves>)>),
    /// The moves of the first part that has any.
    Priority(Box<[Moves]>),
    Custom(Closure<()>),
}

/// A rule that is evaluated after a move, and all of whose moves are then applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Then(pub(crate) u32);

class!(Then = "then");

pub(crate) struct Consequence {
    pub(crate) moves: Moves,
    /// In a simultaneous game, whether it waits until every player's move is applied.
    pub(crate) after_all_moves: bool,
}

impl Moves {
    /// Emits the moves.
    #[inline]
    pub(crate) fn generate(&self, ctx: &mut Ctx) {
        match self.then {
            None => self.op.generate(ctx),
            Some(then) => ctx.framed(Frame::Then(then), |ctx| self.op.generate(ctx)),
        }
    }
}

impl MovesOp {
    fn generate(&self, ctx: &mut Ctx) {
        match self {
            Self::All(parts) => {
                for part in parts {
                    if ctx.enough() {
                        break;
                    }
                    part.generate(ctx);
                }
            }
            Self::If(parts) => {
                if parts.0.eval(ctx) {
                    parts.1.generate(ctx);
                } else if let Some(otherwise) = &parts.2 {
                    otherwise.generate(ctx);
                }
            }
            Self::Priority(parts) => {
                for part in parts {
                    if ctx.yields(|ctx| part.generate(ctx)) {
                        break;
                    }
                }
            }
            Self::Custom(rule) => rule(ctx),
        }
    }
}

impl Class for Moves {
    const NAME: &'static str = "moves";

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        Ok(Self { reads: builder.all_reads() | self.reads, ..self })
    }
}
