//! Moves that put pieces on sites, move them and take them off.

pub(crate) mod add;
pub(crate) mod clauses;
mod from_to;
mod hop;
mod leap;
mod origin;
pub(crate) mod paths;
pub(crate) mod remove;
mod select;
mod slide;
mod step;
mod tables;

family!(clauses, add, from_to, step, slide, hop, leap, remove, select);
