//! Moves a value into the one arm of a branch that uses it.

use super::analysis::Analysis;
use crate::ir::{Block, Inst, Op, Program, Temp};

/// What an instruction reads or changes.
#[derive(Clone, Copy, Default)]
struct Access {
    memory: bool,
    locals: bool,
}

#[derive(Clone, Copy, Default)]
struct Traits {
    is_movable: bool,
    reads: Access,
    writes: Access,
}

/// Where the rest of its block uses a temp.
#[derive(Clone, Copy, PartialEq)]
enum Users {
    None,
    /// One arm of the branch that has so many instructions behind it.
    Arm {
        branch: usize,
        arm: usize,
    },
    Several,
}

pub(super) fn run(program: &mut Program) {
    let (analysis, mut traits) = (Analysis::new(program), vec![Traits::default(); program.temps.len()]);
    program.body.visit_insts(&mut |inst| {
        let (summary, position) = (analysis.summary(inst), analysis.position(inst.result));
        let gives_value = inst.op.is_speculable() || matches!(inst.op, Op::Call(..) | Op::If(..));
        traits[inst.result.0 as usize] = Traits {
            is_movable: gives_value && !summary.may_hang && !summary.has_effect_beyond(position),
            reads: Access { memory: summary.reads_memory, locals: summary.earliest_get < position },
            writes: Access { memory: summary.lasting.touches_memory(), locals: summary.lasting.touches_locals() },
        };
    });
    Sink { users: vec![Users::None; traits.len()], traits }.block(&mut program.body);
}

struct Sink {
    traits: Vec<Traits>,
    users: Vec<Users>,
}

impl Sink {
    fn note(&mut self, temp: Temp, user: Users) {
        let users = &mut self.users[temp.0 as usize];
        *users = if *users == Users::None || *users == user { user } else { Users::Several };
    }

    fn block(&mut self, block: &mut Block) {
        if block.insts.iter().any(|inst| matches!(inst.op, Op::If(..))) {
            self.sink(block);
        }
        block.insts.iter_mut().flat_map(|inst| inst.op.children_mut()).for_each(|block| self.block(block));
    }

    fn sink(&mut self, block: &mut Block) {
        block.insts.iter().for_each(|inst| self.users[inst.result.0 as usize] = Users::None);
        block.result.as_temp().into_iter().for_each(|temp| self.note(temp, Users::Several));
        // The instructions that stay, last first, each with those that go into its arms.
        let mut kept: Vec<(Inst, [Vec<Inst>; 2])> = Vec::with_capacity(block.insts.len());
        // A read may go to the branches from these on.
        let (mut memory_from, mut locals_from) = (0, 0);
        for inst in block.insts.drain(..).rev() {
            let Traits { is_movable, reads, writes } = self.traits[inst.result.0 as usize];
            let user = self.users[inst.result.0 as usize];
            if let Users::Arm { branch, arm } = user
                && is_movable
                && (!reads.memory || branch >= memory_from)
                && (!reads.locals || branch >= locals_from)
            {
                inst.visit_uses(&mut |temp| self.note(temp, user));
                kept[branch].1[arm].push(inst);
                continue;
            }
            let branch = kept.len();
            if let Op::If(condition, arms) = &inst.op {
                condition.as_temp().into_iter().for_each(|temp| self.note(temp, Users::Several));
                for (arm, block) in arms.iter().enumerate() {
                    block.visit_uses(&mut |temp| self.note(temp, Users::Arm { branch, arm }));
                }
            } else {
                inst.visit_uses(&mut |temp| self.note(temp, Users::Several));
            }
            memory_from = if writes.memory { branch } else { memory_from };
            locals_from = if writes.locals { branch } else { locals_from };
            kept.push((inst, Default::default()));
        }
        for (mut inst, sunk) in kept.into_iter().rev() {
            for (arm, sunk) in inst.op.children_mut().zip(sunk) {
                arm.insts.splice(..0, sunk.into_iter().rev());
            }
            block.insts.push(inst);
        }
    }
}
