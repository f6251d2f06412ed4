//! What a generator tells about its moves, so that they can be counted and drawn without being made.

use super::routes::Routes;
use crate::optimise::masking::Sieve;
use crate::prelude::*;

/// The shape of a generator's moves. Each candidate of it is at most one move, and together they are all of them.
pub(crate) enum Outline<'a> {
    /// Other moves, for each of some pieces as `(from)` and `(level)`.
    EachPiece {
        groups: Vec<Pieces<'a>>,
        /// The pieces are not all of those that are meant while there are any in the slots after this space.
        unless_past: Option<Space>,
    },
    /// Other moves, for each site of a region as `(site)` and `(to)`.
    EachSite(&'a Region, &'a Moves),
    /// Some numbered choices at each site of a region that passes a test. See `Generator::attempt`.
    Sites { region: &'a Region, test: Sieve, choices: u32 },
    /// From each site for which `Generator::departs`, a choice of the sites of a region that pass a test.
    Pairs { from: &'a Sites, to: &'a Region, test: Sieve },
    /// Paths over the board from one site. See `Generator::travel`.
    Routes { from: &'a Int, routes: Box<Routes> },
    /// As many numbered choices as `Generator::choices` says.
    Counted,
    /// One move that is always there.
    Certain,
}

/// The pieces of one component in one container.
pub(crate) struct Pieces<'a> {
    pub(crate) space: Space,
    pub(crate) among: &'a SiteSet,
    pub(crate) what: u16,
    /// Who has to own them, if that is asked.
    pub(crate) owner: Option<i32>,
    /// Whether pieces below the top of a stack are meant too.
    pub(crate) digs: bool,
    pub(crate) moves: &'a Moves,
}
