//! The texts on arcs and transitions that are more than an expression. Each is `None` if it is blank.

use super::{Dialect, Parsed, Parser, Token, parse_expression, tokens};
use crate::ml::{Expr, Form};

/// The conditions of a guard, whose brackets are optional, as a list.
pub(crate) fn parse_guard(text: &str, dialect: Dialect) -> Parsed<Option<Expr>> {
    let conditions =
        |parser: &mut Parser| Ok(Form::List(parser.separated(",", Parser::expression)?).at(&(0..text.len())));
    Parser::whole(tokens(text)?, dialect, |parser| parser.optional(conditions))
}

/// As in CPN Tools, all before the first delay is read as if in brackets, where that makes sense.
pub(crate) fn parse_arc(text: &str, dialect: Dialect) -> Parsed<Option<Expr>> {
    let mut tokens = tokens(text)?;
    let Some(delay) =
        tokens.iter().position(|(token, _)| matches!(token, Token::Word("@+" | "@++"))).filter(|&at| at > 0)
    else {
        return parse_expression(text, dialect);
    };
    let (start, end) = (tokens[0].1.start, tokens[delay - 1].1.end);
    tokens.insert(delay, (Token::Word(")"), end..end));
    tokens.insert(0, (Token::Word("("), start..start));
    Parser::whole(tokens, dialect, Parser::expression).map(Some).or_else(|_| parse_expression(text, dialect))
}

/// The time inscription of a transition, as an expression of model time.
pub(crate) fn parse_delay(text: &str, dialect: Dialect) -> Parsed<Option<Expr>> {
    Parser::whole(tokens(text)?, dialect, |parser| {
        if parser.peek() == &Token::End || parser.eat("@++") {
            return parser.optional(Parser::expression);
        }
        parser.expect("@+")?;
        let delay = parser.optional(Parser::expression)?;
        Ok(delay.map(|delay| Expr::call("ModelTime.fromInt", vec![delay], &(0..text.len()))))
    })
}

/// `input (a, b); output (c); action e`, as the triple of its parts.
pub(crate) fn parse_code_segment(text: &str, dialect: Dialect) -> Parsed<Option<Expr>> {
    let segment = |parser: &mut Parser| {
        let (inputs, outputs) = (parser.variables_after("input")?, parser.variables_after("output")?);
        if !parser.eat_name("action") {
            return Err(parser.expected("`action`"));
        }
        Ok(Expr::tuple(vec![inputs, outputs, parser.sequence()?], &(0..text.len())))
    };
    Parser::whole(tokens(text)?, dialect, |parser| parser.optional(segment))
}

impl Parser {
    fn eat_name(&mut self, word: &str) -> bool {
        matches!(self.peek(), Token::Name(name) if name == word).then(|| self.advance()).is_some()
    }

    /// The tuple of the names after a word, which is empty if the word is missing.
    fn variables_after(&mut self, word: &str) -> Parsed<Expr> {
        let (start, mut names) = (self.span(), Vec::new());
        let variable = |parser: &mut Self| {
            let span = parser.span();
            Ok(Expr::name(parser.name()?, &span))
        };
        if self.eat_name(word) {
            names = if self.eat("(") { self.until(")", variable)? } else { vec![variable(self)?] };
            self.expect(";")?;
        }
        Ok(Expr::tuple(names, &start))
    }
}
