//! Pairs up brackets afresh when an option's arguments open and close them separately, as Dots and Boxes does with
//! `<(dual >` and `<)>`.

use crate::limits::MAX_NESTING;
use crate::parser::too_deep;
use crate::syntax::Bracket;
use crate::token::{Shape, Token};
use crate::{Diagnostic, Span};

/// The tokens with every [`Shape::Open`] and [`Shape::Close`] made part of a group.
pub(crate) fn regroup(tokens: Vec<Token>) -> Result<Vec<Token>, Diagnostic> {
    let Some(blame) = first_loose(&tokens).map(|token| token.span) else { return Ok(tokens) };
    let unbalanced = || {
        Diagnostic::error(blame, "the brackets that the chosen options put in do not pair up")
            .help("use every argument that opens or closes a bracket, and in the item's order")
    };
    let mut flat = Vec::new();
    flatten(tokens, &mut flat);
    let mut current = Vec::new();
    let mut outer: Vec<(Bracket, Span, Vec<Token>)> = Vec::new();
    for token in flat {
        match token.shape {
            Shape::Open(_) if outer.len() == MAX_NESTING => return Err(too_deep(token.span)),
            Shape::Open(bracket) => outer.push((bracket, token.span, std::mem::take(&mut current))),
            Shape::Close(closed) => {
                let (bracket, start, before) = outer.pop().filter(|open| open.0 == closed).ok_or_else(unbalanced)?;
                let children = std::mem::replace(&mut current, before);
                current.push(Token { shape: Shape::Group(bracket, children), span: start.to(token.span) });
            }
            _ => current.push(token),
        }
    }
    if outer.is_empty() { Ok(current) } else { Err(unbalanced()) }
}

fn first_loose(tokens: &[Token]) -> Option<&Token> {
    tokens.iter().find_map(|token| match token.shape {
        Shape::Open(_) | Shape::Close(_) => Some(token),
        _ => first_loose(token.children()),
    })
}

fn flatten(tokens: Vec<Token>, out: &mut Vec<Token>) {
    for Token { shape, span } in tokens {
        if let Shape::Group(bracket, children) = shape {
            out.push(Token { shape: Shape::Open(bracket), span });
            flatten(children, out);
            out.push(Token { shape: Shape::Close(bracket), span });
        } else {
            out.push(Token { shape, span });
        }
    }
}
