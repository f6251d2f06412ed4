//! A rule as one player has it, taken apart into leaves that make moves.

use std::ops::Range;

use super::routes::Routes;
use crate::eval::moves::Generator;
use crate::optimise::masking::Sieve;
use crate::prelude::*;

pub(crate) struct Scheme {
    pub(super) root: Node,
    pub(super) leaves: Vec<Leaf>,
    /// How many words the sites of the board take.
    pub(super) words: usize,
}

/// What a scheme is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To draw a move of the play rule.
    Drawing,
    /// To tell whether there is a legal move.
    Asking,
    /// To tell which pieces may have a move.
    Narrowing,
}

#[repr(u8)]
pub(super) enum Node {
    All(Box<[Node]>),
    If(Box<(Switch, Node, Node)>),
    /// The first part that has a move which meets its guards, other than the `outer` ones around the whole.
    Priority {
        parts: Box<[Node]>,
        outer: usize,
    },
    /// The same, where no other rule has a say: a part is given up when none of its candidates could be drawn.
    Fallback(Box<[Node]>),
    /// Dice that every legal move begins by throwing, the moves, and what follows the pass that stands in for them.
    Roll(Box<(Moves, Node, Box<[Then]>)>),
    /// Some leaves, for each of some origins.
    Loop(Origins, Range<usize>),
    /// A loop that stands alone, and whose one leaf has one choice for each origin.
    Pick(Sieve, usize),
    /// A leaf that stands alone, and has one candidate.
    Only(usize),
    /// In a question, moves of which there always is one.
    Certain,
}

#[repr(u8)]
pub(super) enum Switch {
    Holds(Bool),
    HasPiecesPast(Space),
    OffersSwap,
}

#[repr(u8)]
pub(super) enum Origins {
    /// The one origin 0, which stands for nothing.
    Once,
    One(Int),
    Sites(Source),
    /// The sites that some pieces top.
    Tops(Sieve),
    /// The pieces of a component at any level of some stacks.
    Levels {
        space: Space,
        among: SiteSet,
        what: u16,
    },
}

/// A region, and a quicker way to its sites or to a superset of them.
pub(super) struct Source {
    pub(super) region: Region,
    pub(super) sieve: Option<Sieve>,
}

/// The bindings that a loop sets to an origin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binds {
    Nothing,
    /// `(from)` and `(level)`.
    Piece(Space),
    /// `(site)` and `(to)`.
    Site,
}

pub(super) struct Leaf {
    pub(super) choices: Choices,
    pub(super) binds: Binds,
    /// What has to hold, or not, before any origin is looked at.
    pub(super) preconditions: Box<[(Bool, bool)]>,
    /// The origins that may have a move.
    pub(super) able: Option<Sieve>,
    pub(super) within: Option<Box<Within>>,
    /// What has yet to hold, or not, for an origin.
    pub(super) gates: Box<[(Bool, bool)]>,
    /// What follows each move, the outermost first.
    pub(super) thens: Box<[Then]>,
    /// Each `ifAfterwards:` around the moves, the outermost first, with how many of `thens` lie outside it.
    pub(super) guards: Box<[(usize, Bool)]>,
    /// Whether every candidate is a move, if the guards allow it.
    pub(super) is_certain: bool,
    /// Whether it is the first of a loop that has a move if any route of its leaves is open.
    pub(super) begins_sure_loop: bool,
    /// Whether its moves are legal, and may be played as they are made.
    pub(super) is_direct: bool,
}

/// What is left to be tested of whether an origin is in the region of its loop.
#[derive(Clone)]
pub(super) enum Within {
    Region(Region),
    /// A condition on `(site)`.
    Filter(Bool),
}

#[repr(u8)]
pub(super) enum Choices {
    /// Moves that have to be listed. A choice is an index into the list, and its origin the number of frames before.
    Listed(Moves),
    Numbered(Moves, u32),
    /// A generator of at most one move.
    Single(Arc<dyn Generator>),
    AtSites(Arc<dyn Generator>, u32),
    Targets {
        generator: Arc<dyn Generator>,
        to: Source,
        test: Sieve,
    },
    Routes(Arc<dyn Generator>, Box<Routes>),
    Counted(Arc<dyn Generator>),
}
