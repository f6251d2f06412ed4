//! What random play keeps from move to move, beside the state, to spare itself work.

use crate::optimise::joining::Forest;

/// How many words the sketch of a history has.
const SKETCH_WORDS: usize = 512;

#[derive(Default)]
pub(crate) struct Memo {
    pub(crate) forests: Vec<Forest>,
    /// A bit for each hash that the history has held, and for few others. It is empty while the history is.
    sketch: Vec<u64>,
}

impl Memo {
    /// Readies it for a playout from a position with a history.
    pub(crate) fn begin(&mut self, history: &[u64]) {
        self.forests.iter_mut().for_each(Forest::clear);
        self.sketch.clear();
        history.iter().for_each(|&hash| self.note(hash));
    }

    #[inline]
    pub(super) fn note(&mut self, hash: u64) {
        self.sketch.resize(SKETCH_WORDS, 0);
        self.sketch[hash as usize / 64 % SKETCH_WORDS] |= 1 << (hash % 64);
    }

    /// False only if the history does not hold a hash.
    #[inline]
    pub(super) fn may_hold(&self, hash: u64) -> bool {
        self.sketch.get(hash as usize / 64 % SKETCH_WORDS).is_some_and(|word| word >> (hash % 64) & 1 != 0)
    }
}
