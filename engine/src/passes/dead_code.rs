//! Drops instructions whose results nothing uses, and locals that nothing reads.

use crate::ir::{Block, Label, Op, Program, Type, Value};

/// Dropping a local may leave another unread. Longer chains are not worth more sweeps.
const MOST_SWEEPS: usize = 3;

pub(super) fn run(program: &mut Program) {
    let mut is_read = vec![false; program.locals.len()];
    program.body.visit_insts(&mut |inst| {
        if let Op::Get(local) = inst.op {
            is_read[local.0 as usize] = true;
        }
    });
    for _ in 0..MOST_SWEEPS {
        let mut sweep = Sweep {
            is_used: vec![false; program.temps.len()],
            is_still_read: vec![false; is_read.len()],
            is_read: &is_read,
            temps: &mut program.temps,
        };
        sweep.block(&mut program.body);
        if sweep.is_still_read == is_read {
            break;
        }
        is_read = sweep.is_still_read;
    }
}

struct Sweep<'a> {
    temps: &'a mut [Type],
    is_used: Vec<bool>,
    is_read: &'a [bool],
    is_still_read: Vec<bool>,
}

impl Sweep<'_> {
    fn mark(&mut self, value: Value) {
        if let Value::Temp(temp) = value {
            self.is_used[temp.0 as usize] = true;
        }
    }

    fn block(&mut self, block: &mut Block) {
        self.mark(block.result);
        block.insts.reverse();
        block.insts.retain_mut(|inst| {
            let is_used = self.is_used[inst.result.0 as usize];
            if let (Op::If(_, arms), false) = (&mut inst.op, is_used) {
                arms.iter_mut().for_each(|arm| arm.result = Value::Unit);
                self.temps[inst.result.0 as usize] = Type::Unit;
            }
            inst.op.children_mut().for_each(|block| self.block(block));
            let is_kept = is_used || self.has_effect(&inst.op);
            if is_kept {
                inst.op.inputs().into_iter().for_each(|value| self.mark(value));
                if let Op::Get(local) = inst.op {
                    self.is_still_read[local.0 as usize] = true;
                }
            }
            is_kept
        });
        block.insts.reverse();
    }

    fn has_effect(&self, op: &Op) -> bool {
        match op {
            Op::Store(..) | Op::Break(_) | Op::Loop(..) => true,
            Op::Set(local, _) => self.is_read[local.0 as usize],
            Op::Call(..) => op.is_call_with_effect(),
            Op::Scope(label, body) => !only_leaves(body, *label),
            Op::Choose(choose) => !choose.offers.insts.is_empty(),
            _ => op.children().any(|block| !block.insts.is_empty()),
        }
    }
}

/// Whether a block does nothing but decide when to go to the end of a scope.
fn only_leaves(block: &Block, label: Label) -> bool {
    block.insts.iter().all(|inst| match &inst.op {
        Op::Break(target) => *target == label,
        Op::If(..) | Op::Each(_) => inst.op.children().all(|block| only_leaves(block, label)),
        Op::Call(..) => !inst.op.is_call_with_effect(),
        op => op.is_speculable(),
    })
}
