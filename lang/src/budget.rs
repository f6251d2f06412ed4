//! Bounds the work of expanding one description.

use crate::limits::MAX_EXPANDED_TOKENS;
use crate::{Diagnostic, Span};

/// Looking at a token again costs this much less than making one.
const VISITS_PER_TOKEN: usize = 16;

/// What is left of [`MAX_EXPANDED_TOKENS`].
pub(crate) struct Budget {
    visits_left: usize,
}

impl Budget {
    pub(crate) fn new() -> Self {
        Self { visits_left: MAX_EXPANDED_TOKENS * VISITS_PER_TOKEN }
    }

    /// The tokens that have been paid for.
    pub(crate) fn spent(&self) -> usize {
        MAX_EXPANDED_TOKENS - self.visits_left / VISITS_PER_TOKEN
    }

    /// Pays for making tokens at a place.
    pub(crate) fn make(&mut self, tokens: usize, span: Span) -> Result<(), Diagnostic> {
        self.visit(tokens.saturating_mul(VISITS_PER_TOKEN), span)
    }

    /// Pays for looking at tokens, or at the bytes of their text.
    pub(crate) fn visit(&mut self, count: usize, span: Span) -> Result<(), Diagnostic> {
        let left = self.visits_left.checked_sub(count);
        self.visits_left = left.unwrap_or(0);
        left.map(drop).ok_or_else(|| {
            Diagnostic::error(span, format!("the description expands to more than {MAX_EXPANDED_TOKENS} tokens"))
                .label("the limit is passed here")
                .help("look for defines or options that each repeat the next one several times")
        })
    }
}
