use crate::testing::Table;
use crate::{Game, MoveList, Random, State};

fn puzzle(equipment: &str, givens: &str, constraints: &str) -> Table {
    Table::of(&format!(
        r#"(game "Puzzle" (players 1) (equipment {{{equipment}}})
            (rules (start (set {{{givens}}})) (play (satisfy {{{constraints}}})) (end (if (is Solved) (result P1 Win)))))"#
    ))
}

/// Fills the site with the fewest values first, and backtracks. It gives the pieces of the solution, site by site.
fn solve(game: &Game, state: &State) -> Option<String> {
    let value = |slot| game.equipment.component(state.pieces.top(slot).what).name.to_string();
    if let Some(outcome) = game.outcome(state) {
        return outcome.is_winner(1).then(|| state.pieces.slots().map(value).collect());
    }
    let mut moves = MoveList::new();
    game.legal_moves(state, &mut moves).unwrap();
    let values_of = |site: u32| moves.iter().filter(move |chosen| chosen.listed.head.to == site as i32);
    let blank = state
        .pieces
        .slots()
        .filter(|&slot| state.pieces.top(slot).what == 0)
        .min_by_key(|slot| values_of(slot.0).count())?;
    values_of(blank.0).find_map(|chosen| {
        let mut next = state.clone();
        game.apply(&mut next, chosen, &mut Random::new(0)).unwrap();
        solve(game, &next)
    })
}

fn solution(table: &Table) -> Option<String> {
    let (game, state) = table.position();
    solve(&game, &state)
}

#[test]
fn a_small_sudoku_has_its_one_solution() {
    let equipment = "(board (square 4) (values Cell (range 1 4))) (regions {Rows Columns SubGrids})";
    let sudoku = puzzle(equipment, "{0 1} {6 1} {7 2} {9 3} {15 3} {2 3} {8 2}", "(all Different)");
    assert_eq!(solution(&sudoku).as_deref(), Some("1234341223414123"));
}

#[test]
fn given_values_stay_and_others_can_be_rubbed_out() {
    let row = puzzle("(board (rectangle 1 3) (values Cell (range 1 3))) (regions Rows)", "{0 1}", "(all Different)");
    assert_eq!(row.moves(), "1 1 2 2");
    assert_eq!(row.after("1").moves(), "1 1 2");
}

#[test]
fn hints_give_sums_and_inequalities() {
    let board = "(board (rectangle 1 3) (values Cell (range 1 3)))";
    let sums = puzzle(
        &format!("{board} (hints {{(hint {{0 1}} 5) (hint {{1 2}} 4)}}) (regions HintRegions)"),
        "",
        "(is Sum (hint)) (all Different)",
    );
    assert_eq!(solution(&sums).as_deref(), Some("231"));
    let order = puzzle(
        &format!("{board} (hints {{(hint {{2 0}}) (hint {{0 1}})}}) (regions Rows)"),
        "",
        "(forAll Hint (< (from) (to))) (all Different)",
    );
    assert_eq!(solution(&order).as_deref(), Some("231"));
}

#[test]
fn four_queens_fit_and_three_do_not() {
    let queens = |n| {
        let equipment = format!("(board (square {n}) (values Cell (range 0 1))) (regions AllDirections)");
        solution(&puzzle(&equipment, "", &format!("(is Count (sites Board) of:1 {n}) (all Different except:0)")))
    };
    assert_eq!(queens(4).map(|board| board.matches('1').count()), Some(4));
    assert_eq!(queens(3), None);
}

#[test]
fn three_zeros_are_a_line() {
    let row = puzzle("(board (rectangle 1 3) (values Cell (range 0 1)))", "{0 0} {1 0}", "(not (is Line 3))");
    assert_eq!(solution(&row).as_deref(), Some("001"));
}

#[test]
#[ignore = "needs LUDII_LIBRARY to name Ludii's folder of games"]
fn the_sudoku_of_the_library_is_solved() {
    let path = std::path::Path::new(&std::env::var("LUDII_LIBRARY").unwrap()).join("puzzle/deduction/Sudoku.lud");
    let digits = solution(&Table::of(&std::fs::read_to_string(path).unwrap())).unwrap().into_bytes();
    let groups = (0..9).flat_map(|n| {
        [0, 1, 2]
            .map(|kind| (0..9).map(move |i| [9 * n + i, 9 * i + n, n / 3 * 27 + n % 3 * 3 + i / 3 * 9 + i % 3][kind]))
    });
    for group in groups {
        let mut values: Vec<u8> = group.map(|site| digits[site]).collect();
        values.sort_unstable();
        assert_eq!(values, b"123456789");
    }
}

#[test]
fn complete_rows_have_to_differ_where_they_are_unique() {
    let rows = "(board (square 2) (values Cell (range 1 2))) (regions Rows)";
    let is_unique = |givens| puzzle(rows, givens, "(is Unique)").holds("(is Unique)");
    assert!(is_unique("{0 1} {1 2} {2 1}") && is_unique("{0 1} {1 2} {2 2} {3 1}"));
    assert!(!is_unique("{0 1} {1 2} {2 1} {3 2}"));
}
