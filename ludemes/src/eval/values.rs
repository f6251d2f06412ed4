//! Expressions that yield a list of integers, a fraction or a range.

use ludii_lang::{Kind, Node};

use super::Closure;
use crate::declare::args::{Arg, Class, unfit};
use crate::declare::types::Type;
use crate::prelude::*;

/// A list of integers, in order and with repeats.
pub(crate) type Values = SmallVec<[i32; 12]>;

#[derive(Clone)]
pub(crate) struct Ints {
    pub(crate) rule: Closure<Values>,
    pub(crate) reads: Reads,
    /// The ticks of fuel that one evaluation takes, besides those of its operands.
    pub(crate) cost: u32,
    pub(crate) span: Span,
}

impl Ints {
    #[inline]
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> Values {
        let values = if ctx.charge(self.cost as usize, &self.span) { (self.rule)(ctx) } else { Values::new() };
        ctx.charge(2 * values.len(), &self.span);
        values
    }
}

impl Class for Ints {
    const NAME: &'static str = "ints";
    const LITERALS: &'static [Type] = &[<Vec<Int>>::TYPE];

    fn literal(builder: &mut Builder, node: &Node) -> Built<Self> {
        let items = <Vec<Int>>::build(builder, node)?;
        Ok(builder.pure_ints(move |ctx| items.iter().map(|item| item.eval(ctx)).collect()))
    }

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        Ok(builder.fold_ints(Self { reads: builder.all_reads() | self.reads, ..self }))
    }
}

/// Single precision, because the coordinates of Ludii's boards are, and sites are numbered by them.
#[derive(Clone)]
pub(crate) struct Float {
    pub(crate) rule: Closure<f32>,
    /// The ticks of fuel that one evaluation takes, besides those of its operands.
    pub(crate) cost: u32,
    pub(crate) reads: Reads,
}

impl Float {
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> f32 {
        if ctx.spend(4 * self.cost as usize) { (self.rule)(ctx) } else { 0.0 }
    }
}

impl Class for Float {
    const NAME: &'static str = "float";
    const LITERALS: &'static [Type] = &[Type::Decimal, Type::Integer];

    fn literal(builder: &mut Builder, node: &Node) -> Built<Self> {
        let value = match node.kind {
            Kind::Float(value) => value as f32,
            Kind::Int(value) => value as f32,
            _ => return Err(unfit(node)),
        };
        Ok(builder.pure_float(move |_| value))
    }

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        Ok(Self { reads: builder.all_reads() | self.reads, ..self })
    }
}

/// A fraction that has to be known before play.
impl Arg for f32 {
    const TYPE: Type = Float::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        let float = Float::build(builder, node)?;
        builder.known(float.reads, node.span, |ctx| float.eval(ctx))
    }
}

/// The integers from `min` to `max`, both included.
#[derive(Clone)]
pub(crate) struct Range {
    pub(crate) min: Int,
    /// `None` where the range is the one value `min`.
    pub(crate) max: Option<Int>,
}

impl Range {
    #[inline]
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> (i32, i32) {
        let min = self.min.eval(ctx);
        (min, self.max.as_ref().map_or(min, |max| max.eval(ctx)))
    }
}

class!(Range = "range");
