//! Many games at once. A game depends only on the seed and its number, so a run can be split anywhere.

use std::num::NonZero;

use ludii_rs::agents::{self, Played, Proportion, Runner, Score, Seeds, play_game};
use ludii_rs::{Random, State};
use pyo3::prelude::*;

use crate::game::Game;
use crate::interrupt::interruptibly;

/// A run of playouts is cut into at least this many jobs, and none is longer than this.
const JOBS: u64 = 256;

/// Sums over playouts: the moves, the draws, the games that were cut off, and each player's wins and scores.
#[derive(Clone, IntoPyObject)]
pub(crate) struct Sums(u64, u64, u64, Vec<u64>, Vec<i64>);

impl Sums {
    fn count(&mut self, game: &ludii_rs::Game, state: &State) {
        let outcome = game.outcome(state).expect("a playout ends the game");
        self.0 += game.moves_made(state) as u64;
        self.1 += u64::from(!outcome.ranks().contains(&1.0));
        self.2 += u64::from(outcome.was_cut_off());
        (1..).zip(&mut self.3).for_each(|(player, wins)| *wins += u64::from(outcome.is_winner(player)));
        (1..).zip(&mut self.4).for_each(|(player, sum)| *sum += i64::from(game.score(state, player)));
    }

    fn add(&mut self, other: &Self) {
        (self.0, self.1, self.2) = (self.0 + other.0, self.1 + other.1, self.2 + other.2);
        self.3.iter_mut().zip(&other.3).for_each(|(sum, more)| *sum += more);
        self.4.iter_mut().zip(&other.4).for_each(|(sum, more)| *sum += more);
    }
}

/// Plays the random games with the numbers from `first` up to `end`, as `ludii-rs bench` does.
#[pyfunction]
pub(crate) fn playouts(
    py: Python<'_>,
    game: &Game,
    seed: u64,
    first: u64,
    end: u64,
    threads: Option<NonZero<usize>>,
) -> PyResult<Sums> {
    let (game, count) = (game.clone(), end.saturating_sub(first));
    interruptibly(py, move |stop| {
        let (rules, runner, length) = (game.rules(), Runner::new(threads, stop), (count / JOBS).clamp(1, JOBS));
        let nothing = Sums(0, 0, 0, vec![0; rules.players()], vec![0; rules.players()]);
        let job = |nth: u64| {
            let (mut sums, mut state) = (nothing.clone(), State::default());
            for number in (first + nth * length..end).take(length as usize).take_while(|_| !runner.is_stopped()) {
                let mut random = Random::stream(seed, number);
                rules.restart(&mut state, &mut random)?;
                rules.playout(&mut state, &mut random)?;
                sums.count(rules, &state);
            }
            Ok(Some(sums))
        };
        let mut total = nothing.clone();
        runner.run(count.div_ceil(length), job, |sums| total.add(&sums)).map_err(|error| game.explain(&error))?;
        Ok(total)
    })
}

/// A game's ranks, utilities and scores by seat, its number of moves, and the seat that forfeited it and why.
type Ending = (Vec<f64>, Vec<f64>, Vec<i64>, usize, Option<(usize, String)>);

/// Plays games between built-in agents. Each is given by its number and the index of the agent in each seat.
#[pyfunction]
pub(crate) fn play_games(
    py: Python<'_>,
    game: &Game,
    specs: Vec<String>,
    seed: u64,
    games: Vec<(u64, Vec<usize>)>,
    threads: Option<NonZero<usize>>,
) -> PyResult<Vec<Ending>> {
    let contestants = specs.iter().map(|spec| game.contestant(spec)).collect::<PyResult<Vec<_>>>()?;
    let game = game.clone();
    interruptibly(py, move |stop| {
        let (runner, mut endings) = (Runner::new(threads, stop), Vec::new());
        let job = |nth: u64| {
            let (number, seats) = games[nth as usize].clone();
            play_game(game.rules(), &contestants, seats, Seeds::new(seed, number), &runner)
        };
        let run = runner.run(games.len() as u64, job, |played| endings.push(ending(played)));
        run.map(|()| endings).map_err(|error| game.explain(&error))
    })
}

fn ending(Played { outcome, scores, moves, forfeit, .. }: Played) -> Ending {
    let utilities = (1..=scores.len()).map(|player| outcome.utility(player)).collect();
    let forfeit = forfeit.map(|forfeit| (forfeit.player - 1, forfeit.reason));
    (outcome.ranks().to_vec(), utilities, scores.iter().map(|&score| score as i64).collect(), moves.len(), forfeit)
}

/// Each agent's Elo rating and its margin, from pairs of agents with the wins, draws and losses of the first.
#[pyfunction]
pub(crate) fn ratings(count: usize, results: Vec<(usize, usize, u64, u64, u64)>) -> Vec<(f64, f64)> {
    let scored =
        results.into_iter().map(|(one, other, wins, draws, losses)| ([one, other], Score { wins, draws, losses }));
    agents::ratings(count, scored).into_iter().map(|rating| (rating.elo, rating.margin)).collect()
}

#[pyfunction]
pub(crate) fn interval(hits: u64, trials: u64) -> (f64, f64) {
    Proportion { hits, trials }.interval().into()
}

#[pyfunction]
pub(crate) fn p_value(hits: u64, trials: u64) -> f64 {
    Proportion { hits, trials }.p_value()
}
