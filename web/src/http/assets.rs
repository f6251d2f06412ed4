//! The browser's files, which are part of the program.

use axum::http::header::{CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use ludii_table::protocol::Code;

use super::Result;

/// The first parts of the paths that the client shows by itself.
const PAGES: [&str; 4] = ["", "game", "table", "editor"];

#[derive(rust_embed::Embed)]
#[folder = "dist"]
#[allow_missing = true]
struct Assets;

pub(super) async fn serve(uri: Uri, headers: HeaderMap) -> Result<Response> {
    let path = uri.path().trim_start_matches('/');
    let is_page = path.split('/').next().is_some_and(|first| PAGES.contains(&first));
    let file = Assets::get(if is_page { "index.html" } else { path });
    let file = file.ok_or_else(|| Code::NotFound.because("There is no such page."))?;
    let digits: String = file.metadata.sha256_hash().iter().map(|byte| format!("{byte:02x}")).collect();
    let tag = format!("\"{digits}\"");
    if headers.get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return Ok(StatusCode::NOT_MODIFIED.into_response());
    }
    let kind = file.metadata.mimetype();
    let kind = if kind.starts_with("text/") { format!("{kind}; charset=utf-8") } else { kind.into() };
    Ok(([(CONTENT_TYPE, kind), (ETAG, tag)], file.data).into_response())
}
