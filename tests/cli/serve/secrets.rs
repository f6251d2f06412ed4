//! Nothing hidden reaches a browser.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Client, serve, step, table_of};

/// Far more deals than it takes to meet each of Kuhn poker's six.
const MAX_DEALS: usize = 500;

#[test]
fn no_frame_names_a_card_in_the_other_hand() {
    let (server, _data) = serve();
    let (id, players) = server.seat_all::<2>(&table_of("briscola"));
    let mut clients = Vec::from(players);
    clients.push(server.join(&id, &Value::Null));
    let (opening, mut checked) = (clients[2].frames.concat(), 0);
    while let Some(mover) = clients[0].view["mover"].as_u64().map(|seat| seat as usize - 1) {
        assert_eq!(server.fetch(&format!("/api/tables/{id}/record")).0, 403);
        if clients[0].view["ply"] == 11 {
            clients[1 - mover] = server.join(&id, &clients[1 - mover].token);
            clients[1 - mover].must(json!({"type": "position", "ply": 10}));
        }
        let hand = clients[mover].labels();
        // The card that was turned up for trumps is known to all.
        for card in hand.iter().map(|label| label.strip_prefix("play ").unwrap()).filter(|card| !opening.contains(card))
        {
            let has_seen = |client: &Client| client.frames.iter().any(|frame| frame.contains(card));
            assert!(!has_seen(&clients[1 - mover]) && !has_seen(&clients[2]), "{card}");
            checked += 1;
        }
        step(&mut clients);
    }
    assert!(checked > 100, "{checked}");
    assert_eq!(clients[2].view["canDownload"], true);
    assert!(!clients[1].frames.concat().contains(clients[0].token.as_str().unwrap()));
}

/// This does not rest on how a card is spelt or drawn: whatever a frame holds, it must not vary with another's card.
#[test]
fn frames_depend_on_nothing_but_ones_own_card() {
    let (server, _data) = serve();
    let mut deals = BTreeMap::new();
    for _ in 0..MAX_DEALS {
        let (id, players) = server.seat_all::<2>(&table_of("kuhn-poker"));
        let mut clients = Vec::from(players);
        clients.push(server.join(&id, &Value::Null));
        step(&mut clients);
        let all_but_welcome = |client: &Client| client.frames[1..].concat();
        deals.insert([0, 1].map(|seat| all_but_welcome(&clients[seat])), all_but_welcome(&clients[2]));
        if deals.len() == 6 {
            break;
        }
    }
    let seen_by = |seat: usize| deals.keys().map(|frames| &frames[seat]).collect::<BTreeSet<_>>().len();
    assert_eq!([deals.len(), seen_by(0), seen_by(1), deals.values().collect::<BTreeSet<_>>().len()], [6, 3, 3, 1]);
}

#[test]
fn a_seat_with_cards_cannot_be_taken_from_an_absent_player() {
    let (server, _data) = serve();
    let (id, mut players) = server.seat_all::<2>(&table_of("briscola"));
    step(&mut players);
    let [mut owner, absent] = players;
    drop(absent);
    owner.wait_until(|owner| owner.table["seats"][1]["present"] == false);
    assert_eq!(owner.ask(json!({"type": "vacate", "seat": 2})), "forbidden");
    let mut stranger = server.join(&id, &json!("a guess"));
    assert_eq!(stranger.ask(json!({"type": "sit", "seat": 2, "name": "X"})), "conflict");
    assert_eq!(stranger.view["viewer"], Value::Null);
}

/// How many different things each player and a spectator are sent of a game's first move, in many tables.
fn variety(description: &str) -> [usize; 3] {
    let (server, _data) = serve();
    let mut sent: [BTreeSet<String>; 3] = Default::default();
    for _ in 0..30 {
        let (id, players) = server.seat_all::<2>(&json!({"from": {"draft": description}, "temporary": true}));
        let mut clients = Vec::from(players);
        clients.push(server.join(&id, &Value::Null));
        step(&mut clients);
        assert_eq!(server.fetch(&format!("/api/tables/{id}/record")).0, 403);
        for (client, sent) in clients.iter_mut().zip(&mut sent) {
            client.must(json!({"type": "position", "ply": 0}));
            assert_eq!(client.ask(json!({"type": "explain", "question": "(count Pips)"})), "forbidden");
            sent.insert(client.frames[1..].concat());
        }
    }
    sent.map(|sent| sent.len())
}

/// The players say numbers, and one that chance has settled decides the game after the second.
fn guessing_game(equipment: &str, start: &str, moves: &str, secret: &str) -> String {
    format!(
        r#"(game "Guess" (players 2) (equipment {{(board (square 2)) (piece "Disc" Each) {equipment}}})
            (rules (start {start}) (play {moves})
                (end (if (is Mover P2) {{(if (= (said) {secret}) (result P1 Win)) (if True (result P2 Win))}}))))"#
    )
}

#[test]
fn a_die_is_sent_only_to_those_who_see_it() {
    let moves = r#"(do (roll) next:(move Say "Guess" (range 1 6)))"#;
    for blind in [1, 2] {
        let start = format!("(set Hidden at:4 to:P{blind})");
        let sent = variety(&guessing_game("(dice num:1)", &start, moves, "(count Pips)"));
        assert!(sent[blind - 1] == 1 && sent[2] == 1 && sent[2 - blind] > 1, "{sent:?}");
    }
}

#[test]
fn a_number_that_only_the_rules_know_is_sent_to_nobody() {
    let (start, moves) = (r#"(set Var "Number" (value Random (range 1 6)))"#, r#"(move Say "Guess" (range 1 6))"#);
    assert_eq!(variety(&guessing_game("", start, moves, r#"(var "Number")"#)), [1; 3]);
}
