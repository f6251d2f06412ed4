//! A language server. It answers requests in order, and diagnoses the changed files whenever no message is waiting.

mod diagnostics;
mod document;
mod requests;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{self, AssertUnwindSafe};

use gen_lsp_types::{DidCloseTextDocumentParams, DidOpenTextDocumentParams, MessageType, Range};
pub use lsp_server::Connection;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, from_value, json};

use crate::Assistant;
use document::Document;

/// Why a server stopped other than by the protocol's `shutdown` and `exit`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The client broke the protocol.
    #[error("the editor broke the protocol: {0}")]
    Protocol(#[from] lsp_server::ProtocolError),
    /// The client left without asking for a shutdown.
    #[error("the editor left without shutting the server down")]
    Abandoned,
}

struct Server<'a> {
    assistant: &'a Assistant,
    connection: &'a Connection,
    documents: BTreeMap<String, Document>,
    /// The documents that have changed since they were diagnosed.
    stale: BTreeSet<String>,
    takes_snippets: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Edits {
    text_document: Versioned,
    content_changes: Vec<Edit>,
}

#[derive(Deserialize)]
struct Versioned {
    uri: String,
    version: Option<i32>,
}

#[derive(Deserialize)]
struct Edit {
    range: Option<Range>,
    text: String,
}

/// Serves one client until it exits. Compiling recurses, so give this thread as much stack as for loading a game.
///
/// The `warnings` are shown to the author at the start.
pub fn serve(connection: &Connection, assistant: &Assistant, warnings: &[String]) -> Result<(), Error> {
    let (id, client) = connection.initialize_start()?;
    let about = json!({ "name": "ludii-rs", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(id, json!({ "capabilities": requests::capabilities(), "serverInfo": about }))?;
    let takes_snippets =
        client["capabilities"]["textDocument"]["completion"]["completionItem"]["snippetSupport"] == true;
    let mut server =
        Server { assistant, connection, documents: BTreeMap::new(), stale: BTreeSet::new(), takes_snippets };
    for warning in warnings {
        let params = json!({ "type": MessageType::Warning, "message": warning });
        server.send(Notification::new("window/showMessage".into(), params));
    }
    let mut is_shut_down = false;
    for message in &connection.receiver {
        match message {
            Message::Request(Request { id, .. }) if is_shut_down => {
                server.send(Response::new_err(id, ErrorCode::InvalidRequest as i32, "the server is shut down".into()));
            }
            Message::Request(request) => {
                is_shut_down = request.method == "shutdown";
                server.respond(request);
            }
            Message::Notification(notification) if notification.method == "exit" => break,
            Message::Notification(notification) => drop(server.take_note(notification)),
            Message::Response(_) => {}
        }
        while (connection.receiver.is_empty() || is_shut_down)
            && let Some(uri) = server.stale.pop_first()
        {
            server.publish(&uri);
        }
    }
    if is_shut_down { Ok(()) } else { Err(Error::Abandoned) }
}

/// Runs some work, so that a bug that one text brings out does not take the server from the author.
fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

impl Server<'_> {
    /// A client that has gone is noticed when its input ends.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }

    fn respond(&self, Request { id, method, params }: Request) {
        let failure = || Err((ErrorCode::InternalError, "internal error".into()));
        self.send(match contained(|| self.answer(&method, params)).unwrap_or_else(failure) {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    /// The protocol has no reply to a notification, so a malformed one can only be dropped.
    fn take_note(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match method.as_str() {
            "textDocument/didOpen" => {
                let opened = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                let uri = opened.uri.to_string();
                self.documents.insert(uri.clone(), Document::new(&uri, opened.text, Some(opened.version)));
                self.stale.insert(uri);
            }
            "textDocument/didChange" => {
                let Edits { text_document: Versioned { uri, version }, content_changes } = from_value(params)?;
                let Some(document) = self.documents.get_mut(&uri) else { return Ok(()) };
                for Edit { range, text } in content_changes {
                    let text = range.map(|range| document.edited(range, &text)).unwrap_or(text);
                    *document = Document::new(&uri, text, version);
                }
                self.stale.insert(uri);
            }
            "textDocument/didClose" => {
                let uri = from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri.to_string();
                self.documents.remove(&uri);
                self.stale.insert(uri);
            }
            _ => {}
        }
        Ok(())
    }

    /// Sends a document's diagnostics, or clears those of one that has been closed.
    fn publish(&self, uri: &str) {
        let document = self.documents.get(uri);
        let found = document.and_then(|document| contained(|| diagnostics::of(self.assistant, document, uri)));
        let mut params = json!({ "uri": uri, "diagnostics": found.unwrap_or_default() });
        if let Some(version) = document.and_then(|document| document.version) {
            params["version"] = Value::from(version);
        }
        self.send(Notification::new("textDocument/publishDiagnostics".into(), params));
    }
}
