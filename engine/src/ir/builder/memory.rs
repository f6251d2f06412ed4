//! Remembers what memory, locals and calls that read have given, until something writes.

use smallvec::SmallVec;

use super::Builder;
use crate::ir::constant::is_subset;
use crate::ir::writes::{Writes, inverse_of};
use crate::ir::{Local, Op, Temp, Type, Value};
use crate::machine::{Array, Element, Intrinsic};
use crate::site_set::SiteSet;

/// How many accesses are remembered, which keeps building linear.
const REMEMBERED: usize = 48;

/// The reads and writes whose values still stand, in rising order.
#[derive(Clone, Default)]
pub(super) struct Available(SmallVec<[Temp; 16]>);

impl Available {
    /// Keeps what is also known on another path.
    pub(super) fn meet(&mut self, other: &Self) {
        self.0.retain(|temp| other.0.binary_search(temp).is_ok());
    }

    pub(super) fn keep_before(&mut self, first: Temp) {
        self.0.retain(|temp| *temp < first);
    }
}

impl Builder {
    /// Emits an operation that reads or writes.
    pub(super) fn access(&self, kind: Type, op: Op) -> Value {
        if !self.folds {
            return self.emit(kind, op);
        }
        let is_repeatable = !op.is_call_with_effect();
        match op {
            // Unlike `Writes`, this tells all locals apart.
            Op::Set(local, _) => self.forget_if(|op| matches!(op, Op::Get(l) | Op::Set(l, _) if *l == local)),
            Op::Load(..) | Op::Get(_) => {}
            _ => self.forget(&Writes::of(&op)),
        }
        let temp = Temp(self.size() as u32);
        let value = self.emit(kind, op);
        if is_repeatable {
            let known = &mut self.state.borrow_mut().known.0;
            if known.len() == REMEMBERED {
                known.remove(0);
            }
            known.push(temp);
        }
        value
    }

    pub(super) fn forget(&self, writes: &Writes) {
        self.forget_if(|op| writes.spoils(op));
    }

    fn forget_if(&self, is_spoilt: impl Fn(&Op) -> bool) {
        let state = &mut *self.state.borrow_mut();
        state.known.0.retain(|temp| !state.ops[temp.0 as usize].as_ref().is_some_and(&is_spoilt));
    }

    fn recall<T>(&self, mut find: impl FnMut(Value, &Op) -> Option<T>) -> Option<T> {
        let state = self.state.borrow();
        state.known.0.iter().rev().find_map(|&temp| find(Value::Temp(temp), state.ops[temp.0 as usize].as_ref()?))
    }

    pub(super) fn known_local(&self, local: Local) -> Option<Value> {
        self.recall(|result, op| match *op {
            Op::Get(read) if read == local => Some(result),
            Op::Set(written, value) if written == local => Some(value),
            _ => None,
        })
    }

    pub(super) fn is_known_from_set(&self, local: Local) -> bool {
        self.recall(|_, op| matches!(op, Op::Set(written, _) if *written == local).then_some(())).is_some()
    }

    pub(super) fn known_call(&self, intrinsic: &Intrinsic, arguments: &[Value]) -> Option<Value> {
        self.recall(|result, op| match op {
            Op::Call(called, given) if called == intrinsic && given[..] == *arguments => {
                Some(if intrinsic.result() == Type::Unit { Value::Unit } else { result })
            }
            _ => None,
        })
    }

    pub(super) fn known_element(&self, array: &Array, index: Value) -> Option<Value> {
        let (low, high) = self.bounds(index);
        if high < 0 || i64::from(low) >= i64::from(array.len) {
            return Some(self.zero(array.element.value_type()));
        }
        let is_inside = low >= 0 && i64::from(high) < i64::from(array.len);
        let rows = inverse_of(array);
        self.recall(|result, op| match op {
            Op::Load(read, at) if is_same_element((read, *at), (array, index)) => Some(result),
            Op::Store(written, at, value) if is_same_element((written, *at), (array, index)) => {
                (is_inside && self.is_stored_whole(array.element, *value)).then_some(*value)
            }
            Op::Load(read, at) => {
                let row = row_number(rows.as_ref()?, read, *at)?;
                self.is_member(index, result).then_some(Value::Int(row))
            }
            _ => None,
        })
    }

    fn is_stored_whole(&self, element: Element, value: Value) -> bool {
        match element {
            Element::Set { words } => {
                let words = usize::from(words);
                words >= self.width || is_subset(&self.universe(value), &SiteSet::below(64 * words))
            }
            _ => {
                let (held, (low, high)) = (super::facts::element_bounds(element), self.bounds(value));
                held.0 <= low && high <= held.1
            }
        }
    }
}

fn address(array: &Array, index: Value) -> Option<u64> {
    let index = u32::try_from(index.as_int()?).ok().filter(|&index| index < array.len)?;
    Some(u64::from(array.offset) + u64::from(array.stride) * u64::from(index))
}

fn is_same_element(a: (&Array, Value), b: (&Array, Value)) -> bool {
    a.0.area == b.0.area
        && a.0.element == b.0.element
        && match (address(a.0, a.1), address(b.0, b.1)) {
            (Some(a), Some(b)) => a == b,
            _ => a.1 == b.1 && (a.0.offset, a.0.stride, a.0.len) == (b.0.offset, b.0.stride, b.0.len),
        }
}

/// The number whose row an element is, if it is one of `rows`.
fn row_number(rows: &Array, array: &Array, index: Value) -> Option<i32> {
    let row = address(array, index)?.checked_sub(rows.offset.into())?.checked_div(rows.stride.into())?;
    let row = i32::try_from(row).ok().filter(|&row| row > 0)?;
    is_same_element((rows, row.into()), (array, index)).then_some(row)
}
