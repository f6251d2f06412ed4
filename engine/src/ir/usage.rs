//! How the temps and locals of a program are used, which tells the back ends what they need not copy.

use super::{Binary, Block, Local, Op, Program, Temp, Value};
use crate::machine::Effects;

/// What a block gives, which is nothing if it breaks.
pub(crate) fn result_of(block: &Block) -> Value {
    if block.breaks() { Value::Unit } else { block.result }
}

/// Who uses a temp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Users {
    #[default]
    None,
    /// One operand of the instruction with this result, in the temp's own block.
    Inst(Temp),
    /// The result of the temp's own block.
    Result,
    /// Several, or one in an inner block.
    Others,
}

/// What a value is read from, and may be changed.
#[derive(Clone, Copy, Default)]
enum Source {
    #[default]
    Constant,
    Memory,
    Local(Local),
}

/// How one temp is used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uses {
    pub(crate) users: Users,
    /// Whether the local or the memory that it was read from may have changed by the time of a use.
    pub(crate) is_stale: bool,
    /// Whether it is anything but the first operand of `Contains`.
    is_used_whole: bool,
    source: Source,
    /// The state of the walk where it is defined.
    version: u32,
    nesting: Nesting,
}

impl Uses {
    /// Whether a set may stay where it is, since each use can fetch the one word that it tests.
    pub(crate) fn is_only_probed(&self) -> bool {
        !self.is_used_whole && !self.is_stale
    }
}

#[derive(Clone, Copy, Default)]
struct Nesting {
    blocks: u32,
    loops: u32,
}

/// The uses of every temp and local.
pub(crate) struct Usage {
    temps: Vec<Uses>,
    /// For each local, whether it may be read before it is set.
    pub(crate) needs_zero: Vec<bool>,
    /// How many writes the walk has passed, to memory and to each local.
    memory_version: u32,
    local_versions: Vec<u32>,
    /// The locals that are set on every path to the current instruction, as flags and in the order they became so.
    is_set: Vec<bool>,
    set_order: Vec<Local>,
}

impl Usage {
    pub(crate) fn new(program: &Program) -> Self {
        let locals = program.locals.len();
        let mut usage = Self {
            temps: vec![Uses::default(); program.temps.len()],
            needs_zero: vec![false; locals],
            memory_version: 0,
            local_versions: vec![0; locals],
            is_set: vec![false; locals],
            set_order: Vec::new(),
        };
        usage.walk(&program.body, Nesting::default(), true);
        usage
    }

    pub(crate) fn of(&self, temp: Temp) -> &Uses {
        &self.temps[temp.0 as usize]
    }

    fn version(&self, source: Source) -> u32 {
        match source {
            Source::Constant => 0,
            Source::Memory => self.memory_version,
            Source::Local(local) => self.local_versions[local.0 as usize],
        }
    }

    fn note(&mut self, value: Value, user: Users, nesting: Nesting, is_whole: bool) {
        let Value::Temp(temp) = value else { return };
        let version = self.version(self.of(temp).source);
        let uses = &mut self.temps[temp.0 as usize];
        let is_sole = uses.users == Users::None && uses.nesting.blocks == nesting.blocks;
        uses.users = if is_sole { user } else { Users::Others };
        uses.is_used_whole |= is_whole;
        // In an inner loop, a write that the walk has yet to pass may come first.
        uses.is_stale |=
            !matches!(uses.source, Source::Constant) && (version != uses.version || nesting.loops > uses.nesting.loops);
    }

    fn walk(&mut self, block: &Block, nesting: Nesting, has_result: bool) {
        let inner = Nesting { blocks: nesting.blocks + 1, ..nesting };
        let looped = Nesting { loops: nesting.loops + 1, ..inner };
        let set_before = self.set_order.len();
        for inst in &block.insts {
            let user = Users::Inst(inst.result);
            let mut note = |values: &[Value]| values.iter().for_each(|&value| self.note(value, user, nesting, true));
            let mut source = Source::Constant;
            match inst.op {
                Op::Sites(_) | Op::Break(_) | Op::Choose(_) | Op::Offer(_) => {}
                Op::Unary(_, a) | Op::Lookup(_, a) => note(&[a]),
                Op::Binary(Binary::Contains, set, member) => {
                    note(&[member]);
                    self.note(set, user, nesting, false);
                }
                Op::Binary(_, a, b) => note(&[a, b]),
                Op::Select(condition, a, b) => note(&[condition, a, b]),
                Op::Load(_, index) => {
                    note(&[index]);
                    source = Source::Memory;
                }
                Op::Store(_, index, value) => {
                    note(&[index, value]);
                    self.memory_version += 1;
                }
                Op::Get(local) => {
                    self.needs_zero[local.0 as usize] |= !self.is_set[local.0 as usize];
                    source = Source::Local(local);
                }
                Op::Set(local, value) => {
                    note(&[value]);
                    self.local_versions[local.0 as usize] += 1;
                    if !std::mem::replace(&mut self.is_set[local.0 as usize], true) {
                        self.set_order.push(local);
                    }
                }
                Op::Call(ref intrinsic, ref arguments) => {
                    note(arguments);
                    self.memory_version += u32::from(intrinsic.effects() == Effects::Writes);
                }
                Op::If(condition, ref arms) => {
                    note(&[condition]);
                    arms.iter().for_each(|arm| self.walk(arm, inner, true));
                }
                Op::Scope(_, ref body) => self.walk(body, inner, false),
                Op::Loop(ref body, _) => self.walk(body, looped, false),
                Op::Each(ref each) => {
                    // The loop goes on reading its set while the body runs.
                    self.note(each.set, user, Nesting { blocks: nesting.blocks, ..looped }, true);
                    self.walk(&each.body, looped, false);
                }
            }
            self.temps[inst.result.0 as usize] =
                Uses { source, version: self.version(source), nesting, ..Uses::default() };
        }
        if has_result {
            self.note(result_of(block), Users::Result, nesting, true);
        }
        self.set_order.drain(set_before..).for_each(|local| self.is_set[local.0 as usize] = false);
    }
}
