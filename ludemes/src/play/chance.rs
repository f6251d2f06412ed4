//! The one source of randomness, so that games can be seeded, scripted and recorded.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::eval::context::Ctx;
use crate::state::mix;

/// Decides everything that the rules leave to chance.
pub trait Chance {
    /// A uniform draw from `0..bound`. `bound` is at least 1.
    fn below(&mut self, bound: u32) -> u32;

    /// The draw that gives the index of the face that a die lands on. Dice are counted from 0, in the order of their sites.
    #[inline]
    fn roll(&mut self, _die: usize, faces: u32) -> u32 {
        self.below(faces)
    }

    /// The draw that says which of some cards a player gets who takes one blindly from a hand.
    ///
    /// Release 0.1 drew nothing here, and gave the card whose index is the second argument. Only a reader of what it stored has a use for that.
    #[inline]
    fn pick_blindly(&mut self, cards: u32, _place: u32) -> u32 {
        self.below(cards)
    }
}

/// A seeded generator. A seed gives the same draws on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The generator for a seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of the independent generators of a seed, such as that of the `stream`th game of a run.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self::new(mix(seed).wrapping_add(mix(!stream)))
    }
}

impl Chance for Random {
    /// Scales 64 random bits, which leaves a bias of less than 2⁻³² for any value.
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }
}

/// Where the draws of a rule come from.
#[derive(Clone, Copy)]
pub(crate) enum Draws {
    Live,
    /// Those of random play. See [`Ctx::draw_quickly`].
    Quick,
    /// Live, and kept in the state for the listings to come.
    Recorded,
    /// Those that the state keeps, from this index on.
    Replayed(usize),
    /// A sequence of their own, for look-aheads whose draws are thrown away.
    Idle(u64),
}

impl Ctx<'_> {
    /// A uniform draw of random play, from a generator of one word (wyrand) that the caller's has seeded.
    #[inline(always)]
    pub(crate) fn draw_quickly(&mut self, bound: u32) -> u32 {
        self.seed = self.seed.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.seed) * u128::from(self.seed ^ 0x8bb8_4b93_962e_acc9);
        ((u128::from(product as u64 ^ (product >> 64) as u64) * u128::from(bound)) >> 64) as u32
    }

    /// A uniform draw from `0..bound`, or 0 if that is empty.
    #[inline(always)]
    pub(crate) fn draw(&mut self, bound: u32) -> u32 {
        if let Draws::Quick = self.draws { self.draw_quickly(bound) } else { self.draw_otherwise(bound, None) }
    }

    /// The index of the face that a die lands on.
    #[inline(always)]
    pub(crate) fn draw_face(&mut self, die: usize, faces: u32) -> u32 {
        if let Draws::Quick = self.draws { self.draw_quickly(faces) } else { self.draw_otherwise(faces, Some(die)) }
    }

    fn draw_otherwise(&mut self, bound: u32, die: Option<usize>) -> u32 {
        if bound == 0 {
            return 0;
        }
        let mut ask = || match die {
            Some(die) => self.chance.roll(die, bound).min(bound - 1),
            None => self.chance.below(bound).min(bound - 1),
        };
        match &mut self.draws {
            Draws::Quick => self.draw_quickly(bound),
            Draws::Live => ask(),
            Draws::Recorded => {
                let value = ask();
                self.state.pending_draws.push(value);
                value
            }
            Draws::Replayed(index) => {
                *index += 1;
                self.state.pending_draws.get(*index - 1).map_or(mix(*index as u64) as u32, |&value| value) % bound
            }
            Draws::Idle(counter) => {
                *counter = mix(counter.wrapping_add(1));
                *counter as u32 % bound
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_seeds_keep_their_draws() {
        let draws = |mut random: Random| [6, 52, 1000, u32::MAX].map(|bound| random.below(bound));
        assert_eq!(
            [draws(Random::new(1)), draws(Random::stream(1, 2))],
            [[4, 38, 100, 3204977054], [5, 6, 806, 2421154945]]
        );
    }
}
