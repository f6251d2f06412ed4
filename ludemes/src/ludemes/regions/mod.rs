//! Ludemes that yield sets of sites, or directions.

pub(crate) mod contents;
pub(crate) mod walks;

family!(contents, walks);
