//! The members of a loop for which a condition holds, as operations on sets that run before the loop.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ir::constant::combined;
use crate::ir::writes::inverse_of;
use crate::ir::{Binary, Builder, Op, Table, Temp, Type, Unary, Value};
use crate::machine::Array;
use crate::passes::formula::Formula;
use crate::passes::member::{DEPTH, Member, Steps};
use crate::site_set::SiteSet;

/// The most evaluations for a table that is keyed by an invariant.
const LARGEST_PRODUCT: usize = 4096;

/// The keys from 0 on that are tabulated for an invariant without bounds. Dice seldom give more.
const LOW_KEYS: usize = 16;

/// The most words in a transposed table.
const LARGEST_TRANSPOSED: usize = 4096;

/// Bounds of a set of members. They say nothing of numbers that cannot be members.
#[derive(Clone, Copy)]
pub(super) struct Members {
    least: Value,
    pub most: Value,
    pub is_exact: bool,
}

impl Members {
    fn exactly(set: Value) -> Self {
        Self { least: set, most: set, is_exact: true }
    }
}

/// A load from an array that has an inverse.
struct Inverted {
    rows: Array,
    /// From the member to the index.
    steps: Steps,
}

pub(super) struct Conditions<'m, 'a> {
    pub member: Member<'m, 'a>,
    /// All that the member can be.
    pub all: Value,
    builder: &'m Builder,
    /// The most rows of an inverse that are united.
    most_rows: usize,
    known: FxHashMap<Value, Members>,
}

impl<'m, 'a> Conditions<'m, 'a> {
    pub(super) fn new(member: Member<'m, 'a>, most_rows: usize) -> Self {
        let builder = &member.rewriter.builder;
        Self { all: builder.sites(member.universe.clone()), member, builder, most_rows, known: FxHashMap::default() }
    }

    /// The members for which a condition has a value.
    pub(super) fn members(&mut self, condition: Value, holds: bool) -> Members {
        let members = self.of(condition, DEPTH);
        if holds { members } else { self.not(members) }
    }

    fn unknown(&self) -> Members {
        Members { least: self.builder.empty(), most: self.all, is_exact: false }
    }

    fn not(&self, a: Members) -> Members {
        Members { least: self.builder.without(self.all, a.most), most: self.builder.without(self.all, a.least), ..a }
    }

    fn combine(&self, op: Binary, a: Members, b: Members) -> Members {
        let (builder, is_exact) = (self.builder, a.is_exact && b.is_exact);
        match op {
            Binary::And | Binary::Or => Members {
                least: builder.binary(op, a.least, b.least),
                most: builder.binary(op, a.most, b.most),
                is_exact,
            },
            Binary::Without => self.combine(Binary::And, a, self.not(b)),
            _ if is_exact => Members::exactly(builder.xor(a.most, b.most)),
            _ => self.unknown(),
        }
    }

    fn of(&mut self, condition: Value, depth: u32) -> Members {
        if let Some(&known) = self.known.get(&condition) {
            return known;
        }
        let settled = condition.as_temp().and_then(|temp| self.member.rewriter.assumed(temp));
        let members = match settled.map(Value::Bool).or_else(|| self.member.invariant(condition)) {
            Some(truth) => Some(Members::exactly(self.builder.select(truth, self.all, self.builder.empty()))),
            None => (self.tabulated(condition).map(Members::exactly))
                .or_else(|| self.by_parts(condition, depth))
                .or_else(|| self.for_low_keys(condition)),
        };
        let members = members.unwrap_or_else(|| self.unknown());
        self.known.insert(condition, members);
        members
    }

