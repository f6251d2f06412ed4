//! Sets of sites as bitsets.

use std::hash::{Hash, Hasher};

use smallvec::{SmallVec, smallvec};

/// Site numbers from here on belong to no board, and a set leaves them out as it does negative ones.
pub const BEYOND_ANY_BOARD: u32 = 1 << 20;

/// How many words a set holds without the heap.
const INLINE: usize = 6;

/// A set of site numbers. It iterates in rising order and stays off the heap for boards up to the size of Go's.
#[derive(Debug, Default)]
pub struct SiteSet {
    /// Missing words at the end count as zero.
    words: SmallVec<[u64; INLINE]>,
}

impl SiteSet {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The set whose members are the set bits of `words`.
    #[inline]
    pub fn from_words(words: &[u64]) -> Self {
        // Copying a known number of words is several times quicker than a call to copy any number.
        let words = match *words {
            [low] => SmallVec::from_buf_and_len([low, 0, 0, 0, 0, 0], 1),
            [low, high] => SmallVec::from_buf_and_len([low, high, 0, 0, 0, 0], 2),
            _ if words.len() <= INLINE => SmallVec::from_buf_and_len(
                std::array::from_fn(|index| words.get(index).copied().unwrap_or(0)),
                words.len(),
            ),
            _ => SmallVec::from_slice(words),
        };
        Self { words }
    }

    /// The sites `0..count`.
    #[inline]
    pub fn below(count: usize) -> Self {
        let mut set = Self::filled(count.div_ceil(64), u64::MAX);
        set.words.last_mut().into_iter().for_each(|last| *last >>= count.wrapping_neg() % 64);
        set
    }

    /// A set of `count` words that are all the same.
    #[inline]
    pub fn filled(count: usize, word: u64) -> Self {
        Self {
            words: if count <= INLINE {
                SmallVec::from_buf_and_len([word; INLINE], count)
            } else {
                smallvec![word; count]
            },
        }
    }

    #[inline]
    fn widen(&mut self, count: usize) {
        if count > INLINE.max(self.words.len()) {
            self.words.resize(count, 0);
        }
        while self.words.len() < count {
            self.words.push(0);
        }
    }

    /// Its bits, with site 0 as the lowest of the first word.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Its words without the zeros at their end.
    fn significant_words(&self) -> &[u64] {
        &self.words[..self.words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)]
    }

    /// Its bits, to be changed.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Whether it holds a site.
    #[inline]
    pub fn contains(&self, site: i32) -> bool {
        has_bit(&self.words, site)
    }

    /// Adds a site and tells whether it is new. `Off` and other numbers that are no site are left out.
    #[inline]
    pub fn insert(&mut self, site: i32) -> bool {
        if site as u32 >= BEYOND_ANY_BOARD {
            return false;
        }
        let (index, bit) = (site as usize / 64, 1 << (site % 64));
        self.widen(index + 1);
        let word = &mut self.words[index];
        let new = *word & bit == 0;
        *word |= bit;
        new
    }

    /// Takes a site out.
    #[inline]
    pub fn remove(&mut self, site: i32) {
        if let Some(word) = self.words.get_mut(site as u32 as usize / 64) {
            *word &= !(1 << (site as u32 % 64));
        }
    }

    /// The number of sites.
    #[inline]
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it holds no site.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The ticks of fuel for making the set and visiting its sites. Those of a small set are not worth counting.
    #[inline]
    pub fn cost(&self) -> usize {
        if self.words.len() <= INLINE { 16 * self.words.len() } else { self.words.len() + self.len() }
    }

    /// The memory that the set takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + if self.words.spilled() { 8 * self.words.capacity() } else { 0 }
    }

    /// The sites in rising order.
    #[inline]
    pub fn iter(&self) -> Bits<'_> {
        Bits::new(&self.words)
    }

    /// The words that are not zero, each with its index.
    pub fn patches(&self) -> Vec<(u32, u64)> {
        (0..).zip(self.words.iter().copied()).filter(|patch| patch.1 != 0).collect()
    }

    /// The site that has `rank` smaller ones in the set.
    #[inline]
    pub fn nth(&self, mut rank: usize) -> Option<i32> {
        for (index, &word) in self.words.iter().enumerate() {
            let ones = word.count_ones() as usize;
            if rank < ones {
                return Some((index * 64) as i32 + nth_bit(word, rank as u32) as i32);
            }
            rank -= ones;
        }
        None
    }

    /// Adds the sites of `other`.
    #[inline]
    pub fn unite(&mut self, other: &[u64]) {
        self.widen(other.len());
        self.words.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
    }

    /// Keeps only the sites of `other`.
    #[inline]
    pub fn intersect(&mut self, other: &[u64]) {
        self.words.truncate(other.len());
        self.words.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
    }

    /// Takes out the sites of `other`.
    #[inline]
    pub fn subtract(&mut self, other: &[u64]) {
        self.words.iter_mut().zip(other).for_each(|(word, other)| *word &= !other);
    }

    /// Whether it shares a site with `other`.
    #[inline]
    pub fn intersects(&self, other: &[u64]) -> bool {
        self.words.iter().zip(other).any(|(word, other)| word & other != 0)
    }

    /// Keeps only the sites that pass a test.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(i32) -> bool) {
        for (index, word) in self.words.iter_mut().enumerate() {
            let mut rest = *word;
            while rest != 0 {
                let bit = rest.trailing_zeros();
                rest &= rest - 1;
                if !keep((index * 64) as i32 + bit as i32) {
                    *word &= !(1 << bit);
                }
            }
        }
    }
}

