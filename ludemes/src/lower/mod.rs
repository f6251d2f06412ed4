//! Lowers ludemes to the engine's IR, and lends the engine a [`Ctx`](crate::eval::context::Ctx) to run it on.
//!
//! A ludeme says what it means once, by writing instructions to a [`Code`](code::Code). A generator is lowered once for
//! each thing that is wanted of it, and only the [sink](sink) that takes its moves differs.

pub(crate) mod calls;
pub(crate) mod changes;
pub(crate) mod code;
mod counting;
mod effects;
mod finding;
mod gathering;
mod listing;
mod lists;
mod looking;
mod loops;
pub(crate) mod machine;
mod mobility;
mod position;
mod priority;
pub(crate) mod proposal;
mod random_play;
mod rounds;
mod sink;
pub(crate) mod tables;
mod tally;
mod trail;
