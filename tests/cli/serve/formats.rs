//! Tables of every version of the format open as they were played.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{Client, Server};
use crate::Folder;

/// A table of the folder `tables`, whose name ends in its version. Never change one: later releases must read them.
///
/// Those of version 2 were saved by the release that wrote it. Those of version 1 were too, and then had their first
/// line changed, which is all that tells the two apart in a game of ludemes.
fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/serve/tables/{name}"))).unwrap()
}

/// What the players of each sample were last sent by the server that saved it.
fn played() -> serde_json::Map<String, Value> {
    serde_json::from_str(&sample("played.json")).unwrap()
}

/// The definitions that the sample `colours2` was played with, and does not hold.
const PALETTE: &str = r#"(define "Palette" {"Red" "Blue"}) (define "Prize" 1)"#;

fn start(folder: &Folder) -> Server {
    Server::start(&folder.0.path().join("data"), &["--defs".as_ref(), folder.0.path().join("defs").as_os_str()])
}

/// What the players of a table are sent, in the form of `played.json`.
fn seen_at(server: &Server, id: &str, table: &str) -> Value {
    let mut lines = table.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let room = lines.rfind(|line| line["room"].is_object()).unwrap();
    let seats = room["room"]["seats"].as_array().unwrap();
    let players: Vec<Client> = seats.iter().map(|seat| server.join(id, &seat["holder"]["token"])).collect();
    let line = |entry: &Value| {
        let dice: Vec<i64> = serde_json::from_value(entry["dice"].clone()).unwrap();
        format!("{} {dice:?} {}", entry["seat"], entry["label"].as_str().unwrap())
    };
    let (mut moves, view): (Vec<String>, _) = (players.iter().flat_map(Client::labels).collect(), &players[0].view);
    moves.sort();
    let log: Vec<String> = players[0].log.iter().map(line).collect();
    json!({"log": log, "scores": view["scores"], "result": view["result"], "moves": moves})
}

#[test]
fn every_sample_opens_as_it_was_played() {
    let table = |name: &str| sample(&format!("{name}.jsonl"));
    let folder = Folder::new().with("defs/palette.def", PALETTE);
    let folder = played().keys().fold(folder, |folder, name| folder.with(&format!("data/{name}.jsonl"), table(name)));
    let server = start(&folder);
    for (name, played) in played() {
        assert_eq!(seen_at(&server, &name, &table(&name)), played, "{name}");
    }
}
