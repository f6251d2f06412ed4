//! The gallery, the editor's routes, and the bounds of the served folder.

use std::fs;

use serde_json::json;

use super::{Server, step, table_of};
use crate::{Folder, GAME, edited};

/// Serves a part of a folder that also holds a description which is not to be served.
fn serve(part: &str) -> (Server, Folder) {
    let folder = Folder::new().with("outside.lud", GAME).with("games/notes.txt", GAME).with("games/mine.lud", GAME);
    let folder = folder.with("games/more/other.lud", edited("Test", "Other")).with("games/.hidden/secret.lud", GAME);
    (Server::start(&folder.0.path().join("data"), &[folder.0.path().join(part).as_os_str()]), folder)
}

#[test]
fn the_gallery_searches_the_folder_and_the_embedded_games() {
    let (server, _folder) = serve("games");
    let other = json!({"id": "more/other.lud", "name": "Other", "summary": "", "folder": "more", "embedded": false});
    assert_eq!(server.get("/api/games?search=.LUD+oth"), json!([other]));
    assert_eq!(server.get("/api/games?search=noughts+crosses")[0]["id"], "tic-tac-toe");
    let details = server.post("/api/game", &json!({"game": "tic-tac-toe", "options": ["Board Size/4x4"]}));
    assert_eq!(details["options"][0]["items"][1]["selected"], true);
    assert!(details["rules"].as_str().unwrap().contains("4 marks"));
    assert!(server.fetch("/api/thumbnail?game=more/other.lud").1.starts_with("<svg"));
    assert!(server.fetch("/table/anything").1.contains("<html"));
}

#[test]
fn nothing_outside_the_folder_is_read_or_written() {
    let (server, folder) = serve("games");
    let outside = folder.0.path().join("outside.lud");
    #[cfg(unix)]
    for (target, link) in [(outside.as_path(), "games/link.lud"), (folder.0.path(), "games/up")] {
        std::os::unix::fs::symlink(target, folder.0.path().join(link)).unwrap();
    }
    let mut names = vec!["../outside.lud", outside.to_str().unwrap(), ".hidden/secret.lud", "up/outside.lud"];
    names.extend(cfg!(unix).then_some("link.lud"));
    for name in names {
        assert_eq!(server.get(&format!("/api/source?game={name}"))["code"], "not-found", "{name}");
        let saved = server.post("/api/save", &json!({"name": name, "text": "", "overwrite": true}));
        assert_eq!(saved["code"], "forbidden", "{name}");
    }
    assert_eq!(server.get("/api/source?game=notes.txt")["code"], "not-found");
    assert_eq!(server.fetch("/../Cargo.toml").0, 404);
    assert_eq!(server.get("/api/games?search=.lud").as_array().unwrap().len(), 2);
    assert_eq!(fs::read_to_string(outside).unwrap(), GAME);
}

#[test]
fn a_single_file_is_served_without_its_neighbours() {
    let (server, _folder) = serve("games/mine.lud");
    assert_eq!(server.get("/api/server")["featured"], "mine.lud");
    assert_eq!(server.get("/api/source?game=mine.lud")["text"], GAME);
    assert_eq!(server.get("/api/source?game=more/other.lud")["code"], "not-found");
}

#[test]
fn a_saved_change_reaches_new_tables_only() {
    let (server, _folder) = serve("games");
    let (_, mut old) = server.seat_all::<2>(&table_of("mine.lud"));
    let mut save = json!({"name": "mine", "text": edited("square 3", "square 4")});
    assert_eq!(server.post("/api/save", &save)["code"], "conflict");
    save["overwrite"] = true.into();
    assert_eq!(server.post("/api/save", &save), json!({"game": "mine.lud"}));
    let (_, mut new) = server.seat_all::<2>(&table_of("mine.lud"));
    assert!(step(&mut old) && step(&mut new));
    assert_eq!([old[1].labels().len(), new[1].labels().len()], [7, 14]);
}

#[test]
fn a_saved_file_has_the_usual_permissions_and_a_proxy_cannot_save() {
    let (server, folder) = serve("games");
    let (save, path) = (json!({"name": "new", "text": GAME}), |name| folder.0.path().join("games").join(name));
    let headers = format!("Host: {}\r\nContent-Type: application/json\r\nX-Forwarded-For: 203.0.113.9", server.host);
    assert_eq!(
        (server.exchange("POST /api/save", &headers, &save.to_string()).0, path("new.lud").exists()),
        (403, false)
    );
    assert_eq!(server.post("/api/save", &save)["game"], "new.lud");
    let [new, old] = ["new.lud", "mine.lud"].map(|name| path(name).metadata().unwrap().permissions());
    assert_eq!(new, old);
}

#[test]
fn a_match_finds_its_games_in_the_folder_and_its_record_keeps_them() {
    let (server, folder) = serve("games");
    let twice = r#"(match "Twice" (games (subgame "other" next:0)) (end (if (= 2 (count Trials)) (result P1 Win))))"#;
    let folder = folder.with("games/twice.lud", twice);
    let (id, mut players) = server.seat_all::<2>(&table_of("twice.lud"));
    while step(&mut players) {}
    let _folder = folder.with("games/more/other.lud", "gone");
    let record = server.fetch(&format!("/api/tables/{id}/record")).1;
    assert_eq!(server.open(&json!({"from": {"record": record}})).1.log, players[0].log);
}

#[test]
fn a_mistake_is_placed_as_the_editor_counts() {
    let (server, _folder) = serve("games");
    let text = edited("Test", "🎲 Würfel").replace("square", "sqare");
    let checked = server.post("/api/check", &json!({"text": text}));
    let [from, to] = ["from", "to"].map(|end| checked["diagnostics"][0][end].as_u64().unwrap() as usize);
    assert_eq!(String::from_utf16(&text.encode_utf16().collect::<Vec<_>>()[from..to]).unwrap(), "sqare");
    assert!(checked["game"].is_null() && checked["diagnostics"][0]["line"] == 3, "{checked}");
    assert_eq!(server.post("/api/check", &json!({"text": GAME}))["game"]["players"], 2);
}

#[test]
fn a_folder_that_is_missing_is_named() {
    let run = Folder::new().run("serve nowhere --port 0 --data tables");
    assert!(run.status != Some(0) && run.err.contains("cannot serve nowhere"), "{}", run.err);
}

#[test]
fn a_skin_beside_a_game_brings_its_pictures_and_sounds() {
    let (server, folder) = serve("games");
    let skin = r#"{"version": 1, "pieces": {"Disc": "disc.png"}, "sounds": {"move": "tap.ogg"}}"#;
    let _folder = folder.with("games/mine.skin.json", skin).with("games/disc.png", "disc").with("games/tap.ogg", "tap");
    let (_, owner) = server.open(&table_of("mine.lud"));
    assert!(owner.frames[0].contains(r#""sounds":{"move":"data:audio/ogg;base64,dGFw"}"#), "{}", owner.frames[0]);
    assert!(owner.view["svg"].as_str().unwrap().contains("data:image/png;base64,ZGlzYw=="));
}
