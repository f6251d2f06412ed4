//! `explore` and `perft`: every state, and every line of play.

mod net;

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use ludii_lang::printable;
use ludii_rs::Game;
use ludii_rs::agents::explore::{Cut, Limits, MAX_BRANCHES, Solution, StateGraph, StateId, Unsolved, Walker, perft};
use ludii_rs::agents::{self, Rules, Script};
use serde::Serialize;

use super::args::{AnyGame, GameArgs};
use super::destination::{Destination, Output};
use super::output::{BOLD, DIM, Progress, counted, fill, print_json};
use super::running::{Described, ThreadsArg, explain, status};

/// The bar is moved on after this many states.
const STATES_PER_TICK: StateId = 1024;
/// Values that differ by less are the same.
const SAME_VALUE: f64 = 1e-9;
const INDENT: usize = 12;

/// Find every state that a game can reach, look for cycles and traps, and solve it if it is small
///
/// For a Petri net this gives the state-space report of CPN Tools, with a shortest path to each kind of trouble.
#[derive(Args)]
pub(crate) struct Explore {
    #[command(flatten)]
    game: GameArgs,
    /// Go no further than this many moves from the start
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Stop at this many states
    #[arg(long, value_name = "N", default_value = "1000000")]
    max_states: NonZeroU32,
    /// Write the graph to this file, for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// For a Petri net: keep the path to each kind of trouble in this folder, for `replay` and `play --resume`
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

impl Explore {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let dot = Destination::claim_any(self.dot.as_deref(), Output::Dot)?;
        let game = match self.game.load_any()? {
            AnyGame::Ludemes(game) => *game,
            AnyGame::Net(net) => return self.run_net(&net, dot),
        };
        anyhow::ensure!(self.records.is_none(), "--records is only for Petri nets here");
        let (runner, progress) = (ThreadsArg::default().runner()?, Progress::new());
        let mut limits = Limits::default();
        (limits.depth, limits.states) = (self.depth.unwrap_or(limits.depth), self.max_states.get());
        let graph = StateGraph::explore::<Game>(&game, limits, |state, _| {
            if state.is_multiple_of(STATES_PER_TICK) {
                progress.set(f64::from(state) / f64::from(limits.states));
            }
            if runner.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let graph = graph.map_err(|error| explain(&game, error))?;
        let findings = Findings::of::<Game>(&game, &graph).map_err(|error| explain(&game, error))?;
        drop(progress);
        if let Some(file) = dot {
            file.write(graph.to_dot::<Game>(&game).map_err(|error| explain(&game, error))?)?;
        }
        if self.json { print_json(&findings) } else { Ok(findings.print()?) }?;
        Ok(status(&runner))
    }
}

/// What a graph shows, as `--json` prints it. What a partial graph leaves open is `None`.
#[derive(Serialize)]
struct Findings {
    game: String,
    states: usize,
    arcs: usize,
    dead: usize,
    complete: bool,
    stopped_by: Option<String>,
    depth: usize,
    endings: Vec<Ending>,
    can_cycle: Option<bool>,
    /// The moves to the nearest state that can come round again.
    cycle_after: Option<Vec<String>>,
    can_get_stuck: Option<bool>,
    stuck_states: usize,
    stuck_after: Option<Vec<String>>,
    value: Option<f64>,
    best_moves: Option<Vec<String>>,
    /// The value in words, or why there is none.
    verdict: String,
}

#[derive(Serialize)]
struct Ending {
    ranks: Vec<f64>,
    states: usize,
    shortest: usize,
}

impl Findings {
    fn of<G: Rules>(game: &G, graph: &StateGraph) -> agents::Result<Self> {
        let (components, complete) = (graph.components(), graph.cut().is_none());
        let (cycle, stuck) = (graph.first_on_cycle(&components), graph.trapped(&components));
        let solution = graph.solve(game, &components);
        let way_to = |state: Option<StateId>| state.map(|state| labels_to(game, graph, state)).transpose();
        Ok(Self {
            game: game.name().into(),
            states: graph.states().len(),
            arcs: graph.arc_count(),
            dead: graph.dead().count(),
            complete,
            stopped_by: graph.cut().map(cut_in_words),
            depth: graph.states().last().map_or(0, |last| graph.path(last).moves.len()),
            endings: endings(graph),
            can_cycle: (complete || cycle.is_some()).then_some(cycle.is_some()),
            cycle_after: way_to(cycle)?,
            can_get_stuck: (complete || !stuck.is_empty()).then_some(!stuck.is_empty()),
            stuck_states: stuck.len(),
            stuck_after: way_to(stuck.first().copied())?,
            value: solution.as_ref().ok().map(|solution| solution.game_value(graph)),
            best_moves: solution.as_ref().map_or(Ok(None), |solution| best_moves(game, graph, solution))?,
            verdict: verdict(&solution, graph),
        })
    }

