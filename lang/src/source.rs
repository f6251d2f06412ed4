//! The texts being read, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use line_index::{LineIndex, TextSize, WideEncoding};

/// Names one text in a [`Sources`]. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A stretch of one file, with the define calls and option uses that it was expanded through.
///
/// The default span is nowhere: its text is empty, and a diagnostic at it shows no source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    file: FileId,
    start: u32,
    end: u32,
    origin: Origin,
}

/// Names one [`Expansion`] in a [`Sources`]. The default means "as written".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Origin(u32);

impl Span {
    /// The given bytes of a file, as written.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { file, start: narrow(range.start), end: narrow(range.end), origin: Origin::default() }
    }

    /// The file that holds the text.
    pub fn file(self) -> FileId {
        self.file
    }

    /// The byte offsets of the text in its file.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// This span extended to the end of `other`, if that follows it in the same piece of text; otherwise unchanged.
    pub(crate) fn to(self, other: Span) -> Span {
        let follows = self.file == other.file && self.origin == other.origin && self.end <= other.end;
        if follows { Span { end: other.end, ..self } } else { self }
    }

    /// This span without its last byte, such as the colon of a label.
    pub fn without_last_byte(self) -> Span {
        Span { end: self.end.saturating_sub(1).max(self.start), ..self }
    }

    /// Whether `other` is written within this span, and was not put there by a define or an option.
    pub(crate) fn holds(self, other: Span) -> bool {
        self.file == other.file && self.origin == other.origin && self.start <= other.start && other.end <= self.end
    }

    pub(crate) fn through(self, origin: Origin) -> Span {
        Span { origin, ..self }
    }
}

/// A place as people count it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    /// The name given to [`Sources::add`].
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
}

/// Writes `file:line:column`.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// What put a piece of text where it ended up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub(crate) enum ExpansionKind {
    /// A call of a define.
    Define,
    /// A use of an option's argument.
    Option,
}

/// One call of a define or use of an option.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Expansion {
    /// Which of the two it is.
    pub(crate) kind: ExpansionKind,
    /// The define's name, or the option's reference with its angle brackets.
    pub name: Arc<str>,
    /// The call or use.
    pub call: Span,
    /// The define's name where it is defined, or the argument in the option's item.
    pub definition: Span,
}

#[derive(Debug)]
struct File {
    name: String,
    text: Arc<str>,
    lines: OnceLock<LineIndex>,
}

/// Every text that spans refer to. Clones are cheap and share what was added before they were made.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Arc<Vec<Arc<File>>>,
    expansions: Arc<Vec<Expansion>>,
}

impl Sources {
    /// Adds a text, under the name that diagnostics will show.
    pub fn add(&mut self, name: &str, text: &str) -> FileId {
        let file = File { name: name.to_owned(), text: text.into(), lines: OnceLock::new() };
        Arc::make_mut(&mut self.files).push(Arc::new(file));
        FileId(self.files.len() as u32)
    }

    /// The name that a file was added under.
    pub fn name(&self, file: FileId) -> &str {
        self.file(file).map_or("", |file| &file.name)
    }

    /// The whole text of a file.
    pub fn contents(&self, file: FileId) -> &str {
        self.file(file).map_or("", |file| &file.text)
    }

    /// The text of a span as it was written.
    pub fn text(&self, span: Span) -> &str {
        self.contents(span.file).get(span.range()).unwrap_or_default()
    }

    /// Where a span starts. All fields are empty or zero for a span that is nowhere.
    pub fn location(&self, span: Span) -> Location {
        let Some(file) = self.file(span.file) else { return Location::default() };
        let lines = file.lines.get_or_init(|| LineIndex::new(&file.text));
        let place = lines.line_col(TextSize::new(file.text.floor_char_boundary(span.range().start) as u32));
        let column = lines.to_wide(WideEncoding::Utf32, place).map_or(place.col, |wide| wide.col);
        Location { file: file.name.clone(), line: place.line as usize + 1, column: column as usize + 1 }
    }

    /// The calls and option uses that a span was expanded through, innermost first.
    pub fn expansions(&self, span: Span) -> impl Iterator<Item = &Expansion> {
        let find = |span: Span| self.expansions.get((span.origin.0 as usize).checked_sub(1)?);
        std::iter::successors(find(span), move |expansion| find(expansion.call))
    }

    /// Every call and option use that has been expanded.
    pub fn all_expansions(&self) -> &[Expansion] {
        &self.expansions
    }

    /// The outermost call that a span was expanded through, or the span itself if there is none.
    pub fn call_site(&self, span: Span) -> Span {
        self.expansions(span).last().map_or(span, |expansion| expansion.call)
    }

    pub(crate) fn record(&mut self, expansion: Expansion) -> Origin {
        Arc::make_mut(&mut self.expansions).push(expansion);
        Origin(self.expansions.len() as u32)
    }

    fn file(&self, file: FileId) -> Option<&File> {
        self.files.get((file.0 as usize).checked_sub(1)?).map(Arc::as_ref)
    }
}
