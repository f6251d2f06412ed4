use super::table;
use crate::testing::Table;

const SECOND: &str = "(sites Occupied by:P2)";
const NONE: [i32; 0] = [];

fn survivors(first: &str, second: &str, capture: &str, moves: &str) -> Vec<i32> {
    table(first, second, capture).after(moves).sites(SECOND)
}

#[test]
fn custodial_takes_runs_that_end_at_a_friend() {
    assert_eq!(survivors("3 10", "1 2 5 6 12", "(custodial)", "0"), [6, 12]);
    assert_eq!(survivors("3 10", "1 2 5", "(custodial (between (max 1)))", "0"), [1, 2]);
    assert_eq!(survivors("3 10", "1 2 5", "(custodial (between (exact 2)))", "0"), [5]);
}

#[test]
fn custodial_asks_about_the_edge_only_for_long_runs() {
    assert_eq!(survivors("", "4", "(custodial (to if:(= (to) Off)))", "3"), NONE);
    assert_eq!(survivors("", "4", "(custodial (between (max 1)) (to if:(= (to) Off)))", "3"), [4]);
}

#[test]
fn intervene_needs_prey_on_both_sides() {
    assert_eq!(survivors("", "7 10 11 13", "(intervene)", "12"), [7, 10]);
    assert_eq!(survivors("", "10 11 13", "(intervene (between (range 1 2)))", "12"), NONE);
}

#[test]
fn directional_stops_at_a_gap() {
    assert_eq!(survivors("", "1 2 4 5", "(directional E)", "0"), [4, 5]);
}

#[test]
fn surround_counts_the_open_sides() {
    let surround = |options| format!("(surround (from (last To)) Orthogonal {options})");
    assert_eq!(survivors("7 11 13", "12", &surround(""), "17"), NONE);
    assert_eq!(survivors("7 11", "12", &surround(""), "17"), [12]);
    assert_eq!(survivors("7 11", "12", &surround("except:1"), "17"), NONE);
    assert_eq!(survivors("7 11 13", "12", &surround(r#"with:(piece "Disc2")"#), "17"), [12]);
}

#[test]
fn enclose_takes_only_groups_without_liberties() {
    assert_eq!(survivors("5 6", "0 1 3", "(enclose Orthogonal)", "2"), [3]);
    assert_eq!(survivors("5", "0 1", "(enclose Orthogonal)", "2"), [0, 1]);
    assert_eq!(survivors("5 7 11", "0 1", "(enclose Orthogonal numException:1)", "2"), NONE);
}

#[test]
fn enclose_takes_a_group_once_however_often_it_is_touched() {
    let count = "(enclose Orthogonal (between (apply (addScore Mover 1))))";
    assert_eq!(table("2 10", "0 1 5", count).after("6").int("(score P1)"), 3);
}

#[test]
fn enclosing_empty_sites_needs_one_chain_around_them() {
    let count =
        "(enclose Orthogonal (between if:(and (is Empty (between)) (< (between) 2)) (apply (addScore Mover 1))))";
    assert_eq!(table("5", "", count).after("1").int("(score P1)"), 1);
    // The walk around site 1 starts in the middle of the wall, and never gets back to its other end.
    assert_eq!(table("0 2", "", count).after("6").int("(score P1)"), 0);
    assert_eq!(
        table("0 2", "", &count.replace("(is Empty (between))", "(= (between) 1)")).after("6").int("(score P1)"),
        1
    );
}

#[test]
fn a_capture_starts_from_one_site() {
    let table = Table::new(r#"(board (square 3)) (piece "Disc" Each)"#, "", "(custodial (from (sites Empty)))");
    assert_eq!(table.error(), "`custodial` starts from one site, not from a region");
}
