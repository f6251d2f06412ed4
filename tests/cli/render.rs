use std::fs;

use crate::{Folder, GAME, assert_contains};

const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z"/></svg>"#;
const SKIN: &str = r#"{"version": 1, "pieces": {"Disc2": "square.svg"}, "sounds": {"move": "tick.wav"}}"#;

fn skinned(skin: &str) -> Folder {
    let game = Folder::new().with("games/a.lud", GAME).with("games/a.skin.json", skin);
    game.with("games/square.svg", SQUARE).with("games/tick.wav", "RIFF").with("outside.svg", SQUARE)
}

#[test]
fn the_ending_of_the_name_chooses_the_format() {
    let folder = Folder::new();
    folder.run("render tic-tac-toe --out a.png --size 64 --moves 99").ok();
    let png = fs::read(folder.0.path().join("a.png")).unwrap();
    assert_eq!((&png[1..4], &png[16..24]), (&b"PNG"[..], &[0, 0, 0, 64, 0, 0, 0, 64][..]));
    assert_contains(&folder.run("render tic-tac-toe --out a.gif").failed(2), "must end in .svg or .png");
    assert_contains(&folder.run("render tic-tac-toe --out a.svg --player 3").failed(1), "no player 3");
}

#[test]
fn a_skin_replaces_a_piece() {
    let folder = skinned(SKIN);
    folder.run("render games/a.lud --out a.svg").ok();
    assert_contains(&fs::read_to_string(folder.0.path().join("a.svg")).unwrap(), "data:image/svg+xml;base64,PHN2Zy");
}

#[test]
fn a_faulty_skin_is_refused() {
    for (part, replacement, reason) in [
        ("square.svg", "../outside.svg", "within the skin's folder"),
        ("square.svg", "missing.svg", "\"missing.svg\""),
        ("tick.wav", "square.svg", "must end in one of .mp3"),
        ("pieces", "peices", "unknown field `peices`"),
        ("1,", "2,", "version 2"),
    ] {
        let folder = skinned(&SKIN.replace(part, replacement));
        assert_contains(&folder.run("render games/a.lud --out a.svg").failed(1), reason);
    }
}

#[test]
fn sites_are_numbered_on_request() {
    let folder = Folder::new();
    for (flag, is_numbered) in [("", false), (" --sites", true)] {
        folder.run(&format!("render tic-tac-toe --out a.svg{flag}")).ok();
        assert_eq!(fs::read_to_string(folder.0.path().join("a.svg")).unwrap().contains(">8</text>"), is_numbered);
    }
}
