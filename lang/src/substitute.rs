//! Puts values in place of markers: arguments for `#1` in a define, and an item's arguments for `<Tag:name>`.

use std::ops::Range;

use crate::budget::Budget;
use crate::limits::MAX_NESTING;
use crate::parser::{parse, too_deep};
use crate::source::Origin;
use crate::syntax::Bracket;
use crate::token::{self, Shape, Token};
use crate::{Diagnostic, Span};

/// One kind of marker and the values that it stands for.
pub(crate) trait Markers {
    /// The character that every marker starts with.
    const SIGIL: char;

    /// The length of the marker that `text` starts with, if it is one that has a value.
    fn recognise(&self, text: &str) -> Option<usize>;

    /// Appends the value of a marker written at `span`, inside `depth` brackets.
    fn insert(&mut self, marker: &str, span: Span, depth: usize, out: &mut Vec<Token>) -> Result<(), Diagnostic>;

    fn budget(&mut self) -> &mut Budget;
}

/// Appends a copy of `tokens`, which go inside `depth` brackets, with their markers replaced.
/// With an origin, the copy's spans are marked as expanded through it.
pub(crate) fn substitute<M: Markers>(
    tokens: &[Token],
    markers: &mut M,
    origin: Option<Origin>,
    depth: usize,
    out: &mut Vec<Token>,
) -> Result<(), Diagnostic> {
    for token in tokens {
        let span = origin.map_or(token.span, |origin| token.span.through(origin));
        markers.budget().make(1, span)?;
        if let Shape::Group(bracket, children) = &token.shape {
            if depth >= MAX_NESTING {
                return Err(too_deep(span));
            }
            let mut copy = Vec::with_capacity(children.len());
            substitute(children, markers, origin, depth + 1, &mut copy)?;
            // A call of nothing, such as `(#1)` without an argument, is nothing.
            if *bracket != Bracket::Round || !copy.is_empty() || children.is_empty() {
                out.push(Token { shape: Shape::Group(*bracket, copy), span });
            }
        } else if let Some(text) = token.text() {
            markers.budget().visit(text.len(), span)?;
            match find(text, markers) {
                None => out.push(Token { shape: token.shape.clone(), span }),
                Some(marker) if marker.len() == text.len() && token.word().is_some() => {
                    markers.insert(text, span, depth, out)?
                }
                Some(_) => paste(&token.shape, text, span, markers, depth, out)?,
            }
        } else {
            out.push(Token { shape: token.shape.clone(), span });
        }
    }
    Ok(())
}

fn find<M: Markers>(text: &str, markers: &M) -> Option<Range<usize>> {
    text.match_indices(M::SIGIL).find_map(|(start, _)| Some(start..start + markers.recognise(&text[start..])?))
}

/// Replaces markers that are only part of a word, label or string, as in `P#1`, `1..<Size>` and `"Pawn<Owner>"`.
fn paste<M: Markers>(
    shape: &Shape,
    mut rest: &str,
    span: Span,
    markers: &mut M,
    depth: usize,
    out: &mut Vec<Token>,
) -> Result<(), Diagnostic> {
    let quote = if matches!(shape, Shape::Str(_)) { "" } else { "\"" };
    let mut text = String::new();
    while let Some(marker) = find(rest, markers) {
        let mut value = Vec::new();
        markers.insert(&rest[marker.clone()], span, depth, &mut value)?;
        let before = text.len();
        text.push_str(&rest[..marker.start]);
        token::write(&value, quote, &mut text);
        markers.budget().make(text.len() - before, span)?;
        rest = &rest[marker.end..];
    }
    text.push_str(rest);
    match *shape {
        Shape::Str(_) => out.push(Token { shape: Shape::Str(text.into()), span }),
        Shape::Label { tight, .. } => out.push(Token { shape: Shape::Label { name: text.into(), tight }, span }),
        _ => {
            let tree = parse(&text, span.file());
            if let Some(error) = tree.diagnostics.into_iter().find(Diagnostic::is_error) {
                return Err(Diagnostic::error(span, format!("this word expands to broken text: {error}")));
            }
            let mut tokens = token::lower(&tree.elements, &text);
            relocate(&mut tokens, span);
            out.append(&mut tokens);
        }
    }
    Ok(())
}

fn relocate(tokens: &mut [Token], span: Span) {
    for token in tokens {
        token.span = span;
        if let Shape::Group(_, children) = &mut token.shape {
            relocate(children, span);
        }
    }
}
