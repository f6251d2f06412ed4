//! Holds a program to the rules of the IR.
//!
//! - Each temp is defined once, with the type that its operation gives, and is used only where it is in reach.
//! - Operands have the types that their operation takes.
//! - A break ends its block, and names a scope around it. From an offer, that scope is inside the offer or around the choice.
//! - An offer lies among the offers of a choice, and not in another offer.

use super::{Binary, Block, Inst, Label, Op, Program, Table, Temp, Type, Unary, Value};

/// Tells the first rule that a program breaks, and at which instruction.
pub fn verify(program: &Program) -> Result<(), String> {
    let mut verifier = Verifier {
        program,
        is_defined: vec![false; program.temps.len()],
        is_in_reach: vec![false; program.temps.len()],
        is_label_used: vec![false; program.labels as usize],
        labels: Vec::new(),
        choice: None,
    };
    verifier.block(&program.body).map(drop)
}

pub(super) fn type_of(temps: &[Type], value: Value) -> Type {
    match value {
        Value::Unit => Type::Unit,
        Value::Bool(_) => Type::Bool,
        Value::Int(_) => Type::Int,
        Value::Word(_) => Type::Word,
        Value::Temp(temp) => temps[temp.0 as usize],
    }
}

impl Program {
    pub(crate) fn type_of(&self, value: Value) -> Type {
        type_of(&self.temps, value)
    }
}

impl Unary {
    pub(super) fn result_type(self) -> Type {
        match self {
            Self::Not | Self::IsEmpty => Type::Bool,
            Self::ToInt | Self::Count | Self::First | Self::Last => Type::Int,
            Self::ToWord | Self::Bit => Type::Word,
            Self::Single => Type::Set,
        }
    }

    fn takes(self, a: Type) -> bool {
        match self {
            Self::Not => a == Type::Bool,
            Self::ToInt => matches!(a, Type::Bool | Type::Word),
            Self::ToWord | Self::Bit | Self::Single => a == Type::Int,
            Self::Count | Self::IsEmpty | Self::First | Self::Last => a == Type::Set,
        }
    }
}

impl Binary {
    pub(super) fn result_type(self, first: Type) -> Type {
        match self {
            Self::Equal | Self::Less | Self::Below | Self::Contains => Type::Bool,
            Self::Nth => Type::Int,
            _ => first,
        }
    }

    fn takes(self, a: Type, b: Type) -> bool {
        match self {
            Self::Add | Self::Subtract | Self::Multiply => a == b && matches!(a, Type::Int | Type::Word),
            Self::MultiplyHigh => a == b && a == Type::Word,
            Self::Divide | Self::Remainder | Self::Min | Self::Max | Self::Less | Self::Below => {
                a == b && a == Type::Int
            }
            Self::And | Self::Or | Self::Xor | Self::Without => a == b && a != Type::Unit,
            Self::Equal => a == b && matches!(a, Type::Bool | Type::Int | Type::Word),
            Self::Contains => matches!(a, Type::Set | Type::Int) && b == Type::Int,
            Self::Nth | Self::Shift => a == Type::Set && b == Type::Int,
        }
    }
}

impl Table {
    pub(super) fn result_type(&self) -> Type {
        if matches!(self, Self::Sets(_)) { Type::Set } else { Type::Int }
    }
}

struct Verifier<'a> {
    program: &'a Program,
    is_defined: Vec<bool>,
    is_in_reach: Vec<bool>,
    is_label_used: Vec<bool>,
    /// The scopes that may be left from here.
    labels: Vec<Label>,
    /// Where offers may be made: how many of the scopes lie around the choice.
    choice: Option<usize>,
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

