//! Cards in play.
//!
//! A card is a component, and lies in a stack like any other piece. Every change to where one lies goes through
//! `handling.rs`, which is why none is ever lost or doubled.

mod actions;
pub(crate) mod blind;
pub(crate) mod clues;
mod dice;
pub(crate) mod groups;
mod handling;
pub(crate) mod model;
mod piles;
