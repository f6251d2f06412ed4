//! The candidates of a position, as the bits of a few words.

use crate::optimise::masking::Sieve;
use crate::prelude::*;
use crate::site_set::Bits;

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

impl Dealer {
    /// Adds one choice for each of the origins in a word of a set.
    #[inline(always)]
    pub(super) fn origins(self, ctx: &mut Ctx, word: usize, bits: u64, choice: i32) {
        if bits != 0 {
            let Self { leaf, level } = self;
            ctx.list.lots.push(Lot { bits, leaf, base: word as i32 * 64, shared: choice, level, has_origins: true });
        }
    }

    /// Adds some choices from `base` on for one origin.
    #[inline(always)]
    pub(super) fn choices(self, ctx: &mut Ctx, origin: i32, base: i32, bits: u64) {
        if bits != 0 {
            let Self { leaf, level } = self;
            ctx.list.lots.push(Lot { bits, leaf, base, shared: origin, level, has_origins: false });
        }
    }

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
pub(super) trait Words: Clone {
    /// A set of `count` words, unless its type fixes their number.
    fn collect(count: usize, word: impl FnMut(usize) -> u64) -> Self;

    fn words(&self) -> &[u64];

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

    #[inline(always)]
    fn each(&self, visit: impl FnMut(i32)) {
        Bits::new(self.words()).for_each(visit);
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
    fn word(&self, _: usize) -> u64 {
        *self
    }

    #[inline(always)]
    fn window(&self, _: usize, offset: i32) -> u64 {
        self.rotate_right(offset as u32)
    }

    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(i32)) {
        let mut rest = *self;
        while rest != 0 {
            visit(rest.trailing_zeros() as i32);
            rest &= rest - 1;
        }
    }
}

impl Words for [u64; 2] {
    #[inline(always)]
    fn collect(_: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        [word(0), word(1)]
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self[index % 2]
    }
}

/// The sets of boards of any size.
pub(super) type Wide = SmallVec<[u64; 8]>;

impl Words for Wide {
    #[inline]
    fn collect(count: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        let mut words = if count <= 8 { Self::from_buf_and_len([0; 8], count) } else { smallvec![0; count] };
        words.iter_mut().enumerate().for_each(|(index, own)| *own = word(index));
        words
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self
    }
}
