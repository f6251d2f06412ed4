//! Turns a program into a function of Cranelift's IR.

use std::mem::offset_of;

use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{self as clif, AbiParam, InstBuilder, MemFlagsData, SigRef, Signature, StackSlot};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use smallvec::{SmallVec, smallvec};

use super::memory::{Constants, FIXED, Row, SMALL_RECORD};
use super::shield;
use crate::ir::usage::Usage;
use crate::ir::{Binary, Inst, Op, Program, Table, Temp, Type, Unary, Value};
use crate::machine::{AREAS, Area, Element, Intrinsic, Run};

/// What stands for a value: nothing for `Unit`, `width` words for a set, and one for anything else.
pub(super) type Parts = SmallVec<[clif::Value; 4]>;

/// What is known of a temp.
#[derive(Clone)]
pub(super) struct Binding {
    pub(super) parts: Parts,
    /// Where a set lies that is only probed, and so has no parts.
    pub(super) row: Option<Row>,
    /// The most that an `Int`, or the low half of a `Word`, can be, read without its sign.
    pub(super) max: u32,
}

pub(super) struct Translator<'a> {
    pub(super) program: &'a Program,
    pub(super) usage: Usage,
    pub(super) builder: FunctionBuilder<'a>,
    pub(super) bindings: Vec<Binding>,
    locals: Vec<SmallVec<[Variable; 4]>>,
    /// The block behind each label's scope.
    pub(super) labels: Vec<Option<clif::Block>>,
    run: clif::Value,
    pub(super) areas: [clif::Value; AREAS],
    pub(super) constants: Constants,
    /// Words that hold nothing from one instruction to the next.
    scratch: StackSlot,
    /// Room for the set of a loop at each depth, and the number of such loops that are open.
    pub(super) loop_sets: Vec<StackSlot>,
    pub(super) loop_depth: usize,
    /// Whether the code that is being made seldom runs.
    pub(super) is_cold: bool,
    trampoline: SigRef,
    shield: SigRef,
    pub(super) nth_bit: SigRef,
}

/// Gives the function, and what it points to.
pub(super) fn translate(program: &Program, config: TargetFrontendConfig) -> (clif::Function, Constants) {
    let signature = |params: &[clif::Type], result| c_signature(config, params, result);
    let mut function = clif::Function::with_name_signature(Default::default(), signature(&[I64; 2], I64));
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    builder.seal_block(entry);
    let (run, set) = (builder.block_params(entry)[0], builder.block_params(entry)[1]);
    let mut translator = Translator {
        program,
        usage: Usage::new(program),
        bindings: vec![Binding { parts: Parts::new(), row: None, max: u32::MAX }; program.temps.len()],
        locals: Vec::new(),
        labels: vec![None; program.labels as usize],
        run,
        areas: std::array::from_fn(|area| {
            let offset = offset_of!(Run, areas) + area * size_of::<Area>() + offset_of!(Area, start);
            builder.ins().load(I64, FIXED, run, offset as i32)
        }),
        constants: Constants::default(),
        scratch: new_stack_slot(&mut builder, program.width.max(SMALL_RECORD as usize / 8)),
        loop_sets: Vec::new(),
        loop_depth: 0,
        is_cold: false,
        trampoline: builder.import_signature(signature(&[I64; 4], I64)),
        shield: builder.import_signature(shield::signature()),
        nth_bit: builder.import_signature(signature(&[I64, I32], I32)),
        builder,
    };
    translator.declare_locals();
    translator.insts(&program.body.insts);
    translator.give(program.body.result, set);
    let Translator { builder, constants, .. } = { translator };
    builder.finalize(config);
    (function, constants)
}

pub(super) fn c_signature(config: TargetFrontendConfig, params: &[clif::Type], result: clif::Type) -> Signature {
    let params = params.iter().copied().map(AbiParam::new).collect();
    Signature { params, returns: vec![AbiParam::new(result)], call_conv: config.default_call_conv }
}

pub(super) fn new_stack_slot(builder: &mut FunctionBuilder<'_>, words: usize) -> StackSlot {
    builder.create_sized_stack_slot(clif::StackSlotData::new(clif::StackSlotKind::ExplicitSlot, 8 * words as u32, 3))
}

