//! English draughts.

use ludii_rs::LoadedGame;

use super::{DRAW, FIRST_WINS, SECOND_WINS, assert_perft, assert_ranks};
use crate::table::{Table, edited};

fn position(start: &str, options: &[&str]) -> LoadedGame {
    let usual = r#"(place "Man1" ("DarkCellsNear" Bottom)) (place "Man2" ("DarkCellsNear" Top))"#;
    edited("english-draughts", &[(usual, start)], options)
}

#[test]
fn the_opening_has_its_published_perft() {
    assert_perft("english-draughts", &[7, 49, 302, 1_469, 7_361, 36_768, 179_740]);
}

#[test]
fn crowning_ends_a_chain_and_a_king_jumps_backward() {
    let start = r#"(place "Man1" {"B6"}) (place "Man2" {"C7" "E7" "H6"})"#;
    for (goal, ranks) in [("Goal/Standard", FIRST_WINS), ("Goal/Giveaway", SECOND_WINS)] {
        let game = position(start, &[goal]);
        let mut table = Table::new(&game, 0);
        table.play("b6d8 h6g5 d8f6 f6h4");
        assert_eq!(table.pieces(), [("h4".into(), "King1".into())]);
        assert_ranks(&table, ranks);
    }
}

#[test]
fn forty_king_moves_each_draw() {
    let game = position(r#"(place "King1" {"A1"}) (place "King2" {"H8"})"#, &[]);
    let mut table = Table::new(&game, 0);
    (0..20).for_each(|_| table.play("a1b2 h8g7 b2a1 g7h8"));
    assert_ranks(&table, DRAW);
}
