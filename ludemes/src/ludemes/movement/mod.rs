//! Moves that put pieces on sites, move them and take them off.

pub(crate) mod add;
pub(crate) mod clauses;

family!(clauses, add);
