//! Loads and plays games written in Ludii's game description language.
//!
//! A [`Source`] is the text of a description, and a [`Loader`] compiles it. The result is a [`Game`] that keeps its
//! description, so that it can tell its options and show where a rule failed.
//!
//! ```
//! use ludii_rs::{Loader, Random, Selection, Source};
//!
//! let game = Loader::new().load(&Source::find("tic-tac-toe")?, &Selection::default())?;
//! let mut random = Random::new(1);
//! let mut state = game.start(&mut random)?;
//! game.playout(&mut state, &mut random)?;
//! assert!((5..=9).contains(&game.moves_made(&state)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The command line uses the library as any other client does.
extern crate self as ludii_rs;

mod authoring;
mod cli;
mod costs;
mod coverage;
pub mod encoding;
mod error;
mod files;
mod loaded;
mod loaded_net;
mod loader;
mod origin;
mod record;
mod source;
mod subgames;

use std::ffi::OsString;
use std::process::ExitCode;
use std::{panic, thread};

pub use authoring::TestOutcome;
use clap::Parser;
pub use coverage::{Coverage, WrittenRule};
pub use error::{Error, Report};
pub use files::write_atomically;
pub use loaded::LoadedGame;
pub use loaded_net::LoadedNet;
pub use loader::Loader;
pub use ludii_agents as agents;
pub use ludii_authoring::{Answer, Assistant, Question, Remark};
pub use ludii_lang::{
    Definition, Diagnostic, Library, Location, Node, OptionCategory, OptionItem, Ruleset, Selection, Severity,
};
pub use ludii_ludemes::{
    Chance, Fault, Game, Hint, History, Move, MoveList, Outcome, Pass, Random, Sampler, State, reference, view,
};
pub use ludii_petri as petri;
pub use origin::Origin;
pub use record::{Record, RecordError, RecordFile, Stored, Trial};
pub use source::Source;

/// A stack size that is ample for compiling or playing any description within the limits.
///
/// Give it to threads that play untrusted games. [`Loader`] sees to its own stack.
pub const STACK_BYTES: usize = 64 << 20;

/// Runs the `ludii-rs` command, for the binary and for the Python package. The first argument is the program's name.
///
/// It owns the process: it may handle Ctrl-C, and exits at once after `--help` or a mistake in the arguments.
#[doc(hidden)]
pub fn run_command(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let command = cli::Command::parse_from(arguments);
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| command.run());
    match worker.map(thread::JoinHandle::join) {
        Ok(Ok(Ok(status))) => status,
        Ok(Ok(Err(error))) => cli::fail(&error),
        Ok(Err(payload)) => panic::resume_unwind(payload),
        Err(error) => cli::fail(&error.into()),
    }
}
