//! The values that an enclosing ludeme sets.

use crate::prelude::*;

ludemes!(
    /// The site where the move being considered ends.
    #[ludeme("to", example = "(to)")]
    fn to(b: &mut Builder) -> Built<Int> {
        Ok(b.bound(Binding::To))
    }
);
