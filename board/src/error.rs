//! What can go wrong while building a board, and the limits on its size.

use std::ops::RangeInclusive;

/// The most cells that a board may have, and likewise the most edges and the most vertices.
pub const MAX_SITES: usize = 32_768;

/// The most edges, and the most cells, that may meet at one vertex.
pub const MAX_DEGREE: usize = 128;

/// The most vertices that may lie within one unit square of the drawing.
pub const MAX_DENSITY: usize = 2_048;

/// The greatest distance from the origin, along any axis, at which a vertex may lie.
pub const MAX_COORDINATE: f64 = 100_000.0;

/// Why a board or a track cannot be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The board would pass [`MAX_SITES`].
    #[error("the board is too large: it may have at most {MAX_SITES} cells, edges or vertices")]
    TooLarge,
    /// A vertex would pass [`MAX_DEGREE`].
    #[error("more than {MAX_DEGREE} edges or cells meet at one vertex of the board")]
    TooCrowded,
    /// A part of the drawing would pass [`MAX_DENSITY`].
    #[error("more than {MAX_DENSITY} vertices of the board lie within one unit square")]
    TooDense,
    /// A point would pass [`MAX_COORDINATE`], or is not a number.
    #[error("a coordinate is not a number between -{MAX_COORDINATE} and {MAX_COORDINATE}")]
    BadCoordinate,
    /// A size is below what its generator needs.
    #[error("{what} must be at least {least}, but is {found}")]
    TooSmall {
        /// The parameter at fault.
        what: &'static str,
        /// Its smallest useful value.
        least: i32,
        /// The value given.
        found: i32,
    },
    /// The arguments make no sense together.
    #[error("{0}")]
    Meaningless(&'static str),
    /// The finished board has no vertex.
    #[error("the board has no sites")]
    Empty,
    /// A step in a track's description cannot be followed.
    #[error("the track step \"{}\" {problem}", .step.escape_debug())]
    BadTrackStep {
        /// The step as written.
        step: String,
        /// What is wrong with it.
        problem: &'static str,
    },
}

pub(crate) type Result<T> = std::result::Result<T, BoardError>;

/// Checks one dimension of a generator. What passes is small enough for a product of two, or a
/// small multiple of one, to fit an `i32`.
pub(crate) fn dimension(what: &'static str, least: i32, found: i32) -> Result<i32> {
    if found < least {
        return Err(BoardError::TooSmall { what, least, found });
    }
    ensure_room(found as usize)?;
    Ok(found)
}

/// Refuses a number of sites above [`MAX_SITES`].
pub(crate) fn ensure_room(sites: usize) -> Result<()> {
    if sites > MAX_SITES { Err(BoardError::TooLarge) } else { Ok(()) }
}

/// Every row and column of a window, row by row. The window may be larger than a board, since
/// shapes are cut out of it, but not so large that searching it takes noticeable time.
pub(crate) fn window(
    rows: RangeInclusive<i32>,
    columns: RangeInclusive<i32>,
) -> Result<impl Iterator<Item = (i32, i32)>> {
    const SLACK: usize = 16;
    ensure_room(rows.size_hint().0.saturating_mul(columns.size_hint().0) / SLACK)?;
    Ok(rows.flat_map(move |row| columns.clone().map(move |column| (row, column))))
}
