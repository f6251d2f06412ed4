//! What the operations give for operands that are known while compiling.

use std::sync::Arc;

use super::{Binary, Table, Unary, Value};
use crate::site_set::SiteSet;

/// A known value. A set has no members beyond the program's width.
#[derive(Clone, Debug)]
pub(crate) enum Constant {
    Scalar(Value),
    Set(Arc<SiteSet>),
}

impl From<SiteSet> for Constant {
    fn from(set: SiteSet) -> Self {
        Self::Set(Arc::new(set))
    }
}

/// The members that a set of some words can hold.
pub(crate) fn clipped(set: &SiteSet, width: usize) -> SiteSet {
    SiteSet::from_words(&set.words()[..width.min(set.words().len())])
}

/// Whether every member of `part` is one of `whole`.
pub(crate) fn is_subset(part: &SiteSet, whole: &SiteSet) -> bool {
    part.words().iter().enumerate().all(|(index, word)| word & !whole.words().get(index).unwrap_or(&0) == 0)
}

/// The highest member.
pub(crate) fn highest(set: &SiteSet) -> Option<i32> {
    let index = set.words().iter().rposition(|&word| word != 0)?;
    Some(64 * index as i32 + set.words()[index].ilog2() as i32)
}

fn bitwise(op: Binary, a: u64, b: u64) -> Option<u64> {
    match op {
        Binary::And => Some(a & b),
        Binary::Or => Some(a | b),
        Binary::Xor => Some(a ^ b),
        Binary::Without => Some(a & !b),
        _ => None,
    }
}

/// A bitwise operation on two sets.
pub(crate) fn combined(op: Binary, a: &SiteSet, b: &SiteSet) -> Option<SiteSet> {
    let word = |set: &SiteSet, index: usize| set.words().get(index).copied().unwrap_or(0);
    let mut set = SiteSet::filled(a.words().len().max(b.words().len()), 0);
    for (index, result) in set.words_mut().iter_mut().enumerate() {
        *result = bitwise(op, word(a, index), word(b, index))?;
    }
    Some(set)
}

/// See [`Binary::Shift`].
pub(crate) fn shifted(set: &SiteSet, offset: i32, width: usize) -> SiteSet {
    set.iter().map(|member| member.wrapping_add(offset)).filter(|&member| fits(member, width)).collect()
}

fn fits(member: i32, width: usize) -> bool {
    (member as u32 as usize) < 64 * width
}

fn on_ints(op: Binary, a: i32, b: i32) -> Option<Value> {
    Some(match op {
        Binary::Add => a.wrapping_add(b).into(),
        Binary::Subtract => a.wrapping_sub(b).into(),
        Binary::Multiply => a.wrapping_mul(b).into(),
        Binary::Divide | Binary::Remainder if b == 0 => 0.into(),
        Binary::Divide => a.wrapping_div(b).into(),
        Binary::Remainder => a.wrapping_rem(b).into(),
        Binary::Min => a.min(b).into(),
        Binary::Max => a.max(b).into(),
        Binary::Equal => (a == b).into(),
        Binary::Less => (a < b).into(),
        Binary::Below => ((a as u32) < b as u32).into(),
        Binary::Contains => ((0..32).contains(&b) && a >> b & 1 != 0).into(),
        _ => (bitwise(op, a as u64, b as u64)? as i32).into(),
    })
}

fn on_words(op: Binary, a: u64, b: u64) -> Option<Value> {
    Some(Value::Word(match op {
        Binary::Add => a.wrapping_add(b),
        Binary::Subtract => a.wrapping_sub(b),
        Binary::Multiply => a.wrapping_mul(b),
        Binary::MultiplyHigh => ((u128::from(a) * u128::from(b)) >> 64) as u64,
        Binary::Equal => return Some((a == b).into()),
        _ => bitwise(op, a, b)?,
    }))
}

/// Each operation gives `None` for operands of the wrong type.
impl Constant {
    pub(crate) fn int(number: i32) -> Self {
        Self::Scalar(number.into())
    }

    pub(crate) fn as_int(&self) -> Option<i32> {
        if let Self::Scalar(value) = self { value.as_int() } else { None }
    }

    pub(crate) fn as_bool(&self) -> Option<bool> {
        if let Self::Scalar(value) = self { value.as_bool() } else { None }
    }

    pub(crate) fn as_set(&self) -> Option<&SiteSet> {
        if let Self::Set(set) = self { Some(set) } else { None }
    }

    pub(crate) fn unary(&self, op: Unary, width: usize) -> Option<Self> {
        Some(Self::Scalar(match (op, self) {
            (Unary::Not, Self::Scalar(Value::Bool(a))) => (!a).into(),
            (Unary::ToInt, Self::Scalar(Value::Bool(a))) => i32::from(*a).into(),
            (Unary::ToInt, Self::Scalar(Value::Word(a))) => (*a as i32).into(),
            (Unary::Bit, Self::Scalar(Value::Int(a))) => Value::Word(1 << (a & 63)),
            (Unary::ToWord, Self::Scalar(Value::Int(a))) => Value::Word(u64::from(*a as u32)),
            (Unary::Single, Self::Scalar(Value::Int(a))) => {
                return Some(fits(*a, width).then_some(*a).into_iter().collect::<SiteSet>().into());
            }
            (Unary::Count, Self::Set(set)) => (set.len() as i32).into(),
            (Unary::IsEmpty, Self::Set(set)) => set.is_empty().into(),
            (Unary::First, Self::Set(set)) => set.iter().next().unwrap_or(-1).into(),
            (Unary::Last, Self::Set(set)) => highest(set).unwrap_or(-1).into(),
            _ => return None,
        }))
    }

    pub(crate) fn binary(&self, op: Binary, other: &Self, width: usize) -> Option<Self> {
        Some(Self::Scalar(match (self, other) {
            (Self::Scalar(a), Self::Scalar(b)) => match (*a, *b) {
                (Value::Int(a), Value::Int(b)) => on_ints(op, a, b)?,
                (Value::Word(a), Value::Word(b)) => on_words(op, a, b)?,
                (Value::Bool(a), Value::Bool(b)) if op == Binary::Equal => (a == b).into(),
                (Value::Bool(a), Value::Bool(b)) => (bitwise(op, a.into(), b.into())? != 0).into(),
                _ => return None,
            },
            (Self::Set(a), Self::Set(b)) => return combined(op, a, b).map(Self::from),
            (Self::Set(set), Self::Scalar(Value::Int(number))) => match op {
                Binary::Contains => set.contains(*number).into(),
                Binary::Nth => usize::try_from(*number).ok().and_then(|rank| set.nth(rank)).unwrap_or(-1).into(),
                Binary::Shift => return Some(shifted(set, *number, width).into()),
                _ => return None,
            },
            _ => return None,
        }))
    }

    pub(crate) fn entry(table: &Table, key: i32, width: usize) -> Self {
        let index = key as u32 as usize;
        match table {
            Table::Ints(numbers, default) => Self::int(*numbers.get(index).unwrap_or(default)),
            Table::Sets(sets) => sets.get(index).map(|set| clipped(set, width)).unwrap_or_default().into(),
        }
    }
}
