//! Finds where in the tree the cursor is.
//!
//! Brackets after the cursor are often missing or yet to be moved, so the way down to it is read from the text before it
//! alone. What follows only helps to choose among signatures.

use std::ops::Range;

use ludii_lang::syntax::QUOTES;

use crate::term::{Form, Term};

/// Stands in for the value at the cursor while the text is parsed.
const PLACEHOLDER: &str = "\u{1}";

pub(super) struct Cursor {
    /// The whole text, with a hole at the cursor.
    pub(super) terms: Vec<Term>,
    /// The way to the hole. It is not empty.
    pub(super) path: Vec<usize>,
    /// The word or string that the hole stands for.
    pub(super) typed: Range<usize>,
}

impl Cursor {
    /// `None` inside a comment.
    pub(super) fn at(text: &str, offset: usize) -> Option<Self> {
        let typed = token_at(text, text.floor_char_boundary(offset))?;
        let mut terms = Term::parse(&[&text[..typed.start], PLACEHOLDER].concat());
        let path = Term::find(&terms, &|term| term.range.start == typed.start && term.word() == Some(PLACEHOLDER))?;
        complete(&mut terms, &Term::parse(text), typed.end, path.len());
        Some(Self { terms, path, typed })
    }
}

/// Makes the last leaf a hole, `depth` levels down, and appends at each level what follows it in the whole text.
fn complete(terms: &mut Vec<Term>, whole: &[Term], end: usize, depth: usize) {
    let Some(last) = terms.last_mut() else { return };
    if depth == 1 {
        last.form = Form::Hole;
    } else {
        let same = whole.iter().find(|term| term.range.start == last.range.start);
        complete(&mut last.parts, same.map_or(&[], |term| &term.parts), end, depth - 1);
    }
    terms.extend(whole.iter().filter(|term| term.extent().start >= end).cloned());
}

/// The word or string that the cursor touches, which may be empty. A colon ends a word, except in `<Tag:name>`.
fn token_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let is_part = |character: char| !character.is_whitespace() && !"(){}\":<>".contains(character);
    let (before, after) = text.split_at(offset);
    let end = text.len() - after.trim_start_matches(is_part).len();
    if let Some(quote) = open_quote(before)? {
        let rest = after.trim_start_matches(|character| !"(){}\n".contains(character) && !QUOTES.contains(&character));
        return Some(quote..rest.strip_prefix(QUOTES).map_or(end, |beyond| text.len() - beyond.len()));
    }
    let in_reference = before.trim_end_matches(|character| is_part(character) || character == ':');
    match in_reference.strip_suffix('<').filter(|outside| !is_in_item(outside)) {
        Some(outside) => {
            let rest = after.trim_start_matches(|character| is_part(character) || character == ':');
            Some(outside.len()..text.len() - rest.strip_prefix('>').unwrap_or(rest).len())
        }
        None => Some(before.trim_end_matches(is_part).len()..end),
    }
}

/// Whether a `<` at the end of a text would open the argument of an option's item.
fn is_in_item(before: &str) -> bool {
    let terms = Term::parse(&[before, " ", PLACEHOLDER].concat());
    let path = Term::find(&terms, &|term| term.word() == Some(PLACEHOLDER)).unwrap_or_default();
    Term::along(&terms, &path).iter().rev().nth(1).is_some_and(|parent| parent.head() == Some("item"))
}

/// Where the string begins in which a text ends, if it does; or `None` if it ends in a comment.
fn open_quote(text: &str) -> Option<Option<usize>> {
    let (mut quote, mut is_comment, mut previous) = (None, false, ' ');
    for (offset, character) in text.char_indices() {
        match (character, quote) {
            ('\n', _) => is_comment = false,
            _ if is_comment => {}
            (_, None) if QUOTES.contains(&character) => quote = Some(offset),
            (_, Some(start)) if QUOTES.contains(&character) && !text[start..].starts_with('"') => quote = None,
            ('"', Some(_)) if previous != '\\' => quote = None,
            ('/', None) => is_comment = previous == '/',
            _ => {}
        }
        previous = character;
    }
    (!is_comment).then_some(quote)
}
