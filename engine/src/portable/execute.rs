//! What each instruction does.
//!
//! An instruction names its own routine, which ends by calling that of the next. The optimiser makes those calls jumps,
//! and the processor predicts each by itself.

#![allow(unsafe_code)]

use std::hint::select_unpredictable;

use super::code::{Code, Inst, Opcode, Opcode::*};
use super::frame::{Frame, Words};
use crate::ir::Table;
use crate::machine::Run;
use crate::site_set::{SiteSet, has_bit, nth_bit};

/// How many routines call each other before all return, which bounds the stack where the calls stay calls.
const STRETCH: u32 = if cfg!(any(debug_assertions, target_arch = "wasm32")) { 2 } else { 256 };

/// Takes its instruction, the parts of a [`Frame`] and what is left of the stretch. It gives the instruction at which to
/// go on, or null at the end, and what is left then.
#[derive(Clone, Copy)]
pub(super) struct Routine(unsafe fn(Cursor, &Code, &mut Run<'_>, *mut u64, u32) -> (Cursor, u32));

type Cursor = *const Inst<Routine>;

/// Gives the number of instructions that it has carried out.
///
/// # Safety
///
/// The run's areas hold the code's arrays, and its machine is that of the code's intrinsics.
#[inline(always)]
pub(super) unsafe fn execute(code: &Code, run: &mut Run<'_>, registers: &mut [u64]) -> u64 {
    assert!(registers.len() >= code.registers);
    let (mut next, mut steps) = (code.insts.as_ptr(), 0);
    while !next.is_null() {
        let left;
        // SAFETY: every jump goes to an instruction, the last is `Return`, and all were made for the code's width.
        (next, left) = unsafe { ((*next).op.0)(next, code, run, registers.as_mut_ptr(), STRETCH) };
        steps += u64::from(STRETCH - left);
    }
    steps
}

impl Routine {
    pub(super) fn new(op: Opcode, width: usize) -> Self {
        match width {
            1 => Self::for_width::<1>(op),
            2 => Self::for_width::<2>(op),
            3 => Self::for_width::<3>(op),
            4 => Self::for_width::<4>(op),
            _ => Self::for_width::<0>(op),
        }
    }

    /// `WIDTH` is 0 for any.
    fn for_width<const WIDTH: usize>(op: Opcode) -> Self {
        /// The body gives whether to jump.
        macro_rules! jump_if {
            (|$frame:pat_param| $body:expr) => {
                Self(|cursor, code, run, registers, left| {
                    // SAFETY: see `execute`.
                    let $frame = &unsafe { Frame::<WIDTH>::new(&*cursor, code, run, registers) };
                    let mut go_to = |next: Cursor| match left - 1 {
                        0 => (next, 0),
                        // SAFETY: as above.
                        left => unsafe { ((*next).op.0)(next, code, run, registers, left) },
                    };
                    if $body {
                        // This keeps it a branch, so that what follows need not wait for the condition.
                        std::hint::black_box(());
                        // SAFETY: as above.
                        return go_to(code.insts.as_ptr().wrapping_add(unsafe { (*cursor).c } as usize));
                    }
                    go_to(cursor.wrapping_add(1))
                })
            };
        }
        macro_rules! act {
            (|$frame:ident| $body:expr) => {
                jump_if!(|$frame| {
                    $body;
                    false
                })
            };
        }
        macro_rules! give {
            (|$frame:ident| $word:expr) => {
                act!(|$frame| {
                    let word = $word;
                    $frame.give(word)
                })
            };
        }
        macro_rules! fill {
            (|$frame:ident, $index:pat_param| $word:expr) => {
                act!(|$frame| $frame.target().iter().enumerate().for_each(|($index, cell)| cell.set($word)))
            };
        }
        match op {
            Move => give!(|f| f.b()),
            Add => give!(|f| int(f.a().wrapping_add(f.b()) as i32)),
            Subtract => give!(|f| int(f.a().wrapping_sub(f.b()) as i32)),
            Multiply => give!(|f| int(f.a().wrapping_mul(f.b()) as i32)),
            AddWords => give!(|f| f.a().wrapping_add(f.b())),
            SubtractWords => give!(|f| f.a().wrapping_sub(f.b())),
            MultiplyWords => give!(|f| f.a().wrapping_mul(f.b())),
            MultiplyHigh => give!(|f| ((u128::from(f.a()) * u128::from(f.b())) >> 64) as u64),
            Divide => give!(|f| if f.b() == 0 { 0 } else { int((f.a() as i32).wrapping_div(f.b() as i32)) }),
            Remainder => give!(|f| if f.b() == 0 { 0 } else { int((f.a() as i32).wrapping_rem(f.b() as i32)) }),
            Min => give!(|f| int((f.a() as i32).min(f.b() as i32))),
            Max => give!(|f| int((f.a() as i32).max(f.b() as i32))),
            And => give!(|f| f.a() & f.b()),
            Or => give!(|f| f.a() | f.b()),
            Xor => give!(|f| f.a() ^ f.b()),
            Without => give!(|f| f.a() & !f.b()),
            Equal => give!(|f| (f.a() == f.b()).into()),
            Less => give!(|f| ((f.a() as i32) < f.b() as i32).into()),
            Below => give!(|f| (f.a() < f.b()).into()),
            HasBit => give!(|f| holds_bit(f.a(), f.b()).into()),
            Bit => give!(|f| 1 << (f.b() % 64)),
            Select => give!(|f| select_unpredictable(f.a() != 0, f.register(f.inst.c).get(), f.b())),
            Lookup => give!(|f| match f.table() {
                Table::Ints(entries, default) => int(*entries.get(f.b() as usize).unwrap_or(default)),
                Table::Sets(_) => 0,
            }),
            LoadU8 => give!(|f| f.load::<u8>(f.b()).into()),
            LoadI8 => give!(|f| int(f.load::<i8>(f.b()).into())),
            LoadU16 => give!(|f| f.load::<u16>(f.b()).into()),
            LoadI16 => give!(|f| int(f.load::<i16>(f.b()).into())),
            LoadI32 => give!(|f| int(f.load(f.b()))),
            LoadU64 => give!(|f| f.load(f.b())),
            Store8 => act!(|f| f.store(f.a(), f.b() as u8)),
            Store16 => act!(|f| f.store(f.a(), f.b() as u16)),
            Store32 => act!(|f| f.store(f.a(), f.b() as i32)),
            Store64 => act!(|f| f.store(f.a(), f.b())),
            Flip64 => give!(|f| {
                let word = f.load::<u64>(f.a()) ^ f.b();
                f.store(f.a(), word);
                word
            }),
            ReadU8 => give!(|f| f.read::<u8>(0).into()),
            ReadU16 => give!(|f| f.read::<u16>(0).into()),
            ReadI32 => give!(|f| int(f.read(0))),
            ReadU64 => give!(|f| f.read(0)),
            ReadSet => fill!(|f, index| f.read(index)),
            Write8 => act!(|f| f.write(f.b() as u8)),
            Write16 => act!(|f| f.write(f.b() as u16)),
            Write32 => act!(|f| f.write(f.b() as i32)),
            Write64 => act!(|f| f.write(f.b())),
            Raise32 => give!(|f| int(f.write(f.read::<i32>(0).wrapping_add(f.b() as i32)))),
            Raise64 => give!(|f| f.write(f.read::<u64>(0).wrapping_add(f.b()))),
            Call => act!(|f| f.call()),
            CallForScalar => give!(|f| f.call() & f.b()),
            Return => Self(|_, _, _, _, left| (std::ptr::null(), left)),
            Jump => jump_if!(|_| true),
            JumpIfEqual => jump_if!(|f| f.a() == f.b()),
            JumpUnlessEqual => jump_if!(|f| f.a() != f.b()),
            JumpIfLess => jump_if!(|f| (f.a() as i32) < f.b() as i32),
            JumpUnlessLess => jump_if!(|f| f.a() as i32 >= f.b() as i32),
            JumpIfBelow => jump_if!(|f| f.a() < f.b()),
            JumpUnlessBelow => jump_if!(|f| f.a() >= f.b()),
            JumpIfHasBit => jump_if!(|f| holds_bit(f.a(), f.b())),
            JumpUnlessHasBit => jump_if!(|f| !holds_bit(f.a(), f.b())),
            Next => jump_if!(|f| take_lowest(f.cells(f.inst.a, f.width() + 1)).map(|member| f.give(member)).is_some()),
            Count => give!(|f| f.set().map(|word| u64::from(word.count_ones())).sum()),
            IsEmpty => give!(|f| (f.set().fold(0, |all, word| all | word) == 0).into()),
            First => give!(|f| extreme(f.set().enumerate().rev(), u64::trailing_zeros)),
            Last => give!(|f| extreme(f.set().enumerate(), |word| word.leading_zeros() ^ 63)),
            Contains => give!(|f| f.of_a(f.b() as usize / 64) >> (f.b() % 64) & 1),
            Nth => give!(|f| nth(f.set(), f.b())),
            Single => act!(|f| {
                let member = f.b();
                (0..)
                    .zip(f.target())
                    .for_each(|(index, cell)| cell.set(u64::from(member / 64 == index) << (member % 64)))
            }),
            Shift => act!(|f| {
                let (words, bits) = ((f.b() as i32).div_euclid(64) as isize, (f.b() as i32).rem_euclid(64));
                let word =
                    |index: isize| f.of_a(index as usize) << bits | f.of_a((index - 1) as usize) >> 1 >> (63 - bits);
                (-words..).zip(f.target()).for_each(|(index, cell)| cell.set(word(index)))
            }),
            ShiftUp => give!(|f| f.a() << (f.b() % 64)),
            ShiftDown => give!(|f| f.a() >> (f.b() % 64)),
            Clear => fill!(|f, _| 0),
            CopySet => fill!(|f, index| f.of_a(index)),
            AndSets => fill!(|f, index| f.of_a(index) & f.of_b(index)),
            OrSets => fill!(|f, index| f.of_a(index) | f.of_b(index)),
            XorSets => fill!(|f, index| f.of_a(index) ^ f.of_b(index)),
            WithoutSets => fill!(|f, index| f.of_a(index) & !f.of_b(index)),
            SelectSet => fill!(|f, index| select_unpredictable(f.a() != 0, f.word(f.inst.c, index), f.of_b(index))),
            LookupSet => act!(|f| {
                let mut words = entry(f.table(), f.b()).iter();
                f.target().iter().for_each(|cell| cell.set(words.next().copied().unwrap_or(0)))
            }),
            LoadSet => act!(|f| {
                let element = f.b();
                f.target().iter().enumerate().for_each(|(index, cell)| cell.set(f.load_word(element, index)))
            }),
            StoreSet => act!(|f| f.set().enumerate().for_each(|(index, word)| f.store_word(f.b(), index, word))),
            ProbeTable => {
                give!(|f| (f.b() < 64 * f.width() as u64 && has_bit(entry(f.table(), f.a()), f.b() as i32)).into())
            }
            ProbeArray => give!(|f| f.load_word(f.a(), f.b() as usize / 64) >> (f.b() % 64) & 1),
        }
    }
}

/// An `Int` as a register holds it.
#[inline(always)]
pub(super) fn int(number: i32) -> u64 {
    u64::from(number as u32)
}

#[inline(always)]
fn holds_bit(bits: u64, position: u64) -> bool {
    (position < 64) & (bits >> (position % 64) & 1 != 0)
}

#[inline(always)]
fn entry(table: &Table, key: u64) -> &[u64] {
    match table {
        Table::Sets(sets) => sets.get(key as usize).map_or(&[], SiteSet::words),
        Table::Ints(..) => &[],
    }
}

/// The member that `position` finds in the last of some words that is not zero, or -1.
#[inline(always)]
fn extreme(words: impl Iterator<Item = (usize, u64)>, position: impl Fn(u64) -> u32) -> u64 {
    words.fold(int(-1), |found, (index, word)| {
        select_unpredictable(word != 0, 64 * index as u64 + u64::from(position(word)), found)
    })
}

/// It takes no branch on the word in which the member lies.
#[inline(always)]
pub(crate) fn nth(set: impl Iterator<Item = u64>, rank: u64) -> u64 {
    let (mut lower, mut found) = (0, (0, 0, 0));
    for (index, word) in (0..).zip(set) {
        found = select_unpredictable(lower <= rank, (index, word, lower), found);
        lower += u64::from(word.count_ones());
    }
    let (index, word, before) = found;
    if rank < lower { 64 * index + u64::from(nth_bit(word, (rank - before) as u32)) } else { int(-1) }
}

/// See [`Next`].
#[inline(always)]
fn take_lowest(registers: &Words) -> Option<u64> {
    let (index, words) = registers.split_last()?;
    loop {
        let word = words.get(index.get() as usize)?;
        if word.get() != 0 {
            let bits = word.replace(word.get() & (word.get() - 1));
            return Some(64 * index.get() + u64::from(bits.trailing_zeros()));
        }
        index.update(|index| index + 1);
    }
}
