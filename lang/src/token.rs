//! The trees that options and defines are expanded on.
//!
//! A label is a token of its own and words are not yet told apart, because expansion works as if on text: it can put
//! any number of tokens after a label, or build a number or a range out of pieces.

use std::sync::Arc;

use crate::Span;
use crate::lexer::is_space;
use crate::syntax::{Bracket, Element, ElementKind, unquoted};

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) shape: Shape,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Word(Arc<str>),
    Str(Arc<str>),
    /// `tight` if the value was written straight after the colon, which makes the two one argument of a define.
    Label {
        name: Arc<str>,
        tight: bool,
    },
    Group(Bracket, Vec<Token>),
    /// A bracket in an option's argument whose partner is in another. None is left once options are applied.
    Open(Bracket),
    Close(Bracket),
}

impl Token {
    pub(crate) fn word(&self) -> Option<&str> {
        if let Shape::Word(text) = &self.shape { Some(text) } else { None }
    }

    pub(crate) fn string(&self) -> Option<&Arc<str>> {
        if let Shape::Str(text) = &self.shape { Some(text) } else { None }
    }

    /// The text of a word, string or label.
    pub(crate) fn text(&self) -> Option<&Arc<str>> {
        match &self.shape {
            Shape::Word(text) | Shape::Str(text) | Shape::Label { name: text, .. } => Some(text),
            Shape::Group(..) | Shape::Open(_) | Shape::Close(_) => None,
        }
    }

    /// The contents of a group of the given kind.
    pub(crate) fn group(&self, wanted: Bracket) -> Option<&[Token]> {
        match &self.shape {
            Shape::Group(bracket, children) if *bracket == wanted => Some(children),
            _ => None,
        }
    }

    pub(crate) fn children(&self) -> &[Token] {
        if let Shape::Group(_, children) = &self.shape { children } else { &[] }
    }

    pub(crate) fn into_children(self) -> Vec<Token> {
        if let Shape::Group(_, children) = self.shape { children } else { Vec::new() }
    }

    /// The word that a round group starts with.
    pub(crate) fn head(&self) -> Option<&str> {
        self.group(Bracket::Round)?.first()?.word()
    }
}

/// The tokens of some elements of `text`, without comments and without brackets that close nothing.
pub(crate) fn lower(elements: &[Element], text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(elements.len());
    for element in elements {
        let range = element.span.range();
        let written = &text[range.clone()];
        let shape = match element.kind {
            ElementKind::Word => Shape::Word(written.into()),
            ElementKind::Str => Shape::Str(unquote(written)),
            ElementKind::Label => {
                let tight = text[range.end..].starts_with(|next| !is_space(next) && next != ')' && next != '}');
                Shape::Label { name: written[..written.len() - 1].into(), tight }
            }
            ElementKind::Loose if written.starts_with('(') => Shape::Open(Bracket::Round),
            ElementKind::Loose if written.starts_with('{') => Shape::Open(Bracket::Curly),
            ElementKind::Loose if written.starts_with(')') => Shape::Close(Bracket::Round),
            ElementKind::Loose => Shape::Close(Bracket::Curly),
            ElementKind::Group { bracket, .. } => Shape::Group(bracket, lower(&element.children, text)),
            ElementKind::Comment | ElementKind::Stray => continue,
        };
        tokens.push(Token { shape, span: element.span });
    }
    tokens
}

fn unquote(written: &str) -> Arc<str> {
    let inner = unquoted(written);
    if inner.contains('\\') { inner.replace("\\\"", "\"").into() } else { inner.into() }
}

/// Appends tokens to `text` as they would be written, putting `quote` around strings.
pub(crate) fn write(tokens: &[Token], quote: &str, text: &mut String) {
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && !text.ends_with(':') {
            text.push(' ');
        }
        match &token.shape {
            Shape::Word(word) => text.push_str(word),
            Shape::Str(string) => text.extend([quote, string, quote]),
            Shape::Label { name, .. } => text.extend([name, ":"]),
            Shape::Open(bracket) => text.push(bracket.open()),
            Shape::Close(bracket) => text.push(bracket.close()),
            Shape::Group(bracket, children) => {
                text.push(bracket.open());
                write(children, quote, text);
                text.push(bracket.close());
            }
        }
    }
}

/// Removes and returns, in order, the round groups with the given head, however deep they are.
pub(crate) fn extract(tokens: &mut Vec<Token>, head: &str) -> Vec<Token> {
    fn visit(tokens: &mut Vec<Token>, head: &str, found: &mut Vec<Token>) {
        tokens.retain_mut(|token| {
            let is_wanted = token.head() == Some(head);
            match &mut token.shape {
                Shape::Group(bracket, children) if is_wanted => {
                    found.push(Token { shape: Shape::Group(*bracket, std::mem::take(children)), span: token.span });
                }
                Shape::Group(_, children) => visit(children, head, found),
                _ => {}
            }
            !is_wanted
        });
    }
    let mut found = Vec::new();
    visit(tokens, head, &mut found);
    found
}

/// The tokens with the given head, each with the number of stars that follow it.
pub(crate) fn starred<'a>(tokens: &'a [Token], head: &'a str) -> impl Iterator<Item = (&'a Token, usize)> {
    let stars = |token: &Token| token.word().map_or(0, |word| word.bytes().take_while(|&byte| byte == b'*').count());
    // Ludii counts only the stars that touch the closing bracket.
    let touching =
        |index: usize| tokens.get(index + 1).filter(|next| next.span.range().start == tokens[index].span.range().end);
    let matching = tokens.iter().enumerate().filter(move |(_, token)| token.head() == Some(head));
    matching.map(move |(index, token)| (token, touching(index).map_or(0, stars)))
}

/// The index of the first of the highest counts.
pub(crate) fn most_starred(stars: impl Iterator<Item = usize>) -> Option<usize> {
    stars.enumerate().min_by_key(|&(_, stars)| std::cmp::Reverse(stars)).map(|(index, _)| index)
}
