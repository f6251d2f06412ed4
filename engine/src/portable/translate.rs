//! Turns a program into instructions. The registers of a block's temps are used again once it has ended.

use std::sync::Arc;

use super::code::{Call, Code, Inst, Opcode, Operand, POOLED, Register, ZERO};
use super::execute::{Routine, int};
use super::frame::offset;
use crate::ir::usage::{Usage, Users};
use crate::ir::{self, Binary, Block, Each, Op, Program, Table, Temp, Type, Unary, Value};
use crate::machine::{Array, Element, Intrinsic};

/// Where the value of a temp is.
#[derive(Clone, Copy)]
enum Binding {
    At(Operand),
    /// A set that is only probed stays where it is: the probe, its array or table, and the register of the key.
    Probed(Opcode, u32, Register),
}

struct Translator<'a> {
    program: &'a Program,
    usage: Usage,
    code: Code,
    insts: Vec<Inst>,
    bindings: Vec<Binding>,
    locals: Vec<Register>,
    /// For each label, the jumps to its end.
    breaks: Vec<Vec<usize>>,
    /// The first register that is not in use.
    free: Register,
    /// The temp that the last instruction has given to one register, if no jump leads behind that instruction.
    latest: Option<Temp>,
}

pub(super) fn translate(program: &Program) -> Code {
    let mut translator = Translator {
        program,
        usage: Usage::new(program),
        code: Code { width: program.width, registers: 1, ..Code::default() },
        insts: Vec::new(),
        bindings: vec![Binding::At(ZERO.into()); program.temps.len()],
        locals: Vec::new(),
        breaks: vec![Vec::new(); program.labels as usize],
        free: ZERO + 1,
        latest: None,
    };
    for (index, &kind) in program.locals.iter().enumerate() {
        let local = translator.room_for(kind);
        translator.locals.push(local);
        if translator.usage.needs_zero[index] {
            translator.emit(if kind == Type::Set { Opcode::Clear } else { Opcode::Move }, local, ZERO, ZERO, 0);
        }
    }
    let result = translator.room_for(program.type_of(program.body.result));
    translator.block(&program.body, Some(result));
    translator.emit(Opcode::Return, ZERO, ZERO, ZERO, 0);
    let ready = |Inst { op, to, a, c, b }| Inst { op: Routine::new(op, program.width), to, a, c, b };
    Code { insts: translator.insts.into_iter().map(ready).collect(), result, ..translator.code }
}

/// Appends an item, and gives its index.
fn enter<T>(items: &mut Vec<T>, item: T) -> u32 {
    items.push(item);
    items.len() as u32 - 1
}

