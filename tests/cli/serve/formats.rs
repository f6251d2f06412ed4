//! Tables of every version of the format open as they were played.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{Client, Server, step, table_of};
use crate::Folder;

/// A table of the folder `tables`, whose name ends in its version. Never change one: later releases must read them.
///
/// Each was saved by a server that wrote its version, but for those of version 1. They are of version 2 with the first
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
const REVERSED: &str = r#"(define "Palette" {"Blue" "Red"}) (define "Prize" 1)"#;
const COLOURS: &str = r#"(game "Colours"
    (players 2)
    (equipment {(board (square 2)) (piece "Disc" Each)})
    (rules
        (play (move Say "Palette" (then (if (= (said) (word "Red")) (addScore Mover "Prize")))))
        (end (if (= (count Moves) 6) (byScore)))))"#;

fn start(folder: &Folder) -> Server {
    Server::start(&folder.0.path().join("data"), &["--defs".as_ref(), folder.0.path().join("defs").as_os_str()])
}

fn players_at(server: &Server, id: &str, table: &str) -> Vec<Client> {
    let mut lines = table.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let room = lines.rfind(|line| line["room"].is_object()).unwrap();
    let seats = room["room"]["seats"].as_array().unwrap();
    seats.iter().map(|seat| server.join(id, &seat["holder"]["token"])).collect()
}

/// What the players of a table are sent, in the form of `played.json`.
fn seen_at(server: &Server, id: &str, table: &str) -> Value {
    let players = players_at(server, id, table);
    let line = |entry: &Value| {
        let dice: Vec<i64> = serde_json::from_value(entry["dice"].clone()).unwrap();
        format!("{} {dice:?} {}", entry["seat"], entry["label"].as_str().unwrap())
    };
    let (mut moves, view): (Vec<String>, _) = (players.iter().flat_map(Client::labels).collect(), &players[0].view);
    moves.sort();
    let log: Vec<String> = players[0].log.iter().map(line).collect();
    json!({"log": log, "scores": view["scores"], "result": view["result"], "moves": moves})
}

fn saved(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(format!("data/{name}.jsonl"))).unwrap()
}

