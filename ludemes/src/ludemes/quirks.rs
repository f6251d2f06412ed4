//! Slips and oddities of other authors' games, each with the result that Ludii gives.

use crate::testing::Table;

const DISCS: &str = r#"(board (square 2)) (piece "Disc" Each)"#;
const PLACING: &str = "(move Add (to (sites Empty)))";

#[test]
fn words_may_begin_in_lower_case() {
    let table = Table::new(DISCS, "", "(move add (to (sites empty) if:true))").after("0");
    assert_eq!((table.moves(), table.int("(count Pieces next)")), ("1 2 3".into(), 1));
}

#[test]
fn a_call_of_a_missing_argument_vanishes() {
    let table = Table::of(&format!(
        r#"(define "Drop" (move Add (to (sites Empty)) (#1)))
            (game "Empty" (players 2) (equipment {{{DISCS}}}) (rules (play ("Drop")) (end (if (is Full) (result Mover Win)))))"#
    ));
    assert_eq!(table.moves(), "0 1 2 3");
}

#[test]
fn unknown_pieces_of_moves_and_coordinates_in_lists_are_warned_of() {
    for (start, play, moves, warning) in [
        ("", r#"(move Add (piece "Disk") (to 0))"#, "pass", r#"unknown piece "Disk""#),
        ("", r#"(or (move Add (to 0)) (move Promote 0 (piece "Discs") Mover))"#, "0", r#"unknown piece "Discs""#),
        (r#"(place "Disc1" {"A1" "Z9"})"#, PLACING, "1 2 3", r#"the board has no site "Z9""#),
    ] {
        let table = Table::new(DISCS, start, play);
        assert_eq!((table.moves().as_str(), table.position().0.warnings()[0].message.as_str()), (moves, warning));
    }
}

#[test]
fn a_loop_over_players_never_runs_its_then() {
    let table =
        Table::new(DISCS, "", "(move Add (to 0) (then (forEach Player (addScore Player 1) (then (addScore P1 10)))))");
    assert!(table.position().0.warnings()[0].message.contains("never run"));
    assert_eq!(table.after("0").int("(score P1)"), 1);
}

#[test]
fn a_large_piece_occupies_what_it_covers_only_where_the_board_is_named() {
    let table =
        Table::new(r#"(board (square 4)) (tile "Bar" Each {F} numSides:4)"#, r#"(place "Bar1" 0)"#, "(move Pass)");
    assert_eq!(table.sites("(sites Occupied by:All)"), [0]);
    assert_eq!(table.sites(r#"(sites Occupied by:P1 container:"Board")"#), [0, 4]);
}

#[test]
fn a_bare_slide_of_a_stack_is_a_decision() {
    assert_eq!(
        Table::new(DISCS, r#"(place Stack "Disc1" 0 count:2)"#, "(slide (from 0) stack:True)").moves(),
        "0-1 0-2 0-3"
    );
}

#[test]
fn piece_0_adds_only_to_a_pile() {
    let table = Table::new(DISCS, r#"(place "Disc1" 0 count:2)"#, "(move Add (piece (what at:3)) (to (sites {0 1})))");
    assert_eq!(table.after("1 0").pieces(), "0:Disc1*3");
}

#[test]
fn a_simulation_makes_all_its_moves_at_once() {
    let table = Table::of(
        r#"(game "Flicker" (players 0) (equipment {(board (square 2)) (piece "Disc" Shared)})
            (rules (start (place "Disc" 0))
                (play (forEach Site (sites Board) (if (is Empty (site)) (add (piece "Disc") (to (site))) (remove (site)))))
                (end (if (= (count Moves) 2) (result Mover Draw)))))"#,
    );
    assert_eq!(table.moves(), "other");
    let table = table.after("other");
    assert_eq!((table.pieces().as_str(), table.ranks()), ("1:Disc 2:Disc 3:Disc", None));
    assert!(table.after("other").ranks().is_some());
}
