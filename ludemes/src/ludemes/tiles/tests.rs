use crate::testing::Table;

#[test]
fn a_large_piece_is_added_wherever_it_fits_and_covers_its_cells() {
    let table = Table::new(r#"(board (rectangle 1 4)) (tile "Bar" Each {F})"#, "", "(move Add (to (sites Empty)))");
    assert_eq!(table.moves(), "0 1 1 2 2 3");
    assert_eq!(table.clone().after("0").sites("(sites LargePiece at:0)"), [0, 1]);
    assert_eq!(table.after("0").moves(), "2 3");
}

#[test]
fn a_large_piece_may_move_onto_its_own_cells() {
    let equipment = r#"(board (rectangle 1 3)) (tile "Bar" Each {F} (move (from) (to (sites Empty))))"#;
    let table = Table::new(equipment, r#"(place "Bar1" 0 state:1)"#, "(forEach Piece)");
    assert_eq!(table.moves(), "0-1 0-1 0-2");
    assert_eq!(table.after("0-2").sites("(sites Empty)"), [0]);
}

#[test]
fn playable_cells_surround_the_pieces() {
    let table = Table::new("(boardless Square 5)", "", "(move Add (to (sites Playable)))");
    assert_eq!(table.moves(), "12");
    assert_eq!(table.after("12").moves(), "6 7 8 11 13 16 17 18");
}

#[test]
fn four_curves_close_a_loop() {
    let equipment = r#"(board (square 2)) (tile "Curve" {(path from:0 to:1 colour:1) (path from:2 to:3 colour:2)})"#;
    let curves = |last| {
        (0..)
            .zip([0, 6, 2, last])
            .map(|(site, rotation)| format!("(place \"Curve\" {site} rotation:{rotation})"))
            .collect::<String>()
    };
    let (closed, open) =
        (Table::new(equipment, &curves(4), "(move Pass)"), Table::new(equipment, &curves(0), "(move Pass)"));
    assert!(closed.holds("(and (is SidesMatch 3) (is Loop 1 0 path:True))"));
    assert!(!open.holds("(is SidesMatch 3)"));
    assert_eq!(closed.int("(pathExtent 1 0)"), 1);
}

#[test]
fn a_deal_gives_no_domino_twice() {
    let equipment = "(boardless Square 9) (hand Each size:3) (dominoes upTo:2)";
    let pieces = Table::new(equipment, "(deal Dominoes 3)", "(move Pass)").pieces();
    assert!(
        ["00", "01", "02", "11", "12", "22"].iter().all(|pips| pieces.contains(&format!("Domino{pips}"))),
        "{pieces}"
    );
    assert!(Table::new(equipment, "(deal Dominoes 4)", "(move Pass)").error().contains("too few dominoes"));
}

#[test]
fn the_bag_holds_the_dominoes_that_were_not_dealt() {
    let equipment = "(boardless Square 9) (hand Each size:3) (dominoes upTo:2)";
    let table = Table::new(equipment, "(deal Dominoes 2)", "(move Pass (then (take Domino)))");
    assert_eq!(table.int(r#"(count Pieces "Bag")"#), 2);
    assert_eq!(table.after("pass").int(r#"(count Pieces "Bag")"#), 1);
}
