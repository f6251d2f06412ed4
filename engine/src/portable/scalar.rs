//! Operations on scalars, which include the sets of one word.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::code::{Evaluate, Frame, Operand, code, int, map, zip};
use crate::ir::{Binary, Table, Type, Unary};
use crate::site_set::{SiteSet, nth_bit};

/// A comparison that is kept as data, since it may yet be fused with a branch.
pub(super) struct Test {
    relation: Relation,
    a: Operand,
    b: Operand,
    is_negated: bool,
}

#[derive(Clone, Copy)]
enum Relation {
    Equal,
    Less,
    Below,
    Contains,
}

/// A scalar that has yet to be given to its user.
pub(super) enum Tree {
    Operand(Operand),
    Test(Test),
}

impl From<Operand> for Tree {
    fn from(operand: Operand) -> Self {
        Self::Operand(operand)
    }
}

impl Test {
    fn new(relation: Relation, a: Operand, b: Operand) -> Self {
        Self { relation, a, b, is_negated: false }
    }

    /// Code that hands `then` the truth of the comparison, without its negation.
    fn feed(self, then: impl Fn(&mut Frame<'_>, bool) -> u64 + Send + Sync + 'static) -> Operand {
        let Self { a, b, .. } = self;
        match self.relation {
            Relation::Equal => zip(a, b, move |frame, a, b| then(frame, a == b)),
            Relation::Less => zip(a, b, move |frame, a, b| then(frame, (a as i32) < b as i32)),
            Relation::Below => zip(a, b, move |frame, a, b| then(frame, a < b)),
            Relation::Contains => zip(a, b, move |frame, a, b| then(frame, (b < 64) & (a >> (b % 64) & 1 != 0))),
        }
    }
}

impl Tree {
    pub(super) fn into_operand(self) -> Operand {
        match self {
            Self::Operand(operand) => operand,
            Self::Test(test) => {
                let is_negated = test.is_negated;
                test.feed(move |_, holds| u64::from(holds != is_negated))
            }
        }
    }

    fn into_test(self) -> Test {
        match self {
            Self::Operand(a) => Test { is_negated: true, ..Test::new(Relation::Equal, a, Operand::Constant(0)) },
            Self::Test(test) => test,
        }
    }

    pub(super) fn negate(self) -> Self {
        let test = self.into_test();
        Self::Test(Test { is_negated: !test.is_negated, ..test })
    }

    /// Code that runs `yes` if this holds, and otherwise `no`.
    pub(super) fn branch(self, yes: Operand, no: Operand) -> Operand {
        let test = self.into_test();
        let (yes, no) = if test.is_negated { (no, yes) } else { (yes, no) };
        test.feed(move |frame, holds| if holds { yes.evaluate(frame) } else { no.evaluate(frame) })
    }
}

pub(super) fn unary(op: Unary, a: Tree) -> Tree {
    Tree::Operand(match op {
        Unary::Not | Unary::IsEmpty => return a.negate(),
        Unary::ToWord => return a,
        Unary::ToInt => match a {
            Tree::Test(_) => return a,
            Tree::Operand(a) => map(a, |_, a| int(a as i32)),
        },
        Unary::Single => map(a.into_operand(), |_, a| u64::from(a < 64) << (a % 64)),
        Unary::Count => map(a.into_operand(), |_, a| a.count_ones().into()),
        Unary::First => map(a.into_operand(), |_, a| if a == 0 { int(-1) } else { a.trailing_zeros().into() }),
        Unary::Last => map(a.into_operand(), |_, a| int(63 - a.leading_zeros() as i32)),
    })
}

/// `first` is the type of `a`.
pub(super) fn binary(op: Binary, first: Type, a: Operand, b: Operand) -> Tree {
    fn ints(a: Operand, b: Operand, op: impl Fn(i32, i32) -> i32 + Send + Sync + 'static) -> Operand {
        zip(a, b, move |_, a, b| int(op(a as i32, b as i32)))
    }
    let mask = if first == Type::Int { int(-1) } else { u64::MAX };
    Tree::Operand(match op {
        Binary::Add => zip(a, b, move |_, a, b| a.wrapping_add(b) & mask),
        Binary::Subtract => zip(a, b, move |_, a, b| a.wrapping_sub(b) & mask),
        Binary::Multiply => zip(a, b, move |_, a, b| a.wrapping_mul(b) & mask),
        Binary::MultiplyHigh => zip(a, b, |_, a, b| ((u128::from(a) * u128::from(b)) >> 64) as u64),
        Binary::Divide => ints(a, b, |a, b| if b == 0 { 0 } else { a.wrapping_div(b) }),
        Binary::Remainder => ints(a, b, |a, b| if b == 0 { 0 } else { a.wrapping_rem(b) }),
        Binary::Min => ints(a, b, i32::min),
        Binary::Max => ints(a, b, i32::max),
        Binary::And => zip(a, b, |_, a, b| a & b),
        Binary::Or => zip(a, b, |_, a, b| a | b),
        Binary::Xor => zip(a, b, |_, a, b| a ^ b),
        Binary::Without => zip(a, b, |_, a, b| a & !b),
        Binary::Equal => return Tree::Test(Test::new(Relation::Equal, a, b)),
        Binary::Less => return Tree::Test(Test::new(Relation::Less, a, b)),
        Binary::Below => return Tree::Test(Test::new(Relation::Below, a, b)),
        Binary::Contains => return Tree::Test(Test::new(Relation::Contains, a, b)),
        Binary::Nth => {
            zip(a, b, |_, a, b| if b < a.count_ones().into() { nth_bit(a, b as u32).into() } else { int(-1) })
        }
        Binary::Shift => {
            let Operand::Constant(distance) = b else { unreachable!("a shift's distance is a constant") };
            match distance as i32 {
                up @ 0..64 => map(a, move |_, a| a << up),
                down @ -63..0 => map(a, move |_, a| a >> -down),
                _ => map(a, |_, _| 0),
            }
        }
    })
}

pub(super) fn select(condition: Operand, a: Operand, b: Operand) -> Operand {
    code(move |frame| select_unpredictable(condition.evaluate(frame) != 0, a.evaluate(frame), b.evaluate(frame)))
}

pub(super) fn first_word(set: &SiteSet) -> u64 {
    set.words().first().copied().unwrap_or(0)
}

pub(super) fn lookup(table: &Arc<Table>, key: Operand) -> Operand {
    let table = Arc::clone(table);
    map(key, move |_, key| match &*table {
        Table::Ints(entries, default) => int(*entries.get(key as usize).unwrap_or(default)),
        Table::Sets(entries) => entries.get(key as usize).map_or(0, first_word),
    })
}
