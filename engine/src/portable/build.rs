//! Decides when each value is computed, and where it is kept.
//!
//! A scalar with one user in its block becomes part of that user's expression tree. A tree that reads what may change
//! is moved to a slot before the next effect, and one that has an effect joins only the instruction that follows it.

mod select;

use std::mem;

use super::Portable;
use super::code::{Operand, int};
use super::control::{Step, sequence};
use super::scalar::Tree;
use super::wide::{self, Source, Wide};
use crate::ir::{Block, Program, Temp, Type, Value};
use crate::usage::{Usage, Users, type_of};

/// How deep a tree may get, which bounds the recursion in running and in dropping it.
const MAX_HEIGHT: u32 = 32;

/// What running some code involves, in rising order of constraint.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Purity {
    #[default]
    Pure,
    Reads,
    /// Writing a wide set counts too, since its words are used again once its block has ended.
    Acts,
}

/// What has gone into a tree.
#[derive(Clone, Copy, Default)]
struct Traits {
    purity: Purity,
    height: u32,
}

/// Where the value of a temp is.
#[derive(Default)]
enum Binding {
    #[default]
    None,
    Constant(u64),
    Slot(usize),
    /// The slot of a local, which keeps its value up to the last use.
    Local(usize),
    /// It has yet to be computed.
    Tree(Tree, Traits),
    Wide(Wide),
    /// A set that is only probed, and the constant or slot that has its key.
    Probed(Source, Box<Binding>),
}

/// The block that is being built.
#[derive(Default)]
struct Open {
    steps: Vec<Step>,
    /// Temps that may still be trees that read.
    readers: Vec<Temp>,
    /// Of the current instruction, with its operands and blocks.
    traits: Traits,
}

struct Builder<'a> {
    program: &'a Program,
    usage: Usage,
    bindings: Vec<Binding>,
    /// The slot of each local, or the start of its wide set.
    locals: Vec<usize>,
    /// The depth of each label's scope, and that of the innermost open one. The outermost has 1.
    depths: Vec<u64>,
    depth: u64,
    /// The depth of the outermost scope that the code built lately breaks out of, or `u64::MAX`.
    escape: u64,
    slots: usize,
    /// The words of wide sets that are in use, and the most that ever were.
    set_words: usize,
    max_set_words: usize,
    open: Open,
}

pub(super) fn build(program: &Program) -> Portable {
    let mut builder = Builder {
        program,
        usage: Usage::new(program),
        bindings: program.temps.iter().map(|_| Binding::None).collect(),
        locals: Vec::with_capacity(program.locals.len()),
        depths: vec![0; program.labels as usize],
        depth: 0,
        escape: u64::MAX,
        slots: 0,
        set_words: 0,
        max_set_words: 0,
        open: Open::default(),
    };
    let mut steps = Vec::new();
    for (index, &local) in program.locals.iter().enumerate() {
        let (start, zero) = if builder.is_wide(local) {
            let set = builder.new_set(program.width);
            (set.start, builder.usage.needs_zero[index].then(|| Step::statement(wide::clear(set))))
        } else {
            let slot = builder.new_slot();
            (slot, builder.usage.needs_zero[index].then(|| Step::assign(slot, Operand::Constant(0))))
        };
        builder.locals.push(start);
        steps.extend(zero);
    }
    let result = type_of(program, program.body.result);
    let set = builder.is_wide(result).then(|| builder.new_set(program.width));
    let (body, result) = builder.block(&program.body, result, set);
    steps.extend(body);
    Portable {
        body: sequence(steps, result),
        slots: builder.slots,
        set_words: builder.max_set_words,
        result: set.map(|set| set.start),
    }
}

