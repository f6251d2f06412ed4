//! Ludemes that yield true or false.

pub(crate) mod comparisons;
pub(crate) mod connections;
pub(crate) mod geometry;
mod group_marks;
pub(crate) mod history;
mod level_screen;
mod line_screen;
pub(crate) mod lines;
pub(crate) mod logic;
pub(crate) mod loops;
pub(crate) mod mobility;
pub(crate) mod occupancy;
pub(crate) mod paths;
pub(crate) mod players;
pub(crate) mod quantifiers;
mod stacked_lines;
mod subgraph;
#[cfg(test)]
mod tests;
pub(crate) mod trees;

family!(
    logic,
    comparisons,
    players,
    occupancy,
    quantifiers,
    mobility,
    history,
    lines,
    connections,
    loops,
    geometry,
    paths,
    trees,
);
