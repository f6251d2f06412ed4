//! Files and folders as other systems leave them.

use serde_json::json;

use crate::{Folder, GAME, assert_contains};

/// The start of a file in which macOS keeps the attributes of another.
const APPLE_DOUBLE: &[u8] = b"\0\x05\x16\x07\0\x02\0\0Mac OS X        \0\x02\0\0\0\x09";
const TESTS: &str = "(version 1)\n(test \"A row wins\" (play \"a1\" \"a2\" \"b1\" \"c2\") (winner P2))\n";

#[test]
fn the_attribute_files_of_macos_are_passed_over() {
    let mut folder =
        Folder::new().with("mac/a.lud", GAME).with("mac/a.tests", TESTS).with("mac/a.def", "(define \"A\" 1)\n");
    for name in ["._a.lud", "._a.tests", "._a.def", "._b.pnml"] {
        folder = folder.with(&format!("mac/{name}"), APPLE_DOUBLE);
    }
    for command in ["check mac", "bench mac --runs 1", "test mac", "fmt mac", "check mac/a.lud --defs mac"] {
        folder.run(command).ok();
    }
}

#[test]
fn tests_are_found_beside_a_game_in_capitals() {
    let folder = Folder::new().with("old/ROW.LUD", GAME).with("old/ROW.TESTS", TESTS);
    for path in ["old", "old/ROW.LUD", "old/ROW.TESTS"] {
        assert_contains(&folder.run(&format!("test {path}")).ok(), "1 passed");
    }
}

#[test]
fn the_lines_of_a_trial_or_a_record_may_end_in_cr() {
    let moves = [(1, 0), (2, 3), (1, 1), (2, 5)]
        .map(|(mover, to)| format!("Move=[Move:mover={mover},actions=[Add:to={to},decision=true]]\r"));
    let (trial, record) = (format!("game=Test.lud\r{}", moves.concat()), include_str!("samples/game-v1.record"));
    for text in [trial, record.replace('\n', "\r")] {
        let result = Folder::new().with("Test.lud", GAME).with("a.txt", text).run("replay a.txt --json").json();
        assert_eq!([&result["moves"], &result["ranks"]], [&json!(4), &json!([2.0, 1.0])]);
    }
}

#[test]
fn a_model_saved_as_utf_16_plays_and_learns_on() {
    let model = format!("\u{feff}{}", include_str!("samples/model-v1.json"));
    let folder = Folder::new().with("model.json", Vec::from_iter(model.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(folder.run("train tic-tac-toe --out model.json --games 660 --test-games 1 --json").json()["games"], 660);
}
