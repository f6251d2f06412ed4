//! `tournament`: every pairing of some agents, in each of some games.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::ensure;
use clap::Args;
use ludii_lang::printable;
use ludii_rs::Source;
use ludii_rs::agents::{Played, Rating, Runner, Score, Spec, play_pairing, ratings};
use serde::Serialize;
use serde_json::{Value, json};

use super::{verdict, widest};
use crate::cli::args::{AnyGame, ReadingArgs, SeedArg};
use crate::cli::batch::{Batch, BatchArgs, Keeper, contained, status_of_rows};
use crate::cli::output::{BOLD, DIM, Progress, print_json};
use crate::cli::running::{Described, ThreadsArg, contestant, explain};

/// Play every pairing of some agents in one or more games, and rate them
#[derive(Args)]
pub(crate) struct Tournament {
    /// Each a .lud file, a Petri net, a folder of them, or the name of an embedded game
    #[arg(value_name = "GAME", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    /// An agent, as NAME[:key=value,...]; give two or more
    #[arg(long = "agent", value_name = "AGENT", required = true)]
    agents: Vec<Spec>,
    /// Play each pairing this many times in each game
    #[arg(long, value_name = "N", default_value = "20")]
    games: NonZeroU64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    batch: BatchArgs,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

/// The fields of a row that go into a CSV file.
const COLUMNS: &[&str] =
    &["game", "agent", "opponent", "games", "wins", "draws", "losses", "p_value", "forfeits", "error"];

/// One pairing in one game, or the error that a game ended in.
#[derive(Clone, Default, Serialize)]
struct Row {
    game: String,
    agent: String,
    opponent: String,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    p_value: Option<f64>,
    /// Each reason for which a game was forfeited.
    forfeits: String,
    error: Option<String>,
    #[serde(skip)]
    result: Option<([usize; 2], Score)>,
}

impl Tournament {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        ensure!(self.agents.len() > 1, "a tournament needs at least two agents: give --agent again");
        let (seed, runner, progress) = (self.seed.or_new(), self.threads.runner()?, Progress::new());
        let (batch, mut rows) = (self.batch.gather_with_nets(&self.paths, COLUMNS)?, Vec::new());
        for (nth, path) in batch.games.iter().enumerate().take_while(|_| !runner.is_stopped()) {
            let show = |share| progress.set((nth as f64 + share) / batch.games.len() as f64);
            let run = (&batch, &runner, Instant::now());
            let played = contained(|| match self.reading.load_any(&Source::find(path)?)? {
                AnyGame::Ludemes(game) => self.play((path, &*game), seed, run, show, &mut rows),
                AnyGame::Net(net) => self.play((path, &*net), seed, run, show, &mut rows),
            });
            if let Err(error) = played {
                rows.push(Row {
                    game: path.display().to_string(),
                    error: Some(format!("{error:#}")),
                    ..Row::default()
                });
            }
        }
        drop(progress);
        let ratings = ratings(self.agents.len(), rows.iter().filter_map(|row| row.result));
        let values: Vec<Value> = rows.iter().map(|row| json!(row)).collect();
        let saved = batch.write_csv(&values);
        if self.json {
            let rating = |(agent, rating): (&Spec, &Rating)| json!({"agent": agent.to_string(), "elo": rating.elo, "margin": rating.margin});
            let ratings: Value = self.agents.iter().zip(&ratings).map(rating).collect();
            print_json(&json!({"seed": seed, "complete": !runner.is_stopped(), "ratings": ratings, "rows": rows}))?;
        } else {
            self.print(&rows, &ratings, seed, runner.is_stopped())?;
        }
        saved?;
        Ok(status_of_rows(&values, &runner))
    }

    /// Plays every pairing in one game. They share any time limit equally.
    fn play(
        &self,
        (path, game): (&Path, &impl Described),
        seed: u64,
        (batch, runner, began): (&Batch, &Runner, Instant),
        show: impl Fn(f64),
        rows: &mut Vec<Row>,
    ) -> anyhow::Result<()> {
        let mut keeper = Keeper::new(&self.batch.records, game)?;
        let contestants = self.agents.iter().map(|spec| contestant(game, spec)).collect::<Result<Vec<_>, _>>()?;
        let count = contestants.len();
        let pairings: Vec<_> =
            (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect();
        let (mut done, planned) = (0.0, self.games.get() as f64 * pairings.len() as f64);
        for (nth, &pairing) in (1..).zip(&pairings).take_while(|_| !runner.is_stopped()) {
            let limited = batch.limited(runner, began, f64::from(nth) / pairings.len() as f64);
            let (pair, mut forfeits) = (pairing.map(|index| contestants[index].clone()), BTreeSet::new());
            let watch = |played: &Played| {
                keeper.keep(played, &pair);
                done += 1.0;
                show(done / planned);
                if let Some(forfeit) = &played.forfeit {
                    forfeits.insert(format!("{}: {}", pair[played.seats[forfeit.player - 1]], forfeit.reason));
                }
            };
            let score = play_pairing(&**game, &pair, self.games.get(), seed, &limited, watch);
            let score = score.map_err(|error| explain(game, error))?;
            ensure!(score.games() > 0 || runner.is_stopped(), "no game was finished within the time limit");
            rows.push(Row {
                game: path.display().to_string(),
                agent: pair[0].to_string(),
                opponent: pair[1].to_string(),
                games: score.games(),
                wins: score.wins,
                draws: score.draws,
                losses: score.losses,
                p_value: Some(score.decisive().p_value()),
                forfeits: Vec::from_iter(forfeits).join("; "),
                error: None,
                result: Some((pairing, score)),
            });
        }
        keeper.finish()
    }

    fn print(&self, rows: &[Row], ratings: &[Rating], seed: u64, was_stopped: bool) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        let names: Vec<_> = self.agents.iter().map(|agent| printable(&agent.to_string()).to_string()).collect();
        let width = widest(&names);
        for rows in rows.chunk_by(|one, other| one.game == other.game) {
            writeln!(out, "{BOLD}{}{BOLD:#} {DIM}(wins, draws, losses){DIM:#}", printable(&rows[0].game))?;
            for row @ Row { wins, draws, losses, .. } in rows {
                let (Some((pairing, _)), Some(p_value)) = (row.result, row.p_value) else {
                    writeln!(out, "  Error: {}", printable(row.error.as_deref().unwrap_or_default()))?;
                    continue;
                };
                let [first, second] = pairing.map(|index| &names[index]);
                writeln!(
                    out,
                    "  {first:width$} v {second:width$} {wins:5} {draws:5} {losses:5}  {}",
                    verdict(p_value)
                )?;
                if !row.forfeits.is_empty() {
                    writeln!(out, "    Forfeited by {}", printable(&row.forfeits))?;
                }
            }
        }
        let stopped = if was_stopped { ", interrupted" } else { "" };
        writeln!(out, "\n{BOLD}Ratings{BOLD:#} {DIM}(Elo, with 95% margins; seed {seed}{stopped}){DIM:#}")?;
        let mut ranking: Vec<_> = names.iter().zip(ratings).collect();
        ranking.sort_by(|one, other| other.1.elo.total_cmp(&one.1.elo));
        ranking
            .iter()
            .try_for_each(|(name, Rating { elo, margin, .. })| writeln!(out, "  {name:width$} {elo:6.0} ± {margin:.0}"))
    }
}
