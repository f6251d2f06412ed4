//! The routes of the gallery and the editor.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Json;
use axum::extract::{ConnectInfo, Query, State};
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Body, Shared, image, load};
use crate::app::App;
use crate::failure::{Code, Result};
use crate::games::{Draws, Home, Playable, Position};
use crate::protocol::{self, GameDetails, GameSummary, Selection};
use crate::table::AGENTS;

/// The headers by which proxies name the visitor for whom they ask.
const PROXY_HEADERS: [&str; 3] = ["forwarded", "x-forwarded-for", "x-real-ip"];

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

pub(super) async fn server(
    State(app): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
) -> Json<Value> {
    Json(json!({
        "protocol": protocol::VERSION,
        "version": env!("CARGO_PKG_VERSION"),
        "address": app.address,
        "lan": app.lan.is_some(),
        "canSave": app.gallery.has_folder() && is_from_host(&app, peer, &headers),
        "featured": app.gallery.featured,
        "agents": AGENTS.map(|(id, label)| json!({"id": id, "label": label})),
    }))
}

pub(super) async fn search(State(app): Shared, Query(query): Query<Search>) -> Result<Json<Vec<GameSummary>>> {
    load(&app, move |app| Ok(Json(app.gallery.search(&query.search)))).await
}

pub(super) async fn details(State(app): Shared, Body(choice): Body<GameChoice>) -> Result<Json<GameDetails>> {
    load(&app, move |app| {
        let script = app.gallery.script(&choice.game, choice.selection.into())?;
        Ok(Json(app.games.load(&script, &Home::Nowhere)?.details().clone()))
    })
    .await
}

pub(super) async fn thumbnail(State(app): Shared, Query(query): Query<Named>) -> Result<impl IntoResponse> {
    load(&app, move |app| {
        let script = app.gallery.script(&query.game, Default::default())?;
        let playable = app.games.load(&script, &app.gallery.home(Some(&query.game)))?;
        Ok(image(sample_opening(playable)?.thumbnail()?))
    })
    .await
}

pub(super) async fn source(State(app): Shared, Query(query): Query<Named>) -> Result<Json<Value>> {
    load(&app, move |app| Ok(Json(json!({"text": app.gallery.written(&query.game)?.text})))).await
}

/// Starts the game as well, so that a rule that fails at once is marked like any other mistake.
pub(super) async fn check(State(app): Shared, Body(draft): Body<Draft>) -> Result<Json<Value>> {
    load(&app, move |app| {
        let playable = app.games.load(&app.gallery.draft(draft.text, draft.selection.into()), &Home::Nowhere);
        Ok(Json(match playable.and_then(|playable| sample_opening(Arc::clone(&playable)).map(|_| playable)) {
            Ok(playable) => json!({"game": playable.details(), "diagnostics": playable.warnings()}),
            Err(failure) if failure.diagnostics.is_empty() => return Err(failure),
            Err(failure) => json!({"game": null, "diagnostics": failure.diagnostics}),
        }))
    })
    .await
}

pub(super) async fn save(
    State(app): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Body(save): Body<Save>,
) -> Result<Json<Value>> {
    Code::Forbidden
        .unless(is_from_host(&app, peer, &headers), "Only a browser on the server's own machine may save.")?;
    Code::Forbidden.unless(app.gallery.has_folder(), "Start the server with a folder to save into.")?;
    load(&app, move |app| Ok(Json(json!({"game": app.gallery.save(&save.name, &save.text, save.overwrite)?})))).await
}

/// The opening of a game that belongs to no table.
fn sample_opening(playable: Arc<dyn Playable>) -> Result<Arc<dyn Position>> {
    playable.position(&mut Draws::fresh(1, 0), &[])
}

/// Whether a request comes from the server's own machine, and not merely through a proxy on it.
fn is_from_host(app: &App, peer: SocketAddr, headers: &HeaderMap) -> bool {
    app.is_local(peer.ip()) && !PROXY_HEADERS.iter().any(|&name| headers.contains_key(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Compiled, Config, Host, Leashed, Mistake, Script, Server, Transcript};

    struct NoGames;

    impl Host for NoGames {
        fn embedded_games(&self) -> Vec<(String, String)> {
            Vec::new()
        }

        fn compile(&self, _: &Script) -> Result<Box<dyn Compiled>, Vec<Mistake>> {
            Err(Vec::new())
        }

        fn record_script(&self, _: &str) -> Result<Script, String> {
            Err(String::new())
        }

        fn record_transcript(&self, _: &str, _: &Leashed) -> Result<Transcript, String> {
            Err(String::new())
        }
    }

    /// The routes are called directly, since no test can connect from another machine.
    #[test]
    fn only_the_host_may_save() {
        let folder = tempfile::tempdir().unwrap();
        let mut config = Config::new(folder.path().join("tables"));
        config.games = Some(folder.path().into());
        let bound = Server::bind(&config, NoGames).unwrap();
        for (peer, is_host) in [([203, 0, 113, 9], false), ([127, 0, 0, 1], true)] {
            let (app, peer) = (State(Arc::clone(&bound.app)), ConnectInfo(SocketAddr::from((peer, 1))));
            let draft = Body(Save { name: "new".into(), text: "text".into(), overwrite: true });
            let info = bound.app.runtime.block_on(server(app.clone(), peer, HeaderMap::new()));
            let saved = bound.app.runtime.block_on(save(app, peer, HeaderMap::new(), draft));
            assert_eq!(saved.err().map(|failure| failure.code), (!is_host).then_some(Code::Forbidden));
            assert_eq!((&info["canSave"], folder.path().join("new.lud").exists()), (&json!(is_host), is_host));
        }
    }
}
