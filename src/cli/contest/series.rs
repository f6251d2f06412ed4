//! `match`: a series of games between agents.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::process::ExitCode;

use clap::Args;
use ludii_lang::printable;
use ludii_rs::agents::{Match, Played, Rules, Spec, Standings};
use serde_json::{Value, json};

use super::{SIGNIFICANCE, verdict, widest};
use crate::cli::args::{AnyGame, GameArgs, SeedArg};
use crate::cli::batch::{Keeper, RecordsArg};
use crate::cli::output::{BOLD, DIM, Progress, counted, print_json};
use crate::cli::running::{Described, ThreadsArg, contestant, explain, percentage, status};

/// Play games between agents, with rotating seats, and compare their wins
#[derive(Args)]
pub(crate) struct Series {
    #[command(flatten)]
    game: GameArgs,
    /// An agent, as NAME[:key=value,...]; repeat it for each seat, or the last fills those that are left
    #[arg(long = "agent", value_name = "AGENT", required = true)]
    agents: Vec<Spec>,
    /// Play this many games
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZeroU64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    records: RecordsArg,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

impl Series {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self.game.load_any()? {
            AnyGame::Ludemes(game) => self.play(&*game),
            AnyGame::Net(net) => self.play(&*net),
        }
    }

    fn play(&self, game: &impl Described) -> anyhow::Result<ExitCode> {
        let (seed, planned) = (self.seed.or_new(), self.games.get());
        let contestants = self.agents.iter().map(|spec| contestant(game, spec)).collect::<Result<_, _>>()?;
        let series = Match::new(&**game, contestants, seed)?;
        let (runner, progress, mut done) = (self.threads.runner()?, Progress::new(), 0.0);
        let mut keeper = Keeper::new(&self.records, game)?;
        let watch = |played: &Played| {
            keeper.keep(played, series.contestants());
            done += 1.0;
            progress.set(done / planned as f64);
        };
        let standings = series.play(planned, &runner, watch).map_err(|error| explain(game, error))?;
        drop(progress);
        let names = series.contestants().iter().map(ToString::to_string).collect();
        let report = Report { game: game.name(), seed, planned, names, standings, score_sign: game.score_sign() };
        if self.json { print_json(&report.to_json()) } else { Ok(report.print()?) }?;
        keeper.finish().map(|()| status(&runner))
    }
}

struct Report<'a> {
    game: &'a str,
    seed: u64,
    planned: u64,
    names: Vec<String>,
    standings: Standings,
    score_sign: Option<f64>,
}

impl Report<'_> {
    /// The first agent with the most wins, each other agent, and the p-value of the difference between the two.
    fn comparisons(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let pairs = self.against_leader(|agent| self.standings.wins(agent).share());
        pairs.map(|(leader, rival)| (leader, rival, self.standings.head_to_head(leader, rival).p_value()))
    }

    /// The same for the agent with the best mean score, in a game with scores.
    fn score_comparisons(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let pairs =
            self.score_sign.map(|sign| self.against_leader(move |agent| sign * self.standings.mean_score(agent)));
        pairs.into_iter().flatten().map(|(leader, rival)| (leader, rival, self.standings.score_p_value(leader, rival)))
    }

    /// The first agent with the highest merit, paired with each other.
    fn against_leader(&self, merit: impl Fn(usize) -> f64) -> impl Iterator<Item = (usize, usize)> {
        let agents = 0..self.names.len();
        let leader = agents.clone().rev().max_by(|&one, &other| merit(one).total_cmp(&merit(other))).unwrap_or(0);
        agents.filter(move |&rival| rival != leader).map(move |rival| (leader, rival))
    }

    fn to_json(&self) -> Value {
        let standings = &self.standings;
        let each = |figure: &dyn Fn(usize) -> Value| (0..self.names.len()).map(figure).collect::<Value>();
        let comparison = |(leader, rival, p_value)| json!({"agents": [leader, rival], "p_value": p_value, "significant": p_value < SIGNIFICANCE});
        let forfeit = |(agent, reason, games)| json!({"agent": agent, "reason": reason, "games": games});
        json!({
            "game": self.game,
            "seed": self.seed,
            "agents": self.names,
            "games": standings.games(),
            "complete": standings.games() == self.planned,
            "wins": each(&|agent| standings.wins(agent).share().into()),
            "intervals": each(&|agent| json!(standings.wins(agent).interval())),
            "wins_by_seat": each(&|agent| standings.wins_by_seat(agent).iter().map(|wins| wins.share()).collect()),
            "draws": standings.draws().share(),
            "mean_scores": each(&|agent| standings.mean_score(agent).into()),
            "mean_moves": standings.mean_moves(),
            "comparisons": self.comparisons().map(comparison).collect::<Value>(),
            "score_comparisons": self.score_comparisons().map(comparison).collect::<Value>(),
            "forfeits": standings.forfeits().map(forfeit).collect::<Value>(),
        })
    }

    fn print(&self) -> io::Result<()> {
        let (mut out, standings) = (anstream::stdout().lock(), &self.standings);
        let (game, games) = (printable(self.game), counted(standings.games(), "game"));
        let stopped = if standings.games() < self.planned { ", then interrupted" } else { "" };
        writeln!(out, "{BOLD}{game}{BOLD:#}: {games}{stopped} {DIM}(seed {}){DIM:#}\n", self.seed)?;
        let names: Vec<_> = (1..).zip(&self.names).map(|(nth, name)| format!("{nth} {}", printable(name))).collect();
        let width = widest(&names).max("  Draws".len());
        let has_scores = (0..names.len()).any(|agent| standings.mean_score(agent) != 0.0);
        let heading = if has_scores { "    Mean score" } else { "" };
        writeln!(out, "{DIM}{:width$}    Wins  (95% interval){heading}{DIM:#}", "  Agent")?;
        for (agent, name) in names.iter().enumerate() {
            let score = if has_scores { format!("{:12.2}", standings.mean_score(agent)) } else { String::new() };
            writeln!(out, "{}", format!("{name:width$}  {:24}{score}", percentage(standings.wins(agent))).trim_end())?;
        }
        writeln!(out, "{:width$}  {}\n", "  Draws", percentage(standings.draws()))?;
        // Those who always win together, as in a cooperative game, have nothing to compare.
        let differ = |&(a, b, _): &(_, _, _)| self.names[a] != self.names[b] || standings.head_to_head(a, b).trials > 0;
        for (leader, rival, p_value) in self.comparisons().filter(differ) {
            writeln!(out, "{} against {}: the difference is {}.", names[leader], names[rival], verdict(p_value))?;
        }
        let score_apart = |&(a, b, _): &(_, _, _)| standings.mean_score(a) != standings.mean_score(b);
        for (leader, rival, p_value) in self.score_comparisons().filter(score_apart) {
            writeln!(out, "{} outscored {}: the difference is {}.", names[leader], names[rival], verdict(p_value))?;
        }
        for (agent, reason, games) in standings.forfeits() {
            writeln!(out, "{} forfeited {}: {}", names[agent], counted(games, "game"), printable(reason))?;
        }
        Ok(())
    }
}
