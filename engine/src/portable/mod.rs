//! The portable back end, which interprets a program as register code. It is the reference for native code.

mod code;
mod execute;
mod frame;
mod translate;

use std::cell::Cell;

use self::code::Code;
#[cfg(target_arch = "wasm32")]
pub(crate) use self::execute::nth;
use crate::ir::Program;
use crate::machine::Run;

/// What a call costs before it does anything, in steps.
const ENTRY_STEPS: u64 = 16;

/// The registers of a call, which are kept for the next. Calls nest, so the spare ones form a stack.
#[derive(Default)]
struct Buffer {
    registers: Vec<u64>,
    below: Option<Box<Self>>,
}

thread_local! {
    static SPARE: Cell<Option<Box<Buffer>>> = const { Cell::new(None) };
}

pub(crate) struct Portable(Code);

impl Portable {
    pub(crate) fn new(program: &Program) -> Self {
        Self(translate::translate(program))
    }

    /// Gives the result, and the number of steps that it took. A set is written to `set`, which is otherwise empty.
    ///
    /// # Safety
    ///
    /// The run's areas hold the program's arrays, and its machine is that of the program's intrinsics.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) unsafe fn run(&self, run: &mut Run<'_>, set: &mut [u64]) -> (u64, u64) {
        // A thread that is ending has no spare buffers, and keeps none.
        let mut buffer = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        _ = SPARE.try_with(|spare| spare.set(buffer.below.take()));
        if buffer.registers.len() < self.0.registers {
            buffer.registers.resize(self.0.registers, 0);
        }
        // SAFETY: the caller vouches for the run.
        let steps = unsafe { execute::execute(&self.0, run, &mut buffer.registers) };
        let result = &buffer.registers[self.0.result as usize..];
        set.iter_mut().zip(result).for_each(|(word, &given)| *word = given);
        let result = result[0];
        _ = SPARE.try_with(|spare| {
            buffer.below = spare.take();
            spare.set(Some(buffer));
        });
        (result, ENTRY_STEPS + steps)
    }
}
