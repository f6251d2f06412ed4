//! Positions that fit what a player knows, and how their moves answer to the real ones.

use crate::{Chance, Decision, Random, Result, Rules, Sampler};

/// Folds a word into a hash.
#[inline]
pub(crate) fn combine(hash: u64, word: u64) -> u64 {
    let word = (hash.rotate_left(23) ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    word ^ word >> 32
}

/// A uniform draw from `0..count`, which must not be empty.
#[inline]
pub(crate) fn pick(count: usize, random: &mut Random) -> usize {
    random.below(count as u32) as usize
}

/// A uniform draw from 0 to 1.
pub(crate) fn fraction(random: &mut Random) -> f64 {
    f64::from(random.below(u32::MAX)) / f64::from(u32::MAX)
}

/// An index drawn by some chances, which add up to 1.
pub(crate) fn draw(chances: &[f64], random: &mut Random) -> usize {
    let mut left = fraction(random);
    let is_drawn = |chance: &f64| {
        left -= chance;
        left < 0.0
    };
    chances.iter().position(is_drawn).unwrap_or(chances.len() - 1)
}

/// A generator of its own for a part of a search.
pub(crate) fn fork(random: &mut Random) -> Random {
    Random::stream(random.below(u32::MAX).into(), random.below(u32::MAX).into())
}

/// Some indices in a random order.
pub(crate) fn shuffled(indices: impl Iterator<Item = usize>, random: &mut Random) -> Vec<usize> {
    let mut order = Vec::from_iter(indices);
    (1..order.len()).for_each(|last| order.swap(last, pick(last + 1, random)));
    order
}

/// The index of the highest merit. Chance decides among equals.
pub(crate) fn best_of(merits: &[f64], random: &mut Random) -> usize {
    let best = merits.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let tied = || (0..merits.len()).filter(|&index| merits[index] == best);
    tied().nth(pick(tied().count().max(1), random)).unwrap_or(0)
}

/// Gives each of `count` listed moves an identity that no other in the list has.
pub(crate) fn identify<G: Rules>(game: &G, state: &G::State, moves: &G::Moves, count: usize, ids: &mut Vec<u64>) {
    ids.clear();
    for index in 0..count {
        let mut id = game.move_signature(state, moves, index);
        while ids.contains(&id) {
            id = combine(id, 0);
        }
        ids.push(id);
    }
}

/// One position after another that the player of a decision may be in.
pub(crate) struct Worlds<'a, G: Rules> {
    game: &'a G,
    /// `None` where nothing is hidden, and there is just one world.
    sampler: Option<Sampler<'a, G::State>>,
    real_ids: Vec<u64>,
    ids: Vec<u64>,
    pub(crate) state: G::State,
    pub(crate) moves: G::Moves,
    /// For each of `moves`, the index of the decision's move that it is, if it is one.
    pub(crate) real: Vec<Option<usize>>,
}

impl<'a, G: Rules> Worlds<'a, G> {
    /// Starts in a first world.
    pub(crate) fn new(decision: &Decision<'a, G>, random: &mut Random) -> Result<Self> {
        Self::from_source(decision, Decision::sampler, random)
    }

    /// Like [`Self::new`], with another source of samples.
    pub(crate) fn from_source(
        decision: &Decision<'a, G>,
        source: impl FnOnce(&Decision<'a, G>) -> Sampler<'a, G::State>,
        random: &mut Random,
    ) -> Result<Self> {
        let (game, (state, sampler)) = (decision.game(), decision.sample_and_sampler(source, random)?);
        let real_ids = if sampler.is_some() { decision.move_ids() } else { Vec::new() };
        let (moves, real) = Default::default();
        let mut worlds = Self { game, sampler, real_ids, ids: Vec::new(), state, moves, real };
        worlds.list()?;
        Ok(worlds)
    }

    /// Moves on to another world.
    pub(crate) fn advance(&mut self, random: &mut Random) -> Result<()> {
        let Some(sampler) = &mut self.sampler else { return Ok(()) };
        sampler(&mut self.state, random)?;
        self.list()
    }

    /// Each move that the decision has too, as its index here and its index there.
    pub(crate) fn shared_moves(&self) -> impl Iterator<Item = (usize, usize)> {
        self.real.iter().enumerate().filter_map(|(index, &real)| Some((index, real?)))
    }

    /// The index here of one of the decision's moves, if this world has it.
    pub(crate) fn index_of(&self, real: usize) -> Option<usize> {
        if self.real.get(real) == Some(&Some(real)) {
            Some(real)
        } else {
            self.real.iter().position(|&it| it == Some(real))
        }
    }

    fn list(&mut self) -> Result<()> {
        let count = self.game.legal_moves(&self.state, &mut self.moves)?;
        self.real.clear();
        if self.sampler.is_none() {
            self.real.extend((0..count).map(Some));
        } else {
            identify(self.game, &self.state, &self.moves, count, &mut self.ids);
            let find = |(index, id)| match self.real_ids.get(index) == Some(id) {
                true => Some(index),
                false => self.real_ids.iter().position(|real| real == id),
            };
            self.real.extend(self.ids.iter().enumerate().map(find));
        }
        Ok(())
    }
}
