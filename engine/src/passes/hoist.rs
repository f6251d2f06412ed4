//! Moves what is the same in every round of a loop in front of it.
//!
//! Offers and blocks that break out are left alone, since they run once at most.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::Passes;
use super::rewrite::{Rewriter, Rule};
use crate::ir::writes::Writes;
use crate::ir::{Block, Inst, Op, Program, Temp, Value};

/// A call leaves a loop only under a test that the loop has a round. That hides the loop from passes over loops around it,
/// so calls leave inner loops only if `is_final`.
pub(super) fn run(program: &Program, passes: Passes, is_final: bool) -> Program {
    Rewriter::new(program, passes).run(&Hoist { is_final, is_hoisted: vec![Cell::new(false); program.temps.len()] })
}

/// Whether an operation is a loop with a call, or a read of a local that it does not set. Other passes see through the
/// rest of what is invariant by themselves.
pub(super) fn hides_invariant(op: &Op) -> bool {
    let (mut has_call, mut read, mut written) = (false, FxHashSet::default(), FxHashSet::default());
    if let Op::Each(each) = op {
        each.body.visit_insts(&mut |inst| match inst.op {
            Op::Call(..) => has_call |= !inst.op.is_call_with_effect(),
            Op::Get(local) => _ = read.insert(local),
            Op::Set(local, _) => _ = written.insert(local),
            _ => {}
        });
    }
    has_call || !read.is_subset(&written)
}

struct Hoist {
    is_final: bool,
    is_hoisted: Vec<Cell<bool>>,
}

impl<'a> Rule<'a> for Hoist {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        let body = match &inst.op {
            _ if self.is_hoisted[inst.result.0 as usize].get() => return rewriter.value(Value::Temp(inst.result)),
            Op::Each(each) => &each.body,
            Op::Loop(body, _) => body,
            _ => return rewriter.copy(self, inst),
        };
        let (analysis, builder) = (&rewriter.analysis, &rewriter.builder);
        let mover = Mover {
            hoist: self,
            rewriter,
            start: analysis.position(inst.result),
            writes: analysis.summary_of(body).lasting,
        };
        mover.block(body);
        let always_run = body.insts.iter().take_while(|inst| analysis.summary(inst).earliest_break == u32::MAX);
        let is_movable_call = |inst: &&Inst| {
            matches!(inst.op, Op::Call(..)) && !inst.op.is_call_with_effect() && mover.is_invariant(inst)
        };
        let mut calls = always_run.filter(is_movable_call).peekable();
        if body.breaks() || !(self.is_final || builder.loop_depth() == 0) || calls.peek().is_none() {
            return rewriter.copy(self, inst);
        }
        let has_round = match &inst.op {
            Op::Each(each) => builder.not(builder.is_empty(rewriter.value(each.set))),
            _ => true.into(),
        };
        builder.when(has_round, || {
            calls.for_each(|call| mover.take(call));
            mover.block(body);
            rewriter.copy(self, inst);
        });
        Value::Unit
    }
}

struct Mover<'m, 'a> {
    hoist: &'m Hoist,
    rewriter: &'m Rewriter<'a>,
    start: u32,
    writes: Writes,
}

impl<'a> Mover<'_, 'a> {
    fn is_invariant(&self, inst: &Inst) -> bool {
        let is_hoisted = |temp: Temp| self.hoist.is_hoisted[temp.0 as usize].get();
        let is_ready = |value: Value| {
            self.rewriter.analysis.is_before(value, self.start) || value.as_temp().is_some_and(is_hoisted)
        };
        !is_hoisted(inst.result) && !self.writes.spoils(&inst.op) && inst.op.inputs().into_iter().all(is_ready)
    }

    fn take(&self, inst: &'a Inst) {
        self.rewriter.emit(self.hoist, inst);
        self.hoist.is_hoisted[inst.result.0 as usize].set(true);
    }

    fn block(&self, block: &'a Block) {
        if block.breaks() {
            return;
        }
        for inst in &block.insts {
            match &inst.op {
                Op::Offer(_) | Op::Choose(_) => {}
                op if op.is_speculable() && self.is_invariant(inst) => self.take(inst),
                op => op.children().for_each(|block| self.block(block)),
            }
        }
    }
}
