//! The subcommands for people who write games.

mod doc;
mod expand;
mod fmt;
mod lsp;
mod new;
mod test;

pub(crate) use doc::Doc;
pub(crate) use expand::Expand;
pub(crate) use fmt::Fmt;
pub(crate) use lsp::Lsp;
pub(crate) use new::New;
pub(crate) use test::Test;

use std::path::PathBuf;

use clap::Args;
use ludii_rs::{Error, Loader};

/// The ending of the file of tests beside a game.
const TESTS: &str = "tests";

#[derive(Args)]
struct DefsArg {
    /// Load the ludemeplexes in the .def files under a folder; may be repeated
    #[arg(long, value_name = "DIR")]
    defs: Vec<PathBuf>,
}

impl DefsArg {
    /// The files get absolute names, by which an editor can open them.
    fn loader(&self) -> Result<Loader, Error> {
        let mut loader = Loader::new();
        self.defs
            .iter()
            .try_for_each(|folder| loader.add_defs(std::path::absolute(folder).as_ref().unwrap_or(folder)))?;
        Ok(loader)
    }
}
