//! Tiles, dominoes, and tables without an edge to lay them on.

mod boardless;
pub(crate) mod dominoes;
pub(crate) mod large;
pub(crate) mod paths;
#[cfg(test)]
mod tests;

family!(large, paths, boardless, dominoes);
