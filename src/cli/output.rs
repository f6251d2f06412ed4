//! What all subcommands do alike when they write.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use ludii_lang::printable;
use ludii_rs::{Error, Report};
use serde::Serialize;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
const ERROR: Style = AnsiColor::Red.on_default();

const WRONG_USAGE: u8 = 2;
/// Text is no wider than this, however wide the terminal.
const MAX_WIDTH: usize = 100;
const DEFAULT_WIDTH: usize = 80;

/// Work that is over sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_secs(1);

/// Tells the user of an error, and gives the exit status. A reader that has gone away is no error.
pub(crate) fn fail(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return ExitCode::from(WRONG_USAGE);
    }
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(Error::Description(report)), _) | (_, Some(report)) => print_report(report),
        _ => print_error(&format!("{error:#}")),
    }
    ExitCode::FAILURE
}

/// Writes diagnostics to standard error. If that fails there is nowhere left to say so.
pub(crate) fn print_report(report: &Report) {
    let _ = anstream::stderr().write_all(report.render(true).as_bytes());
}

pub(crate) fn print_error(message: &str) {
    let _ = writeln!(anstream::stderr(), "{ERROR}Error:{ERROR:#} {}", printable(message));
}

pub(crate) fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string_pretty(value)?)?)
}

/// A text of several lines, each made printable.
pub(crate) fn harmless(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// A number with its noun, such as `1 game` or `1,200 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// The columns that text on standard output may take.
pub(crate) fn page_width() -> usize {
    console::Term::stdout().size_checked().map_or(DEFAULT_WIDTH, |(_, columns)| MAX_WIDTH.min(columns.into()))
}

/// Joins pieces of text with a separator, and starts a new line, `indent` columns in, where the page is full.
pub(crate) fn fill(pieces: impl IntoIterator<Item = impl AsRef<str>>, separator: &str, indent: usize) -> String {
    let (mut text, mut column, width) = (String::new(), indent, page_width());
    for piece in pieces {
        let length = console::measure_text_width(piece.as_ref());
        if column > indent && column + separator.len() + length >= width {
            text += &format!("{}\n{:indent$}", separator.trim_end(), "");
            column = indent;
        } else if column > indent {
            text += separator;
            column += separator.len();
        }
        text += piece.as_ref();
        column += length;
    }
    text
}

/// An author's text, made printable and wrapped to the page.
pub(crate) fn prose(text: &str, indent: usize) -> String {
    let lines = text.trim().lines().map(|line| fill(line.split_whitespace().map(printable), " ", indent));
    lines.collect::<Vec<_>>().join(&format!("\n{:indent$}", ""))
}

/// A bar on standard error that appears only in a terminal, and only once the work has proved long.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    const STEPS: u64 = 1000;

    pub(crate) fn new() -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left").expect("the template is sound");
        Self(ProgressBar::with_draw_target(Some(Self::STEPS), ProgressDrawTarget::hidden()).with_style(style))
    }

    /// Shows that a share of the work, from 0 to 1, is done.
    pub(crate) fn set(&self, share: f64) {
        if self.0.is_hidden() && self.0.elapsed() > PATIENCE {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.set_position((share * Self::STEPS as f64) as u64);
    }

    /// Hides the bar while something is printed.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
