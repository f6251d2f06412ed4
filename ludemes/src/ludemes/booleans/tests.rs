use crate::testing::Table;

/// A board on which a player adds discs until passing.
fn placing(board: &str, keys: &str) -> Table {
    let equipment =
        format!(r#"(board {board}) (piece "Disc" Each) (regions P1 {{(sites {{0 1 2}}) (sites {{6 7 8}})}})"#);
    Table::new(&equipment, "", "(or (move Add (to (sites Empty)) (then (moveAgain))) (move Pass))").after(keys)
}

/// The complete graph on five vertices, on which the first player has claimed some edges.
fn claiming(edges: &[[u32; 2]]) -> Table {
    let pairs: Vec<_> = (0..5).flat_map(|low| (low + 1..5).map(move |high| [low, high])).collect();
    let list: String = pairs.iter().map(|[low, high]| format!("{{{low} {high}}} ")).collect();
    let board = format!("(graph vertices:{{{{0 0}} {{4 0}} {{5 3}} {{2 5}} {{-1 3}}}} edges:{{{list}}}) use:Edge");
    let number = |edge| pairs.iter().position(|pair| pair == edge).expect("the edge exists").to_string();
    placing(&board, &edges.iter().map(number).collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn check(table: &Table, holding: &[&str], failing: &[&str]) {
    for condition in holding {
        assert!(table.holds(condition), "{condition} should hold");
    }
    for condition in failing {
        assert!(!table.holds(condition), "{condition} should fail");
    }
}

#[test]
fn simplified_logic_keeps_its_meaning() {
    check(
        &placing("(square 3)", "4"),
        &[
            "(and {True (is Empty 0) (and (is Empty 1) True)})",
            "(or (is Empty 4) True)",
            "(and {})",
            "(not (< (mover) 1))",
        ],
        &["(or {False (is Empty 4)})", "(if (is Empty 4) True)", "(xor (is Empty 0) True)", "(not (not (is Empty 4)))"],
    );
}

#[test]
fn off_is_neither_empty_nor_occupied() {
    check(&placing("(square 3)", "4"), &["(is Occupied 4)"], &["(is Empty Off)", "(is Occupied Off)", "(is Empty 9)"]);
}

#[test]
fn shared_is_an_enemy_and_neutral_is_not() {
    check(
        &placing("(square 3)", ""),
        &["(is Enemy Shared)", "(is Friend P1)"],
        &["(is Enemy Neutral)", "(is Enemy P1)"],
    );
}

#[test]
fn pieces_are_looked_for_by_owner_name_and_place() {
    check(
        &placing("(square 3)", "4"),
        &["(no Pieces Enemy)", r#"(no Pieces "Disc2")"#, "(no Pieces in:(sites {0 1}))", "(is Within 1 at:4)"],
        &["(no Pieces)", r#"(no Pieces P1 "Disc")"#, "(is Within 2 at:4)", "(is Full)", "(is Target {1 1} {3 4})"],
    );
    check(&placing("(square 2)", "0 1 pass 2 3"), &["(is Full)", "(is Target {1 1 2 2})"], &["(no Pieces P2)"]);
}

#[test]
fn quantifiers_bind_each_member() {
    check(
        &placing("(square 3)", "0 1 8"),
        &[
            "(all Sites (sites {0 1}) if:(is Occupied (site)))",
            "(all Different (sites {1 2}) if:True)",
            "(is In {1 2} {2 3 1})",
        ],
        &["(all Sites (sites {1 2}) if:(is Occupied (site)))", "(all Different (sites {0 1}) if:True)"],
    );
    check(
        &placing("(square 3)", "0 1 8"),
        &["(all Groups if:(xor (is In {0 1} (sites)) (is In 8 (sites))))"],
        &["(all Groups if:(is In 0 (sites)))"],
    );
}

#[test]
fn lines_run_both_ways_from_the_last_move() {
    check(
        &placing("(square 5)", "0 6 18 12"),
        &["(is Line 3)", "(is Line 4 exact:True)", "(is Line 4 P1)", "(is Line 5 N through:4)"],
        &[
            "(is Line 5)",
            "(is Line 3 exact:True)",
            "(is Line 2 Orthogonal)",
            "(is Line 4 if:(!= (to) 6))",
            "(is Line 3 P2)",
        ],
    );
    check(&placing("(square 5)", "0 2 4"), &["(is Line 3 contiguous:False)"], &["(is Line 2)"]);
}

#[test]
fn a_line_may_span_several_words_of_the_board() {
    check(&placing("(square 19)", "60 80 100 140 160 120"), &["(is Line 6)", "(is Line 5)"], &["(is Line 7)"]);
}

#[test]
fn lines_by_level_run_upright_and_aslant() {
    let play = "(or (move Add (to (sites {0 1 2})) stack:True (then (moveAgain))) (move Pass))";
    let columns = Table::new(r#"(board (rectangle 1 3)) (piece "Disc" Each)"#, "", play);
    check(&columns.clone().after("1 1 1"), &["(is Line 3 byLevel:True)"], &["(is Line 4 byLevel:True)"]);
    check(&columns.clone().after("1 2 2 pass 0 2 1"), &["(is Line 3 byLevel:True)"], &[]);
    check(&columns.after("1 2 pass 0 2 1"), &["(is Line 3 top:True)"], &["(is Line 3 byLevel:True)"]);
}

#[test]
fn a_group_links_the_regions_that_it_touches() {
    check(
        &placing("(square 3)", "0 7 4"),
        &["(is Connected P1)", "(is Connected 3 Sides)"],
        &["(is Connected Orthogonal P1)", "(is Connected Sides)", "(is Connected 2 Corners)", "(is Connected at:1 P1)"],
    );
    check(&placing("(square 3)", "8 pass 0 7 4"), &[], &["(is Connected P1)", "(is Blocked P1)"]);
    check(&placing("(square 3)", "8 pass 3 4 5"), &["(is Blocked P1)"], &[]);
}

#[test]
fn links_are_found_on_boards_of_every_size() {
    for side in [8, 11, 13, 19, 23] {
        let column: Vec<_> = (0..side).rev().map(|row| (row * side + 2).to_string()).collect();
        let condition = ["(is Connected 2 Sides)"];
        check(&placing(&format!("(square {side})"), &column.join(" ")), &condition, &[]);
        check(&placing(&format!("(square {side})"), &column[1..].join(" ")), &[], &condition);
    }
}

#[test]
fn a_ring_encloses_empty_sites_enemies_or_one_of_its_own() {
    let ring = |before: &str| placing("(hex 3)", &format!("{before} 4 5 8 10 13 14"));
    check(&ring(""), &["(is Loop)"], &["(is Loop surround:P2)", "(is Loop 2)"]);
    check(&ring("9"), &["(is Loop)"], &[]);
    check(&ring("0 pass 9 pass"), &["(is Loop surround:P2)"], &[]);
    check(&placing("(hex 3)", "4 5 8 10 13"), &[], &["(is Loop)"]);
}

#[test]
fn a_threat_is_an_opponents_move_to_the_piece() {
    let equipment =
        r#"(board (square 3)) (piece "Rook" Each (move Slide Orthogonal (to if:(is Enemy (who at:(to))))))"#;
    let play = "(if (no Pieces Mover) (move Add (to (sites Empty))) (forEach Piece))";
    let table = Table::new(equipment, "", play);
    check(&table.clone().after("0 2"), &["(is Threatened 1)", "(is Threatened)", "(is Threatened at:2)"], &[]);
    check(
        &table.after("0 5"),
        &["(is Threatened 1 at:3)", "(and (is Threatened 1 at:3) (is Empty 3))"],
        &["(is Threatened 1)", "(is Threatened)", "(is Threatened 1 at:1)"],
    );
}

#[test]
fn a_move_of_lower_priority_is_no_threat() {
    let equipment = r#"(board (square 3)) (piece "Pawn" Each (move Step Orthogonal (to if:(is Empty (to)))))
        (piece "Rook" Each (move Slide Orthogonal (to if:(is Enemy (who at:(to))))))"#;
    let play = r#"(priority (forEach Piece "Pawn") (forEach Piece "Rook"))"#;
    let with = |pawn| Table::new(equipment, &format!(r#"(place "Rook1" 0) (place "Rook2" 2) {pawn}"#), play);
    assert!(with("").holds(r#"(is Threatened (id "Rook1"))"#));
    assert!(!with(r#"(place "Pawn2" 8)"#).holds(r#"(is Threatened (id "Rook1"))"#));
}

#[test]
fn history_is_kept_for_the_rules_that_ask() {
    check(&placing("(square 3)", "4 5"), &["(is Visited 4)", "(is Prev Mover)"], &["(is Visited 0)", "(was Pass)"]);
    check(&placing("(square 3)", "4 pass"), &["(was Pass)", "(is Repeat)"], &["(is Visited 4)", "(is Prev Mover)"]);
    let passing = |passes| {
        let rules = "(rules (play (move Pass)) (end (if (and (is Cycle) (all Passed)) (result P1 Win))))";
        let game = format!(r#"(game "Idle" (players 2) (equipment {{(board (square 2))}}) {rules})"#);
        Table::of(&game).after(&"pass ".repeat(passes)).ranks()
    };
    assert_eq!((passing(12), passing(13)), (None, Some(vec![1.0, 2.0])));
}

#[test]
fn a_pattern_may_face_any_way() {
    check(
        &placing("(square 3)", "0 1 3 4"),
        &["(is Pattern {F R F R F})", "(is Pattern {F} from:1 whats:{1 0})", "(is Related Diagonal 0 4)"],
        &["(is Pattern {F F})", "(is Pattern {F} from:8)", "(is Related Orthogonal 0 4)"],
    );
}

#[test]
fn edges_form_paths_cycles_and_trees() {
    let (path, cycle) = ("(is Path Edge P1 length:(exact 3))", "(is Path Edge P1 length:(exact 3) closed:True)");
    check(&claiming(&[[0, 1], [2, 3], [1, 2]]), &[path, "(is Tree P1)"], &[cycle, "(is SpanningTree P1)"]);
    check(&claiming(&[[0, 1], [0, 2], [1, 2]]), &[cycle], &[path, "(is Tree P1)", "(is RegularGraph P1)"]);
    check(&claiming(&[[0, 1], [0, 2], [0, 3], [3, 4]]), &["(is SpanningTree P1)", "(is CaterpillarTree P1)"], &[path]);
    check(
        &claiming(&[[0, 1], [1, 2], [2, 3], [3, 4], [0, 4]]),
        &["(is RegularGraph Neutral k:2)", "(is RegularGraph P1 even:True)"],
        &[cycle, "(is RegularGraph P1 odd:True)"],
    );
}

#[test]
fn a_question_that_the_equipment_cannot_answer_is_an_error() {
    let asking = |condition| {
        Table::new(r#"(board (square 3)) (piece "Disc" Each)"#, "", &format!("(if {condition} (move Pass))")).error()
    };
    assert_eq!(asking("(all DiceUsed)"), "`all DiceUsed` needs `(dice …)` in the equipment");
    assert_eq!(asking("(is Connected Mover)"), "`is Connected` has no regions to link");
}

#[test]
fn a_question_about_an_unknown_piece_is_a_warning() {
    let table = Table::new(r#"(board (square 3)) (piece "Disc" Each)"#, "", r#"(if (no Pieces "Disk") (move Pass))"#);
    let game = table.position().0;
    let warnings: Vec<_> = game.warnings().iter().map(|warning| warning.message.as_str()).collect();
    assert_eq!(warnings, [r#"unknown piece "Disk""#]);
}
