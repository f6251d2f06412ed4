//! Questions about the lists of the state, which their [summaries](Summary) mostly answer without a call.

use ludii_engine::machine::Element;
use ludii_engine::passes::Pass;

use crate::eval::prelude::*;
use crate::state::lists::Summary;

impl Code<'_> {
    pub(crate) fn has_values(&self, list: List) -> Value {
        if !self.game.passes.has(Pass::Inlining) {
            return self.intrinsic("has_values", Effects::Reads, [], move |ctx, []| !ctx.state.list(list).is_empty());
        }
        self.ne(self.or(self.summary_word(list, 0), self.summary_word(list, 1)), Value::Word(0))
    }

    pub(crate) fn list_holds(&self, list: List, number: Value) -> Value {
        let search =
            || self.intrinsic("holds", Effects::Reads, [number], move |ctx, [n]| ctx.values(list).contains(&n));
        self.by_summary(list, |values| self.contains(values, number), search)
    }

    /// What `of_set` makes of the values of a list where a set holds them all, and else what `otherwise` gives.
    pub(crate) fn by_summary(
        &self,
        list: List,
        of_set: impl FnOnce(Value) -> Value,
        otherwise: impl FnOnce() -> Value,
    ) -> Value {
        if !self.game.passes.has(Pass::Inlining) {
            return otherwise();
        }
        let (words, misfits) = if self.width() == 1 { (1, u64::MAX) } else { (2, 1 << (Summary::OTHERS % 64)) };
        let fits = self.eq(self.and(self.summary_word(list, 1), Value::Word(misfits)), Value::Word(0));
        let values = || self.load(self.game.summary_array(Element::Set { words }), list.index() as i32);
        self.branch(fits, || of_set(values()), otherwise)
    }

    fn summary_word(&self, list: List, word: i32) -> Value {
        self.load(self.game.summary_array(Element::U64), 2 * list.index() as i32 + word)
    }
}