#[test]
fn every_sample_opens_as_it_was_played_and_again_once_it_is_upgraded() {
    let table = |name: &str| sample(&format!("{name}.jsonl"));
    let folder = Folder::new().with("defs/palette.def", PALETTE);
    let mut folder =
        played().keys().fold(folder, |folder, name| folder.with(&format!("data/{name}.jsonl"), table(name)));
    for _ in 0..2 {
        let server = start(&folder);
        assert_eq!(server.get("/api/tables").as_array().unwrap().len(), played().len());
        for (name, played) in played() {
            assert_eq!(seen_at(&server, &name, &table(&name)), played, "{name}");
            let (upgraded, kept) = (saved(&folder, &name), if name.ends_with('3') { "" } else { ".old" });
            assert!(upgraded.starts_with(r#"{"format":"ludii-rs table","version":3}"#), "{name}");
            assert!(!upgraded.contains(r#""index":"#), "{name}");
            assert_eq!(saved(&folder, &format!("{name}{kept}")), table(&name));
        }
        folder = folder.with("defs/palette.def", REVERSED);
    }
}

#[test]
fn an_old_table_opens_in_another_order_unless_that_leaves_a_move_in_doubt() {
    let promotion = r#""index":3,"key":"57""#;
    let table = sample("chess2.jsonl");
    let moved = table.replace(r#""index":0,"#, r#""index":1,"#).replace(r#""index":23,"#, r#""index":99,"#);
    assert!(moved != table && moved.contains(promotion));
    let unfit = [
        ("doubtful", table.replace(promotion, r#""index":4,"key":"57""#)),
        ("illegal", table.replace("39-31", "39-23")),
        ("unfinished", sample("twins2.jsonl").replace("Moves) 5)", "Moves) 6)")),
        ("undefined", sample("colours2.jsonl")),
    ];
    let folder = Folder::new().with("defs/other.def", "").with("data/moved.jsonl", &moved);
    let folder = unfit.iter().fold(folder, |folder, (name, text)| folder.with(&format!("data/{name}.jsonl"), text));
    let server = start(&folder);
    assert_eq!(seen_at(&server, "moved", &moved), played()["chess2"]);
    for (name, text) in unfit {
        let mut guest = server.dial(name);
        assert_ne!(guest.ask(json!({"type": "hello"})), "ack", "{name}");
        assert_eq!((guest.view, saved(&folder, name)), (Value::Null, text));
    }
}

#[test]
fn an_old_table_keeps_the_cards_that_were_taken_blindly_and_goes_on() {
    let table = sample("thieves2.jsonl");
    let folder = Folder::new().with("defs/other.def", "").with("data/old.jsonl", &table);
    for _ in 0..2 {
        assert_eq!(seen_at(&start(&folder), "old", &table)["scores"], json!([2897, 1035]));
    }
    assert!(step(&mut players_at(&start(&folder), "old", &table)));
}

#[test]
fn deleting_an_upgraded_table_leaves_no_file() {
    let table = sample("twins2.jsonl");
    let folder = Folder::new().with("defs/other.def", "").with("data/old.jsonl", &table);
    let header: Value = serde_json::from_str(table.lines().nth(1).unwrap()).unwrap();
    start(&folder).join("old", &header["owner"]).must(json!({"type": "delete"}));
    assert_eq!(fs::read_dir(folder.0.path().join("data")).unwrap().count(), 0);
}

#[test]
fn a_table_comes_back_as_played_whatever_has_become_of_the_definitions() {
    let folder = Folder::new().with("defs/palette.def", PALETTE);
    let server = start(&folder);
    let (id, mut players) = server.seat_all::<2>(&json!({"from": {"draft": COLOURS}}));
    for (seat, colour) in [(0, 0), (1, 1), (0, 0)] {
        players[seat].catch_up();
        players[seat].must(json!({"type": "move", "move": colour}));
    }
    drop(server);
    // The last of these would turn a word of the description into a call.
    let mut folder = folder;
    for definitions in [REVERSED, "", r#"(define "Prize" 5) (define "Red" "Green")"#] {
        folder = folder.with("defs/palette.def", definitions);
        let server = start(&folder);
        assert_eq!(seen_at(&server, &id, &saved(&folder, &id)), played()["colours2"], "{definitions}");
        let record = server.fetch(&format!("/api/tables/{id}/record")).1;
        assert_eq!(server.open(&json!({"from": {"record": record}})).1.view["scores"], json!([2, 0]));
    }
}

/// Definitions that are given to the server take the place of the standard ones, as a later `std.def` would.
#[test]
fn a_table_holds_the_standard_definitions_that_it_calls() {
    let folder = Folder::new().with("defs/other.def", "");
    let server = start(&folder);
    let (id, mut players) = server.seat_all::<2>(&table_of("briscola"));
    (0..5).for_each(|_| assert!(step(&mut players)));
    let before = seen_at(&server, &id, &saved(&folder, &id));
    drop(server);
    let folder = folder.with("defs/other.def", r#"(define "BriscolaCards" ("FrenchCards"))"#);
    assert_eq!(seen_at(&start(&folder), &id, &saved(&folder, &id)), before);
}

#[test]
fn equal_looking_moves_are_found_in_another_order() {
    let [one, five] = ["(addScore Mover 1)", "(addScore Mover 5)"];
    let table = sample("twins3.jsonl");
    let reordered = table.replace(one, "ONE").replace(five, one).replace("ONE", five);
    assert_ne!(reordered, table);
    let folder = Folder::new().with("defs/other.def", "").with("data/twins.jsonl", &reordered);
    assert_eq!(seen_at(&start(&folder), "twins", &reordered)["scores"], played()["twins3"]["scores"]);
}

#[test]
fn a_table_survives_a_text_editor_and_goes_on() {
    for name in ["cards1", "cards3"] {
        let table = sample(&format!("{name}.jsonl"));
        let edits: [Vec<u8>; 7] = [
            format!("\u{feff}{table}").into(),
            format!("\n{}\n \n", table.replace('\n', "\n\n")).into(),
            table.trim_end().into(),
            table.replace('\n', "\r\n").into(),
            table.replace('\n', "\r").into(),
            format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [table.as_bytes(), b"{\"room\":{\"seats\":[{\"holder\":{\"name\":\"Zo\xc3"].concat(),
        ];
        let folder = Folder::new().with("defs/other.def", "");
        let folder =
            (0..).zip(&edits).fold(folder, |folder, (id, edit)| folder.with(&format!("data/{id}.jsonl"), edit));
        let server = start(&folder);
        for id in (0..edits.len()).map(|id| id.to_string()) {
            assert_eq!(seen_at(&server, &id, &table), played()[name], "{name}, edit {id}");
            assert!(step(&mut players_at(&server, &id, &table)));
        }
        drop(server);
        let plies = played()[name]["log"].as_array().unwrap().len() + 1;
        let server = start(&folder);
        (0..edits.len()).for_each(|id| assert_eq!(server.join(&id.to_string(), &Value::Null).log.len(), plies));
    }
}

#[test]
fn a_table_may_be_larger_than_a_description() {
    let table = sample("twins3.jsonl");
    let folder = Folder::new().with("defs/other.def", "").with("data/long.jsonl", table.clone() + &" ".repeat(5 << 20));
    assert_eq!(seen_at(&start(&folder), "long", &table), played()["twins3"]);
}
