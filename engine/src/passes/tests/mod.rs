//! The tests of the passes. The verifier runs after each.

mod board;
mod lowering;
mod random_rules;
mod texts;

use crate::ir::{Builder, Place, Value};

const HERE: Place = Place(0);

fn for_each_in(builder: &Builder, set: Value, body: impl FnOnce(Value)) {
    builder.each(HERE, set, false, body);
}
