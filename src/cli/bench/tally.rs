//! Counts the results of games.

use std::time::Duration;

use ludii_petri::{self as petri, Net, Stopwatch, TimingTally, Timings};
use ludii_rs::agents::{Proportion, Rules};
use ludii_rs::{Game, State};
use serde::Serialize;

/// Sums over finished games. They are whole numbers, so the order of adding makes no difference.
pub(super) struct Tally {
    runs: u64,
    moves: u64,
    wins: Vec<u64>,
    draws: u64,
    truncated: u64,
    scores: Vec<i128>,
    pub(super) timing: TimingTally,
}

/// The figures of a benchmark, as `--json` prints them.
#[derive(Serialize)]
pub(crate) struct Summary {
    pub(crate) runs: u64,
    pub(crate) seconds: f64,
    pub(super) seed: u64,
    pub(super) playouts_per_second: f64,
    pub(crate) moves: u64,
    pub(super) mean_moves: f64,
    pub(super) wins: Vec<f64>,
    win_intervals: Vec<[f64; 2]>,
    pub(super) draws: f64,
    pub(super) truncated: f64,
    pub(super) mean_scores: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) timings: Option<Timings>,
}

impl Tally {
    pub(super) fn new(players: usize) -> Self {
        Self {
            runs: 0,
            moves: 0,
            wins: vec![0; players],
            draws: 0,
            truncated: 0,
            scores: vec![0; players],
            timing: TimingTally::default(),
        }
    }

    pub(super) fn record(&mut self, game: &Game, state: &State) {
        let outcome = game.outcome(state).expect("a playout ends the game");
        self.runs += 1;
        self.moves += game.moves_made(state) as u64;
        for player in 1..=game.players() {
            self.wins[player - 1] += u64::from(outcome.is_winner(player));
            self.scores[player - 1] += i128::from(game.score(state, player));
        }
        self.draws += u64::from(!(1..=game.players()).any(|player| outcome.is_winner(player)));
        self.truncated += u64::from(outcome.was_cut_off());
    }

    pub(super) fn record_net(&mut self, net: &Net, state: &petri::State, run: &Stopwatch) {
        if net.is_timed() {
            self.timing.record(run, state);
        }
        let outcome = net.outcome(state).expect("a playout ends the game");
        self.runs += 1;
        self.moves += state.firings() as u64;
        (1..).zip(&mut self.wins).for_each(|(player, wins)| *wins += u64::from(outcome.is_winner(player)));
        self.draws += u64::from(!(1..=net.players()).any(|player| outcome.is_winner(player)));
        self.truncated += u64::from(outcome.was_cut_off());
    }

    pub(super) fn plus(mut self, other: &Self) -> Self {
        self.timing.add(&other.timing);
        Self {
            timing: self.timing,
            runs: self.runs + other.runs,
            moves: self.moves + other.moves,
            wins: self.wins.iter().zip(&other.wins).map(|(ours, theirs)| ours + theirs).collect(),
            draws: self.draws + other.draws,
            truncated: self.truncated + other.truncated,
            scores: self.scores.iter().zip(&other.scores).map(|(ours, theirs)| ours + theirs).collect(),
        }
    }

    pub(super) fn summary(&self, time: Duration, seed: u64, timings: Option<Timings>) -> Summary {
        let (runs, seconds) = (self.runs as f64, time.as_secs_f64());
        let wins: Vec<f64> = self.wins.iter().map(|&wins| wins as f64 / runs).collect();
        Summary {
            runs: self.runs,
            seconds,
            seed,
            timings,
            playouts_per_second: runs / seconds,
            moves: self.moves,
            mean_moves: self.moves as f64 / runs,
            win_intervals: self.wins.iter().map(|&hits| Proportion { hits, trials: self.runs }.interval()).collect(),
            wins,
            draws: self.draws as f64 / runs,
            truncated: self.truncated as f64 / runs,
            mean_scores: self.scores.iter().map(|&score| score as f64 / runs).collect(),
        }
    }
}

impl Summary {
    /// The 95% interval of one of its shares of the runs.
    pub(super) fn interval(&self, share: f64) -> [f64; 2] {
        Proportion { hits: (share * self.runs as f64).round() as u64, trials: self.runs }.interval()
    }
}