    fn by_parts(&mut self, condition: Value, depth: u32) -> Option<Members> {
        let (analysis, depth) = (&self.member.rewriter.analysis, depth.checked_sub(1)?);
        if let Some(parts) = analysis.as_select(condition) {
            let [first, a, b] = parts.map(|part| self.of(part, depth));
            let (then, otherwise) = (self.combine(Binary::And, first, a), self.combine(Binary::Without, b, first));
            let members = self.combine(Binary::Or, then, otherwise);
            // Where both arms hold, the condition does not matter.
            let least = || self.builder.or(members.least, self.builder.and(a.least, b.least));
            return Some(if first.is_exact { members } else { Members { least: least(), ..members } });
        }
        match *analysis.op(condition)? {
            Op::Unary(Unary::Not, a) => {
                let a = self.of(a, depth);
                Some(self.not(a))
            }
            Op::Unary(Unary::IsEmpty, set) => {
                Some(self.not(Members::exactly(self.member.steps(set)?.all_origins(self.builder))))
            }
            Op::Binary(Binary::Contains, set, number) if self.type_of(set) == Type::Set => {
                Some(self.containing(set, number, 4))
            }
            Op::Binary(op, a, b) if self.type_of(a) == Type::Bool => {
                let (a, b) = (self.of(a, depth), self.of(b, depth));
                let members = self.combine(op, a, b);
                Some(if op == Binary::Equal { self.not(members) } else { members })
            }
            Op::Binary(Binary::Equal, a, b) if self.type_of(a) == Type::Int => {
                self.equal(a, b).or_else(|| self.equal(b, a)).map(Members::exactly)
            }
            _ => None,
        }
    }

    fn type_of(&self, value: Value) -> Type {
        self.member.rewriter.program.type_of(value)
    }

    /// A pure function of the member, of it and a small invariant, or of a load with an inverse.
    fn tabulated(&self, condition: Value) -> Option<Value> {
        let mut formula = self.member.formula(condition)?;
        match formula.parameters()[..] {
            [only] if only == self.member.temp => Some(self.builder.sites(self.satisfying(&mut formula, Value::Unit)?)),
            [only] => self.by_rows(&mut formula, &self.inverted(Value::Temp(only))?),
            _ => {
                let key = self.key_of(condition, &formula)?;
                let (low, high) = self.builder.bounds(key);
                if high.abs_diff(low) as usize > self.most_keys() {
                    return None;
                }
                let sets = (low..=high).map(|key| self.satisfying(&mut formula, key.into())).collect::<Option<_>>()?;
                Some(self.builder.lookup(&Arc::new(Table::Sets(sets)), self.builder.sub(key, low)))
            }
        }
    }

    /// Bounds for a pure function of the member and of a number in memory, such as the pips of a die. They tell nothing
    /// where that is not low.
    ///
    /// Other invariants mostly come from an outer loop, whose steps such a mask would hide from `shift`.
    fn for_low_keys(&self, condition: Value) -> Option<Members> {
        let (builder, mut formula) = (self.builder, self.member.formula(condition)?);
        let is_loaded = |&temp: &Temp| {
            matches!(self.member.rewriter.analysis.op(Value::Temp(temp)), Some(Op::Load(_, Value::Int(_))))
        };
        formula.parameters().iter().any(is_loaded).then_some(())?;
        let (key, keys) = (self.key_of(condition, &formula)?, 0..LOW_KEYS.min(self.most_keys()) as i32);
        let holding: Box<[_]> = keys.map(|key| self.satisfying(&mut formula, key.into())).collect::<Option<_>>()?;
        let failing =
            holding.iter().map(|set| combined(Binary::Without, &self.member.universe, set)).collect::<Option<_>>()?;
        let [least, failing] = [holding, failing].map(|sets| builder.lookup(&Arc::new(Table::Sets(sets)), key));
        Some(Members { least, most: builder.without(self.all, failing), is_exact: false })
    }

    /// The invariant number that a condition depends on besides the member, unless it only compares with that.
    fn key_of(&self, condition: Value, formula: &Formula<'_>) -> Option<Value> {
        let other = match formula.parameters()[..] {
            [member, other] | [other, member] if member == self.member.temp => Value::Temp(other),
            _ => return None,
        };
        let is_plain = matches!(self.member.rewriter.analysis.op(condition), Some(&Op::Binary(Binary::Equal, a, b)) if a == other || b == other);
        (self.type_of(other) == Type::Int && !is_plain).then(|| self.member.invariant(other))?
    }

    fn most_keys(&self) -> usize {
        LARGEST_PRODUCT / self.member.universe.len().max(1)
    }

    fn satisfying(&self, formula: &mut Formula<'_>, other: Value) -> Option<SiteSet> {
        self.member.budget.spend(formula.cost() * self.member.universe.len())?;
        let mut set = SiteSet::new();
        for member in self.member.universe.iter() {
            if formula.evaluate(|temp| if temp == self.member.temp { member.into() } else { other })?.as_bool()? {
                set.insert(member);
            }
        }
        Some(set)
    }

