//! Tests of cards and hidden information, and of the card games that ship.

mod exact;
mod figures;
mod fixed_hands;
mod ludemes;
mod rules;
mod sampling;
mod secrecy;
mod table;
mod terminal;
