//! The native back end of a browser, which compiles a program to a WebAssembly module that shares our memory.
//!
//! A set is `width` values of 64 bits, and an `Int` or a `Bool` has 32.

mod code;
mod control;
mod link;
mod memory;
mod operations;

use std::mem::MaybeUninit;

use self::link::Slot;
use self::memory::Constants;
use crate::ir::Program;
use crate::machine::Run;

/// The widest sets that are compiled. The code for wider ones would be long.
const MAX_WIDTH: usize = 24;

/// The most words that a call may take. They lie on our stack, since the module has none in memory.
const MAX_CALL_WORDS: usize = 8 * MAX_WIDTH;

/// The most code that a browser is given. V8's optimiser takes gigabytes for some functions of 1 MB, which ends the tab.
const MAX_BYTES: usize = 64 << 10;

/// A program as a function that the browser has compiled.
pub(crate) struct Native {
    slot: Slot,
    _constants: Constants,
}

impl Native {
    /// Compiles a verified program, unless its sets are too wide or it is too large for the browser.
    pub(crate) fn new(program: &Program) -> Option<Self> {
        (1..=MAX_WIDTH).contains(&program.width).then_some(())?;
        let (code, constants) = control::translate(program).filter(|(code, _)| code.bytes.len() <= MAX_BYTES)?;
        Some(Self { slot: Slot::holding(&code)?, _constants: constants })
    }

    /// Gives a scalar result, or writes a set to `set`.
    ///
    /// # Safety
    ///
    /// The run's areas hold the program's arrays, and its machine is that of the program's intrinsics. If the program
    /// gives a set, `set` has `width` words.
    #[inline]
    #[allow(unsafe_code)]
    pub(crate) unsafe fn run(&self, run: &mut Run<'_>, set: &mut [u64]) -> u64 {
        let mut words = MaybeUninit::<[u64; MAX_CALL_WORDS]>::uninit();
        // SAFETY: the code checks every index. It touches only what the caller vouches for, the constants, and the
        // words of a call, which it sets before they are read.
        unsafe { self.slot.entry()(run, set.as_mut_ptr(), words.as_mut_ptr().cast()) }
    }
}
