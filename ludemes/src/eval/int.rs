//! Expressions that yield an integer.

use ludii_lang::{Kind, Node};

use super::{Closure, Runner};
use crate::declare::args::{Arg, Class};
use crate::declare::types::Type;
use crate::optimise::{Pass, fusing};
use crate::prelude::*;

/// No site, no piece or no value.
pub(crate) const OFF: i32 = -1;
/// The place just past the last site of a track.
pub(crate) const END: i32 = -2;
pub(crate) const INFINITY: i32 = 1_000_000_000;

keywords! {
    enum Constant = "constant" { Off, End, Undefined, Infinity }
}

#[derive(Clone)]
pub(crate) struct Int {
    pub(crate) op: IntOp,
    run: Runner<Self, i32>,
    /// The same, without the metering that `run` may add.
    code: Runner<Self, i32>,
    /// The ticks of fuel that one evaluation takes, besides those of its operands.
    pub(crate) cost: u32,
    pub(crate) reads: Reads,
    pub(crate) span: Span,
}

#[derive(Clone)]
#[repr(u8)]
pub(crate) enum IntOp {
    Const(i32),
    Bound(Binding),
    Mover,
    Next,
    LastFrom,
    LastTo,
    Var(Var),
    /// Something about the top piece on a site; 0 off the board.
    Field(Field, Space, Box<Int>),
    /// The component at the bottom of a site, which in a game without stacks is the only one; 0 off the board.
    Bottom(Space, Box<Int>),
    /// An entry of a table; `Off` for a key outside it.
    Table(Box<Int>, Arc<[i32]>),
    Add(Box<[Int; 2]>),
    Subtract(Box<[Int; 2]>),
    If(Box<(Bool, Int, Int)>),
    /// The number of sites in a region.
    Count(Box<Region>),
    /// A count that may stop once it has reached a bound, and then gives any number that is not below it.
    Tally(Tally),
    Custom(Closure<i32>),
}

/// The code of a count, which is given the bound.
pub(crate) type Tally = Arc<dyn Fn(&mut Ctx, i32) -> i32 + Send + Sync>;

/// One of the numbers that make up a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Field {
    What,
    Who,
    State,
    Value,
    Rotation,
    /// The size of the pile, or the height of the stack.
    Count,
}

impl Field {
    #[inline]
    pub(crate) fn of(self, piece: Piece) -> i32 {
        match self {
            Self::What => piece.what.into(),
            Self::Who => piece.who.into(),
            Self::State => piece.state.into(),
            Self::Value => piece.value,
            Self::Rotation => piece.rotation.into(),
            Self::Count => piece.count.into(),
        }
    }
}

impl IntOp {
    fn runner(&self) -> Runner<Int, i32> {
        match self {
            Self::Const(_) | Self::Bound(_) => |node, ctx| node.eval(ctx),
            Self::Mover => |_, ctx| ctx.mover(),
            Self::Next => |_, ctx| ctx.state.turn.next.into(),
            Self::LastFrom => |_, ctx| ctx.state.turn.last.from,
            Self::LastTo => |_, ctx| ctx.state.turn.last.to,
            Self::Var(_) => runner!(Self::Var(var), ctx => ctx.state.get(*var)),
            Self::Field(..) => runner!(Self::Field(field, space, site), ctx => {
                let site = site.eval(ctx);
                field.of(ctx.piece(*space, site))
            }),
            Self::Bottom(..) => runner!(Self::Bottom(space, site), ctx => {
                let site = site.eval(ctx);
                ctx.piece_at(*space, site, 0).what.into()
            }),
            Self::Table(..) => {
                runner!(Self::Table(key, table), ctx => table.get(key.eval(ctx) as usize).copied().unwrap_or(OFF))
            }
            Self::Add(_) => runner!(Self::Add(terms), ctx => terms[0].eval(ctx).wrapping_add(terms[1].eval(ctx))),
            Self::Subtract(_) => {
                runner!(Self::Subtract(terms), ctx => terms[0].eval(ctx).wrapping_sub(terms[1].eval(ctx)))
            }
            Self::If(_) => {
                runner!(Self::If(parts), ctx => if parts.0.eval(ctx) { &parts.1 } else { &parts.2 }.eval(ctx))
            }
            Self::Count(_) => runner!(Self::Count(region), ctx => region.count(ctx) as i32),
            Self::Tally(_) => runner!(Self::Tally(count), ctx => count(ctx, i32::MAX)),
            Self::Custom(_) => runner!(Self::Custom(rule), ctx => rule(ctx)),
        }
    }

    pub(crate) fn is_leaf(&self) -> bool {
        matches!(
            self,
            Self::Const(_) | Self::Bound(_) | Self::Mover | Self::Next | Self::LastFrom | Self::LastTo | Self::Var(_)
        )
    }

    /// What the operation reads besides its operands.
    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Bound(binding) => (*binding).into(),
            Self::Mover => Reads::MOVER,
            Self::Next => Reads::NEXT,
            Self::LastFrom | Self::LastTo => Reads::STATE | Reads::LAST_MOVE,
            Self::Var(_) | Self::Field(..) | Self::Bottom(..) | Self::Tally(_) => Reads::STATE,
            _ => Reads::NOTHING,
        }
    }
}

impl Int {
    pub(crate) fn new(builder: &Builder, op: IntOp, reads: Reads) -> Self {
        let fused = fusing::number(&op).filter(|_| builder.game.passes.has(Pass::Fusing));
        let code = fused.unwrap_or_else(|| op.runner());
        let metered = |node: &Self, ctx: &mut Ctx| ctx.metered(node.span, |ctx| (node.code)(node, ctx));
        Self {
            run: if builder.game.meter.is_some() { metered } else { code },
            code,
            op,
            cost: builder.cost(),
            reads,
            span: builder.span(),
        }
    }

    #[inline(always)]
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> i32 {
        match self.op {
            IntOp::Const(value) => value,
            IntOp::Bound(binding) => ctx.bound[binding],
            IntOp::Mover => ctx.mover(),
            _ if ctx.charge(self.cost as usize, &self.span) => (self.run)(self, ctx),
            _ => OFF,
        }
    }

    /// The value, if it is known before play.
    pub(crate) fn constant(&self) -> Option<i32> {
        if let IntOp::Const(value) = self.op { Some(value) } else { None }
    }

    /// Whether this is just the value of `binding`.
    pub(crate) fn is(&self, binding: Binding) -> bool {
        matches!(self.op, IntOp::Bound(bound) if bound == binding)
    }
}

impl Class for Int {
    const NAME: &'static str = "int";
    const LITERALS: &'static [Type] = &[Type::Integer, Constant::TYPE];

    fn literal(builder: &mut Builder, node: &Node) -> Built<Self> {
        let value = match node.kind {
            Kind::Int(value) => value,
            _ => match Constant::build(builder, node)? {
                Constant::Off | Constant::Undefined => OFF,
                Constant::End => END,
                Constant::Infinity => INFINITY,
            },
        };
        Ok(builder.constant(value))
    }

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        let reads = if self.op.is_leaf() { self.op.reads() } else { builder.all_reads() | self.reads };
        Ok(builder.fold_int(Self { reads, span: builder.span(), ..self }))
    }
}

/// An integer that has to be known before play.
impl Arg for i32 {
    const TYPE: Type = Int::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        let int = Int::build(builder, node)?;
        int.constant().map_or_else(|| builder.known(int.reads, node.span, |ctx| int.eval(ctx)), Ok)
    }
}
