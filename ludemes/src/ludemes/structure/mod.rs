//! The parts of a description.

mod amendments;
pub(crate) mod game;
pub(crate) mod meta;
pub(crate) mod rules;

family!(game, rules, meta, amendments);
