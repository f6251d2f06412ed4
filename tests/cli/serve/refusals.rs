//! Bad messages, foreign pages and runaway games get an error and harm nothing.

use serde_json::{Value, json};
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

use super::{serve, step, table_of};
use crate::edited;

#[test]
fn bad_messages_leave_the_table_as_it_was() {
    let (server, _data) = serve();
    let (id, mut players) = server.seat_all::<2>(&table_of("tic-tac-toe"));
    let before = (players[0].view.clone(), players[0].table["seats"].clone());
    for (message, code) in [
        (Message::text("{"), "malformed"),
        (Message::text("[]"), "malformed"),
        (Message::text("[".repeat(4000)), "malformed"),
        (Message::binary(vec![0, 1]), "malformed"),
        (Message::text(" ".repeat(100_000)), "too-large"),
    ] {
        players[0].socket.send(message).unwrap();
        assert_eq!(players[0].receive()["code"], code);
    }
    for (message, code) in [
        (json!({"type": "dance"}), "malformed"),
        (json!({"type": "hello"}), "malformed"),
        (json!({"type": "move", "move": -1}), "malformed"),
        (json!({"type": "move", "move": 9}), "illegal"),
        (json!({"type": "move", "move": 0, "ply": 1}), "stale"),
        (json!({"type": "undo"}), "illegal"),
        (json!({"type": "sit", "seat": 0, "name": "A"}), "illegal"),
        (json!({"type": "sit", "seat": 2, "name": "A"}), "conflict"),
        (json!({"type": "sit", "seat": 1, "name": "A".repeat(33)}), "malformed"),
        (json!({"type": "vacate", "seat": 2}), "forbidden"),
        (json!({"type": "agent", "seat": 1, "agent": "exec:cmd=true"}), "forbidden"),
        (json!({"type": "agent", "seat": 1, "agent": "uct:seconds=1000"}), "forbidden"),
        (json!({"type": "settings", "pace": u64::MAX}), "malformed"),
    ] {
        assert_eq!(players[0].ask(message.clone()), code, "{message}");
    }
    assert_eq!(players[1].ask(json!({"type": "move", "move": 0})), "out-of-turn");
    let mut spectator = server.join(&id, &Value::Null);
    assert_eq!(spectator.ask(json!({"type": "move", "move": 0})), "out-of-turn");
    assert_eq!(spectator.ask(json!({"type": "rematch"})), "forbidden");
    players[0].catch_up();
    assert_eq!((players[0].view.clone(), players[0].table["seats"].clone()), before);
    assert!(step(&mut players));
}

#[test]
fn a_connection_needs_a_table_and_a_hello() {
    let (server, _data) = serve();
    assert_eq!(server.dial("nowhere").ask(json!({"type": "hello"})), "not-found");
    let (id, _owner) = server.open(&table_of("hex"));
    assert_eq!(server.dial(&id).ask(json!({"type": "ping"})), "malformed");
}

#[test]
fn a_table_cannot_be_opened_with_a_program_or_a_wrong_option() {
    let (server, _data) = serve();
    let open = |table: Value| server.post("/api/tables", &table)["code"].clone();
    assert_eq!(
        open(json!({"from": {"game": "hex"}, "seats": [{"kind": "agent", "agent": "exec:cmd=true"}]})),
        "forbidden"
    );
    assert_eq!(open(json!({"from": {"game": "hex"}, "options": ["No/Such"]})), "description");
    assert_eq!(open(json!({"from": {"record": "nonsense"}})), "malformed");
    assert_eq!(open(json!({"from": 7})), "malformed");
    assert_eq!(server.get("/api/tables"), json!([]));
}

#[test]
fn only_the_servers_own_pages_are_answered() {
    let (server, _data) = serve();
    assert!(server.host.starts_with("127.0.0.1:"));
    let status = |headers: &str| server.exchange("GET /api/tables", &headers.replace("OWN", &server.host), "").0;
    assert_eq!(status("Host: OWN\r\nOrigin: http://OWN"), 200);
    for headers in [
        "Host: games.example",
        "Host: games.example\r\nOrigin: http://games.example",
        "Host: OWN\r\nOrigin: http://games.example",
        "Host: OWN\r\nOrigin: null",
        "Host: OWN\r\nSec-Fetch-Site: cross-site",
    ] {
        assert_eq!(status(headers), 403, "{headers}");
    }
    let (id, _owner) = server.open(&table_of("hex"));
    let mut request = format!("ws://{}/api/tables/{id}/socket", server.host).into_client_request().unwrap();
    request.headers_mut().insert("Origin", "http://games.example".parse().unwrap());
    assert!(tungstenite::client(request, server.connect()).unwrap_err().to_string().contains("403"));
}

#[test]
fn an_endless_rule_fails_at_its_own_table() {
    let (server, _data) = serve();
    let endless = json!({"from": {"draft": edited("Empty))", "Empty)) (then (while True (set Var 1)))")}});
    let (_, [mut first, _second]) = server.seat_all::<2>(&endless);
    assert_eq!(first.ask(json!({"type": "move", "move": 0})), "description");
    assert!(first.view["fault"].as_str().unwrap().starts_with("Line 6: "), "{}", first.view["fault"]);
    assert_eq!(first.view["ply"], 0);
    assert!(step(&mut server.seat_all::<2>(&table_of("hex")).1));
}

#[test]
fn an_agent_that_cannot_finish_one_playout_is_overruled() {
    let (server, _data) = serve();
    let count = "(do (set Var 0) next:(while (< (var) 90000) (set Var (+ 1 (var)))))";
    let slow = edited("Empty))", &format!("Empty)) (then {count})")).replace("(square 3)", "(square 60)");
    let seats = json!([{"kind": "agent", "agent": "flat"}]);
    let (_, mut owner) = server.open(&json!({"from": {"draft": slow.replace("Line 3", "Line 60")}, "seats": seats}));
    let (_, mut others) = server.seat_all::<2>(&table_of("tic-tac-toe"));
    while step(&mut others) {}
    owner.wait_until(|owner| owner.log.len() == 1 || !owner.view["fault"].is_null());
    assert_eq!(owner.view["fault"], Value::Null);
}