impl Translator<'_> {
    /// Whether values of a type take several registers. A set of one word is mostly treated as a `Word`.
    fn is_wide(&self, kind: Type) -> bool {
        kind == Type::Set && self.program.width != 1
    }

    fn reserve(&mut self, registers: usize) -> Register {
        let first = self.free;
        self.free += registers.max(1) as Register;
        self.code.registers = self.code.registers.max(self.free as usize);
        first
    }

    fn room_for(&mut self, kind: Type) -> Register {
        self.reserve(if kind == Type::Set { self.program.width } else { 1 })
    }

    fn emit(&mut self, op: Opcode, to: Register, a: Register, b: impl Into<Operand>, c: u32) -> usize {
        self.latest = None;
        enter(&mut self.insts, Inst { op, to, a, b: b.into(), c }) as usize
    }

    /// Emits an instruction on an element whose address is known.
    fn emit_at(&mut self, op: Opcode, to: Register, (area, offset): Address, b: impl Into<Operand>) {
        self.emit(op, to, area.into(), b, offset);
    }

    /// Makes a jump go to the instruction that is emitted next.
    fn land(&mut self, jump: usize) {
        (self.insts[jump].c, self.latest) = (self.insts.len() as u32, None);
    }

    fn operand(&self, value: Value) -> Operand {
        match value {
            Value::Unit => ZERO.into(),
            Value::Bool(truth) => Operand::constant(truth.into()),
            Value::Int(number) => Operand::constant(int(number)),
            Value::Word(word) => Operand::constant(word),
            Value::Temp(temp) => match self.bindings[temp.0 as usize] {
                Binding::At(operand) => operand,
                Binding::Probed(..) => unreachable!("{value:?} is only probed"),
            },
        }
    }

    fn register(&mut self, value: Value) -> Register {
        match self.operand(value) {
            Operand { register, plus: 0 } => register,
            constant => self.copy_of(constant),
        }
    }

    fn copy_of(&mut self, operand: Operand) -> Register {
        let copy = self.reserve(1);
        self.emit(Opcode::Move, copy, ZERO, operand, 0);
        copy
    }

    /// The last instruction, if all that it does is give a value to its one user.
    fn giving(&mut self, value: Value) -> Option<&mut Inst> {
        let temp = self.latest.filter(|&temp| value == Value::Temp(temp))?;
        self.insts.last_mut().filter(|_| self.usage.of(temp).users != Users::Others)
    }

    fn assign(&mut self, to: Register, value: Value) {
        // A shift alone cannot be made in place.
        if let Some(last) = self.giving(value).filter(|last| last.op != Opcode::Shift) {
            last.to = to;
            self.latest = None;
        } else if self.is_wide(self.program.type_of(value)) {
            let from = self.register(value);
            self.emit(Opcode::CopySet, to, from, ZERO, 0);
        } else {
            self.emit(Opcode::Move, to, ZERO, self.operand(value), 0);
        }
    }

    /// Emits a jump that is taken if a condition has a truth.
    fn jump_if(&mut self, condition: Value, holds: bool) -> usize {
        if let Some(last) = self.giving(condition)
            && let Some(jump) = last.op.jump_if(holds)
        {
            last.op = jump;
            self.latest = None;
            return self.insts.len() - 1;
        }
        let op = if holds { Opcode::JumpUnlessEqual } else { Opcode::JumpIfEqual };
        self.emit(op, ZERO, ZERO, self.operand(condition), 0)
    }

    fn block(&mut self, block: &Block, result: Option<Register>) {
        let free = self.free;
        let mut rest = &block.insts[..];
        while let [inst, later @ ..] = rest {
            rest = self.update(rest).unwrap_or_else(|| {
                self.bindings[inst.result.0 as usize] = self.inst(inst);
                later
            });
        }
        if let Some(to) = result.filter(|_| !block.breaks()) {
            self.assign(to, block.result);
        }
        self.free = free;
    }

    /// Emits one instruction for a load, an operation and a store to the same element, and gives what follows them.
    fn update<'i>(&mut self, insts: &'i [ir::Inst]) -> Option<&'i [ir::Inst]> {
        let [load, change, store, rest @ ..] = insts else { return None };
        let (&Op::Load(array, index), &Op::Binary(op, a, b)) = (&load.op, &change.op) else { return None };
        let [old, new] = [load.result, change.result].map(Value::Temp);
        let is_stored = matches!(store.op, Op::Store(to, at, value) if (to, at, value) == (array, index, new));
        if !is_stored || self.usage.of(load.result).users != Users::Inst(change.result) {
            return None;
        }
        let (other, to) = (self.operand(if a == old { b } else { a }), self.reserve(1));
        match (op, array.element, address(&array, index)) {
            (Binary::Add, Element::I32, Some(at)) => self.emit_at(Opcode::Raise32, to, at, other),
            (Binary::Add, Element::U64, Some(at)) => self.emit_at(Opcode::Raise64, to, at, other),
            (Binary::Xor, Element::U64, _) => {
                let (index, array) = (self.register(index), self.array(array));
                self.emit(Opcode::Flip64, to, index, other, array);
            }
            _ => return None,
        }
        self.bindings[change.result.0 as usize] = Binding::At(to.into());
        Some(rest)
    }

    fn inst(&mut self, inst: &ir::Inst) -> Binding {
        let (temp, kind) = (inst.result, self.program.temps[inst.result.0 as usize]);
        let is_probed = self.is_wide(kind) && self.usage.of(temp).is_only_probed();
        let (op, a, b, c) = match inst.op {
            Op::Sites(ref set) if !self.is_wide(kind) => {
                return Binding::At(Operand::constant(set.words().first().copied().unwrap_or(0)));
            }
            Op::Sites(ref set) => {
                let first = self.code.pool.len();
                self.code.pool.extend(set.words().iter().copied().chain(std::iter::repeat(0)).take(self.program.width));
                return Binding::At((POOLED | first as Register).into());
            }
            Op::Load(array, index)
                if let Some((read, at)) = self.read_of(array.element).zip(address(&array, index))
                    && !is_probed =>
            {
                let to = self.room_for(kind);
                self.emit_at(read, to, at, ZERO);
                self.latest = Some(temp);
                return Binding::At(to.into());
            }
            // Registers have zeros above a narrower value.
            Op::Unary(op @ (Unary::ToWord | Unary::ToInt), a)
                if (op == Unary::ToWord || self.program.type_of(a) == Type::Bool) && !self.is_in_local(a) =>
            {
                return Binding::At(self.operand(a));
            }
            Op::Lookup(ref table, key) => self.lookup(Arc::clone(table), key),
            Op::Load(array, index) => (load_of(array.element), ZERO, self.operand(index), self.array(array)),
            Op::Get(local) if !self.usage.of(temp).is_stale => {
                return Binding::At(self.locals[local.0 as usize].into());
            }
            Op::Get(local) if self.is_wide(kind) => (Opcode::CopySet, self.locals[local.0 as usize], ZERO.into(), 0),
            Op::Get(local) => (Opcode::Move, ZERO, self.locals[local.0 as usize].into(), 0),
            Op::Unary(op, a) => self.unary(op, a),
            Op::Binary(op, a, b) => self.binary(op, a, b),
            Op::Select(condition, yes, no) => {
                let op = if self.is_wide(kind) { Opcode::SelectSet } else { Opcode::Select };
                (op, self.register(condition), self.operand(no), self.register(yes))
            }
            Op::Call(ref intrinsic, ref arguments) => return Binding::At(self.call(intrinsic, arguments).into()),
            Op::If(condition, ref arms) => return Binding::At(self.branch(condition, arms, kind).into()),
            ref statement => {
                self.statement(statement);
                return Binding::At(ZERO.into());
            }
        };
        match op {
            Opcode::LookupSet if is_probed => return Binding::Probed(Opcode::ProbeTable, c, self.copy_of(b)),
            Opcode::LoadSet if is_probed => return Binding::Probed(Opcode::ProbeArray, c, self.copy_of(b)),
            _ => {}
        }
        let to = self.room_for(kind);
        self.emit(op, to, a, b, c);
        self.latest = Some(temp);
        Binding::At(to.into())
    }

    fn is_in_local(&self, value: Value) -> bool {
        self.locals.binary_search(&self.operand(value).register).is_ok()
    }

    fn read_of(&self, element: Element) -> Option<Opcode> {
        Some(match element {
            Element::U8 => Opcode::ReadU8,
            Element::U16 => Opcode::ReadU16,
            Element::I32 => Opcode::ReadI32,
            Element::U64 => Opcode::ReadU64,
            Element::Set { words } if usize::from(words) >= self.program.width => Opcode::ReadSet,
            _ => return None,
        })
    }

    fn array(&mut self, array: Array) -> u32 {
        enter(&mut self.code.arrays, array)
    }

    fn lookup(&mut self, table: Arc<Table>, key: Value) -> Parts {
        let op = if let Table::Ints(..) = *table { Opcode::Lookup } else { Opcode::LookupSet };
        (op, ZERO, self.operand(key), enter(&mut self.code.tables, table))
    }

    fn unary(&mut self, op: Unary, value: Value) -> Parts {
        let op = match op {
            Unary::Not => Opcode::Equal,
            Unary::IsEmpty if self.program.width == 1 => Opcode::Equal,
            Unary::ToInt => return (Opcode::Add, ZERO, self.operand(value), 0),
            Unary::ToWord => return (Opcode::Move, ZERO, self.operand(value), 0),
            Unary::Bit => return (Opcode::Bit, ZERO, self.operand(value), 0),
            Unary::Single => return (Opcode::Single, ZERO, self.operand(value), 0),
            Unary::Count => Opcode::Count,
            Unary::IsEmpty => Opcode::IsEmpty,
            Unary::First => Opcode::First,
            Unary::Last => Opcode::Last,
        };
        (op, self.register(value), ZERO.into(), 0)
    }

    fn binary(&mut self, op: Binary, a: Value, b: Value) -> Parts {
        if let Some(Binding::Probed(probe, source, key)) = a.as_temp().map(|temp| self.bindings[temp.0 as usize]) {
            return (probe, key, self.operand(b), source);
        }
        let kind = self.program.type_of(a);
        let either = |of_ints, of_words| if kind == Type::Word { of_words } else { of_ints };
        let by_width = |narrow, wide| if self.is_wide(kind) { wide } else { narrow };
        let op = match op {
            Binary::Add => either(Opcode::Add, Opcode::AddWords),
            Binary::Subtract => either(Opcode::Subtract, Opcode::SubtractWords),
            Binary::Multiply => either(Opcode::Multiply, Opcode::MultiplyWords),
            Binary::MultiplyHigh => Opcode::MultiplyHigh,
            Binary::Divide => Opcode::Divide,
            Binary::Remainder => Opcode::Remainder,
            Binary::Min => Opcode::Min,
            Binary::Max => Opcode::Max,
            Binary::And => by_width(Opcode::And, Opcode::AndSets),
            Binary::Or => by_width(Opcode::Or, Opcode::OrSets),
            Binary::Xor => by_width(Opcode::Xor, Opcode::XorSets),
            Binary::Without => by_width(Opcode::Without, Opcode::WithoutSets),
            Binary::Equal => Opcode::Equal,
            Binary::Less => Opcode::Less,
            Binary::Below => Opcode::Below,
            Binary::Contains => by_width(Opcode::HasBit, Opcode::Contains),
            Binary::Nth => Opcode::Nth,
            Binary::Shift => match b {
                _ if self.is_wide(kind) => Opcode::Shift,
                Value::Int(0..64) => Opcode::ShiftUp,
                Value::Int(down @ -63..0) => {
                    return (Opcode::ShiftDown, self.register(a), self.operand((-down).into()), 0);
                }
                _ => return (Opcode::Move, ZERO, ZERO.into(), 0),
            },
        };
        (op, self.register(a), self.operand(b), 0)
    }

    fn call(&mut self, intrinsic: &Intrinsic, arguments: &[Value]) -> Register {
        let (mut words, width) = (Vec::new(), self.program.width);
        for &argument in arguments {
            let Operand { register, plus } = self.operand(argument);
            let len = if self.program.type_of(argument) == Type::Set { width } else { 1 };
            words.extend((register..).take(len).map(|register| match register & POOLED {
                0 => Operand { register, plus },
                _ => Operand::constant(self.code.pool[(register & !POOLED) as usize]),
            }));
        }
        if intrinsic.result() == Type::Set && words.len() < width {
            words.resize(width, ZERO.into());
        }
        let to = self.reserve(words.len());
        let call = enter(&mut self.code.calls, Call { intrinsic: intrinsic.clone(), words: words.into() });
        let (op, bits) = match intrinsic.result() {
            Type::Unit | Type::Set => (Opcode::Call, 0),
            Type::Bool => (Opcode::CallForScalar, 1),
            Type::Int => (Opcode::CallForScalar, int(-1)),
            Type::Word => (Opcode::CallForScalar, u64::MAX),
        };
        self.emit(op, to, to, Operand::constant(bits), call);
        to
    }

    fn branch(&mut self, condition: Value, arms: &[Block; 2], kind: Type) -> Register {
        let result = (kind != Type::Unit).then(|| self.room_for(kind));
        let is_idle = |arm: &Block| arm.insts.is_empty() && result.is_none();
        let holds = !is_idle(&arms[0]);
        let (first, second) = (&arms[usize::from(!holds)], &arms[usize::from(holds)]);
        if let ([ir::Inst { op: Op::Break(label), .. }], true) = (&first.insts[..], is_idle(second)) {
            let jump = self.jump_if(condition, holds);
            self.breaks[label.0 as usize].push(jump);
            return ZERO;
        }
        let mut skip = self.jump_if(condition, !holds);
        self.block(first, result);
        if !is_idle(second) {
            let to_second = std::mem::replace(&mut skip, self.emit(Opcode::Jump, ZERO, ZERO, ZERO, 0));
            self.land(to_second);
            self.block(second, result);
        }
        self.land(skip);
        result.unwrap_or(ZERO)
    }

    fn statement(&mut self, op: &Op) {
        match *op {
            Op::Set(local, value) => self.assign(self.locals[local.0 as usize], value),
            Op::Store(array, index, value)
                if let Some((write, at)) = write_of(array.element).zip(address(&array, index)) =>
            {
                self.emit_at(write, ZERO, at, self.operand(value));
            }
            Op::Store(array, index, value) => {
                let (op, a, b) = match array.element {
                    Element::U8 | Element::I8 => (Opcode::Store8, index, value),
                    Element::U16 | Element::I16 => (Opcode::Store16, index, value),
                    Element::I32 => (Opcode::Store32, index, value),
                    Element::U64 => (Opcode::Store64, index, value),
                    Element::Set { .. } => (Opcode::StoreSet, value, index),
                };
                let (a, array) = (self.register(a), self.array(array));
                self.emit(op, ZERO, a, self.operand(b), array);
            }
            Op::Scope(label, ref body) => {
                self.block(body, None);
                std::mem::take(&mut self.breaks[label.0 as usize]).into_iter().for_each(|jump| self.land(jump));
            }
            Op::Break(label) => {
                let jump = self.emit(Opcode::Jump, ZERO, ZERO, ZERO, 0);
                self.breaks[label.0 as usize].push(jump);
            }
            Op::Loop(ref body, _) => {
                let start = self.insts.len() as u32;
                self.latest = None;
                self.block(body, None);
                self.emit(Opcode::Jump, ZERO, ZERO, ZERO, start);
            }
            Op::Each(ref each) => self.each(each),
            _ => unreachable!("choices have been lowered"),
        }
    }

    fn each(&mut self, each: &Each) {
        let (rest, index, member) = (self.room_for(Type::Set), self.reserve(1), self.reserve(1));
        self.assign(rest, each.set);
        self.emit(Opcode::Move, index, ZERO, ZERO, 0);
        let entry = self.emit(Opcode::Jump, ZERO, ZERO, ZERO, 0);
        self.bindings[each.member.0 as usize] = Binding::At(member.into());
        self.block(&each.body, None);
        self.land(entry);
        self.emit(Opcode::Next, member, rest, ZERO, entry as u32 + 1);
    }
}

/// An instruction without the register that it gives to.
type Parts = (Opcode, Register, Operand, u32);

/// An area, and an offset in it.
type Address = (u8, u32);

/// Where an element is, if its index is a constant and in range.
fn address(array: &Array, index: Value) -> Option<Address> {
    Some((array.area, offset(array, int(index.as_int()?))?.try_into().ok()?))
}

fn write_of(element: Element) -> Option<Opcode> {
    Some(match element {
        Element::U8 | Element::I8 => Opcode::Write8,
        Element::U16 | Element::I16 => Opcode::Write16,
        Element::I32 => Opcode::Write32,
        Element::U64 => Opcode::Write64,
        Element::Set { .. } => return None,
    })
}

fn load_of(element: Element) -> Opcode {
    match element {
        Element::U8 => Opcode::LoadU8,
        Element::I8 => Opcode::LoadI8,
        Element::U16 => Opcode::LoadU16,
        Element::I16 => Opcode::LoadI16,
        Element::I32 => Opcode::LoadI32,
        Element::U64 => Opcode::LoadU64,
        Element::Set { .. } => Opcode::LoadSet,
    }
}
