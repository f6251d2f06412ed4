//! Counts that stop once they are high enough for a comparison.

use crate::eval::int::IntForm;
use crate::eval::prelude::*;

impl Code<'_> {
    /// The number past which the tally that is being lowered need not count.
    pub(crate) fn bound_of_tally(&self) -> i32 {
        self.enough.take().unwrap_or(i32::MAX)
    }
}

impl Int {
    /// Like [`Self::lower`], as far as comparing the number with `other` needs.
    pub(crate) fn lower_against(&self, c: &Code, other: &Self) -> Value {
        let limit = other.constant().filter(|_| self.form == IntForm::Tally);
        c.enough.set(limit.map(|limit| limit.saturating_add(1)));
        let number = self.lower(c);
        c.enough.set(None);
        number
    }
}
