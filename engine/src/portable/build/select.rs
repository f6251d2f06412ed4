//! Chooses the closure for each instruction.

use std::mem;
use std::sync::Arc;

use super::{Binding, Builder, Purity, Traits};
use crate::ir::{Binary, Block, Inst, Local, Op, Temp, Type, Unary, Value};
use crate::machine::Intrinsic;
use crate::portable::code::Operand;
use crate::portable::control::{self, Step, sequence};
use crate::portable::memory;
use crate::portable::scalar::{self, Tree};
use crate::portable::wide::{self, Argument, Source, Wide};
use crate::usage::type_of;

/// The traits are filled in when the tree is placed.
fn tree(tree: impl Into<Tree>) -> Binding {
    Binding::Tree(tree.into(), Traits::default())
}

impl Builder<'_> {
    pub(super) fn select(&mut self, inst: &Inst) -> Binding {
        let result = self.program.temps[inst.result.0 as usize];
        match inst.op {
            Op::Call(ref intrinsic, ref arguments) => self.call(intrinsic, arguments),
            Op::If(condition, ref arms) => self.branch(condition, arms, result),
            _ if self.is_wide(result) => self.select_wide(inst),
            Op::Sites(ref set) => Binding::Constant(scalar::first_word(set)),
            Op::Unary(op, a) if self.is_wide_value(a) => tree(wide::unary(op, self.wide(a))),
            Op::Unary(op, a) => tree(scalar::unary(op, self.tree(a))),
            Op::Binary(op, set, b) if self.is_wide_value(set) => tree(self.query(op, set, b)),
            Op::Binary(op, a, b) => {
                tree(scalar::binary(op, type_of(self.program, a), self.operand(a), self.operand(b)))
            }
            Op::Select(condition, a, b) => {
                tree(scalar::select(self.operand(condition), self.operand(a), self.operand(b)))
            }
            Op::Lookup(ref table, key) => tree(scalar::lookup(table, self.operand(key))),
            Op::Load(ref array, index) => {
                self.involve(Purity::Reads);
                tree(memory::load(array, self.operand(index)))
            }
            Op::Store(ref array, index, value) => {
                self.involve(Purity::Acts);
                tree(if self.is_wide_value(value) {
                    wide::store(array, self.operand(index), self.wide(value))
                } else {
                    memory::store(array, self.operand(index), self.operand(value))
                })
            }
            Op::Get(local) if self.usage.of(inst.result).is_stale => {
                self.involve(Purity::Reads);
                tree(Operand::Slot(self.locals[local.0 as usize]))
            }
            Op::Get(local) => Binding::Local(self.locals[local.0 as usize]),
            Op::Set(local, value) => {
                let step = if self.is_wide_value(value) {
                    Step::statement(wide::copy(self.wide_local(local), self.wide(value)))
                } else {
                    Step::assign(self.locals[local.0 as usize], self.operand(value))
                };
                self.act(step);
                Binding::None
            }
            Op::Scope(label, ref body) => {
                self.depth += 1;
                self.depths[label.0 as usize] = self.depth;
                let body = self.statement(body);
                self.depth -= 1;
                tree(control::scope(self.depth + 1, body))
            }
            Op::Break(label) => {
                let depth = self.depths[label.0 as usize];
                self.escape = self.escape.min(depth);
                self.act(Step::statement(Operand::Constant(depth)));
                Binding::None
            }
            Op::Loop(ref body, _) => {
                self.involve(Purity::Acts);
                tree(control::repeat(self.statement(body)))
            }
            Op::Each(ref each) => {
                let member = self.new_slot();
                self.bindings[each.member.0 as usize] = Binding::Slot(member);
                tree(if self.is_wide(Type::Set) {
                    control::each_wide(self.wide(each.set), member, self.statement(&each.body))
                } else {
                    control::each(self.operand(each.set), member, self.statement(&each.body))
                })
            }
            Op::Choose(_) | Op::Offer(_) => unreachable!("choices have been lowered"),
        }
    }

    fn is_wide_value(&self, value: Value) -> bool {
        self.is_wide(type_of(self.program, value))
    }

    fn wide_local(&self, local: Local) -> Wide {
        Wide { start: self.locals[local.0 as usize], width: self.program.width }
    }

    /// An instruction that gives a wide set.
    fn select_wide(&mut self, inst: &Inst) -> Binding {
        let width = self.program.width;
        match inst.op {
            Op::Sites(ref set) => return self.fetch(inst.result, Source::Constant(Arc::clone(set)), Value::Int(0)),
            Op::Lookup(ref table, key) => return self.fetch(inst.result, Source::Table(Arc::clone(table)), key),
            Op::Load(ref array, index) => return self.fetch(inst.result, Source::memory(array, width), index),
            Op::Get(local) if !self.usage.of(inst.result).is_stale => return Binding::Wide(self.wide_local(local)),
            _ => {}
        }
        let to = self.new_set(width);
        let statement = match inst.op {
            Op::Get(local) => wide::copy(to, self.wide_local(local)),
            Op::Unary(Unary::Single, member) => wide::single(to, self.operand(member)),
            Op::Binary(Binary::Shift, set, Value::Int(distance)) => wide::shift(to, self.wide(set), distance),
            Op::Binary(op, a, b) => wide::bitwise(op, to, self.wide(a), self.wide(b)),
            Op::Select(condition, a, b) => wide::select(to, self.operand(condition), self.wide(a), self.wide(b)),
            ref op => unreachable!("{op:?} gives no set"),
        };
        self.act(Step::statement(statement));
        Binding::Wide(to)
    }

    fn fetch(&mut self, result: Temp, source: Source, key: Value) -> Binding {
        if self.usage.of(result).is_only_probed() {
            return Binding::Probed(source, Box::new(self.settled(key)));
        }
        let (to, key) = (self.new_set(self.program.width), self.operand(key));
        self.act(Step::statement(source.fetch(to, key)));
        Binding::Wide(to)
    }

    /// An operation on a wide set and an `Int` that gives a scalar.
    fn query(&mut self, op: Binary, set: Value, number: Value) -> Operand {
        let number = self.operand(number);
        if let Value::Temp(temp) = set
            && let Binding::Probed(source, key) = &self.bindings[temp.0 as usize]
            && let Some(key) = key.leaf()
        {
            let probe = source.clone().probe(self.program.width, key, number);
            self.involve(Purity::Reads);
            return probe;
        }
        match op {
            Binary::Contains => wide::contains(self.wide(set), number),
            Binary::Nth => wide::nth(self.wide(set), number),
            _ => unreachable!("{op:?} of a set gives no scalar"),
        }
    }

    fn call(&mut self, intrinsic: &Intrinsic, arguments: &[Value]) -> Binding {
        // Any call may unwind, so each keeps its place.
        self.involve(Purity::Acts);
        let (result, width) = (intrinsic.result(), self.program.width);
        let sets = arguments.iter().filter(|&&argument| self.is_wide_value(argument)).count();
        if sets == 0 && !self.is_wide(result) && arguments.len() <= memory::MAX_ARGUMENTS {
            return tree(memory::call(intrinsic, arguments.iter().map(|&argument| self.operand(argument)).collect()));
        }
        let words = arguments.len() - sets + sets * width;
        let room = self.new_set(if result == Type::Set { words.max(width) } else { words });
        // A scalar's own code could use the words of `room`, so it runs before any of them is written.
        let arguments = arguments.iter().map(|&argument| match self.is_wide_value(argument) {
            true => Argument::Set(self.wide(argument)),
            false => Argument::Scalar(self.settled(argument).leaf().expect("a settled scalar is a leaf")),
        });
        let call = wide::call(intrinsic, arguments.collect(), room);
        if self.is_wide(result) {
            self.act(Step::statement(call));
            return Binding::Wide(Wide { width, ..room });
        }
        tree(if result == Type::Set { wide::first_word_after(call, room) } else { call })
    }

    fn branch(&mut self, condition: Value, arms: &[Block; 2], result: Type) -> Binding {
        let condition = self.tree(condition);
        let to = self.is_wide(result).then(|| self.new_set(self.program.width));
        let outer = mem::replace(&mut self.escape, u64::MAX);
        let arms = arms.each_ref().map(|arm| self.block(arm, result, to));
        let escapes = self.escape <= self.depth;
        self.escape = self.escape.min(outer);
        // One word cannot tell both a result and a break, so the arms then leave the result in a slot.
        let slot = (escapes && to.is_none() && result != Type::Unit).then(|| self.new_slot());
        let [yes, no] = arms.map(|(mut steps, value)| match slot {
            Some(slot) => {
                steps.push(Step::assign(slot, value));
                sequence(steps, Operand::Constant(0))
            }
            None => sequence(steps, value),
        });
        let code = condition.branch(yes, no);
        let Some(binding) = to.map(Binding::Wide).or(slot.map(Binding::Slot)) else { return tree(code) };
        self.act(Step::statement(code));
        binding
    }
}
