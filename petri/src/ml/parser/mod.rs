//! Parses CPN ML by recursive descent.

mod declarations;
mod expressions;
mod inscriptions;

pub(crate) use inscriptions::{parse_arc, parse_code_segment, parse_delay, parse_guard};

use super::lexer::{Token, tokens};
use super::syntax::{Declaration, TypeExpr, label_order};
use super::{Expr, Problem, Span};
use crate::limits::MAX_NESTING;

type Parsed<T> = Result<T, Problem>;

/// What `@` means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// It joins lists, as in Standard ML.
    #[default]
    Untimed,
    /// It stamps a token with a time.
    Timed,
}

/// The expression that a text is, or `None` if it holds only white space and comments.
pub(crate) fn parse_expression(text: &str, dialect: Dialect) -> Parsed<Option<Expr>> {
    Parser::whole(tokens(text)?, dialect, |parser| parser.optional(Parser::expression))
}

pub(super) fn parse_declarations(text: &str, dialect: Dialect) -> Parsed<Vec<Declaration>> {
    Parser::whole(tokens(text)?, dialect, |parser| parser.declarations(true))
}

pub(super) fn parse_type(text: &str) -> Parsed<TypeExpr> {
    Parser::whole(tokens(text)?, Dialect::Untimed, Parser::type_expression)
}

/// The names that a text seems to declare, even if it cannot be parsed.
pub(super) fn declared_names(text: &str) -> Vec<String> {
    let (mut names, mut depth, mut is_in_pattern) = (Vec::new(), 0, false);
    for pair in tokens(text).unwrap_or_default().windows(2) {
        match (&pair[0].0, &pair[1].0) {
            (Token::Word("let"), _) => depth += 1,
            (Token::Word("end"), _) => depth -= 1,
            _ if depth > 0 => {}
            (Token::Word("val" | "fun" | "and" | "rec"), Token::Name(name)) => names.push(name.clone()),
            (Token::Word("val" | "and"), Token::Word("(" | "[")) => is_in_pattern = true,
            (Token::Word("="), _) => is_in_pattern = false,
            (Token::Word("(" | "[" | ","), Token::Name(name)) if is_in_pattern => names.push(name.clone()),
            _ => {}
        }
    }
    names
}

struct Parser {
    tokens: Vec<(Token, Span)>,
    dialect: Dialect,
    next: usize,
    depth: usize,
    /// The operators and applications that enclose what is being read from the left.
    chain: usize,
}

impl Parser {
    fn whole<T>(tokens: Vec<(Token, Span)>, dialect: Dialect, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mut parser = Self { tokens, dialect, next: 0, depth: 0, chain: 0 };
        let parsed = parse(&mut parser)?;
        parser.eat(";");
        if parser.peek() == &Token::End { Ok(parsed) } else { Err(parser.expected("the end of the text")) }
    }

    fn optional(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Expr>) -> Parsed<Option<Expr>> {
        (self.peek() != &Token::End).then(|| parse(self)).transpose()
    }

    fn peek(&self) -> &Token {
        &self.tokens[self.next].0
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1.clone()
    }

    /// From the start of a span to the end of the last token that was read.
    fn since(&self, start: &Span) -> Span {
        start.start..self.tokens[self.next.saturating_sub(1)].1.end
    }

    fn advance(&mut self) {
        self.next = (self.next + 1).min(self.tokens.len() - 1);
    }

    fn sees(&self, word: &str) -> bool {
        matches!(self.peek(), Token::Word(found) if *found == word)
    }

    fn eat(&mut self, word: &str) -> bool {
        self.sees(word).then(|| self.advance()).is_some()
    }

    fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    fn expected(&self, what: &str) -> Problem {
        match self.peek() {
            Token::Word(
                word @ ("abstype" | "functor" | "infix" | "infixr" | "nonfix" | "open" | "signature" | "structure"
                | "---"),
            ) => Problem::unsupported(&self.span(), &format!("`{word}`")),
            Token::End => Problem::new(&(0..self.span().end), format!("expected {what}, but the text ends")),
            _ => {
                Problem::new(&(self.span().start..self.tokens[self.tokens.len() - 1].1.end), format!("expected {what}"))
            }
        }
    }

    fn name(&mut self) -> Parsed<String> {
        let Token::Name(name) = self.peek().clone() else { return Err(self.expected("a name")) };
        self.advance();
        Ok(name)
    }

    fn label(&mut self) -> Parsed<String> {
        let Token::Int(number) = *self.peek() else { return self.name() };
        self.advance();
        Ok(number.to_string())
    }

    fn separated<T>(&mut self, separator: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items between commas, and the closing bracket.
    fn until<T>(&mut self, bracket: &str, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let items = if self.sees(bracket) { Vec::new() } else { self.separated(",", item)? };
        self.expect(bracket).map(|()| items)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= 3 * MAX_NESTING {
            return Err(Problem::new(&self.span(), "this is nested too deeply"));
        }
        self.depth += 1;
        parse(self).inspect(|_| self.depth -= 1)
    }

    fn in_order<T>(&self, mut fields: Vec<(String, T)>, start: &Span) -> Parsed<Vec<(String, T)>> {
        fields.sort_by_cached_key(|(label, _)| label_order(label));
        match fields.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(Problem::new(&self.since(start), format!("the label `{}` stands twice", pair[0].0))),
            None => Ok(fields),
        }
    }
}
