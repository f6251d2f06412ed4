//! The `ludii-rs` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ludii_rs::run_command(std::env::args_os())
}
