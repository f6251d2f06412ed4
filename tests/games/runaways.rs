//! Any description finishes, or stops with an error at its rule.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ludii_lang::cancellation::Cancellation;
use ludii_rs::{LoadedGame, Loader, MoveList, Random, Report, Selection, Source};

/// The parts of a description, a line each.
const LINES: [&str; 7] = ["define", "game", "board", "equipment", "meta", "start", "play"];

const COPIES: &str = r#"(define "4" #1 #2 #1 #2 #1 #2 #1 #2) (define "16" ("4" ("4" #1 #2)))
    (define "256" ("16" ("16" #1 #2))) (define "4096" ("16" ("256" #1 #2))) (define "65536" ("256" ("256" #1 #2)))"#;

/// A game with the parts that are given as lines such as `board: (square 9)`.
fn description(parts: &str) -> String {
    let parts: HashMap<_, _> = parts.lines().filter_map(|line| line.split_once(": ")).collect();
    let part = |name, default| parts.get(name).copied().unwrap_or(default);
    let play = match (parts.get("test"), parts.get("effect")) {
        (Some(test), _) => format!("(forEach Value min:1 max:2000000000 (if {test} (move Pass)))"),
        (_, Some(effect)) => format!("(move Pass (then (steps while:True {{{effect}}})))"),
        _ => part("play", "(move Pass)").into(),
    };
    let (board, equipment) = (part("board", "(square 3)"), part("equipment", ""));
    let (meta, start) = (part("meta", ""), part("start", ""));
    format!(
        r#"(define "Double" (regions #1 (union {{("256" (sites #2))}})))
        (game "Runaway" (players 2)
            (equipment {{(board {board})
                {equipment} (piece "Disc" Each)}})
            (rules (meta {{{meta}}})
                (start {{{start}}})
                (play {play}) (end (if True (result Mover Win)))))
        {COPIES}"#
    )
}

fn load(text: String) -> Result<LoadedGame, Report> {
    Loader::new().load(&Source::new("runaway.lud", text), &Selection::default())
}

/// Compiles a game and makes its first move, once from a list and once in a playout.
fn play(text: String) -> Result<(), Report> {
    let (game, mut random, mut moves) = (load(text)?, Random::new(1), MoveList::new());
    game.layout()?;
    let played = game.start(&mut random).and_then(|opening| {
        game.legal_moves(&opening, &mut moves)?;
        game.apply(&mut opening.clone(), moves.get(0).unwrap(), &mut random)?;
        game.playout(&mut opening.clone(), &mut random)
    });
    played.map_err(|fault| game.report(&fault))
}

fn first_error(report: &Report) -> (usize, String) {
    report.diagnostics().map(|(error, location)| (location.line, error.message.clone())).next().unwrap()
}

#[test]
fn a_runaway_stops_at_its_rule() {
    for case in include_str!("runaways.txt").replace('\r', "").split("\n\n").skip(1) {
        let (part, words) = case.trim_end().rsplit_once("fails: ").unwrap().1.split_once(": ").unwrap();
        let (line, message) = first_error(&play(description(case)).expect_err(case));
        assert!(LINES.get(line - 1) == Some(&part) && message.contains(words), "{case}\nline {line}: {message}");
    }
}

#[test]
fn regions_cannot_nest_without_end() {
    let chain = (0..400).map(|nth| format!(r#"(regions "R{}" (expand (sites "R{nth}")))"#, nth + 1));
    for regions in [chain.clone().collect::<String>(), chain.rev().collect()] {
        let text = description(&format!(r#"equipment: (regions "R0" (sites Empty)) {regions}"#));
        assert!(first_error(&play(text).unwrap_err()).1.contains("nests more than"));
    }
}

#[test]
fn tables_that_only_make_play_faster_are_left_out_when_they_are_too_large() {
    let slide = "board: (rectangle 1 10000)\nstart: (place \"Disc1\" 0)\nplay: (forEach Piece (move Slide))";
    let steps =
        "board: (square 127)\nstart: (place \"Disc1\" 0)\nplay: (forEach Piece (or {(\"4096\" (move Step (to)))}))";
    let sets = "board: (square 127)\nstart: (place \"Disc1\" 0)\n\
        play: (move Add (to (union {(\"256\" (sites Incident Cell of:Cell at:(last To)))})))";
    for (parts, count) in [(slide, 9_999), (steps, 3 * 4_096), (sets, 2)] {
        let (game, mut random, mut moves) = (load(description(parts)).unwrap(), Random::new(1), MoveList::new());
        let mut state = game.start(&mut random).unwrap();
        game.legal_moves(&state, &mut moves).unwrap();
        game.playout(&mut state, &mut random).unwrap();
        assert_eq!((moves.len(), game.moves_made(&state)), (count, 1));
    }
}

#[test]
fn a_track_may_name_any_number() {
    let parts = "board: (square 3) {(track \"Far\" {0 1 2000000000})}\nstart: (place \"Disc1\" 0)\nplay: (sow 0)";
    play(description(parts)).unwrap();
}

#[test]
fn cancelled_work_stops_while_compiling_and_within_a_rule() {
    let (cancellation, game) =
        (Cancellation::default(), load(description("test: (< 9 (value Random (range 1 6)))")).unwrap());
    let is_stopped = |work: &mut dyn FnMut()| catch_unwind(AssertUnwindSafe(|| cancellation.run(work))).is_err();
    assert!(!is_stopped(&mut || drop(load(description("")))));

    /// Cancels the work when the rule is under way.
    struct Canceller<'a>(&'a Cancellation);
    impl ludii_rs::Chance for Canceller<'_> {
        fn below(&mut self, _: u32) -> u32 {
            self.0.cancel();
            0
        }
    }
    assert!(is_stopped(&mut || drop(game.start(&mut Canceller(&cancellation)))));
    assert!(is_stopped(&mut || drop(load(description("")))));
}