    fn print(&self) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        let extent = self.stopped_by.as_ref().map_or("complete".into(), |cause| format!("partial: stopped by {cause}"));
        writeln!(out, "{BOLD}{}{BOLD:#}: {}, {extent}\n", printable(&self.game), counted(self.states as u64, "state"))?;
        let mut row = |name: &str, text: String| writeln!(out, "{DIM}{name:INDENT$}{DIM:#}{text}");
        row("Arcs", HumanCount(self.arcs as u64).to_string())?;
        row("Depth", counted(self.depth as u64, "move"))?;
        row("Dead", counted(self.dead as u64, "state"))?;
        for Ending { ranks, states, shortest } in &self.endings {
            let (states, moves) = (HumanCount(*states as u64), counted(*shortest as u64, "move"));
            row("", format!("{states} with the ranks {ranks:?}, the nearest after {moves}"))?;
        }
        let absent = if self.complete { "no" } else { "not in the states that were found" };
        let found = |what: String, way: &Option<Vec<String>>| match way {
            None => absent.into(),
            Some(way) if way.is_empty() => format!("yes: {what} at the start"),
            Some(way) => format!("yes: {what} after\n{:INDENT$}{}", "", listed(way)),
        };
        row("Cycles", found("a position can come again, first the one".into(), &self.cycle_after))?;
        let stuck = counted(self.stuck_states as u64, "state");
        row("Stuck", found(format!("from {stuck} play can never end, first"), &self.stuck_after))?;
        row("Solution", self.verdict.clone())?;
        self.best_moves.iter().try_for_each(|moves| row("Best start", listed(moves)))
    }
}

fn listed(labels: &[String]) -> String {
    fill(labels.iter().map(|label| printable(label)), ", ", INDENT)
}

fn cut_in_words(cut: Cut) -> String {
    match cut {
        Cut::Depth => "--depth".into(),
        Cut::States => "--max-states".into(),
        Cut::Chance => format!("a step in which chance can fall more than {} ways", HumanCount(MAX_BRANCHES as u64)),
        _ => "an interrupt".into(),
    }
}

fn endings(graph: &StateGraph) -> Vec<Ending> {
    let mut endings = Vec::<Ending>::new();
    for (state, outcome) in graph.states().filter_map(|state| Some((state, graph.outcome(state)?))) {
        match endings.iter_mut().find(|ending| ending.ranks == outcome.ranks()) {
            Some(ending) => ending.states += 1,
            None => endings.push(Ending {
                ranks: outcome.ranks().into(),
                states: 1,
                shortest: graph.path(state).moves.len(),
            }),
        }
    }
    endings
}

/// The moves of a shortest way to a state, in words.
fn labels_to<G: Rules>(game: &G, graph: &StateGraph, target: StateId) -> agents::Result<Vec<String>> {
    let path = graph.path(target);
    let (mut script, mut moves) = (Script::new(path.draws), G::Moves::default());
    let mut state = game.start(&mut script)?;
    let label = |index: usize| {
        game.legal_moves(&state, &mut moves)?;
        let label = game.move_labels(&state, &moves).swap_remove(index);
        game.apply(&mut state, &moves, index, &mut script).map(|()| label)
    };
    path.moves.into_iter().map(label).collect()
}

/// The first moves that keep the game's value, if it has just one opening.
fn best_moves<G: Rules>(game: &G, graph: &StateGraph, solution: &Solution) -> agents::Result<Option<Vec<String>>> {
    if graph.openings().count() != 1 {
        return Ok(None);
    }
    let (state, mut moves) = (Walker::new(game).state(graph, 0)?.clone(), G::Moves::default());
    game.legal_moves(&state, &mut moves)?;
    let valued = game.move_labels(&state, &moves).into_iter().zip(solution.move_values(graph, 0));
    let best = valued.filter(|(_, value)| (value - solution.value(0)).abs() < SAME_VALUE);
    Ok(Some(best.map(|(label, _)| label).collect()))
}

fn verdict(solution: &Result<Solution, Unsolved>, graph: &StateGraph) -> String {
    let (value, is_contest) = match solution {
        Ok(solution) => (solution.game_value(graph), solution.is_contest()),
        Err(reason) => return format!("none, because {reason}"),
    };
    let is_certain = || {
        graph
            .states()
            .flat_map(|state| graph.arcs(state))
            .chain(graph.openings())
            .all(|arc| arc.probability > 1.0 - SAME_VALUE)
    };
    let is = |exact: f64| (value - exact).abs() < SAME_VALUE;
    match is_contest {
        false => format!("best play wins {:.4}% of games", 100.0 * value),
        true if is(1.0) => "P1 wins with best play".into(),
        true if is(0.0) => "P1 loses against best play".into(),
        true if is_certain() => "a draw with best play".into(),
        true => format!("with best play P1 scores {:.4}%, where a draw counts half", 100.0 * value),
    }
}

/// Count the sequences of moves of some length, to test a game's rules against known figures
#[derive(Args)]
pub(crate) struct Perft {
    #[command(flatten)]
    game: GameArgs,
    /// The number of moves in a sequence
    depth: u16,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Perft {
    pub(crate) fn run(self) -> Result<ExitCode> {
        match self.game.load_any()? {
            AnyGame::Ludemes(game) => self.count(&*game),
            AnyGame::Net(net) => self.count(&*net),
        }
    }

    fn count(&self, game: &impl Described) -> Result<ExitCode> {
        let (runner, mut out) = (self.threads.runner()?, anstream::stdout());
        let mut count = 1;
        for depth in 1..=self.depth {
            let (began, progress) = (Instant::now(), Progress::new());
            let counted = perft(&**game, depth.into(), &runner, |share| progress.set(share));
            drop(progress);
            let Some(counted) = counted.map_err(|error| explain(game, error))? else {
                writeln!(out, "Interrupted at depth {depth}.")?;
                return Ok(status(&runner));
            };
            count = counted;
            writeln!(
                out,
                "Depth {depth:<3}{:>18}  {DIM}{:.2?}{DIM:#}",
                HumanCount(count).to_string(),
                began.elapsed()
            )?;
            if count == 0 {
                break;
            }
        }
        writeln!(out, "{count}")?;
        Ok(ExitCode::SUCCESS)
    }
}
