//! The reports that authors get. Read a changed snapshot as they would.

use insta::assert_snapshot;

use crate::{Folder, assert_contains, edited};

/// What `check` says of a faulty description.
fn report(game: String) -> String {
    Folder::new().with("game.lud", game).run("check game.lud").failed(1)
}

/// What `bench` says of a description whose fault shows only in play.
fn fault(game: String) -> String {
    Folder::new().with("game.lud", game).run("bench game.lud --runs 1 --seed 1").failed(1)
}

#[test]
fn misspellings() {
    let slips = [("(sites", "(sitse"), ("Empty", "Emtpy"), ("Win", "Wins"), ("Line 3", "Line 3 exakt:True")];
    assert_snapshot!(slips.map(|(part, slip)| report(edited(part, slip))).concat());
}

#[test]
fn wrong_arguments() {
    let slips = [("(square 3)", "(square)"), ("(to (sites Empty))", "(sites Empty)"), ("Win", "Triumph")];
    assert_snapshot!(slips.map(|(part, slip)| report(edited(part, slip))).concat());
}

#[test]
fn a_fault_inside_a_define() {
    let define = "(define \"Finish\" (result #1 Wins))\n".to_owned();
    assert_snapshot!(report(define + &edited("(result Mover Win)", r#"("Finish" Mover)"#)));
}

#[test]
fn an_unclosed_bracket() {
    assert_snapshot!(report(edited("Empty))))", "Empty)))")));
}

#[test]
fn an_unknown_piece() {
    assert_snapshot!(report(edited("Disc2", "Disk2")));
}

#[test]
fn a_site_off_the_board() {
    assert_snapshot!(report(edited("4)", "9)")) + &report(edited("4)", r#"coord:"D1")"#)));
}

#[test]
fn dealing_more_cards_than_exist() {
    let cards = edited(r#"(board (square 3)) (piece "Disc" Each)"#, r#"("FrenchCards") (hand Each) (hand Shared)"#);
    let game = cards.replace(r#"(place "Disc2" 4)"#, "(deal 30)").replace("Add (to (sites Empty))", "Pass");
    assert_snapshot!(report(game));
}

#[test]
fn a_fault_in_play() {
    assert_snapshot!(fault(edited("(is Line 3)", "(= 1 (/ 1 (- (count Moves) 1)))")));
}

#[test]
fn a_recursive_define() {
    assert_snapshot!(report("(define \"Size\" (+ 1 \"Size\"))\n".to_owned() + &edited("square 3", r#"square "Size""#)));
}

#[test]
fn an_exploding_define() {
    let doubling = |level: u32| format!("(define \"D{level}\" (+ \"D{0}\" \"D{0}\"))\n", level - 1);
    let defines = "(define \"D0\" 1)\n".to_owned() + &(1..=40).map(doubling).collect::<String>();
    assert_snapshot!(report(defines + &edited("square 3", r#"square "D40""#)));
}

#[test]
fn deeply_nested_brackets() {
    assert_snapshot!(report(edited("(is Line 3)", &("(not ".repeat(100_000) + "True" + &")".repeat(100_000)))));
}

#[test]
fn nesting_just_within_the_limit_is_played() {
    let game = edited("(is Line 3)", &("(not ".repeat(190) + "(is Line 3)" + &")".repeat(190)));
    assert_contains(&Folder::new().with("game.lud", game).run("play game.lud").ok(), "Game over");
}

#[test]
fn a_huge_board() {
    assert_snapshot!(report(edited("square 3", "square 100000")));
}

#[test]
fn an_endless_loop() {
    assert_snapshot!(fault(edited("Empty))", "Empty)) (then (while True (set Var 1)))")));
}

#[test]
fn a_file_that_is_too_large_or_not_text() {
    assert_contains(&report(" ".repeat(5 << 20)), "larger than the limit of 4 MiB");
    assert_contains(&report("\u{7f}ELF\0\0\0\u{1}\u{2}\0\0\0\0\u{3}".into()), "game.lud");
}
