use crate::prelude::*;
use crate::testing::Table;

fn table(board: &str) -> Table {
    Table::new(board, "", "(move Add (to (sites Empty)))")
}

/// The numbers of cells, edges and vertices.
fn counts(board: &str) -> [usize; 3] {
    let game = table(board).position().0;
    [SiteType::Cell, SiteType::Edge, SiteType::Vertex].map(|ty| game.equipment.board.count(ty))
}

#[test]
fn sizes_count_the_sites_that_are_played_on() {
    assert_eq!(counts("(board (rotate 45 (square 3)))"), [9, 24, 16]);
    assert_eq!(counts("(board (rotate 45 (square 3)) use:Vertex)"), [4, 12, 9]);
}

#[test]
fn sites_are_given_by_position_or_by_number() {
    assert_eq!(counts("(board (remove (square 2) vertices:{0}))"), [3, 10, 8]);
    assert_eq!(counts("(board (remove (square 2) vertices:{{0 0}}))"), [3, 10, 8]);
    assert_eq!(counts("(board (add (square 1) edges:{{0 3}}))"), [1, 5, 4]);
    assert_eq!(counts("(board (add (square 1) edges:{{{0 0} {0.5 -1}}}))"), [1, 5, 5]);
}

#[test]
fn coordinates_are_worked_out_as_fractions() {
    assert_eq!(counts("(board (merge (square 1) (shift (* 2 (/ 1 2)) (- (sqrt 4) 2) (square 1))))"), [2, 7, 6]);
}

#[test]
fn a_surakarta_board_marks_its_loops() {
    let game = table("(surakartaBoard (square 6))").position().0;
    let loops: Vec<u32> = game.equipment.tracks.iter().map(|track| track.bumps.iter().sum()).collect();
    assert_eq!(loops, [4; 4]);
}

#[test]
fn a_faulty_board_is_refused_with_its_cause() {
    let error = |graph: &str| table(&format!("(board {graph})")).error();
    assert_eq!(error("(square 100000)"), "the board is too large: it may have at most 32768 cells, edges or vertices");
    assert_eq!(error("(graph vertices:{{1}})"), "a point needs two or three numbers");
    assert_eq!(error("(remove (square 2) cells:{-1})"), "the number of a site cannot be negative");
    assert_eq!(error("(shift (sqrt -1) 0 (square 2))"), "`sqrt` has no finite result for these numbers");
    assert_eq!(error("(merge {})"), "`merge` needs at least one graph");
    let endless = format!("{}(square 100){}", "(trim ".repeat(30), ")".repeat(30));
    assert_eq!(error(&endless), "the steps that make this board draw more than 1000000 sites in all");
}
