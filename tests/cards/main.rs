//! Tests of cards and hidden information, and of the card games that ship.

mod counters;
mod dice;
mod exact;
mod figures;
mod fixed_hands;
mod groups;
mod ludemes;
mod questions;
mod rules;
mod sampling;
mod secrecy;
mod table;
mod terminal;
mod traps;
