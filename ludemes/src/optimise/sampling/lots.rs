//! The candidates of a position, as the bits of a few words.

use crate::optimise::masking::Sieve;
use crate::prelude::*;
use crate::site_set::nth_bit;

/// Up to 64 candidates of one leaf of a scheme. A candidate is an origin and a choice, and all of a lot share one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lot {
    pub(super) bits: u64,
    pub(super) leaf: u32,
    /// The number that the lowest bit stands for.
    pub(super) base: i32,
    /// The origin or the choice that the candidates share.
    pub(super) shared: i32,
    /// The level of the piece that moves, or `Off` for the top one.
    pub(super) level: i16,
    /// Whether the bits stand for origins. Otherwise they are choices.
    pub(super) has_origins: bool,
}

impl Lot {
    /// The origin and the choice of a bit.
    #[inline]
    pub(super) fn candidate(&self, bit: u32) -> (i32, i32) {
        let own = self.base + bit as i32;
        if self.has_origins { (own, self.shared) } else { (self.shared, own) }
    }

    /// Drops the candidates of an origin.
    #[inline]
    pub(super) fn retract(&mut self, origin: i32) {
        if self.has_origins {
            self.bits &= !1u64.checked_shl((origin - self.base) as u32).unwrap_or(0);
        } else if self.shared == origin {
            self.bits = 0;
        }
    }
}

/// Adds lots for one leaf.
#[derive(Clone, Copy)]
pub(super) struct Dealer {
    pub(super) leaf: u32,
    pub(super) level: i16,
}

/// Takes the candidates that are found, and tells whether they suffice.
pub(super) trait Take: Copy {
    /// Whether it needs only to know of one.
    const IS_HASTY: bool;

    /// Takes one choice for each of the origins in a word of a set.
    fn origins(self, ctx: &mut Ctx, word: usize, bits: u64, choice: i32) -> bool;

    /// Takes some choices from `base` on for one origin.
    fn choices(self, ctx: &mut Ctx, origin: i32, base: i32, bits: u64) -> bool;
}

/// Stops at the first candidate.
#[derive(Clone, Copy)]
pub(super) struct Detector;

impl Take for Detector {
    const IS_HASTY: bool = true;

    #[inline(always)]
    fn origins(self, _: &mut Ctx, _: usize, bits: u64, _: i32) -> bool {
        bits != 0
    }

    #[inline(always)]
    fn choices(self, _: &mut Ctx, _: i32, _: i32, bits: u64) -> bool {
        bits != 0
    }
}

impl Take for Dealer {
    const IS_HASTY: bool = false;

    #[inline(always)]
    fn origins(self, ctx: &mut Ctx, word: usize, bits: u64, choice: i32) -> bool {
        if bits != 0 {
            let Self { leaf, level } = self;
            ctx.list.lots.push(Lot { bits, leaf, base: word as i32 * 64, shared: choice, level, has_origins: true });
        }
        false
    }

    #[inline(always)]
    fn choices(self, ctx: &mut Ctx, origin: i32, base: i32, bits: u64) -> bool {
        if bits != 0 {
            let Self { leaf, level } = self;
            ctx.list.lots.push(Lot { bits, leaf, base, shared: origin, level, has_origins: false });
        }
        false
    }
}

impl Dealer {
    /// Adds a run of choices for one origin.
    #[inline]
    pub(super) fn run(self, ctx: &mut Ctx, origin: i32, choices: std::ops::Range<usize>) {
        let mut base = choices.start;
        while base < choices.end {
            self.choices(ctx, origin, base as i32, lowest(choices.end - base));
            base += 64;
        }
    }
}

/// A word with its `count` lowest bits set, or all of them.
#[inline(always)]
pub(super) fn lowest(count: usize) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// A set of sites. Code that is generic over it runs in registers on small boards.
pub(super) trait Words: Sized {
    /// Whether the type fixes the number of words.
    const IS_FIXED: bool = true;

    /// A set of `count` words, unless its type fixes their number.
    fn collect(count: usize, word: impl FnMut(usize) -> u64) -> Self;

    fn words(&self) -> &[u64];

    fn words_mut(&mut self) -> &mut [u64];

    #[inline(always)]
    fn sifted(ctx: &mut Ctx, count: usize, sieve: &Sieve) -> Self {
        Self::collect(count, |index| sieve.word(ctx, index))
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.words().get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn has(&self, site: u32) -> bool {
        self.word(site as usize / 64) >> (site % 64) & 1 != 0
    }

    /// Bit `n` tells whether the set has the site `64 * word + offset + n`, if that site exists.
    #[inline(always)]
    fn window(&self, word: usize, offset: i32) -> u64 {
        let low = word.wrapping_add_signed(offset as isize >> 6);
        ((u128::from(self.word(low.wrapping_add(1))) << 64 | u128::from(self.word(low))) >> (offset & 63)) as u64
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    /// Takes out the site that has `rank` smaller ones.
    #[inline(always)]
    fn take_nth(&mut self, mut rank: u32) -> i32 {
        let (words, mut index) = (self.words_mut(), 0);
        let mut before = 0;
        for word in &words[..words.len() - 1] {
            before += word.count_ones();
            index += usize::from(before <= rank);
        }
        rank -= words.iter().enumerate().map(|(at, word)| if at < index { word.count_ones() } else { 0 }).sum::<u32>();
        let bit = nth_bit(words[index], rank);
        words[index] ^= 1 << bit;
        (64 * index as u32 + bit) as i32
    }

    /// Visits the sites until `visit` accepts one.
    #[inline(always)]
    fn any(&self, mut visit: impl FnMut(i32) -> bool) -> bool {
        for (index, &word) in self.words().iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                if visit((64 * index as u32 + rest.trailing_zeros()) as i32) {
                    return true;
                }
                rest &= rest - 1;
            }
        }
        false
    }

    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(i32)) {
        self.any(|site| {
            visit(site);
            false
        });
    }
}

impl Words for u64 {
    #[inline(always)]
    fn collect(_: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        word(0)
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }

    #[inline(always)]
    fn word(&self, _: usize) -> u64 {
        *self
    }

    #[inline(always)]
    fn window(&self, _: usize, offset: i32) -> u64 {
        self.rotate_right(offset as u32)
    }
}

impl<const WORDS: usize> Words for [u64; WORDS] {
    #[inline(always)]
    fn collect(count: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        let mut words = [0; WORDS];
        let count = if WORDS == 2 { WORDS } else { count.min(WORDS) };
        let mut index = 0;
        while index < count {
            (words[index], index) = (word(index), index + 1);
        }
        words
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        self
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        if WORDS == 2 { self[index % 2] } else { self.get(index).copied().unwrap_or(0) }
    }
}

/// The sets of boards of any size.
pub(super) type Wide = SmallVec<[u64; 32]>;

impl Words for Wide {
    const IS_FIXED: bool = false;

    #[inline]
    fn collect(count: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        let mut words: Self = smallvec![0; count];
        words.iter_mut().enumerate().for_each(|(index, place)| *place = word(index));
        words
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        self
    }
}

/// Calls a method with the narrowest [`Words`] that hold a number of words.
macro_rules! by_width {
    ($words:expr, $owner:ident.$method:ident($($argument:expr),*)) => {
        match $words {
            1 => $owner.$method::<u64>($($argument),*),
            2 => $owner.$method::<[u64; 2]>($($argument),*),
            ..=6 => $owner.$method::<[u64; 6]>($($argument),*),
            _ => $owner.$method::<$crate::optimise::sampling::lots::Wide>($($argument),*),
        }
    };
}
pub(super) use by_width;
