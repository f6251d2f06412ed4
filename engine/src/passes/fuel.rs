//! Makes loops burn fuel, and end when there is no more.
//!
//! A round pays when it comes to its end. One that breaks out is covered by the loop or the function around it, whose price
//! has a share for all the instructions inside.

use super::Runtime;
use super::rewrite::{Rewriter, Rule};
use crate::ir::{Block, Builder, Each, Label, Op, Place, Program, Type, Value};

/// The most that is paid at once, which keeps the count of fuel from wrapping.
const MOST_TICKS: usize = 1 << 24;

impl Program {
    /// The ticks for one call, besides those that its loops pay themselves.
    pub fn price(&self) -> usize {
        self.price_of(&self.body) as usize
    }

    /// The ticks for running a block once.
    pub(super) fn price_of(&self, block: &Block) -> i32 {
        (1 + self.weight(block) / 2).min(MOST_TICKS) as i32
    }

    /// The simple operations on the longest way through a block.
    fn weight(&self, block: &Block) -> usize {
        let weights = block.insts.iter().map(|inst| {
            let is_set = |value| self.type_of(value) == Type::Set;
            let is_wide = is_set(Value::Temp(inst.result)) || inst.op.inputs().into_iter().any(is_set);
            let inside = inst.op.children().map(|child| self.weight(child)).max().unwrap_or(0);
            let own = match inst.op {
                Op::Call(..) => 6,
                Op::Loop(..) | Op::Each(_) => 1 + inside / 4,
                _ => 1 + inside,
            };
            own + if is_wide { self.width / 2 } else { 0 }
        });
        weights.sum()
    }
}

/// Burns fuel, and leaves a scope if the machine will give no more.
pub(super) fn pay(builder: &Builder, runtime: &Runtime, ticks: Value, place: Place, exit: Label) {
    let left = builder.sub(builder.load(runtime.fuel, 0), ticks);
    builder.store(runtime.fuel, 0, left);
    builder.when(builder.lt(left, 0), || {
        let goes_on = builder.call(&runtime.refill, &[Value::Int(place.0 as i32)]);
        builder.leave_if(builder.not(goes_on), exit);
    });
}

pub(super) fn lower_loop<'a>(
    rewriter: &Rewriter<'a>,
    rule: &impl Rule<'a>,
    runtime: &Runtime,
    body: &'a Block,
    place: Place,
) {
    let builder = &rewriter.builder;
    let ticks = rewriter.program.price_of(body);
    builder.repeat(place, |exit| {
        rewriter.block(rule, body);
        pay(builder, runtime, ticks.into(), place, exit);
    });
}

pub(super) fn lower_each<'a>(rewriter: &Rewriter<'a>, rule: &impl Rule<'a>, runtime: &Runtime, each: &'a Each) {
    let (builder, set) = (&rewriter.builder, rewriter.value(each.set));
    let summary = rewriter.analysis.summary_of(&each.body);
    let ticks = rewriter.program.price_of(&each.body);
    let pays_ahead = !summary.has_loop && !summary.has_call && 64 * builder.width() <= MOST_TICKS / ticks as usize;
    builder.scope(|exit| {
        if pays_ahead {
            pay(builder, runtime, builder.mul(builder.count(set), ticks), each.place, exit);
        }
        builder.each(each.place, set, each.is_ordered, |member| {
            rewriter.round(rule, each, member);
            if !pays_ahead {
                pay(builder, runtime, ticks.into(), each.place, exit);
            }
        });
    });
}
