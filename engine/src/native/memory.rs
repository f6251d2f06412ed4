//! Loads, stores and tables.
//!
//! No index is branched on. One that is out of range selects a harmless address: zeros to read, or scratch to write.

use std::sync::Arc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::MAX_WIDTH;
use super::translate::{Parts, Translator};
use crate::ir::{Table, Temp, Value};
use crate::machine::{Array, Element, Intrinsic};
use crate::site_set::SiteSet;

/// For memory that no run changes.
pub(super) const FIXED: MemFlagsData = MemFlagsData::trusted().with_readonly().with_can_move();

/// For the machine's memory, which need not be aligned.
const MACHINE: MemFlagsData = MemFlagsData::new().with_notrap();

/// The bytes that the harmless addresses have room for at least.
pub(super) const SMALL_RECORD: u32 = 64;

static ZEROS: [u64; MAX_WIDTH] = [0; MAX_WIDTH];

/// What the code points to, and so has to outlive it. The buffers stay in place when their vectors are moved.
#[derive(Default)]
pub(super) struct Constants {
    intrinsics: Vec<Intrinsic>,
    /// By the address of the original, which the program holds while it is translated. Each table has one more
    /// entry, for keys out of range. Numbers come with the highest of them.
    ints: FxHashMap<usize, (Vec<u32>, u32)>,
    sets: FxHashMap<usize, Vec<u64>>,
}

impl Constants {
    pub(super) fn keep<'a>(&mut self, intrinsic: &'a Intrinsic) -> &'a Intrinsic {
        self.intrinsics.push(intrinsic.clone());
        intrinsic
    }

    /// The highest number, read without its sign, of a table that has been looked up.
    pub(super) fn max_of(&self, table: &Arc<Table>) -> u32 {
        self.ints[&Arc::as_ptr(table).addr()].1
    }

    fn ints<T>(&mut self, original: &Arc<T>, entries: &[i32], default: i32) -> u64 {
        let (padded, _) = self.ints.entry(Arc::as_ptr(original).addr()).or_insert_with(|| {
            let padded: Vec<_> = entries.iter().chain([&default]).map(|&entry| entry as u32).collect();
            let max = padded.iter().copied().fold(0, u32::max);
            (padded, max)
        });
        padded.as_ptr().expose_provenance() as u64
    }

    fn sets<T>(&mut self, original: &Arc<T>, entries: &[SiteSet], width: usize) -> u64 {
        let padded = self.sets.entry(Arc::as_ptr(original).addr()).or_insert_with(|| {
            entries.iter().chain([&SiteSet::new()]).flat_map(|set| padded_words(set, width)).collect()
        });
        padded.as_ptr().expose_provenance() as u64
    }
}

fn padded_words(set: &SiteSet, width: usize) -> impl Iterator<Item = u64> {
    set.words().iter().copied().chain(std::iter::repeat(0)).take(width)
}

/// An element in memory.
#[derive(Clone, Copy)]
pub(super) struct Row {
    base: clif::Value,
    offset: i32,
    /// How many words of a set are there.
    words: usize,
    flags: MemFlagsData,
}

