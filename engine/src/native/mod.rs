//! The native back end, which compiles a program with Cranelift.
//!
//! A set is `width` values of 64 bits, an `Int` has 32 and a `Bool` has 8.

mod code;
mod control;
mod memory;
mod operations;
mod shield;
mod translate;

use std::sync::LazyLock;

use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};

use self::code::Executable;
use self::memory::Constants;
use crate::ir::Program;
use crate::machine::Run;

/// The widest sets that are compiled. The code for wider ones would be long, and would keep few words in registers.
const MAX_WIDTH: usize = 48;

/// This processor, if Cranelift knows it.
static ISA: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(|| {
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", "speed"),
        ("enable_verifier", if cfg!(test) { "true" } else { "false" }),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).expect("Cranelift has this setting");
    }
    cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()
});

/// A program as machine code.
pub(crate) struct Native {
    executable: Executable,
    _constants: Constants,
}

impl Native {
    /// Compiles a verified program, unless its sets are too wide, the processor is unknown or no memory may be executed.
    pub(crate) fn new(program: &Program) -> Option<Self> {
        let isa = ISA.as_ref().filter(|isa| isa.pointer_bits() == 64 && (1..=MAX_WIDTH).contains(&program.width))?;
        let (function, constants) = translate::translate(program, isa.frontend_config());
        Some(Self { executable: Executable::new(isa.clone(), function)?, _constants: constants })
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
        // SAFETY: the code checks every index. It touches only what the caller vouches for, and the constants.
        unsafe { (self.executable.entry)(run, set.as_mut_ptr()) }
    }
}
