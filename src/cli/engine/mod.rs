//! `engine`: plays games for another program, with one line of JSON for each request and each answer.

mod answers;
mod script;

use std::io::{self, BufRead, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use ludii_rs::agents::{Agent, Contestant, Decision};
use ludii_rs::{Game, History, LoadedGame, Loader, MoveList, Random, Selection, Source};
use script::{Draw, Script};
use serde::Deserialize;
use serde_json::{Value, json};

use super::bench;
use super::running::explain;

const MAX_REQUEST_BYTES: usize = 16 << 20;

/// Play games for another program, in lines of JSON on standard input and output
#[derive(Args)]
pub(crate) struct Engine {}

#[derive(Deserialize)]
#[serde(tag = "cmd", rename_all = "lowercase")]
enum Request {
    Load { path: PathBuf, options: Option<Vec<String>>, ruleset: Option<String>, defs: Option<Vec<PathBuf>> },
    Start { seed: Option<serde_json::Number>, draws: Option<Vec<Draw>> },
    Apply { index: usize, draws: Option<Vec<Draw>> },
    Undo,
    Observe { player: usize, history: Option<bool> },
    Bench { seconds: f64 },
    Think { seconds: f64 },
}

impl Engine {
    pub(crate) fn run(self) -> Result<()> {
        let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
        let (mut session, mut line) = (Session::default(), Vec::new());
        while input.by_ref().take(MAX_REQUEST_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
            let answer = if line.len() == MAX_REQUEST_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                Err(anyhow!("the request is longer than the limit of {} MiB", MAX_REQUEST_BYTES >> 20))
            } else {
                session.answer_line(&line)
            };
            let answer = answer.unwrap_or_else(|error| json!({ "error": format!("{error:#}") }));
            output.write_all(format!("{answer}\n").as_bytes())?;
            output.flush()?;
            line.clear();
        }
        Ok(())
    }
}

/// A request that fails leaves the session as it was, except that a failed `load` leaves no game.
#[derive(Default)]
struct Session {
    game: Option<LoadedGame>,
    /// The positions since `start`, each with the generator that goes on from it. The current one is last.
    positions: Vec<(History, Random)>,
    /// The agent that last thought, and its seconds for a move. It keeps what it has worked out.
    thinker: Option<(f64, Box<dyn Agent<Game>>)>,
}

impl Session {
    fn answer_line(&mut self, line: &[u8]) -> Result<Value> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let request = serde_json::from_slice(line).context("bad request")?;
        panic::catch_unwind(AssertUnwindSafe(|| self.answer(request))).unwrap_or_else(|payload| {
            let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            Err(anyhow!("internal error: {}", text.unwrap_or("a panic")))
        })
    }

    fn answer(&mut self, request: Request) -> Result<Value> {
        match request {
            Request::Load { path, options, ruleset, defs } => {
                *self = Self::default();
                let mut loader = Loader::new();
                defs.iter().flatten().try_for_each(|folder| loader.add_defs(folder))?;
                let selection = Selection { options: options.unwrap_or_default(), ruleset };
                Ok(answers::loaded(self.game.insert(loader.load(&Source::find(path)?, &selection)?)))
            }
            Request::Start { seed, draws } => {
                let seed = seed.map_or(Some(0), |seed| seed.as_i128()).context("the seed must be a whole number")?;
                self.start(Script::new(draws.unwrap_or_default(), Random::new(seed as u64))?)
            }
            Request::Apply { index, draws } => self.apply(index, draws.unwrap_or_default()),
            Request::Undo => {
                ensure!(self.positions.len() > 1, "there is no move to undo");
                self.positions.pop();
                answers::view(self.game()?, self.position()?.0.state())
            }
            Request::Observe { player, history } => {
                let game = self.game()?;
                ensure!((1..=game.players()).contains(&player), "the players are 1 to {}", game.players());
                answers::observation(game, &self.position()?.0, player, history == Some(true))
            }
            Request::Bench { seconds } => {
                let (game, time) = (self.game()?, Duration::try_from_secs_f64(seconds)?);
                let summary = bench::measure(game, time)?;
                Ok(json!({ "playouts": summary.runs, "moves": summary.moves, "seconds": summary.seconds }))
            }
            Request::Think { seconds } => Ok(json!({ "index": self.think(seconds)? })),
        }
    }

    /// The index of the move that `auto` makes.
    fn think(&mut self, seconds: f64) -> Result<usize> {
        let kept = self.thinker.take().filter(|&(time, _)| time == seconds);
        let (loaded, (history, mut random), mut moves) = (self.game()?, self.position()?.clone(), MoveList::new());
        let (game, explained): (&Game, _) = (loaded, |error| explain(loaded, error));
        let decision = Decision::new(game, &history, &mut moves).map_err(explained)?.context("the game is over")?;
        let mut agent = match kept {
            Some((_, agent)) => agent,
            None => Contestant::new(game, &format!("auto:seconds={seconds}").parse()?).map_err(explained)?.agent(),
        };
        let index = agent.choose(&decision, &mut random).map_err(explained)?;
        self.thinker = Some((seconds, agent));
        Ok(index)
    }

    fn game(&self) -> Result<&LoadedGame> {
        self.game.as_ref().context("no game is loaded")
    }

    fn position(&self) -> Result<&(History, Random)> {
        self.positions.last().context("no game has been started")
    }

    fn start(&mut self, mut script: Script) -> Result<Value> {
        let game = self.game()?;
        let history = History::start(game, &mut script).map_err(|fault| game.report(&fault))?;
        let view = self.arrive(history, script)?;
        self.positions.drain(..self.positions.len() - 1);
        Ok(view)
    }

    fn apply(&mut self, index: usize, draws: Vec<Draw>) -> Result<Value> {
        let (game, (mut history, random), mut moves) = (self.game()?, self.position()?.clone(), MoveList::new());
        game.legal_moves(history.state(), &mut moves).map_err(|fault| game.report(&fault))?;
        ensure!(!moves.is_empty(), "the game is over");
        let chosen = moves.get(index).with_context(|| format!("the moves are 0 to {}", moves.len() - 1))?;
        let mut script = Script::new(draws, random)?;
        history.apply(game, chosen, &mut script).map_err(|fault| game.report(&fault))?;
        self.arrive(history, script)
    }

    /// Makes a position the current one, and answers with its view and the draws that led to it.
    fn arrive(&mut self, history: History, script: Script) -> Result<Value> {
        let mut view = answers::view(self.game()?, history.state())?;
        view["draws"] = json!(script.made);
        self.positions.push((history, script.random));
        Ok(view)
    }
}
