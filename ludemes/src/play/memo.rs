//! What random play keeps from move to move, beside the state, to spare itself work.

use ludii_engine::site_set::has_bit;

/// How many words the sketch of a history has.
const SKETCH_WORDS: usize = 512;

#[derive(Default)]
pub(crate) struct Memo {
    groups: Vec<GroupMarks>,
    /// A bit for each hash that the history has held, and for few others. It is empty while the history is.
    sketch: Vec<u64>,
}

impl Memo {
    /// Readies it for a playout from a position with a history.
    pub(crate) fn begin(&mut self, history: &[u64]) {
        self.groups.iter_mut().for_each(|groups| groups.members.clear());
        self.sketch.clear();
        history.iter().for_each(|&hash| self.note(hash));
    }

    /// The marks with a number, for a board of so many sites.
    #[inline(always)]
    pub(crate) fn group_marks(&mut self, index: usize, sites: usize) -> &mut GroupMarks {
        if self.groups.get(index).is_none_or(|groups| groups.members.is_empty()) {
            self.reset_marks(index, sites);
        }
        &mut self.groups[index]
    }

    #[cold]
    fn reset_marks(&mut self, index: usize, sites: usize) {
        self.groups.resize_with(self.groups.len().max(index + 1), GroupMarks::default);
        let GroupMarks { members, parents, marks, is_given_up } = &mut self.groups[index];
        members.resize(sites.div_ceil(64), 0);
        parents.resize(sites, 0);
        marks.resize(sites, 0);
        *is_given_up = false;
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

/// The groups of one owner's pieces as a union-find forest, each with the marks of all its sites.
///
/// It is checked against the bitsets whenever it is asked, and given up for the rest of a playout once a piece has left.
#[derive(Default)]
pub(crate) struct GroupMarks {
    /// The sites that have been joined. It is empty before the first question.
    members: Vec<u64>,
    parents: Vec<u32>,
    /// Only those of a root are up to date.
    marks: Vec<u64>,
    is_given_up: bool,
}

impl GroupMarks {
    /// Those sites in a word of the owner's bitset that have yet to be joined.
    #[inline(always)]
    pub(crate) fn newcomers(&mut self, word: usize, owned: u64) -> u64 {
        self.is_given_up |= self.members[word] & !owned != 0;
        if self.is_given_up { 0 } else { owned & !self.members[word] }
    }

    #[inline(always)]
    pub(crate) fn has(&self, site: i32) -> bool {
        has_bit(&self.members, site)
    }

    /// Adds a site with some marks. Its neighbours are words of a set with their indices, and links have to go both ways.
    #[inline(always)]
    pub(crate) fn join(&mut self, site: u32, mut marks: u64, neighbours: &[(u32, u64)]) {
        let mut root = site;
        self.parents[site as usize] = site;
        for &(index, bits) in neighbours {
            let mut rest = bits & self.members[index as usize];
            while rest != 0 {
                let other = self.root(64 * index + rest.trailing_zeros());
                self.parents[root as usize] = other;
                (root, marks, rest) = (other, marks | self.marks[other as usize], rest & (rest - 1));
            }
        }
        self.marks[root as usize] = marks;
        self.members[site as usize / 64] |= 1 << (site % 64);
    }

    /// The marks in the group of a site, if they are known.
    #[inline(always)]
    pub(crate) fn of(&mut self, site: i32) -> Option<u64> {
        let root = (!self.is_given_up && self.has(site)).then(|| self.root(site as u32))?;
        Some(self.marks[root as usize])
    }

    #[inline(always)]
    fn root(&mut self, mut site: u32) -> u32 {
        while self.parents[site as usize] != site {
            let above = self.parents[self.parents[site as usize] as usize];
            (self.parents[site as usize], site) = (above, above);
        }
        site
    }
}
