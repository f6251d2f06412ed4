//! `check`: compiles descriptions and reports their mistakes.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;
use ludii_lang::printable;
use ludii_rs::{Error, Loader, MoveList, Random, Report, Selection, Source};
use rayon::prelude::*;
use serde::Serialize;

use super::args::{ReadingArgs, thread_pool};
use super::batch::games_under;
use super::output::{Progress, counted, print_error, print_json, print_report};

/// Compile games and report their mistakes
#[derive(Args)]
pub(crate) struct Check {
    /// .lud or .def files, folders to search for .lud files, or names of embedded games
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Print the result for each file as JSON
    #[arg(long)]
    json: bool,
}

/// The warnings about a file that can be used and its tokens, or the reason why it cannot.
type Verdict = Result<(Option<Report>, usize), Error>;

impl Check {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let (loader, selection, files) = (self.reading.loader()?, self.reading.selection(), games_under(&self.paths)?);
        let (progress, done) = (Progress::new(), AtomicUsize::new(0));
        let check_one = |file: &PathBuf| {
            let verdict = check(file, &loader, &selection);
            progress.set(done.fetch_add(1, Ordering::Relaxed) as f64 / files.len() as f64);
            verdict
        };
        let verdicts: Vec<Verdict> = thread_pool(None)?.install(|| files.par_iter().map(check_one).collect());
        drop(progress);

        let failed = verdicts.iter().filter(|verdict| verdict.is_err()).count();
        let printed = if self.json { print_rows(&files, &verdicts) } else { print_verdicts(&files, &verdicts, failed) };
        if failed > 0 { Ok(ExitCode::FAILURE) } else { printed.map(|()| ExitCode::SUCCESS) }
    }
}

/// Compiles a game and lists its first moves, or reads a file of definitions.
fn check(file: &Path, loader: &Loader, selection: &Selection) -> Verdict {
    let source = Source::find(file)?;
    let mut sources = ludii_lang::Sources::default();
    let added = sources.add(source.name(), source.text());
    let tokens = || ludii_lang::count_tokens(&sources, added);
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("def")) {
        loader.clone().add_definitions(&source)?;
        return Ok((None, tokens()));
    }
    let game = loader.load(&source, selection)?;
    let opened = game.start(&mut Random::new(0)).and_then(|state| game.legal_moves(&state, &mut MoveList::new()));
    opened.map_err(|fault| game.report(&fault))?;
    Ok((Some(game.warnings()), tokens()))
}

fn print_verdicts(files: &[PathBuf], verdicts: &[Verdict], failed: usize) -> anyhow::Result<()> {
    let mut lengths = String::new();
    for (file, verdict) in files.iter().zip(verdicts) {
        if let Ok((_, tokens)) = verdict {
            lengths += &format!("{}: {}\n", printable(&file.to_string_lossy()), counted(*tokens as u64, "token"));
        }
        match verdict {
            Ok((Some(report), _)) | Err(Error::Description(report)) => print_report(report),
            Ok((None, _)) => {}
            Err(error) => print_error(&error.to_string()),
        }
    }
    let result = if failed == 0 { "no errors".into() } else { format!("{failed} with errors") };
    Ok(writeln!(anstream::stdout(), "{lengths}Checked {}: {result}.", counted(verdicts.len() as u64, "file"))?)
}

#[derive(Serialize)]
struct FileRow {
    path: String,
    ok: bool,
    tokens: Option<usize>,
    diagnostics: Vec<DiagnosticRow>,
}

#[derive(Serialize)]
struct DiagnosticRow {
    severity: String,
    message: String,
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    help: Vec<String>,
}

fn print_rows(files: &[PathBuf], verdicts: &[Verdict]) -> anyhow::Result<()> {
    let row = |(file, verdict): (&PathBuf, &Verdict)| {
        let path = file.display().to_string();
        let diagnostics = match verdict {
            Ok((Some(report), _)) | Err(Error::Description(report)) => diagnostic_rows(report, &path),
            Ok((None, _)) => Vec::new(),
            Err(error) => {
                let (severity, message, file) = ("error".into(), error.to_string(), path.clone());
                vec![DiagnosticRow { severity, message, file, line: None, column: None, help: Vec::new() }]
            }
        };
        FileRow { path, ok: verdict.is_ok(), tokens: verdict.as_ref().ok().map(|checked| checked.1), diagnostics }
    };
    print_json(&files.iter().zip(verdicts).map(row).collect::<Vec<_>>())
}

fn diagnostic_rows(report: &Report, path: &str) -> Vec<DiagnosticRow> {
    let rows = report.diagnostics().map(|(diagnostic, location)| {
        let is_placed = location.line > 0;
        DiagnosticRow {
            severity: diagnostic.severity.to_string(),
            message: diagnostic.message.clone(),
            file: if is_placed { location.file } else { path.into() },
            line: is_placed.then_some(location.line),
            column: is_placed.then_some(location.column),
            help: diagnostic.helps().to_vec(),
        }
    });
    rows.collect()
}
