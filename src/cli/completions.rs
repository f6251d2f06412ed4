//! `completions`: teaches a shell the subcommands and their arguments.

use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

/// Print the script that lets a shell complete this command
#[derive(Args)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> io::Result<()> {
        // The generator panics if its reader has left, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Command::command(), "ludii-rs", &mut script);
        io::stdout().write_all(&script)
    }
}
