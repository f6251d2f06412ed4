//! Bounds the work of one task: loading a net, making a move, or expanding a marking.
//!
//! Evaluations start one another through colour sets and built-in functions, so the fuel is kept for the thread.

use std::cell::Cell;

use ludii_lang::cancellation::checkpoint;

use crate::limits::MAX_WORK;

/// What each part of a value costs if it stays in memory. This bounds the memory of a task by its steps.
const STEPS_PER_KEPT_PART: usize = 8;

thread_local! {
    static BURNT: Cell<u64> = const { Cell::new(0) };
}

/// Begins a task.
pub(crate) fn refill() {
    checkpoint();
    BURNT.set(0);
}

/// Counts some steps, and fails from the moment that the task has taken too many.
pub(crate) fn burn(steps: usize) -> Result<(), String> {
    checkpoint();
    BURNT.set(BURNT.get().saturating_add(steps as u64));
    if is_spent() { Err(format!("the net needs more than {MAX_WORK} steps at once")) } else { Ok(()) }
}

/// Counts the parts of values that are stored.
pub(crate) fn keep(parts: usize) -> Result<(), String> {
    burn(parts.saturating_mul(STEPS_PER_KEPT_PART))
}

/// The most parts that can still be kept.
pub(crate) fn room() -> usize {
    MAX_WORK.saturating_sub(BURNT.get()) as usize / STEPS_PER_KEPT_PART
}

/// Counts steps that the task can do without, unless they would take it past a tenth of its fuel.
pub(crate) fn spare(steps: usize) -> bool {
    BURNT.get().saturating_add(steps as u64) <= MAX_WORK / 10 && burn(steps).is_ok()
}

pub(crate) fn is_spent() -> bool {
    BURNT.get() > MAX_WORK
}
