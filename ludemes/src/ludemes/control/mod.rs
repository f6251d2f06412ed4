//! Ludemes that combine, repeat or filter moves.

mod choice;
mod dice;
mod each_piece;
pub(crate) mod each_site;
mod each_value;
mod greatest;
mod sequence;

family!(choice, sequence, each_piece, each_site, each_value, dice, greatest);
