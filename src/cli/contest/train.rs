//! `train`: learns a game by self-play.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Args;
use indicatif::HumanCount;
use ludii_lang::printable;
use ludii_rs::Game;
use ludii_rs::agents::{Checkpoint, Model, Trainer, Training};
use serde_json::json;

use crate::cli::args::GameArgs;
use crate::cli::destination::{Destination, Output};
use crate::cli::output::{BOLD, DIM, Progress, counted, print_json};
use crate::cli::running::{ThreadsArg, explain, status};

/// The curve has a point at the start, at this many games, and then each time that they have doubled.
const FIRST_POINT: u64 = 20;
const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// The columns of the bar for a share of 1.
const BAR_WIDTH: f64 = 50.0;

/// Learn a game by self-play with TD(λ), for --agent learned:model=FILE
#[derive(Args)]
pub(crate) struct Train {
    #[command(flatten)]
    game: GameArgs,
    /// The model's file. If it exists, training goes on from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Train until the model has learnt from this many games in all
    #[arg(long, value_name = "N", default_value = "20000")]
    games: NonZeroU64,
    /// Measure each point of the learning curve with this many games against random players
    #[arg(long, value_name = "N", default_value = "500")]
    test_games: NonZeroU64,
    /// How far a position is judged by the end of its game and not by the next position, from 0 to 1 [default: 0.99]
    #[arg(long, value_name = "X", value_parser = parse_fraction)]
    lambda: Option<f64>,
    /// The size of a weight's first step, from 0 to 1 [default: 0.05]
    #[arg(long, value_name = "X", value_parser = parse_fraction)]
    rate: Option<f64>,
    /// How many choices in a hundred are random during training [default: 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=100))]
    exploration: Option<u32>,
    /// Decide all chance by this number [default: 1]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Print the learning curve as JSON
    #[arg(long)]
    json: bool,
}

fn parse_fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("expected a number from 0 to 1")
}

impl Train {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let (game, goal) = (self.game.load()?, self.games.get());
        let mut trainer = Trainer::<Game>::new(&game, self.model(&game)?);
        let out = Destination::claim(&self.out, Output::Model)?;
        let (runner, progress, mut saved_at) = (self.threads.runner()?, Progress::new(), Instant::now());
        out.write(trainer.model().to_json())?;
        let name = printable(game.name());
        self.say(format_args!("{BOLD}{name}{BOLD:#}\n{DIM}      Games   Wins against random players{DIM:#}"))?;
        trainer.model().curve().iter().try_for_each(|point| self.plot(point))?;
        while !runner.is_stopped() {
            let (games, measured) = (trainer.model().games(), trainer.model().curve().last().map(|point| point.games));
            let is_due =
                games == 0 || games >= goal || (games % FIRST_POINT == 0 && (games / FIRST_POINT).is_power_of_two());
            if is_due && measured != Some(games) {
                let point =
                    trainer.checkpoint(self.test_games.get(), &runner).map_err(|error| explain(&game, error))?;
                point.iter().try_for_each(|point| progress.suspend(|| self.plot(point)))?;
            } else if games < goal {
                trainer.train_round(goal, &runner).map_err(|error| explain(&game, error))?;
                progress.set(games as f64 / goal as f64);
            } else {
                break;
            }
            if saved_at.elapsed() > SAVE_INTERVAL {
                out.write(trainer.model().to_json())?;
                saved_at = Instant::now();
            }
        }
        drop(progress);
        out.write(trainer.model().to_json())?;
        self.conclude(trainer.model())?;
        Ok(status(&runner))
    }

    /// The model in the file, or a new one. A file that is no model for this game is an error, and is left alone.
    fn model(&self, game: &Game) -> anyhow::Result<Model> {
        let is_new = !self.out.metadata().is_ok_and(|file| file.len() > 0);
        if is_new {
            return Ok(Model::new(game, self.settings(Training::default()))?);
        }
        let model = Model::read(&self.out, game)?;
        let stored @ Training { seed, lambda, rate, exploration, .. } = model.training();
        ensure!(
            self.settings(stored) == stored,
            "{} was begun with --seed {seed} --lambda {lambda} --rate {rate} --exploration {exploration}: \
             keep those, or choose another file",
            self.out.display()
        );
        Ok(model)
    }

    fn settings(&self, mut training: Training) -> Training {
        training.seed = self.seed.unwrap_or(training.seed);
        training.lambda = self.lambda.unwrap_or(training.lambda);
        training.rate = self.rate.unwrap_or(training.rate);
        training.exploration = self.exploration.unwrap_or(training.exploration);
        training
    }

    fn say(&self, line: std::fmt::Arguments) -> io::Result<()> {
        if self.json { Ok(()) } else { writeln!(anstream::stdout(), "{line}") }
    }

    fn plot(&self, point: &Checkpoint) -> io::Result<()> {
        let bar = "█".repeat((point.wins.clamp(0.0, 1.0) * BAR_WIDTH).round() as usize);
        self.say(format_args!("{:>11}  {:5.1}% {bar}", HumanCount(point.games).to_string(), 100.0 * point.wins))
    }

    fn conclude(&self, model: &Model) -> anyhow::Result<()> {
        let is_complete = model.games() >= self.games.get();
        if self.json {
            return print_json(&json!({"games": model.games(), "complete": is_complete, "curve": model.curve()}));
        }
        let file = printable(&self.out.to_string_lossy()).to_string();
        let next = if is_complete {
            format!("Play it with --agent learned:model={file}")
        } else {
            "The same command goes on from there.".into()
        };
        Ok(self.say(format_args!("\n{file} has learnt from {}. {next}", counted(model.games(), "game")))?)
    }
}
