//! A description that has been read, with all that it was read from.

use ludii_lang::{Description, FileId, Library, Selection, Sources, Span};

/// The game that is asked about.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The texts that its spans point into.
    pub sources: &'a Sources,
    /// Its own text among them.
    pub file: FileId,
    /// The ludemeplexes that it may call.
    pub library: &'a Library,
    /// The options that were chosen.
    pub selection: &'a Selection,
    /// What it expanded to.
    pub description: &'a Description,
}

/// The place in a file that stands for a span: the span itself, or else the innermost call that led to it.
pub(crate) fn place_in(sources: &Sources, file: FileId, span: Span) -> Option<Span> {
    let calls = sources.expansions(span).map(|expansion| expansion.call);
    std::iter::once(span).chain(calls).find(|place| place.file() == file)
}
