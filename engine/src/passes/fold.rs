//! Copies a program through the builder, which now knows what each loop changes, and simplifies its control.

use std::cell::Cell;

use super::Passes;
use super::rewrite::{Rewriter, Rule};
use crate::ir::{Binary, Block, Each, Inst, Label, Op, Program, Type, Unary, Value};

/// The most levels of nesting that one run adds.
const DEEPEST: u32 = 24;

/// A loop over constants is unrolled if it has no more members than this, and takes no more instructions then.
const MOST_UNROLLED: usize = 8;
const LARGEST_UNROLLED: usize = 96;

/// Also tells whether a loop or a break has become a branch, which another run may simplify.
pub(super) fn run(program: &Program, passes: Passes) -> (Program, bool) {
    let rule = Fold { depth: Cell::new(0), has_branched: Cell::new(false) };
    (Rewriter::new(program, passes).run(&rule), rule.has_branched.get())
}

struct Fold {
    depth: Cell<u32>,
    has_branched: Cell<bool>,
}

impl<'a> Rule<'a> for Fold {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        match &inst.op {
            Op::Scope(label, body) => {
                rewriter.scope(*label, || self.until_end(rewriter, &body.insts, *label));
                Value::Unit
            }
            Op::Each(each) if self.without_loop(rewriter, each) => Value::Unit,
            &Op::Binary(Binary::Contains, set, member) => self.contains(rewriter, inst, set, rewriter.value(member)),
            _ => rewriter.copy(self, inst),
        }
    }

    fn insts(&self, rewriter: &Rewriter<'a>, insts: &'a [Inst]) {
        let mut start = 0;
        for (index, inst) in insts.iter().enumerate() {
            if let Op::If(condition, arms) = &inst.op
                && let Some(blank) = arms.iter().position(|arm| arm.insts.is_empty() && arm.result == Value::Unit)
            {
                let body = || self.insts(rewriter, &arms[1 - blank].insts);
                self.test(rewriter, &insts[start..index], *condition, blank == 1, &body);
                start = index + 1;
            }
        }
        insts[start..].iter().for_each(|inst| rewriter.emit(self, inst));
    }
}

impl<'a> Fold {
    fn may_nest(&self) -> bool {
        self.depth.get() < DEEPEST
    }

    fn nested<T>(&self, emit: impl FnOnce() -> T) -> T {
        self.depth.update(|depth| depth + 1);
        let result = emit();
        self.depth.update(|depth| depth - 1);
        result
    }

    /// Emits some instructions, and then a body that runs if a condition has a value.
    ///
    /// A conjunction that the instructions end with becomes nested branches, so that its value is never made.
    fn test(&self, rewriter: &Rewriter<'a>, insts: &'a [Inst], condition: Value, holds: bool, body: &dyn Fn()) {
        let builder = &rewriter.builder;
        if !builder.is_reachable() {
            return;
        }
        if let [before @ .., last] = insts
            && Value::Temp(last.result) == condition
            && rewriter.analysis.uses(last.result) == 1
            && self.may_nest()
        {
            let fails = |arm: &Block| arm.insts.is_empty() && arm.result == Value::Bool(!holds);
            if let Op::Unary(Unary::Not, opposite) = last.op {
                return self.nested(|| self.test(rewriter, before, opposite, !holds, body));
            } else if let Op::If(first, arms) = &last.op
                && let Some(failing) = arms.iter().position(fails)
            {
                let arm = &arms[1 - failing];
                let second = || self.test(rewriter, &arm.insts, arm.result, holds, body);
                return self.nested(|| self.test(rewriter, before, *first, failing == 1, &second));
            }
        }
        self.insts(rewriter, insts);
        if builder.is_reachable() {
            let condition = rewriter.value(condition);
            builder.when(if holds { condition } else { builder.not(condition) }, body);
        }
    }

    /// Emits instructions behind which a scope ends, with branches in place of the breaks that go there.
    fn until_end(&self, rewriter: &Rewriter<'a>, insts: &'a [Inst], label: Label) {
        let leaves = |insts: &[Inst]| matches!(insts.last(), Some(Inst { op: Op::Break(to), .. }) if *to == label);
        self.has_branched.update(|has| has || leaves(insts));
        let insts = &insts[..insts.len() - usize::from(leaves(insts))];
        let fork = insts.iter().enumerate().find_map(|(index, inst)| match &inst.op {
            Op::If(condition, arms) if rewriter.program.temps[inst.result.0 as usize] == Type::Unit => {
                let is_fork = index + 1 == insts.len() || arms.iter().any(|arm| leaves(&arm.insts));
                is_fork.then_some((index, *condition, arms))
            }
            _ => None,
        });
        let Some((index, condition, arms)) = fork.filter(|_| self.may_nest()) else {
            return self.insts(rewriter, insts);
        };
        let (rest, builder) = (&insts[index + 1..], &rewriter.builder);
        let run = |arm: &'a Block| {
            if rest.is_empty() || leaves(&arm.insts) {
                self.until_end(rewriter, &arm.insts, label);
            } else {
                self.insts(rewriter, &arm.insts);
                self.until_end(rewriter, rest, label);
            }
        };
        self.insts(rewriter, &insts[..index]);
        if builder.is_reachable() {
            self.nested(|| builder.branch(rewriter.value(condition), || run(&arms[0]), || run(&arms[1])));
        }
    }

    /// Emits a loop that has one round at most, or a few that are known, and tells whether it is such a one.
    fn without_loop(&self, rewriter: &Rewriter<'a>, each: &'a Each) -> bool {
        let (builder, set) = (&rewriter.builder, rewriter.value(each.set));
        if each.body.breaks() {
            self.has_branched.set(true);
            builder.when(builder.not(builder.is_empty(set)), || rewriter.round(self, each, builder.first(set)));
            return true;
        }
        let Some(members) = builder.constant_set(set).filter(|members| members.len() <= MOST_UNROLLED) else {
            return false;
        };
        let body = rewriter.analysis.summary_of(&each.body);
        let is_small = !body.has_loop && body.offers == 0 && members.len() * body.size <= LARGEST_UNROLLED;
        if is_small {
            members.iter().for_each(|member| rewriter.round(self, each, member.into()));
        }
        is_small
    }

    /// Tests the operands of a set rather than the set, if it is made for this test alone and costs more to make.
    fn contains(&self, rewriter: &Rewriter<'a>, test: &Inst, set: Value, member: Value) -> Value {
        let (analysis, builder) = (&rewriter.analysis, &rewriter.builder);
        let is_single = |set| matches!(analysis.op(set), Some(Op::Unary(Unary::Single, _)));
        if let Some(inst) = analysis.inst(set)
            && let Op::Binary(op @ (Binary::And | Binary::Or | Binary::Xor | Binary::Without), a, b) = inst.op
            && builder.type_of(rewriter.value(set)) == Type::Set
            && (builder.width() > 2 || is_single(a) || is_single(b))
            && analysis.uses(inst.result) == 1
            && analysis.are_in_one_region(inst.result, test.result)
            && self.may_nest()
        {
            let [a, b] = self.nested(|| [a, b].map(|set| self.contains(rewriter, test, set, member)));
            return builder.binary(op, a, b);
        }
        builder.contains(rewriter.value(set), member)
    }
}
