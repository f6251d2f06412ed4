//! Operations on sets that lie in the frame.
//!
//! One that gives a set is a statement, and writes it to `to`. Where an operand is a set too, `to` lies behind it.

use std::ops::Range;
use std::sync::Arc;

use super::code::{Evaluate, Frame, Operand, code, int, map, zip};
use super::memory::{Layout, normalise};
use crate::ir::{Binary, Table, Unary};
use crate::machine::{Array, Intrinsic};
use crate::site_set::{SiteSet, has_bit, nth_bit};

/// The words of a frame that hold a set.
#[derive(Clone, Copy)]
pub(super) struct Wide {
    pub(super) start: usize,
    pub(super) width: usize,
}

impl Wide {
    #[inline(always)]
    fn range(self) -> Range<usize> {
        self.start..self.start + self.width
    }

    #[inline(always)]
    fn words<'a>(self, frame: &'a mut Frame<'_>) -> &'a mut [u64] {
        &mut frame.sets[self.range()]
    }

    /// The words of the frame before the set, and its own.
    #[inline(always)]
    fn split<'a>(self, frame: &'a mut Frame<'_>) -> (&'a [u64], &'a mut [u64]) {
        let (before, rest) = frame.sets.split_at_mut(self.start);
        (before, &mut rest[..self.width])
    }

    #[inline(always)]
    fn fill(self, frame: &mut Frame<'_>, words: &[u64]) -> u64 {
        for (index, word) in self.words(frame).iter_mut().enumerate() {
            *word = words.get(index).copied().unwrap_or(0);
        }
        0
    }

    #[inline(always)]
    fn copy_to(self, frame: &mut Frame<'_>, start: usize) -> u64 {
        frame.sets.copy_within(self.range(), start);
        0
    }
}

pub(super) fn copy(to: Wide, from: Wide) -> Operand {
    code(move |frame| from.copy_to(frame, to.start))
}

pub(super) fn clear(to: Wide) -> Operand {
    code(move |frame| to.fill(frame, &[]))
}

pub(super) fn single(to: Wide, member: Operand) -> Operand {
    map(member, move |frame, member| {
        for (index, word) in (0..).zip(to.words(frame)) {
            *word = u64::from(member / 64 == index) << (member % 64);
        }
        0
    })
}

pub(super) fn select(to: Wide, condition: Operand, a: Wide, b: Wide) -> Operand {
    map(condition, move |frame, holds| if holds != 0 { a } else { b }.copy_to(frame, to.start))
}

pub(super) fn unary(op: Unary, set: Wide) -> Operand {
    fn reduce(set: Wide, op: impl Fn(&[u64]) -> i32 + Send + Sync + 'static) -> Operand {
        code(move |frame| int(op(set.words(frame))))
    }
    match op {
        Unary::Count => reduce(set, |words| words.iter().map(|word| word.count_ones() as i32).sum()),
        Unary::IsEmpty => reduce(set, |words| words.iter().all(|&word| word == 0).into()),
        Unary::First => reduce(set, |words| {
            let index = words.iter().position(|&word| word != 0);
            index.map_or(-1, |index| 64 * index as i32 + words[index].trailing_zeros() as i32)
        }),
        Unary::Last => reduce(set, |words| {
            let index = words.iter().rposition(|&word| word != 0);
            index.map_or(-1, |index| 64 * index as i32 + words[index].ilog2() as i32)
        }),
        Unary::Not | Unary::ToInt | Unary::ToWord | Unary::Single => unreachable!("{op:?} takes no set"),
    }
}

pub(super) fn bitwise(op: Binary, to: Wide, a: Wide, b: Wide) -> Operand {
    fn combine([to, a, b]: [Wide; 3], op: impl Fn(u64, u64) -> u64 + Send + Sync + 'static) -> Operand {
        code(move |frame| {
            let (sets, to) = to.split(frame);
            for ((word, &a), &b) in to.iter_mut().zip(&sets[a.range()]).zip(&sets[b.range()]) {
                *word = op(a, b);
            }
            0
        })
    }
    match op {
        Binary::And => combine([to, a, b], |a, b| a & b),
        Binary::Or => combine([to, a, b], |a, b| a | b),
        Binary::Xor => combine([to, a, b], |a, b| a ^ b),
        Binary::Without => combine([to, a, b], |a, b| a & !b),
        _ => unreachable!("{op:?} does not combine sets"),
    }
}

