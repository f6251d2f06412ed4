//! Ludemes that combine, repeat or filter moves.

pub(crate) mod choice;
mod dice;
mod each_direction;
mod each_piece;
pub(crate) mod each_site;
mod each_value;
mod greatest;
mod naming;
mod sequence;

family!(choice, sequence, each_piece, each_site, each_direction, each_value, dice, greatest, naming);

#[cfg(test)]
fn playing(play: &str) -> crate::testing::Table {
    crate::testing::Table::new(r#"(board (square 2)) (piece "Disc" Each)"#, "", play)
}
