//! The routes that read and write the text of a description.

use axum::Json;
use axum::extract::{Query, State};
use ludii_table::protocol::Code;
use serde::Deserialize;
use serde_json::{Value, json};

use super::games::Named;
use super::key::HasKey;
use super::{Body, Result, Shared, run};
use crate::games::{Replacing, revision};

#[derive(Deserialize)]
pub(super) struct Edited {
    text: String,
    /// The game whose file it was read from.
    from: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Save {
    name: String,
    #[serde(flatten)]
    edited: Edited,
    #[serde(default)]
    overwrite: bool,
    revision: Option<String>,
}

pub(super) async fn source(State(app): Shared, Query(query): Query<Named>) -> Result<Json<Value>> {
    let text = run(&app, &app.queues.files, move |app| app.gallery.written(&query.game)).await?.text;
    Ok(Json(json!({"revision": revision(&text), "text": text})))
}

pub(super) async fn download(State(app): Shared, Body(Edited { text, from }): Body<Edited>) -> Result<Vec<u8>> {
    run(&app, &app.queues.files, move |app| Ok(app.gallery.encode(&text, from.as_deref()))).await
}

pub(super) async fn save(State(app): Shared, HasKey(has_key): HasKey, Body(save): Body<Save>) -> Result<Json<Value>> {
    Code::Forbidden.unless(app.gallery.has_folder(), "Start the server with a folder to save into.")?;
    Code::Forbidden.unless(has_key, "To save, first open the link with the key that the server printed.")?;
    let replacing = if save.overwrite {
        save.revision.map_or(Replacing::Anything, Replacing::Revision)
    } else {
        Replacing::Nothing
    };
    run(&app, &app.queues.files, move |app| {
        let game = app.gallery.save(&save.name, &save.edited.text, save.edited.from.as_deref(), &replacing)?;
        let saved = ludii_lang::decode(save.edited.text.as_bytes()).unwrap_or(save.edited.text);
        Ok(Json(json!({"game": game, "revision": revision(&saved)})))
    })
    .await
}
