//! Splits text into lexemes.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{not, opt, recognize, value};
use nom::multi::{many0_count, many1_count};
use nom::{IResult, Parser};

use crate::syntax::{Bracket, QUOTES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexeme {
    Open(Bracket),
    Close(Bracket),
    Word,
    Label,
    Str,
    /// A quote with no partner, and the word after it.
    UnclosedStr,
    Comment,
}

/// What `<` and `>` mean at a place. They are brackets only around the arguments of an option's item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Angles {
    Plain,
    Open,
    Close,
}

type Lexed<'a, T> = IResult<&'a str, T, ()>;

/// Whether a character only separates lexemes. Invisible marks that editors and web pages leave behind count as space.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

/// The lexeme at the start of `input`, which must not be a space, and the text after it.
///
/// With `wary` set, a quote that runs straight into a word is taken to open a string rather than close one.
pub(crate) fn lexeme(input: &str, angles: Angles, wary: bool) -> Option<(&str, Lexeme)> {
    let angle = |character, meaning| satisfy(move |found| found == character && angles == meaning);
    alt((
        value(Lexeme::Open(Bracket::Round), char('(')),
        value(Lexeme::Close(Bracket::Round), char(')')),
        value(Lexeme::Open(Bracket::Curly), char('{')),
        value(Lexeme::Close(Bracket::Curly), char('}')),
        value(Lexeme::Open(Bracket::Angle), angle('<', Angles::Open)),
        value(Lexeme::Close(Bracket::Angle), angle('>', Angles::Close)),
        value(Lexeme::Comment, (tag("//"), take_till(|character| character == '\n'))),
        value(Lexeme::Str, (alt((string, curly_string)), not(satisfy(move |next| wary && next.is_alphanumeric())))),
        value(Lexeme::UnclosedStr, (one_of(&QUOTES[..]), take_while(char::is_alphanumeric))),
        |input| word(input, angles),
        value(Lexeme::Word, char(':')),
    ))
    .parse(input)
    .ok()
}

fn string(input: &str) -> Lexed<'_, &str> {
    recognize((char('"'), many0_count(alt((is_not("\\\""), tag("\\\""), tag("\\")))), char('"'))).parse(input)
}

/// A string as a word processor writes it. Any quote closes it, but for a pair around words inside it.
fn curly_string(input: &str) -> Lexed<'_, &str> {
    let text = || take_till(|character| QUOTES.contains(&character));
    let inner_opening = || (satisfy(is_space), one_of("\"“„"), satisfy(char::is_alphanumeric));
    let quotation = (inner_opening(), text(), not((one_of("“„"), satisfy(char::is_alphanumeric))), one_of(&QUOTES[..]));
    let plain = (not(inner_opening()), satisfy(|character| !QUOTES.contains(&character)));
    let inside = many0_count(alt((value((), quotation), value((), plain))));
    recognize((one_of(&QUOTES[1..]), inside, one_of(&QUOTES[..]))).parse(input)
}

/// A word, or a label if a colon follows.
fn word(input: &str, angles: Angles) -> Lexed<'_, Lexeme> {
    let ends_word = move |character| match character {
        '(' | ')' | '{' | '}' | ':' => true,
        '<' => angles == Angles::Open,
        '>' => angles == Angles::Close,
        _ => is_space(character) || QUOTES.contains(&character),
    };
    let reference = (satisfy(move |first| first == '<' && angles != Angles::Open), reference_name, char('>'));
    let plain = (not(tag("//")), satisfy(move |character| !ends_word(character)));
    (many1_count(alt((value((), reference), value((), plain)))), opt(char(':')))
        .map(|(_, colon)| if colon.is_some() { Lexeme::Label } else { Lexeme::Word })
        .parse(input)
}

fn reference_name(input: &str) -> Lexed<'_, &str> {
    let starts = |character: char| character.is_alphanumeric() || character == '_';
    recognize((satisfy(starts), take_till(|character| "<>(){}\"\n".contains(character)))).parse(input)
}

/// The option reference, `<Tag>` or `<Tag:name>`, at the start of `input`.
pub(crate) fn reference(input: &str) -> Option<&str> {
    recognize((char('<'), reference_name, char('>'))).parse(input).ok().map(|(_, found)| found)
}
