//! A small machine with a board, for the tests of passes.

#![allow(unsafe_code)]

use std::sync::{Arc, LazyLock};

use crate::ir::{Program, Table, Type};
use crate::machine::{AREAS, Area, Array, Effects, Element, Intrinsic, Inverse, Machine};
use crate::passes::Runtime;
use crate::{Function, Tier};

pub(super) const MOST_SITES: u32 = 192;
const WORDS: u16 = 3;

const fn array(name: &'static str, offset: u32, stride: u32, len: u32, element: Element) -> Array {
    Array { name, area: 0, offset, stride, len, element, inverse: None }
}

pub(super) const ROWS: Array = array("rows", 0, 24, 4, Element::Set { words: WORDS });
pub(super) const STATE: Array = array("state", 400, 1, MOST_SITES, Element::U8);
pub(super) const VARS: Array = array("vars", 600, 4, 4, Element::I32);
const FUEL: Array = array("fuel", 616, 4, 1, Element::I32);
const SEED: Array = array("seed", 624, 8, 1, Element::U64);
const OFFERS: Array = array("offers", 632, 8, 1 << 15, Element::U64);

/// The owners of so many sites.
pub(super) const fn who(sites: u32) -> Array {
    let inverse = Inverse { area: 0, offset: 0, stride: 24, words: WORDS, values: 4 };
    Array { inverse: Some(inverse), ..array("who", 200, 1, sites, Element::U8) }
}

/// Notes three numbers.
pub(super) static LIST: LazyLock<Intrinsic> = LazyLock::new(|| {
    Intrinsic::new::<Board>("list", Effects::Appends, Type::Unit, |board, words| {
        board.listed.push([0, 1, 2].map(|index| words[index] as i32));
        0
    })
});

/// Whether the state of a site is even.
pub(super) static IS_EVEN: LazyLock<Intrinsic> = LazyLock::new(|| {
    Intrinsic::new::<Board>("is_even", Effects::Reads, Type::Bool, |board, words| {
        u64::from(board.memory[(STATE.offset + words[0] as u32 % MOST_SITES) as usize].is_multiple_of(2))
    })
});

/// Adds 1 to the first variable.
pub(super) static PLAY: LazyLock<Intrinsic> = LazyLock::new(|| {
    Intrinsic::new::<Board>("play", Effects::Writes, Type::Unit, |board, _| {
        board.memory[VARS.offset as usize] = board.memory[VARS.offset as usize].wrapping_add(1);
        0
    })
});

/// It has room for so many words of offers, and gives no fuel beyond the first.
pub(super) fn runtime(room: u32) -> Runtime {
    let refill = Intrinsic::new::<Board>("refill", Effects::Writes, Type::Bool, |board, words| {
        board.stalled_at.push(words[0] as u32);
        0
    });
    Runtime { fuel: FUEL, refill, seed: SEED, offers: Array { len: room.min(OFFERS.len), ..OFFERS } }
}

/// For each site of a grid, those that lie some files and ranks away.
pub(super) fn steps(side: i32, offsets: &[(i32, i32)]) -> Arc<Table> {
    let targets = |site| offsets.iter().map(|&offset| step(side, site, offset)).collect();
    Arc::new(Table::Sets((0..side * side).map(targets).collect()))
}

/// For each site of a grid, the one that lies some files and ranks away, or -1.
pub(super) fn neighbours(side: i32, offset: (i32, i32)) -> Arc<Table> {
    Arc::new(Table::Ints((0..side * side).map(|site| step(side, site, offset)).collect(), -1))
}

fn step(side: i32, site: i32, (files, ranks): (i32, i32)) -> i32 {
    let (file, rank) = (site % side + files, site / side + ranks);
    if (0..side).contains(&file) && (0..side).contains(&rank) { rank * side + file } else { -1 }
}

#[derive(Clone)]
pub(super) struct Board {
    memory: Vec<u8>,
    pub listed: Vec<[i32; 3]>,
    /// The places at which the fuel has run out.
    pub stalled_at: Vec<u32>,
}

// SAFETY: the one area is a buffer of bytes that no intrinsic resizes.
unsafe impl Machine for Board {
    type Context<'a> = Self;

    unsafe fn areas(context: *mut Self) -> [Area; AREAS] {
        // SAFETY: the caller lends the context.
        let memory = unsafe { &mut (*context).memory };
        [Area { start: memory.as_mut_ptr(), bytes: memory.len() }; AREAS]
    }

    fn halt(board: &mut Self) {
        board.set_fuel(-1);
    }
}

impl Board {
    pub(super) fn new() -> Self {
        let mut board = Self { memory: vec![0; OFFERS.end() as usize], listed: Vec::new(), stalled_at: Vec::new() };
        board.set_fuel(i32::MAX);
        board
    }

    pub(super) fn put(&mut self, site: u32, owner: u8, state: u8) {
        self.memory[(who(0).offset + site) as usize] = owner;
        self.memory[(STATE.offset + site) as usize] = state;
        self.memory[(ROWS.stride * u32::from(owner) + site / 8) as usize] |= 1 << (site % 8);
    }

    pub(super) fn set_var(&mut self, index: u32, value: i32) {
        self.memory[(VARS.offset + 4 * index) as usize..][..4].copy_from_slice(&value.to_ne_bytes());
    }

    pub(super) fn set_fuel(&mut self, fuel: i32) {
        self.memory[FUEL.offset as usize..][..4].copy_from_slice(&fuel.to_ne_bytes());
    }

    pub(super) fn run(&mut self, program: &Program) -> i32 {
        Function::<Self>::new(program.clone(), Tier::Portable).run(self) as i32
    }
}
