//! Descriptions that would take all the time or memory there is, sent to a server that may have 1 GiB.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use tempfile::TempDir;

use super::{Server, step, table_of};
use crate::edited;

const EXPANDING: &str = r#"(game "Row" (players 2) (equipment {(board (square 100)) (piece "Disc" Each)})
    (rules
        (play (forEach Value min:1 max:1000000
            (if (is In (value) (expand origin:(% (value) 10000) steps:2000000000)) (move Pass))))
        (end (if True (result Mover Win)))))"#;
const STACKING: &str = r#"(game "Row" (players 2) (equipment {(board (square 19)) (piece "Disc" Each)})
    (rules
        (start (place Stack "Disc1" (sites Board) count:32000))
        (play (move Remove (sites Board)))
        (end (if True (result Mover Win)))))"#;

fn serve_in_a_gibibyte() -> (Server, TempDir) {
    let (mut shell, data) = (Command::new("sh"), TempDir::new().unwrap());
    shell.args(["-c", r#"ulimit -d 1048576 && exec "$0" "$@""#, env!("CARGO_BIN_EXE_ludii-rs")]);
    (Server::start_by(shell, data.path(), &[]), data)
}

/// Waits until a server takes no more processor time.
fn await_rest(server: &Server) {
    let ticks = || {
        let status = fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
        status.split(' ').skip(13).take(2).collect::<String>()
    };
    let is_resting = |_| {
        let before = ticks();
        thread::sleep(Duration::from_millis(500));
        ticks() == before
    };
    assert!((0..120).any(is_resting), "the server goes on working");
}

#[test]
fn runaway_drafts_are_answered_and_leave_the_server_alive_and_idle() {
    let (server, _data) = serve_in_a_gibibyte();
    thread::scope(|scope| {
        for text in [EXPANDING, STACKING].repeat(4) {
            let server = &server;
            scope.spawn(move || {
                let checked = server.post("/api/check", &json!({"text": text}));
                assert!(checked["code"] == "busy" || checked["diagnostics"][0]["severity"] == "error", "{checked}");
            });
            scope.spawn(move || {
                let opened = server.post("/api/tables", &json!({"from": {"draft": text}}));
                assert!(opened["code"] == "busy" || opened["code"] == "description", "{opened}");
            });
        }
        let (_, mut players) = server.seat_all::<2>(&table_of("tic-tac-toe"));
        while step(&mut players) {}
    });
    await_rest(&server);
    assert_eq!(server.post("/api/check", &json!({"text": edited("Test", "Tame")}))["game"]["name"], "Tame");
}

#[test]
fn abandoned_drafts_leave_the_server_idle() {
    let (server, _data) = serve_in_a_gibibyte();
    let body = json!({"text": EXPANDING}).to_string();
    let headers = format!("Host: {}\r\nContent-Type: application/json\r\nContent-Length: {}", server.host, body.len());
    let mut streams = [(); 8].map(|()| server.connect());
    streams.iter_mut().for_each(|to| write!(to, "POST /api/check HTTP/1.1\r\n{headers}\r\n\r\n{body}").unwrap());
    server.open(&table_of("tic-tac-toe"));
    drop(streams);
    await_rest(&server);
}

#[test]
fn a_position_with_too_many_moves_to_offer_is_refused() {
    let (server, _data) = serve_in_a_gibibyte();
    let text = r#"(game "Pairs" (players 2) (equipment {(board (square 18)) (piece "Disc" Each)})
        (rules (start (place "Disc1" (sites Board)))
            (play (move (from (sites Board)) (to (sites Board)))) (end (if True (result Mover Win)))))"#;
    let refusal = server.post("/api/tables", &json!({"from": {"draft": text}}));
    assert!(refusal["message"].as_str().unwrap().contains("can offer 100000 moves"), "{refusal}");
}

#[test]
fn many_nets_can_be_asked_for_at_once() {
    let (server, _data) = serve_in_a_gibibyte();
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(server.fetch("/api/thumbnail?game=space").0, 200));
            scope.spawn(|| server.open(&table_of("space")));
        }
    });
}

/// The editor opens a table whenever its author pauses.
#[test]
fn the_threads_of_many_previews_fit() {
    let (server, _data) = serve_in_a_gibibyte();
    let preview = |number| json!({"from": {"draft": edited("Test", &format!("Take {number}"))}, "temporary": true});
    let tables: Vec<_> = (0..60).map(|number| server.open(&preview(number))).collect();
    assert!(tables.iter().all(|(_, author)| author.view["mover"] == 1));
}

#[test]
fn the_deepest_description_fits_the_stacks() {
    let (server, _data) = serve_in_a_gibibyte();
    let depth = 190;
    let text =
        edited("(sites Empty)", &format!("{}(sites Empty){}", "(if (= 0 (var)) ".repeat(depth), ")".repeat(depth)));
    let cursor = json!({"text": text, "at": text.find("Empty").unwrap()});
    for route in ["check", "complete", "hover", "format"] {
        let reply = server.post(&format!("/api/{route}"), &cursor);
        assert!(reply.is_object() && reply["code"].is_null(), "{reply}");
    }
    let seats = json!([{"kind": "agent", "agent": "easy"}]);
    let (_, mut owner) = server.open(&json!({"from": {"draft": text}, "seats": seats, "pace": 0}));
    owner.wait_until(|owner| owner.log.len() == 1);
}
