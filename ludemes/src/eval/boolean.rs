//! Expressions that yield true or false.

use std::sync::OnceLock;

use ludii_lang::Node;

use super::{Closure, Runner};
use crate::declare::args::{Arg, Class};
use crate::declare::types::Type;
use crate::optimise::masking::Filter;
use crate::optimise::{Pass, fusing};
use crate::prelude::*;

keywords! {
    enum Truth = "truth" { True, False }
}

#[derive(Clone)]
pub(crate) struct Bool {
    pub(crate) op: BoolOp,
    run: Runner<Self, bool>,
    /// The same, without the metering that `run` may add.
    code: Runner<Self, bool>,
    /// The condition as a test of bitsets, once it has been used as a filter.
    pub(crate) as_filter: OnceLock<Option<Arc<Filter>>>,
    /// The ticks of fuel that one evaluation takes, besides those of its operands.
    pub(crate) cost: u32,
    pub(crate) reads: Reads,
    pub(crate) span: Span,
}

#[derive(Clone)]
#[repr(u8)]
pub(crate) enum BoolOp {
    Const(bool),
    Not(Box<Bool>),
    All(Box<[Bool]>),
    Any(Box<[Bool]>),
    If(Box<[Bool; 3]>),
    Compare(Comparison, Box<[Int; 2]>),
    /// A site exists and holds nothing.
    Empty(Space, Box<Int>),
    /// A site holds a piece.
    Occupied(Space, Box<Int>),
    /// An owner is against the mover.
    Enemy(Box<Int>),
    /// An owner is the mover or on the mover's side.
    Friend(Box<Int>),
    In(Box<(Int, Region)>),
    /// A test for threats, which is false inside another.
    Threatened(Closure<bool>),
    Custom(Closure<bool>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Different,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    #[inline]
    pub(crate) fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Different => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    /// The comparison that says the same with its sides exchanged.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::Different => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }
}

impl BoolOp {
    fn runner(&self) -> Runner<Bool, bool> {
        match self {
            Self::Const(true) => |_, _| true,
            Self::Const(false) => |_, _| false,
            Self::Not(_) => runner!(Self::Not(operand), ctx => !operand.eval(ctx)),
            Self::All(_) => runner!(Self::All(operands), ctx => operands.iter().all(|operand| operand.eval(ctx))),
            Self::Any(_) => runner!(Self::Any(operands), ctx => operands.iter().any(|operand| operand.eval(ctx))),
            Self::If(_) => {
                runner!(Self::If(parts), ctx => if parts[0].eval(ctx) { &parts[1] } else { &parts[2] }.eval(ctx))
            }
            Self::Compare(..) => {
                runner!(Self::Compare(test, sides), ctx => test.holds(sides[0].eval(ctx), sides[1].eval(ctx)))
            }
            Self::Empty(..) => runner!(Self::Empty(space, site), ctx => {
                space.slot(site.eval(ctx)).is_some_and(|slot| ctx.state.pieces.top(slot).count == 0)
            }),
            Self::Occupied(..) => runner!(Self::Occupied(space, site), ctx => {
                let site = site.eval(ctx);
                ctx.piece(*space, site).what != 0
            }),
            Self::Enemy(_) => runner!(Self::Enemy(owner), ctx => {
                let owner = owner.eval(ctx);
                ctx.is_enemy(owner)
            }),
            Self::Friend(_) => runner!(Self::Friend(owner), ctx => {
                let owner = owner.eval(ctx);
                ctx.is_friend(owner)
            }),
            Self::In(_) => runner!(Self::In(parts), ctx => {
                let site = parts.0.eval(ctx);
                parts.1.contains(ctx, site)
            }),
            Self::Threatened(_) => runner!(Self::Threatened(rule), ctx => !ctx.testing_threats && rule(ctx)),
            Self::Custom(_) => runner!(Self::Custom(rule), ctx => rule(ctx)),
        }
    }

    /// What the operation reads besides its operands.
    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Empty(..) | Self::Occupied(..) | Self::Enemy(_) | Self::Friend(_) | Self::Threatened(_) => {
                Reads::STATE
            }
            _ => Reads::NOTHING,
        }
    }
}

impl Bool {
    pub(crate) fn new(builder: &Builder, op: BoolOp, reads: Reads) -> Self {
        let fused = fusing::condition(&op).filter(|_| builder.game.passes.has(Pass::Fusing));
        let code = fused.unwrap_or_else(|| op.runner());
        let metered = |node: &Self, ctx: &mut Ctx| ctx.metered(node.span, |ctx| (node.code)(node, ctx));
        Self {
            run: if builder.game.meter.is_some() { metered } else { code },
            code,
            as_filter: OnceLock::new(),
            cost: if matches!(op, BoolOp::Const(_)) { 1 } else { builder.cost() },
            op,
            reads,
            span: builder.span(),
        }
    }

    #[inline(always)]
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> bool {
        ctx.charge(self.cost as usize, &self.span) && (self.run)(self, ctx)
    }

    /// The conditions that all have to hold for this one to.
    pub(crate) fn conjuncts(&self) -> &[Self] {
        if let BoolOp::All(parts) = &self.op { parts } else { std::slice::from_ref(self) }
    }

    /// The value, if it is known before play.
    pub(crate) fn constant(&self) -> Option<bool> {
        if let BoolOp::Const(value) = self.op { Some(value) } else { None }
    }
}

impl Ctx<'_> {
    /// Evaluates a condition that is true when it is left out.
    #[inline]
    pub(crate) fn allows(&mut self, condition: &Option<Bool>) -> bool {
        condition.as_ref().is_none_or(|condition| condition.eval(self))
    }

    /// Evaluates a condition that is false when it is left out.
    #[inline]
    pub(crate) fn affirms(&mut self, condition: &Option<Bool>) -> bool {
        condition.as_ref().is_some_and(|condition| condition.eval(self))
    }
}

impl Class for Bool {
    const NAME: &'static str = "boolean";
    const LITERALS: &'static [Type] = &[Truth::TYPE];

    fn literal(builder: &mut Builder, node: &Node) -> Built<Self> {
        let truth = Truth::build(builder, node)?;
        Ok(builder.truth(truth == Truth::True))
    }

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        let reads = if self.constant().is_some() { Reads::NOTHING } else { builder.all_reads() | self.reads };
        Ok(builder.fold_bool(Self { reads, span: builder.span(), ..self }))
    }
}

/// A truth that has to be known before play.
impl Arg for bool {
    const TYPE: Type = Bool::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        let boolean = Bool::build(builder, node)?;
        builder.known(boolean.reads, node.span, |ctx| boolean.eval(ctx))
    }
}
