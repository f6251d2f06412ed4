//! Makes a finished program a part of another.

use super::Builder;
use super::facts::Fact;
use crate::ir::usage::Usage;
use crate::ir::writes::Writes;
use crate::ir::{Block, Label, Local, Op, Program, Temp, Value};

/// What is added to the numbers of a program's temps, locals and labels.
#[derive(Clone, Copy)]
struct Offsets {
    temps: u32,
    locals: u32,
    labels: u32,
}

impl Builder {
    /// Appends the code of a program that has this width and gives nothing. It does what a call of that would.
    pub fn include(&self, mut program: Program) {
        assert!(program.width == self.width && program.body.result == Value::Unit && self.is_reachable());
        let needs_zero = Usage::new(&program).needs_zero;
        let locals = self.state.borrow().locals.len() as u32;
        for (kind, needs_zero) in program.locals.into_iter().zip(needs_zero) {
            if needs_zero {
                self.local(self.zero(kind))
            } else {
                self.unset_local(kind)
            };
        }
        self.forget(&Writes::everything());
        let state = &mut *self.state.borrow_mut();
        Offsets { temps: state.temps.len() as u32, locals, labels: state.labels.len() as u32 }.shift(&mut program.body);
        program.temps.into_iter().for_each(|kind| _ = state.new_temp(kind, Fact::of_type(kind)));
        state.labels.resize(state.labels.len() + program.labels as usize, None);
        state.insts.extend(program.body.insts);
    }
}

impl Offsets {
    fn shift(self, block: &mut Block) {
        let value = |value: &mut Value| {
            if let Value::Temp(Temp(number)) = value {
                *number += self.temps;
            }
        };
        for inst in &mut block.insts {
            inst.result.0 += self.temps;
            match &mut inst.op {
                Op::Get(Local(number)) | Op::Set(Local(number), _) => *number += self.locals,
                Op::Scope(Label(number), _) | Op::Break(Label(number)) => *number += self.labels,
                Op::Each(each) => each.member.0 += self.temps,
                _ => {}
            }
            inst.op.inputs_mut().into_iter().for_each(value);
            inst.op.children_mut().for_each(|block| self.shift(block));
        }
        value(&mut block.result);
    }
}
