//! A rule that fails during play.

use std::fmt;

use ludii_lang::{Diagnostic, Span};

/// A rule could not be evaluated: it divided by zero, say, or did not finish. The state is no longer meaningful.
#[derive(Clone, Debug)]
pub struct Fault(pub(crate) Box<Diagnostic>);

impl Fault {
    pub(crate) fn new(span: Span, message: String) -> Self {
        Self(Box::new(Diagnostic::error(span, message).label("in this rule")))
    }

    /// The cause, and the place of the rule in the description.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Fault {}
