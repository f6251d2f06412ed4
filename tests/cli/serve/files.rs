//! The gallery, the editor's routes, and the bounds of the served folder.

use std::fs;

use serde_json::{Value, json};

use super::{Server, step, table_of};
use crate::{Folder, GAME, edited};

/// Serves a part of a folder that also holds a description which is not to be served.
fn serve(part: &str) -> (Server, Folder) {
    let folder = Folder::new().with("outside.lud", GAME).with("games/notes.txt", GAME).with("games/mine.lud", GAME);
    let folder = folder.with("games/more/other.lud", edited("Test", "Other")).with("games/.hidden/secret.lud", GAME);
    (Server::start(&folder.0.path().join("data"), &[folder.0.path().join(part).as_os_str()]), folder)
}

impl Server {
    /// The key in the link that it printed.
    fn key(&self) -> &str {
        self.greeting.iter().find_map(|line| line.split_once(&format!("http://{}/?key=", self.host))).unwrap().1
    }

    fn save(&self, body: &Value) -> Value {
        self.post(&format!("/api/save?key={}", self.key()), body)
    }

    /// Saves over a file as the editor does.
    fn save_over(&self, name: &str, revision: &Value, text: &str) -> Value {
        self.save(&json!({"name": name, "text": text, "overwrite": true, "revision": revision}))
    }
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
        let saved = server.save(&json!({"name": name, "text": "", "overwrite": true}));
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
    assert_eq!(server.save(&save)["code"], "conflict");
    save["overwrite"] = true.into();
    assert_eq!(server.save(&save)["game"], "mine.lud");
    let (_, mut new) = server.seat_all::<2>(&table_of("mine.lud"));
    assert!(step(&mut old) && step(&mut new));
    assert_eq!([old[1].labels().len(), new[1].labels().len()], [7, 14]);
}

#[test]
fn a_new_file_has_the_usual_permissions_and_a_read_only_one_stays() {
    let (server, folder) = serve("games");
    let path = |name| folder.0.path().join("games").join(name);
    assert_eq!(server.save(&json!({"name": "new", "text": GAME}))["game"], "new.lud");
    let [mut new, old] = ["new.lud", "mine.lud"].map(|name| path(name).metadata().unwrap().permissions());
    assert_eq!(new, old);
    new.set_readonly(true);
    fs::set_permissions(path("new.lud"), new).unwrap();
    assert_eq!(server.save(&json!({"name": "new", "text": "", "overwrite": true}))["code"], "forbidden");
}

/// All of these come from loopback, as does whatever a proxy passes on.
#[test]
fn only_the_key_allows_saving() {
    let (server, folder) = serve("games");
    let cookie = format!("Cookie: other=1; ludii-rs-key-{}=", server.host.rsplit(':').next().unwrap());
    for (query, header, is_allowed) in [
        ("", "Accept: */*", false),
        ("", "X-Forwarded-For: 127.0.0.1", false),
        ("?key=", cookie.as_str(), false),
        (&format!("?key={}", &server.key()[1..]), &format!("{cookie}{}a", server.key()), false),
        (&format!("?key={}", server.key()), "Accept: */*", true),
        ("", &format!("{cookie}{}", server.key()), true),
    ] {
        let headers = format!("Host: {}\r\nContent-Type: application/json\r\n{header}", server.host);
        let info = server.exchange(&format!("GET /api/server{query}"), &headers, "").1;
        assert!(info.contains(&format!("\"canSave\":{is_allowed}")) && !info.contains(server.key()), "{info}");
        let save = json!({"name": "new", "text": GAME}).to_string();
        let status = server.exchange(&format!("POST /api/save{query}"), &headers, &save).0;
        let was_written = fs::remove_file(folder.0.path().join("games/new.lud")).is_ok();
        assert_eq!((status, was_written), (if is_allowed { 200 } else { 403 }, is_allowed), "{query} {header}");
    }
    assert_ne!(serve("games").0.key(), server.key());
    let opened = server.post(&format!("/api/tables?key={}", server.key()), &table_of("mine.lud"));
    assert_eq!(opened["link"], format!("http://{}/table/{}", server.host, opened["id"].as_str().unwrap()));
}

#[test]
fn a_file_that_has_changed_is_not_replaced() {
    let (server, folder) = serve("games");
    let opened = server.get("/api/source?game=mine.lud");
    let saved = server.save_over("mine.lud", &opened["revision"], &edited("Test", "Ours"));
    assert_eq!(saved["revision"], server.get("/api/source?game=mine.lud")["revision"]);
    let folder = folder.with("games/mine.lud", edited("Test", "Else"));
    for revision in [&opened["revision"], &saved["revision"]] {
        assert_eq!(server.save_over("mine.lud", revision, GAME)["code"], "conflict");
    }
    assert_eq!(fs::read_to_string(folder.0.path().join("games/mine.lud")).unwrap(), edited("Test", "Else"));
    assert_eq!(fs::read_dir(folder.0.path().join("games")).unwrap().count(), 4, "a temporary file is left");
}

#[test]
fn a_saved_file_keeps_its_encoding_and_line_ends() {
    let (server, folder) = serve("games");
    let path = folder.0.path().join("games/mine.lud");
    let resaved = |bytes: &[u8], from: &str, to: &str| {
        fs::write(&path, bytes).unwrap();
        let source = server.get("/api/source?game=mine.lud");
        let text = source["text"].as_str().unwrap().replace(from, to);
        assert_eq!(server.save_over("mine.lud", &source["revision"], &text)["game"], "mine.lud");
        assert_eq!(server.get("/api/source?game=mine.lud")["text"], text);
        fs::read(&path).unwrap()
    };
    let encoders: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.chars().map(|letter| letter as u8).collect(),
    ];
    let text = edited("Test", "Würfel und Mühle");
    for encode in encoders {
        assert_eq!(resaved(&encode(&text), "square 3", "square 4"), encode(&text.replace("square 3", "square 4")));
        resaved(&encode(&text), "Würfel", "🎲");
    }
    let mixed = GAME.replacen('\n', "\r\n", 2);
    assert_eq!(resaved(mixed.as_bytes(), "Test", "Test"), mixed.as_bytes());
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
