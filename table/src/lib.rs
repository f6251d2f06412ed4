//! A table: one game with its seats, turns, undo and messages.
//!
//! [`Table::respond`] is a function from a [`Request`] to the next table, the lines to save and the [replies](Reply).
//! Whoever runs a table saves the lines, and only then adopts the next table and sends the replies. So a refused message
//! or a full disk changes nothing, and nobody sees what a crash could lose.
//!
//! The crate has no thread, clock, socket or file, which `clippy.toml` holds it to. Seeds, tokens and a [`Clock`] are
//! handed in, and slow work is handed out as a [`Search`], an [`Inquiry`] or a [`PendingRecord`]. Only making a
//! [`TableGame`] and answering an inquiry run the compiler, for whose stack the loader borrows a thread.

#![deny(clippy::print_stderr, clippy::print_stdout)]

mod clock;
mod commands;
mod computers;
mod explaining;
mod games;
mod limits;
mod migration;
mod opening;
mod play;
pub mod protocol;
mod reloading;
mod request;
mod room;
mod saved;
mod secrecy;
mod table;
mod views;

pub use clock::Clock;
pub use computers::Search;
pub use explaining::Inquiry;
pub use games::{Description, Media, NetFile, Script, TableGame};
pub use opening::{Hosting, Opening, Restored};
pub use request::{GuestId, Reply, Request, Response};
pub use room::AGENTS;
pub use saved::summarise;
pub use table::{PendingRecord, Table};
