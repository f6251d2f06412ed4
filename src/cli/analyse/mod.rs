//! `analyse`: is a game fair, how long is it, does skill pay, and does every rule matter?

mod estimate;
mod html;
mod json;
mod plots;
mod report;
mod review;
mod study;
mod table;
mod variants;

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use ludii_loader::Coverage;
use ludii_rs::agents::{Contestant, Match, Runner, Seeds, Spec, play_game};
use ludii_rs::{Game, LoadedGame, Loader, Source};
use report::{Entry, Report};
use review::Review;
use study::Study;
use variants::{Variant, Vary};

use super::args::{ReadingArgs, SeedArg};
use super::batch::{Batch, BatchArgs, Keeper, contained, status_of_rows};
use super::destination::{Destination, Output, is_same_file};
use super::output::{Progress, print_json, print_report};
use super::running::{ThreadsArg, contestant, explain};

/// Play many games, and report their fairness, length, the worth of skill and the use of each rule
#[derive(Args)]
pub(crate) struct Analyse {
    /// A .lud file or the name of an embedded game; several are shown side by side, and a folder gives a row for each
    #[arg(value_name = "GAME", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Compare all the items of an option, or those named as CATEGORY/ITEM; may be repeated
    #[arg(long, value_name = "CATEGORY")]
    compare: Vec<String>,
    /// Compare the values of a define, as in HandSize=3..7 or HandSize=3,5,8; may be repeated
    #[arg(long, value_name = "NAME=VALUES")]
    vary: Vec<Vary>,
    /// The agent in every seat
    #[arg(long, default_value = "random")]
    agent: Spec,
    /// Play this many games of each version
    #[arg(long, value_name = "N", default_value = "1000")]
    games: NonZeroU64,
    /// A stronger agent, which takes each seat in turn to show what skill is worth; may be repeated
    #[arg(long, value_name = "AGENT", default_values = ["easy", "normal"])]
    skill: Vec<Spec>,
    /// Play this many games with each stronger agent; 0 leaves skill out
    #[arg(long, value_name = "N", default_value = "60")]
    skill_games: u64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    batch: BatchArgs,
    /// Write a report with plots to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

/// What all the studies of a command share.
struct Run<'a> {
    args: &'a Analyse,
    batch: &'a Batch,
    loader: Loader,
    seed: u64,
    runner: &'a Runner,
}

impl Analyse {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let (batch, runner, seed) =
            (self.batch.gather(&self.paths, json::COLUMNS)?, self.threads.runner()?, self.seed.or_new());
        ensure!(!batch.has_folder || self.html.is_none(), "--html reports on games that are named, not on a folder");
        let html = Destination::claim_any(self.html.as_deref(), Output::Html)?;
        let clash = html.iter().zip(&batch.csv).any(|(html, csv)| is_same_file(html.path(), csv.path()));
        ensure!(!clash, "--csv and --html name the same file");
        let entries =
            Run { args: &self, batch: &batch, loader: self.reading.loader()?, seed, runner: &runner }.all()?;
        let report = Report { entries, agent: self.agent.to_string(), seed };
        let rows = report.rows();
        let saved = [batch.write_csv(&rows), html.iter().try_for_each(|file| file.write(report.page()))];
        match (self.json, batch.has_folder, &rows[..]) {
            (true, false, [only]) => print_json(only)?,
            (true, ..) => print_json(&rows)?,
            (false, true, _) => report.print_rows()?,
            (false, false, _) => report.print_table()?,
        }
        saved.into_iter().collect::<Result<()>>()?;
        Ok(status_of_rows(&rows, &runner))
    }
}

