//! What a game is like, as far as that decides how far the search follows a line.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tactics {
    pub(crate) has_chance: bool,
    /// Whether the draws of a move that ends a turn only ever serve the next turn.
    pub(crate) rolls_ahead: bool,
    pub(crate) captures: Captures,
    /// Whether many moves leave the turn with their player, so that this is nothing special.
    pub(crate) has_long_turns: bool,
    /// How many positions could be judged in the time that one listing takes.
    pub(crate) positions_per_listing: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Captures {
    #[default]
    None,
    Optional,
    Compulsory,
}
