//! What is known of values: the bounds of numbers and of sets, and the conditions that hold here.

use std::sync::Arc;

use super::{Builder, Undo};
use crate::ir::constant::{combined, highest, is_subset, shifted};
use crate::ir::{Binary, Inst, Op, Type, Unary, Value};
use crate::machine::Element;
use crate::site_set::SiteSet;

/// The lowest and the highest that a number can be. A `Bool` counts as 0 or 1.
pub(super) type Bounds = (i32, i32);

const ANY: Bounds = (i32::MIN, i32::MAX);

/// How many operations deep a question about a value is followed.
const DEPTH: u32 = 4;

#[derive(Clone)]
pub(super) struct Fact {
    pub(super) bounds: Bounds,
    /// All that a set can hold.
    pub(super) universe: Option<Arc<SiteSet>>,
    /// A set that holds this number.
    member_of: Option<Value>,
}

impl Fact {
    pub(super) fn of_type(kind: Type) -> Self {
        Self { bounds: if kind == Type::Bool { (0, 1) } else { ANY }, universe: None, member_of: None }
    }
}

pub(super) fn element_bounds(element: Element) -> Bounds {
    match element {
        Element::U8 => (0, u8::MAX.into()),
        Element::I8 => (i8::MIN.into(), i8::MAX.into()),
        Element::U16 => (0, u16::MAX.into()),
        Element::I16 => (i16::MIN.into(), i16::MAX.into()),
        _ => ANY,
    }
}

fn hull(a: Bounds, b: Bounds) -> Bounds {
    (a.0.min(b.0), a.1.max(b.1))
}

/// The bounds of an operation whose extremes lie at those of its operands.
fn corners(a: Bounds, b: Bounds, op: fn(i32, i32) -> Option<i32>) -> Option<Bounds> {
    let results = [op(a.0, b.0)?, op(a.0, b.1)?, op(a.1, b.0)?, op(a.1, b.1)?];
    Some((results.into_iter().min()?, results.into_iter().max()?))
}

impl Builder {
    /// The lowest and the highest that a number can be here.
    pub(crate) fn bounds(&self, value: Value) -> Bounds {
        match value {
            Value::Int(number) => (number, number),
            Value::Bool(truth) => (truth.into(), truth.into()),
            Value::Temp(temp) => self.state.borrow().facts[temp.0 as usize].bounds,
            _ => ANY,
        }
    }

    /// All that a set can hold.
    pub(crate) fn universe(&self, set: Value) -> Arc<SiteSet> {
        self.known_universe(set).unwrap_or_else(|| Arc::new(SiteSet::below(64 * self.width)))
    }

    pub(super) fn known_universe(&self, set: Value) -> Option<Arc<SiteSet>> {
        self.state.borrow().facts[set.as_temp()?.0 as usize].universe.clone()
    }

    /// The constant that a value is known to be here, or else the value.
    pub(super) fn resolve(&self, value: Value) -> Value {
        match (self.bounds(value), value) {
            ((low, high), Value::Temp(_)) if low == high && self.type_of(value) == Type::Bool => Value::Bool(low != 0),
            ((low, high), Value::Temp(_)) if low == high => Value::Int(low),
            _ => value,
        }
    }

    /// The bounds of the members of a set.
    pub(super) fn member_bounds(&self, set: Value) -> Bounds {
        match self.known_universe(set) {
            Some(universe) => (universe.iter().next().unwrap_or(0), highest(&universe).unwrap_or(0)),
            None => (0, 64 * self.width as i32 - 1),
        }
    }

    pub(super) fn fact_of_member(&self, set: Value) -> Fact {
        Fact { bounds: self.member_bounds(set), universe: None, member_of: Some(set) }
    }

    /// A set that is known to hold a number.
    pub(super) fn holder(&self, number: Value) -> Option<Value> {
        self.state.borrow().facts[number.as_temp()?.0 as usize].member_of
    }

    pub(super) fn is_member(&self, number: Value, set: Value) -> bool {
        self.holder(number).is_some_and(|holder| self.is_within(holder, set))
    }

