//! Tests of the shipped games and of the examples in the documentation, through the public library.

mod agents;
mod classics;
mod docs;
mod drawing;
mod invariants;
mod ludo;
mod records;
mod runaways;
mod table;
mod tensors;
