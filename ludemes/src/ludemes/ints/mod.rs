//! Ludemes that yield numbers, lists of numbers and ranges.

pub(crate) mod bindings;

family!(bindings);
