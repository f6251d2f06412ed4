use super::table;
use crate::testing::Table;

const DISCS: &str = r#"(board (square 3)) (piece "Disc" Each (flips 0 1))"#;

#[test]
fn marks_are_set_unless_they_are_negative() {
    let table = table("", "", "(and {(set State at:0 2) (set Value at:0 7) (set Value at:0 -5) (set Count at:0 3)})");
    assert_eq!(
        ["state", "value Piece", "count"].map(|mark| table.clone().after("0").int(&format!("({mark} at:0)"))),
        [2, 7, 3]
    );
}

#[test]
fn rotations_wrap_round() {
    let turn = |options| Table::new(DISCS, r#"(place "Disc1" 4)"#, &format!("(move Set Rotation (to 4) {options})"));
    assert_eq!(turn("{2 3}").moves(), "4 4 4 4");
    assert_eq!(turn("next:False").after("4").int("(rotation at:4)"), 7);
    assert_eq!(turn("previous:False").after("4 4 4 4 4 4 4 4 4").int("(rotation at:4)"), 1);
}

#[test]
fn flipping_turns_a_piece_or_a_whole_stack_over() {
    assert_eq!(table("0", "", "(flip 0)").after("1").int("(state at:0)"), 1);
    assert_eq!(table("0", "", "(flip 0)").after("1 2").int("(state at:0)"), 0);
    let start = r#"(place Stack items:{"Disc1" "Disc1" "Disc2"} 0)"#;
    let stack = Table::new(DISCS, start, "(move Select (from 0) (then (flip 0)))").after("0");
    assert_eq!((stack.pieces().as_str(), stack.int("(state at:0)")), ("0:Disc2,Disc1,Disc1", 1));
}

#[test]
fn attract_closes_gaps_and_push_stops_at_one() {
    assert_eq!(table("4", "2", "(attract E)").after("0").pieces(), "0:Disc1 1:Disc2 2:Disc1");
    assert_eq!(table("4", "1", "(push E)").after("0").pieces(), "1:Disc1 2:Disc2 4:Disc1");
    assert_eq!(table("", "4", "(push E)").after("3").pieces(), "4:Disc1");
}

#[test]
fn pieces_change_places_and_hands() {
    assert_eq!(table("", "4", "(swap Pieces (last To) 4)").after("0").pieces(), "0:Disc2 4:Disc1");
    assert_eq!(table("", "3 4", "(take Control of:Next by:Mover at:4)").after("0").pieces(), "0:Disc1 3:Disc2 4:Disc1");
}

#[test]
fn a_claim_on_one_site_evaluates_its_consequence_first() {
    let claim = |to| Table::new(DISCS, "", &format!("(move Claim (to {to}) (then (addScore Mover (count at:4))))"));
    assert_eq!(claim("(sites Empty)").after("4").int("(score P1)"), 1);
    assert_eq!(claim("4").after("4").int("(score P1)"), 0);
    assert_eq!(claim("4").after("4").pieces(), "4:Disc1");
}
