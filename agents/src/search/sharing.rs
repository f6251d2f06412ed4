//! GRAVE (Cazenave, 2015): a move that has done well anywhere below a node is likely to do well at it.

use rustc_hash::FxHashMap;

use super::playouts::{Made, Mean};

/// A node keeps the results of all the moves below it from this visit on.
pub(super) const VISITS_TO_KEEP: u32 = 12;
/// From this visit on it goes by those, and not by an ancestor's.
pub(super) const VISITS_TO_TRUST: u32 = 50;
/// How far shared results are taken to be off. A move's own count as much after about the inverse of this many visits.
const BIAS: f32 = 1e-3;
/// Further moves share their numbers with earlier ones.
const MOST_NUMBERS: usize = 1 << 13;

/// Gives moves small numbers.
#[derive(Default)]
pub(super) struct Numbering(FxHashMap<u64, u16>);

impl Numbering {
    #[inline]
    pub(super) fn of(&mut self, made: Made) -> u16 {
        let next = (self.0.len() % MOST_NUMBERS) as u16;
        *self.0.entry(made.code).or_insert(next)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len().min(MOST_NUMBERS)
    }
}

/// By number, the results of the iterations that made a move at some time after a node: "all moves as first".
#[derive(Default)]
pub(super) struct Shared(Vec<[f32; 2]>);

impl Shared {
    /// Enters the result of some moves, each given by its number and its player. It gives the bytes that this has added.
    #[inline]
    pub(super) fn add(&mut self, numbers: usize, moves: &[(u16, u8)], utilities: &[f64]) -> usize {
        let added = numbers.saturating_sub(self.0.len());
        self.0.resize(self.0.len() + added, [0.0; 2]);
        for &(number, player) in moves {
            let [count, sum] = &mut self.0[usize::from(number)];
            (*count, *sum) = (*count + 1.0, *sum + utilities[usize::from(player) - 1] as f32);
        }
        added * size_of::<[f32; 2]>()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// A move's own mean and the shared one, each by how far it can be trusted. With neither it is the highest.
    #[inline]
    pub(super) fn blend(&self, number: u16, own: Mean) -> f32 {
        let [count, sum] = self.0.get(usize::from(number)).copied().unwrap_or_default();
        let weight = own.count * (1.0 + BIAS * count);
        if count + weight == 0.0 { f32::MAX } else { (sum + weight * own.value) / (count + weight) }
    }
}
