//! Ludemes that yield true or false.

pub(crate) mod logic;

family!(logic);
