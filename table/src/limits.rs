//! The bounds that keep one visitor or description from using up a table. `docs/web.md` lists them.

use std::time::Duration;

/// The most characters in a player's name.
pub(crate) const MAX_NAME_CHARS: usize = 32;
/// The most connections to one table.
pub(crate) const MAX_GUESTS: usize = 100;
/// The most legal moves in a position at a table. Each is put into words and sent.
pub(crate) const MAX_OFFERED_MOVES: usize = 100_000;
/// The longest pause before a computer's move, in milliseconds.
pub(crate) const MAX_PACE: u64 = 5_000;
/// How long a game may take to be played through again.
pub(crate) const REPLAY_TIME: Duration = Duration::from_secs(20);
