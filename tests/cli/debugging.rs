//! The rule debugger in `play`.

use crate::{Folder, GAME, assert_contains};

#[test]
fn questions_are_answered_between_moves() {
    let input = "why b2\n(count Pieces All)\na1\nwhy\na2\nb1\nc2\n";
    let run =
        Folder::new().with("game.lud", GAME).feed("play game.lud --agent human --agent human --debug", input).ok();
    assert_contains(&run, "b2 is not legal for P1.\n  line 6: `(sites Empty)` does not hold b2\n");
    assert_contains(&run, "(count Pieces All)\n1\n");
    assert_contains(&run, "a1 was legal.\n  line 6: `(move Add (to (sites Empty)))` makes it\n");
    assert_contains(&run, "line 7: `(if (is Line 3) (result Mover Win))` gave the result\n");
}

#[test]
fn hidden_cards_are_told_only_with_debug() {
    let ask = |flag: &str| {
        let input = "(= 1 (count Cards (zone \"Hand\" P2)))\nquit\n";
        Folder::new().feed(&format!("play kuhn-poker --seed 1 {flag}"), input).ok()
    };
    assert!(ask("").contains("could show hidden things") && !ask("").contains("True"));
    assert_contains(&ask("--debug"), "\nTrue\n");
}
