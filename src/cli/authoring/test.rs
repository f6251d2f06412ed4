//! `test`: runs the tests that an author keeps beside a game.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use clap::Args;
use ludii_lang::printable;
use ludii_loader::TestOutcome;
use ludii_loader::files::{beside, has_extension};
use ludii_rs::Source;
use serde_json::{Value, json};

use super::TESTS;
use crate::cli::args::ReadingArgs;
use crate::cli::batch::games_under;
use crate::cli::check::diagnostic_rows;
use crate::cli::output::{counted, fail, print_json, print_report};

const PASSED: Style = AnsiColor::Green.on_default();
const FAILED: Style = AnsiColor::Red.on_default();

/// Run the tests in the .tests file beside a game
#[derive(Args)]
pub(crate) struct Test {
    /// .lud files, or folders to search for those that have tests
    #[arg(required = true, value_name = "GAME")]
    games: Vec<PathBuf>,
    /// Read the tests from this file instead
    #[arg(long, value_name = "FILE")]
    tests: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Print the result of each test as JSON
    #[arg(long)]
    json: bool,
}

impl Test {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let (mut rows, mut failed, mut broken, mut out) = (Vec::new(), 0, 0, anstream::stdout());
        for game in self.games()? {
            let file = self.tests_of(&game);
            let outcomes = self.outcomes(&game, &file).unwrap_or_else(|error| {
                (broken, _) = (broken + 1, fail(&error));
                Vec::new()
            });
            for TestOutcome { name, line, failure, .. } in outcomes {
                let path = file.display().to_string();
                let diagnostics = failure.as_ref().map(|report| diagnostic_rows(report, &path)).unwrap_or_default();
                rows.push(json!({ "file": path, "line": line, "name": name, "ok": failure.is_none(), "diagnostics": diagnostics }));
                failed += usize::from(failure.is_some());
                if !self.json {
                    let (style, verdict) = if failure.is_some() { (FAILED, "FAILED") } else { (PASSED, "ok") };
                    // The exit status has to tell of a failure even if nobody reads this.
                    let _ =
                        writeln!(out, "{style}{verdict:6}{style:#} {}", printable(&format!("{path}:{line}: {name}")));
                    failure.iter().for_each(print_report);
                }
            }
        }
        let total = counted(rows.len() as u64, "test");
        let unrun =
            if broken > 0 { format!(" {} could not be tested.", counted(broken, "game")) } else { String::new() };
        let printed = match self.json {
            true => print_json(&Value::from(rows)),
            false => Ok(writeln!(out, "Ran {total}: {} passed, {failed} failed.{unrun}", rows.len() - failed)?),
        };
        if failed > 0 || broken > 0 { Ok(ExitCode::FAILURE) } else { printed.map(|()| ExitCode::SUCCESS) }
    }

    /// A file of tests stands for its game.
    fn games(&self) -> Result<Vec<PathBuf>> {
        let mut games = Vec::new();
        for path in &self.games {
            let mut found = games_under(std::slice::from_ref(path))?;
            found.retain(|game| !path.is_dir() || self.tests_of(game).is_file());
            ensure!(!found.is_empty(), "no game under {} has a .{TESTS} file beside it", path.display());
            let is_tests = has_extension(path, &[TESTS]) && !path.is_dir();
            games.extend(if is_tests { vec![beside(path, "lud")] } else { found });
        }
        Ok(games)
    }

    fn tests_of(&self, game: &Path) -> PathBuf {
        self.tests.clone().unwrap_or_else(|| beside(game, TESTS))
    }

    fn outcomes(&self, game: &Path, tests: &Path) -> Result<Vec<TestOutcome>> {
        let game = self.reading.load(&Source::find(game)?)?;
        ensure!(tests.exists(), "there is no {}; `ludii-rs new` writes an example of one", tests.display());
        Ok(game.run_tests(&Source::read(tests)?)?)
    }
}
