//! Gives each part of an unordered loop's body a loop of its own, which can then be masked, shifted or deferred alone.
//!
//! The parts are the effects of the body, and those of the branches and unordered loops in it. The code that leads to
//! them is repeated, so it has to be cheap.

use std::cell::Cell;

use super::Passes;
use super::analysis::Analysis;
use super::rewrite::{Rewriter, Rule};
use crate::ir::writes::Writes;
use crate::ir::{Block, Inst, Op, Program, Type, Value};

const MOST_PARTS: usize = 48;

/// The deepest that a part lies.
const DEEPEST: usize = 24;

/// How many instructions may be repeated, besides as many as the program has.
const ALLOWANCE: usize = 2000;

pub(super) fn run(program: &Program, passes: Passes) -> Program {
    Rewriter::new(program, passes).run(&Split { allowance: Cell::new(ALLOWANCE + program.temps.len()) })
}

/// Whether an operation is an unordered loop that may have several parts.
pub(super) fn may_apply(op: &Op) -> bool {
    matches!(op, Op::Each(each) if !each.is_ordered && forks(&each.body))
}

fn forks(block: &Block) -> bool {
    let ops = block.insts.iter().map(|inst| &inst.op);
    let mut ways =
        ops.flat_map(|op| op.children().filter(|block| !block.insts.is_empty()).map(move |block| (op, block)));
    ways.next()
        .is_some_and(|(op, block)| ways.next().is_some() || matches!(op, Op::If(..) | Op::Each(_)) && forks(block))
}

struct Split {
    allowance: Cell<usize>,
}

/// An effect on the way to a part, and which of its blocks the way goes on in. Without one, it is the part.
type Turn<'a> = (&'a Inst, Option<usize>);

impl<'a> Rule<'a> for Split {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        let each = match &inst.op {
            Op::Each(each) if !each.is_ordered => each,
            _ => return rewriter.copy(self, inst),
        };
        let writes = rewriter.analysis.summary_of(&each.body).lasting;
        let mut parts = Parts { rewriter, of_loop: inst, writes, ways: Vec::new(), cost: 0 };
        if !parts.writes.touches_memory() {
            parts.search(&each.body, &mut Vec::new(), 0);
        }
        if !(2..=MOST_PARTS).contains(&parts.ways.len()) || parts.cost > self.allowance.get() {
            return rewriter.copy(self, inst);
        }
        self.allowance.update(|allowance| allowance - parts.cost);
        for way in &parts.ways {
            rewriter.each(each, rewriter.value(each.set), || parts.emit(self, &each.body, way));
        }
        Value::Unit
    }
}

struct Parts<'p, 'a> {
    rewriter: &'p Rewriter<'a>,
    of_loop: &'a Inst,
    writes: Writes,
    ways: Vec<Vec<Turn<'a>>>,
    cost: usize,
}

impl<'a> Parts<'_, 'a> {
    fn analysis(&self) -> &Analysis<'a> {
        &self.rewriter.analysis
    }

    fn is_effect(&self, inst: &Inst) -> bool {
        self.analysis().summary(inst).has_effect_beyond(self.analysis().position(self.of_loop.result))
    }

    /// The size of the code that the effects of a block share, if they can be taken apart.
    fn shared_size(&self, block: &Block) -> Option<usize> {
        let size = |inst: &Inst| {
            let summary = self.analysis().summary(inst);
            if self.is_effect(inst) {
                let is_part = inst.op.children().next().is_some();
                (is_part && self.rewriter.program.temps[inst.result.0 as usize] == Type::Unit).then_some(1)
            } else {
                let is_cheap = !summary.has_call && !summary.has_loop && summary.earliest_break == u32::MAX;
                let is_steady = match inst.op {
                    Op::Get(_) => !self.writes.spoils(&inst.op),
                    _ => summary.earliest_get == u32::MAX && summary.earliest_set == u32::MAX,
                };
                (is_cheap && is_steady).then_some(summary.size)
            }
        };
        block.insts.iter().map(size).sum()
    }

    fn search(&mut self, block: &'a Block, way: &mut Vec<Turn<'a>>, size: usize) {
        let effects = self.analysis().effects(block, self.of_loop);
        if effects.is_empty() || self.ways.len() > MOST_PARTS {
            return;
        }
        let Some(shared) = self.shared_size(block).filter(|_| way.len() < DEEPEST) else {
            return self.add(way.clone(), size);
        };
        for inst in effects {
            if matches!(&inst.op, Op::If(..)) || matches!(&inst.op, Op::Each(each) if !each.is_ordered) {
                for (index, block) in inst.op.children().enumerate() {
                    way.push((inst, Some(index)));
                    self.search(block, way, size + shared);
                    way.pop();
                }
            } else {
                self.add([&way[..], &[(inst, None)]].concat(), size + shared);
            }
        }
    }

    fn add(&mut self, way: Vec<Turn<'a>>, size: usize) {
        self.ways.push(way);
        self.cost += size;
    }

    fn emit(&self, rule: &Split, block: &'a Block, way: &[Turn<'a>]) {
        let (rewriter, builder) = (self.rewriter, &self.rewriter.builder);
        let [(effect, index), rest @ ..] = way else { return rule.insts(rewriter, &block.insts) };
        let before = block.insts.iter().take_while(|inst| inst.result != effect.result);
        before.filter(|inst| !self.is_effect(inst)).for_each(|inst| rewriter.emit(rule, inst));
        match (&effect.op, *index) {
            (Op::If(condition, arms), Some(arm)) => {
                let condition = builder.eq(rewriter.value(*condition), arm == 0);
                builder.when(condition, || self.emit(rule, &arms[arm], rest));
            }
            (Op::Each(each), Some(_)) => {
                rewriter.each(each, rewriter.value(each.set), || self.emit(rule, &each.body, rest))
            }
            _ => rewriter.emit(rule, effect),
        }
    }
}
