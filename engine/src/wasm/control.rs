//! Walks a program. Its blocks, loops and breaks are those of WebAssembly.

use wasm_encoder::BlockType::Empty;
use wasm_encoder::ValType::{self, I32, I64};

use super::MAX_CALL_WORDS;
use super::code::{CALL_WORDS, Code, GIVEN_SET, Operand, Operands, Operate, offset};
use super::memory::{Constants, Element, load_areas};
use crate::ir::usage::{Usage, result_of};
use crate::ir::{Block, Each, Inst, Label, Op, Program, Type, Value};
use crate::machine::{AREAS, Trampoline};

/// Where the value of a temp is.
#[derive(Clone)]
pub(super) enum Binding {
    At(Operands),
    /// A set that is only probed stays in memory.
    Probed(Element),
}

pub(super) struct Translator<'a> {
    pub(super) program: &'a Program,
    pub(super) usage: Usage,
    pub(super) code: Code,
    pub(super) constants: Constants,
    pub(super) bindings: Vec<Binding>,
    /// The start of each area.
    pub(super) areas: [Operand; AREAS],
    locals: Vec<Operands>,
    /// The blocks that are open, each with its label if it is a scope.
    nesting: Vec<Option<Label>>,
    most_call_words: usize,
}

pub(super) fn translate(program: &Program) -> Option<(Code, Constants)> {
    let mut code = Code::default();
    let mut translator = Translator {
        program,
        usage: Usage::new(program),
        areas: load_areas(&mut code),
        code,
        constants: Constants::default(),
        bindings: vec![Binding::At(Operands::new()); program.temps.len()],
        locals: Vec::new(),
        nesting: Vec::new(),
        most_call_words: 0,
    };
    translator.locals = program.locals.iter().map(|&kind| translator.room_for(kind)).collect();
    let kind = program.type_of(program.body.result);
    let result = translator.room_for(kind);
    translator.block(&program.body, &result);
    match kind {
        Type::Unit | Type::Set => {
            translator.store_words(GIVEN_SET, 0, &result);
            translator.code.emit().i64_const(0).end();
        }
        Type::Word => _ = translator.code.emit().get(result[0]).end(),
        Type::Bool | Type::Int => _ = translator.code.emit().get(result[0]).i64_extend_i32_u().end(),
    }
    (translator.most_call_words <= MAX_CALL_WORDS).then_some((translator.code, translator.constants))
}

/// The type of each operand of a value.
pub(super) fn part_of(kind: Type) -> ValType {
    if matches!(kind, Type::Word | Type::Set) { I64 } else { I32 }
}

