//! Runs the examples in the documentation and in the comments of `std.def`.

use std::path::Path;

use ludii_rs::{Loader, Selection, Source};

use crate::invariants::check_with_each_option;

/// The `lud` blocks of a page that are whole games, each named after the line where it begins.
fn games_in(page: &Source) -> Vec<Source> {
    let (mut games, mut lines) = (Vec::new(), page.text().lines().zip(1..));
    while let Some((_, number)) = lines.find(|(line, _)| line.trim() == "```lud") {
        let block: Vec<_> = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```").collect();
        if block.iter().any(|line| line.starts_with("(game \"")) {
            games.push(Source::new(format!("{}:{number}", page.name()), block.join("\n")));
        }
    }
    games
}

#[test]
fn every_whole_game_in_the_documentation_keeps_the_invariants() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = Source::files_under(root.join("docs"), "md").unwrap();
    pages.extend(Some(root.join("README.md")).filter(|page| page.exists()));
    let games: Vec<_> = pages.iter().flat_map(|page| games_in(&Source::read(page).unwrap())).collect();
    assert!(games.iter().any(|game| game.name().contains("tutorial.md")), "the tutorial's games were not found");
    games.iter().for_each(check_with_each_option);
}

/// A game with the pieces, regions and defines that the examples name, and a gap for each of its parts.
const HOST: &str = r#"
    (define "Columns" 6)
    (define "PiecesOwnedBy" (count in:(sites #1)))
    (game "Host" $players $equipment (rules $start $play $end))"#;

/// The gaps and what fills them by default, each after any that mentions it.
const PARTS: [(&str, &str); 8] = [
    ("$players", "(players 2)"),
    (
        "$equipment",
        r#"(equipment {
            $board (hand Each) (hand Shared) $dice $pieces
            (regions "Home" P1 {0}) (regions "Home" P2 {1}) (regions "Rosettes" {2})})"#,
    ),
    ("$board", r#"(board (square 8) (track "Track" {0..7 End}))"#),
    ("$dice", "(dice num:2)"),
    (
        "$pieces",
        r#"(piece "Pawn" Each) (piece "King" Each) (piece "Queen" Each) (piece "Marker" Each)
           (piece "Soldier" Each) (piece "Counter" Each) (piece "DoubleCounter" Each)
           (cardType "Joker" copies:26)"#,
    ),
    ("$start", ""),
    ("$play", "(play (move Pass))"),
    ("$end", "(end (if (is Full) (result Mover Draw)))"),
];

/// The gaps where an example may belong, and what goes round it there. `@` stands for the example.
const PLACES: [(&str, &str); 15] = [
    ("$play", "(play @)"),
    ("$play", "(play (if @ (move Pass)))"),
    ("$play", "(play (move Pass @))"),
    ("$play", "(play (move Add (to @)))"),
    ("$play", "(play (move (from 0) @))"),
    ("$play", "(play (move Slide @))"),
    ("$play", "phases:{@}"),
    ("$end", "@"),
    ("$start", "@"),
    ("$start", "(start {@})"),
    ("$players", "@"),
    ("$board", "@"),
    ("$dice", "@"),
    ("$pieces", "@"),
    ("$equipment", "@"),
];

#[test]
fn the_example_of_every_ludemeplex_compiles() {
    let loader = Loader::new();
    let compiles_in = |example: &str, (gap, frame): (&str, &str)| {
        let text = PARTS.iter().fold(HOST.to_owned(), |text, &(part, default)| {
            text.replace(part, &if part == gap { frame.replace('@', example) } else { default.into() })
        });
        loader.load(&Source::new("host", text), &Selection::default()).is_ok()
    };
    let fits_somewhere = |example: &str| PLACES.iter().any(|&place| compiles_in(example, place));
    assert!(!fits_somewhere(r#"("StepToEmpty" Sideways)"#), "the host accepts a faulty call");

    let examples = loader.library().definitions().filter_map(|definition| definition.doc.split_once("Example: "));
    let examples: Vec<_> = examples.map(|(_, example)| example).collect();
    assert!(examples.len() >= 164);
    let faulty: Vec<_> = examples.into_iter().filter(|example| !fits_somewhere(example)).collect();
    assert!(faulty.is_empty(), "these compile nowhere in a game: {faulty:#?}");
}
