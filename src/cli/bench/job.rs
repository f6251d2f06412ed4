//! Shares random games out among threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use anyhow::Result;
use ludii_petri::{self as petri, Net, Stopwatch, Timings};
use ludii_rs::agents::{Rules, Runner};
use ludii_rs::{Chance, Game, LoadedGame, LoadedNet, MoveList, Random, Record, State};

use super::tally::{Summary, Tally};
use crate::cli::batch::Shelf;
use crate::cli::running::{Described, explain};

/// A thread takes more runs at a time until they last this long, so that the clock and the counter cost nothing.
const BATCH_TIME: Duration = Duration::from_millis(2);

#[derive(Clone, Copy)]
pub(super) enum Budget {
    Runs(u64),
    Time(Duration),
}

/// The runs that threads share. A run's chance depends only on the seed and its number, not on who plays it.
pub(super) struct Job<'a, D> {
    game: &'a D,
    seed: u64,
    budget: Budget,
    /// Tells when to stop early.
    runner: Runner,
    shelf: Option<Shelf<'a, D>>,
    began: Instant,
    next_run: AtomicU64,
    has_failed: AtomicBool,
}

/// What one thread played, or the number of the run that failed and why.
type Share = Result<Tally, (u64, anyhow::Error)>;

impl<'a, D: Playouts> Job<'a, D> {
    pub(super) fn new(game: &'a D, seed: u64, budget: Budget, runner: Runner, shelf: Option<Shelf<'a, D>>) -> Self {
        Self { game, seed, budget, runner, shelf, began: Instant::now(), next_run: 0.into(), has_failed: false.into() }
    }

    pub(super) fn work(&self, show_progress: impl Fn(f64)) -> Share {
        let (mut tally, mut state, mut batch) = (Tally::new(self.game.players()), D::State::default(), 1);
        let last_run = if let Budget::Runs(runs) = self.budget { runs } else { u64::MAX };
        loop {
            let (first, batch_began) = (self.next_run.fetch_add(batch, Relaxed), Instant::now());
            for run in first..last_run.min(first + batch) {
                if let Err(error) = self.game.play(&mut state, &mut Random::stream(self.seed, run), self.shelf.as_ref())
                {
                    self.has_failed.store(true, Relaxed);
                    return Err((run, error));
                }
                self.game.count(&state, &mut tally);
            }
            let done = match self.budget {
                Budget::Runs(runs) => (first + batch) as f64 / runs as f64,
                Budget::Time(time) => self.began.elapsed().div_duration_f64(time),
            };
            if done >= 1.0 || self.has_failed.load(Relaxed) || self.runner.is_stopped() {
                return Ok(tally);
            }
            show_progress(done);
            batch = if batch_began.elapsed() < BATCH_TIME { batch * 2 } else { batch.div_ceil(2) };
        }
    }

    /// Adds up the threads' work, or gives the error of the earliest run that had one.
    pub(super) fn finish(&self, shares: Vec<Share>) -> Result<Summary> {
        let time = self.began.elapsed();
        let total = shares.iter().flatten().fold(Tally::new(self.game.players()), Tally::plus);
        match shares.into_iter().filter_map(Result::err).min_by_key(|(run, _)| *run) {
            Some((_, error)) => Err(error),
            None => Ok(total.summary(time, self.seed, self.game.timings(&total))),
        }
    }
}

/// A kind of game that can be played at random.
pub(super) trait Playouts: Described + Sized {
    type State: Default;

    /// Plays a game from its start, and keeps its record if there is a shelf.
    fn play(&self, state: &mut Self::State, random: &mut Random, shelf: Option<&Shelf<Self>>) -> Result<()>;

    fn count(&self, state: &Self::State, tally: &mut Tally);

    /// The figures in model time, if the game has a clock.
    fn timings(&self, _: &Tally) -> Option<Timings> {
        None
    }
}

impl Playouts for LoadedGame {
    type State = State;

    fn play(&self, state: &mut State, random: &mut Random, shelf: Option<&Shelf>) -> Result<()> {
        let (game, mut moves) = (self, MoveList::new());
        let Some(shelf) = shelf else {
            let played = game.restart(state, random).and_then(|()| game.playout(state, random));
            return Ok(played.map_err(|fault| game.report(&fault))?);
        };
        let (mut record, mut history) =
            Record::begin::<Game>(game.origin(), game, random).map_err(|error| explain(game, error))?;
        while let Some(index) = pick(game, history.state(), &mut moves, random)? {
            record.advance::<Game>(game, &mut history, &moves, index, random).map_err(|error| explain(game, error))?;
        }
        state.clone_from(history.state());
        shelf.keep(&record)
    }

    fn count(&self, state: &State, tally: &mut Tally) {
        tally.record(self, state);
    }
}

impl Playouts for LoadedNet {
    type State = (petri::State, Stopwatch);

    fn play(&self, (state, run): &mut Self::State, random: &mut Random, shelf: Option<&Shelf<Self>>) -> Result<()> {
        let (failed, mut moves, mut record) = (|error| explain(self, error), petri::Moves::default(), None);
        *run = Stopwatch::default();
        *state = match shelf {
            Some(_) => Record::begin::<Net>(self.origin(), self, random).map(|(begun, state)| {
                record = Some(begun);
                state
            }),
            None => self.start(random),
        }
        .map_err(failed)?;
        while let count @ 1.. = self.legal_moves(state, &mut moves)? {
            let index = random.below(count as u32) as usize;
            run.note(self, state, &moves, index);
            match &mut record {
                Some(record) => record.advance::<Net>(self, state, &moves, index, random),
                None => self.apply(state, &moves, index, random),
            }
            .map_err(failed)?;
        }
        shelf.zip(record).map_or(Ok(()), |(shelf, record)| shelf.keep(&record))
    }

    fn count(&self, (state, run): &Self::State, tally: &mut Tally) {
        tally.record_net(self, state, run);
    }

    fn timings(&self, tally: &Tally) -> Option<Timings> {
        tally.timing.timings(self)
    }
}

/// Whether a random game ends before the runner stops. It is played move by move, since a playout cannot be stopped.
pub(super) fn finishes(game: &LoadedGame, seed: u64, runner: &Runner) -> Result<bool> {
    let (mut random, mut moves) = (Random::new(seed), MoveList::new());
    let mut state = game.start(&mut random).map_err(|fault| game.report(&fault))?;
    while let Some(chosen) = pick(game, &state, &mut moves, &mut random)?.and_then(|index| moves.get(index)) {
        if runner.is_stopped() {
            return Ok(false);
        }
        game.apply(&mut state, chosen, &mut random).map_err(|fault| game.report(&fault))?;
    }
    Ok(true)
}

/// Lists the moves, and draws one unless the game is over.
fn pick(game: &LoadedGame, state: &State, moves: &mut MoveList, random: &mut Random) -> Result<Option<usize>> {
    game.legal_moves(state, moves).map_err(|fault| game.report(&fault))?;
    Ok((!moves.is_empty()).then(|| random.below(moves.len() as u32) as usize))
}
