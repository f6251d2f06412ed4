//! The instructions of the portable back end.
//!
//! They work on registers of 64 bits. An `Int` has zeros above its low half, a `Bool` is 0 or 1, and a set takes `width`
//! registers in a row. The second operand of every instruction is a register plus a constant, and [`ZERO`] makes that
//! the constant alone.

use std::sync::Arc;

use super::execute::Routine;
use crate::ir::Table;
use crate::machine::{Array, Intrinsic};

pub(super) type Register = u32;

/// The register that always holds 0.
pub(super) const ZERO: Register = 0;

/// Marks a set that is read as lying in the [pool](Code::pool), and not in registers.
pub(super) const POOLED: Register = 1 << 31;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Operand {
    pub(super) register: Register,
    pub(super) plus: u64,
}

impl From<Register> for Operand {
    fn from(register: Register) -> Self {
        Self { register, plus: 0 }
    }
}

impl Operand {
    pub(super) fn constant(word: u64) -> Self {
        Self { register: ZERO, plus: word }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Inst<Op = Opcode> {
    pub(super) op: Op,
    pub(super) to: Register,
    pub(super) a: Register,
    /// Where a jump goes, the index of an array, a table or a call, an offset, or a third register.
    pub(super) c: u32,
    pub(super) b: Operand,
}

/// Those without a comment do to `a` and `b` what their namesakes in the IR do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opcode {
    /// Gives `b`.
    Move,
    Add,
    Subtract,
    Multiply,
    AddWords,
    SubtractWords,
    MultiplyWords,
    MultiplyHigh,
    Divide,
    Remainder,
    Min,
    Max,
    And,
    Or,
    Xor,
    Without,
    Equal,
    Less,
    Below,
    /// Of the bits of one register.
    HasBit,
    Bit,
    /// Gives the register `c` if `a` holds, and otherwise `b`.
    Select,
    /// Gives the number at the key `b`.
    Lookup,
    // These take the index from `b`.
    LoadU8,
    LoadI8,
    LoadU16,
    LoadI16,
    LoadI32,
    LoadU64,
    // These take the index from `a`, and the value from `b`.
    Store8,
    Store16,
    Store32,
    Store64,
    /// Flips the bits of `b` in the element, and gives that.
    Flip64,
    // The element of these lies in the area `a`, at the offset `c`.
    ReadU8,
    ReadU16,
    ReadI32,
    ReadU64,
    ReadSet,
    Write8,
    Write16,
    Write32,
    Write64,
    /// Adds `b` to the element, and gives that.
    Raise32,
    Raise64,
    /// Lays its words out from `a` on, where it also leaves a set.
    Call,
    /// Gives those bits of the result that `b` has.
    CallForScalar,
    Return,
    Jump,
    JumpIfEqual,
    JumpUnlessEqual,
    JumpIfLess,
    JumpUnlessLess,
    JumpIfBelow,
    JumpUnlessBelow,
    JumpIfHasBit,
    JumpUnlessHasBit,
    /// Takes the lowest member out of the set `a`, gives it and jumps, unless there is none.
    ///
    /// The register behind the set has the index of its first word that may have any.
    Next,
    // In the rest, `a` is a set if there is one.
    Count,
    IsEmpty,
    First,
    Last,
    Contains,
    Nth,
    Single,
    Shift,
    /// Of one register, by less than 64.
    ShiftUp,
    ShiftDown,
    Clear,
    CopySet,
    AndSets,
    OrSets,
    XorSets,
    WithoutSets,
    /// Gives the set `c` if the truth `a` holds, and otherwise the set `b`.
    SelectSet,
    LookupSet,
    LoadSet,
    /// Stores the set `a` at the index `b`.
    StoreSet,
    /// Whether the set at the key `a` of a table has the member `b`.
    ProbeTable,
    /// Likewise for an array.
    ProbeArray,
}

impl Opcode {
    /// The jump that is taken if this comparison has a truth.
    pub(super) fn jump_if(self, holds: bool) -> Option<Self> {
        let [unless, when] = match self {
            Self::Equal => [Self::JumpUnlessEqual, Self::JumpIfEqual],
            Self::Less => [Self::JumpUnlessLess, Self::JumpIfLess],
            Self::Below => [Self::JumpUnlessBelow, Self::JumpIfBelow],
            Self::HasBit => [Self::JumpUnlessHasBit, Self::JumpIfHasBit],
            _ => return None,
        };
        Some(if holds { when } else { unless })
    }
}

pub(super) struct Call {
    pub(super) intrinsic: Intrinsic,
    pub(super) words: Box<[Operand]>,
}

/// The instructions of a function, and what they refer to.
#[derive(Default)]
pub(super) struct Code {
    pub(super) width: usize,
    pub(super) insts: Vec<Inst<Routine>>,
    pub(super) arrays: Vec<Array>,
    pub(super) tables: Vec<Arc<Table>>,
    pub(super) calls: Vec<Call>,
    /// The words of the constant sets that take several registers.
    pub(super) pool: Vec<u64>,
    pub(super) registers: usize,
    /// Where the function leaves what it gives.
    pub(super) result: Register,
}
