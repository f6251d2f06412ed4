//! Turns a loop over pieces and their steps into a loop over directions and the pieces that can step in each.
//!
//! ```text
//! each from in pieces:                      each direction in {0..2}:
//!   each to in steps[from] & free:    =>      each from in pieces & can_step(direction):
//!     body                                      to = from + offsets[direction]; body
//! ```
//!
//! In one direction `to` is a function of `from`, so that conditions on both, as those of a hop, can be masked.
//! The body stays single. Where it is an offer, the lowering of the choice unrolls the directions around it.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use super::member::{Budget, Member};
use super::rewrite::{Rewriter, Rule};
use super::{Pass, Passes, mask};
use crate::ir::{Builder, Each, Inst, Op, Program, Table, Temp, Value};
use crate::site_set::SiteSet;

/// A choice with more offers in its text than this has many kinds of pieces, and likely few of each. Those are visited
/// one by one, unless they have as few directions.
const FEW: usize = 4;

pub(super) fn run(program: &Program, passes: Passes, budget: &Budget) -> Program {
    Rewriter::new(program, passes).run(&Shift { budget, masks: passes.has(Pass::Masking), offers: Cell::new(0) })
}

/// Whether an operation is an unordered loop that ends with another, and only works out values before that.
pub(super) fn may_apply(op: &Op) -> bool {
    nest(op).is_some()
}

fn nest(op: &Op) -> Option<(&Each, &[Inst], &Each)> {
    let Op::Each(outer) = op else { return None };
    let (Inst { op: Op::Each(inner), .. }, before) = outer.body.insts.split_last()? else { return None };
    let is_plain = !outer.is_ordered && !inner.is_ordered && before.iter().all(|inst| inst.op.is_speculable());
    is_plain.then_some((outer, before, inner))
}

struct Shift<'s> {
    budget: &'s Budget,
    masks: bool,
    /// The number of offers in the text of the latest choice.
    offers: Cell<usize>,
}

impl<'a> Rule<'a> for Shift<'_> {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        if let Op::Choose(choose) = &inst.op {
            self.offers.set(rewriter.analysis.summary_of(&choose.offers).offers);
        }
        let Some((outer, before, inner)) = nest(&inst.op) else { return rewriter.copy(self, inst) };
        let new_member = || Member::new(rewriter, inst, outer, self.budget);
        let (builder, member) = (&rewriter.builder, new_member());
        let is_steady = !member.writes.touches_memory() && !before.iter().any(|inst| member.writes.spoils(&inst.op));
        let is_crowded = rewriter.analysis.summary(inst).offers > 0 && self.offers.get() > FEW;
        let steps = is_steady.then(|| member.steps(inner.set)).flatten();
        let Some(steps) = steps.filter(|steps| !is_crowded || steps.offsets.len() <= FEW) else {
            return rewriter.copy(self, inst);
        };
        // The conditions that masking has settled in every direction.
        let settled = RefCell::new(None::<Vec<(Temp, bool)>>);
        let origins = |index: usize| {
            let ((offset, universe), origins) = (&steps.offsets[index], steps.origins(builder, index));
            if !self.masks {
                return origins;
            }
            let mut member = new_member();
            (member.follower, member.universe) = (Some((inner.member, *offset)), Arc::new(universe.clone()));
            let (origins, here) = mask::narrow(member, inst, &inner.body, origins);
            settled.borrow_mut().get_or_insert_with(|| here.clone()).retain(|condition| here.contains(condition));
            origins
        };
        let count = steps.offsets.len();
        let offsets = Arc::new(Table::Ints(steps.offsets.iter().map(|step| step.0).collect(), 0));
        builder.each_writing(outer.place, builder.sites(SiteSet::below(count)), false, &member.writes, |direction| {
            let pieces = builder.and(rewriter.value(outer.set), by_case(builder, direction, 0..count, &origins));
            rewriter.each(outer, pieces, || {
                self.insts(rewriter, before);
                let to = builder.add(rewriter.value(Value::Temp(outer.member)), builder.lookup(&offsets, direction));
                rewriter.assuming(&settled.take().unwrap_or_default(), || rewriter.round(self, inner, to));
            });
        });
        Value::Unit
    }
}

/// Emits code for each constant that a key can be.
fn by_case(builder: &Builder, key: Value, cases: Range<usize>, case: &dyn Fn(usize) -> Value) -> Value {
    if cases.len() == 1 {
        return case(cases.start);
    }
    let is_first = builder.eq(key, cases.start as i32);
    builder.branch(is_first, || case(cases.start), || by_case(builder, key, cases.start + 1..cases.end, case))
}
