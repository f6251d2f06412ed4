//! The IR's documented meaning, as plainly as it can be written. It shares no analysis with the back ends.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::machine::{PANICS, State, behave};
use super::{Outcome, payload_of};
use crate::ir::{Binary, Block, Label, Op, Program, Table, Type, Unary, Value};
use crate::machine::{Array, Element, Intrinsic, Machine};
use crate::site_set::{Bits, SiteSet};

#[derive(Clone, Debug, PartialEq)]
enum Datum {
    Unit,
    Bool(bool),
    Int(i32),
    Word(u64),
    Set(BTreeSet<i32>),
}

use Datum::{Bool, Int, Set, Unit, Word};

struct Model<'a> {
    width: usize,
    state: &'a mut State,
    temps: Vec<Datum>,
    locals: Vec<Datum>,
    payload: Option<u64>,
}

pub(super) fn run(program: &Program, state: &mut State) -> Outcome {
    let temps = vec![Unit; program.temps.len()];
    let mut model = Model { width: program.width, state, temps, locals: Vec::new(), payload: None };
    model.locals = program.locals.iter().map(|&local| model.decode(local, &[0])).collect();
    let result = model.block(&program.body).unwrap();
    model.payload.map_or_else(|| Ok(model.encode(&result)), Err)
}

