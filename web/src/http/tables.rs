//! The routes that list and open tables.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use ludii_table::protocol::{Code, TableSummary};
use qrcodegen::{QrCode, QrCodeEcc};
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::{Body, Result, SharedTables, image};
use crate::protocol::{NewTable, Origin};
use crate::tables::Input;

/// The modules of white that a scanner needs around a code.
const QUIET_ZONE: i32 = 4;

pub(super) async fn list(State(tables): SharedTables) -> Json<Vec<TableSummary>> {
    Json(tables.listed())
}

pub(super) async fn open(State(tables): SharedTables, Body(new): Body<NewTable>) -> Result<Json<Value>> {
    let (app, shared) = (&tables.app, Arc::clone(&tables));
    let queue = if matches!(new.from, Origin::Game(_)) { &app.queues.gallery } else { &app.queues.uploads };
    let (id, token) = queue.run(move || shared.open(new)).await?;
    Ok(Json(json!({"link": app.link(&id), "id": id, "token": token})))
}

pub(super) async fn qr_code(State(tables): SharedTables, Path(id): Path<String>) -> Result<impl IntoResponse> {
    tables.require(&id)?;
    let code = QrCode::encode_text(&tables.app.link(&id), QrCodeEcc::Medium).expect("a link is short");
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let square = |(x, y)| format!("M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE);
    let path: String = modules.filter(|&(x, y)| code.get_module(x, y)).map(square).collect();
    let side = code.size() + 2 * QUIET_ZONE;
    Ok(image(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {side} {side}\" shape-rendering=\"crispEdges\">\
         <rect width=\"{side}\" height=\"{side}\" fill=\"#fff\"/><path d=\"{path}\"/></svg>"
    )))
}

pub(super) async fn record(State(tables): SharedTables, Path(id): Path<String>) -> Result<impl IntoResponse> {
    let (reply, answer) = oneshot::channel();
    tables.send(&id, Input::Record(reply))?;
    let record = answer.await.map_err(|_| Code::Busy.because("The table has closed."))??;
    let name = record.name().to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let record = tables.app.queues.gallery.run(move || record.write()).await?;
    let disposition = format!("attachment; filename=\"{name:.60}-{id}.record\"");
    Ok(([(CONTENT_TYPE, "application/jsonl".into()), (CONTENT_DISPOSITION, disposition)], record))
}
