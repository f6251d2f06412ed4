//! Ludemes that yield sets of sites, or directions.

pub(crate) mod around;
pub(crate) mod contents;
pub(crate) mod declared;
pub(crate) mod directions;
pub(crate) mod flood;
pub(crate) mod groups;
pub(crate) mod landmarks;
pub(crate) mod lines;
mod lowering;
pub(crate) mod moved;
pub(crate) mod occupied;
pub(crate) mod pyramid;
pub(crate) mod sets;
pub(crate) mod site_table;
pub(crate) mod walks;

family!(landmarks, contents, occupied, sets, declared, around, lines, walks, groups, moved, directions, pyramid);

#[cfg(test)]
fn square(size: usize, start: &str) -> crate::testing::Table {
    let equipment = format!(r#"(board (square {size})) (hand Each size:2) (piece "Pawn" Each) (piece "King" Each)"#);
    crate::testing::Table::new(&equipment, start, "(move Add (to (sites Empty)))")
}
