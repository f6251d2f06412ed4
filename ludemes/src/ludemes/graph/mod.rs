//! Generators of boards, and operators on them.

pub(crate) mod square;

family!(square);
