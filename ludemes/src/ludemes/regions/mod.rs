//! Ludemes that yield sets of sites, or directions.

pub(crate) mod contents;

family!(contents);
