//! Ludemes that yield numbers, lists of numbers and ranges.

pub(crate) mod arithmetic;
pub(crate) mod bindings;
pub(crate) mod contents;
pub(crate) mod counts;
pub(crate) mod distance;
pub(crate) mod geometry;
pub(crate) mod group_sizes;
pub(crate) mod groups;
pub(crate) mod lists;
pub(crate) mod lookups;
pub(crate) mod progress;
pub(crate) mod ranges;
pub(crate) mod selection;
pub(crate) mod stored;
#[cfg(test)]
mod tests;
pub(crate) mod tracks;

family!(
    arithmetic,
    bindings,
    progress,
    stored,
    contents,
    counts,
    lookups,
    geometry,
    tracks,
    distance,
    group_sizes,
    lists,
    ranges,
);
