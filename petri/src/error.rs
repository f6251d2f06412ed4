//! What can be wrong with a net.

use std::fmt::Display;
use std::ops::Range;

/// The result of reading or running a net.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A mistake in a net or its skin, or the failure of an inscription in play. It names the page and the node.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    range: Range<usize>,
    is_in_skin: bool,
    /// Whether the net is merely too large.
    pub(crate) is_limit: bool,
}

impl Error {
    pub(crate) fn new(range: Range<usize>, message: impl Display) -> Self {
        Self { message: ludii_lang::printable(&message.to_string()), range, is_in_skin: false, is_limit: false }
    }

    pub(crate) fn in_skin(range: Range<usize>, message: impl Display) -> Self {
        Self { is_in_skin: true, ..Self::new(range, message) }
    }

    /// What is wrong, and on which page and node.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The bytes of the text that it is about.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Whether that text is the skin's, and not the net's.
    pub fn is_in_skin(&self) -> bool {
        self.is_in_skin
    }

    /// The failure of a net behind an error of [`Rules`](ludii_agents::Rules).
    pub fn behind(error: &ludii_agents::Error) -> Option<&Self> {
        if let ludii_agents::Error::Rule(cause) = error { cause.downcast_ref() } else { None }
    }
}

impl From<Error> for ludii_agents::Error {
    fn from(error: Error) -> Self {
        Self::Rule(Box::new(error))
    }
}

/// A part of a net, in words and as bytes of its file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Site {
    pub(crate) words: String,
    pub(crate) range: Range<usize>,
}

impl Site {
    pub(crate) fn error(&self, problem: impl Display) -> Error {
        Error::new(self.range.clone(), format!("{}: {problem}", self.words))
    }

    pub(crate) fn limit(&self, problem: impl Display) -> Error {
        Error { is_limit: true, ..self.error(problem) }
    }

    /// A part of this part.
    pub(crate) fn within(&self, part: impl Display, range: Range<usize>) -> Self {
        Self { words: format!("{}, {part}", self.words), range }
    }
}

/// A text on one line, and short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let text = text.trim_start();
    let line = one_line(&text[..text.floor_char_boundary(10 * LONGEST)]);
    if line.chars().count() > LONGEST { line.chars().take(LONGEST).chain(['…']).collect() } else { line }
}

/// A text with each run of white space as one space.
pub(crate) fn one_line(text: &str) -> String {
    ludii_lang::printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// `; did you mean …?`, if one of the names is near and there is time to look for it.
pub(crate) fn suggestion<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let affordable = names.into_iter().take_while(|other| crate::fuel::spare(name.len() * (1 + other.len())));
    ludii_lang::nearest(name, affordable).map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default()
}
