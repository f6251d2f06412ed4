//! How the values in a loop over a set depend on its member.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::formula::Formula;
use super::rewrite::Rewriter;
use crate::ir::constant::Constant;
use crate::ir::writes::Writes;
use crate::ir::{Binary, Builder, Each, Inst, Op, Temp, Type, Value};
use crate::site_set::SiteSet;

/// The most directions that a step may have, for shifting in each to be quicker than visiting each piece.
const MOST_OFFSETS: usize = 8;

/// How many operations deep a value is followed.
pub(super) const DEPTH: u32 = 32;

/// The operations that a pass may still work out while compiling.
pub(super) struct Budget(Cell<usize>);

impl Budget {
    pub(super) fn new() -> Self {
        Self(Cell::new(200_000))
    }

    pub(super) fn spend(&self, cost: usize) -> Option<()> {
        self.0.get().checked_sub(cost).map(|left| self.0.set(left))
    }
}

/// A loop, seen from just before it in the new program.
pub(super) struct Member<'m, 'a> {
    pub rewriter: &'m Rewriter<'a>,
    pub temp: Temp,
    /// The member of an inner loop, where that is this one plus a number.
    pub follower: Option<(Temp, i32)>,
    /// The position of the loop.
    pub start: u32,
    /// What a round changes for the next.
    pub writes: Writes,
    /// All that the member can be.
    pub universe: Arc<SiteSet>,
    pub budget: &'m Budget,
    invariants: RefCell<FxHashMap<Temp, Option<Value>>>,
}

/// The sites that each member leads to, in a few fixed directions.
pub(super) struct Steps {
    /// Each difference from a member to a target, with the members that have it.
    pub offsets: Vec<(i32, SiteSet)>,
    /// The sites that may be targets, if not all may.
    pub allowed: Option<Value>,
}

impl Steps {
    /// The members that have a target in the direction of an index.
    pub(super) fn origins(&self, builder: &Builder, index: usize) -> Value {
        let (offset, origins) = &self.offsets[index];
        let origins = builder.sites(origins.clone());
        self.allowed.map_or(origins, |allowed| builder.and(builder.shift(allowed, -offset), origins))
    }

    /// The members that have any target.
    pub(super) fn all_origins(&self, builder: &Builder) -> Value {
        (0..self.offsets.len()).fold(builder.empty(), |all, index| builder.or(all, self.origins(builder, index)))
    }

    /// The targets of all members of a set.
    pub(super) fn targets(&self, builder: &Builder, set: Value) -> Value {
        let all = self.offsets.iter().fold(builder.empty(), |all, (offset, origins)| {
            builder.or(all, builder.shift(builder.and(set, builder.sites(origins.clone())), *offset))
        });
        self.allowed.map_or(all, |allowed| builder.and(all, allowed))
    }
}

impl<'m, 'a> Member<'m, 'a> {
    pub(super) fn new(rewriter: &'m Rewriter<'a>, inst: &Inst, each: &Each, budget: &'m Budget) -> Self {
        Self {
            rewriter,
            temp: each.member,
            follower: None,
            start: rewriter.analysis.position(inst.result),
            writes: rewriter.analysis.summary_of(&each.body).lasting,
            universe: rewriter.builder.universe(rewriter.value(each.set)),
            budget,
            invariants: RefCell::default(),
        }
    }

    /// Emits a value before the loop, if it is the same in every round until that round has an effect.
    pub(super) fn invariant(&self, value: Value) -> Option<Value> {
        self.invariant_within(value, DEPTH)
    }

    fn invariant_within(&self, value: Value, depth: u32) -> Option<Value> {
        if self.rewriter.analysis.is_before(value, self.start) {
            return Some(self.rewriter.value(value));
        }
        let inst = self.rewriter.analysis.inst(value).filter(|_| depth > 0)?;
        if let Some(&known) = self.invariants.borrow().get(&inst.result) {
            return known;
        }
        let is_steady = inst.op.is_arithmetic() || matches!(inst.op, Op::Load(..)) && !self.writes.spoils(&inst.op);
        let inputs = || {
            inst.op
                .inputs()
                .into_iter()
                .map(|input| self.invariant_within(input, depth - 1))
                .collect::<Option<Vec<_>>>()
        };
        let result = is_steady.then(inputs).flatten().map(|inputs| self.rewriter.apply(&inst.op, &inputs));
        self.invariants.borrow_mut().insert(inst.result, result);
        result
    }

    pub(super) fn formula(&self, value: Value) -> Option<Formula<'a>> {
        Formula::of(self, value)
    }

    /// Visits each member with each number that a value is or holds for it, if that depends on the member alone.
    ///
    /// The visitor ends it by giving `None`.
    pub(super) fn tabulate(&self, value: Value, mut visit: impl FnMut(i32, i32) -> Option<()>) -> Option<()> {
        let mut formula = self.formula(value).filter(|formula| formula.parameters()[..] == [self.temp])?;
        self.universe.iter().try_for_each(|member| {
            self.budget.spend(formula.cost())?;
            match formula.evaluate(|_| member.into())? {
                Constant::Set(set) => {
                    self.budget.spend(set.len() / 4)?;
                    set.iter().try_for_each(|target| visit(member, target))
                }
                number => visit(member, number.as_int()?),
            }
        })
    }

    /// The steps from the member to a site, or to the members of a set, if they have few directions.
    ///
    /// A number that no set can hold is no target.
    pub(super) fn steps(&self, value: Value) -> Option<Steps> {
        self.steps_within(value, 4)
    }

    fn steps_within(&self, value: Value, depth: u32) -> Option<Steps> {
        let builder = &self.rewriter.builder;
        let sites = 64 * builder.width();
        if value == Value::Temp(self.temp) {
            return Some(Steps { offsets: vec![(0, (*self.universe).clone())], allowed: None });
        }
        let mut offsets = BTreeMap::<i32, SiteSet>::new();
        let has_few = self.tabulate(value, |member, target| {
            if (0..sites as i32).contains(&target) {
                offsets.entry(target - member).or_default().insert(member);
            }
            (offsets.len() <= MOST_OFFSETS).then_some(())
        });
        if has_few.is_some() {
            return Some(Steps { offsets: offsets.into_iter().collect(), allowed: None });
        }
        let &Op::Binary(op @ (Binary::And | Binary::Without), a, b) = self.rewriter.analysis.op(value)? else {
            return None;
        };
        let (rest, filter) = match (self.invariant(b), op) {
            (Some(filter), _) => (a, filter),
            (None, Binary::And) => (b, self.invariant(a)?),
            _ => return None,
        };
        if builder.type_of(filter) != Type::Set {
            return None;
        }
        let steps = self.steps_within(rest, depth.checked_sub(1)?)?;
        let allowed = steps.allowed.unwrap_or_else(|| builder.sites(SiteSet::below(sites)));
        Some(Steps { allowed: Some(builder.binary(op, allowed, filter)), ..steps })
    }
}
