//! Moves the test of a filter into the one loop that visits its result, or stops the filter at its first member if all
//! that is asked is whether it has one. The test can then be deferred, or the loop be left before all are tested.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Passes;
use super::analysis::Analysis;
use super::rewrite::{Rewriter, Rule};
use crate::ir::{Binary, Block, Each, Inst, Local, Op, Program, Temp, Unary, Value};

/// How many intersections and differences may lie between a filter and its user.
const LONGEST_CHAIN: u32 = 4;

pub(super) fn run(program: &Program, passes: Passes) -> Option<Program> {
    let rule = Fuse::plan(program);
    (!rule.users.is_empty()).then(|| Rewriter::new(program, passes).run(&rule))
}

/// Whether an operation may be the one by which a filter keeps a member.
pub(super) fn may_apply(op: &Op) -> bool {
    matches!(op, Op::Unary(Unary::Single, _))
}

/// A loop that does nothing but gather some of its members in a local, which is empty before and read once after.
#[derive(Clone, Copy)]
struct Filter<'a> {
    inst: &'a Inst,
    each: &'a Each,
    /// The `Set` that keeps a member.
    keep: Temp,
}

#[derive(Default)]
struct Fuse<'a> {
    /// The filter of each loop, or test for emptiness, that takes one over.
    users: FxHashMap<Temp, Filter<'a>>,
    /// The reads of those filters' results, which give all that they would have tested instead.
    reads: FxHashMap<Temp, Value>,
    dropped: FxHashSet<Temp>,
}

impl<'a> Fuse<'a> {
    fn plan(program: &'a Program) -> Self {
        let analysis = Analysis::new(program);
        let (mut accesses, mut writers) = (vec![0; program.locals.len()], Vec::new());
        program.body.visit_insts(&mut |inst| match inst.op {
            Op::Get(local) | Op::Set(local, _) => accesses[local.0 as usize] += 1,
            Op::Store(..) | Op::Call(..) if analysis.summary(inst).writes.touches_memory() => {
                writers.push(analysis.position(inst.result));
            }
            _ => {}
        });
        let (mut filters, mut plan) = (FxHashMap::default(), Self::default());
        find_filters(&analysis, &accesses, &program.body, &mut filters);
        let writers_before = |inst: &Inst| writers.partition_point(|&writer| writer < analysis.position(inst.result));
        program.body.visit_insts(&mut |user| {
            if matches!(user.op, Op::Unary(Unary::IsEmpty, _) | Op::Each(_))
                && let Some((read, filter)) = source(&analysis, &filters, user.op.inputs()[0], LONGEST_CHAIN)
                && analysis.are_in_one_region(user.result, filter.inst.result)
                && writers_before(user) == writers_before(filter.inst)
                && !analysis.summary(user).lasting.touches_memory()
                // A loop that takes a filter over stays where it is.
                && !plan.users.contains_key(&filter.inst.result)
            {
                plan.users.insert(user.result, filter);
                plan.reads.insert(read, filter.each.set);
                plan.dropped.insert(filter.inst.result);
            }
        });
        plan
    }
}

/// Notes each filter under the read of its result.
fn find_filters<'a>(
    analysis: &Analysis<'a>,
    accesses: &[u32],
    block: &'a Block,
    filters: &mut FxHashMap<Temp, Filter<'a>>,
) {
    let mut open = FxHashMap::<Local, Option<Filter<'a>>>::default();
    for inst in &block.insts {
        match &inst.op {
            &Op::Set(local, value) if accesses[local.0 as usize] == 4 => {
                if matches!(analysis.op(value), Some(Op::Sites(set)) if set.is_empty()) {
                    open.insert(local, None);
                }
            }
            Op::Get(local) => filters.extend(open.remove(local).flatten().map(|filter| (inst.result, filter))),
            Op::Each(each) => {
                if let Some((keep, local)) = kept_if(analysis, inst, each, &each.body) {
                    open.entry(local).and_modify(|filter| *filter = Some(Filter { inst, each, keep }));
                }
            }
            _ => {}
        }
        inst.op.children().for_each(|block| find_filters(analysis, accesses, block, filters));
    }
}