    /// Whether one set is known to be a subset of another.
    pub(super) fn is_within(&self, part: Value, whole: Value) -> bool {
        self.is_part(part, whole, DEPTH)
            || self.constant_set(whole).is_some_and(|whole| is_subset(&self.universe(part), &whole))
    }

    fn is_part(&self, part: Value, whole: Value, depth: u32) -> bool {
        part == whole
            || depth > 0
                && match self.op(part) {
                    Some(Op::Binary(Binary::And, a, b)) => [a, b].iter().any(|&x| self.is_part(x, whole, depth - 1)),
                    Some(Op::Binary(Binary::Without, a, _)) => self.is_part(a, whole, depth - 1),
                    _ => false,
                }
    }

    /// Whether two sets are known to have no member in common.
    pub(super) fn are_disjoint(&self, a: Value, b: Value) -> bool {
        let excludes =
            |a, b| matches!(self.op(a), Some(Op::Binary(Binary::Without, _, lost)) if self.is_part(b, lost, DEPTH));
        excludes(a, b) || excludes(b, a) || !self.universe(a).intersects(self.universe(b).words())
    }

    pub(super) fn fact_of(&self, kind: Type, op: &Op) -> Fact {
        let mut fact = Fact::of_type(kind);
        match kind {
            Type::Int => fact.bounds = self.bounds_of(op).unwrap_or(ANY),
            Type::Set => fact.universe = self.universe_of(op),
            _ => {}
        }
        fact
    }

    /// Works out anew what is known of an instruction that has left the branch in which it was built.
    pub(super) fn relearn(&self, inst: &Inst) {
        let fact = self.fact_of(self.type_of(Value::Temp(inst.result)), &inst.op);
        self.state.borrow_mut().facts[inst.result.0 as usize] = fact;
    }

    fn bounds_of(&self, op: &Op) -> Option<Bounds> {
        match *op {
            Op::Unary(Unary::ToInt, a) => match self.op(a) {
                Some(Op::Binary(Binary::MultiplyHigh, _, Value::Word(bound @ 1..))) => {
                    Some((0, i32::try_from(bound - 1).ok()?))
                }
                _ => Some(self.bounds(a)),
            },
            Op::Unary(Unary::Count, set) => Some((0, self.universe(set).len() as i32)),
            Op::Unary(Unary::First | Unary::Last, set) | Op::Binary(Binary::Nth, set, _) => {
                Some((-1, self.member_bounds(set).1))
            }
            Op::Binary(op, a, b) => {
                let (a, b) = (self.bounds(a), self.bounds(b));
                match op {
                    Binary::Add => corners(a, b, i32::checked_add),
                    Binary::Subtract => corners(a, b, i32::checked_sub),
                    Binary::Multiply => corners(a, b, i32::checked_mul),
                    Binary::Divide if b.0 > 0 => corners(a, b, i32::checked_div),
                    Binary::Remainder if b.0 > 0 => Some((if a.0 < 0 { 1 - b.1 } else { 0 }, b.1 - 1)),
                    Binary::Min => Some((a.0.min(b.0), a.1.min(b.1))),
                    Binary::Max => Some((a.0.max(b.0), a.1.max(b.1))),
                    Binary::And if b.0 >= 0 => Some((0, b.1)),
                    _ => None,
                }
            }
            Op::Select(_, a, b) => Some(hull(self.bounds(a), self.bounds(b))),
            Op::If(_, ref arms) => Some(hull(self.bounds(arms[0].result), self.bounds(arms[1].result))),
            Op::Lookup(ref table, key) => self.entry_bounds(table, key),
            Op::Load(array, _) => Some(match array.inverse {
                Some(inverse) => (0, i32::try_from(inverse.values.saturating_sub(1)).ok()?),
                None => element_bounds(array.element),
            }),
            _ => None,
        }
    }

