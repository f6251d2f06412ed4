//! Exceptions as values: the pair of a name and an argument.

use std::sync::Arc;

use super::{Fault, Pattern, Value};

pub(super) const DIVISION: &str = "division by zero";
pub(super) const OVERFLOW: &str = "an integer overflows";
pub(super) const SUBTRACTION: &str = "`--` takes away tokens that are not there";

pub(super) fn new(name: &str, argument: Value) -> Value {
    Value::Tuple(Arc::new([Value::Text(name.into()), argument]))
}

pub(super) fn pattern(name: &str, argument: Pattern) -> Pattern {
    Pattern::Tuple(vec![Pattern::Is(Value::Text(name.into())), argument])
}

/// What is said of an exception that nothing handles.
pub(super) fn fault(exception: &Value) -> Fault {
    let words = format!("{} {}", exception.field(0).text(), exception.field(1).text());
    format!("the exception {} is raised", words.trim())
}

/// The exception that Standard ML raises where a built-in function fails so.
pub(super) fn behind(fault: &str) -> Option<Value> {
    let known = [(DIVISION, "Div"), (OVERFLOW, "Overflow"), (SUBTRACTION, "Subtract")];
    known.into_iter().find(|(words, _)| *words == fault).map(|(_, name)| new(name, Value::UNIT))
}
