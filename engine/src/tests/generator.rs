//! Random well-typed programs that end. They are put together by hand, so that nothing is folded away.

mod statements;

use std::sync::Arc;

use super::machine::{Random, intrinsic};
use crate::ir::{Binary, Block, Inst, Label, Local, Op, Program, Table, Temp, Type, Unary, Value};
use crate::machine::{Array, Effects, Intrinsic};
use crate::site_set::SiteSet;

const TYPES: [Type; 4] = [Type::Bool, Type::Int, Type::Word, Type::Set];
const RESULTS: [Type; 5] = [Type::Unit, Type::Bool, Type::Int, Type::Word, Type::Set];
const EFFECTS: [Effects; 4] = [Effects::Pure, Effects::Reads, Effects::Appends, Effects::Writes];

/// The locals that any statement may use, two of each type. Those behind them count the rounds of loops.
const SHARED_LOCALS: usize = 8;

struct Generator<'a> {
    random: &'a mut Random,
    arrays: &'a [Array],
    intrinsics: Vec<Intrinsic>,
    program: Program,
    insts: Vec<Inst>,
    /// The temps and labels that are in scope, and the members of the open loops.
    visible: Vec<Temp>,
    labels: Vec<Label>,
    members: Vec<Temp>,
    loops: usize,
}

pub(super) fn random_program(random: &mut Random, width: usize, arrays: &[Array], may_panic: bool) -> Program {
    let mut intrinsics: Vec<_> =
        RESULTS.iter().flat_map(|&result| EFFECTS.map(|effects| intrinsic(effects, result, false))).collect();
    intrinsics.extend(RESULTS.iter().filter(|_| may_panic).map(|&result| intrinsic(Effects::Writes, result, true)));
    let body = Block { insts: Vec::new(), result: Value::Unit };
    let program = Program { width, temps: Vec::new(), locals: TYPES.repeat(SHARED_LOCALS / 4), labels: 0, body };
    let (insts, visible, labels, members) = Default::default();
    let mut generator = Generator { random, arrays, intrinsics, program, insts, visible, labels, members, loops: 0 };
    generator.program.body = generator.block(|this| {
        (0..6).for_each(|_| this.statement(4));
        let result = this.random.pick(&RESULTS);
        this.value(result, 3)
    });
    generator.program
}