    fn universe_of(&self, op: &Op) -> Option<Arc<SiteSet>> {
        let both = |op, a, b| combined(op, &*self.known_universe(a)?, &*self.known_universe(b)?).map(Arc::new);
        match *op {
            Op::Sites(ref set) => Some(set.clone()),
            Op::Unary(Unary::Single, number) => self.known_universe(self.holder(number)?),
            Op::Binary(Binary::And, a, b) => {
                both(Binary::And, a, b).or_else(|| self.known_universe(a)).or_else(|| self.known_universe(b))
            }
            Op::Binary(Binary::Or | Binary::Xor, a, b) | Op::Select(_, a, b) => both(Binary::Or, a, b),
            Op::If(_, ref arms) => both(Binary::Or, arms[0].result, arms[1].result),
            Op::Binary(Binary::Without, a, b) => match self.constant_set(b) {
                Some(lost) => combined(Binary::Without, &self.universe(a), &lost).map(Arc::new),
                None => self.known_universe(a),
            },
            Op::Binary(Binary::Shift, set, Value::Int(offset)) => {
                Some(Arc::new(shifted(&*self.known_universe(set)?, offset, self.width)))
            }
            Op::Lookup(ref table, _) => self.state.borrow().tables.fact(table)?.universe.clone(),
            _ => None,
        }
    }

    /// Notes what a condition is for the rest of the open block.
    pub(super) fn assume(&self, condition: Value, holds: bool) {
        if self.folds {
            self.assume_to(condition, holds, DEPTH);
        }
    }

    fn assume_to(&self, condition: Value, holds: bool, depth: u32) {
        self.narrow(condition, (holds.into(), holds.into()));
        let Some(depth) = depth.checked_sub(1) else { return };
        match (self.op(condition), holds) {
            (Some(Op::Unary(Unary::Not, a)), _) => self.assume_to(a, !holds, depth),
            (Some(Op::Binary(Binary::And, a, b)), true) | (Some(Op::Binary(Binary::Or, a, b)), false) => {
                self.assume_to(a, holds, depth);
                self.assume_to(b, holds, depth);
            }
            (Some(Op::Binary(Binary::Without, a, b)), true) => {
                self.assume_to(a, true, depth);
                self.assume_to(b, false, depth);
            }
            (Some(Op::Binary(Binary::Equal, a, b)), true) => self.narrow(a, self.bounds(b)),
            (Some(Op::Binary(Binary::Equal, a, Value::Int(b))), false) => match self.bounds(a) {
                (low, high) if low == b => self.narrow(a, (low.saturating_add(1), high)),
                (low, high) if high == b => self.narrow(a, (low, high.saturating_sub(1))),
                _ => {}
            },
            (Some(Op::Binary(Binary::Less, a, b)), _) => {
                let (low, high, gap) = if holds { (a, b, 1) } else { (b, a, 0) };
                self.narrow(low, (i32::MIN, self.bounds(high).1.saturating_sub(gap)));
                self.narrow(high, (self.bounds(low).0.saturating_add(gap), i32::MAX));
            }
            (Some(Op::Binary(Binary::Below, a, b)), true) if self.bounds(b).0 >= 0 => {
                self.narrow(a, (0, self.bounds(b).1 - 1));
            }
            (Some(Op::Binary(Binary::Contains, set, member)), true) if self.type_of(set) == Type::Set => {
                self.narrow(member, self.member_bounds(set));
                self.learn(member, |fact| fact.member_of = fact.member_of.or(Some(set)));
            }
            _ => {}
        }
    }

    fn narrow(&self, value: Value, (low, high): Bounds) {
        let old = self.bounds(value);
        let new = (old.0.max(low), old.1.min(high));
        if new != old && new.0 <= new.1 {
            self.learn(value, |fact| fact.bounds = new);
        }
    }

    fn learn(&self, value: Value, change: impl FnOnce(&mut Fact)) {
        if let (Value::Temp(temp), state) = (value, &mut *self.state.borrow_mut()) {
            let fact = &mut state.facts[temp.0 as usize];
            state.trail.push(Undo::Fact(temp, fact.clone()));
            change(fact);
        }
    }
}