impl Model<'_> {
    fn set(&self, members: impl IntoIterator<Item = i32>) -> Datum {
        Set(members.into_iter().filter(|member| (0..64 * self.width as i32).contains(member)).collect())
    }

    fn decode(&self, value_type: Type, words: &[u64]) -> Datum {
        match value_type {
            Type::Unit => Unit,
            Type::Bool => Bool(words[0] & 1 != 0),
            Type::Int => Int(words[0] as i32),
            Type::Word => Word(words[0]),
            Type::Set => self.set(Bits::new(words)),
        }
    }

    fn encode(&self, datum: &Datum) -> Vec<u64> {
        match *datum {
            Unit => vec![0],
            Bool(truth) => vec![truth.into()],
            Int(number) => vec![(number as u32).into()],
            Word(word) => vec![word],
            Set(ref members) => {
                let mut words = vec![0; self.width];
                members.iter().for_each(|&member| words[member as usize / 64] |= 1 << (member % 64));
                words
            }
        }
    }

    fn value(&self, value: Value) -> Datum {
        match value {
            Value::Unit => Unit,
            Value::Bool(truth) => Bool(truth),
            Value::Int(number) => Int(number),
            Value::Word(word) => Word(word),
            Value::Temp(temp) => self.temps[temp.0 as usize].clone(),
        }
    }

    fn index(&self, value: Value) -> usize {
        self.encode(&self.value(value))[0] as usize
    }

    /// The bytes of an element, which are none if the index is out of range.
    fn element(&mut self, array: &Array, index: Value) -> &mut [u8] {
        let (index, bytes) = (self.index(index), array.element.bytes() as usize);
        if index >= array.len as usize {
            return &mut [];
        }
        &mut self.state.areas[usize::from(array.area)][array.offset as usize + index * array.stride as usize..][..bytes]
    }

    fn block(&mut self, block: &Block) -> Result<Datum, Label> {
        for inst in &block.insts {
            self.temps[inst.result.0 as usize] = self.op(&inst.op)?;
        }
        Ok(self.value(block.result))
    }

    fn op(&mut self, op: &Op) -> Result<Datum, Label> {
        Ok(match *op {
            Op::Sites(ref set) => self.set(set.iter()),
            Op::Unary(op, a) => self.unary(op, self.value(a)),
            Op::Binary(op, a, b) => self.binary(op, self.value(a), self.value(b)),
            Op::Select(condition, a, b) => self.value(if self.value(condition) == Bool(true) { a } else { b }),
            Op::Lookup(ref table, key) => match &**table {
                Table::Ints(entries, default) => Int(*entries.get(self.index(key)).unwrap_or(default)),
                Table::Sets(entries) => self.set(entries.get(self.index(key)).into_iter().flat_map(SiteSet::iter)),
            },
            Op::Load(ref array, index) => {
                let mut words = vec![0; self.width + 1];
                for (index, &byte) in self.element(array, index).iter().enumerate() {
                    words[index / 8] |= u64::from(byte) << (index % 8 * 8);
                }
                match array.element {
                    Element::I8 => Int((words[0] as i8).into()),
                    Element::I16 => Int((words[0] as i16).into()),
                    element => self.decode(element.value_type(), &words),
                }
            }
            Op::Store(ref array, index, value) => {
                let bytes = self.encode(&self.value(value)).into_iter().flat_map(u64::to_le_bytes);
                self.element(array, index).iter_mut().zip(bytes).for_each(|(byte, new)| *byte = new);
                Unit
            }
            Op::Get(local) => self.locals[local.0 as usize].clone(),
            Op::Set(local, value) => {
                self.locals[local.0 as usize] = self.value(value);
                Unit
            }
            Op::Call(ref intrinsic, ref arguments) => self.call(intrinsic, arguments),
            Op::If(condition, ref arms) => self.block(&arms[usize::from(self.value(condition) == Bool(false))])?,
            Op::Scope(label, ref body) => match self.block(body) {
                Err(outer) if outer != label => return Err(outer),
                _ => Unit,
            },
            Op::Break(label) => return Err(label),
            Op::Loop(ref body, _) => loop {
                self.block(body)?;
            },
            Op::Each(ref each) => {
                for member in Bits::new(&self.encode(&self.value(each.set))) {
                    self.temps[each.member.0 as usize] = Int(member);
                    self.block(&each.body)?;
                }
                Unit
            }
            Op::Choose(_) | Op::Offer(_) => unreachable!(),
        })
    }

    fn call(&mut self, intrinsic: &Intrinsic, arguments: &[Value]) -> Datum {
        let mut words: Vec<_> = arguments.iter().flat_map(|&argument| self.encode(&self.value(argument))).collect();
        let result = intrinsic.result();
        if result == Type::Set {
            words.resize(words.len().max(self.width), 0);
        }
        let call = || behave(intrinsic.effects(), intrinsic.name() == PANICS, self.state, &mut words);
        match catch_unwind(AssertUnwindSafe(call)) {
            Ok(_) if result == Type::Set => self.decode(result, &words),
            Ok(word) => self.decode(result, &[word]),
            Err(payload) => {
                self.payload.get_or_insert(payload_of(payload));
                State::halt(self.state);
                self.decode(result, &[0])
            }
        }
    }

    fn unary(&self, op: Unary, a: Datum) -> Datum {
        match (op, a) {
            (Unary::Not, Bool(a)) => Bool(!a),
            (Unary::ToInt, Bool(a)) => Int(a.into()),
            (Unary::ToInt, Word(a)) => Int(a as i32),
            (Unary::Bit, Int(a)) => Word(1u64.rotate_left(a as u32)),
            (Unary::ToWord, Int(a)) => Word((a as u32).into()),
            (Unary::Single, Int(a)) => self.set([a]),
            (Unary::Count, Set(a)) => Int(a.len() as i32),
            (Unary::IsEmpty, Set(a)) => Bool(a.is_empty()),
            (Unary::First, Set(a)) => Int(a.first().map_or(-1, |&member| member)),
            (Unary::Last, Set(a)) => Int(a.last().map_or(-1, |&member| member)),
            other => unreachable!("{other:?}"),
        }
    }

    fn binary(&self, op: Binary, a: Datum, b: Datum) -> Datum {
        use Binary::*;
        match (op, a, b) {
            (Add, Word(a), Word(b)) => Word(a.wrapping_add(b)),
            (Subtract, Word(a), Word(b)) => Word(a.wrapping_sub(b)),
            (Multiply, Word(a), Word(b)) => Word(a.wrapping_mul(b)),
            (MultiplyHigh, Word(a), Word(b)) => Word(((u128::from(a) * u128::from(b)) >> 64) as u64),
            (And, Word(a), Word(b)) => Word(a & b),
            (Or, Word(a), Word(b)) => Word(a | b),
            (Xor, Word(a), Word(b)) => Word(a ^ b),
            (Without, Word(a), Word(b)) => Word(a & !b),
            (And, Set(a), Set(b)) => Set(&a & &b),
            (Or, Set(a), Set(b)) => Set(&a | &b),
            (Xor, Set(a), Set(b)) => Set(&a ^ &b),
            (Without, Set(a), Set(b)) => Set(&a - &b),
            (Divide | Remainder, _, Int(0)) => Int(0),
            (Divide, Int(a), Int(b)) => Int((i64::from(a) / i64::from(b)) as i32),
            (Remainder, Int(a), Int(b)) => Int((i64::from(a) % i64::from(b)) as i32),
            (Min, Int(a), Int(b)) => Int(a.min(b)),
            (Max, Int(a), Int(b)) => Int(a.max(b)),
            (Equal, a, b) => Bool(a == b),
            (Less, Int(a), Int(b)) => Bool(a < b),
            (Below, Int(a), Int(b)) => Bool((a as u32) < b as u32),
            (Contains, Int(a), Int(b)) => Bool((0..32).contains(&b) && a >> b & 1 != 0),
            (Contains, Set(a), Int(b)) => Bool(a.contains(&b)),
            (Nth, Set(a), Int(b)) => Int(a.into_iter().nth(b as u32 as usize).unwrap_or(-1)),
            (Shift, Set(a), Int(b)) => self.set(a.into_iter().filter_map(|member| member.checked_add(b))),
            // The rest gives the low bits of what it does to words.
            (_, a, b) => {
                let word = self.binary(op, Word(self.encode(&a)[0]), Word(self.encode(&b)[0]));
                self.decode(if let Bool(_) = a { Type::Bool } else { Type::Int }, &self.encode(&word))
            }
        }
    }
}
