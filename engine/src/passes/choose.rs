//! Lowers a choice: notes its offers, draws among them without replacement, and runs the block of the one drawn.

mod in_locals;
mod in_memory;

use rustc_hash::FxHashMap;

use super::lower::Lower;
use super::offers::{Source, Sources, unrolled};
use super::rewrite::{Rewriter, Rule};
use crate::ir::{Choose, Inst, Op, Temp, Value};

/// The most words of sets that are kept in locals.
const MOST_IN_LOCALS: usize = 24;

pub(super) fn lower<'a>(rewriter: &Rewriter<'a>, lower: &Lower<'_>, inst: &'a Inst, choose: &'a Choose) {
    let Sources { sources, passes } = Sources::find(&rewriter.analysis, &rewriter.program.temps, inst, choose);
    let tags = sources.iter().enumerate().map(|(tag, source)| (source.name, tag)).collect();
    let choice = Choice { rewriter, lower, choose, sources, tags };
    match passes.filter(|&passes| passes <= 1 || passes * rewriter.builder.width() <= MOST_IN_LOCALS) {
        Some(passes) => in_locals::lower(&choice, passes),
        None => in_memory::lower(&choice),
    }
}

struct Choice<'c, 'a> {
    rewriter: &'c Rewriter<'a>,
    lower: &'c Lower<'c>,
    choose: &'a Choose,
    sources: Vec<Source<'a>>,
    /// The index of each source, by its name.
    tags: FxHashMap<Temp, usize>,
}

/// What is noted when a source is passed.
struct Note {
    tag: usize,
    /// The members of a group.
    set: Option<Value>,
    captured: Vec<Value>,
}

impl<'a> Choice<'_, 'a> {
    /// Emits the code that makes the offers.
    fn make_offers(&self, note: &dyn Fn(Note)) {
        self.rewriter.block(&Making { choice: self, note }, &self.choose.offers);
    }

    /// Emits the block of a source.
    fn run(&self, tag: usize, member: Value, captured: impl IntoIterator<Item = Value>) {
        let (rewriter, source) = (self.rewriter, &self.sources[tag]);
        source.group.iter().for_each(|each| rewriter.bind(each.member, member));
        source.captured.iter().zip(captured).for_each(|(&(temp, _), value)| rewriter.bind(temp, value));
        source.recomputed.iter().for_each(|inst| rewriter.emit(self.lower, inst));
        rewriter.block(self.lower, source.block);
    }

    /// Emits a search for the one among some rising tags that a value is.
    fn dispatch(&self, tag: Value, tags: &[usize], run: &dyn Fn(usize)) {
        let builder = &self.rewriter.builder;
        match tags.split_at(tags.len() / 2) {
            ([], only) => only.iter().for_each(|&tag| run(tag)),
            (low, high) => {
                let is_low = builder.lt(tag, high[0] as i32);
                builder.branch(is_low, || self.dispatch(tag, low, run), || self.dispatch(tag, high, run));
            }
        }
    }

    /// The ticks for a draw that is withdrawn.
    fn price(&self) -> i32 {
        let prices = self.sources.iter().map(|source| self.rewriter.program.price_of(source.block));
        8 + self.rewriter.builder.width() as i32 + prices.max().unwrap_or(0)
    }
}

struct Making<'m, 'a> {
    choice: &'m Choice<'m, 'a>,
    note: &'m dyn Fn(Note),
}

impl<'a> Rule<'a> for Making<'_, 'a> {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        if let Some(&tag) = self.choice.tags.get(&inst.result) {
            let source = &self.choice.sources[tag];
            let captured = source.captured.iter().map(|&(temp, _)| rewriter.value(Value::Temp(temp))).collect();
            (self.note)(Note { tag, set: source.group.map(|each| rewriter.value(each.set)), captured });
            return Value::Unit;
        }
        if let Op::Each(each) = &inst.op
            && let Some(members) = unrolled(&rewriter.analysis, each)
        {
            members.iter().for_each(|member| rewriter.round(self, each, member.into()));
            return Value::Unit;
        }
        self.choice.lower.with(rewriter, self, inst)
    }
}
