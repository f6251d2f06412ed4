//! `bench`: plays random games, and reports their speed and results.

mod tally;

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::HumanCount;
use ludii_lang::printable;
use ludii_rs::{Fault, Game, Random, State};
pub(super) use tally::Summary;
use tally::Tally;

use super::args::{GameArgs, SeedArg, thread_pool};
use super::output::{BOLD, DIM, Progress, counted, print_json};

const DEFAULT_TIME: Duration = Duration::from_secs(3);
const MAX_THREADS: usize = 1024;
/// A thread takes more runs at a time until they last this long, so that the clock and the counter cost nothing.
const BATCH_TIME: Duration = Duration::from_millis(2);

/// Play uniformly random games, and report their speed and results
#[derive(Args)]
pub(crate) struct Bench {
    #[command(flatten)]
    game: GameArgs,
    /// Play this many games
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    runs: Option<NonZeroU64>,
    /// Play for this long [default: 3]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Play on this many threads
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_threads)]
    threads: NonZeroUsize,
    #[command(flatten)]
    seed: SeedArg,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

pub(super) fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let game = self.game.load()?;
        let budget = match self.runs {
            Some(runs) => Budget::Runs(runs.get()),
            None => Budget::Time(self.seconds.unwrap_or(DEFAULT_TIME)),
        };
        let (pool, progress) = (thread_pool(Some(self.threads))?, Progress::new());
        let job = Job::new(&game, self.seed.or_new(), budget);
        let summary = job.finish(pool.broadcast(|_| job.work(|share| progress.set(share))));
        drop(progress);
        let summary = summary.map_err(|fault| game.report(&fault))?;
        if self.json { print_json(&summary) } else { Ok(print_summary(&game, &summary, self.threads)?) }
    }
}

/// Plays random games on this thread for some time, and at least one.
pub(super) fn measure(game: &Game, time: Duration) -> Result<Summary, Fault> {
    let job = Job::new(game, 1, Budget::Time(time));
    job.finish(vec![job.work(|_| {})])
}

#[derive(Clone, Copy)]
enum Budget {
    Runs(u64),
    Time(Duration),
}

/// The runs that threads share. A run's chance depends only on the seed and its number, not on who plays it.
struct Job<'a> {
    game: &'a Game,
    seed: u64,
    budget: Budget,
    began: Instant,
    next_run: AtomicU64,
    has_failed: AtomicBool,
}

/// What one thread played, or the number of the run that failed and why.
type Share = Result<Tally, (u64, Fault)>;

impl<'a> Job<'a> {
    fn new(game: &'a Game, seed: u64, budget: Budget) -> Self {
        Self { game, seed, budget, began: Instant::now(), next_run: 0.into(), has_failed: false.into() }
    }

    fn work(&self, show_progress: impl Fn(f64)) -> Share {
        let (mut tally, mut state, mut batch) = (Tally::new(self.game.players()), State::default(), 1);
        let last_run = if let Budget::Runs(runs) = self.budget { runs } else { u64::MAX };
        loop {
            let (first, batch_began) = (self.next_run.fetch_add(batch, Relaxed), Instant::now());
            for run in first..last_run.min(first + batch) {
                let mut random = Random::stream(self.seed, run);
                let played = self.game.restart(&mut state, &mut random);
                if let Err(fault) = played.and_then(|()| self.game.playout(&mut state, &mut random)) {
                    self.has_failed.store(true, Relaxed);
                    return Err((run, fault));
                }
                tally.record(self.game, &state);
            }
            let done = match self.budget {
                Budget::Runs(runs) => (first + batch) as f64 / runs as f64,
                Budget::Time(time) => self.began.elapsed().div_duration_f64(time),
            };
            if done >= 1.0 || self.has_failed.load(Relaxed) {
                return Ok(tally);
            }
            show_progress(done);
            batch = if batch_began.elapsed() < BATCH_TIME { batch * 2 } else { batch.div_ceil(2) };
        }
    }

    /// Adds up the threads' work, or gives the fault of the earliest run that had one.
    fn finish(&self, shares: Vec<Share>) -> Result<Summary, Fault> {
        let time = self.began.elapsed();
        if let Some((_, fault)) = shares.iter().filter_map(|share| share.as_ref().err()).min_by_key(|(run, _)| run) {
            return Err(fault.clone());
        }
        Ok(shares.iter().flatten().fold(Tally::new(self.game.players()), Tally::plus).summary(time, self.seed))
    }
}

fn print_summary(game: &Game, summary: &Summary, threads: NonZeroUsize) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    let (name, runs) = (printable(game.name()), counted(summary.runs, "random game"));
    let threads = counted(threads.get() as u64, "thread");
    writeln!(out, "{BOLD}{name}{BOLD:#}: {runs} in {:.2} s on {threads}, seed {}\n", summary.seconds, summary.seed)?;
    let rate = summary.playouts_per_second;
    writeln!(out, "Time per run  {:.2?}", Duration::from_secs_f64(summary.seconds / summary.runs as f64))?;
    let per_second = |rate: f64| if rate < 100.0 { format!("{rate:.1}") } else { HumanCount(rate as u64).to_string() };
    writeln!(out, "Per second    {} games, {} moves", per_second(rate), per_second(rate * summary.mean_moves))?;
    writeln!(out, "Mean length   {:.2} moves\n", summary.mean_moves)?;

    let has_scores = summary.mean_scores.iter().any(|&score| score != 0.0);
    writeln!(out, "{DIM}            Share      95% interval{}{DIM:#}", if has_scores { "   Mean score" } else { "" })?;
    let mut row = |name: &str, share: f64, score: Option<f64>| {
        let [low, high] = tally::wilson_interval(share, summary.runs).map(|bound| 100.0 * bound);
        let score = score.map(|score| format!("{score:13.2}")).unwrap_or_default();
        writeln!(out, "{name:<9} {:6.2}%  {low:6.2}% – {high:5.2}%{score}", 100.0 * share)
    };
    for (seat, (&wins, &score)) in (1..).zip(summary.wins.iter().zip(&summary.mean_scores)) {
        row(&format!("P{seat} wins"), wins, has_scores.then_some(score))?;
    }
    row("No winner", summary.draws, None)?;
    if summary.truncated > 0.0 {
        row("Cut off", summary.truncated, None)?;
    }
    Ok(())
}
