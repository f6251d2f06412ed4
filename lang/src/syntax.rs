//! A file as it was written, for tools that edit or lay out text.
//!
//! The tree is lossless: every character that is not white space belongs to exactly one leaf or bracket, in order, so
//! the white space is whatever lies between them. Any text yields a tree, however broken.

use crate::{Diagnostic, FileId, Sources, Span};

/// The marks around a string. One that opens with the first, the straight quote, ends only with that.
pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// What is between the quotes of a string as it is written, or `None` if this is no string or is never closed.
pub(crate) fn between_quotes(written: &str) -> Option<&str> {
    written.strip_prefix(QUOTES)?.strip_suffix(QUOTES)
}

/// The text inside the quotes of a string, which may still lack its closing quote.
pub fn unquoted(written: &str) -> &str {
    between_quotes(written).unwrap_or_else(|| written.trim_start_matches(QUOTES))
}

/// The elements of a file and what is wrong with them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SyntaxTree {
    /// The top-level elements. Empty if the file is past a [limit](crate::limits).
    pub elements: Vec<Element>,
    /// Errors, then warnings. Faults that do no harm, and all those inside `metadata`, are warnings.
    pub diagnostics: Vec<Diagnostic>,
}

/// A leaf, or a pair of brackets with its contents.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Element {
    /// What it is.
    pub kind: ElementKind,
    /// Its whole text, with any quotes, colon or brackets.
    pub span: Span,
    /// What is between its brackets. Empty for a leaf.
    pub children: Vec<Element>,
}

/// The kinds of element. Elements may touch with no space between, as in `at:3`, `"A1".."B2"` and `(item …)*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ElementKind {
    /// A symbol, number or range, with any `#1` or `<Tag:name>` in it.
    Word,
    /// A string.
    Str,
    /// An argument's name and its colon. The value is the next element.
    Label,
    /// `//` and the rest of the line.
    Comment,
    /// A closing bracket that closes nothing.
    Stray,
    /// A bracket in one argument of an option's item whose partner is in another, as in `<(dual > <)>`.
    Loose,
    /// A pair of brackets.
    Group {
        /// Which pair.
        bracket: Bracket,
        /// False if the closing bracket is missing.
        closed: bool,
    },
}

/// The kinds of bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    /// `( )`, around a ludeme or a call.
    Round,
    /// `{ }`, around an array.
    Curly,
    /// `< >`, around an argument of an option's item. Anywhere else these characters belong to words.
    Angle,
}

impl Bracket {
    /// The opening character.
    pub fn open(self) -> char {
        ['(', '{', '<'][self as usize]
    }

    /// The closing character.
    pub fn close(self) -> char {
        [')', '}', '>'][self as usize]
    }
}

impl Element {
    /// The word that a round group starts with. `text` is the whole file.
    pub fn head<'a>(&self, text: &'a str) -> Option<&'a str> {
        let ElementKind::Group { bracket: Bracket::Round, .. } = self.kind else { return None };
        let first = self.children.iter().find(|child| child.kind != ElementKind::Comment)?;
        text.get(first.span.range()).filter(|_| first.kind == ElementKind::Word)
    }
}

/// Parses one file, recovering from errors.
pub fn parse(sources: &Sources, file: FileId) -> SyntaxTree {
    crate::parser::parse(sources.contents(file), file)
}
