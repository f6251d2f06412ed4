//! `solve`: finds an equilibrium.

use std::io::Write;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Context;
use clap::Args;
use indicatif::HumanCount;
use ludii_lang::printable;
use ludii_rs::Game;
use ludii_rs::agents::Solver;
use serde_json::json;

use crate::cli::args::GameArgs;
use crate::cli::destination::{Destination, Output};
use crate::cli::output::{BOLD, Progress, counted, print_json};
use crate::cli::running::explain;

/// Find an equilibrium of a small game by CFR, for --agent policy:file=FILE
#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    game: GameArgs,
    /// Write the policy to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Improve the policy this many times
    #[arg(long, value_name = "N", default_value = "1000")]
    iterations: NonZeroU32,
    /// Give up if the game's tree has more nodes than this
    #[arg(long, value_name = "N", default_value = "1000000")]
    max_nodes: NonZeroU32,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let (loaded, iterations) = (self.game.load()?, self.iterations.get());
        let out = Destination::claim_any(self.out.as_deref(), Output::Policy)?;
        let (game, progress, began): (&Game, _, _) = (&loaded, Progress::new(), Instant::now());
        let solver = Solver::new(game, self.max_nodes.get() as usize).map_err(|error| explain(&loaded, error))?;
        let mut solver = solver.with_context(|| {
            let most = HumanCount(self.max_nodes.get().into());
            format!(
                "the game is too large to solve: its tree has more than {most} nodes, or a game more than 200 moves. \
                 Choose smaller options, or raise --max-nodes"
            )
        })?;
        for done in 0..iterations {
            progress.set(f64::from(done) / f64::from(iterations));
            solver.iterate();
        }
        drop(progress);
        let (values, exploitability, seconds) =
            (solver.values(), solver.exploitability(), began.elapsed().as_secs_f64());
        if let Some(out) = &out {
            out.write(solver.policy(game).to_json()?)?;
        }
        if self.json {
            print_json(&json!({
                "value": values[0], "values": values, "exploitability": exploitability,
                "payoff": if solver.pays_scores() { "score" } else { "rank" }, "iterations": iterations,
                "nodes": solver.nodes(), "information_states": solver.information_states(), "seconds": seconds,
            }))?;
            return Ok(ExitCode::SUCCESS);
        }
        let mut screen = anstream::stdout();
        let (name, states) = (printable(game.name()), counted(solver.information_states() as u64, "information state"));
        writeln!(screen, "{BOLD}{name}{BOLD:#}: {states}, {}", counted(iterations.into(), "iteration"))?;
        let unit = if solver.pays_scores() { "score" } else { "result, from 1 for first to -1 for last" };
        writeln!(screen, "Value           {:9.6}  P1's expected {unit}", values[0])?;
        writeln!(screen, "Exploitability  {exploitability:9.6}  what a player could gain by playing otherwise")?;
        if let Some(path) = &self.out {
            writeln!(screen, "Play it with --agent policy:file={}", printable(&path.to_string_lossy()))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
