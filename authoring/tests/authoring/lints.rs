//! The warnings of likely mistakes.

use crate::{Read, texts};

const GAME: &str = r#"(game "Test" (players 2) (equipment {(board (square 3)) (piece "Disc" Each) })
    (rules (start {}) (play (move Add (to (sites Empty)))) (end (if (is Line 3) (result Mover Win)))))"#;

fn lints(edits: &[(&str, &str)], more: &str) -> Vec<String> {
    let text = edits.iter().fold(GAME.to_owned(), |text, (old, new)| text.replacen(old, new, 1)) + more;
    Read::new(&text).subject().lints().into_iter().map(|lint| lint.message).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn the_shipped_games_raise_none() {
    for (name, text) in texts("games", "lud") {
        assert_eq!(Read::new(&text).subject().lints(), [], "{name}");
    }
}

#[test]
fn a_define_is_unused_unless_some_option_leads_to_it() {
    let unused = lints(&[], r#"(define "Outer" "Inner") (define "Inner" 3)"#);
    assert_eq!(unused, ["the define \"Outer\" is never used", "the define \"Inner\" is never used"]);
    let option = r#"(define "Four" 4) (define "LineLong" 5) (define "LineShort" 3)
        (option "N" <N> args:{<n> <side>} {(item "A" <Short> <3> "") (item "B" <Long> <"Four"> "")})"#;
    assert_eq!(lints(&[("Line 3", r#"Line "Line<N:n>""#), ("square 3", "square <N:side>")], option), NONE);
}

#[test]
fn a_piece_has_to_come_from_somewhere() {
    let king = ("Each) ", r#"Each) (piece "King" Each)"#);
    assert_eq!(lints(&[king], ""), ["the piece \"King\" is never placed"]);
    assert_eq!(lints(&[king, ("{})", r#"{(place "King2" 0)})"#)], ""), NONE);
    assert_eq!(
        lints(&[king, ("(play ", r#"(play (or (move Promote 0 (piece "King") Mover) "#), (" (end", ") (end")], ""),
        NONE
    );
    assert_eq!(lints(&[king, ("Add", "Add (piece (+ 2 (mover)))")], ""), NONE);
    assert_eq!(lints(&[king, ("Add", r#"Add (piece (id "King" Mover))"#)], ""), ["the piece \"Disc\" is never placed"]);
    let option = r#"(option "K" <K> args:{<k>} {(item "No" <> "") (item "Yes" <(place "King1" 0)> "")})"#;
    assert_eq!(lints(&[king, ("{})", "{<K>})")], option), NONE);
}

#[test]
fn a_variable_has_to_be_set() {
    let read = ("Line 3", r#"Line (var "Lenght")"#);
    assert_eq!(
        lints(&[read, ("{})", r#"{(set Var "Length" 3)})"#)], ""),
        ["the variable \"Lenght\" is read but never set"]
    );
    assert_eq!(lints(&[read, ("{})", r#"{(set Var "Lenght" 3)})"#)], ""), NONE);
}

#[test]
fn a_game_needs_a_way_to_end() {
    for (old, new) in
        [("(is Line 3)", "False"), ("(is Line 3)", "(and (is Full) (> 1 2))"), (" (result Mover Win)", "")]
    {
        assert_eq!(lints(&[(old, new)], ""), ["this game has no way to end"]);
    }
    assert_eq!(lints(&[("(is Line 3)", "(or False (is Full))")], ""), NONE);
}