impl Verifier<'_> {
    fn value(&self, value: Value) -> Result<Type, String> {
        match value {
            Value::Temp(Temp(number)) if self.is_in_reach.get(number as usize) != Some(&true) => {
                Err(format!("temp {number} is out of reach"))
            }
            _ => Ok(self.program.type_of(value)),
        }
    }

    fn define(&mut self, Temp(number): Temp, kind: Type) -> Result<(), String> {
        let index = number as usize;
        require(self.program.temps.get(index) == Some(&kind), "the result has the wrong type")?;
        require(!self.is_defined[index], "the temp is defined twice")?;
        (self.is_defined[index], self.is_in_reach[index]) = (true, true);
        Ok(())
    }

    /// The type of the result, unless the block breaks.
    fn block(&mut self, block: &Block) -> Result<Option<Type>, String> {
        for (index, inst) in block.insts.iter().enumerate() {
            let is_last = index + 1 == block.insts.len();
            require(is_last || !matches!(inst.op, Op::Break(_)), "a break does not end its block")
                .and_then(|()| self.inst(inst))
                .and_then(|kind| self.define(inst.result, kind))
                .map_err(|fault| match fault.starts_with("at ") {
                    true => fault,
                    false => format!("at temp {} ({}): {fault}", inst.result.0, super::text::name(&inst.op)),
                })?;
        }
        let result = if block.breaks() { None } else { Some(self.value(block.result)?) };
        block.insts.iter().for_each(|inst| self.is_in_reach[inst.result.0 as usize] = false);
        Ok(result)
    }

    fn inst(&mut self, inst: &Inst) -> Result<Type, String> {
        let inputs = inst.op.inputs().into_iter().map(|value| self.value(value)).collect::<Result<Vec<_>, _>>()?;
        let local = |number: u32| self.program.locals.get(number as usize).copied().ok_or("there is no such local");
        let (is_typed, result) = match &inst.op {
            Op::Sites(_) => (true, Type::Set),
            Op::Unary(op, _) => (op.takes(inputs[0]), op.result_type()),
            Op::Binary(op, _, b) => {
                require(*op != Binary::Shift || b.as_int().is_some(), "a shift is not by a constant")?;
                (op.takes(inputs[0], inputs[1]), op.result_type(inputs[0]))
            }
            Op::Select(..) => (inputs[0] == Type::Bool && inputs[1] == inputs[2], inputs[1]),
            Op::Lookup(table, _) => (inputs == [Type::Int], table.result_type()),
            Op::Load(array, _) => (inputs == [Type::Int], array.element.value_type()),
            Op::Store(array, ..) => (inputs == [Type::Int, array.element.value_type()], Type::Unit),
            Op::Get(read) => (true, local(read.0)?),
            Op::Set(written, _) => (inputs == [local(written.0)?], Type::Unit),
            Op::Call(intrinsic, _) => (!inputs.contains(&Type::Unit), intrinsic.result()),
            Op::If(_, arms) => {
                let (then, otherwise) = (self.block(&arms[0])?, self.block(&arms[1])?);
                require(then.zip(otherwise).is_none_or(|(a, b)| a == b), "the arms differ in type")?;
                (inputs == [Type::Bool], then.or(otherwise).unwrap_or(Type::Unit))
            }
            op => {
                self.control(op)?;
                (inputs.iter().all(|&kind| kind == Type::Set), Type::Unit)
            }
        };
        if is_typed { Ok(result) } else { Err(format!("it does not take {inputs:?}")) }
    }

    fn control(&mut self, op: &Op) -> Result<(), String> {
        match op {
            Op::Scope(label, body) => {
                let is_used = self.is_label_used.get_mut(label.0 as usize).ok_or("there is no such label")?;
                require(!std::mem::replace(is_used, true), "the label names two scopes")?;
                self.labels.push(*label);
                self.block(body)?;
                self.labels.pop();
            }
            Op::Break(label) => require(self.labels.contains(label), "the scope cannot be left from here")?,
            Op::Each(each) => {
                self.define(each.member, Type::Int)?;
                self.block(&each.body)?;
                self.is_in_reach[each.member.0 as usize] = false;
            }
            Op::Choose(choose) => {
                let outer = self.choice.replace(self.labels.len());
                self.block(&choose.offers)?;
                self.choice = None;
                self.block(&choose.overflow)?;
                self.choice = outer;
            }
            Op::Offer(body) => {
                let around = self.choice.take().ok_or("no choice is taking offers")?;
                let inner = self.labels.split_off(around);
                self.block(body)?;
                self.labels.extend(inner);
                self.choice = Some(around);
            }
            _ => op.children().try_for_each(|body| self.block(body).map(drop))?,
        }
        Ok(())
    }
}
