//! Tests of whole nets, through the crate's public interface.

mod errors;
mod firing;
mod games;
mod limits;
mod pnml;
mod published;
mod reports;
mod support;
mod time;
mod tools;