impl Clone for SiteSet {
    #[inline]
    fn clone(&self) -> Self {
        Self::from_words(&self.words)
    }
}

impl PartialEq for SiteSet {
    fn eq(&self, other: &Self) -> bool {
        self.significant_words() == other.significant_words()
    }
}

impl Eq for SiteSet {}

impl Hash for SiteSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.significant_words().hash(state);
    }
}

impl Extend<i32> for SiteSet {
    fn extend<I: IntoIterator<Item = i32>>(&mut self, sites: I) {
        for site in sites {
            self.insert(site);
        }
    }
}

impl FromIterator<i32> for SiteSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = i32>>(sites: I) -> Self {
        let (mut low, mut count, mut high) = ([0; INLINE], 0, Self::new());
        sites.into_iter().for_each(|site| {
            let index = site as u32 as usize / 64;
            match low.get_mut(index) {
                Some(word) => (*word, count) = (*word | 1 << (site % 64), count.max(index + 1)),
                None => _ = high.insert(site),
            }
        });
        if high.words.is_empty() {
            return Self { words: SmallVec::from_buf_and_len(low, count) };
        }
        high.words[..INLINE].copy_from_slice(&low);
        high
    }
}

impl From<&[u32]> for SiteSet {
    fn from(sites: &[u32]) -> Self {
        sites.iter().map(|&site| site as i32).collect()
    }
}

/// Whether `site` is in the set that `words` spell.
#[inline]
pub fn has_bit(words: &[u64], site: i32) -> bool {
    words.get(site as u32 as usize / 64).is_some_and(|word| word >> (site as u32 % 64) & 1 != 0)
}

/// The position of the set bit that has `rank` lower ones.
#[inline(always)]
pub fn nth_bit(word: u64, mut rank: u32) -> u32 {
    let mut start = 0;
    for width in [32, 16, 8] {
        let lower = (word >> start & ((1 << width) - 1)).count_ones();
        let is_higher = rank >= lower;
        rank = std::hint::select_unpredictable(is_higher, rank.wrapping_sub(lower), rank);
        start += width * u32::from(is_higher);
    }
    start + u32::from(NTH_BIT_OF_BYTE[(word >> start & 0xff) as usize][rank as usize % 8])
}

static NTH_BIT_OF_BYTE: [[u8; 8]; 256] = {
    let (mut table, mut entry) = ([[0; 8]; 256], 0usize);
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 != 0 {
            table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    table
};

/// The positions of the set bits in some words, in rising order.
#[derive(Clone)]
pub struct Bits<'a> {
    rest: std::slice::Iter<'a, u64>,
    word: u64,
    offset: i32,
}

impl<'a> Bits<'a> {
    /// Starts at the lowest bit of the first word.
    #[inline]
    pub fn new(words: &'a [u64]) -> Self {
        Self { rest: words.iter(), word: 0, offset: -64 }
    }
}

impl Iterator for Bits<'_> {
    type Item = i32;

    #[inline]
    fn next(&mut self) -> Option<i32> {
        while self.word == 0 {
            self.word = *self.rest.next()?;
            self.offset += 64;
        }
        let bit = self.word.trailing_zeros();
        self.word &= self.word - 1;
        Some(self.offset + bit as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_follow_rising_order() {
        let set: SiteSet = [700, 63, -1, 0, 64, 31, 32, i32::MAX].into_iter().collect();
        let sites = [0, 31, 32, 63, 64, 700];
        assert_eq!(set.iter().collect::<Vec<_>>(), sites);
        assert_eq!((0..7).filter_map(|rank| set.nth(rank)).collect::<Vec<_>>(), sites);
    }

    #[test]
    fn zero_words_at_the_end_do_not_count() {
        let sets = [&[5][..], &[5, 0, 0], &[0, 5], &[], &[0]].map(SiteSet::from_words);
        assert_eq!(sets.into_iter().collect::<std::collections::HashSet<_>>().len(), 3);
    }

    #[test]
    fn sets_of_different_lengths_combine() {
        let (short, mut long) = (SiteSet::below(3), SiteSet::below(130));
        long.subtract(short.words());
        assert_eq!((long.len(), long.intersects(short.words())), (127, false));
        long.unite(short.words());
        long.intersect(short.words());
        assert_eq!(long, short);
    }
}
