//! The lists of numbers that rules keep, each with a summary that lowered rules can read.

use super::State;
use super::journal::Undo;

/// One list of integers of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct List(pub(super) u32);

impl List {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The values of a list as the words of a set, in which [`Self::OTHERS`] stands for all that it has no bit for.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Summary([u64; 2]);

impl Summary {
    pub(crate) const OTHERS: u32 = 127;

    #[inline]
    fn with(mut self, value: i32) -> Self {
        let bit = (value as u32).min(Self::OTHERS);
        self.0[bit as usize / 64] |= 1 << (bit % 64);
        self
    }
}

impl State {
    pub(crate) fn add_list(&mut self) -> List {
        self.lists.push(Vec::new());
        self.summaries.push(Summary::default());
        List(self.lists.len() as u32 - 1)
    }

    pub(crate) fn list_count(&self) -> usize {
        self.lists.len()
    }

    /// The number of values in all lists.
    pub(crate) fn values_held(&self) -> usize {
        self.listed
    }

    #[inline]
    pub(crate) fn list(&self, list: List) -> &[i32] {
        &self.lists[list.index()]
    }

    pub(crate) fn push(&mut self, list: List, value: i32) {
        self.journal.note(Undo::Pushed(list, self.summaries[list.index()]));
        self.insert(list, self.list(list).len(), value);
    }

    /// Removes the first occurrence of a value, if there is one.
    pub(crate) fn pull(&mut self, list: List, value: i32) {
        let values = &mut self.lists[list.index()];
        if let Some(index) = values.iter().position(|&other| other == value) {
            values.remove(index);
            self.summaries[list.index()] = values.iter().copied().fold(Summary::default(), Summary::with);
            self.listed -= 1;
            self.journal.note(Undo::Removed(list, index as u32, value));
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self, list: List) {
        let values = &mut self.lists[list.index()];
        self.listed -= values.len();
        self.summaries[list.index()] = Summary::default();
        while let Some(value) = values.pop() {
            self.journal.note(Undo::Removed(list, values.len() as u32, value));
        }
    }

    /// Adds a value without a note in the journal.
    #[inline]
    pub(super) fn insert(&mut self, list: List, index: usize, value: i32) {
        self.lists[list.index()].insert(index, value);
        self.summaries[list.index()] = self.summaries[list.index()].with(value);
        self.listed += 1;
    }

    /// Takes back the last push, before which the list had a summary.
    #[inline]
    pub(super) fn pop(&mut self, list: List, summary: Summary) {
        self.lists[list.index()].pop();
        self.summaries[list.index()] = summary;
        self.listed -= 1;
    }
}
