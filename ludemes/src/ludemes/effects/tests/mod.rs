mod bookkeeping;
mod captures;
mod pieces;
mod sowing;

use crate::testing::Table;

/// A board of five by five cells with each player's discs on some, where adding a disc has a consequence.
fn table(first: &str, second: &str, consequence: &str) -> Table {
    let place =
        |piece, sites: &str| if sites.is_empty() { String::new() } else { format!("(place \"{piece}\" {{{sites}}})") };
    Table::new(
        r#"(board (square 5)) (piece "Disc" Each (flips 0 1))"#,
        &(place("Disc1", first) + &place("Disc2", second)),
        &format!("(move Add (to (sites Empty)) (then {consequence}))"),
    )
}
