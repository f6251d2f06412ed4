//! Narrows the set of a loop to the members for which its body can have an effect.
//!
//! A condition that all effects need, and whose members are known exactly, is then not tested again.

mod condition;

use std::cell::Cell;

use self::condition::Conditions;
use super::Passes;
use super::member::{Budget, DEPTH, Member};
use super::rewrite::{Rewriter, Rule};
use crate::ir::{Binary, Block, Inst, Op, Program, Temp, Unary, Value};

/// The most rows of an inverse that are united for one condition.
const MOST_ROWS: usize = 16;

/// The most words of such rows where the test would only be made for a drawn offer. Three rows are always allowed.
const MOST_ROW_WORDS: usize = 6;

/// Also tells whether a test has gone.
pub(super) fn run(program: &Program, passes: Passes, budget: &Budget) -> (Program, bool) {
    let rule = Mask { budget, has_settled: Cell::new(false) };
    (Rewriter::new(program, passes).run(&rule), rule.has_settled.get())
}

struct Mask<'m> {
    budget: &'m Budget,
    has_settled: Cell<bool>,
}

impl<'a> Rule<'a> for Mask<'_> {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        let Op::Each(each) = &inst.op else { return rewriter.copy(self, inst) };
        let member = Member::new(rewriter, inst, each, self.budget);
        let (set, settled) = narrow(member, inst, &each.body, rewriter.value(each.set));
        self.has_settled.update(|has| has || !settled.is_empty());
        rewriter.each(each, set, || rewriter.assuming(&settled, || self.insts(rewriter, &each.body.insts)));
        Value::Unit
    }
}

/// The members of a set for which a block of a loop can have an effect, and the conditions that are the same for them all.
pub(super) fn narrow<'a>(
    member: Member<'_, 'a>,
    of_loop: &'a Inst,
    block: &'a Block,
    set: Value,
) -> (Value, Vec<(Temp, bool)>) {
    let most_rows = if member.rewriter.analysis.summary(of_loop).offers > 0 {
        MOST_ROW_WORDS / member.rewriter.builder.width()
    } else {
        MOST_ROWS
    };
    let mut guards =
        Guards { conditions: Conditions::new(member, most_rows.max(3)), of_loop, set, settled: Vec::new() };
    guards.narrow(block, DEPTH);
    (guards.set, guards.settled)
}

/// Looks at the conditions on the ways to the first effect of a round. Nothing has been written when they are tested.
struct Guards<'m, 'a> {
    conditions: Conditions<'m, 'a>,
    of_loop: &'a Inst,
    set: Value,
    settled: Vec<(Temp, bool)>,
}

impl<'a> Guards<'_, 'a> {
    fn effects(&self, block: &'a Block) -> Vec<&'a Inst> {
        self.conditions.member.rewriter.analysis.effects(block, self.of_loop)
    }

    fn keep(&mut self, members: Value) {
        self.set = self.conditions.member.rewriter.builder.and(self.set, members);
    }

    /// Follows the one way to all effects, and takes a bound where it forks.
    fn narrow(&mut self, block: &'a Block, depth: u32) {
        if let ([inst], 1..) = (&self.effects(block)[..], depth) {
            match &inst.op {
                Op::If(condition, arms) => {
                    if let Some(idle) = arms.iter().position(|arm| self.effects(arm).is_empty()) {
                        self.require(*condition, idle == 1, DEPTH);
                        return self.narrow(&arms[1 - idle], depth - 1);
                    }
                }
                Op::Scope(_, body) | Op::Offer(body) => return self.narrow(body, depth - 1),
                Op::Each(each) => return self.narrow(&each.body, depth - 1),
                _ => {}
            }
        }
        let bound = self.bound(block, depth);
        self.keep(bound);
    }

    /// Keeps the members for which a condition can have a value.
    fn require(&mut self, condition: Value, holds: bool, depth: u32) {
        let (Value::Temp(temp), Some(depth)) = (condition, depth.checked_sub(1)) else { return };
        if self.settled.contains(&(temp, holds))
            || self.conditions.member.budget.spend(16 + self.settled.len()).is_none()
        {
            return;
        }
        let members = self.conditions.members(condition, holds);
        if members.is_exact {
            self.settled.push((temp, holds));
            return self.keep(members.most);
        }
        let analysis = &self.conditions.member.rewriter.analysis;
        let needs = match (analysis.op(condition), analysis.as_select(condition), holds) {
            (Some(&Op::Unary(Unary::Not, a)), ..) => return self.require(a, !holds, depth),
            (Some(&Op::Binary(Binary::And, a, b)), _, true) | (Some(&Op::Binary(Binary::Or, a, b)), _, false) => {
                [(a, holds), (b, holds)]
            }
            (Some(&Op::Binary(Binary::Without, a, b)), _, true) => [(a, true), (b, false)],
            (_, Some([first, a, b]), _) if b == Value::Bool(!holds) => [(first, true), (a, holds)],
            (_, Some([first, a, b]), _) if a == Value::Bool(!holds) => [(first, false), (b, holds)],
            _ => return self.keep(members.most),
        };
        needs.into_iter().for_each(|(part, holds)| self.require(part, holds, depth));
    }

    /// All the members for which a block can have an effect.
    fn bound(&mut self, block: &'a Block, depth: u32) -> Value {
        let (builder, all) = (&self.conditions.member.rewriter.builder, self.conditions.all);
        let mut bound = builder.empty();
        for inst in self.effects(block) {
            let part = match &inst.op {
                _ if depth == 0 => all,
                Op::If(condition, arms) => {
                    let [then, otherwise] = [true, false].map(|holds| {
                        let inner = self.bound(&arms[usize::from(!holds)], depth - 1);
                        builder.and(inner, self.conditions.members(*condition, holds).most)
                    });
                    builder.or(then, otherwise)
                }
                Op::Scope(_, body) | Op::Offer(body) => self.bound(body, depth - 1),
                Op::Each(each) => self.bound(&each.body, depth - 1),
                _ => all,
            };
            bound = builder.or(bound, part);
            if part == all || bound == all {
                return all;
            }
        }
        bound
    }
}
