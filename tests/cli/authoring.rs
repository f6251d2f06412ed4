//! `fmt`, `doc`, `expand`, `new`, `test`, `lsp` and `completions`.

use std::fs;

use insta::assert_snapshot;

use crate::{Folder, GAME, assert_contains, edited};

impl Folder {
    pub(crate) fn bytes_of(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn the_forms_of_ludii_1_3_14_work_on_a_pyramid() {
    let folder = Folder::new()
        .with("a.lud", include_str!("samples/pyramid.lud"))
        .with("a.tests", include_str!("samples/pyramid.tests"));
    assert_contains(&folder.run("test a.lud").ok(), "7 passed, 0 failed");
}

#[test]
fn fmt_rewrites_what_parses_and_leaves_the_rest() {
    let (untidy, broken) = ("(define  \"A\"\n 1 ) // one", "(game  \"B\" (players 2)");
    let folder = Folder::new().with("a.def", untidy).with("b.lud", broken).with("notes.txt", "Some  notes.");
    let checked = folder.run("fmt --check a.def");
    assert_eq!((checked.status, checked.out.as_str()), (Some(1), "a.def\nWould change 1 of 1 file.\n"));
    assert_eq!(folder.bytes_of("a.def"), untidy.as_bytes());

    assert_contains(&folder.run("fmt .").failed(1), "b.lud:1:1");
    assert_eq!(folder.bytes_of("a.def"), b"(define \"A\" 1) // one\n");
    assert_eq!(folder.bytes_of("b.lud"), broken.as_bytes());
    folder.run("fmt --check a.def").ok();
    assert_contains(&folder.run("fmt notes.txt").failed(1), "not a game description");
    assert_eq!(folder.feed("fmt -", untidy).ok(), "(define \"A\" 1) // one\n");
}

#[test]
fn fmt_keeps_the_encoding_and_the_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let folder = Folder::new().with("a.lud", encode("// Mühle\r\n(define  \"A\"\r\n\t1)"));
        folder.run("fmt a.lud").ok();
        assert_eq!(folder.bytes_of("a.lud"), encode("// Mühle\r\n(define \"A\" 1)\r\n"));
    }
}

#[test]
fn doc_knows_ludemes_ludemeplexes_and_types() {
    let doc = |name: &str| Folder::new().run(&format!("doc {name}"));
    assert_snapshot!(doc("move Slide StepToEmpty resultType").ok());
    assert_contains(&doc("sites").ok(), "sites Empty");
    assert_contains(&doc("Leap").ok(), "(move Leap ");
    assert_contains(&doc("").ok(), "Ludemeplexes");
    assert_contains(&doc("move Sldie").failed(1), "did you mean `move Slide`?");
    assert_contains(doc("move Slide --json").json()[0]["articles"][0]["example"].as_str().unwrap(), "(move Slide");
}

#[test]
fn expand_prints_a_game_that_needs_no_options_or_defines() {
    let folder = Folder::new();
    let expanded = folder.run("expand chess --option Castling/Forbidden").ok();
    assert!(!expanded.contains("(\"") && !expanded.contains("(define") && !expanded.contains("Throne\" Mover"));
    let folder = folder.with("plain.lud", &expanded);
    assert_eq!(folder.run("expand plain.lud").ok(), expanded);
    assert_contains(&folder.run("perft plain.lud 2").ok(), "400");
    let folder = folder.with("bad.lud", edited("Line 3", "Lien {1..3}"));
    assert_contains(&folder.run("expand bad.lud").ok(), "(is Lien {1 2 3})");
}

#[test]
fn each_template_is_tidy_and_sound_and_passes_its_tests() {
    let folder = Folder::new();
    for template in ["board", "race", "cards"] {
        folder.run(&format!("new my-{template} --template {template}")).ok();
    }
    folder.run("fmt --check .").ok();
    assert_contains(&folder.run("check . --playouts 20").ok(), "3 files: no errors.");
    assert_contains(&folder.run("test .").ok(), "10 passed, 0 failed");
    assert_contains(&folder.run("list my-race.lud").ok(), "my-race");
}

#[test]
fn new_overwrites_nothing() {
    let folder = Folder::new().with("mine.lud", GAME);
    assert_contains(&folder.run("new mine").failed(1), "mine.lud exists already");
    assert_eq!((folder.bytes_of("mine.lud"), folder.0.path().join("mine.tests").exists()), (GAME.into(), false));
}

#[test]
fn every_step_of_a_test_can_fail_and_says_why() {
    let tests = r#"(test "sound" (play "a1" "a2" "b1") (wins "c2") (goesOn) (play "c2") (winner P2))
(test "legal" (legal "b2"))
(test "illegal" (illegal "a1"))
(test "no site" (illegal "a9"))
(test "only" (start (place "Disc1" {0..6})) (only "b3"))
(test "wins" (wins "a1"))
(test "holds" (holds (and (is Empty 0) (= (count Pieces All) 2))))
(test "winner" (winner P1))
(test "draw" (play "a1" "a2" "b1" "c2") (draw))
(test "goes on" (play "a1" "a2" "b1" "c2") (goesOn))
"#;
    let folder = Folder::new().with("game.lud", GAME).with("game.tests", tests);
    let run = folder.run("test game.lud");
    assert_snapshot!(run.out.clone() + &run.failed(1));
    let rows: serde_json::Value = serde_json::from_str(&folder.run("test game.lud --json").out).unwrap();
    assert_eq!((&rows[0]["ok"], &rows[1]["diagnostics"][0]["line"]), (&true.into(), &2.into()));
}

#[test]
fn a_faulty_file_of_tests_is_refused() {
    let cases = [
        ("", "holds no test"),
        ("(version 2)", "only version 1"),
        (r#"(test "A")"#, "checks nothing"),
        (r#"(test "A" (leagl "a1"))"#, "did you mean `legal`?"),
        (r#"(test "A" options:"Size/9" (goesOn))"#, "unknown option"),
        (r#"(test "A" mover:P3 (goesOn))"#, "no player 3"),
    ];
    for (tests, error) in cases {
        assert_contains(
            &Folder::new().with("game.lud", GAME).with("game.tests", tests).run("test game.lud").failed(1),
            error,
        );
    }
    assert_contains(&Folder::new().with("game.lud", GAME).run("test game.lud").failed(1), "there is no game.tests");
}

/// `editors/check` has the tests with a real client.
#[test]
fn lsp_outlives_bad_requests_and_stops_at_bad_framing() {
    let frame = |fields: &str| {
        let message = format!(r#"{{"jsonrpc":"2.0",{fields}}}"#);
        format!("Content-Length: {}\r\n\r\n{message}", message.len())
    };
    let messages = [
        r#""id":1,"method":"initialize","params":{"capabilities":{}}"#,
        r#""method":"initialized","params":{}"#,
        r#""method":"textDocument/didOpen","params":{}"#,
        r#""id":2,"method":"textDocument/hover","params":{}"#,
        r#""id":3,"method":"textDocument/unknown""#,
        r#""id":4,"method":"shutdown""#,
        r#""method":"exit""#,
    ];
    let replies = Folder::new().feed("lsp", messages.map(frame).concat()).ok();
    ["is not open", "is not supported", r#""id":4,"result":null"#]
        .into_iter()
        .for_each(|part| assert_contains(&replies, part));
    assert_contains(&Folder::new().feed("lsp", "hello\n").failed(1), "cannot read the editor's messages");
}

#[test]
fn completions_know_the_subcommands_and_their_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert_contains(&Folder::new().run(&format!("completions {shell}")).ok(), "playouts");
    }
}
