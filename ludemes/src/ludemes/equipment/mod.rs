//! The board and what goes on it.

pub(crate) mod board;
pub(crate) mod containers;
pub(crate) mod items;
pub(crate) mod lookups;
pub(crate) mod pieces;

family!(items, board, containers, pieces, lookups);
