//! The agents that look ahead, and what they share.

pub(crate) mod alphabeta;
mod flat;
mod goal;
mod ismcts;
mod playouts;
mod searcher;
mod sharing;
mod tree;
pub(crate) mod uct;

use std::thread;
use std::time::Duration;

pub(crate) use goal::{Evaluation, Goal, Judge, Weights, dot, scores};
pub(crate) use ismcts::playouts_of_inference;
use ludii_lang::cancellation::checkpoint;
pub(crate) use playouts::{HORIZONS, Playouts};
pub(crate) use searcher::Searcher;
use web_time::Instant;

use crate::Result;
use crate::runner::{join, worker};

/// How much a search may do for one move. It stops at whichever limit comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Budget {
    pub(crate) iterations: u64,
    pub(crate) time: Option<Duration>,
}

impl Budget {
    /// The budget of one of `parts` searches, of which `at_once` run at the same time.
    fn share(self, parts: usize, at_once: usize) -> Self {
        let time = self.time.map(|time| time / parts.div_ceil(at_once) as u32);
        Self { iterations: self.iterations.div_ceil(parts as u64), time }
    }

    fn start(self) -> Allowance {
        Allowance {
            budget: self,
            left: self.iterations,
            deadline: self.time.map(|time| Instant::now() + time),
            unwatched: 0,
        }
    }
}

/// What is left of a budget.
struct Allowance {
    budget: Budget,
    left: u64,
    deadline: Option<Instant>,
    /// The small iterations that may go by before the next look at the clock.
    unwatched: u32,
}

impl Allowance {
    /// Pays for one iteration, and tells whether there was enough.
    #[inline]
    fn spend(&mut self) -> bool {
        checkpoint();
        let is_enough = self.left > 0 && self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        self.left -= u64::from(is_enough);
        is_enough
    }

    /// Like [`Self::spend`], for an iteration that may take less time than reading the clock.
    #[inline]
    fn spend_little(&mut self) -> bool {
        if self.unwatched == 0 || self.left == 0 {
            self.unwatched = 15;
            return self.spend();
        }
        (self.unwatched, self.left) = (self.unwatched - 1, self.left - 1);
        true
    }

    /// Pays for other work, as for so many iterations.
    #[inline]
    fn forfeit(&mut self, iterations: u64) {
        self.left = self.left.saturating_sub(iterations);
        self.unwatched = self.unwatched.saturating_sub(iterations as u32);
    }

    /// From 0 to 1. Time counts only where iterations do not, so that a seed keeps deciding the result.
    fn share_spent(&self) -> f64 {
        match self.budget.time.zip(self.deadline).filter(|_| self.budget.iterations > u32::MAX.into()) {
            Some((time, end)) => 1.0 - end.saturating_duration_since(Instant::now()).div_duration_f64(time),
            None => 1.0 - self.left as f64 / self.budget.iterations as f64,
        }
    }
}

/// The settings of a Monte Carlo tree search.
#[derive(Clone, Debug)]
pub(crate) struct TreeSettings {
    pub(crate) budget: Budget,
    pub(crate) goal: Goal,
    pub(crate) evaluation: Evaluation,
    pub(crate) playouts: Playouts,
    /// Whether moves share their results, as in GRAVE.
    pub(crate) shares: bool,
    /// Whether samples are weighed by how well the others' choices fit them.
    pub(crate) infers: bool,
    /// A search of information sets fancies each first move by a random amount of up to this, which it adds to the move's
    /// mean result. It is scaled as `exploration` is.
    pub(crate) margin: f64,
    /// The weight of the uncertainty about a move beside its mean utility, where that is a win or a loss.
    pub(crate) exploration: f32,
    /// For how many iterations a sample of what is hidden serves at least, in a search of information sets.
    pub(crate) iterations_per_sample: usize,
    /// Whether such a search stops once no move is likely to be much better than the best so far.
    pub(crate) stops_early: bool,
    /// About how many moves a deal has, for such a search with playouts that are cut short.
    pub(crate) deal_length: f64,
    pub(crate) threads: usize,
    /// About how many bytes the trees may take together. Once they are full the search goes on without growing them.
    pub(crate) memory: usize,
}

impl TreeSettings {
    pub(crate) fn new(budget: Budget, goal: Goal) -> Self {
        let (evaluation, playouts, shares) = Default::default();
        Self {
            budget,
            goal,
            evaluation,
            playouts,
            shares,
            infers: false,
            margin: 0.0,
            exploration: 0.7,
            iterations_per_sample: 1,
            stops_early: false,
            deal_length: 1.0,
            threads: 1,
            memory: DEFAULT_MEMORY,
        }
    }
}

/// `grave` explores through what its moves share, and needs little more.
pub(crate) const GRAVE_EXPLORATION: f32 = 0.03;
pub(crate) const DEFAULT_MEMORY: usize = 256 << 20;
/// The number of positions that a search of one position at a time tries where information is hidden.
pub(crate) const DEFAULT_SAMPLES: usize = 10;

/// Runs a search for each part on a thread of its own, and adds up their votes for each of `moves` moves.
fn poll<T: Send>(
    parts: impl ExactSizeIterator<Item = T>,
    moves: usize,
    search: impl Fn(T, &mut [f64]) -> Result<()> + Sync,
) -> Result<Vec<f64>> {
    let run = |part| {
        let mut votes = vec![0.0; moves];
        search(part, &mut votes).map(|()| votes)
    };
    let ballots: Result<Vec<_>> = if parts.len() == 1 {
        parts.map(run).collect()
    } else {
        thread::scope(|scope| {
            let workers: Vec<_> = parts.map(|part| worker(scope, || run(part))).collect::<Result<_>>()?;
            workers.into_iter().map(join).collect()
        })
    };
    let ballots = ballots?;
    Ok((0..moves).map(|index| ballots.iter().map(|votes| votes[index]).sum()).collect())
}