impl<'a> Translator<'a> {
    pub(super) fn ins(&mut self) -> cranelift_frontend::FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    pub(super) fn part_types(&self, value_type: Type) -> std::iter::RepeatN<clif::Type> {
        match value_type {
            Type::Unit => std::iter::repeat_n(I8, 0),
            Type::Bool => std::iter::repeat_n(I8, 1),
            Type::Int => std::iter::repeat_n(I32, 1),
            Type::Word => std::iter::repeat_n(I64, 1),
            Type::Set => std::iter::repeat_n(I64, self.program.width),
        }
    }

    pub(super) fn zeros(&mut self, value_type: Type) -> Parts {
        self.part_types(value_type).map(|part| self.ins().iconst(part, 0)).collect()
    }

    pub(super) fn int(&mut self, number: i32) -> clif::Value {
        self.ins().iconst(I32, i64::from(number as u32))
    }

    pub(super) fn word(&mut self, word: u64) -> clif::Value {
        self.ins().iconst(I64, word as i64)
    }

    pub(super) fn parts(&mut self, value: Value) -> Parts {
        match value {
            Value::Unit => Parts::new(),
            Value::Bool(truth) => smallvec![self.ins().iconst(I8, i64::from(truth))],
            Value::Int(number) => smallvec![self.int(number)],
            Value::Word(word) => smallvec![self.word(word)],
            Value::Temp(temp) => self.bindings[temp.0 as usize].parts.clone(),
        }
    }

    pub(super) fn scalar(&mut self, value: Value) -> clif::Value {
        self.parts(value)[0]
    }

    /// The most that an `Int` can be, read without its sign.
    pub(super) fn max(&self, value: Value) -> u32 {
        match value {
            Value::Int(number) => number as u32,
            Value::Temp(temp) => self.bindings[temp.0 as usize].max,
            _ => u32::MAX,
        }
    }

    pub(super) fn widen(&mut self, part: clif::Value) -> clif::Value {
        if self.builder.func.dfg.value_type(part) == I64 { part } else { self.ins().uextend(I64, part) }
    }

    /// Writes words to the scratch slot, and gives its address.
    pub(super) fn spill(&mut self, words: &[clif::Value]) -> clif::Value {
        let slot = self.scratch;
        let size = &mut self.builder.func.sized_stack_slots[slot].size;
        *size = (*size).max(8 * words.len() as u32);
        let address = self.ins().stack_addr(I64, slot, 0);
        self.store_words(words, address);
        address
    }

    pub(super) fn store_words(&mut self, words: &[clif::Value], address: clif::Value) {
        for (index, &word) in (0..).zip(words) {
            self.ins().store(MemFlagsData::trusted(), word, address, 8 * index);
        }
    }

    fn declare_locals(&mut self) {
        for (index, &local) in self.program.locals.iter().enumerate() {
            let variables: SmallVec<_> = self.part_types(local).map(|part| self.builder.declare_var(part)).collect();
            if self.usage.needs_zero[index] {
                let zeros = self.zeros(local);
                variables.iter().zip(zeros).for_each(|(&variable, zero)| self.builder.def_var(variable, zero));
            }
            self.locals.push(variables);
        }
    }

    fn give(&mut self, result: Value, set: clif::Value) {
        let parts = self.parts(result);
        let word = if matches!(self.program.type_of(result), Type::Unit | Type::Set) {
            self.store_words(&parts, set);
            self.word(0)
        } else {
            self.widen(parts[0])
        };
        self.ins().return_(&[word]);
    }

