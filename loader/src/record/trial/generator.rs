//! Ludii's source of chance.

use ludii_agents::Chance;

/// The generator whose state a trial holds: SplitMix64, cut to a range as Java's libraries do it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SplitMix(u64);

impl SplitMix {
    pub(super) fn read(bytes: &str) -> Option<Self> {
        let bytes: Option<Vec<u8>> = bytes.split(',').map(|byte| byte.parse().ok().map(i8::cast_unsigned)).collect();
        Some(Self(u64::from_le_bytes(*bytes?.first_chunk()?)))
    }

    fn next_31_bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let word = word ^ word >> 31;
        ((word >> 32) as u32 ^ word as u32) >> 1
    }
}

impl Chance for SplitMix {
    fn below(&mut self, bound: u32) -> u32 {
        if bound.is_power_of_two() {
            return ((u64::from(bound) * u64::from(self.next_31_bits())) >> 31) as u32;
        }
        loop {
            let bits = self.next_31_bits();
            if bits < bound || bits - bits % bound + (bound - 1) <= i32::MAX.cast_unsigned() {
                return bits % bound;
            }
        }
    }
}
