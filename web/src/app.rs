//! What all requests and tables share.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::Semaphore;

use crate::games::{Gallery, Games};
use crate::table::Tables;
use crate::work::Workers;

pub(crate) struct App {
    pub(crate) gallery: Gallery,
    pub(crate) games: Games,
    pub(crate) tables: Tables,
    /// For compiling and for files.
    pub(crate) loaders: Workers,
    /// For agents and hints.
    pub(crate) thinkers: Workers,
    /// A permit for each WebSocket that may yet be opened.
    pub(crate) connections: Arc<Semaphore>,
    pub(crate) runtime: Handle,
    /// The address to share, without a final slash.
    pub(crate) address: String,
    /// This machine's addresses, if it listens to the network.
    pub(crate) lan: Option<Vec<IpAddr>>,
}

impl App {
    pub(crate) fn link(&self, table: &str) -> String {
        format!("{}/table/{table}", self.address)
    }

    /// Whether a browser runs on this machine.
    pub(crate) fn is_local(&self, peer: IpAddr) -> bool {
        peer.is_loopback() || self.lan.as_ref().is_some_and(|own| own.contains(&peer))
    }
}
