//! Seats a program that speaks JSON lines. `docs/agents.md` describes the protocol.

mod process;
mod sandbox;

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;

use crate::{Agent, Decision, Error, Outcome, Random, Result, Rules};
use process::Process;
use sandbox::{Request, Sandbox};

const PROTOCOL: u32 = 1;
/// How much of a faulty line is quoted.
const QUOTED_CHARACTERS: usize = 80;

/// A program to run.
#[derive(Clone, Debug)]
pub(crate) struct Command {
    program: String,
    arguments: Vec<String>,
    /// The time for one choice, simulations included.
    timeout: Duration,
}

impl Command {
    /// No shell runs the command.
    pub(crate) fn new(text: &str, timeout: Duration) -> Result<Self, &'static str> {
        let mut words = split(text, cfg!(windows)).ok_or("a quote in `cmd` is not closed")?.into_iter();
        Ok(Self { program: words.next().ok_or("`cmd` is empty")?, arguments: words.collect(), timeout })
    }
}

/// Splits a command into words as a shell would, but keeps the backslashes of Windows paths. Only before a space or a
/// quote is a backslash an escape, and on Windows not even there.
fn split(text: &str, is_windows: bool) -> Option<Vec<String>> {
    /// Takes a backslash past the splitter. No argument of a program can hold it.
    const KEPT: &str = "\0";
    let mut hidden = String::new();
    for (at, part) in text.split('\\').enumerate() {
        if at > 0 {
            hidden += if !is_windows && part.starts_with([' ', '"', '\'']) { "\\" } else { KEPT };
        }
        hidden += part;
    }
    Some(shlex::split(&hidden)?.iter().map(|word| word.replace(KEPT, "\\")).collect())
}

/// What a program may say.
#[derive(Deserialize)]
#[serde(untagged)]
enum Reply {
    Request(Request),
    Choice(Choice),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Choice {
    r#move: i64,
}

/// Runs its program from the first decision to the end of the game.
pub(crate) struct External {
    command: Command,
    process: Option<Process>,
}

impl External {
    pub(crate) fn new(command: Command) -> Self {
        Self { command, process: None }
    }
}

impl<G: Rules> Agent<G> for External {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let (game, deadline) = (decision.game(), Instant::now() + self.command.timeout);
        let process = match &mut self.process {
            Some(process) => process,
            empty => {
                let process = empty.insert(Process::start(&self.command)?);
                process.send(&json!({
                    "type": "start", "protocol": PROTOCOL, "game": game.name(), "players": game.players(),
                    "player": decision.player(), "seed": crate::Chance::below(random, u32::MAX),
                }));
                process
            }
        };
        process
            .send(&json!({"type": "choose", "observation": decision.observation()?, "moves": decision.move_labels()}));
        let mut sandbox = Sandbox::new(decision);
        loop {
            let line = process.receive(deadline)?;
            match serde_json::from_str(&line).map_err(|_| unintelligible(&line))? {
                Reply::Request(request) => process.send(&sandbox.answer(request, random)?),
                Reply::Choice(choice) => return legal(choice.r#move, decision.move_count()),
            }
        }
    }

    fn finish(&mut self, outcome: &Outcome) {
        if let Some(process) = self.process.take() {
            process.send(&json!({"type": "end", "ranks": outcome.ranks()}));
            process.close();
        }
    }
}

fn legal(index: i64, count: usize) -> Result<usize> {
    let illegal = || Error::Forfeit(format!("illegal move {index}: the moves are numbered 0 to {}", count - 1));
    usize::try_from(index).ok().filter(|&index| index < count).ok_or_else(illegal)
}

fn unintelligible(line: &str) -> Error {
    let start: String = line.trim().chars().take(QUOTED_CHARACTERS).collect();
    Error::Forfeit(format!("the program sent neither a move nor a request: {start:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let command = r#"C:\bots\new.exe "C:\Program Files\model" '\\server\share' \\server\x ..\up\"#;
        let words = [r"C:\bots\new.exe", r"C:\Program Files\model", r"\\server\share", r"\\server\x", r"..\up\"];
        assert_eq!([split(command, true).unwrap(), split(command, false).unwrap()], [words; 2]);
        assert_eq!(split(r#"bot C:\in\ "C:\out\""#, true).unwrap(), ["bot", r"C:\in\", r"C:\out\"]);
    }

    #[test]
    fn elsewhere_a_space_or_a_quote_can_be_escaped() {
        assert_eq!(split(r#"my\ bot "say \"hi\"" it\'s"#, false).unwrap(), ["my bot", r#"say "hi""#, "it's"]);
    }
}
