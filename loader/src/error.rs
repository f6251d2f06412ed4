//! What can go wrong in loading or playing a game.

use std::path::PathBuf;
use std::{fmt, io};

use ludii_lang::{DecodeError, Diagnostic, Location, Sources};

/// Why a game could not be loaded. Each is displayed on one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file is not text, or is too large.
    #[error("cannot read {}: {cause}", path.display())]
    Decode {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: DecodeError,
    },
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A record or a trial is damaged, or does not fit its game.
    #[error("cannot replay {}: {cause}", path.display())]
    Record {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: RecordError,
    },
    /// A name is neither a file's nor an embedded game's.
    #[error("`{name}` is neither a file nor an embedded game{}", suggestion(*nearest))]
    UnknownGame {
        /// The name that was asked for.
        name: String,
        /// The embedded game that may have been meant.
        nearest: Option<&'static str>,
    },
    /// A Petri net was given where it has no meaning.
    #[error("{name} is a Petri net, and {what} is only for games that are described by ludemes")]
    NotForNets {
        /// The net's file.
        name: String,
        /// The command or the flag that was asked for.
        what: &'static str,
    },
    /// A description, or a file of definitions, has mistakes.
    #[error(transparent)]
    Description(#[from] Report),
}

fn suggestion(nearest: Option<&str>) -> String {
    nearest.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// Why a record or a trial is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", at_move.map(|number| format!("move {number}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct RecordError {
    /// The move at fault, counted from 1, if the fault lies with a move.
    pub at_move: Option<usize>,
    /// What is wrong.
    pub problem: String,
}

impl RecordError {
    pub(crate) fn new(problem: impl fmt::Display) -> Self {
        Self { at_move: None, problem: problem.to_string() }
    }

    pub(crate) fn at(number: usize, problem: impl fmt::Display) -> Self {
        Self { at_move: Some(number), ..Self::new(problem) }
    }
}

/// Diagnostics, with the texts that they point into.
#[derive(Clone)]
pub struct Report {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Diagnostics that point into some texts.
    pub fn new(sources: &Sources, diagnostics: Vec<Diagnostic>) -> Self {
        Self { sources: sources.clone(), diagnostics }
    }

    /// Each diagnostic, and where it points.
    pub fn diagnostics(&self) -> impl ExactSizeIterator<Item = (&Diagnostic, Location)> {
        self.diagnostics.iter().map(|diagnostic| (diagnostic, self.sources.location(diagnostic.span)))
    }

    /// Each diagnostic as an editor of the game's own file marks it. See [`Sources::within`].
    pub fn in_own_file(&self) -> impl ExactSizeIterator<Item = Diagnostic> {
        let own_file = |diagnostic: &Diagnostic| self.sources.call_site(diagnostic.span).file();
        self.diagnostics.iter().map(move |diagnostic| self.sources.within(own_file(diagnostic), diagnostic))
    }

    /// The diagnostics for a terminal, with excerpts of the source and advice.
    pub fn render(&self, colour: bool) -> String {
        self.diagnostics.iter().map(|diagnostic| self.sources.render(diagnostic, colour)).collect()
    }
}

/// Writes the first diagnostic as `file:line:column: message`, with the call that led there if it is in a define.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, location)) = self.diagnostics().next() else { return Ok(()) };
        if location.line > 0 {
            write!(f, "{location}: ")?;
        }
        write!(f, "{first}")?;
        let call = self.sources.call_site(first.span);
        if call != first.span {
            write!(f, " (called at {})", self.sources.location(call))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Report {}
