//! The `ludii-rs` command.

mod cli;

use std::process::ExitCode;
use std::thread;

use clap::Parser;

fn main() -> ExitCode {
    let command = cli::Command::parse();
    let worker = thread::Builder::new().stack_size(ludii_rs::STACK_BYTES).spawn(|| command.run());
    match worker.map(thread::JoinHandle::join) {
        Ok(Ok(Ok(status))) => status,
        Ok(Ok(Err(error))) => cli::fail(&error),
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => cli::fail(&error.into()),
    }
}
