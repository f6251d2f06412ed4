//! No command shows a hidden die, or where an invisible piece is.

use std::collections::BTreeSet;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

fn run(arguments: &[&str], input: &str) -> String {
    let mut command = cargo_bin_cmd!("ludii-rs");
    let done = command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/secrets/games")).args(arguments);
    String::from_utf8(done.write_stdin(input).assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn the_terminal_covers_a_hidden_die() {
    let play = |option| run(&["play", "die.lud", "--seed", "1", "--option", option], "1\n");
    let (hidden, shown) = (play("Secret/Hidden"), play("Secret/Shown"));
    assert!(hidden.contains("You roll [?]") && !hidden.contains("[2]"), "{hidden}");
    assert!(shown.contains("You roll [2]"), "{shown}");
}

#[test]
fn a_picture_is_the_same_whatever_the_secret() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("picture.svg");
    for name in ["die.lud", "invisible-piece.lud"] {
        let pictures = |player| {
            let picture = |seed: u32| {
                run(
                    &["render", name, "--player", player, "--seed", &seed.to_string(), "--out", out.to_str().unwrap()],
                    "",
                );
                std::fs::read_to_string(&out).unwrap()
            };
            (0..6).map(picture).collect::<BTreeSet<_>>().len()
        };
        assert!(pictures("1") == 1 && pictures("2") > 1, "{name}");
    }
}

#[test]
fn the_engine_gives_the_dice_that_a_player_sees() {
    let requests = [
        json!({"cmd": "load", "path": "die.lud"}),
        json!({"cmd": "start", "draws": [[6, 3]]}),
        json!({"cmd": "observe", "player": 1}),
        json!({"cmd": "observe", "player": 2}),
    ];
    let answers = run(&["engine"], &requests.map(|request| format!("{request}\n")).concat());
    let seen: Vec<Value> = answers.lines().skip(2).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(seen, [json!({"position": {}}), json!({"position": {}, "dice": [4]})]);
}
