//! Splits CPN ML into tokens.

use super::{Problem, Span};

/// Where one begins another, the longer comes first.
const SYMBOLS: &[&str] = &[
    "<><>", "...", "<<=", ">>=", "@++", "+++", "---", "=>", "->", "::", ":=", ":>", "<>", "<=", ">=", "==", "<<", ">>",
    "++", "--", "**", "^^", "@+", "(", ")", "[", "]", "{", "}", ",", ";", ":", "|", "=", "<", ">", "+", "-", "*", "/",
    "^", "@", "`", "~", "#", "!", "_", "%",
];

const KEYWORDS: &[&str] = &[
    "abstype",
    "and",
    "andalso",
    "as",
    "before",
    "case",
    "datatype",
    "div",
    "do",
    "else",
    "end",
    "exception",
    "fn",
    "fun",
    "functor",
    "handle",
    "if",
    "in",
    "infix",
    "infixr",
    "let",
    "local",
    "mod",
    "nonfix",
    "o",
    "of",
    "op",
    "open",
    "orelse",
    "raise",
    "rec",
    "signature",
    "structure",
    "then",
    "type",
    "val",
    "while",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Int(i64),
    Real(f64),
    Text(String),
    Char(char),
    /// It may be qualified, as `List.map` is, or be a type variable.
    Name(String),
    /// A keyword or a symbol.
    Word(&'static str),
    End,
}

pub(super) fn tokens(text: &str) -> Result<Vec<(Token, Span)>, Problem> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    loop {
        rest = rest.trim_start();
        let start = text.len() - rest.len();
        let refuse = |message: &str| Problem::new(&(start..text.len()), message);
        if rest.starts_with("(*") {
            rest = after_comment(rest).ok_or_else(|| refuse("this comment is never closed"))?;
        } else if rest.is_empty() {
            tokens.push((Token::End, start..start));
            return Ok(tokens);
        } else {
            let token = token(&mut rest).map_err(refuse)?;
            tokens.push((token, start..text.len() - rest.len()));
        }
    }
}

fn after_comment(mut rest: &str) -> Option<&str> {
    let mut depth = 0;
    loop {
        if let Some(after) = rest.strip_prefix("(*") {
            (depth, rest) = (depth + 1, after);
        } else if let Some(after) = rest.strip_prefix("*)") {
            (depth, rest) = (depth - 1, after);
            if depth == 0 {
                return Some(rest);
            }
        } else {
            next_char(&mut rest)?;
        }
    }
}

fn token(rest: &mut &str) -> Result<Token, &'static str> {
    if begins_with_digit(rest.strip_prefix('~').unwrap_or(rest)) {
        return number(rest).ok_or("this number is too large");
    }
    if eat(rest, "\"") {
        return string(rest).map(Token::Text);
    }
    if eat(rest, "#\"") {
        return string(rest)?.parse().map(Token::Char).map_err(|_| "a character constant holds one character");
    }
    if rest.starts_with(|first: char| first.is_alphabetic() || first == '\'') {
        let name = qualified_name(rest);
        if let Some(operator) = SYMBOLS.iter().find(|symbol| name.ends_with('.') && eat(rest, symbol)) {
            return Ok(Token::Name(format!("{name}{operator}")));
        }
        let keyword = KEYWORDS.iter().find(|keyword| **keyword == name.as_str());
        return Ok(keyword.map_or_else(|| Token::Name(name), |keyword| Token::Word(keyword)));
    }
    let symbol = SYMBOLS.iter().find(|symbol| eat(rest, symbol)).ok_or("this character has no meaning in CPN ML")?;
    Ok(Token::Word(symbol))
}

/// There may be white space round the dots of a name such as `List.map`.
fn qualified_name(rest: &mut &str) -> String {
    let mut name = String::new();
    loop {
        name += take_while(rest, |letter| letter.is_alphanumeric() || "_'".contains(letter));
        let Some(after) = rest.trim_start().strip_prefix('.').filter(|after| !after.starts_with('.')) else {
            return name;
        };
        (*rest, name) = (after.trim_start(), name + ".");
    }
}

fn begins_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

fn number(rest: &mut &str) -> Option<Token> {
    let whole = *rest;
    let mut part = |leads: &[&str]| {
        let digits = leads.iter().find_map(|lead| rest.strip_prefix(lead).filter(|after| begins_with_digit(after)));
        digits.map(|digits| *rest = digits.trim_start_matches(|digit: char| digit.is_ascii_digit())).is_some()
    };
    let [_, has_fraction, has_exponent] = [part(&["~", ""]), part(&["."]), part(&["e~", "E~", "e", "E"])];
    let text = whole[..whole.len() - rest.len()].replace('~', "-");
    if has_fraction || has_exponent { text.parse().ok().map(Token::Real) } else { text.parse().ok().map(Token::Int) }
}

/// The rest of a string whose opening quote has been read.
fn string(rest: &mut &str) -> Result<String, &'static str> {
    const UNCLOSED: &str = "this string is never closed";
    const UNKNOWN: &str = "this string has an unknown escape";
    let mut text = String::new();
    loop {
        match next_char(rest).ok_or(UNCLOSED)? {
            '"' => return Ok(text),
            '\\' => match next_char(rest).ok_or(UNCLOSED)? {
                'n' => text.push('\n'),
                't' => text.push('\t'),
                'r' => text.push('\r'),
                quoted @ ('"' | '\\') => text.push(quoted),
                first @ '0'..='9' => {
                    let code = String::from_iter([Some(first), next_char(rest), next_char(rest)].into_iter().flatten());
                    text.push(code.parse::<u8>().map_err(|_| UNKNOWN)?.into());
                }
                gap if gap.is_whitespace() => *rest = rest.trim_start().strip_prefix('\\').ok_or(UNKNOWN)?,
                _ => return Err(UNKNOWN),
            },
            other => text.push(other),
        }
    }
}

fn eat(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn next_char(rest: &mut &str) -> Option<char> {
    rest.chars().next().inspect(|first| *rest = &rest[first.len_utf8()..])
}

fn take_while<'a>(rest: &mut &'a str, fits: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|letter| !fits(letter)).unwrap_or(rest.len()));
    *rest = after;
    taken
}
