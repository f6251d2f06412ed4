//! What the long runs of agents share: threads, Ctrl-C and faults.

use std::io;
use std::num::NonZeroUsize;
use std::ops::Deref;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::Args;
use ludii_petri as petri;
use ludii_rs::agents::{Advice, Contestant, Error, Proportion, Runner, Spec};
use ludii_rs::{LoadedGame, LoadedNet, Origin, Report};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::bench::parse_threads;

/// The status with which shells report an interrupt.
const INTERRUPTED: u8 = 130;

#[derive(Args, Default)]
pub(crate) struct ThreadsArg {
    /// Play on this many threads; the result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
}

impl ThreadsArg {
    /// A runner that Ctrl-C stops. A second Ctrl-C ends the program at once.
    pub(crate) fn runner(&self) -> io::Result<Runner> {
        let stop = Arc::new(AtomicBool::new(false));
        flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), Arc::clone(&stop))?;
        flag::register(SIGINT, Arc::clone(&stop))?;
        Ok(Runner::new(self.threads, stop))
    }
}

/// The status of a run that has reported what it has.
pub(crate) fn status(runner: &Runner) -> ExitCode {
    if runner.is_stopped() { ExitCode::from(INTERRUPTED) } else { ExitCode::SUCCESS }
}

/// A ludeme game or a Petri net, with the text that it was read from.
pub(crate) trait Described: Deref<Target: Advice + Sized> + Sync {
    fn origin(&self) -> &Origin;

    /// The place in the text at which a rule failed, if that is what went wrong.
    fn locate(&self, error: &Error) -> Option<Report>;
}

impl Described for LoadedGame {
    fn origin(&self) -> &Origin {
        self.origin()
    }

    fn locate(&self, error: &Error) -> Option<Report> {
        error.fault().map(|fault| self.report(fault))
    }
}

impl Described for LoadedNet {
    fn origin(&self) -> &Origin {
        self.origin()
    }

    fn locate(&self, error: &Error) -> Option<Report> {
        petri::Error::behind(error).map(|failure| self.report(failure))
    }
}

/// Adds the place in the description to the fault of a rule.
pub(crate) fn explain(game: &impl Described, error: Error) -> anyhow::Error {
    game.locate(&error).map_or_else(|| error.into(), Into::into)
}

pub(crate) fn contestant(game: &impl Described, spec: &Spec) -> anyhow::Result<Contestant> {
    Contestant::new(&**game, spec).map_err(|error| explain(game, error))
}

/// A share with its 95% interval, such as ` 54.8%  (54.1 to 55.4)`.
pub(crate) fn percentage(proportion: Proportion) -> String {
    let [low, high] = proportion.interval().map(|bound| 100.0 * bound);
    format!("{:5.1}%  ({low:.1} to {high:.1})", 100.0 * proportion.share())
}
