//! A machine with every kind of array and intrinsic, whose whole state can be compared.

use crate::ir::Type;
use crate::machine::{AREAS, Area, Array, Effects, Element, Intrinsic, Inverse, Machine};
use crate::passes::Runtime;

/// A seeded generator (SplitMix64).
pub(super) struct Random(pub(super) u64);

impl Random {
    pub(super) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        (self.word() % bound as u64) as usize
    }

    pub(super) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct State {
    pub(super) areas: [Vec<u8>; AREAS],
    /// A digest of each call that had an effect.
    pub(super) log: Vec<u64>,
    pub(super) halts: u32,
}

/// The area of the fuel, the seed and the offers.
pub(super) const RUNTIME_AREA: usize = AREAS - 1;

/// The area of an array and its inverse, which nothing stores to.
pub(super) const BOARD_AREA: u8 = AREAS as u8 - 2;

impl State {
    pub(super) fn set_fuel(&mut self, fuel: i32) {
        self.areas[RUNTIME_AREA][..4].copy_from_slice(&fuel.to_ne_bytes());
    }
}

#[allow(unsafe_code)]
// SAFETY: no intrinsic resizes an area.
unsafe impl Machine for State {
    type Context<'a> = Self;

    unsafe fn areas(context: *mut Self) -> [Area; AREAS] {
        // SAFETY: the pointer comes from a mutable reference.
        unsafe { &mut *context }.areas.each_mut().map(|area| Area { start: area.as_mut_ptr(), bytes: area.len() })
    }

    fn halt(state: &mut Self) {
        state.halts += 1;
        state.set_fuel(-1);
    }
}

pub(super) fn array(area: usize, offset: u32, len: u32, element: Element) -> Array {
    Array { name: "array", area: area as u8, offset, stride: element.bytes(), len, element, inverse: None }
}

/// Lays out arrays of every element, with gaps and without alignment, and fills the memory.
pub(super) fn random_memory(random: &mut Random, width: usize) -> (Vec<Array>, State) {
    let (mut arrays, mut state) = (Vec::new(), State::default());
    let numbers = [Element::U8, Element::I8, Element::U16, Element::I16, Element::I32, Element::U64];
    let sets = [width, width, random.below(width + 1), width + 1].map(|words| Element::Set { words: words as u16 });
    for element in numbers.into_iter().chain(sets) {
        let area = random.below(BOARD_AREA.into());
        let len = if element.bytes() > 100 { 2 } else { random.pick(&[0, 1, 3, 8, 8, 63, 64, 70, 255, 256]) };
        let offset = state.areas[area].len() + random.below(9);
        let array =
            Array { stride: element.bytes() + random.pick(&[0, 0, 3]), ..array(area, offset as u32, len, element) };
        let end = offset.max(array.end() as usize) + random.below(9);
        let rarity = if width > 10 { width } else { random.pick(&[1, 2, 8]) };
        state.areas[area].resize_with(end, || if random.below(rarity) == 0 { random.word() as u8 } else { 0 });
        arrays.push(array);
    }

    let (stride, sites) = (8 * width, 1 + random.below(64 * width.min(10)));
    let inverse = Inverse { area: BOARD_AREA, offset: 0, stride: stride as u32, words: width as u16, values: 4 };
    let mut words = vec![0u64; 4 * width];
    let board: Vec<_> = (0..sites).map(|_| random.below(4) as u8).collect();
    for (site, &value) in board.iter().enumerate().filter(|(_, value)| **value != 0) {
        words[usize::from(value) * width + site / 64] |= 1 << (site % 64);
    }
    state.areas[usize::from(BOARD_AREA)] = words.into_iter().flat_map(u64::to_ne_bytes).chain(board).collect();
    let board = array(BOARD_AREA.into(), 4 * stride as u32, sites as u32, Element::U8);
    arrays.extend([Array { inverse: Some(inverse), ..board }; 3]);
    state.areas[RUNTIME_AREA] = vec![0; 16];
    (arrays, state)
}

/// Its `refill` grants a little more fuel, and refuses once there has been a halt or the log is long.
pub(super) fn runtime() -> Runtime {
    Runtime {
        fuel: array(RUNTIME_AREA, 0, 1, Element::I32),
        refill: Intrinsic::new::<State>("refill", Effects::Writes, Type::Bool, |state, words| {
            state.log.push(words[0]);
            let goes_on = state.halts == 0 && state.log.len() < 40;
            state.set_fuel(if goes_on { 20 } else { -1 });
            goes_on.into()
        })
        .rare(),
        seed: array(RUNTIME_AREA, 8, 1, Element::U64),
        offers: array(RUNTIME_AREA, 16, 0, Element::U64),
    }
}

/// What an intrinsic does, as plain Rust: it digests all that its effects let it see.
pub(super) fn behave(effects: Effects, may_panic: bool, state: &mut State, words: &mut [u64]) -> u64 {
    let mix = |digest: u64, word: u64| Random(digest ^ word).word();
    let mut digest = words.iter().copied().fold(words.len() as u64, mix);
    if matches!(effects, Effects::Reads | Effects::Writes) {
        digest = state.areas[0].iter().take(40).map(|&byte| byte.into()).fold(digest, mix);
    }
    if matches!(effects, Effects::Appends | Effects::Writes) {
        state.log.push(digest);
    }
    if effects == Effects::Writes {
        let area = &mut state.areas[digest as usize % usize::from(BOARD_AREA)];
        area.iter_mut().take(200).step_by(3).for_each(|byte| *byte ^= digest as u8);
    }
    words.iter_mut().take(10).for_each(|word| *word = mix(digest, *word) & digest);
    if may_panic && digest.is_multiple_of(3) {
        std::panic::resume_unwind(Box::new(digest));
    }
    digest
}

/// The name of an intrinsic that sometimes unwinds.
pub(super) const PANICS: &str = "panics";

pub(super) fn intrinsic(effects: Effects, result: Type, may_panic: bool) -> Intrinsic {
    Intrinsic::new::<State>(if may_panic { PANICS } else { "digest" }, effects, result, move |state, words| {
        let digest = behave(effects, may_panic, state, words);
        if result == Type::Bool { digest & 1 } else { digest }
    })
}
