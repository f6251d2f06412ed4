//! `lsp`: the language server, on standard input and output.

use std::path::{self, PathBuf};

use anyhow::Context;
use clap::Args;
use ludii_authoring::lsp::{self, Connection};
use ludii_rs::{Error, Loader, Source};

use super::DefsArg;

/// Serve an editor by the Language Server Protocol
#[derive(Args)]
pub(crate) struct Lsp {
    #[command(flatten)]
    defs: DefsArg,
    /// Changes nothing. Some editors pass it to every server
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (loader, warnings) = load_what_can_be(&self.defs.defs);
        let (connection, threads) = Connection::stdio();
        let served = lsp::serve(&connection, &loader.assistant(), &warnings);
        drop(connection);
        // After a breach of the protocol the editor may still hold the input open, and its reader would never end.
        if !matches!(&served, Err(lsp::Error::Protocol(error)) if !error.channel_is_disconnected()) {
            threads.join().context("cannot read the editor's messages")?;
        }
        Ok(served?)
    }
}

/// Leaves out the folders and files that are faulty, and says why. The author needs the server to mend them.
fn load_what_can_be(folders: &[PathBuf]) -> (Loader, Vec<String>) {
    let (mut loader, mut errors) = (Loader::new(), Vec::<Error>::new());
    for folder in folders {
        // An editor opens files by their absolute names.
        match Source::files_under(path::absolute(folder).as_ref().unwrap_or(folder), "def") {
            Ok(files) => errors.extend(files.iter().filter_map(|file| loader.add_defs(file).err())),
            Err(error) => errors.push(error),
        }
    }
    let warning = |error| format!("Some ludemeplexes of --defs are left out: {:#}", anyhow::Error::from(error));
    (loader, errors.into_iter().map(warning).collect())
}
