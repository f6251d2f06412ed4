//! Replaces a loop that only gathers or counts its members, or their steps, with operations on its set.

use super::Passes;
use super::member::{Budget, Member};
use super::rewrite::{Rewriter, Rule};
use crate::ir::{Binary, Inst, Local, Op, Program, Type, Unary, Value};

pub(super) fn run(program: &Program, passes: Passes, budget: &Budget) -> Program {
    Rewriter::new(program, passes).run(&Reduce { budget })
}

/// Whether an operation is a loop that does nothing but set one local, once in each round.
pub(super) fn may_apply(op: &Op) -> bool {
    assignment(op).is_some()
}

fn assignment(op: &Op) -> Option<(Local, Value)> {
    let Op::Each(each) = op else { return None };
    let (&Inst { op: Op::Set(local, value), .. }, rest) = each.body.insts.split_last()? else { return None };
    rest.iter().all(|inst| inst.op.is_speculable()).then_some((local, value))
}

struct Reduce<'r> {
    budget: &'r Budget,
}

impl<'a> Rule<'a> for Reduce<'_> {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        if let (Op::Each(each), Some((local, value))) = (&inst.op, assignment(&inst.op))
            && let Some(last) =
                outcome(&Member::new(rewriter, inst, each, self.budget), rewriter.value(each.set), local, value)
        {
            rewriter.builder.set(local, last);
            return Value::Unit;
        }
        rewriter.copy(self, inst)
    }
}

/// What a local holds after it has been set to a value for each member of a set.
fn outcome(member: &Member<'_, '_>, set: Value, local: Local, value: Value) -> Option<Value> {
    let (analysis, builder) = (&member.rewriter.analysis, &member.rewriter.builder);
    if let Some(steady) = member.invariant(value) {
        return Some(builder.select(builder.is_empty(set), builder.get(local), steady));
    }
    let is_old = |value| {
        !analysis.is_before(value, member.start) && matches!(analysis.op(value), Some(Op::Get(read)) if *read == local)
    };
    let (op, term) = match *analysis.op(value)? {
        Op::Binary(op, old, term) if is_old(old) => (op, term),
        Op::Binary(op @ (Binary::Or | Binary::Add), term, old) if is_old(old) => (op, term),
        _ => return None,
    };
    let old = builder.get(local);
    let total = match (op, builder.type_of(old), analysis.op(term)) {
        (Binary::Or | Binary::Without, Type::Set, _) => member.steps(term)?.targets(builder, set),
        (Binary::Add, Type::Int, Some(&Op::Unary(Unary::Count, targets))) if member.invariant(term).is_none() => {
            let steps = member.steps(targets)?;
            let counts =
                (0..steps.offsets.len()).map(|index| builder.count(builder.and(set, steps.origins(builder, index))));
            counts.fold(Value::Int(0), |sum, count| builder.add(sum, count))
        }
        (Binary::Add | Binary::Subtract, Type::Int, _) => builder.mul(builder.count(set), member.invariant(term)?),
        _ => return None,
    };
    Some(builder.binary(op, old, total))
}
