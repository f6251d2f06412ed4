//! The bounds past which a description is refused, so that no input exhausts time, memory or the stack.

/// The most bytes in one file.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// The most brackets open at once, both as written and after expansion.
pub const MAX_NESTING: usize = 200;

/// The most defines, or options, that may be in the middle of expanding at once.
pub(crate) const MAX_CALL_DEPTH: usize = 100;

/// The most tokens that options, defines and ranges may produce for one description, counting every intermediate copy.
/// Text put together inside a word or a string counts a token for each byte.
pub const MAX_EXPANDED_TOKENS: usize = 2_000_000;

/// The most numbers or sites in one range.
pub(crate) const MAX_RANGE: usize = 10_000;

/// The most errors, and the most warnings, reported by one stage of reading a file.
pub const MAX_DIAGNOSTICS: usize = 20;