/// The one effect of a block, if under some conditions that adds the member to a local, and no other local is read.
fn kept_if(analysis: &Analysis<'_>, of_loop: &Inst, each: &Each, block: &Block) -> Option<(Temp, Local)> {
    let [inst] = analysis.effects(block, of_loop)[..] else { return None };
    let start = analysis.position(of_loop.result);
    let mut reads =
        block.insts.iter().filter(|other| other.result != inst.result && analysis.summary(other).earliest_get < start);
    match &inst.op {
        Op::If(_, arms) if reads.next().is_none() => {
            let idle = arms.iter().position(|arm| arm.insts.is_empty() && arm.result == Value::Unit)?;
            kept_if(analysis, of_loop, each, &arms[1 - idle])
        }
        &Op::Set(local, value) => {
            let &Op::Binary(Binary::Or, a, b) = analysis.op(value)? else { return None };
            let (read, None) = (reads.next()?, reads.next()) else { return None };
            let added = [(a, b), (b, a)].into_iter().find(|pair| pair.0 == Value::Temp(read.result))?.1;
            let is_member =
                matches!(analysis.op(added)?, Op::Unary(Unary::Single, site) if *site == Value::Temp(each.member));
            (is_member && matches!(read.op, Op::Get(old) if old == local)).then_some((inst.result, local))
        }
        _ => None,
    }
}

/// The filter whose result a set is a part of, and which nothing else sees.
fn source<'a>(
    analysis: &Analysis<'a>,
    filters: &FxHashMap<Temp, Filter<'a>>,
    set: Value,
    depth: u32,
) -> Option<(Temp, Filter<'a>)> {
    let inst = analysis.inst(set).filter(|inst| analysis.uses(inst.result) == 1)?;
    let within = |set| source(analysis, filters, set, depth.checked_sub(1)?);
    match inst.op {
        Op::Binary(Binary::And, a, b) => within(a).or_else(|| within(b)),
        Op::Binary(Binary::Without, a, _) => within(a),
        _ => filters.get(&inst.result).map(|&filter| (inst.result, filter)),
    }
}

impl<'a> Rule<'a> for Fuse<'a> {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        if self.dropped.contains(&inst.result) {
            return Value::Unit;
        }
        if let Some(&tested) = self.reads.get(&inst.result) {
            return rewriter.value(tested);
        }
        let (builder, Some(filter)) = (&rewriter.builder, self.users.get(&inst.result)) else {
            return rewriter.copy(self, inst);
        };
        let test = |member, then: &dyn Fn()| {
            rewriter.round(&Kept { fuse: self, keep: filter.keep, then }, filter.each, member)
        };
        let set = rewriter.value(inst.op.inputs()[0]);
        if let Op::Each(each) = &inst.op {
            builder
                .each(each.place, set, each.is_ordered, |member| test(member, &|| rewriter.round(self, each, member)));
            return Value::Unit;
        }
        let is_empty = builder.local(true);
        builder.scope(|found| {
            let stop = || {
                builder.set(is_empty, false);
                builder.leave(found);
            };
            builder.each(filter.each.place, set, false, |member| test(member, &stop));
        });
        builder.get(is_empty)
    }
}

/// The rule for the body of a filter, which does something else with a member than keep it.
struct Kept<'k, 'a> {
    fuse: &'k Fuse<'a>,
    keep: Temp,
    then: &'k dyn Fn(),
}

impl<'a> Rule<'a> for Kept<'_, 'a> {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        match inst.op {
            _ if inst.result == self.keep => (self.then)(),
            Op::If(..) => return rewriter.copy(self, inst),
            _ => return self.fuse.inst(rewriter, inst),
        }
        Value::Unit
    }
}
