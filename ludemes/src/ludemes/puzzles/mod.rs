//! Deduction puzzles, in which one player gives values to sites so that constraints hold.
//!
//! A value is a piece that is named after it. The pieces for 1 and up are the first components, so that `(what …)` reads
//! the value. The piece for 0 has a count of 0, so that its site still counts as empty.

pub(crate) mod constraints;
pub(crate) mod grid;
mod solving;
#[cfg(test)]
mod tests;

family!(grid, solving, constraints);