impl Generator<'_> {
    fn temp(&mut self, value_type: Type) -> Temp {
        self.program.temps.push(value_type);
        Temp(self.program.temps.len() as u32 - 1)
    }

    fn emit(&mut self, value_type: Type, op: Op) -> Value {
        let result = self.temp(value_type);
        self.insts.push(Inst { result, op });
        self.visible.push(result);
        if value_type == Type::Unit { Value::Unit } else { Value::Temp(result) }
    }

    fn block(&mut self, fill: impl FnOnce(&mut Self) -> Value) -> Block {
        let (outer, visible) = (std::mem::take(&mut self.insts), self.visible.len());
        let result = fill(self);
        self.visible.truncate(visible);
        Block { insts: std::mem::replace(&mut self.insts, outer), result }
    }

    fn random_block(&mut self, result: Type, depth: usize) -> Block {
        self.block(|this| {
            (0..this.random.below(if result == Type::Unit { 4 } else { 2 })).for_each(|_| this.statement(depth));
            if this.labels.is_empty() || this.random.below(7) != 0 {
                return this.value(result, depth);
            }
            let label = this.random.pick(&this.labels);
            this.emit(Type::Unit, Op::Break(label))
        })
    }

    fn number(&mut self) -> i32 {
        let sites = 64 * self.program.width as i32;
        match self.random.below(8) {
            0 => self.random.pick(&[
                i32::MIN,
                i32::MAX,
                -65,
                -64,
                -63,
                -2,
                -1,
                -1,
                31,
                32,
                63,
                64,
                65,
                255,
                256,
                1 << 16,
            ]),
            1 => self.random.pick(&[sites - 1, sites, 1 - sites, -sites, 0, -1]),
            2 | 3 => self.random.below(sites as usize) as i32,
            _ => self.random.below(10) as i32 - 1,
        }
    }

    fn sites(&mut self) -> SiteSet {
        match self.random.below(6) {
            0 => SiteSet::filled(self.random.below(self.program.width.min(9) + 2), u64::MAX),
            _ => (0..self.random.below(8)).map(|_| self.number()).filter(|&site| site != 1 << 16).collect(),
        }
    }

    fn leaf(&mut self, value_type: Type) -> Value {
        let temps = if value_type == Type::Int && self.random.below(2) == 0 { &self.members } else { &self.visible };
        let known: Vec<_> = temps.iter().filter(|temp| self.program.temps[temp.0 as usize] == value_type).collect();
        if !known.is_empty() && value_type != Type::Unit && self.random.below(3) != 0 {
            return Value::Temp(*self.random.pick(&known));
        }
        match value_type {
            Type::Unit => Value::Unit,
            Type::Bool => Value::Bool(self.random.below(2) == 0),
            Type::Int => Value::Int(self.number()),
            Type::Word if self.random.below(2) == 0 => Value::Word(self.number() as u64),
            Type::Word => Value::Word(self.random.word()),
            Type::Set => {
                let set = Arc::new(self.sites());
                self.emit(Type::Set, Op::Sites(set))
            }
        }
    }

    fn value(&mut self, result: Type, depth: usize) -> Value {
        if depth == 0 || result == Type::Unit || self.random.below(6) == 0 {
            return self.leaf(result);
        }
        let depth = depth - 1;
        let op = match self.random.below(14) {
            0 => Op::Select(self.value(Type::Bool, depth), self.value(result, depth), self.value(result, depth)),
            1 | 2 => self.branch(result, depth),
            3 => self.call(result, depth),
            4 | 5 => Op::Get(self.local(result)),
            6 if result == Type::Int => {
                let table =
                    Table::Ints((0..self.random.pick(&[0, 3, 9, 64])).map(|_| self.number()).collect(), self.number());
                Op::Lookup(Arc::new(table), self.value(Type::Int, depth))
            }
            6 if result == Type::Set => {
                let table = Table::Sets((0..self.random.pick(&[0, 3, 9, 63])).map(|_| self.sites()).collect());
                Op::Lookup(Arc::new(table), self.value(Type::Int, depth))
            }
            7 | 8 if result != Type::Bool => {
                let arrays: Vec<_> = self.arrays.iter().filter(|array| array.element.value_type() == result).collect();
                Op::Load(*self.random.pick(&arrays), self.value(Type::Int, depth))
            }
            _ => self.operation(result, depth),
        };
        self.emit(result, op)
    }

    fn operation(&mut self, result: Type, depth: usize) -> Op {
        use Binary::*;
        use Type::{Bool, Int, Set, Word};
        use Unary::*;
        if self.random.below(4) == 0 {
            let (op, a) = self.random.pick(match result {
                Bool => &[(Not, Bool), (Not, Bool), (IsEmpty, Set)][..],
                Int => &[(ToInt, Bool), (ToInt, Word), (Count, Set), (First, Set), (Last, Set)],
                Word => &[(ToWord, Int), (Bit, Int)],
                _ => &[(Single, Int)],
            });
            return Op::Unary(op, self.value(a, depth));
        }
        let mut choices = [And, Or, Xor, Without].map(|op| (op, result, result)).to_vec();
        match result {
            Bool => {
                choices.extend([Bool, Int, Int, Word].map(|a| (Equal, a, a)));
                choices.extend([(Less, Int, Int), (Below, Int, Int), (Contains, Int, Int)]);
                choices.extend([(Contains, Set, Int); 4]);
            }
            Int => {
                choices.extend([Add, Subtract, Multiply, Divide, Remainder, Min, Max].map(|op| (op, Int, Int)));
                choices.extend([(Nth, Set, Int); 2]);
            }
            Word => choices.extend([Add, Subtract, Multiply, MultiplyHigh].map(|op| (op, Word, Word))),
            _ => choices.extend([(Shift, Set, Int); 2]),
        }
        let (op, a, b) = self.random.pick(&choices);
        Op::Binary(op, self.value(a, depth), if op == Shift { Value::Int(self.number()) } else { self.value(b, depth) })
    }

    fn local(&mut self, value_type: Type) -> Local {
        let first = TYPES.iter().position(|&other| other == value_type).unwrap();
        Local((first + 4 * self.random.below(SHARED_LOCALS / 4)) as u32)
    }

    fn branch(&mut self, result: Type, depth: usize) -> Op {
        let condition = self.value(Type::Bool, depth + 1);
        loop {
            let arms = [self.random_block(result, depth), self.random_block(result, depth)];
            if result == Type::Unit || !arms.iter().all(Block::breaks) {
                return Op::If(condition, Box::new(arms));
            }
        }
    }

    fn call(&mut self, result: Type, depth: usize) -> Op {
        let fitting: Vec<_> = self.intrinsics.iter().filter(|intrinsic| intrinsic.result() == result).collect();
        let intrinsic = self.random.pick(&fitting).clone();
        let types: Vec<_> = (0..self.random.pick(&[0, 1, 1, 2, 2, 4, 5])).map(|_| self.random.pick(&TYPES)).collect();
        Op::Call(intrinsic, types.into_iter().map(|argument| self.value(argument, depth)).collect())
    }
}
