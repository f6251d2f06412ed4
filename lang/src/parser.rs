//! Nests lexemes into a syntax tree, with a stack of its own so that no input can overflow the thread's.

use std::ops::Range;

use crate::culprit::{Layout, bare_ludeme};
use crate::diagnostic::Findings;
use crate::lexer::{Angles, Lexeme, is_space, lexeme};
use crate::limits::{MAX_FILE_BYTES, MAX_NESTING};
use crate::syntax::{Bracket, Element, ElementKind, SyntaxTree};
use crate::{DecodeError, Diagnostic, FileId, Severity, Span};

/// The heads that belong at the top level. After an error, one of these at the start of a line begins afresh.
const TOP_LEVEL_HEADS: [&str; 6] = ["define", "game", "match", "metadata", "option", "rulesets"];

pub(crate) fn parse(text: &str, file: FileId) -> SyntaxTree {
    parse_with(text, file, false)
}

pub(crate) fn parse_definitions(text: &str, file: FileId) -> SyntaxTree {
    parse_with(text, file, true)
}

fn parse_with(text: &str, file: FileId, allows_strays: bool) -> SyntaxTree {
    let attempt = |recovering| Parser { allows_strays, ..Parser::new(text, file, recovering) }.run();
    let parsed = if text.len() > MAX_FILE_BYTES {
        Err(Diagnostic::error(Span::new(file, 0..0), DecodeError::TooLarge(MAX_FILE_BYTES).to_string()))
    } else {
        // Guesses that help with a broken file could misread a sound one, so they are a second attempt.
        attempt(false).and_then(|first| if first.is_broken { attempt(true) } else { Ok(first) })
    };
    match parsed {
        Ok(Parser { top_level, findings, .. }) => {
            SyntaxTree { elements: top_level, diagnostics: [findings.errors, findings.warnings].concat() }
        }
        Err(refusal) => SyntaxTree { elements: Vec::new(), diagnostics: vec![refusal] },
    }
}

pub(crate) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("brackets are nested more than {MAX_NESTING} deep"))
        .label("the limit is passed here")
}

fn never_closed(bracket: Bracket, group: Span) -> Diagnostic {
    let start = group.range().start;
    Diagnostic::error(Span::new(group.file(), start..start + 1), format!("this `{}` is never closed", bracket.open()))
        .label(format!("opened here, and needs a `{}`", bracket.close()))
}

/// A group whose closing bracket is still to come.
struct Open {
    bracket: Bracket,
    element: Element,
    /// Whether this is the `(item …)` of an option, or the `(metadata …)` of a game. Set on reading the head.
    role: Role,
    /// The index in the stack of the `<…>` that this is, or is inside.
    argument: Option<usize>,
    /// For an item, the brackets that its earlier arguments have left open.
    loose: Vec<(Bracket, Span)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Undecided,
    Item,
    Metadata,
    Other,
}

