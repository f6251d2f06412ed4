//! `bench --profile`: the lines of a description that cost the most.

use std::io::Write;
use std::time::Instant;

use anyhow::{Result, ensure};
use ludii_lang::printable;
use ludii_rs::LoadedGame;
use ludii_rs::agents::Runner;
use serde_json::json;

use super::job::Budget;
use crate::cli::output::{BOLD, DIM, print_json};

/// Lines with less than this share of the time are summed up.
const LEAST_SHARE: f64 = 0.005;
const MOST_CHARACTERS: usize = 90;

pub(super) fn run(game: &LoadedGame, seed: u64, budget: Budget, runner: &Runner, as_json: bool) -> Result<()> {
    ensure!(!game.is_match(), "a match cannot be profiled as a whole: profile each of its games");
    let began = Instant::now();
    let costs = game.costs(seed, |played| {
        !runner.is_stopped()
            && match budget {
                Budget::Runs(runs) => played < runs,
                Budget::Time(time) => began.elapsed() < time,
            }
    })?;
    if as_json {
        return print_json(&json!({ "game": game.name(), "seed": seed, "profile": costs }));
    }
    ensure!(!costs.is_empty(), "the games were over too soon to be timed: give more `--runs`, or `--seconds`");
    let mut out = anstream::stdout().lock();
    writeln!(out, "{BOLD}{}{BOLD:#}: where the time of random play goes, seed {seed}\n", printable(game.name()))?;
    writeln!(out, "{DIM} Share   Line{DIM:#}")?;
    let (shown, rest) = costs.split_at(costs.partition_point(|cost| cost.share >= LEAST_SHARE));
    for cost in shown {
        let share = 100.0 * cost.share;
        match cost.line {
            Some(line) => {
                let text: String = cost.text.replace('\t', " ").chars().take(MOST_CHARACTERS).collect();
                writeln!(out, "{share:5.1}% {line:6}  {}", printable(&text))?;
            }
            None => writeln!(out, "{share:5.1}%         {DIM}finding moves and making them{DIM:#}")?,
        }
    }
    if !rest.is_empty() {
        let share: f64 = rest.iter().map(|cost| 100.0 * cost.share).sum();
        writeln!(out, "{share:5.1}%         {DIM}all other lines{DIM:#}")?;
    }
    Ok(())
}