impl Translator<'_> {
    fn room_for(&mut self, kind: Type) -> Operands {
        let parts = match kind {
            Type::Unit => 0,
            Type::Set => self.program.width,
            _ => 1,
        };
        (0..parts).map(|_| self.code.local(part_of(kind))).collect()
    }

    fn copy_of(&mut self, kind: Type, value: &[Operand]) -> Operands {
        let copy = self.room_for(kind);
        self.code.assign(&copy, value);
        copy
    }

    pub(super) fn operands(&self, value: Value) -> Operands {
        let operand = match value {
            Value::Unit => return Operands::new(),
            Value::Bool(truth) => Operand::I32(truth.into()),
            Value::Int(number) => Operand::I32(number),
            Value::Word(word) => Operand::I64(word),
            Value::Temp(temp) => match &self.bindings[temp.0 as usize] {
                Binding::At(operands) => return operands.clone(),
                Binding::Probed(_) => unreachable!("{value:?} is only probed"),
            },
        };
        [operand].into_iter().collect()
    }

    pub(super) fn scalar(&self, value: Value) -> Operand {
        self.operands(value)[0]
    }

    fn block(&mut self, block: &Block, result: &[Operand]) {
        let kept = self.code.locals_in_use();
        for inst in &block.insts {
            self.bindings[inst.result.0 as usize] = self.inst(inst);
        }
        let value = self.operands(result_of(block));
        self.code.assign(result, &value);
        self.code.release(kept);
    }

    /// Translates a block inside one of WebAssembly's that has just been opened.
    fn nested(&mut self, label: Option<Label>, block: &Block, result: &[Operand]) {
        self.nesting.push(label);
        self.block(block, result);
        self.nesting.pop();
    }

    fn inst(&mut self, inst: &Inst) -> Binding {
        let (kind, uses) = (self.program.temps[inst.result.0 as usize], self.usage.of(inst.result));
        let (is_stale, is_probed) = (uses.is_stale, kind == Type::Set && uses.is_only_probed());
        Binding::At(match inst.op {
            Op::Sites(ref set) if !is_probed || self.program.width == 1 => (0..self.program.width)
                .map(|index| Operand::I64(set.words().get(index).copied().unwrap_or(0)))
                .collect(),
            Op::Sites(_) | Op::Lookup(..) | Op::Load(..) => {
                let element = self.element(&inst.op);
                if is_probed && self.program.width > 1 {
                    return Binding::Probed(element);
                }
                self.load(element)
            }
            Op::Get(local) if is_stale => self.copy_of(kind, &self.locals[local.0 as usize].clone()),
            Op::Get(local) => self.locals[local.0 as usize].clone(),
            Op::Unary(op, a) => self.unary(op, a, kind),
            Op::Binary(op, a, b) => self.binary(op, a, b, kind),
            Op::Select(condition, yes, no) => self.select(condition, yes, no, kind),
            Op::Call(ref intrinsic, ref arguments) => {
                self.constants.intrinsics.push(intrinsic.clone());
                self.call(intrinsic.entry(), arguments, kind)
            }
            Op::If(condition, ref arms) => {
                let (result, condition) = (self.room_for(kind), self.scalar(condition));
                self.code.emit().get(condition).if_(Empty);
                self.nested(None, &arms[0], &result);
                self.code.emit().else_();
                self.nested(None, &arms[1], &result);
                self.code.emit().end();
                result
            }
            ref statement => {
                self.statement(statement);
                Operands::new()
            }
        })
    }

    fn statement(&mut self, op: &Op) {
        match *op {
            Op::Set(local, value) => {
                let value = self.operands(value);
                self.code.assign(&self.locals[local.0 as usize], &value);
            }
            Op::Store(ref array, index, value) => self.store(array, index, value),
            Op::Scope(label, ref body) => {
                self.code.emit().block(Empty);
                self.nested(Some(label), body, &[]);
                self.code.emit().end();
            }
            Op::Break(label) => {
                let depth = self.nesting.iter().rev().position(|&open| open == Some(label));
                self.code.emit().br(depth.expect("the program is verified") as u32);
            }
            Op::Loop(ref body, _) => {
                self.code.emit().loop_(Empty);
                self.nested(None, body, &[]);
                self.code.emit().br(0).end();
            }
            Op::Each(ref each) => self.each(each),
            _ => unreachable!("choices have been lowered"),
        }
    }

    /// Takes the members out of the first word of a copy. Once that is empty, the other words move up.
    fn each(&mut self, each: &Each) {
        let kept = self.code.locals_in_use();
        let rest = self.copy_of(Type::Set, &self.operands(each.set));
        let (word, start, member) = (rest[0], self.code.local(I32), self.code.local(I32));
        self.code.emit().i32_const(0).set(start).loop_(Empty).get(word).i64_const(0).i64_ne().if_(Empty);
        self.code.emit().get(word).i64_ctz().i32_wrap_i64().get(start).i32_add().set(member);
        self.code.emit().get(word).get(word).i64_const(1).i64_sub().i64_and().set(word);
        self.bindings[each.member.0 as usize] = Binding::At([member].into_iter().collect());
        self.nesting.push(None);
        self.nested(None, &each.body, &[]);
        self.nesting.pop();
        self.code.emit().br(1).end();
        if rest.len() > 1 {
            self.code.assign(&rest, &rest[1..]);
            self.code.emit().get(start).i32_const(64).i32_add().set(start);
            self.code.emit().get(start).i32_const(64 * rest.len() as i32).i32_ne().br_if(0);
        }
        self.code.emit().end();
        self.code.release(kept);
    }

    /// Calls an intrinsic, or a function of ours that is called as one.
    pub(super) fn call(&mut self, entry: (Trampoline, *const ()), arguments: &[Value], result: Type) -> Operands {
        let mut words = 0;
        for &argument in arguments {
            let operands = self.operands(argument);
            match (part_of(self.program.type_of(argument)), operands.first()) {
                (I64, _) => self.store_words(CALL_WORDS, words, &operands),
                (_, first) => {
                    let number = first.copied().unwrap_or(Operand::I32(0));
                    self.code.emit().get(CALL_WORDS).get(number).i64_extend_i32_u().i64_store(offset(8 * words));
                }
            }
            words += operands.len().max(1);
        }
        if result == Type::Set && words < self.program.width {
            self.store_words(CALL_WORDS, words, &vec![Operand::I64(0); self.program.width - words]);
            words = self.program.width;
        }
        self.most_call_words = self.most_call_words.max(words);
        self.code.call(entry, words);
        match result {
            Type::Bool => _ = self.code.emit().i64_const(0).i64_ne(),
            Type::Int => _ = self.code.emit().i32_wrap_i64(),
            Type::Word => {}
            Type::Unit | Type::Set => _ = self.code.emit().drop(),
        }
        match result {
            Type::Unit => Operands::new(),
            Type::Set => self.load(Element::set_at(CALL_WORDS, self.program.width)),
            _ => self.kept(result),
        }
    }

    /// The scalar on top of the stack.
    pub(super) fn kept(&mut self, kind: Type) -> Operands {
        [self.code.keep(part_of(kind))].into_iter().collect()
    }
}
