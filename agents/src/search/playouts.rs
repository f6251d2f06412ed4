//! How a Monte Carlo search plays on from the end of its tree.

use rustc_hash::FxHashMap;

use super::{Goal, Judge};
use crate::outcome::PerPlayer;
use crate::worlds::{combine, pick};
use crate::{Advice, Chance, Random, Result};

/// A playout that is cut short is judged after so many moves, and gives the mean. The early judgements are steady, and
/// the late ones see what the evaluation does not.
pub(crate) const HORIZONS: [usize; 4] = [1, 8, 32, 128];
/// With fewer playouts for each move, or in a longer deal, the late ones count for less than the early ones.
const EVEN_TRIES: f64 = 40.0;
const EVEN_LENGTH: f64 = 70.0;
/// How many moves in a hundred of a learned playout are random.
const RANDOM_SHARE: u32 = 30;
/// A pair of moves counts once it has been seen so often.
const LEAST_PAIRS: f32 = 7.0;
const MOST_GRAMS: usize = 1 << 20;

/// The kind of a search's playouts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Playouts {
    /// Whether moves that have done well, alone (MAST) and after the move before (NST), are preferred.
    pub(crate) are_learned: bool,
    /// Whether they end at the [`HORIZONS`].
    pub(crate) are_cut: bool,
}

/// A move that has been made.
#[derive(Clone, Copy)]
pub(super) struct Made {
    /// A hash of its signature and its player.
    pub(super) code: u64,
    pub(super) player: usize,
}

impl Made {
    #[inline]
    pub(super) fn new(signature: u64, player: usize) -> Self {
        Self { code: signature.wrapping_add(player as u64), player }
    }
}

/// The mean of some results.
#[derive(Clone, Copy, Default)]
pub(super) struct Mean {
    pub(super) count: f32,
    pub(super) value: f32,
}

impl Mean {
    #[inline]
    pub(super) fn add(&mut self, result: f64) {
        self.count += 1.0;
        self.value += (result as f32 - self.value) / self.count;
    }
}

pub(super) struct Simulator<'a, G: Advice> {
    pub(super) judge: Judge<'a, G>,
    playouts: Playouts,
    /// What each of the [`HORIZONS`] counts for.
    weights: [f64; 4],
    /// Whether anybody reads the trace.
    pub(super) is_tracing: bool,
    /// The moves of this iteration, those in the tree first.
    pub(super) trace: Vec<Made>,
    /// The results of single moves and of pairs.
    grams: FxHashMap<u64, Mean>,
    moves: G::Moves,
    /// The searcher's results, and their squared distances from that mean.
    results: [Mean; 2],
}

impl<'a, G: Advice> Simulator<'a, G> {
    pub(super) fn new(judge: Judge<'a, G>, playouts: Playouts, wants_trace: bool) -> Self {
        let (trace, grams, moves, results) = Default::default();
        Self {
            judge,
            playouts,
            weights: [0.25; 4],
            is_tracing: wants_trace || playouts.are_learned,
            trace,
            grams,
            moves,
            results,
        }
    }

    /// Trusts the late judgements as far as their noise cancels out in so many `tries` of each move, and as a deal of
    /// a `length` leaves few moves in which careless play undoes the first.
    pub(super) fn trying(self, tries: u64, length: f64) -> Self {
        let late = (tries as f64 / (tries as f64 + EVEN_TRIES)).min((EVEN_LENGTH / 2.0 / length).clamp(0.3, 0.8));
        Self { weights: [1.0 - late, 1.0 - late, late, late].map(|share| share / 2.0), ..self }
    }

    /// How widely results vary, beside those of wins and losses.
    #[inline]
    pub(super) fn spread(&self) -> f32 {
        if self.judge.goal == Goal::Rank && !self.playouts.are_cut { 1.0 } else { 2.0 * self.results[1].value.sqrt() }
    }

    /// Plays on from a position, and gives what that is worth to each player. One that is cut short ends with a `deal`.
    #[inline]
    pub(super) fn play_out(&mut self, state: &mut G::State, deal: usize, random: &mut Random) -> Result<PerPlayer> {
        let game = self.judge.game;
        if !self.playouts.are_cut {
            while self.is_tracing && game.mover(state).is_some() {
                self.play(state, usize::MAX, random)?;
            }
            game.playout(state, random)?;
            return self.judge.values(state);
        }
        let (mut mean, mut made, mut values) = (PerPlayer::from_elem(0.0, game.players()), 1, PerPlayer::new());
        for (horizon, weight) in HORIZONS.into_iter().zip(self.weights) {
            if values.is_empty() || self.goes_on(state, deal) {
                self.play(state, horizon - std::mem::replace(&mut made, horizon), random)?;
                values = self.judge.values(state)?;
            }
            mean.iter_mut().zip(&values).for_each(|(mean, value)| *mean += weight * value);
        }
        Ok(mean)
    }

    /// Whether a playout that began in a `deal` is not yet over.
    #[inline]
    pub(super) fn goes_on(&self, state: &G::State, deal: usize) -> bool {
        let game = self.judge.game;
        game.mover(state).is_some() && (!self.playouts.are_cut || game.deals(state) == deal)
    }

    /// Ends an iteration of a search for a player.
    #[inline]
    pub(super) fn learn(&mut self, utilities: &[f64], player: usize) {
        let [mean, variance] = &mut self.results;
        mean.add(utilities[player - 1]);
        variance.add((utilities[player - 1] - f64::from(mean.value)).powi(2));
        let (mut before, is_learning) = (0, self.playouts.are_learned && self.grams.len() < MOST_GRAMS);
        for made in self.trace.drain(..).take_while(|_| is_learning) {
            for gram in [made.code, combine(std::mem::replace(&mut before, made.code), made.code)] {
                self.grams.entry(gram).or_default().add(utilities[made.player - 1]);
            }
        }
    }

    fn play(&mut self, state: &mut G::State, most: usize, random: &mut Random) -> Result<()> {
        let game = self.judge.game;
        if !self.playouts.are_learned {
            let mut see = |signature, player| self.trace.extend(self.is_tracing.then(|| Made::new(signature, player)));
            return game.play_on(state, random, most, &mut see);
        }
        let deal = game.deals(state);
        for _ in 0..most {
            let Some(player) = game.mover(state).filter(|_| game.deals(state) == deal) else { break };
            let count = game.legal_moves(state, &mut self.moves)?;
            let made = |index| Made::new(game.move_signature(state, &self.moves, index), player);
            let (first, before) = (pick(count, random), self.trace.last().map_or(0, |made| made.code));
            let merit = |index: usize| {
                let Some(single) = self.grams.get(&made(index).code) else { return f32::MAX };
                let pair = self.grams.get(&combine(before, made(index).code)).filter(|it| it.count >= LEAST_PAIRS);
                pair.map_or(single.value, |pair| (single.value + pair.value) / 2.0)
            };
            let looked_at = if random.below(100) < RANDOM_SHARE { 1 } else { count };
            let merits = (first..count).chain(0..first).take(looked_at).map(|index| (merit(index), index));
            let index = merits.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(first, |best| best.1);
            self.trace.push(made(index));
            game.apply(state, &self.moves, index, random)?;
        }
        Ok(())
    }
}