    fn inverted(&self, value: Value) -> Option<Inverted> {
        let Op::Load(array, index) = self.member.rewriter.analysis.op(value)? else { return None };
        let (rows, writes) = (inverse_of(array)?, &self.member.writes);
        let is_within_sets = *index == Value::Temp(self.member.temp) || array.len as usize <= 64 * self.builder.width();
        let steps = (is_within_sets && !writes.touches(array, None) && !writes.touches(&rows, None))
            .then(|| self.member.steps(*index));
        Some(Inverted { rows, steps: steps.flatten()? })
    }

    /// The members whose step ends in a set.
    fn leading_into(&self, steps: &Steps, set: Value) -> Value {
        Steps { offsets: steps.offsets.clone(), allowed: Some(set) }.all_origins(self.builder)
    }

    /// The members that load one of some numbers, none of which is 0.
    fn loading(&self, load: &Inverted, numbers: impl Iterator<Item = i32>) -> Value {
        let builder = self.builder;
        let rows = numbers.fold(builder.empty(), |all, number| builder.or(all, builder.load(load.rows, number)));
        self.leading_into(&load.steps, rows)
    }

    fn by_rows(&self, formula: &mut Formula<'_>, load: &Inverted) -> Option<Value> {
        self.member.budget.spend(formula.cost() * load.rows.len as usize)?;
        let mut holds = |number: i32| formula.evaluate(|_| number.into())?.as_bool();
        let at_zero = holds(0)?;
        let others: Vec<_> = (1..load.rows.len as i32).filter(|&number| holds(number) != Some(at_zero)).collect();
        let others = (others.len() <= self.most_rows).then(|| self.loading(load, others.into_iter()))?;
        Some(if at_zero { self.builder.without(self.all, others) } else { others })
    }

    fn equal(&self, varying: Value, steady: Value) -> Option<Value> {
        let (builder, steady) = (self.builder, self.member.invariant(steady)?);
        if varying == Value::Temp(self.member.temp) {
            return Some(builder.single(steady));
        }
        let Some(load) = self.inverted(varying) else { return self.transposed(varying, steady) };
        let is_zero = builder.eq(steady, 0);
        (is_zero == Value::Bool(false) || load.rows.len as usize <= self.most_rows).then(|| {
            builder.branch(
                is_zero,
                || builder.without(self.all, self.loading(&load, 1..load.rows.len as i32)),
                || self.leading_into(&load.steps, builder.load(load.rows, steady)),
            )
        })
    }

    /// The members for which a function of the member is, or holds, a key.
    fn transposed(&self, function: Value, key: Value) -> Option<Value> {
        let mut members = BTreeMap::<i32, SiteSet>::new();
        self.member.tabulate(function, |member, number| {
            members.entry(number).or_default().insert(member);
            Some(())
        })?;
        let (low, high) = (members.keys().next().map_or(0, |&low| low.min(0)), *members.keys().last().unwrap_or(&0));
        let words = (high.abs_diff(low) as usize)
            .checked_mul(self.builder.width())
            .filter(|&words| words < LARGEST_TRANSPOSED)?;
        self.member.budget.spend(words)?;
        let sets = (low..=high).map(|number| members.remove(&number).unwrap_or_default()).collect();
        Some(self.builder.lookup(&Arc::new(Table::Sets(sets)), self.builder.sub(key, low)))
    }

    fn containing(&self, set: Value, number: Value, depth: u32) -> Members {
        let exact = match (self.member.invariant(set), self.member.invariant(number)) {
            (Some(set), _) => self.member.steps(number).map(|steps| self.leading_into(&steps, set)),
            (None, Some(number)) => self.transposed(set, number),
            _ => None,
        };
        match (exact, self.member.rewriter.analysis.op(set)) {
            (Some(exact), _) => Members::exactly(exact),
            (None, Some(&Op::Binary(op @ (Binary::And | Binary::Or | Binary::Without), a, b))) if depth > 0 => {
                self.combine(op, self.containing(a, number, depth - 1), self.containing(b, number, depth - 1))
            }
            _ => self.unknown(),
        }
    }
}
