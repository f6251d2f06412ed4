//! The types that programs and machines have in common.

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// No value.
    Unit,
    /// True or false.
    Bool,
    /// A signed integer of 32 bits, whose arithmetic wraps.
    Int,
    /// An unsigned integer of 64 bits, whose arithmetic wraps.
    Word,
    /// A set of the numbers below 64 times [`Program::width`](crate::ir::Program::width).
    Set,
}
