//! Expressions that yield true or false.

use ludii_lang::Node;

use super::Closure;
use crate::declare::args::{Arg, Class};
use crate::declare::types::Type;
use crate::prelude::*;

keywords! {
    enum Truth = "truth" { True, False }
}

#[derive(Clone)]
pub(crate) struct Bool {
    pub(crate) op: BoolOp,
    pub(crate) reads: Reads,
    pub(crate) span: Span,
}

#[derive(Clone)]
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
}

impl BoolOp {
    /// What the operation reads besides its operands.
    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Empty(..) | Self::Occupied(..) | Self::Enemy(_) | Self::Friend(_) => Reads::STATE,
            _ => Reads::NOTHING,
        }
    }
}

impl Bool {
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> bool {
        match &self.op {
            BoolOp::Const(value) => *value,
            BoolOp::Not(operand) => !operand.eval(ctx),
            BoolOp::All(operands) => operands.iter().all(|operand| operand.eval(ctx)),
            BoolOp::Any(operands) => operands.iter().any(|operand| operand.eval(ctx)),
            BoolOp::If(parts) => if parts[0].eval(ctx) { &parts[1] } else { &parts[2] }.eval(ctx),
            BoolOp::Compare(comparison, sides) => comparison.holds(sides[0].eval(ctx), sides[1].eval(ctx)),
            BoolOp::Empty(space, site) => {
                space.slot(site.eval(ctx)).is_some_and(|slot| ctx.state.pieces.top(slot).count == 0)
            }
            BoolOp::Occupied(space, site) => {
                let site = site.eval(ctx);
                ctx.piece(*space, site).what != 0
            }
            BoolOp::Enemy(owner) => {
                let owner = owner.eval(ctx);
                ctx.is_enemy(owner)
            }
            BoolOp::Friend(owner) => {
                let owner = owner.eval(ctx);
                ctx.is_friend(owner)
            }
            BoolOp::In(parts) => {
                let site = parts.0.eval(ctx);
                parts.1.contains(ctx, site)
            }
            BoolOp::Custom(rule) => rule(ctx),
        }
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
