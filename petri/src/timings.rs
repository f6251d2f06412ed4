//! What runs of a timed net come to in model time.

use serde::Serialize;

use crate::marking::total;
use crate::{Moves, Net, State};

/// Times are summed as whole multiples of this, so that the order of the runs makes no difference.
const TICK: f64 = 1.0 / (1u64 << 32) as f64;

/// Follows one run.
#[derive(Clone, Debug, Default)]
pub struct Stopwatch {
    firings: Vec<u64>,
    /// For each place, the number of its tokens summed over time.
    occupancy: Vec<f64>,
}

impl Stopwatch {
    /// Notes the move at `index` of a state's list, before it is made. It does nothing for a net without time.
    pub fn note(&mut self, net: &Net, state: &State, moves: &Moves, index: usize) {
        if !net.is_timed() {
            return;
        }
        self.firings.resize(net.transitions.len(), 0);
        self.occupancy.resize(net.places.len(), 0.0);
        self.firings[moves.0[index].transition] += 1;
        let wait = state.next_time() - state.time();
        for (sum, bag) in self.occupancy.iter_mut().zip(&state.marking).filter(|_| wait > 0.0) {
            *sum += wait * f64::from(total(bag.piles()));
        }
    }
}

/// Sums over finished runs.
#[derive(Clone, Debug, Default)]
pub struct TimingTally {
    runs: u64,
    time: i128,
    squares: i128,
    firings: Vec<i128>,
    occupancy: Vec<i128>,
}

/// The figures of some runs of a timed net.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Timings {
    /// The mean model time of a run's last firing.
    pub mean_time: f64,
    /// The standard deviation of that time.
    pub time_deviation: f64,
    /// Each transition instance.
    pub transitions: Vec<TransitionTiming>,
    /// Each place, under its first name.
    pub places: Vec<PlaceTiming>,
}

/// How often a transition fires.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TransitionTiming {
    /// As in `Page'Name 1`.
    pub transition: String,
    /// In a run.
    pub mean_firings: f64,
    /// In a unit of model time, unless none has passed.
    pub throughput: Option<f64>,
}

/// How full a place is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlaceTiming {
    /// As in `Page'Name 1`.
    pub place: String,
    /// The number of its tokens, ready or not, averaged over model time, unless none has passed.
    pub mean_tokens: Option<f64>,
}

impl TimingTally {
    /// Adds a run that has ended in a state.
    pub fn record(&mut self, run: &Stopwatch, last: &State) {
        let ticks = |time: f64| (time / TICK).round() as i128;
        self.add(&Self {
            runs: 1,
            time: ticks(last.time()),
            squares: ticks(last.time().powi(2)),
            firings: run.firings.iter().map(|&firings| firings.into()).collect(),
            occupancy: run.occupancy.iter().copied().map(ticks).collect(),
        });
    }

    /// Adds the runs of another.
    pub fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        (self.time, self.squares) = (self.time.saturating_add(other.time), self.squares.saturating_add(other.squares));
        for (ours, theirs) in [(&mut self.firings, &other.firings), (&mut self.occupancy, &other.occupancy)] {
            ours.resize(ours.len().max(theirs.len()), 0);
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours = ours.saturating_add(*theirs));
        }
    }

    /// The figures, if there has been a run.
    pub fn timings(&self, net: &Net) -> Option<Timings> {
        let (runs, time) = (self.runs as f64, self.time as f64 * TICK);
        let sum = |sums: &[i128], at: usize| sums.get(at).copied().unwrap_or(0) as f64;
        let per_time = |amount: f64| (time > 0.0).then(|| amount / time);
        let transitions = net.transitions.iter().enumerate().map(|(at, transition)| TransitionTiming {
            transition: transition.full_name.clone(),
            mean_firings: sum(&self.firings, at) / runs,
            throughput: per_time(sum(&self.firings, at)),
        });
        let places = net.named_places().map(|(name, at)| PlaceTiming {
            place: name.clone(),
            mean_tokens: per_time(sum(&self.occupancy, *at) * TICK),
        });
        let variance = (self.squares as f64 * TICK - time * time / runs).max(0.0) / (runs - 1.0).max(1.0);
        (self.runs > 0).then(|| Timings {
            mean_time: time / runs,
            time_deviation: variance.sqrt(),
            transitions: transitions.collect(),
            places: places.collect(),
        })
    }
}
