//! `expand`: prints a description as the compiler gets it.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use ludii_rs::Source;

use crate::cli::args::ReadingArgs;
use crate::cli::output::harmless;

/// Print a description after its options, defines and ranges
#[derive(Args)]
pub(crate) struct Expand {
    /// A .lud file, or the name of an embedded game
    game: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Expand {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let text = self.reading.loader()?.expand(&Source::find(&self.game)?, &self.reading.selection())?;
        Ok(std::io::stdout().write_all(harmless(&text).as_bytes())?)
    }
}
