//! The classics against published counts, and against positions whose answer follows from their rules.

mod backgammon;
mod chess;
mod draughts;
mod lines;
mod oware;

use crate::table::{Table, edited, load};

const FIRST_WINS: [f64; 2] = [1.0, 2.0];
const SECOND_WINS: [f64; 2] = [2.0, 1.0];
const DRAW: [f64; 2] = [1.5, 1.5];

#[track_caller]
fn assert_perft(name: &str, expected: &[usize]) {
    let game = load(name, &[]);
    let found: Vec<_> = (1..=expected.len()).map(|depth| Table::new(&game, 0).perft(depth)).collect();
    assert_eq!(found, expected);
}

#[track_caller]
fn assert_ranks(table: &Table, expected: [f64; 2]) {
    assert_eq!(table.ranks(), Some(expected.to_vec()));
}

#[test]
fn reversi_has_its_published_perft() {
    assert_perft("reversi", &[4, 12, 56, 244, 1_396, 8_200, 55_092]);
}

#[test]
fn reversi_ends_when_neither_can_move() {
    for (winner, ranks) in [("Winner/Most Discs", FIRST_WINS), ("Winner/Fewest Discs", SECOND_WINS)] {
        let game = load("reversi", &[winner]);
        let mut table = Table::new(&game, 0);
        // The shortest game, with the rows counted from the bottom.
        table.play("e3 f5 e6 f3 g4 d3 e2 f4 c4");
        assert_eq!(table.observe().scores, Some(vec![13, 0]));
        assert_ranks(&table, ranks);
    }
}

#[test]
fn breakthrough_has_its_published_perft() {
    assert_perft("breakthrough", &[22, 484, 11_132]);
}

#[test]
fn breakthrough_pawns_capture_only_diagonally_and_win_on_the_far_row() {
    let game = load("breakthrough", &["Board Size/6x6"]);
    let mut table = Table::new(&game, 0);
    table.play("a2a3 f5f4 a3a4 f4f3");
    assert!(!table.choices().contains(&"a4a5".into()));
    table.play("a4b5 f3e2 b5a6");
    assert_ranks(&table, FIRST_WINS);
}

#[test]
fn amazons_has_2176_opening_turns() {
    assert_perft("amazons", &[2_176]);
}

#[test]
fn an_amazon_that_is_walled_in_loses() {
    let start = r#"(place "Queen1" {"C3"}) (place "Queen2" {"A1"}) (place "Dot0" {"A2" "B1"})"#;
    let game = edited("amazons", &[(r#"(place "Queen1" <Board:white>) (place "Queen2" <Board:black>)"#, start)], &[]);
    let mut table = Table::new(&game, 0);
    table.play("c3d4 b2");
    assert_ranks(&table, FIRST_WINS);
}
