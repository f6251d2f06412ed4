use serde_json::{Value, json};

use crate::{Folder, GAME, assert_contains, edited};

/// The answers to some requests, which follow the loading of a game.
fn answers(game: &str, requests: &[Value]) -> Vec<Value> {
    let load = json!({ "cmd": "load", "path": "game.lud" });
    let input: String = [&[load], requests].concat().iter().map(|request| format!("{request}\n")).collect();
    let output = Folder::new().with("game.lud", game).feed("engine", input).ok();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn apply(index: usize) -> Value {
    json!({ "cmd": "apply", "index": index })
}

#[test]
fn a_game_is_played_to_its_end_and_taken_back() {
    let (start, undo) = (json!({ "cmd": "start", "seed": 1 }), json!({ "cmd": "undo" }));
    let answers = answers(GAME, &[start, apply(0), apply(0), apply(0), apply(3), apply(0), undo]);
    assert_eq!(answers[0]["players"], 2);
    assert_eq!(answers[1]["moves"][0], json!({ "key": "0", "label": "a1" }));
    let position = json!({ "0": "Disc1", "1": "Disc2", "2": "Disc1", "4": "Disc2", "7": "Disc2" });
    let end =
        json!({ "mover": null, "moves": [], "position": position, "scores": [0, 0], "ranks": [2.0, 1.0], "draws": [] });
    assert_eq!(answers[5], end);
    assert_eq!(answers[6], json!({ "error": "the game is over" }));
    assert_eq!((&answers[7]["position"], &answers[7]["moves"]), (&answers[4]["position"], &answers[4]["moves"]));
}

#[test]
fn stacks_are_written_from_the_bottom_with_their_marks_and_runs() {
    let start = r#"{(place Stack "Disc1" 0 count:2) (place Stack "Disc2" 0 state:3)}"#;
    let requests = [json!({ "cmd": "start" }), json!({ "cmd": "observe", "player": 2 })];
    let answers = answers(&edited(r#"(place "Disc2" 4)"#, start), &requests);
    assert_eq!(answers[2], json!({ "position": { "0": "Disc1*2,Disc2/s3" } }));
}

#[test]
fn a_draw_takes_the_next_scripted_entry_with_its_bound() {
    let game = edited("(move Add (to (sites Empty)))", "(do (roll) next:(move Select (from (count Pips))))");
    let start = json!({ "cmd": "start", "draws": [[9, 8], [6, 2], [6, 0]] });
    let next = json!({ "cmd": "apply", "index": 0, "draws": [[6, 5]] });
    let game = game.replace("(piece", "(dice num:1) (piece").replace("(is Line 3)", "False");
    let answers = answers(&game, &[start, next]);
    assert_eq!((&answers[1]["moves"][0]["key"], &answers[1]["draws"]), (&json!("3"), &json!([[6, 2]])));
    assert_eq!(answers[2]["moves"][0]["key"], "6");
}

#[test]
fn a_bad_request_is_answered_and_changes_nothing() {
    let bad = [
        (json!("hello"), "bad request"),
        (json!({ "cmd": "jump" }), "unknown variant `jump`"),
        (json!({ "cmd": "apply" }), "missing field `index`"),
        (apply(8), "the moves are 0 to 7"),
        (json!({ "cmd": "apply", "index": 0, "draws": [[6, 6]] }), "not below the bound"),
        (json!({ "cmd": "undo" }), "no move to undo"),
        (json!({ "cmd": "observe", "player": 3 }), "the players are 1 to 2"),
        (json!({ "cmd": "bench", "seconds": -1 }), "negative"),
    ];
    let requests = bad.iter().map(|(request, _)| request.clone());
    let requests: Vec<_> = [json!({ "cmd": "start" })].into_iter().chain(requests).chain([apply(0)]).collect();
    let answers = answers(GAME, &requests);
    for ((_, reason), answer) in bad.iter().zip(&answers[2..]) {
        assert_contains(answer["error"].as_str().unwrap(), reason);
    }
    assert_eq!(answers[2 + bad.len()]["position"], json!({ "0": "Disc1", "4": "Disc2" }));
}

#[test]
fn mistakes_and_faults_give_their_place() {
    let refused = answers(&edited("Win", "Wins"), &[json!({ "cmd": "start" })]);
    assert_eq!(refused[0]["error"], "game.lud:7:44: expected <resultType>, found `Wins`");
    assert_eq!(refused[1]["error"], "no game is loaded");
    let game = edited("(is Line 3)", "(= 1 (/ 1 (- (count Moves) 1)))");
    assert_eq!(answers(&game, &[json!({ "cmd": "start" }), apply(0)])[2]["error"], "game.lud:7:23: division by zero");
}

#[test]
fn bench_plays_at_least_one_game() {
    let answer = &answers(&edited("(is Line 3)", "(= (count Moves) 2)"), &[json!({ "cmd": "bench", "seconds": 0 })])[1];
    assert_eq!((&answer["playouts"], &answer["moves"]), (&json!(1), &json!(2)));
}

#[test]
fn thinking_finds_a_win_and_leaves_the_position() {
    let think = json!({ "cmd": "think", "seconds": 60 });
    let answers =
        answers(GAME, &[json!({ "cmd": "start" }), apply(0), apply(0), apply(0), think.clone(), apply(3), think]);
    assert_eq!(answers[5], json!({ "index": 3 }));
    assert_eq!(answers[6]["ranks"], json!([2.0, 1.0]));
    assert_eq!(answers[7], json!({ "error": "the game is over" }));
}
