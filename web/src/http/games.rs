//! The routes of the gallery and the editor.

use std::net::SocketAddr;

use axum::Json;
use axum::extract::{ConnectInfo, Query, State};
use axum::response::IntoResponse;
use ludii_ludemes::Random;
use ludii_ludemes::view::{Observation, Viewer};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Body, Shared, image, load};
use crate::Script;
use crate::failure::{Code, Result};
use crate::games::Playable;
use crate::protocol::{self, GameDetails, GameSummary, Selection};
use crate::table::AGENTS;

#[derive(Deserialize)]
pub(super) struct Search {
    #[serde(default)]
    search: String,
}

#[derive(Deserialize)]
pub(super) struct Named {
    #[serde(default)]
    game: String,
}

#[derive(Deserialize)]
pub(super) struct GameChoice {
    game: String,
    #[serde(flatten)]
    selection: Selection,
}

#[derive(Deserialize)]
pub(super) struct Draft {
    text: String,
    #[serde(flatten)]
    selection: Selection,
}

#[derive(Deserialize)]
pub(super) struct Save {
    name: String,
    text: String,
    #[serde(default)]
    overwrite: bool,
}

pub(super) async fn server(State(app): Shared, ConnectInfo(peer): ConnectInfo<SocketAddr>) -> Json<Value> {
    Json(json!({
        "protocol": protocol::VERSION,
        "version": env!("CARGO_PKG_VERSION"),
        "address": app.address,
        "lan": app.lan.is_some(),
        "canSave": app.gallery.has_folder() && app.is_local(peer.ip()),
        "featured": app.gallery.featured,
        "agents": AGENTS.map(|(id, label)| json!({"id": id, "label": label})),
    }))
}

pub(super) async fn search(State(app): Shared, Query(query): Query<Search>) -> Result<Json<Vec<GameSummary>>> {
    load(&app, move |app| Ok(Json(app.gallery.search(&query.search)))).await
}

pub(super) async fn details(State(app): Shared, Body(choice): Body<GameChoice>) -> Result<Json<GameDetails>> {
    load(&app, move |app| {
        let script = Script::new(app.gallery.text(&choice.game)?, choice.selection.into());
        Ok(Json(app.games.compile(script)?.details.clone()))
    })
    .await
}

pub(super) async fn thumbnail(State(app): Shared, Query(query): Query<Named>) -> Result<impl IntoResponse> {
    load(&app, move |app| {
        let playable = app.games.compile(Script::new(app.gallery.text(&query.game)?, Default::default()))?;
        let scene = app.gallery.dress(Some(&query.game), &playable)?;
        Ok(image(scene.thumbnail(&sample_opening(&playable)?)))
    })
    .await
}

pub(super) async fn source(State(app): Shared, Query(query): Query<Named>) -> Result<Json<Value>> {
    load(&app, move |app| Ok(Json(json!({"text": app.gallery.text(&query.game)?})))).await
}

/// Starts the game as well, so that a rule that fails at once is marked like any other mistake.
pub(super) async fn check(State(app): Shared, Body(draft): Body<Draft>) -> Result<Json<Value>> {
    load(&app, move |app| {
        let playable = app.games.compile(Script::new(draft.text, draft.selection.into()));
        Ok(Json(match playable.and_then(|playable| sample_opening(&playable).map(|_| playable)) {
            Ok(playable) => json!({"game": playable.details, "diagnostics": playable.warnings()}),
            Err(failure) if failure.diagnostics.is_empty() => return Err(failure),
            Err(failure) => json!({"game": null, "diagnostics": failure.diagnostics}),
        }))
    })
    .await
}

pub(super) async fn save(
    State(app): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Body(save): Body<Save>,
) -> Result<Json<Value>> {
    Code::Forbidden.unless(app.is_local(peer.ip()), "Only a browser on the server's own machine may save.")?;
    Code::Forbidden.unless(app.gallery.has_folder(), "Start the server with a folder to save into.")?;
    load(&app, move |app| Ok(Json(json!({"game": app.gallery.save(&save.name, &save.text, save.overwrite)?})))).await
}

/// What the first player sees of an opening that belongs to no table.
fn sample_opening(playable: &Playable) -> Result<Observation> {
    let game = playable.game();
    let observed = game.start(&mut Random::new(1)).and_then(|state| {
        game.legal_moves(&state, &mut Default::default())?;
        game.observe(&state, Viewer::Player(1))
    });
    observed.map_err(|fault| playable.fault(&fault))
}
