//! Finds the offers of a choice, and what has to be noted of each for its block to run later.

use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use crate::ir::{Block, Choose, Each, Inst, Op, Temp, Type, Value};
use crate::site_set::SiteSet;

/// A loop over no more constants than this is unrolled, if it only makes offers.
const MOST_UNROLLED: usize = 8;

/// The largest body that is unrolled, without the blocks of its offers.
const LARGEST_UNROLLED: usize = 320;

/// How many operations deep a value is worked out again rather than noted.
const RECOMPUTED_DEPTH: u32 = 2;

/// An offer in the text: a lone one, or a group, which is a loop with nothing but an offer in it.
pub(super) struct Source<'a> {
    /// The result of the offer or of the loop.
    pub name: Temp,
    pub group: Option<&'a Each>,
    pub block: &'a Block,
    /// The temps that are noted with it.
    pub captured: Vec<(Temp, Type)>,
    /// The instructions that run again before its block, in order.
    pub recomputed: Vec<&'a Inst>,
}

pub(super) struct Sources<'a> {
    pub sources: Vec<Source<'a>>,
    /// How many times they are passed at most, unless some lie in loops.
    pub passes: Option<usize>,
}

fn group_block(each: &Each) -> Option<&Block> {
    if let [Inst { op: Op::Offer(block), .. }] = &each.body.insts[..] { Some(block) } else { None }
}

/// The members of a loop that is better unrolled, since its groups can then be kept in locals.
pub(super) fn unrolled<'a>(analysis: &Analysis<'a>, each: &Each) -> Option<&'a SiteSet> {
    let Op::Sites(members) = analysis.op(each.set)? else { return None };
    let is_flat = |inst: &Inst| match &inst.op {
        Op::Each(inner) => group_block(inner).is_some(),
        _ => !analysis.summary(inst).has_loop,
    };
    let body = analysis.summary_of(&each.body);
    let is_small = members.len() <= MOST_UNROLLED && body.size <= LARGEST_UNROLLED;
    (is_small && body.offers > 0 && group_block(each).is_none() && each.body.insts.iter().all(is_flat))
        .then_some(members)
}

/// Whether code that makes offers may write to memory and still come to the draw.
fn writes_before_draw(analysis: &Analysis<'_>, block: &Block) -> bool {
    block.insts.iter().filter(|inst| analysis.summary(inst).writes.touches_memory()).any(|inst| {
        // An inner choice that takes no offer leaves the machine as it was.
        inst.op.children().next().is_none() || inst.op.children().any(|block| writes_before_draw(analysis, block))
    })
}

impl<'a> Sources<'a> {
    pub(super) fn find(analysis: &Analysis<'a>, types: &[Type], inst: &Inst, choose: &'a Choose) -> Self {
        let mut found = Self { sources: Vec::new(), passes: Some(0) };
        found.search(analysis, &choose.offers, Some(1));
        let start = analysis.position(inst.result);
        let is_memory_steady = !writes_before_draw(analysis, &choose.offers);
        for source in &mut found.sources {
            let mut needs = Needs { analysis, start, is_memory_steady, seen: FxHashSet::default(), types, source };
            let (block, own) = (needs.source.block, analysis.position(needs.source.name));
            block.visit_uses(&mut |temp| {
                if analysis.position(temp) < own {
                    needs.add(Value::Temp(temp));
                }
            });
        }
        found
    }

    fn search(&mut self, analysis: &Analysis<'a>, block: &'a Block, times: Option<usize>) {
        for inst in block.insts.iter().filter(|inst| analysis.summary(inst).offers > 0) {
            let (group, block) = match &inst.op {
                Op::Offer(block) => (None, block),
                Op::Each(each) => match group_block(each) {
                    Some(block) => (Some(&**each), block),
                    None => {
                        let times = times.zip(unrolled(analysis, each)).map(|(times, members)| times * members.len());
                        self.search(analysis, &each.body, times);
                        continue;
                    }
                },
                op => {
                    let times = times.filter(|_| !matches!(op, Op::Loop(..)));
                    op.children().for_each(|block| self.search(analysis, block, times));
                    continue;
                }
            };
            self.passes = self.passes.zip(times).map(|(passes, times)| passes + times);
            self.sources.push(Source { name: inst.result, group, block, captured: Vec::new(), recomputed: Vec::new() });
        }
    }
}

struct Needs<'s, 'a> {
    analysis: &'s Analysis<'a>,
    types: &'s [Type],
    /// The position of the choice, before which all stays in reach.
    start: u32,
    is_memory_steady: bool,
    seen: FxHashSet<Temp>,
    source: &'s mut Source<'a>,
}

impl Needs<'_, '_> {
    fn add(&mut self, value: Value) {
        let Some(temp) = value.as_temp().filter(|_| !self.analysis.is_before(value, self.start)) else { return };
        if self.seen.contains(&temp) {
            return;
        }
        match self.analysis.inst(value).filter(|_| self.is_cheap(value, RECOMPUTED_DEPTH)) {
            Some(inst) => {
                inst.op.inputs().into_iter().for_each(|input| self.add(input));
                self.source.recomputed.push(inst);
            }
            None => self.source.captured.push((temp, self.types[temp.0 as usize])),
        }
        self.seen.insert(temp);
    }

    /// Whether a value follows in a few steps from the members of loops, and from what is at hand anyway.
    fn is_cheap(&self, value: Value, depth: u32) -> bool {
        if self.analysis.is_before(value, self.start) || value.as_temp().is_some_and(|temp| self.seen.contains(&temp)) {
            return true;
        }
        self.analysis.op(value).is_none_or(|op| {
            (op.is_arithmetic() || self.is_memory_steady && matches!(op, Op::Load(..)))
                && op
                    .inputs()
                    .into_iter()
                    .all(|input| input.as_temp().is_none() || depth > 0 && self.is_cheap(input, depth - 1))
        })
    }
}
