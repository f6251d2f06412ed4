//! Turns expanded tokens into nodes: joins labels to values, reads numbers, writes out ranges, and reports whatever
//! expansion should have replaced.

use std::sync::Arc;

use crate::budget::Budget;
use crate::defines::Scope;
use crate::diagnostic::Findings;
use crate::lexer::reference;
use crate::library::parameter;
use crate::limits::MAX_DIAGNOSTICS;
use crate::options::Menu;
use crate::ranges::{self, DOTS};
use crate::syntax::Bracket;
use crate::token::{Shape, Token};
use crate::{Diagnostic, Kind, Label, Node, Span};

/// The characters that a symbol may hold besides letters and digits.
const SYMBOL_PUNCTUATION: &str = "_-+*/%=!^<>&|.";

pub(crate) struct Assembler<'a> {
    scope: &'a Scope<'a>,
    menu: &'a Menu<'a>,
    budget: &'a mut Budget,
    pub(crate) findings: Findings,
    /// How many more faults may be searched for the nearest name, which takes a pass over all names.
    suggestions_left: usize,
}

impl<'a> Assembler<'a> {
    pub(crate) fn new(scope: &'a Scope<'a>, menu: &'a Menu<'a>, budget: &'a mut Budget) -> Self {
        Self { scope, menu, budget, findings: Findings::default(), suggestions_left: MAX_DIAGNOSTICS }
    }

    /// The nodes for a sequence of tokens. A faulty token is reported and left out.
    pub(crate) fn nodes(&mut self, mut tokens: &[Token]) -> Vec<Node> {
        let mut nodes = Vec::with_capacity(tokens.len());
        let mut label = None;
        while let Some(token) = tokens.first() {
            if let Shape::Label { name, tight } = &token.shape {
                if let Err(error) = check_label(name, token.span) {
                    self.findings.push(error);
                }
                let unused = label.replace((Label { name: name.clone(), span: token.span }, *tight));
                self.drop_label(unused);
                tokens = &tokens[1..];
                continue;
            }
            let first_new = nodes.len();
            let (used, result) = match tokens {
                [from, dots, to, ..] if dots.word() == Some(DOTS) && from.string().is_some() => {
                    (3, self.site_range(from, to, &mut nodes))
                }
                _ => match joined_range(tokens) {
                    Some((used, range)) => (used, self.value(&range, &mut nodes)),
                    None => (1, self.value(token, &mut nodes)),
                },
            };
            if let Err(error) = result {
                self.findings.push(error);
            }
            if let (Some((label, _)), Some(node)) = (label.take(), nodes.get_mut(first_new)) {
                node.label = Some(label);
            }
            tokens = &tokens[used..];
        }
        self.drop_label(label);
        nodes
    }

    /// A label that touched a marker which expanded to nothing goes with it. Any other needs a value.
    fn drop_label(&mut self, label: Option<(Label, bool)>) {
        if let Some((Label { name, span }, false)) = label {
            self.findings
                .push(Diagnostic::error(span, format!("`{name}:` has no value")).label("expected a value after this"));
        }
    }

    fn value(&mut self, token: &Token, out: &mut Vec<Node>) -> Result<(), Diagnostic> {
        let span = token.span;
        let kind = match &token.shape {
            Shape::Word(word) if word.contains(DOTS) && !word.contains(['#', '<']) => {
                return self.number_range(word, span, out);
            }
            Shape::Word(word) => self.word(word, span)?,
            Shape::Str(text) => Kind::Str(text.clone()),
            Shape::Group(Bracket::Round, children) if is_wrapper(children) => {
                out.append(&mut self.nodes(children));
                return Ok(());
            }
            Shape::Group(Bracket::Round, children) => self.list(children, span)?,
            Shape::Group(Bracket::Curly, children) => Kind::Array(self.nodes(children)),
            Shape::Group(Bracket::Angle, _) | Shape::Label { .. } | Shape::Open(_) | Shape::Close(_) => {
                return Err(Diagnostic::error(span, "an item belongs inside an `(option …)`"));
            }
        };
        out.push(Node { label: None, kind, span });
        Ok(())
    }

    fn list(&mut self, children: &[Token], span: Span) -> Result<Kind, Diagnostic> {
        let Some(head) = children.first() else {
            return Err(Diagnostic::error(span, "these brackets are empty").label("expected a ludeme's name inside"));
        };
        match &head.shape {
            Shape::Str(name) => {
                let error =
                    Diagnostic::error(head.span, format!("unknown define \"{name}\"")).label("nothing defines this");
                Err(if self.may_suggest() { error.suggest(name, self.scope.names()) } else { error })
            }
            Shape::Word(word) if !word.contains(DOTS) && matches!(self.word(word, head.span)?, Kind::Symbol(_)) => {
                Ok(Kind::List(self.nodes(children)))
            }
            // Ludii overlooks a colon after a ludeme's name, as in Kriegspiel's `(from: (value))`.
            Shape::Label { name, .. } if children.len() > 1 => {
                let mut items = self.nodes(&children[1..]);
                items.insert(0, Node { label: None, kind: Kind::Symbol(name.clone()), span: head.span });
                Ok(Kind::List(items))
            }
            _ => Err(Diagnostic::error(head.span, "expected a ludeme's name after `(`")
                .label("this is not a name")
                .help("a list of values goes in curly brackets, and a single value needs none")),
        }
    }

