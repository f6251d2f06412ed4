//! The sink that counts moves. The passes turn its loops into the sizes of sets.

use ludii_engine::ir::Local;

use super::code::Writer;
use super::sink::Sink;
use crate::eval::prelude::*;

impl Code<'_> {
    /// The number of a generator's moves.
    pub(super) fn count_moves(&self, generate: Writer) -> Value {
        let count = self.local(0);
        self.with_sink(Sink::Count(count), generate);
        self.get(count)
    }

    pub(super) fn count_more(&self, count: Local, more: impl Into<Value>) {
        self.set(count, self.add(self.get(count), more));
    }

    /// Closes a list, and counts its moves.
    pub(super) fn count_listed(&self, count: Local) {
        let listed = self.intrinsic("count_listed", Effects::Appends, [], |ctx, []| {
            let moves = ctx.close_list();
            let listed = moves.indices().len();
            ctx.discard(moves);
            listed as i32
        });
        self.count_more(count, listed);
    }
}