struct Parser<'a> {
    text: &'a str,
    file: FileId,
    recovering: bool,
    open: Vec<Open>,
    top_level: Vec<Element>,
    findings: Findings,
    is_broken: bool,
    /// Whether a closing bracket outside every group is harmless. Ludii counts brackets only up to a game's metadata,
    /// and not at all in a file of definitions.
    allows_strays: bool,
    /// How many more errors may be located by indentation, which takes a walk of the tree.
    guesses_left: usize,
    /// Where the last lexeme ended.
    end: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, file: FileId, recovering: bool) -> Self {
        let (open, top_level, findings) = Default::default();
        let guesses_left = crate::limits::MAX_DIAGNOSTICS;
        Self {
            text,
            file,
            recovering,
            open,
            top_level,
            findings,
            is_broken: false,
            allows_strays: false,
            guesses_left,
            end: 0,
        }
    }

    fn run(mut self) -> Result<Self, Diagnostic> {
        let mut input = self.text.trim_start_matches(is_space);
        while let Some((rest, found)) = lexeme(input, self.angles(input), self.recovering && !self.in_metadata()) {
            let range = self.text.len() - input.len()..self.text.len() - rest.len();
            match found {
                Lexeme::Open(bracket) => self.open_group(bracket, range.clone())?,
                Lexeme::Close(bracket) => self.close_group(bracket, range.clone()),
                Lexeme::Word => self.leaf(ElementKind::Word, range.clone()),
                Lexeme::Label => self.leaf(ElementKind::Label, range.clone()),
                Lexeme::Str => self.leaf(ElementKind::Str, range.clone()),
                Lexeme::Comment => self.leaf(ElementKind::Comment, range.clone()),
                Lexeme::UnclosedStr => {
                    let span = Span::new(self.file, range.clone());
                    self.report(
                        Diagnostic::error(span, "this string is never closed").label("this `\"` has no partner"),
                    );
                    self.leaf(ElementKind::Str, range.clone());
                }
            }
            self.end = range.end;
            input = rest.trim_start_matches(is_space);
        }
        self.abandon_groups(0);
        Ok(self)
    }

    fn angles(&self, input: &str) -> Angles {
        match self.open.last() {
            // The `>` of `(> a b)` and `(>= a b)`.
            Some(open)
                if open.bracket == Bracket::Round && open.element.children.is_empty() && input.starts_with('>') =>
            {
                Angles::Plain
            }
            Some(open) if open.argument.is_some() => Angles::Close,
            Some(open) if open.role == Role::Item => Angles::Open,
            _ => Angles::Plain,
        }
    }

    fn in_metadata(&self) -> bool {
        self.open.first().is_some_and(|open| open.role == Role::Metadata)
    }

    fn report(&mut self, mut diagnostic: Diagnostic) {
        self.is_broken |= diagnostic.is_error();
        if self.in_metadata() {
            diagnostic.severity = Severity::Warning;
        }
        self.findings.push(diagnostic);
    }

    fn leaf(&mut self, kind: ElementKind, range: Range<usize>) {
        if let Some(open) =
            self.open.last_mut().filter(|open| open.role == Role::Undecided && kind != ElementKind::Comment)
        {
            open.role = match (open.bracket, &self.text[range.clone()]) {
                (Bracket::Round, "item") => Role::Item,
                (Bracket::Round, "metadata") => Role::Metadata,
                _ => Role::Other,
            };
            self.allows_strays |= open.role == Role::Metadata;
        }
        self.attach(Element { kind, span: Span::new(self.file, range), children: Vec::new() });
    }

    fn attach(&mut self, element: Element) {
        self.open.last_mut().map_or(&mut self.top_level, |open| &mut open.element.children).push(element);
    }

    fn open_group(&mut self, bracket: Bracket, range: Range<usize>) -> Result<(), Diagnostic> {
        if self.recovering && bracket == Bracket::Round && self.starts_top_level_form(range.start) {
            self.abandon_groups(0);
        }
        let span = Span::new(self.file, range);
        if self.open.len() == MAX_NESTING {
            return Err(too_deep(span));
        }
        let element = Element { kind: ElementKind::Group { bracket, closed: false }, span, children: Vec::new() };
        let argument = if bracket == Bracket::Angle {
            Some(self.open.len())
        } else {
            self.open.last().and_then(|open| open.argument)
        };
        self.open.push(Open { bracket, element, role: Role::Undecided, argument, loose: Vec::new() });
        Ok(())
    }

    fn starts_top_level_form(&self, offset: usize) -> bool {
        let is_head =
            |head: &&str| self.text[offset + 1..].strip_prefix(head).is_some_and(|rest| rest.starts_with(is_space));
        self.text[..offset].ends_with('\n') && TOP_LEVEL_HEADS.iter().any(is_head)
    }

    fn close_group(&mut self, bracket: Bracket, range: Range<usize>) {
        if let Some(argument) = self.open.last().and_then(|open| open.argument) {
            if bracket == Bracket::Angle {
                self.loosen_groups(argument);
            } else if argument + 1 == self.open.len()
                && self.open[argument - 1].loose.pop_if(|loose| loose.0 == bracket).is_some()
            {
                return self.leaf(ElementKind::Loose, range);
            }
        }
        let Some(depth) = self.open.iter().rposition(|open| open.bracket == bracket) else {
            return self.stray(bracket, range);
        };
        if depth + 1 < self.open.len() && self.is_surplus(bracket, range.start) {
            return self.stray(bracket, range);
        }
        self.abandon_groups(depth + 1);
        if let Some(&(bracket, span)) = self.open[depth].loose.last() {
            self.report(never_closed(bracket, span));
        }
        if let Some(Open { mut element, .. }) = self.open.pop() {
            element.kind = ElementKind::Group { bracket, closed: true };
            element.span = element.span.to(Span::new(self.file, range));
            self.attach(element);
        }
    }

    /// Dissolves the groups still open at the end of an item's argument, for a later argument to close.
    fn loosen_groups(&mut self, argument: usize) {
        for Open { bracket, element: Element { span, children, .. }, .. } in self.open.split_off(argument + 1) {
            self.open[argument - 1].loose.push((bracket, span));
            self.leaf(ElementKind::Loose, span.range());
            self.open[argument].element.children.extend(children);
        }
    }

    /// Whether the text from a mismatched closing bracket onwards closes more brackets of its kind than are open.
    /// If so the bracket is one too many; if not, the one inside it was left open.
    fn is_surplus(&mut self, bracket: Bracket, offset: usize) -> bool {
        if !self.take_guess() {
            return false;
        }
        let mut open = self.open.iter().filter(|open| open.bracket == bracket).count();
        let mut input = &self.text[offset..];
        while let Some((rest, found)) = lexeme(input, Angles::Plain, false) {
            match found {
                Lexeme::Open(_) if self.starts_top_level_form(self.text.len() - input.len()) => break,
                Lexeme::Open(other) if other == bracket => open += 1,
                Lexeme::Close(other) if other == bracket && open == 0 => return true,
                Lexeme::Close(other) if other == bracket => open -= 1,
                _ => {}
            }
            input = rest.trim_start_matches(is_space);
        }
        false
    }

    fn take_guess(&mut self) -> bool {
        self.guesses_left.checked_sub(1).inspect(|&left| self.guesses_left = left).is_some()
    }

    /// The latest top-level form, and what has spilled out of it since.
    fn last_form(&self) -> &[Element] {
        let starts_form =
            |element: &Element| element.head(self.text).is_some_and(|head| TOP_LEVEL_HEADS.contains(&head));
        let start = if self.guesses_left > 0 { self.top_level.iter().rposition(starts_form) } else { None };
        &self.top_level[start.unwrap_or(0)..]
    }

    /// Reports a bracket that closes nothing.
    fn stray(&mut self, bracket: Bracket, range: Range<usize>) {
        let span = Span::new(self.file, range.clone());
        let may_guess = self.take_guess();
        let suspects = self.open.last().map_or_else(|| self.last_form(), |open| &open.element.children);
        let unopened = may_guess.then(|| match bracket {
            Bracket::Round => Some((bare_ludeme(suspects, self.text)?, "probably before this name")),
            _ => Some((Layout::new(self.text).lined_up_with(span)?, "going by the indentation, it belongs here")),
        });
        let culprit = may_guess.then(|| Layout::new(self.text).closed_early(suspects, bracket)).flatten();
        let message = format!("one `{}` too many", bracket.close());
        let mut diagnostic = match (unopened.flatten(), culprit) {
            (Some((place, label)), _) => Diagnostic::error(place, format!("a `{}` is missing", bracket.open()))
                .label(label)
                .also(span, "which leaves this with nothing to close"),
            (None, Some(culprit)) => Diagnostic::error(culprit, message)
                .label("going by the indentation, the extra one is here")
                .also(span, "which leaves this one with nothing to close"),
            (None, None) => Diagnostic::error(span, message).label("this has nothing to close"),
        };

        if self.open.is_empty() && self.allows_strays {
            diagnostic.severity = Severity::Warning;
        }
        self.report(diagnostic);
        self.leaf(ElementKind::Stray, range);
    }

    /// Ends, as unclosed, every open group but the outermost `keep`, and reports the likeliest culprit among them.
    fn abandon_groups(&mut self, keep: usize) {
        if self.open.len() <= keep {
            return;
        }
        let may_guess = self.take_guess();
        if let Some(Open { bracket, element, .. }) = self.open.last() {
            let noticed = self.text.len() - self.text[self.end..].trim_start_matches(is_space).len();
            let guess = may_guess.then(|| Layout::new(self.text).left_open(element, *bracket, noticed));
            self.report(match guess.unwrap_or((element.span, None)) {
                (group, Some(gap)) => Diagnostic::error(gap, format!("a `{}` is missing", bracket.close()))
                    .label("going by the indentation, it belongs here")
                    .also(never_closed(*bracket, group).span, format!("this `{}` is never closed", bracket.open())),
                (group, None) => never_closed(*bracket, group),
            });
        }
        while self.open.len() > keep {
            let Some(Open { mut element, .. }) = self.open.pop() else { break };
            element.span = element.span.to(Span::new(self.file, self.end..self.end));
            self.attach(element);
        }
    }
}
