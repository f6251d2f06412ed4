//! Moves the code that decides whether one offer is made into that offer, so that it runs only for what is drawn.
//!
//! An offer that fails its test is withdrawn, which leaves the draw uniform among the others. The whole body of a loop is
//! always deferred, since the loop then becomes one group. Other code is if it calls or loops.

use std::cell::Cell;

use super::Passes;
use super::analysis::Analysis;
use super::rewrite::{Rewriter, Rule};
use crate::ir::{Inst, Op, Program, Type, Value};

pub(super) fn run(program: &Program, passes: Passes) -> Program {
    Rewriter::new(program, passes).run(&Defer { is_settled: Cell::new(false) })
}

struct Defer {
    /// Whether nothing writes to memory between the end of the current code and the draw.
    is_settled: Cell<bool>,
}

impl Defer {
    fn with<T>(&self, is_settled: bool, emit: impl FnOnce() -> T) -> T {
        let outer = self.is_settled.replace(is_settled);
        let result = emit();
        self.is_settled.set(outer);
        result
    }
}

impl<'a> Rule<'a> for Defer {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        let is_settled = self.is_settled.get() && !rewriter.analysis.summary(inst).writes.touches_memory();
        match &inst.op {
            Op::Choose(_) => self.with(true, || rewriter.copy(self, inst)),
            Op::Each(each) if is_settled && deferrable(rewriter, &each.body.insts) == Some(0) => {
                rewriter.each(each, rewriter.value(each.set), || defer(rewriter, &each.body.insts));
                Value::Unit
            }
            Op::Each(_) | Op::Loop(..) => self.with(is_settled, || rewriter.copy(self, inst)),
            _ => rewriter.copy(self, inst),
        }
    }

    fn insts(&self, rewriter: &Rewriter<'a>, insts: &'a [Inst]) {
        let analysis = &rewriter.analysis;
        let last_write = insts.iter().rposition(|inst| analysis.summary(inst).writes.touches_memory());
        let mut done = 0;
        for (index, inst) in insts.iter().enumerate().filter(|(_, inst)| analysis.summary(inst).offers > 0) {
            let is_settled = self.is_settled.get() && last_write.is_none_or(|write| write <= index);
            let is_costly = |inst: &Inst| analysis.summary(inst).has_call || analysis.summary(inst).has_loop;
            let start =
                is_settled.then(|| deferrable(rewriter, &insts[done..=index])).flatten().map(|start| done + start);
            let start = start.filter(|&start| insts[start..=index].iter().any(is_costly));
            insts[done..start.unwrap_or(index)].iter().for_each(|inst| rewriter.emit(self, inst));
            match start {
                Some(start) => defer(rewriter, &insts[start..=index]),
                None => self.with(is_settled, || rewriter.emit(self, inst)),
            }
            done = index + 1;
        }
        insts[done..].iter().for_each(|inst| rewriter.emit(self, inst));
    }
}

/// Where the longest run at the end of some instructions begins that does nothing but lead to one offer.
fn deferrable(rewriter: &Rewriter<'_>, insts: &[Inst]) -> Option<usize> {
    let (analysis, last) = (&rewriter.analysis, insts.last()?);
    if !offers_once(analysis, last) || rewriter.program.temps[last.result.0 as usize] != Type::Unit {
        return None;
    }
    let (end, mut earliest, mut start) = (analysis.end(last), u32::MAX, None);
    for (index, inst) in insts.iter().enumerate().rev() {
        let (summary, position) = (analysis.summary(inst), analysis.position(inst.result));
        let is_needed_later = match inst.op {
            Op::Set(local, _) => analysis.life(local).end > end,
            _ => analysis.last_use(inst.result) > end,
        };
        if is_needed_later || summary.acts || summary.offers > usize::from(index + 1 == insts.len()) {
            break;
        }
        earliest = earliest.min(summary.earliest_get).min(summary.earliest_set).min(summary.earliest_break);
        if earliest >= position {
            start = Some(index);
        }
    }
    start
}

fn offers_once(analysis: &Analysis<'_>, inst: &Inst) -> bool {
    analysis.summary(inst).offers == 1
        && match &inst.op {
            Op::Offer(_) => true,
            Op::Each(_) | Op::Loop(..) => false,
            op => op.children().flat_map(|block| &block.insts).any(|inst| offers_once(analysis, inst)),
        }
}

fn defer<'a>(rewriter: &Rewriter<'a>, insts: &'a [Inst]) {
    rewriter.builder.offer(|| Drawn.insts(rewriter, insts));
}

/// The rule for code whose offer has been drawn.
struct Drawn;

impl<'a> Rule<'a> for Drawn {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        let Op::Offer(block) = &inst.op else { return rewriter.copy(self, inst) };
        rewriter.block(self, block)
    }
}
