//! Errors and warnings as data. [`Sources::render`](crate::Sources::render) words them for a terminal.

use std::fmt;

use crate::limits::MAX_DIAGNOSTICS;
use crate::{Span, nearest};

/// Whether a diagnostic stops the description from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The description cannot be used.
    Error,
    /// The description works, but probably not as its author meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// A fault in a description, with its place and advice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// What is wrong, in one lower-case line.
    pub message: String,
    /// Where it is wrong.
    pub span: Span,
    // Boxed so that a `Result` holding a diagnostic stays small.
    details: Box<Details>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    label: Option<String>,
    related: Vec<(Span, String)>,
    helps: Vec<String>,
    notes: Vec<String>,
}

impl Diagnostic {
    /// An error at a place.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), span, details: Box::default() }
    }

    /// A warning at a place.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// Sets the text shown at the primary span.
    #[must_use]
    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.details.label = Some(text.into());
        self
    }

    /// Points at a further place.
    #[must_use]
    pub fn also(mut self, span: Span, text: impl Into<String>) -> Self {
        self.details.related.push((span, text.into()));
        self
    }

    /// Adds advice on the repair.
    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.details.helps.push(text.into());
        self
    }

    /// Adds background.
    #[must_use]
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.details.notes.push(text.into());
        self
    }

    /// Adds "did you mean …?" if one of the candidates is [`nearest`] to a misspelt word.
    #[must_use]
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(word, candidates) {
            Some(candidate) => self.help(format!("did you mean `{candidate}`?")),
            None => self,
        }
    }

    /// The same diagnostic as a warning.
    #[must_use]
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// The same diagnostic with other places.
    pub(crate) fn moved(mut self, span: Span, related: Vec<(Span, String)>) -> Self {
        (self.span, self.details.related) = (span, related);
        self
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The text given to [`label`](Self::label).
    pub(crate) fn label_text(&self) -> Option<&str> {
        self.details.label.as_deref()
    }

    /// The places given to [`also`](Self::also).
    pub fn related(&self) -> &[(Span, String)] {
        &self.details.related
    }

    /// The texts given to [`help`](Self::help).
    pub fn helps(&self) -> &[String] {
        &self.details.helps
    }

    /// The name that a help of the form "did you mean …?" offers.
    pub fn suggestion(&self) -> Option<&str> {
        let offered = self.helps().iter().find_map(|help| help.strip_prefix("did you mean ")?.strip_suffix('?'));
        offered.map(|name| name.trim_matches(['`', '"']))
    }

    /// The texts given to [`note`](Self::note).
    pub fn notes(&self) -> &[String] {
        &self.details.notes
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// Collects at most [`MAX_DIAGNOSTICS`] diagnostics of each severity, and one for each place in the text.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) errors: Vec<Diagnostic>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Findings {
    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        let place = |diagnostic: &Diagnostic| (diagnostic.span.file(), diagnostic.span.range());
        let list = if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings };
        if list.len() < MAX_DIAGNOSTICS && list.iter().all(|known| place(known) != place(&diagnostic)) {
            list.push(diagnostic);
        }
    }
}