    /// Translates any instruction but an `If`.
    pub(super) fn inst(&mut self, inst: &Inst) {
        let parts = match inst.op {
            Op::Sites(ref set) => self.sites(inst.result, set),
            Op::Unary(op, a) => self.unary(op, a),
            Op::Binary(op, a, b) => self.binary(op, a, b),
            Op::Select(condition, a, b) => {
                let (condition, a, b) = (self.scalar(condition), self.parts(a), self.parts(b));
                a.into_iter().zip(b).map(|(a, b)| self.ins().select(condition, a, b)).collect()
            }
            Op::Lookup(ref table, key) => self.lookup(inst.result, table, key),
            Op::Load(ref array, index) => self.load(inst.result, array, index),
            Op::Get(local) => self.locals[local.0 as usize].iter().map(|&part| self.builder.use_var(part)).collect(),
            Op::Call(ref intrinsic, ref arguments) => self.call(intrinsic, arguments),
            Op::Store(ref array, index, value) => return self.store(array, index, value),
            Op::Set(local, value) => {
                for (part, &variable) in self.parts(value).into_iter().zip(&self.locals[local.0 as usize]) {
                    self.builder.def_var(variable, part);
                }
                return;
            }
            Op::Scope(label, ref body) => return self.scope(label, body),
            Op::Break(label) => return self.leave(label),
            Op::Loop(ref body, _) => return self.repeat(body),
            Op::Each(ref each) => return self.each(each),
            Op::If(..) | Op::Choose(_) | Op::Offer(_) => unreachable!("branches and choices are translated elsewhere"),
        };
        self.bind(inst.result, parts);
        self.bindings[inst.result.0 as usize].max = match inst.op {
            Op::Load(array, _) if array.element == Element::U8 => u8::MAX.into(),
            Op::Load(array, _) if array.element == Element::U16 => u16::MAX.into(),
            Op::Unary(Unary::ToInt, a) if self.program.type_of(a) == Type::Bool => 1,
            Op::Unary(Unary::ToInt, a) => self.max(a),
            Op::Unary(Unary::Count, _) => 64 * self.program.width as u32,
            Op::Binary(Binary::MultiplyHigh, _, Value::Word(bound)) => {
                u32::try_from(bound.saturating_sub(1)).unwrap_or(u32::MAX)
            }
            Op::Binary(Binary::Min, a, b) if self.max(a).max(self.max(b)) <= i32::MAX as u32 => {
                self.max(a).min(self.max(b))
            }
            Op::Binary(Binary::Min | Binary::Max, a, b) => self.max(a).max(self.max(b)),
            Op::Binary(Binary::And, a, b) => self.max(a).min(self.max(b)),
            Op::Binary(Binary::Add, a, b) => self.max(a).saturating_add(self.max(b)),
            Op::Binary(Binary::Multiply, a, b) => self.max(a).saturating_mul(self.max(b)),
            Op::Binary(Binary::Divide, a, Value::Int(divisor @ 1..)) if self.max(a) <= i32::MAX as u32 => {
                self.max(a) / divisor as u32
            }
            Op::Select(_, a, b) => self.max(a).max(self.max(b)),
            Op::Lookup(ref table, _) if let Table::Ints(..) = **table => self.constants.max_of(table),
            _ => u32::MAX,
        };
    }

    pub(super) fn bind(&mut self, temp: Temp, parts: Parts) {
        self.bindings[temp.0 as usize].parts = parts;
    }

    fn call(&mut self, intrinsic: &Intrinsic, arguments: &[Value]) -> Parts {
        let (result, width) = (intrinsic.result(), self.program.width);
        let mut words = Vec::new();
        for &argument in arguments {
            words.extend(self.parts(argument).into_iter().map(|part| self.widen(part)));
        }
        if result == Type::Set && words.len() < width {
            words.resize(width, self.word(0));
        }
        let (trampoline, code) = self.constants.keep(intrinsic).entry();
        let [callee, code, len] =
            [trampoline as usize, code.expose_provenance(), words.len()].map(|word| self.word(word as u64));
        let (word, address) = match shield::address().filter(|_| intrinsic.is_rare()) {
            Some(shield) => {
                let header: [_; shield::HEADER] = [callee, code, self.run, len];
                let record = self.spill(&[&header[..], &words].concat());
                let (signature, shield) = (self.shield, self.word(shield));
                self.ins().call_indirect(signature, shield, &[record]);
                let word = self.ins().load(I64, MemFlagsData::trusted(), record, 0);
                (word, self.ins().iadd_imm_u(record, 8 * shield::HEADER as i64))
            }
            None => {
                let (address, signature, run) = (self.spill(&words), self.trampoline, self.run);
                let call = self.ins().call_indirect(signature, callee, &[code, run, address, len]);
                (self.builder.inst_results(call)[0], address)
            }
        };
        match result {
            Type::Unit => Parts::new(),
            Type::Bool => smallvec![self.ins().icmp_imm_u(clif::condcodes::IntCC::NotEqual, word, 0)],
            Type::Int => smallvec![self.ins().ireduce(I32, word)],
            Type::Word => smallvec![word],
            Type::Set => (0..width as i32)
                .map(|index| self.ins().load(I64, MemFlagsData::trusted(), address, 8 * index))
                .collect(),
        }
    }
}