pub(super) fn shift(to: Wide, set: Wide, distance: i32) -> Operand {
    let (words, bits) = (distance.div_euclid(64) as isize, distance.rem_euclid(64));
    code(move |frame| {
        let (sets, to) = to.split(frame);
        let set = &sets[set.range()];
        let word_at = |index: isize| set.get(index as usize).copied().unwrap_or(0);
        for (index, word) in (-words..).zip(to) {
            *word = word_at(index) << bits | word_at(index - 1) >> 1 >> (63 - bits);
        }
        0
    })
}

pub(super) fn contains(set: Wide, member: Operand) -> Operand {
    map(member, move |frame, member| has_bit(set.words(frame), member as i32).into())
}

pub(super) fn nth(set: Wide, rank: Operand) -> Operand {
    map(rank, move |frame, mut rank| {
        for (index, &mut word) in (0..).zip(set.words(frame)) {
            match rank.checked_sub(word.count_ones().into()) {
                Some(rest) => rank = rest,
                None => return 64 * index + u64::from(nth_bit(word, rank as u32)),
            }
        }
        int(-1)
    })
}

/// A row of sets outside the frame.
#[derive(Clone)]
pub(super) enum Source {
    Constant(Arc<SiteSet>),
    Table(Arc<Table>),
    /// With the number of words that are read of each.
    Memory(Layout, usize),
}

fn entry(table: &Table, key: u64) -> &[u64] {
    match table {
        Table::Sets(sets) => sets.get(key as usize).map_or(&[], SiteSet::words),
        Table::Ints(..) => &[],
    }
}

fn stored_words(array: &Array, width: usize) -> usize {
    width.min(array.element.bytes() as usize / 8)
}

impl Source {
    pub(super) fn memory(array: &Array, width: usize) -> Self {
        Self::Memory(Layout::new(array), stored_words(array, width))
    }

    /// Copies the set at `key`.
    pub(super) fn fetch(self, to: Wide, key: Operand) -> Operand {
        match self {
            Self::Constant(set) => code(move |frame| to.fill(frame, set.words())),
            Self::Table(table) => map(key, move |frame, key| to.fill(frame, entry(&table, key))),
            Self::Memory(layout, words) => map(key, move |frame, key| {
                let (offset, words) = layout.locate(key).map_or((0, 0), |offset| (offset, words));
                for (index, word) in frame.sets[to.range()].iter_mut().enumerate() {
                    *word = if index < words { frame.run.read(layout.area, offset + 8 * index) } else { 0 };
                }
                0
            }),
        }
    }

    /// Tests a member of the set at `key`.
    pub(super) fn probe(self, width: usize, key: Operand, member: Operand) -> Operand {
        let holds = move |words: &[u64], member| u64::from(member < 64 * width as u64 && has_bit(words, member as i32));
        match self {
            Self::Constant(set) => map(member, move |_, member| holds(set.words(), member)),
            Self::Table(table) => zip(key, member, move |_, key, member| holds(entry(&table, key), member)),
            Self::Memory(layout, words) => zip(key, member, move |frame, key, member| {
                let index = member as usize / 64;
                let offset = layout.locate(key).filter(|_| index < words);
                offset.map_or(0, |offset| frame.run.read::<u64>(layout.area, offset + 8 * index) >> (member % 64) & 1)
            }),
        }
    }
}

pub(super) fn store(array: &Array, index: Operand, set: Wide) -> Operand {
    let (layout, words) = (Layout::new(array), stored_words(array, set.width));
    map(index, move |frame, index| {
        if let Some(offset) = layout.locate(index) {
            for (index, &word) in frame.sets[set.start..][..words].iter().enumerate() {
                frame.run.write(layout.area, offset + 8 * index, word);
            }
        }
        0
    })
}

/// What an intrinsic is given.
pub(super) enum Argument {
    Scalar(Operand),
    Set(Wide),
}

/// Calls an intrinsic with its arguments laid out in `room`, at whose start a set that it gives is left.
pub(super) fn call(intrinsic: &Intrinsic, arguments: Vec<Argument>, room: Wide) -> Operand {
    let (intrinsic, result) = (intrinsic.clone(), intrinsic.result());
    code(move |frame| {
        let mut next = room.start;
        for argument in &arguments {
            match argument {
                Argument::Scalar(operand) => {
                    frame.sets[next] = operand.evaluate(frame);
                    next += 1;
                }
                Argument::Set(set) => {
                    set.copy_to(frame, next);
                    next += set.width;
                }
            }
        }
        frame.sets[next..room.range().end].fill(0);
        normalise(result, frame.run.call(&intrinsic, &mut frame.sets[room.range()]))
    })
}

/// Runs a statement that cannot break, and gives the first word of `set`.
pub(super) fn first_word_after(statement: Operand, set: Wide) -> Operand {
    map(statement, move |frame, _| frame.sets[set.start])
}
