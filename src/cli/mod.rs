//! The command line, with a module for each subcommand.

mod args;
mod bench;
mod check;
mod engine;
mod output;

use std::process::ExitCode;

use clap::Parser;
pub(crate) use output::fail;

/// Plays, checks and measures games written in Ludii's game description language.
#[derive(Parser)]
#[command(name = "ludii-rs", version)]
pub(crate) enum Command {
    Bench(bench::Bench),
    Check(check::Check),
    Engine(engine::Engine),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Bench(bench) => bench.run()?,
            Self::Check(check) => return check.run(),
            Self::Engine(engine) => engine.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