impl Translator<'_> {
    /// The address of entry `index`, which is an `Int`.
    fn index(&mut self, start: clif::Value, index: clif::Value, stride: u32) -> clif::Value {
        let index = self.widen(index);
        let distance = self.ins().imul_imm_u(index, i64::from(stride));
        self.ins().iadd(start, distance)
    }

    /// Where an element is, unless it is known to be out of range. `elsewhere` gives the address for one that turns
    /// out to be.
    fn locate(&mut self, array: &Array, index: Value, elsewhere: fn(&mut Self) -> clif::Value) -> Option<Row> {
        let (mut base, mut offset) = (self.areas[usize::from(array.area)], u64::from(array.offset));
        let is_in_range = self.max(index) < array.len;
        match index {
            _ if array.len == 0 || array.element.bytes() == 0 => return None,
            Value::Int(_) if !is_in_range => return None,
            Value::Int(index) => offset += u64::from(index as u32) * u64::from(array.stride),
            _ => {
                let index = self.scalar(index);
                base = self.index(base, index, array.stride);
            }
        }
        // An offset in an instruction has 32 bits, and those of a set's words are added to it. The fields of a small
        // record keep theirs within it, and so share one check.
        if !is_in_range || offset > i32::MAX as u64 / 2 {
            let within = offset.checked_rem(array.stride.into()).filter(|_| array.stride <= SMALL_RECORD).unwrap_or(0);
            let within = if within + u64::from(array.element.bytes()) <= SMALL_RECORD.into() { within } else { 0 };
            base = self.ins().iadd_imm_u(base, (std::mem::replace(&mut offset, within) - within) as i64);
        }
        if !is_in_range {
            let (index, elsewhere) = (self.scalar(index), elsewhere(self));
            let is_in_range = self.ins().icmp_imm_u(IntCC::UnsignedLessThan, index, i64::from(array.len));
            base = self.ins().select(is_in_range, base, elsewhere);
        }
        let words = self.program.width.min(array.element.bytes() as usize / 8);
        Some(Row { base, offset: offset as i32, words, flags: MACHINE })
    }

    pub(super) fn load(&mut self, result: Temp, array: &Array, index: Value) -> Parts {
        let Some(row) = self.locate(array, index, |this| this.word(ZEROS.as_ptr().expose_provenance() as u64)) else {
            return self.zeros(array.element.value_type());
        };
        let Row { base, offset, flags, .. } = row;
        smallvec![match array.element {
            Element::U8 => self.ins().uload8(I32, flags, base, offset),
            Element::I8 => self.ins().sload8(I32, flags, base, offset),
            Element::U16 => self.ins().uload16(I32, flags, base, offset),
            Element::I16 => self.ins().sload16(I32, flags, base, offset),
            Element::I32 => self.ins().load(I32, flags, base, offset),
            Element::U64 => self.ins().load(I64, flags, base, offset),
            Element::Set { .. } => return self.fetch(result, row),
        }]
    }

    pub(super) fn store(&mut self, array: &Array, index: Value, value: Value) {
        let Some(Row { base, offset, words, flags }) = self.locate(array, index, |this| this.spill(&[])) else {
            return;
        };
        for (index, part) in (0..).zip(self.parts(value)).take(words.max(1)) {
            let part = match array.element {
                Element::U8 | Element::I8 => self.ins().ireduce(I8, part),
                Element::U16 | Element::I16 => self.ins().ireduce(I16, part),
                _ => part,
            };
            self.ins().store(flags, part, base, offset + 8 * index);
        }
    }

    /// Loads a set, or notes where it lies if it is only probed.
    fn fetch(&mut self, result: Temp, row: Row) -> Parts {
        if row.words > 1 && self.usage.of(result).is_only_probed() {
            self.bindings[result.0 as usize].row = Some(row);
            return Parts::new();
        }
        let width = self.program.width;
        let word = |index| match index < row.words {
            true => self.ins().load(I64, row.flags, row.base, row.offset + 8 * index as i32),
            false => self.word(0),
        };
        (0..width).map(word).collect()
    }

    pub(super) fn sites(&mut self, result: Temp, set: &Arc<SiteSet>) -> Parts {
        let words = self.program.width;
        if words > 1 && self.usage.of(result).is_only_probed() {
            let start = self.constants.sets(set, std::slice::from_ref(set), words);
            let base = self.word(start);
            return self.fetch(result, Row { base, offset: 0, words, flags: FIXED });
        }
        padded_words(set, words).map(|word| self.word(word)).collect()
    }

    pub(super) fn lookup(&mut self, result: Temp, table: &Arc<Table>, key: Value) -> Parts {
        let words = self.program.width;
        let (start, len, stride) = match &**table {
            Table::Ints(entries, default) => (self.constants.ints(table, entries, *default), entries.len(), 4),
            Table::Sets(entries) => (self.constants.sets(table, entries, words), entries.len(), 8 * words as u32),
        };
        let (start, mut index) = (self.word(start), self.scalar(key));
        if self.max(key) as usize > len {
            let len = self.int(len as i32);
            index = self.ins().umin(index, len);
        }
        let base = self.index(start, index, stride);
        match **table {
            Table::Ints(..) => smallvec![self.ins().load(I32, FIXED, base, 0)],
            Table::Sets(_) => self.fetch(result, Row { base, offset: 0, words, flags: FIXED }),
        }
    }

    /// The word of a set that would hold `member`, or any of them if none would, and the number of bits in all.
    pub(super) fn word_for(&mut self, set: Value, member: Value) -> (clif::Value, u32) {
        let row = if let Value::Temp(temp) = set { self.bindings[temp.0 as usize].row } else { None };
        let (parts, number) = (self.parts(set), self.scalar(member));
        let words = row.map_or(parts.len(), |row| row.words);
        let bits = 64 * words as u32;
        let row = match (row, member, &parts[..]) {
            (Some(row), ..) => row,
            (_, Value::Int(member), _) => return (parts[member as u32 as usize / 64 % words], bits),
            (_, _, &[word]) => return (word, bits),
            (_, _, &[low, high]) => {
                let is_high = self.ins().band_imm_u(number, 64);
                return (self.ins().select(is_high, high, low), bits);
            }
            _ => Row { base: self.spill(&parts), offset: 0, words, flags: MemFlagsData::trusted() },
        };
        let mut index = self.ins().ushr_imm_u(number, 6);
        if self.max(member) >= bits {
            let last = self.int(words as i32 - 1);
            index = if words.is_power_of_two() { self.ins().band(index, last) } else { self.ins().umin(index, last) };
        }
        let address = self.index(row.base, index, 8);
        (self.ins().load(I64, row.flags, address, row.offset), bits)
    }
}
