//! The portable back end, which turns a program into a tree of closures. It is the reference for native code.
//!
//! A scalar is one `u64`: an `Int` in its low half with zeros above, and a `Bool` as 0 or 1. So is a set in a program
//! whose width is 1. The sets of any other program are *wide*, and lie in the frame.

mod build;
mod code;
mod control;
mod memory;
mod scalar;
mod wide;

use std::cell::Cell;

use self::code::{Evaluate, Frame, Operand};
use crate::ir::Program;
use crate::machine::Run;

/// What a call costs before it does anything, in steps.
const ENTRY_STEPS: u64 = 3;

/// The memory of a frame, which is kept for the next. Calls nest, so the spare ones form a stack.
#[derive(Default)]
struct Buffer {
    words: Vec<u64>,
    below: Option<Box<Self>>,
}

thread_local! {
    static SPARE: Cell<Option<Box<Buffer>>> = const { Cell::new(None) };
}

/// A program as closures.
pub(crate) struct Portable {
    body: Operand,
    /// The words that a frame needs for scalars, and for wide sets.
    slots: usize,
    set_words: usize,
    /// Where a wide result is left.
    result: Option<usize>,
}

impl Portable {
    pub(crate) fn new(program: &Program) -> Self {
        build::build(program)
    }

    /// Gives the result, and the number of steps that it took. A set is written to `set`, which is otherwise empty.
    ///
    /// The run is made by `start` so that it need not be moved.
    #[inline(always)]
    pub(crate) fn run<'a>(&self, start: impl FnOnce() -> Run<'a>, set: &mut [u64]) -> (u64, u64) {
        // A thread that is ending has no spare buffers, and keeps none.
        let mut buffer = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        _ = SPARE.try_with(|spare| spare.set(buffer.below.take()));
        if buffer.words.len() < self.slots + self.set_words {
            buffer.words.resize(self.slots + self.set_words, 0);
        }
        let outcome = {
            let (slots, sets) = buffer.words.split_at_mut(self.slots);
            let mut frame = Frame { run: start(), slots, sets, steps: ENTRY_STEPS };
            let result = self.body.evaluate(&mut frame);
            if let Some(start) = self.result {
                set.copy_from_slice(&frame.sets[start..][..set.len()]);
            } else if let [word] = set {
                *word = result;
            }
            frame.run.finish();
            (result, frame.steps)
        };
        _ = SPARE.try_with(|spare| {
            buffer.below = spare.take();
            spare.set(Some(buffer));
        });
        outcome
    }
}
