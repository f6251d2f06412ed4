//! The registers and the memory of one call, as an instruction reaches them: without checks.
//!
//! Together with threaded dispatch, this makes random play of 30 classics 1.2 times as fast, as a geometric mean.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::hint::select_unpredictable;
use std::sync::Arc;

use super::code::{Code, Inst, Operand, POOLED, Register};
use super::execute::Routine;
use crate::ir::Table;
use crate::machine::{Array, Plain, Run};

/// Registers in a row. Those that are written may also be read.
pub(super) type Words = [Cell<u64>];

/// An instruction that is being carried out. `WIDTH` is that of its code, or 0 for any.
pub(super) struct Frame<'f, 'r, const WIDTH: usize> {
    pub(super) inst: &'f Inst<Routine>,
    code: &'f Code,
    run: *mut Run<'r>,
    registers: *mut u64,
}

impl<'f, 'r, const WIDTH: usize> Frame<'f, 'r, WIDTH> {
    /// # Safety
    ///
    /// The instruction is one of the code, and only the methods that suit its opcode are called. There is room for the
    /// code's registers, the run's areas hold its arrays, and the run's machine is that of its intrinsics.
    #[inline(always)]
    pub(super) unsafe fn new(inst: &'f Inst<Routine>, code: &'f Code, run: *mut Run<'r>, registers: *mut u64) -> Self {
        Self { inst, code, run, registers }
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        if WIDTH == 0 { self.code.width } else { WIDTH }
    }

    #[inline(always)]
    pub(super) fn cells(&self, first: Register, len: usize) -> &'f Words {
        debug_assert!(first as usize + len <= self.code.registers);
        // SAFETY: the translator has reserved every register that it names.
        unsafe { std::slice::from_raw_parts(self.registers.add(first as usize).cast(), len) }
    }

    #[inline(always)]
    pub(super) fn register(&self, register: Register) -> &'f Cell<u64> {
        &self.cells(register, 1)[0]
    }

    #[inline(always)]
    fn operand(&self, operand: Operand) -> u64 {
        self.register(operand.register).get().wrapping_add(operand.plus)
    }

    #[inline(always)]
    pub(super) fn a(&self) -> u64 {
        self.register(self.inst.a).get()
    }

    #[inline(always)]
    pub(super) fn b(&self) -> u64 {
        self.operand(self.inst.b)
    }

    #[inline(always)]
    pub(super) fn give(&self, word: u64) {
        self.register(self.inst.to).set(word);
    }

    /// The registers of the set that is given.
    #[inline(always)]
    pub(super) fn target(&self) -> &'f Words {
        self.cells(self.inst.to, self.width())
    }

    /// A word of a set in registers or in the pool, or 0 beyond the width.
    #[inline(always)]
    pub(super) fn word(&self, set: Register, index: usize) -> u64 {
        let (is_pooled, first) = (WIDTH != 1 && set & POOLED != 0, (set & !POOLED) as usize);
        debug_assert!(first + self.width() <= if is_pooled { self.code.pool.len() } else { self.code.registers });
        let start = select_unpredictable(is_pooled, self.code.pool.as_ptr(), self.registers.cast_const());
        // SAFETY: as for `cells`. The pool has `width` words for each set.
        if index < self.width() { unsafe { start.add(first + index).read() } } else { 0 }
    }

    #[inline(always)]
    pub(super) fn of_a(&self, index: usize) -> u64 {
        self.word(self.inst.a, index)
    }

    #[inline(always)]
    pub(super) fn of_b(&self, index: usize) -> u64 {
        self.word(self.inst.b.register, index)
    }

    /// The words of the set `a`.
    #[inline(always)]
    pub(super) fn set(&self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        (0..self.width()).map(|index| self.of_a(index))
    }

    /// The one of some items of the code that `c` names.
    #[inline(always)]
    fn named<T>(&self, items: &'f [T]) -> &'f T {
        // SAFETY: the translator has entered it there.
        unsafe { items.get_unchecked(self.inst.c as usize) }
    }

    #[inline(always)]
    pub(super) fn table(&self) -> &'f Table {
        self.named::<Arc<Table>>(&self.code.tables)
    }

    /// Where an integer lies that is part of an array.
    #[inline(always)]
    fn address<T: Plain>(&self, area: usize, offset: usize) -> *mut T {
        // SAFETY: `Function::new` has checked the area of every array.
        let area = unsafe { (*self.run).areas.get_unchecked(area) };
        debug_assert!(offset + size_of::<T>() <= area.bytes);
        area.start.wrapping_add(offset).cast()
    }

    /// The element whose address the instruction has, or a word of it.
    #[inline(always)]
    pub(super) fn read<T: Plain>(&self, word: usize) -> T {
        // SAFETY: the area holds the element.
        unsafe { self.address::<T>(self.inst.a as usize, self.inst.c as usize + 8 * word).read_unaligned() }
    }

    /// Sets that element, and gives the value.
    #[inline(always)]
    pub(super) fn write<T: Plain>(&self, value: T) -> T {
        // SAFETY: as for `read`.
        unsafe { self.address::<T>(self.inst.a as usize, self.inst.c as usize).write_unaligned(value) };
        value
    }

    /// Where the element at an index of the instruction's array lies, or a word of it, if the array has that.
    #[inline(always)]
    fn element<T: Plain>(&self, index: u64, word: Option<usize>) -> Option<*mut T> {
        let array = self.named(&self.code.arrays);
        let has_word = word.is_none_or(|word| word < self.width().min(array.element.bytes() as usize / 8));
        let offset = offset(array, index).filter(|_| has_word)?;
        Some(self.address(array.area.into(), offset + 8 * word.unwrap_or(0)))
    }

    #[inline(always)]
    pub(super) fn load<T: Plain>(&self, index: u64) -> T {
        // SAFETY: the area holds the array.
        self.element::<T>(index, None).map_or_else(T::default, |address| unsafe { address.read_unaligned() })
    }

    #[inline(always)]
    pub(super) fn store<T: Plain>(&self, index: u64, value: T) {
        // SAFETY: as for `load`.
        self.element::<T>(index, None).into_iter().for_each(|address| unsafe { address.write_unaligned(value) });
    }

    #[inline(always)]
    pub(super) fn load_word(&self, index: u64, word: usize) -> u64 {
        // SAFETY: as for `load`.
        self.element::<u64>(index, Some(word)).map_or(0, |address| unsafe { address.read_unaligned() })
    }

    #[inline(always)]
    pub(super) fn store_word(&self, index: u64, word: usize, bits: u64) {
        // SAFETY: as for `load`.
        self.element::<u64>(index, Some(word)).into_iter().for_each(|address| unsafe { address.write_unaligned(bits) });
    }

    /// Lays the words of the instruction's call out from the register `a` on, and makes it.
    #[inline(always)]
    pub(super) fn call(&self) -> u64 {
        let call = self.named(&self.code.calls);
        let cells = self.cells(self.inst.a, call.words.len());
        cells.iter().zip(&call.words).for_each(|(cell, &word)| cell.set(self.operand(word)));
        let (trampoline, code) = call.intrinsic.entry();
        // SAFETY: the intrinsic was written for the run's machine, and nothing else uses the words meanwhile.
        unsafe { trampoline(code, self.run, cells.as_ptr().cast_mut().cast(), cells.len()) }
    }
}

/// Where an element lies in its area, if the array has it.
#[inline(always)]
pub(super) fn offset(array: &Array, index: u64) -> Option<usize> {
    (index < array.len.into()).then(|| array.offset as usize + index as usize * array.stride as usize)
}
