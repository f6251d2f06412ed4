//! Pure functions of a few values, which can be worked out for each argument while compiling.

use smallvec::SmallVec;

use super::member::Member;
use crate::ir::constant::Constant;
use crate::ir::{Binary, Op, Temp, Value};

const MOST_SLOTS: usize = 48;
const MOST_PARAMETERS: usize = 2;

/// A step takes its inputs from slots, and not from its operation.
const ADD: &Op = &Op::Binary(Binary::Add, Value::Unit, Value::Unit);

pub(super) struct Formula<'a> {
    /// The temps that it is a function of, each with its slot.
    parameters: SmallVec<[(Temp, usize); MOST_PARAMETERS]>,
    /// Operations, with the slots of their inputs and of their result.
    steps: Vec<(&'a Op, SmallVec<[usize; 3]>, usize)>,
    /// The value of the program that each slot stands for, and what it holds.
    slots: Vec<(Value, Constant)>,
    result: usize,
    width: usize,
}

impl<'a> Formula<'a> {
    /// Follows a value back through the pure operations inside a loop, unless that leads too far.
    pub(super) fn of(member: &Member<'_, 'a>, value: Value) -> Option<Self> {
        let width = member.rewriter.builder.width();
        let mut formula = Self { parameters: SmallVec::new(), steps: Vec::new(), slots: Vec::new(), result: 0, width };
        formula.result = formula.slot(member, value)?;
        Some(formula)
    }

    pub(super) fn parameters(&self) -> SmallVec<[Temp; MOST_PARAMETERS]> {
        self.parameters.iter().map(|parameter| parameter.0).collect()
    }

    /// The work of one evaluation.
    pub(super) fn cost(&self) -> usize {
        (1 + self.steps.len()) * self.width.div_ceil(4)
    }

    /// The result for a constant in place of each parameter.
    pub(super) fn evaluate(&mut self, argument: impl Fn(Temp) -> Value) -> Option<&Constant> {
        for &(temp, slot) in &self.parameters {
            self.slots[slot].1 = Constant::Scalar(argument(temp));
        }
        for (op, inputs, result) in &self.steps {
            let input = |index: usize| &self.slots[inputs[index]].1;
            self.slots[*result].1 = match op {
                Op::Unary(op, _) => input(0).unary(*op, self.width)?,
                Op::Binary(op, ..) => input(0).binary(*op, input(1), self.width)?,
                Op::Lookup(table, _) => Constant::entry(table, input(0).as_int()?, self.width),
                _ => input(if input(0).as_bool()? { 1 } else { 2 }).clone(),
            };
        }
        Some(&self.slots[self.result].1)
    }

    fn slot(&mut self, member: &Member<'_, 'a>, value: Value) -> Option<usize> {
        let slot = self.slots.iter().position(|slot| slot.0 == value).unwrap_or(self.slots.len());
        if slot < self.slots.len() || slot == MOST_SLOTS {
            return (slot < MOST_SLOTS).then_some(slot);
        }
        self.slots.push((value, Constant::Scalar(value)));
        let Value::Temp(temp) = value else { return Some(slot) };
        if let Some((_, offset)) = member.follower.filter(|follower| follower.0 == temp) {
            let inputs = [self.slot(member, Value::Temp(member.temp))?, self.slot(member, offset.into())?];
            self.steps.push((ADD, inputs[..].into(), slot));
            return Some(slot);
        }
        let analysis = &member.rewriter.analysis;
        let inputs = match analysis.op(value) {
            Some(Op::Sites(set)) => {
                self.slots[slot].1 = Constant::Set(set.clone());
                return Some(slot);
            }
            _ if analysis.is_before(value, member.start) => None,
            Some(op) if op.is_arithmetic() => Some(op.inputs()),
            Some(_) => analysis.as_select(value).map(|inputs| inputs[..].into()),
            None => None,
        };
        if let Some(inputs) = inputs {
            let inputs = inputs.into_iter().map(|input| self.slot(member, input)).collect::<Option<_>>()?;
            self.steps.push((analysis.op(value)?, inputs, slot));
        } else {
            self.parameters.push((temp, slot));
        }
        (self.parameters.len() <= MOST_PARAMETERS).then_some(slot)
    }
}
