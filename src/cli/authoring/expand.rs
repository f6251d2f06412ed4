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
    /// Print the optimised code of a random move, for each phase and player
    #[arg(long)]
    ir: bool,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Expand {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (loader, source, selection) = (self.reading.loader()?, Source::find(&self.game)?, self.reading.selection());
        let text = if self.ir { loader.load(&source, &selection)?.ir() } else { loader.expand(&source, &selection)? };
        Ok(std::io::stdout().write_all(harmless(&text).as_bytes())?)
    }
}
