//! The bounds past which a description, or a rule in play, is refused.

/// The most players in a game.
pub const MAX_PLAYERS: usize = 16;
/// The most kinds of piece, counting each player's copy and each card.
pub(crate) const MAX_COMPONENTS: usize = 4_000;
/// The most cards, copies included.
pub(crate) const MAX_CARDS: usize = 4_000;
/// The most faces of a die.
pub(crate) const MAX_FACES: usize = 1_000;
/// The most sites in all hands and dice together.
pub(crate) const MAX_HAND_SITES: usize = 10_000;
/// The most sites that the generators and operators of a board may draw in all. The board itself has the lower limits
/// of [`ludii_board::MAX_SITES`].
pub const MAX_SITES_DRAWN: usize = 1_000_000;
/// The most pieces on one site.
pub const MAX_PILE: usize = 32_000;
/// The most pieces that all stacks together have room for. A stack keeps the room that it once needed.
pub const MAX_STACKED: usize = 500_000;
/// The most integers that a game's variables take together.
pub const MAX_VARIABLES: usize = 4_000_000;
/// The most steps that compiling a description, setting it up, listing the moves of a position or making one may take.
///
/// A step is a round of a loop, eight simple operations, or eight bytes of a table.
pub const MAX_STEPS: u32 = 30_000_000;
/// The most rounds of one `while` loop.
pub const MAX_LOOP_ROUNDS: usize = 100_000;
/// The most moves, changes or values that the rules may hold in a list, and the most values that they may remember.
pub const MAX_LISTED: usize = 2_000_000;
/// The most questions, and effects behind them, that may wait at once.
pub const MAX_WAITING: usize = 10_000;
/// The most groups of cards that one `(any …)` lists as moves. Where there are more, the cards are picked one by one.
pub const MAX_GROUPS: usize = 500;
/// The most call stack, in bytes, that rules which call each other may use.
pub const MAX_STACK_BYTES: usize = 1 << 20;
/// The most rules such as `(automove)` and `(gravity)` in one game.
pub const MAX_AMENDMENTS: usize = 8;
/// The games after which a match is drawn.
pub(crate) const MAX_MATCH_GAMES: u32 = 200;
/// The turns per player after which a game is drawn, unless its description says otherwise.
pub(crate) const DEFAULT_TURN_LIMIT: u32 = 1_250;
/// The moves after which a game is drawn, unless its description says otherwise.
pub(crate) const DEFAULT_MOVE_LIMIT: u32 = 10_000;
