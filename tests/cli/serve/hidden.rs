//! Hidden dice and hidden moves reach no other browser.

use serde_json::json;

use super::serve;

#[test]
fn a_hidden_die_is_sent_without_its_face() {
    let (server, _data) = serve();
    let table = json!({"from": {"draft": include_str!("../../secrets/games/die.lud")}});
    let sent = [(); 6].map(|()| {
        let (_, [guesser, mut other]) = server.seat_all::<2>(&table);
        other.catch_up();
        assert_eq!(guesser.view["dice"], json!([{"pips": 0, "fresh": true, "used": false, "hidden": true}]));
        assert!(other.view["dice"][0]["pips"].as_i64() > Some(0), "{}", other.view["dice"]);
        guesser.view["svg"].as_str().unwrap().to_owned()
    });
    assert!(sent.iter().all(|picture| *picture == sent[0]));
}

#[test]
fn a_move_to_a_hidden_site_is_sent_to_nobody_else() {
    let text = r#"(game "Phantom" (players 2) (equipment {(board (square 3)) (piece "Disc" Each)})
        (rules
            (play (move Add (to (sites Board)) (then (set Hidden at:(last To) to:Next))))
            (end (if (is Full) (result Mover Win)))))"#;
    assert_the_first_move_is_secret(text);
}

#[test]
fn a_sealed_move_is_sent_to_nobody_else() {
    assert_the_first_move_is_secret(&crate::edited("(players 2)", "(players 2) (mode Simultaneous)"));
}

fn assert_the_first_move_is_secret(text: &str) {
    let (server, _data) = serve();
    let sent = [0, 1].map(|choice| {
        let (_, [mut first, mut second]) = server.seat_all::<2>(&json!({"from": {"draft": text}}));
        first.must(json!({"type": "move", "move": choice}));
        second.must(json!({"type": "position", "ply": 1}));
        [first, second].map(|client| client.frames[1..].concat())
    });
    assert_ne!(sent[0][0], sent[1][0]);
    assert_eq!(sent[0][1], sent[1][1]);
}
