//! Counts that stop once they are high enough for a comparison.

use crate::eval::int::IntForm;
use crate::prelude::*;

impl Builder {
    /// A count that is given a bound. Once it has reached that, it may give any number that is not below it.
    pub(crate) fn tally(&mut self, count: impl Fn(&Code, i32) -> Value + Send + Sync + 'static) -> Int {
        self.reading::<i32>(move |c| count(c, c.enough.take().unwrap_or(i32::MAX))).of_form(IntForm::Tally)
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
