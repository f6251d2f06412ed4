//! Executable memory, and the helpers that native code calls.

#![allow(unsafe_code)]

use std::sync::Mutex;

use cranelift_codegen::Context;
use cranelift_codegen::ir::Function;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, ModuleError, default_libcall_names};

use crate::machine::Run;
use crate::site_set::nth_bit;

/// Takes the run, and where to write a set.
type Entry = unsafe extern "C" fn(*mut Run<'_>, *mut u64) -> u64;

/// The code of one function.
pub(super) struct Executable {
    /// It is valid as long as `self` lives.
    pub(super) entry: Entry,
    _memory: Memory,
}

/// Frees a module's code when it is dropped. The lock is never taken: it only makes the module `Sync`.
struct Memory(Mutex<Option<Box<JITModule>>>);

impl Executable {
    /// Compiles a function. Rust may call it only if it has the signature of [`Entry`].
    pub(super) fn new(isa: OwnedTargetIsa, function: Function) -> Option<Self> {
        let module = JITModule::new(JITBuilder::with_isa(isa, default_libcall_names()));
        let mut memory = Memory(Mutex::new(Some(Box::new(module))));
        let module = memory.0.get_mut().ok()?.as_mut()?;
        let id = module.declare_anonymous_function(&function.signature).ok()?;
        let outcome = module.define_function(id, &mut Context::for_function(function));
        debug_assert!(!matches!(outcome, Err(ModuleError::Compilation(_))), "{outcome:?}");
        outcome.ok()?;
        module.finalize_definitions().ok()?;
        // SAFETY: the code is finished and executable, and follows the platform's calling convention.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) };
        Some(Self { entry, _memory: memory })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Ok(Some(module)) = self.0.get_mut().map(Option::take) {
            // SAFETY: whoever runs the code borrows its owner.
            unsafe { module.free_memory() }
        }
    }
}

/// Gives the position of the set bit that has `rank` lower ones, or anything if there is none.
pub(super) type NthBit = unsafe extern "C" fn(word: u64, rank: u32) -> u32;

pub(super) extern "C" fn nth_bit_by_halving(word: u64, rank: u32) -> u32 {
    nth_bit(word, rank)
}

/// The quickest way that this processor has. Cranelift has no instruction for it.
pub(super) fn fastest_nth_bit() -> NthBit {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "bmi1,bmi2")]
        extern "C" fn nth_bit_by_deposit(word: u64, rank: u32) -> u32 {
            std::arch::x86_64::_pdep_u64(1u64.wrapping_shl(rank), word).trailing_zeros()
        }
        // `pdep` is slow microcode on AMD's processors before Zen 3. Only AMD's have SSE4a, and Zen 3 brought VAES.
        let is_slow = is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("vaes");
        if is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") && !is_slow {
            return nth_bit_by_deposit;
        }
    }
    nth_bit_by_halving
}
