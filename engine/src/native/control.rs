//! Branches, scopes and loops.
//!
//! A condition that is itself made of branches is compiled to jumps, and never exists as a value.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, MemFlagsData};
use smallvec::smallvec;

use super::translate::{Parts, Translator, new_stack_slot};
use crate::ir::usage::{Users, result_of};
use crate::ir::{Binary, Block, Each, Inst, Label, Op, Type, Unary, Value};

/// Where to go if a condition holds, and where if not.
type Targets = [clif::Block; 2];

/// A part of a condition that is left to translate.
enum Rest<'a> {
    Arm(clif::Block, &'a Block, Targets),
    Operand(clif::Block, Value, Targets),
}

impl Translator<'_> {
    /// Goes on in a block, to which all jumps have been made.
    fn enter(&mut self, block: clif::Block) {
        self.enter_loop(block);
        self.builder.seal_block(block);
    }

    fn enter_loop(&mut self, block: clif::Block) {
        self.builder.switch_to_block(block);
        if self.is_cold {
            self.builder.set_cold_block(block);
        }
    }

    fn new_targets(&mut self) -> Targets {
        [self.builder.create_block(), self.builder.create_block()]
    }

    fn in_arm(&mut self, start: clif::Block, arm: &Block, translate: impl FnOnce(&mut Self)) {
        let was_cold = self.is_cold;
        self.is_cold |= arm.insts.iter().any(|inst| matches!(&inst.op, Op::Call(callee, _) if callee.is_rare()));
        self.enter(start);
        translate(self);
        self.is_cold = was_cold;
    }

    pub(super) fn insts(&mut self, insts: &[Inst]) {
        // Each group is one instruction, and for an `If` also those before it that become jumps.
        let (mut groups, mut end) = (Vec::new(), insts.len());
        while let Some((last, before)) = insts[..end].split_last() {
            end =
                if let Op::If(condition, _) = last.op { self.start_of_jumps(before, condition) } else { before.len() };
            groups.push((&before[end..], last));
        }
        for (jumps, inst) in groups.into_iter().rev() {
            match &inst.op {
                Op::If(condition, arms) => {
                    let targets = self.new_targets();
                    self.test(jumps, *condition, targets);
                    let result = self.arms(targets, arms, self.program.temps[inst.result.0 as usize]);
                    self.bind(inst.result, result);
                }
                _ => self.inst(inst),
            }
        }
    }

    /// How many of `insts` have to give values, if all that follows is to branch on `condition`.
    fn start_of_jumps(&self, insts: &[Inst], mut condition: Value) -> usize {
        let mut start = insts.len();
        for (index, inst) in insts.iter().enumerate().rev() {
            if condition != Value::Temp(inst.result) || self.usage.of(inst.result).users == Users::Others {
                break;
            }
            match inst.op {
                Op::If(inner, _) => (start, condition) = (index, inner),
                Op::Unary(Unary::Not, inner) => {
                    start -= usize::from(start == index + 1);
                    condition = inner;
                }
                // Unless an operand has branches anyway, combining the two is cheaper than a second branch.
                Op::Binary(Binary::And | Binary::Or, a, b) => condition = later_and_earlier(&insts[..index], a, b).0,
                _ => break,
            }
        }
        start
    }

    /// Translates `insts`, and then jumps to one of the targets.
    fn test(&mut self, insts: &[Inst], mut condition: Value, mut targets: Targets) {
        let (start, mut rest) = (self.start_of_jumps(insts, condition), Vec::new());
        for (index, inst) in insts.iter().enumerate().skip(start).rev() {
            match inst.op {
                Op::If(inner, ref arms) => {
                    let starts = self.new_targets();
                    rest.extend([1, 0].map(|arm| Rest::Arm(starts[arm], &arms[arm], targets)));
                    (condition, targets) = (inner, starts);
                }
                Op::Unary(_, inner) => (condition, targets) = (inner, [targets[1], targets[0]]),
                Op::Binary(op, a, b) => {
                    let ((later, earlier), undecided) =
                        (later_and_earlier(&insts[..index], a, b), self.builder.create_block());
                    rest.push(Rest::Operand(undecided, earlier, targets));
                    targets[usize::from(op == Binary::Or)] = undecided;
                    condition = later;
                }
                _ => unreachable!("only branches and logic become jumps"),
            }
        }
        self.insts(&insts[..start]);
        if let Value::Bool(truth) = condition {
            self.ins().jump(targets[usize::from(!truth)], &[]);
        } else {
            let condition = self.result(condition, Type::Bool)[0];
            self.ins().brif(condition, targets[0], &[], targets[1], &[]);
        }
        for part in rest.into_iter().rev() {
            match part {
                Rest::Arm(start, arm, targets) => {
                    self.in_arm(start, arm, |this| this.test(&arm.insts, result_of(arm), targets));
                }
                Rest::Operand(start, value, targets) => {
                    self.enter(start);
                    self.test(&[], value, targets);
                }
            }
        }
    }

    /// What a block gives. Zeros stand in for that of a block which breaks.
    fn result(&mut self, value: Value, wanted: Type) -> Parts {
        if value == Value::Unit { self.zeros(wanted) } else { self.parts(value) }
    }

    fn arms(&mut self, starts: Targets, arms: &[Block; 2], result: Type) -> Parts {
        let end = self.builder.create_block();
        let parts = self.part_types(result).map(|part| self.builder.append_block_param(end, part)).collect();
        for (start, arm) in starts.into_iter().zip(arms) {
            self.in_arm(start, arm, |this| {
                this.insts(&arm.insts);
                let arguments: Vec<_> = this.result(result_of(arm), result).into_iter().map(BlockArg::Value).collect();
                this.go_on(end, &arguments);
            });
        }
        self.enter(end);
        parts
    }

    /// Ends the current block with a jump. One that nothing leads to must not add a path, along which locals would
    /// seem to be unset.
    fn go_on(&mut self, target: clif::Block, arguments: &[BlockArg]) {
        if self.builder.is_unreachable() {
            self.ins().trap(clif::TrapCode::unwrap_user(1));
        } else {
            self.ins().jump(target, arguments);
        }
    }

    pub(super) fn scope(&mut self, label: Label, body: &Block) {
        let end = self.builder.create_block();
        self.labels[label.0 as usize] = Some(end);
        self.insts(&body.insts);
        self.go_on(end, &[]);
        self.enter(end);
    }

    pub(super) fn leave(&mut self, label: Label) {
        self.go_on(self.labels[label.0 as usize].expect("a break lies in its scope"), &[]);
        self.enter_unreachable();
    }

    fn enter_unreachable(&mut self) {
        let block = self.builder.create_block();
        self.enter(block);
    }

    pub(super) fn repeat(&mut self, body: &Block) {
        let start = self.builder.create_block();
        self.ins().jump(start, &[]);
        self.enter_loop(start);
        self.insts(&body.insts);
        self.go_on(start, &[]);
        self.builder.seal_block(start);
        self.enter_unreachable();
    }

    pub(super) fn each(&mut self, each: &Each) {
        let words = self.parts(each.set);
        if let [word] = words[..] {
            return self.each_bit(each, word, None);
        }
        if self.loop_sets.len() == self.loop_depth {
            self.loop_sets.push(new_stack_slot(&mut self.builder, words.len()));
        }
        let slot = self.loop_sets[self.loop_depth];
        let address = self.ins().stack_addr(I64, slot, 0);
        self.store_words(&words, address);
        let [start, end] = self.new_targets();
        let (first_site, zero) = (self.builder.append_block_param(start, I32), self.int(0));
        self.ins().jump(start, &[zero.into()]);
        self.enter_loop(start);
        let offset = self.ins().ushr_imm_u(first_site, 3);
        let offset = self.widen(offset);
        let address = self.ins().iadd(address, offset);
        let word = self.ins().load(I64, MemFlagsData::trusted(), address, 0);
        self.loop_depth += 1;
        self.each_bit(each, word, Some(first_site));
        self.loop_depth -= 1;
        let next = self.ins().iadd_imm_u(first_site, 64);
        let goes_on = self.ins().icmp_imm_u(IntCC::UnsignedLessThan, next, 64 * words.len() as i64);
        self.ins().brif(goes_on, start, &[next.into()], end, &[]);
        self.builder.seal_block(start);
        self.enter(end);
    }

    /// The loop over one word of a set.
    fn each_bit(&mut self, each: &Each, word: clif::Value, first_site: Option<clif::Value>) {
        let [start, end] = self.new_targets();
        let bits = self.builder.append_block_param(start, I64);
        self.ins().brif(word, start, &[word.into()], end, &[]);
        self.enter_loop(start);
        let position = self.ins().ctz(bits);
        let position = self.ins().ireduce(I32, position);
        let member = first_site.map_or(position, |first_site| self.ins().iadd(first_site, position));
        self.bind(each.member, smallvec![member]);
        self.bindings[each.member.0 as usize].max = 64 * self.program.width as u32 - 1;
        self.insts(&each.body.insts);
        let lower = self.ins().iadd_imm_s(bits, -1);
        let rest = self.ins().band(bits, lower);
        self.ins().brif(rest, start, &[rest.into()], end, &[]);
        self.builder.seal_block(start);
        self.enter(end);
    }
}

/// Two operands, with the one first that the last of `before` defines.
fn later_and_earlier(before: &[Inst], a: Value, b: Value) -> (Value, Value) {
    if before.last().is_some_and(|last| a == Value::Temp(last.result)) { (a, b) } else { (b, a) }
}
