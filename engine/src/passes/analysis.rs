//! What the passes ask about a program: where things are defined and used, and what code does.
//!
//! Instructions are numbered from 1 in the order of the text. A local is *declared* by a `Set` that comes before all its
//! other uses, and whose block holds them. Nothing of its value then outlives that block.

use crate::ir::writes::Writes;
use crate::ir::{Block, Inst, Local, Op, Program, Temp, Value};
use crate::machine::Effects;

/// What some code does. The block of an offer counts for its choice, and not for the code that makes the offer.
#[derive(Clone)]
pub(super) struct Summary {
    /// The number of instructions.
    pub size: usize,
    pub offers: usize,
    pub has_loop: bool,
    /// Whether it has a loop that only fuel may end.
    pub may_hang: bool,
    pub has_call: bool,
    pub reads_memory: bool,
    /// Whether it stores, or calls something that has an effect.
    pub acts: bool,
    /// What it changes on any path.
    pub writes: Writes,
    /// What it changes on the paths that come to its end.
    pub lasting: Writes,
    /// The position of the earliest declaration of a local that it sets, which is 0 for one without any.
    pub earliest_set: u32,
    /// Likewise for the locals that it reads.
    pub earliest_get: u32,
    /// The position of the outermost scope that it leaves.
    pub earliest_break: u32,
}

impl Summary {
    fn new() -> Self {
        Self {
            size: 0,
            offers: 0,
            has_loop: false,
            may_hang: false,
            has_call: false,
            reads_memory: false,
            acts: false,
            writes: Writes::default(),
            lasting: Writes::default(),
            earliest_set: u32::MAX,
            earliest_get: u32::MAX,
            earliest_break: u32::MAX,
        }
    }

    fn include(&mut self, other: &Self) {
        self.size += other.size;
        self.offers += other.offers;
        self.has_loop |= other.has_loop;
        self.may_hang |= other.may_hang;
        self.has_call |= other.has_call;
        self.reads_memory |= other.reads_memory;
        self.acts |= other.acts;
        self.writes.include(&other.writes);
        self.lasting.include(&other.lasting);
        self.earliest_set = self.earliest_set.min(other.earliest_set);
        self.earliest_get = self.earliest_get.min(other.earliest_get);
        self.earliest_break = self.earliest_break.min(other.earliest_break);
    }

    /// Whether it does anything that can be noticed outside the code that begins at a position and holds it.
    pub(super) fn has_effect_beyond(&self, start: u32) -> bool {
        self.acts || self.offers > 0 || self.earliest_set < start || self.earliest_break < start
    }
}

#[derive(Clone, Copy, Default)]
struct Site<'a> {
    inst: Option<&'a Inst>,
    position: u32,
    /// The position of the last instruction inside.
    end: u32,
    /// The position of the innermost loop or offer around it.
    region: u32,
    uses: u32,
    last_use: u32,
}

/// The positions between which a local matters.
#[derive(Clone, Copy, Default)]
pub(super) struct Life {
    /// Its declaration, or 0.
    pub start: u32,
    pub end: u32,
}

pub(super) struct Analysis<'a> {
    sites: Vec<Site<'a>>,
    lives: Vec<Life>,
    /// The position of each scope, and whether anything leaves it.
    scopes: Vec<(u32, bool)>,
    summaries: Vec<Summary>,
}

