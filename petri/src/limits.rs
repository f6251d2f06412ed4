//! The limits that keep any net from exhausting time or memory.

/// The most bytes in a net's file.
pub const MAX_FILE_BYTES: usize = 32 << 20;
/// A game is cut off after this many firings.
pub const MAX_FIRINGS: usize = 10_000;

/// How deep brackets, terms, colour sets and pages may nest.
pub(crate) const MAX_NESTING: usize = 100;
/// The most operators in a row, as in a long sum of tokens.
pub(crate) const MAX_CHAIN: usize = 10_000;
/// The most places, transitions and arcs once every page has been instantiated.
pub(crate) const MAX_NODES: usize = 1_000_000;
/// The most bytes in the names, inscriptions and corners of all instances.
pub(crate) const MAX_DRAWING_BYTES: usize = 2 * MAX_FILE_BYTES;
/// The most values of a colour set that are ever listed.
pub(crate) const MAX_MEMBERS: usize = 1_000_000;
/// The most colour sets that are subsets by a predicate. Each predicate may call on the one before, which takes stack.
pub(crate) const MAX_PREDICATES: usize = 500;
/// The most enabled bindings of one transition in one marking.
pub(crate) const MAX_BINDINGS: usize = 100_000;
/// The most steps in one evaluation.
pub(crate) const MAX_STEPS: usize = 10_000_000;
/// The most steps in loading a net, or in finding all that is enabled in a marking.
pub(crate) const MAX_WORK: u64 = 100_000_000;
/// The most parts of the distinct tokens in a marking.
pub(crate) const MAX_MARKING_PARTS: usize = 10_000_000;
/// The most warnings that are told one by one.
pub(crate) const MAX_WARNINGS: usize = 100;
/// The most variables of one transition.
pub(crate) const MAX_VARIABLES: usize = 64;
/// The most players that a skin may name.
pub(crate) const MAX_PLAYERS: usize = 16;
