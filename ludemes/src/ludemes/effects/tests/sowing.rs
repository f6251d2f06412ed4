use crate::testing::Table;

/// A ring of as many holes as there are counts, where choosing a hole sows it.
fn ring(counts: &[i32], options: &str) -> Table {
    let start: String = (0..).zip(counts).map(|(site, count)| format!("(set Count {count} at:{site})")).collect();
    Table::new(
        &format!(r#"(board (rectangle 1 {}) (track "Ring" "0,E" loop:True)) (piece "Seed" Shared)"#, counts.len()),
        &start,
        &format!("(move Select (from (sites Board)) (then (sow {options})))"),
    )
}

/// The counts after the first hole is sown.
fn sown<const N: usize>(counts: [i32; N], options: &str) -> [i32; N] {
    let table = ring(&counts, options).after("0");
    std::array::from_fn(|site| table.int(&format!("(count at:{site})")))
}

#[test]
fn seeds_go_round_the_track() {
    assert_eq!(sown([5, 0, 0, 0], ""), [1, 2, 1, 1]);
    assert_eq!(sown([5, 0, 0, 0], "includeSelf:False"), [0, 2, 2, 1]);
    assert_eq!(sown([3, 0, 0, 0], "origin:True"), [1, 1, 1, 0]);
    assert_eq!(sown([5, 0, 0, 0], "numPerHole:2"), [0, 2, 2, 1]);
    assert_eq!(sown([5, 0, 0, 0], "count:2"), [3, 1, 1, 0]);
}

#[test]
fn skipping_reads_the_board_before_the_sowing() {
    assert_eq!(sown([4, 1, 0, 0], "skipIf:(is Occupied (to))"), [0, 1, 2, 2]);
}

#[test]
fn an_effect_sees_each_hole_and_the_seeds_in_hand() {
    let table = ring(&[3, 0, 0, 0], "sowEffect:(addScore Mover (* (to) (value)))").after("0");
    assert_eq!(table.int("(score P1)"), 3 + 2 * 2 + 3);
}

#[test]
fn captures_read_the_board_after_the_sowing() {
    let capture = |spread| format!("if:(= 2 (count at:(to))) apply:(remove (to)) {spread}");
    assert_eq!(sown([3, 0, 1, 1, 2], &capture("")), [0, 1, 2, 0, 2]);
    assert_eq!(sown([3, 0, 1, 1, 2], &capture("backtracking:True")), [0, 1, 0, 0, 2]);
    assert_eq!(sown([3, 0, 1, 1, 2], &capture("forward:True")), [0, 1, 2, 0, 0]);
    assert_eq!(sown([3, 0, 1, 0, 2], &capture("backtracking:True")), [0, 1, 2, 1, 2]);
}

#[test]
fn the_consequence_of_a_capture_sees_that_capture() {
    let table = ring(&[1, 1, 4], "apply:(remove (to) (then (addScore Mover (count in:(sites Board)))))").after("0");
    assert_eq!(table.int("(score P1)"), 4);
}

#[test]
fn a_hole_keeps_its_state() {
    let table = ring(&[1, 2, 0], "apply:(set State at:(to) 3)").after("1 0");
    assert_eq!([0, 1, 2].map(|site| table.int(&format!("(state at:{site})"))), [0, 0, 3]);
    assert_eq!(ring(&[2, 1, 1], "count:1 apply:(set State at:(from) 3)").after("0 2").int("(state at:0)"), 3);
}

#[test]
fn a_sowing_that_cannot_be_done_is_an_error() {
    assert_eq!(ring(&[1, 1], r#""Rung""#).error(), r#"unknown track "Rung""#);
    let open = r#"(board (rectangle 1 3) (track "Line" "0,E")) (piece "Seed" Shared)"#;
    let table = Table::new(open, "(set Count 5 at:0)", "(move Select (from 0) (then (sow)))");
    assert!(table.error().contains("sown past the end of the track"));
}

#[test]
fn a_hole_that_was_topped_up_never_counts_as_empty_again() {
    let emptied = |target| {
        let gather = format!("(fromTo (from 0) (to {target}) count:2 (then (remove (sites Board))))");
        let play = format!("(if (no Pieces All) (move Pass) (move Select (from 0) (then {gather})))");
        Table::new(r#"(board (rectangle 1 3)) (piece "Seed" Shared)"#, "(set Count 2 to:(sites {0 1}))", &play)
    };
    assert!(emptied(2).after("0").holds("(no Pieces All)"));
    assert!(!emptied(1).after("0").holds("(no Pieces All)"));
}
