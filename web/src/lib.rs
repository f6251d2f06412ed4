//! The server behind `ludii-rs serve`: a gallery, tables that are played over WebSockets, and an editor.
//!
//! A [`Server`] is bound with a [`Config`] and a loader, which compiles descriptions for it. Each table runs on a
//! thread of its own, so a slow rule or a slow disk holds up no other. `client/src/protocol/` describes what is sent.

mod addresses;
mod app;
mod failure;
mod games;
mod http;
mod limits;
mod places;
mod protocol;
mod secret;
mod server;
mod table;
mod work;

pub use limits::Limits;
pub use server::{Config, Error, Server};
