//! The pass that every program needs: it replaces choices, and adds fuel.

use super::rewrite::{Rewriter, Rule};
use super::{Passes, Runtime, choose, fuel};
use crate::ir::{Inst, Op, Program, Value};

pub(super) fn run(program: &Program, passes: Passes, runtime: &Runtime) -> Program {
    Rewriter::new(program, passes).run(&Lower { runtime })
}

pub(super) struct Lower<'r> {
    pub runtime: &'r Runtime,
}

impl Lower<'_> {
    /// Lowers an instruction, and applies a rule to the blocks of all but a choice.
    pub(super) fn with<'a>(&self, rewriter: &Rewriter<'a>, rule: &impl Rule<'a>, inst: &'a Inst) -> Value {
        match &inst.op {
            Op::Loop(body, place) => fuel::lower_loop(rewriter, rule, self.runtime, body, *place),
            Op::Each(each) => fuel::lower_each(rewriter, rule, self.runtime, each),
            Op::Choose(choice) => choose::lower(rewriter, self, inst, choice),
            _ => return rewriter.copy(rule, inst),
        }
        Value::Unit
    }
}

impl<'a> Rule<'a> for Lower<'_> {
    fn inst(&self, rewriter: &Rewriter<'a>, inst: &'a Inst) -> Value {
        self.with(rewriter, self, inst)
    }
}
