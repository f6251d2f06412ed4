//! Whom the server admits, how much it takes on, and what it lets go.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::thread;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::{Server, serve, serve_with, step, table_of};

/// Far more tries than it takes, so that only a fault ends them.
const PATIENCE: usize = 2400;

/// Tries something again and again until it works.
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let pause = || thread::sleep(Duration::from_millis(50));
    (0..PATIENCE).find_map(|_| attempt().ok_or_else(pause).ok()).expect("it never happened")
}

#[test]
fn only_with_lan_is_the_server_open_under_the_names_of_a_network() {
    let status = |server: &Server, host: &str| server.exchange("GET /api/server", &format!("Host: {host}"), "").0;
    let (alone, _data) = serve();
    assert!(alone.host.parse::<SocketAddr>().unwrap().ip().is_loopback());
    assert_eq!((&alone.get("/api/server")["lan"], status(&alone, "kitchen.local")), (&json!(false), 403));

    // This goes through the address that it printed, which is the machine's own on its network if it has one.
    let (shared, _data) = serve_with("--lan");
    assert_eq!([status(&shared, "kitchen.local"), status(&shared, "games.example")], [200, 403]);
    let (id, mut players) = shared.seat_all::<2>(&table_of("tic-tac-toe"));
    assert!(players[1].frames[0].contains(&format!("\"http://{}/table/{id}\"", shared.host)));
    assert!(step(&mut players));
}

#[test]
fn an_idle_table_makes_room_for_another_and_comes_back() {
    let (server, _data) = serve_with("--max-tables 1 --idle 1");
    let (id, mut players) = server.seat_all::<2>(&table_of("tic-tac-toe"));
    step(&mut players);
    assert_eq!(server.post("/api/tables", &table_of("hex"))["code"], "busy");
    let (token, view) = (players[1].token.clone(), players[1].view.clone());
    drop(players);
    let preview = json!({"from": {"game": "hex"}, "temporary": true});
    let other = eventually(|| server.post("/api/tables", &preview)["id"].as_str().map(String::from));
    eventually(|| (server.fetch(&format!("/api/tables/{other}/qr")).0 == 404).then_some(()));
    let back = server.join(&id, &token);
    assert_eq!([&back.view["svg"], &back.view["moves"]], [&view["svg"], &view["moves"]]);
}

#[test]
fn connections_are_capped_and_spectators_cannot_crowd_out_a_player() {
    let (server, _data) = serve_with("--max-connections 102");
    let (id, owner) = server.open(&table_of("tic-tac-toe"));
    let _spectators: Vec<_> = (1..100).map(|_| server.join(&id, &Value::Null)).collect();
    assert_eq!(server.dial(&id).ask(json!({"type": "hello"})), "busy");
    let address = format!("ws://{}/api/tables/{id}/socket", server.host);
    let dial = || tungstenite::client(&address, server.connect()).map_err(|error| error.to_string());
    let _reloaded = server.join(&id, &owner.token);
    let last = eventually(|| dial().ok());
    assert!(dial().unwrap_err().contains("503"));
    drop(last);
    eventually(|| dial().ok());
}

#[test]
fn the_owner_deletes_a_table_by_consent_which_makes_room_in_a_full_folder() {
    let (server, data) = serve();
    let (id, mut players) = server.seat_all::<2>(&table_of("tic-tac-toe"));
    step(&mut players);
    drop(server);
    let file = data.path().join(format!("{id}.jsonl"));
    (1..40).for_each(|copy| assert!(fs::copy(&file, data.path().join(format!("copy{copy}.jsonl"))).is_ok()));
    let server = Server::start(data.path(), &["--max-tables".as_ref(), "2".as_ref()]);
    assert!(server.post("/api/tables", &table_of("hex"))["message"].as_str().unwrap().contains("is full"));

    let [mut owner, mut guest] = players.map(|player| server.join(&id, &player.token));
    assert_eq!(guest.ask(json!({"type": "delete"})), "forbidden");
    owner.must(json!({"type": "delete"}));
    assert!(file.exists());
    guest.must(json!({"type": "consent", "agree": true}));
    assert!(!file.exists());
    assert_eq!(server.dial(&id).ask(json!({"type": "hello"})), "not-found");
    server.open(&table_of("hex"));
}

#[test]
fn old_tables_are_deleted_unless_their_game_is_under_way() {
    let (server, data) = serve_with("--idle 3600");
    let table = |moves: usize, days: u64| {
        let (id, mut players) = server.seat_all::<2>(&table_of("tic-tac-toe"));
        (0..moves).for_each(|_| assert!(step(&mut players)));
        let path = data.path().join(format!("{id}.jsonl"));
        let then = SystemTime::now() - Duration::from_hours(24 * days);
        File::options().write(true).open(&path).and_then(|file| file.set_modified(then)).unwrap();
        path
    };
    let tables = [table(0, 11), table(7, 11), table(7, 9), table(3, 1000)];
    drop(Server::start(data.path(), &["--keep".as_ref(), "10".as_ref()]));
    assert!(tables.iter().all(|path| path.exists()), "the first server is still using them");
    drop(server);
    let server = Server::start(data.path(), &["--keep".as_ref(), "10".as_ref()]);
    assert_eq!(tables.map(|path| path.exists()), [false, false, true, true]);
    assert_eq!(server.get("/api/tables").as_array().unwrap().len(), 2);
}
