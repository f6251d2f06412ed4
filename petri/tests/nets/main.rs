//! Tests of whole nets, through the crate's public interface.

mod published;
mod support;
