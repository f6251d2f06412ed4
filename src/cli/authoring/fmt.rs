//! `fmt`: rewrites descriptions in one layout.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ludii_lang::limits::MAX_FILE_BYTES;
use ludii_lang::{Sources, decode, encode_like, printable};
use ludii_loader::files::{has_extension, write_atomically};
use ludii_rs::{Report, Source};
use rayon::prelude::*;

use super::TESTS;
use crate::cli::args::thread_pool;
use crate::cli::output::{counted, fail};

const STANDARD_INPUT: &str = "-";
const INPUT_NAME: &str = "standard input";
const EXTENSIONS: [&str; 3] = ["lud", "def", TESTS];

/// Rewrite descriptions in one layout, keeping their comments
#[derive(Args)]
pub(crate) struct Fmt {
    /// Files, or folders to search for .lud, .def and .tests files; `-` reads standard input and prints the result
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub(crate) fn run(self) -> Result<ExitCode> {
        if self.paths == [Path::new(STANDARD_INPUT)] {
            let (old, new) = reformat(io::stdin(), INPUT_NAME)?;
            io::stdout().write_all(if self.check { &[] } else { &new })?;
            return Ok(if self.check && old != new { ExitCode::FAILURE } else { ExitCode::SUCCESS });
        }
        let files = files_under(&self.paths)?;
        let results: Vec<_> = thread_pool(None)?.install(|| files.par_iter().map(|file| self.rewrite(file)).collect());
        let (mut listing, mut changed, mut failed) = (String::new(), 0, 0);
        for (file, result) in files.iter().zip(results) {
            match result {
                Ok(false) => {}
                Ok(true) => (changed, listing) = (changed + 1, listing + &printable(&file.to_string_lossy()) + "\n"),
                Err(error) => (failed, _) = (failed + 1, fail(&error)),
            }
        }
        let faulty = if failed > 0 { format!(" {failed} had errors and stayed untouched.") } else { String::new() };
        let (verb, total) = (if self.check { "Would change" } else { "Changed" }, counted(files.len() as u64, "file"));
        let printed = writeln!(io::stdout(), "{listing}{verb} {changed} of {total}.{faulty}");
        if failed > 0 || (self.check && changed > 0) {
            Ok(ExitCode::FAILURE)
        } else {
            Ok(printed.map(|()| ExitCode::SUCCESS)?)
        }
    }

    /// Tells whether a file was not in the layout.
    fn rewrite(&self, file: &Path) -> Result<bool> {
        let name = file.display().to_string();
        let (old, new) = reformat(File::open(file).with_context(|| format!("cannot read {name}"))?, &name)?;
        if old != new && !self.check {
            write_atomically(file, &new)?;
        }
        Ok(old != new)
    }
}

fn files_under(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        if path.is_dir() {
            for extension in EXTENSIONS {
                files.extend(Source::files_under(path, extension)?);
            }
        } else {
            files.push(path.clone());
        }
        ensure!(files.len() > before, "there is no .lud, .def or .{TESTS} file under {}", path.display());
    }
    files.sort();
    files.dedup();
    Ok(files)
}

/// The bytes of a description as they are, and as they should be.
fn reformat(input: impl Read, name: &str) -> Result<(Vec<u8>, Vec<u8>)> {
    let (mut bytes, unreadable) = (Vec::new(), || format!("cannot read {name}"));
    input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).with_context(unreadable)?;
    let (text, mut sources) = (decode(&bytes).with_context(unreadable)?, Sources::default());
    // Almost any text is a row of words to the parser, and would be cut up into a word a line.
    let code = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
    let is_ours = name == INPUT_NAME || has_extension(Path::new(name), &EXTENSIONS);
    let has_game = text.contains("(game");
    let is_description = match code {
        Some(line) if line.starts_with('(') => is_ours || has_game,
        Some(_) => has_game && has_extension(Path::new(name), &["lud"]),
        None => is_ours,
    };
    ensure!(is_description, "{name} is not a game description");
    let file = sources.add(name, &text);
    let formatted = ludii_lang::format(&sources, file).map_err(|errors| Report::new(&sources, errors))?;
    let new = encode_like(&bytes, &formatted);
    Ok((bytes, new))
}
