//! Sequences, scopes and loops.

use super::code::{Evaluate, Frame, Operand, code, map};
use super::wide::Wide;

/// One thing that a block does: a statement, or an assignment to a slot.
pub(super) struct Step {
    operand: Operand,
    /// A statement's is out of range, so that one test tells the two apart and checks the bounds.
    slot: usize,
}

impl Step {
    pub(super) fn statement(operand: Operand) -> Self {
        Self { operand, slot: usize::MAX }
    }

    pub(super) fn assign(slot: usize, operand: Operand) -> Self {
        Self { operand, slot }
    }
}

#[inline(always)]
fn run(steps: &[Step], result: &Operand, frame: &mut Frame<'_>) -> u64 {
    for (index, step) in steps.iter().enumerate() {
        let value = step.operand.evaluate(frame);
        match frame.slots.get_mut(step.slot) {
            Some(slot) => *slot = value,
            None if value == 0 => {}
            None => {
                frame.steps += index as u64 + 1;
                return value;
            }
        }
    }
    frame.steps += steps.len() as u64 + 1;
    result.evaluate(frame)
}

/// Runs the steps and gives `result`. If any of them can break out, the whole has to be a statement.
pub(super) fn sequence(mut steps: Vec<Step>, mut result: Operand) -> Operand {
    fn unrolled<const N: usize>(steps: Vec<Step>, result: Operand) -> Operand {
        let Ok(steps) = <[Step; N]>::try_from(steps) else { unreachable!("the length has been matched") };
        code(move |frame| run(&steps, &result, frame))
    }
    if let Operand::Constant(0) = result
        && let Some(last) = steps.pop_if(|last| last.slot == usize::MAX)
    {
        result = last.operand;
    }
    match steps.len() {
        0 => result,
        1 => unrolled::<1>(steps, result),
        2 => unrolled::<2>(steps, result),
        3 => unrolled::<3>(steps, result),
        _ => code(move |frame| run(&steps, &result, frame)),
    }
}

pub(super) fn scope(depth: u64, body: Operand) -> Operand {
    map(body, move |_, flow| if flow == depth { 0 } else { flow })
}

pub(super) fn repeat(body: Operand) -> Operand {
    code(move |frame| {
        loop {
            frame.steps += 1;
            let flow = body.evaluate(frame);
            if flow != 0 {
                return flow;
            }
        }
    })
}

#[inline(always)]
fn visit(mut word: u64, start: u64, member: usize, body: &Operand, frame: &mut Frame<'_>) -> u64 {
    while word != 0 {
        frame.steps += 1;
        frame.slots[member] = start + u64::from(word.trailing_zeros());
        let flow = body.evaluate(frame);
        if flow != 0 {
            return flow;
        }
        word &= word - 1;
    }
    0
}

/// Runs `body` with each member of a set of one word in the slot `member`.
pub(super) fn each(set: Operand, member: usize, body: Operand) -> Operand {
    map(set, move |frame, word| visit(word, 0, member, &body, frame))
}

pub(super) fn each_wide(set: Wide, member: usize, body: Operand) -> Operand {
    code(move |frame| {
        for index in 0..set.width {
            let flow = visit(frame.sets[set.start + index], 64 * index as u64, member, &body, frame);
            if flow != 0 {
                return flow;
            }
        }
        0
    })
}
