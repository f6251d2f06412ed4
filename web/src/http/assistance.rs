//! The routes that help an author to write. Browsers count in UTF-16 units, and the assistant in bytes.

use axum::Json;
use axum::extract::State;
use ludii_authoring::offsets::{byte_at, line_at, units_before};
use ludii_table::protocol::Code;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Body, Result, Shared, run};

#[derive(Deserialize)]
pub(super) struct Cursor {
    text: String,
    #[serde(default)]
    at: usize,
}

pub(super) async fn complete(State(app): Shared, Body(Cursor { text, at }): Body<Cursor>) -> Result<Json<Value>> {
    run(&app, &app.queues.previews, move |app| {
        let found = app.games.assistant().complete(&text, byte_at(&text, at));
        let items = found.items.iter().map(|item| {
            let mut json = json!(item);
            json["caret"] = units_before(&item.insert, item.caret).into();
            json
        });
        let [from, to] = [found.range.start, found.range.end].map(|byte| units_before(&text, byte));
        Ok(Json(json!({"from": from, "to": to, "items": items.collect::<Value>()})))
    })
    .await
}

pub(super) async fn hover(State(app): Shared, Body(Cursor { text, at }): Body<Cursor>) -> Result<Json<Value>> {
    run(&app, &app.queues.previews, move |app| {
        let Some(found) = app.games.assistant().hover(&text, byte_at(&text, at)) else { return Ok(Json(Value::Null)) };
        let [from, to] = [found.range.start, found.range.end].map(|byte| units_before(&text, byte));
        Ok(Json(json!({"from": from, "to": to, "articles": found.articles})))
    })
    .await
}

pub(super) async fn format(State(app): Shared, Body(Cursor { text, .. }): Body<Cursor>) -> Result<Json<Value>> {
    run(&app, &app.queues.previews, move |app| {
        let formatted = app.games.assistant().format("game.lud", &text).map_err(|mistakes| {
            let first =
                mistakes.first().map(|first| format!("Line {}: {first}", line_at(&text, first.span.range().start)));
            Code::Description.because(first.unwrap_or_default())
        })?;
        Ok(Json(json!({"text": formatted})))
    })
    .await
}