impl Run<'_> {
    /// Studies every version of every game. A failure is an entry like any other, unless there is nothing else.
    fn all(&self) -> Result<Vec<Entry>> {
        let (progress, games, mut entries) = (Progress::new(), &self.batch.games, Vec::new());
        let goes_on = || !self.runner.is_stopped();
        for (nth_game, path) in games.iter().enumerate().take_while(|_| goes_on()) {
            let entry = |changes: &[String], study| Entry {
                path: path.display().to_string(),
                variant: changes.join(", "),
                study,
            };
            match self.variants(path) {
                Err(error) => entries.push(entry(&[], Err(error))),
                Ok(variants) => {
                    entries.extend(variants.iter().enumerate().take_while(|_| goes_on()).map(|(nth, variant)| {
                        let of_game = |share: f64| (nth as f64 + share) / variants.len() as f64;
                        let show = |share| progress.set((nth_game as f64 + of_game(share)) / games.len() as f64);
                        entry(&variant.changes, contained(|| self.study(variant, &show)))
                    }))
                }
            }
        }
        if !self.batch.has_folder && entries.len() == 1 && goes_on() && entries[0].study.is_err() {
            entries.remove(0).study?;
        }
        Ok(entries)
    }

    fn variants(&self, path: &Path) -> Result<Vec<Variant>> {
        let source = Source::find(path)?;
        if source.is_net() {
            return Err(ludii_rs::Error::NotForNets { name: source.name().into(), what: "`analyse`" }.into());
        }
        let base = Variant { changes: Vec::new(), source, selection: self.args.reading.selection() };
        variants::variants(base, &self.args.compare, &self.args.vary, &self.loader)
    }

    /// Plays the games among equals, and then those of each stronger agent. The first get half of any time limit.
    fn study(&self, variant: &Variant, show: &dyn Fn(f64)) -> Result<Study> {
        let (began, game) = (Instant::now(), self.loader.load(&variant.source, &variant.selection)?);
        if !self.batch.has_folder && variant.changes.is_empty() {
            print_report(&game.warnings());
        }
        let stronger = self.args.skill.iter().filter(|_| self.args.skill_games > 0);
        let stronger: Vec<Contestant> = stronger.map(|spec| contestant(&game, spec)).collect::<Result<_>>()?;
        let (equal, count) = (contestant(&game, &self.args.agent)?, stronger.len());
        let stage_end = |stage: usize| if count == 0 { 1.0 } else { (count + stage) as f64 / (2 * count) as f64 };
        let runner = |stage| self.batch.limited(self.runner, began, stage_end(stage));
        let mut keeper = Keeper::new(&self.args.batch.records, &game)?;
        let mut study =
            self.among_equals(&game, &equal, &runner(0), &mut keeper, |share| show(share * stage_end(0)))?;
        for (stage, strong) in stronger.into_iter().enumerate() {
            let (name, planned, mut done) = (strong.to_string(), self.args.skill_games, 0.0);
            let seated = [strong, equal.clone()].into_iter().take(game.players()).collect();
            let series = Match::<Game>::new(&game, seated, self.seed.wrapping_add(1))?;
            let standings = series.play(planned, &runner(stage + 1), |played| {
                keeper.keep(played, series.contestants());
                done += 1.0;
                show(stage_end(stage) + done / planned as f64 / (2 * count) as f64);
            });
            let wins = standings.map_err(|error| explain(&game, error))?.wins(0);
            study.is_complete &= wins.trials == planned;
            study.skill.extend((wins.trials > 0).then_some((name, wins)));
        }
        keeper.finish().map(|()| study)
    }

    fn among_equals(
        &self,
        game: &LoadedGame,
        agent: &Contestant,
        runner: &Runner,
        keeper: &mut Keeper,
        show: impl Fn(f64),
    ) -> Result<Study> {
        let (coverage, planned, agents) =
            (Coverage::new(game)?, self.args.games.get(), vec![agent.clone(); game.players()]);
        let mut study = Study::new(game, &coverage)?;
        let play = |number| {
            let played =
                play_game::<Game>(game, &agents, (0..agents.len()).collect(), Seeds::new(self.seed, number), runner)?;
            played.map(|played| Ok((Review::of(&played, &coverage)?, played))).transpose()
        };
        let outcome = runner.run(planned, play, |(review, played)| {
            study.add(&played, &review);
            keeper.keep(&played, &agents);
            show(study.games() as f64 / planned as f64);
        });
        outcome.map_err(|error| explain(game, error))?;
        let cause = if self.runner.is_stopped() { "before the interrupt" } else { "within the time limit" };
        ensure!(study.games() > 0, "no game was finished {cause}");
        study.is_complete = study.games() == planned;
        Ok(study)
    }
}
