//! `lsp`: the language server, on standard input and output.

use anyhow::Context;
use clap::Args;
use ludii_authoring::lsp::{self, Connection};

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
        let assistant = self.defs.loader()?.assistant();
        let (connection, threads) = Connection::stdio();
        let served = lsp::serve(&connection, &assistant);
        drop(connection);
        // After a breach of the protocol the editor may still hold the input open, and its reader would never end.
        if !matches!(&served, Err(lsp::Error::Protocol(error)) if !error.channel_is_disconnected()) {
            threads.join().context("cannot read the editor's messages")?;
        }
        Ok(served?)
    }
}
