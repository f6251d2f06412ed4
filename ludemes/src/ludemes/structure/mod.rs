//! The parts of a description.

pub(crate) mod game;
pub(crate) mod meta;
pub(crate) mod rules;

family!(game, rules, meta);
