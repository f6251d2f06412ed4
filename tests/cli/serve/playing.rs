//! Seats, turns, dice, computers and consent.

use serde_json::{Value, json};

use super::{serve, step, table_of};

#[test]
fn two_devices_play_to_the_end_and_again() {
    let (server, _data) = serve();
    let (id, mut players) = server.seat_all::<2>(&table_of("tic-tac-toe"));
    assert_eq!((players[0].labels().len(), players[1].labels().len()), (9, 0));
    while step(&mut players) {}
    // Filling the cells in order gives the first player a diagonal with the seventh move.
    assert_eq!(players[1].view["result"], json!({"ranks": [1.0, 2.0], "winners": [1], "cutOff": false}));
    assert_eq!(players[1].log.len(), 7);
    let seats = ["Player 1", "Player 2"];
    let summary =
        json!({"id": id, "game": "tic-tac-toe", "name": "Tic-Tac-Toe", "seats": seats, "ply": 7, "over": true});
    assert_eq!(server.get("/api/tables"), json!([summary]));

    players[1].must(json!({"type": "rematch"}));
    players[0].catch_up();
    assert_eq!((players[0].labels().len(), players[0].log.len()), (9, 0));
}

#[test]
fn the_slider_shows_earlier_positions() {
    let (server, _data) = serve();
    let (_, mut players) = server.seat_all::<2>(&table_of("tic-tac-toe"));
    step(&mut players);
    let earlier = players[0].view["svg"].clone();
    step(&mut players);
    players[0].must(json!({"type": "position", "ply": 1}));
    let position: Value = serde_json::from_str(players[0].frames.iter().nth_back(1).unwrap()).unwrap();
    assert_eq!(position["svg"], earlier);
    assert_ne!(players[0].view["svg"], earlier);
    assert_eq!(players[0].ask(json!({"type": "position", "ply": 3})), "illegal");
}

#[test]
fn a_board_is_turned_to_its_player_and_to_the_screen() {
    let (server, _data) = serve();
    let (id, [white, black]) = server.seat_all::<2>(&table_of("chess"));
    assert_ne!(white.view["svg"], black.view["svg"]);
    assert_eq!(white.view["svg"], server.join(&id, &Value::Null).view["svg"]);

    let (_, mut phone) = server.open(&table_of("oware"));
    let is_tall = |view: &Value| {
        let area = view["svg"].as_str().unwrap().split("viewBox=\"").nth(1).unwrap();
        let sides: Vec<f64> = area.split([' ', '"']).take(4).map(|number| number.parse().unwrap()).collect();
        sides[3] > sides[2]
    };
    assert!(!is_tall(&phone.view));
    phone.must(json!({"type": "screen", "upright": true}));
    assert!(is_tall(&phone.view));
}

#[test]
fn dice_and_moves_wait_for_the_tap() {
    let (server, _data) = serve();
    let (_, [mut first, mut second, ..]) = server.seat_all::<4>(&table_of("ludo"));
    assert_eq!((&first.view["dice"][0]["pips"], &second.view["dice"][0]["pips"]), (&json!(0), &json!(0)));
    assert!(first.labels().is_empty());
    assert_eq!(first.ask(json!({"type": "move", "move": 0})), "illegal");
    assert_eq!(second.ask(json!({"type": "roll"})), "out-of-turn");
    first.must(json!({"type": "roll"}));
    let pips = first.view["dice"][0]["pips"].as_u64().unwrap();
    assert!((1..=6).contains(&pips));
    first.play_first();
    second.catch_up();
    assert_eq!(second.view["lastMove"]["dice"], json!([pips]));
}

#[test]
fn undo_needs_the_other_players_consent() {
    let (server, _data) = serve();
    let (id, mut players) = server.seat_all::<2>(&table_of("tic-tac-toe"));
    (0..3).for_each(|_| assert!(step(&mut players)));
    let [first, second] = &mut players;
    second.must(json!({"type": "undo"}));
    assert_eq!(second.table["proposal"], json!({"kind": "undo", "by": 2, "waitingFor": [1]}));
    second.must(json!({"type": "consent", "agree": true}));
    assert_eq!(server.join(&id, &Value::Null).ask(json!({"type": "consent", "agree": true})), "forbidden");
    first.must(json!({"type": "consent", "agree": false}));
    assert_eq!((&first.table["proposal"], first.log.len()), (&Value::Null, 3));

    let epoch = first.view["epoch"].clone();
    second.must(json!({"type": "undo"}));
    first.must(json!({"type": "consent", "agree": true}));
    second.catch_up();
    assert_eq!((second.log.len(), second.labels().len()), (1, 8));
    assert_eq!(second.ask(json!({"type": "move", "move": 0, "epoch": epoch})), "stale");
}

#[test]
fn a_computer_stands_in_and_hands_back() {
    let (server, _data) = serve();
    let (id, [mut first, second]) = server.seat_all::<2>(&table_of("connect-four"));
    let (token, stand_in) = (second.token.clone(), json!({"type": "agent", "seat": 2, "agent": "random"}));
    assert_eq!(first.ask(stand_in.clone()), "forbidden");
    drop(second);
    first.wait_until(|first| first.table["seats"][1]["present"] == false);
    first.must(stand_in);
    first.play_first();
    first.wait_until(|first| first.log.len() == 2);

    let mut second = server.join(&id, &token);
    assert_eq!((&second.table["seats"][1]["mine"], &second.table["seats"][1]["agent"]), (&json!(true), &Value::Null));
    first.play_first();
    second.catch_up();
    second.play_first();
    assert_eq!(second.log.len(), 4);
}

#[test]
fn computers_finish_a_game_of_cards() {
    let (server, _data) = serve();
    let seats = json!([{"kind": "agent", "agent": "easy"}, {"kind": "agent", "agent": "random"}]);
    let (_, mut owner) = server.open(&json!({"from": {"game": "briscola"}, "seats": seats, "pace": 0}));
    owner.wait_until(|owner| !owner.view["result"].is_null());
    assert_eq!(owner.view["scores"].as_array().unwrap().iter().filter_map(Value::as_i64).sum::<i64>(), 120);
}

#[test]
fn a_hint_finds_the_winning_move() {
    let (server, _data) = serve();
    let (_, mut players) = server.seat_all::<2>(&table_of("tic-tac-toe"));
    (0..6).for_each(|_| assert!(step(&mut players)));
    players[0].must(json!({"type": "hint"}));
    let hint = players[0].receive();
    players[0].must(json!({"type": "move", "move": hint["move"]}));
    assert_eq!(players[0].view["result"]["winners"], json!([1]));
}
