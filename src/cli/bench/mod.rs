//! `bench`: plays random games, and reports their speed and results.

mod job;
mod profile;
mod tally;
mod timings;

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use clap::Args;
use indicatif::HumanCount;
use job::{Budget, Job, Playouts, finishes};
use ludii_lang::printable;
use ludii_rs::agents::{Rules, Runner};
use ludii_rs::{LoadedGame, Source};
use rayon::ThreadPool;
use serde_json::{Value, json};
pub(super) use tally::Summary;

use super::args::{AnyGame, ReadingArgs, SeedArg, thread_pool};
use super::batch::{BatchArgs, contained, status_of_rows};
use super::output::{BOLD, DIM, Progress, counted, print_json};
use super::running::ThreadsArg;

const DEFAULT_TIME: Duration = Duration::from_secs(3);
const MAX_THREADS: usize = 1024;
/// The fields of a row that go into a CSV file.
const COLUMNS: &[&str] = &[
    "path",
    "game",
    "seed",
    "runs",
    "seconds",
    "playouts_per_second",
    "mean_moves",
    "wins",
    "draws",
    "truncated",
    "mean_scores",
    "error",
];

/// Play uniformly random games, and report their speed and results
#[derive(Args)]
pub(crate) struct Bench {
    /// A .lud file, a Petri net or the name of an embedded game; a folder, or several games, give a row for each
    #[arg(value_name = "GAME", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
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
    #[command(flatten)]
    batch: BatchArgs,
    /// Report which lines of one description take the most time, in place of its speed and results
    #[arg(long, conflicts_with_all = ["threads", "csv", "records", "time_limit", "without"])]
    profile: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

pub(super) fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let (batch, seed, runner) =
            (self.batch.gather_with_nets(&self.paths, COLUMNS)?, self.seed.or_new(), ThreadsArg::default().runner()?);
        let (is_single, progress, mut rows) =
            (!batch.has_folder && batch.games.len() == 1, Progress::new(), Vec::new());
        if self.profile {
            ensure!(is_single, "`--profile` takes one game");
            let AnyGame::Ludemes(game) = self.reading.load_any(&Source::find(&batch.games[0])?)? else {
                bail!("`--profile` takes a description, not a Petri net");
            };
            drop(progress);
            return profile::run(&game, seed, self.budget(), &runner, self.json).map(|()| ExitCode::SUCCESS);
        }
        let pool = thread_pool(Some(self.threads))?;
        for (nth, path) in batch.games.iter().enumerate().take_while(|&(nth, _)| nth == 0 || !runner.is_stopped()) {
            let measured = contained(|| {
                let limited = batch.limited(&runner, Instant::now(), 1.0);
                let show = |share| progress.set((nth as f64 + share) / batch.games.len() as f64);
                match self.reading.load_any(&Source::find(path)?)? {
                    AnyGame::Ludemes(game) => {
                        if batch.time_limit.is_some() {
                            ensure!(finishes(&game, seed, &limited)?, "no game was finished within the time limit");
                        }
                        self.play(&*game, seed, limited, &pool, &show)
                    }
                    AnyGame::Net(net) => self.play(&*net, seed, limited, &pool, &show),
                }
            });
            let measured = if is_single { Ok(measured?) } else { measured };
            match &measured {
                _ if self.json => {}
                Ok((name, summary)) if is_single => progress.suspend(|| print_summary(name, summary, self.threads))?,
                _ => progress.suspend(|| print_line(path, &measured))?,
            }
            rows.push(row(path, &measured));
        }
        drop(progress);
        let saved = batch.write_csv(&rows);
        if self.json {
            if is_single { print_json(&rows[0]) } else { print_json(&rows) }?;
        }
        saved.map(|()| status_of_rows(&rows, &runner))
    }

    fn play(
        &self,
        game: &impl Playouts,
        seed: u64,
        runner: Runner,
        pool: &ThreadPool,
        show: &(impl Fn(f64) + Sync),
    ) -> Measured {
        let job = Job::new(game, seed, self.budget(), runner, self.batch.records.shelf(game)?);
        Ok((game.name().to_owned(), job.finish(pool.broadcast(|_| job.work(show)))?))
    }

    fn budget(&self) -> Budget {
        self.runs.map_or(Budget::Time(self.seconds.unwrap_or(DEFAULT_TIME)), |runs| Budget::Runs(runs.get()))
    }
}

/// Plays random games on this thread for some time, and at least one.
pub(super) fn measure(game: &LoadedGame, time: Duration) -> anyhow::Result<Summary> {
    let job = Job::new(game, 1, Budget::Time(time), Runner::default(), None);
    job.finish(vec![job.work(|_| {})])
}

/// A game's name and figures, or why there are none.
type Measured = anyhow::Result<(String, Summary)>;

fn row(path: &Path, measured: &Measured) -> Value {
    let (mut row, (field, value)) = match measured {
        Ok((name, summary)) => (json!(summary), ("game", name.clone())),
        Err(error) => (json!({}), ("error", format!("{error:#}"))),
    };
    (row["path"], row[field]) = (path.display().to_string().into(), value.into());
    row
}

fn per_second(rate: f64) -> String {
    if rate < 100.0 { format!("{rate:.1}") } else { HumanCount(rate as u64).to_string() }
}

fn print_line(path: &Path, measured: &Measured) -> io::Result<()> {
    let figures = match measured {
        Ok((_, summary)) => {
            format!("{} games a second, of {:.1} moves", per_second(summary.playouts_per_second), summary.mean_moves)
        }
        Err(error) => format!("Error: {error:#}"),
    };
    writeln!(anstream::stdout(), "{BOLD}{}{BOLD:#}: {}", printable(&path.to_string_lossy()), printable(&figures))
}

fn print_summary(name: &str, summary: &Summary, threads: NonZeroUsize) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    let (name, runs) = (printable(name), counted(summary.runs, "random game"));
    let threads = counted(threads.get() as u64, "thread");
    writeln!(out, "{BOLD}{name}{BOLD:#}: {runs} in {:.2} s on {threads}, seed {}\n", summary.seconds, summary.seed)?;
    let rate = summary.playouts_per_second;
    writeln!(out, "Time per run  {:.2?}", Duration::from_secs_f64(summary.seconds / summary.runs as f64))?;
    writeln!(out, "Per second    {} games, {} moves", per_second(rate), per_second(rate * summary.mean_moves))?;
    writeln!(out, "Mean length   {:.2} moves\n", summary.mean_moves)?;

    let has_scores = summary.mean_scores.iter().any(|&score| score != 0.0);
    writeln!(out, "{DIM}            Share      95% interval{}{DIM:#}", if has_scores { "   Mean score" } else { "" })?;
    let mut row = |name: &str, share: f64, score: Option<f64>| {
        let [low, high] = summary.interval(share).map(|bound| 100.0 * bound);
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
    summary.timings.iter().try_for_each(|figures| write!(out, "{}", timings::table(figures)))
}