impl<'a> Analysis<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let mut analysis = Self {
            sites: vec![Site::default(); program.temps.len()],
            lives: vec![Life::default(); program.locals.len()],
            scopes: vec![(0, false); program.labels as usize],
            summaries: vec![Summary::new(); program.temps.len()],
        };
        let mut declarations = Vec::new();
        analysis.number(&program.body, 0, &mut 0, &mut declarations);
        for (local, start, block_end) in declarations {
            let life = &mut analysis.lives[local.0 as usize];
            life.start = if life.end <= block_end { start } else { 0 };
        }
        analysis.summarise(&program.body, &mut Summary::new());
        analysis
    }

    /// The instruction that gives a value. The member of a loop has none.
    pub(super) fn inst(&self, value: Value) -> Option<&'a Inst> {
        self.sites[value.as_temp()?.0 as usize].inst
    }

    pub(super) fn op(&self, value: Value) -> Option<&'a Op> {
        self.inst(value).map(|inst| &inst.op)
    }

    /// The condition and the two results of a select, or of a branch that does nothing but give a value.
    pub(super) fn as_select(&self, value: Value) -> Option<[Value; 3]> {
        let inst = self.inst(value)?;
        match &inst.op {
            &Op::Select(condition, a, b) => Some([condition, a, b]),
            Op::If(condition, arms) if !self.summary(inst).has_effect_beyond(self.position(inst.result)) => {
                Some([*condition, arms[0].result, arms[1].result])
            }
            _ => None,
        }
    }

    /// Where a temp is defined. The member of a loop has the loop's position.
    pub(super) fn position(&self, temp: Temp) -> u32 {
        self.sites[temp.0 as usize].position
    }

    /// The position of the last instruction inside one.
    pub(super) fn end(&self, inst: &Inst) -> u32 {
        self.sites[inst.result.0 as usize].end
    }

    /// Whether a value is constant, or defined before a position.
    pub(super) fn is_before(&self, value: Value, position: u32) -> bool {
        value.as_temp().is_none_or(|temp| self.position(temp) < position)
    }

    /// Whether two temps have the same loops and offers around them.
    pub(super) fn are_in_one_region(&self, a: Temp, b: Temp) -> bool {
        self.sites[a.0 as usize].region == self.sites[b.0 as usize].region
    }

    pub(super) fn uses(&self, temp: Temp) -> u32 {
        self.sites[temp.0 as usize].uses
    }

    /// The position of the last use. The result of a block is used just behind the block.
    pub(super) fn last_use(&self, temp: Temp) -> u32 {
        self.sites[temp.0 as usize].last_use
    }

    pub(super) fn life(&self, local: Local) -> Life {
        self.lives[local.0 as usize]
    }

    pub(super) fn summary(&self, inst: &Inst) -> &Summary {
        &self.summaries[inst.result.0 as usize]
    }

    pub(super) fn summary_of(&self, block: &Block) -> Summary {
        let mut summary = Summary::new();
        block.insts.iter().for_each(|inst| summary.include(self.summary(inst)));
        if block.breaks() {
            summary.lasting = Writes::default();
        }
        summary
    }

    /// The instructions of a block in a loop whose effects outlast the loop's round.
    pub(super) fn effects<'b>(&self, block: &'b Block, of_loop: &Inst) -> Vec<&'b Inst> {
        let start = self.position(of_loop.result);
        block.insts.iter().filter(|inst| self.summary(inst).has_effect_beyond(start)).collect()
    }

    fn note_use(&mut self, value: Value, position: u32) {
        if let Value::Temp(temp) = value {
            let site = &mut self.sites[temp.0 as usize];
            (site.uses, site.last_use) = (site.uses + 1, site.last_use.max(position));
        }
    }

    fn number(&mut self, block: &'a Block, region: u32, last: &mut u32, declarations: &mut Vec<(Local, u32, u32)>) {
        let mut first_sets = Vec::new();
        for inst in &block.insts {
            *last += 1;
            let position = *last;
            inst.op.inputs().into_iter().for_each(|value| self.note_use(value, position));
            match inst.op {
                Op::Get(local) | Op::Set(local, _) => {
                    let life = &mut self.lives[local.0 as usize];
                    if life.end == 0 && matches!(inst.op, Op::Set(..)) {
                        first_sets.push((local, position));
                    }
                    life.end = position;
                }
                Op::Scope(label, _) => self.scopes[label.0 as usize].0 = position,
                Op::Break(label) => self.scopes[label.0 as usize].1 = true,
                Op::Each(ref each) => {
                    self.sites[each.member.0 as usize] = Site { position, region: position, ..Site::default() };
                }
                _ => {}
            }
            let inner = if matches!(inst.op, Op::Each(_) | Op::Loop(..) | Op::Offer(_)) { position } else { region };
            inst.op.children().for_each(|block| self.number(block, inner, last, declarations));
            self.sites[inst.result.0 as usize] =
                Site { inst: Some(inst), position, end: *last, region, ..Site::default() };
        }
        self.note_use(block.result, *last + 1);
        declarations.extend(first_sets.into_iter().map(|(local, start)| (local, start, *last)));
    }

    /// Adds what the blocks of its offers do to `offered`.
    fn summarise(&mut self, block: &Block, offered: &mut Summary) {
        for inst in &block.insts {
            let writes = Writes::of(&inst.op);
            let acts = writes.touches_memory() || inst.op.is_call_with_effect();
            let mut summary = Summary { size: 1, acts, lasting: writes.clone(), writes, ..Summary::new() };
            let mut own_offers = Summary::new();
            for block in inst.op.children() {
                self.summarise(block, if matches!(inst.op, Op::Choose(_)) { &mut own_offers } else { offered });
                let owner = if matches!(inst.op, Op::Offer(_)) { &mut *offered } else { &mut summary };
                owner.include(&self.summary_of(block));
            }
            match inst.op {
                Op::Load(..) => summary.reads_memory = true,
                Op::Call(ref intrinsic, _) => {
                    (summary.has_call, summary.reads_memory) = (true, !matches!(intrinsic.effects(), Effects::Pure));
                }
                Op::Get(local) => summary.earliest_get = self.life(local).start,
                Op::Set(local, _) => summary.earliest_set = self.life(local).start,
                Op::Break(label) => summary.earliest_break = self.scopes[label.0 as usize].0,
                Op::Scope(label, _) if self.scopes[label.0 as usize].1 => summary.lasting = summary.writes.clone(),
                Op::Loop(..) => (summary.has_loop, summary.may_hang) = (true, true),
                Op::Each(_) => summary.has_loop = true,
                Op::Offer(_) => summary.offers = 1,
                Op::Choose(_) => {
                    summary.include(&own_offers);
                    (summary.offers, summary.has_loop) = (0, true);
                }
                _ => {}
            }
            self.summaries[inst.result.0 as usize] = summary;
        }
    }
}
