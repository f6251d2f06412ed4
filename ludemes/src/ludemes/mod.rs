//! Every ludeme of the language, by family. To add one, declare it in a file that its family lists.

pub(crate) mod advice;
pub(crate) mod booleans;
pub(crate) mod cards;
pub(crate) mod control;
pub(crate) mod effects;
pub(crate) mod end;
pub(crate) mod equipment;
#[cfg(test)]
mod example;
pub(crate) mod graph;
pub(crate) mod ints;
pub(crate) mod movement;
pub(crate) mod puzzles;
#[cfg(test)]
mod quirks;
pub(crate) mod regions;
pub(crate) mod start;
pub(crate) mod structure;
pub(crate) mod tiles;

use crate::declare::Ludeme;

/// The name of each file of a family, and the ludemes that it declares.
type Files = &'static [(&'static str, &'static [Ludeme])];

/// Each family's title in the reference, and its files.
pub(crate) const FAMILIES: &[(&str, Files)] = &[
    ("Game structure", structure::FILES),
    ("Equipment", equipment::FILES),
    ("Board shapes", graph::FILES),
    ("Start rules", start::FILES),
    ("Moving pieces", movement::FILES),
    ("Combining moves", control::FILES),
    ("Effects", effects::FILES),
    ("End rules", end::FILES),
    ("Conditions", booleans::FILES),
    ("Numbers", ints::FILES),
    ("Regions and directions", regions::FILES),
    ("Tiles and dominoes", tiles::FILES),
    ("Deduction puzzles", puzzles::FILES),
    ("Cards", cards::FILES),
    ("Computer players", advice::FILES),
    #[cfg(test)]
    ("Examples", example::FILES),
];
