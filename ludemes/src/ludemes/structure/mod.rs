//! The parts of a description.

mod amendments;
pub(crate) mod game;
pub(crate) mod meta;
pub(crate) mod rules;
mod series;

family!(game, rules, meta, amendments, series);