    fn word(&mut self, word: &Arc<str>, span: Span) -> Result<Kind, Diagnostic> {
        if let Some(number) = number(word, span) {
            return number;
        }
        if let Some(found) = word.match_indices('<').find_map(|(start, _)| reference(&word[start..])) {
            return Err(self.unknown_reference(found, span));
        }
        match word
            .char_indices()
            .find(|&(_, character)| !character.is_alphanumeric() && !SYMBOL_PUNCTUATION.contains(character))
        {
            Some((start, character)) => Err(unexpected(character, &word[start..], span)),
            None => Ok(Kind::Symbol(word.clone())),
        }
    }

    fn unknown_reference(&mut self, found: &str, span: Span) -> Diagnostic {
        let declared = if self.may_suggest() { self.menu.references() } else { Vec::new() };
        if declared.iter().any(|reference| reference == found) {
            return Diagnostic::error(span, format!("the chosen item gives no value for {found}"))
                .help("give every item one `<…>` for each name in its option's `args:`");
        }
        Diagnostic::error(span, format!("unknown option {found}"))
            .label("no option declares this")
            .suggest(found, declared.iter().map(String::as_str))
    }

    fn may_suggest(&mut self) -> bool {
        self.suggestions_left.checked_sub(1).inspect(|&left| self.suggestions_left = left).is_some()
    }

    fn number_range(&mut self, word: &str, span: Span, out: &mut Vec<Node>) -> Result<(), Diagnostic> {
        self.budget.make(1, span)?;
        let numbers = ranges::numbers(word, span)?;
        if numbers[0] < 0 {
            let warning = Diagnostic::warning(span, "a range counts as if its start had no sign");
            self.findings.push(warning.help("write the negative numbers out one by one"));
        }
        self.extend(numbers.into_iter().map(Kind::Int), span, out)
    }

    fn site_range(&mut self, from: &Token, to: &Token, out: &mut Vec<Node>) -> Result<(), Diagnostic> {
        let span = from.span.to(to.span);
        self.budget.make(1, span)?;
        let [from, to] = [from, to].map(|end| end.text().map_or("", |text| text));
        let sites = ranges::sites(from, to, span)?;
        if sites.is_empty() {
            let warning = Diagnostic::warning(span, "this range of sites is empty");
            self.findings.push(warning.help("put the lower column and the lower row first"));
        }
        self.extend(sites.into_iter().map(|site| Kind::Str(site.into())), span, out)
    }

    fn extend(
        &mut self,
        kinds: impl ExactSizeIterator<Item = Kind>,
        span: Span,
        out: &mut Vec<Node>,
    ) -> Result<(), Diagnostic> {
        self.budget.make(kinds.len(), span)?;
        out.extend(kinds.map(|kind| Node { label: None, kind, span }));
        Ok(())
    }
}

/// A range whose ends came from defines, as in `"Entry".."Exit"`, as one word, and the number of words that made it.
fn joined_range(tokens: &[Token]) -> Option<(usize, Token)> {
    let joins = |pair: &&[Token]| {
        pair[0].word().zip(pair[1].word()).is_some_and(|(left, right)| left.ends_with(DOTS) || right.starts_with(DOTS))
    };
    let used = 1 + tokens.windows(2).take(2).take_while(joins).count();
    (used > 1).then(|| {
        let word: String = tokens[..used].iter().filter_map(Token::word).collect();
        (used, Token { shape: Shape::Word(word.into()), span: tokens[used / 2].span })
    })
}

/// Whether round brackets merely surround ludemes, as in `((mover))`. Ludii drops such a pair even when it holds
/// several, and Unfair depends on that.
fn is_wrapper(children: &[Token]) -> bool {
    [children.first(), children.last()].iter().all(|end| end.is_some_and(|end| end.group(Bracket::Round).is_some()))
}

fn check_label(name: &str, span: Span) -> Result<(), Diagnostic> {
    match name.char_indices().find(|&(_, character)| !character.is_alphanumeric() && character != '_') {
        Some((start, '<')) => Err(Diagnostic::error(span, format!("`{}:` has no closing `>`", &name[start..]))),
        Some((start, character)) => Err(unexpected(character, &name[start..], span)),
        None => Ok(()),
    }
}

/// The value of a word that is written as a number.
fn number(word: &str, span: Span) -> Option<Result<Kind, Diagnostic>> {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
    let kind = if unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
        word.parse().ok().map(Kind::Int)
    } else {
        // Ludii reads numbers as Java does, which allows a suffix for the type.
        let value: f64 = word.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(word).parse().ok()?;
        value.is_finite().then_some(Kind::Float(value))
    };
    Some(kind.ok_or_else(|| {
        Diagnostic::error(span, format!("the number {word} is too large")).note(format!(
            "whole numbers run from {} to {}",
            i32::MIN,
            i32::MAX
        ))
    }))
}

/// The error for a character that no symbol holds. `rest` is the word from that character on.
fn unexpected(character: char, rest: &str, span: Span) -> Diagnostic {
    if let Some((number, _)) = parameter(rest) {
        return Diagnostic::error(span, format!("`#{number}` was not replaced by an argument"))
            .help("parameters belong inside a define, which must use every number from `#1` up with no gap");
    }
    let error = Diagnostic::error(span, format!("unexpected character `{}`", character.escape_debug()));
    match character {
        ',' | ';' => error.help("separate items with spaces"),
        '\'' | '‘' | '’' | '«' | '»' => error.help("put a string in double quotes"),
        '[' | ']' => error.help("put an array in curly brackets"),
        '~' => error.help("`~` skips an argument in a call of a define, and means nothing elsewhere"),
        '#' => error.help("a comment starts with `//`"),
        ':' => error.help("put no space between an argument's name and its colon"),
        '−' | '–' => error.help("write a minus sign as `-`"),
        _ => error,
    }
}