impl Builder<'_> {
    fn is_wide(&self, value_type: Type) -> bool {
        value_type == Type::Set && self.program.width != 1
    }

    fn new_slot(&mut self) -> usize {
        self.slots += 1;
        self.slots - 1
    }

    fn new_set(&mut self, width: usize) -> Wide {
        let start = self.set_words;
        self.set_words += width;
        self.max_set_words = self.max_set_words.max(self.set_words);
        Wide { start, width }
    }

    fn involve(&mut self, purity: Purity) {
        self.open.traits.purity = self.open.traits.purity.max(purity);
    }

    /// The steps of a block and its result, which has the type `result`. A wide set is copied to `to` instead.
    fn block(&mut self, block: &Block, result: Type, to: Option<Wide>) -> (Vec<Step>, Operand) {
        let (outer, set_words) = (mem::take(&mut self.open), self.set_words);
        let mut purity = Purity::Reads;
        for (index, inst) in block.insts.iter().enumerate() {
            let binding = self.select(inst);
            let traits = mem::take(&mut self.open.traits);
            purity = purity.max(traits.purity);
            let next = block.insts.get(index + 1).map_or(Users::Result, |next| Users::Inst(next.result));
            self.bindings[inst.result.0 as usize] = match binding {
                Binding::Tree(tree, _) => self.place(inst.result, tree, traits, next),
                binding => binding,
            };
        }
        let mut value = Operand::Constant(0);
        if result != Type::Unit && !block.breaks() {
            if let Some(to) = to {
                let from = self.wide(block.result);
                self.act(Step::statement(wide::copy(to, from)));
                purity = Purity::Acts;
            } else {
                value = self.operand(block.result);
            }
        }
        self.set_words = set_words;
        let steps = mem::replace(&mut self.open, outer).steps;
        self.involve(purity);
        (steps, value)
    }

    /// A block that gives nothing, as a statement.
    fn statement(&mut self, block: &Block) -> Operand {
        let (steps, result) = self.block(block, Type::Unit, None);
        sequence(steps, result)
    }

    /// Computes a tree now, or leaves it to its user. `next` is what comes behind it.
    fn place(&mut self, temp: Temp, tree: Tree, traits: Traits, next: Users) -> Binding {
        let (users, acts) = (self.usage.of(temp).users, traits.purity == Purity::Acts);
        if acts {
            self.settle_readers();
        }
        if self.program.temps[temp.0 as usize] == Type::Unit {
            self.open.steps.extend(acts.then(|| Step::statement(tree.into_operand())));
            return Binding::None;
        }
        match tree {
            Tree::Operand(Operand::Constant(constant)) => return Binding::Constant(constant),
            Tree::Operand(Operand::Slot(slot)) if traits.purity == Purity::Pure => return Binding::Slot(slot),
            _ if users == Users::None && !acts => return Binding::None,
            _ => {}
        }
        let can_wait = if acts { users == next } else { users != Users::Others };
        if !can_wait || traits.height >= MAX_HEIGHT {
            return Binding::Slot(self.assign(tree.into_operand()));
        }
        if traits.purity == Purity::Reads {
            self.open.readers.push(temp);
        }
        Binding::Tree(tree, Traits { height: traits.height + 1, ..traits })
    }

    fn assign(&mut self, operand: Operand) -> usize {
        let slot = self.new_slot();
        self.open.steps.push(Step::assign(slot, operand));
        slot
    }

    fn settle_readers(&mut self) {
        while let Some(temp) = self.open.readers.pop() {
            if let Binding::Tree(tree, _) = mem::take(&mut self.bindings[temp.0 as usize]) {
                self.bindings[temp.0 as usize] = Binding::Slot(self.assign(tree.into_operand()));
            }
        }
    }

    /// Adds a step that has an effect.
    fn act(&mut self, step: Step) {
        self.involve(Purity::Acts);
        self.settle_readers();
        self.open.steps.push(step);
    }

    /// Takes a scalar for the current instruction.
    fn tree(&mut self, value: Value) -> Tree {
        let temp = match value {
            Value::Bool(truth) => return Operand::Constant(truth.into()).into(),
            Value::Int(number) => return Operand::Constant(int(number)).into(),
            Value::Word(word) => return Operand::Constant(word).into(),
            Value::Temp(temp) if type_of(self.program, value) != Type::Unit => temp.0 as usize,
            _ => return Operand::Constant(0).into(),
        };
        if let Binding::Local(_) = self.bindings[temp] {
            self.involve(Purity::Reads);
        }
        if let Some(operand) = self.bindings[temp].leaf() {
            return operand.into();
        }
        let Binding::Tree(tree, traits) = mem::take(&mut self.bindings[temp]) else {
            unreachable!("{value:?} is no scalar in scope")
        };
        self.involve(traits.purity);
        self.open.traits.height = self.open.traits.height.max(traits.height);
        tree
    }

    fn operand(&mut self, value: Value) -> Operand {
        self.tree(value).into_operand()
    }

    /// Takes a scalar as a constant, or in a slot that keeps it.
    fn settled(&mut self, value: Value) -> Binding {
        let outer = mem::take(&mut self.open.traits);
        let operand = self.operand(value);
        let purity = mem::replace(&mut self.open.traits, outer).purity;
        match operand {
            Operand::Constant(constant) => Binding::Constant(constant),
            Operand::Slot(slot) if purity == Purity::Pure => Binding::Slot(slot),
            _ => Binding::Slot(self.assign(operand)),
        }
    }

    fn wide(&mut self, value: Value) -> Wide {
        self.involve(Purity::Reads);
        match value {
            Value::Temp(temp) if let Binding::Wide(set) = self.bindings[temp.0 as usize] => set,
            _ => unreachable!("{value:?} is no set in scope"),
        }
    }
}

impl Binding {
    /// The constant or the slot, if it is one.
    fn leaf(&self) -> Option<Operand> {
        match *self {
            Self::Constant(constant) => Some(Operand::Constant(constant)),
            Self::Slot(slot) | Self::Local(slot) => Some(Operand::Slot(slot)),
            _ => None,
        }
    }
}
