//! Copies a program through a builder, which is how most passes make theirs.

use std::cell::Cell;

use smallvec::SmallVec;

use super::Passes;
use super::analysis::Analysis;
use crate::ir::{Block, Builder, Each, Inst, Label, Op, Program, Temp, Value};

/// What a pass does in place of plain copying.
pub(super) trait Rule<'a>: Sized {
    /// Emits what stands for an instruction, and gives its result.
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        rewriter.copy(self, inst)
    }

    /// Emits what stands for some instructions that follow each other.
    fn insts(&self, rewriter: &Rewriter<'a>, insts: &'a [Inst]) {
        insts.iter().for_each(|inst| rewriter.emit(self, inst));
    }
}

/// The new program, and what stands in it for the temps and labels of the old. Locals keep their numbers.
///
/// Code may be copied several times. Its temps then stand for the latest copy.
pub(super) struct Rewriter<'a> {
    pub builder: Builder,
    pub analysis: Analysis<'a>,
    pub program: &'a Program,
    values: Vec<Cell<Value>>,
    labels: Vec<Cell<Label>>,
    /// The conditions that need not be tested here.
    assumed: Vec<Cell<Option<bool>>>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(program: &'a Program, passes: Passes) -> Self {
        Self {
            builder: Builder::with_locals_of(program, passes),
            analysis: Analysis::new(program),
            program,
            values: vec![Cell::new(Value::Unit); program.temps.len()],
            assumed: vec![Cell::new(None); program.temps.len()],
            labels: vec![Cell::new(Label(0)); program.labels as usize],
        }
    }

    pub(super) fn run(self, rule: &impl Rule<'a>) -> Program {
        let result = self.block(rule, &self.program.body);
        self.builder.finish(result)
    }

    /// What stands for a value of the old program.
    pub(super) fn value(&self, value: Value) -> Value {
        let Value::Temp(temp) = value else { return value };
        self.assumed(temp).map_or_else(|| self.values[temp.0 as usize].get(), Value::Bool)
    }

    pub(super) fn assumed(&self, condition: Temp) -> Option<bool> {
        self.assumed[condition.0 as usize].get()
    }

    /// Emits code in which some conditions, which have no effects, are known.
    pub(super) fn assuming(&self, conditions: &[(Temp, bool)], emit: impl FnOnce()) {
        let cell = |temp: Temp| &self.assumed[temp.0 as usize];
        let outer: Vec<_> = conditions.iter().map(|&(temp, truth)| (temp, cell(temp).replace(Some(truth)))).collect();
        emit();
        outer.into_iter().rev().for_each(|(temp, truth)| cell(temp).set(truth));
    }

    pub(super) fn bind(&self, temp: Temp, value: Value) {
        self.values[temp.0 as usize].set(value);
    }

    pub(super) fn emit(&self, rule: &impl Rule<'a>, inst: &'a Inst) {
        if self.builder.is_reachable() && self.assumed(inst.result).is_none() {
            self.bind(inst.result, rule.inst(self, inst));
        }
    }

    pub(super) fn block(&self, rule: &impl Rule<'a>, block: &'a Block) -> Value {
        rule.insts(self, &block.insts);
        if self.builder.is_reachable() { self.value(block.result) } else { Value::Unit }
    }

    /// Emits one round of a loop.
    pub(super) fn round(&self, rule: &impl Rule<'a>, each: &'a Each, member: Value) {
        self.bind(each.member, member);
        self.block(rule, &each.body);
    }

    /// Emits a loop like an old one, over a new set. The body may change no more than the old one does.
    pub(super) fn each(&self, each: &Each, set: Value, body: impl FnOnce()) {
        let writes = self.analysis.summary_of(&each.body).lasting;
        self.builder.each_writing(each.place, set, each.is_ordered, &writes, |member| {
            self.bind(each.member, member);
            body();
        });
    }

    /// Emits a scope that stands for an old one.
    pub(super) fn scope(&self, old: Label, body: impl FnOnce()) {
        self.builder.scope(|new| {
            self.labels[old.0 as usize].set(new);
            body();
        });
    }

    /// Emits an instruction as it is, and applies the rule to its blocks.
    pub(super) fn copy(&self, rule: &impl Rule<'a>, inst: &'a Inst) -> Value {
        let builder = &self.builder;
        let run = |block| {
            self.block(rule, block);
        };
        match &inst.op {
            Op::If(condition, arms) => {
                return builder.branch(
                    self.value(*condition),
                    || self.block(rule, &arms[0]),
                    || self.block(rule, &arms[1]),
                );
            }
            Op::Scope(label, body) => self.scope(*label, || run(body)),
            Op::Break(label) => builder.leave(self.labels[label.0 as usize].get()),
            Op::Loop(body, place) => {
                builder.loop_writing(*place, &self.analysis.summary_of(body).lasting, || run(body))
            }
            Op::Each(each) => self.each(each, self.value(each.set), || run(&each.body)),
            Op::Choose(choose) => builder.choose(choose.place, || run(&choose.offers), || run(&choose.overflow)),
            Op::Store(array, index, value) => builder.store(*array, self.value(*index), self.value(*value)),
            Op::Set(local, value) => builder.set(*local, self.value(*value)),
            Op::Offer(body) => builder.offer(|| run(body)),
            op => {
                return self
                    .apply(op, &op.inputs().into_iter().map(|value| self.value(value)).collect::<SmallVec<[_; 4]>>());
            }
        }
        Value::Unit
    }

    /// Emits an operation that gives a value and has no blocks, with new inputs.
    pub(super) fn apply(&self, op: &Op, inputs: &[Value]) -> Value {
        let builder = &self.builder;
        match op {
            Op::Sites(set) => builder.sites(set.clone()),
            Op::Unary(op, _) => builder.unary(*op, inputs[0]),
            Op::Binary(op, ..) => builder.binary(*op, inputs[0], inputs[1]),
            Op::Select(..) => builder.select(inputs[0], inputs[1], inputs[2]),
            Op::Lookup(table, _) => builder.lookup(table, inputs[0]),
            Op::Load(array, _) => builder.load(*array, inputs[0]),
            Op::Get(local) => builder.get(*local),
            Op::Call(intrinsic, _) => builder.call(intrinsic, inputs),
            _ => unreachable!("the other operations are only copied"),
        }
    }
}
