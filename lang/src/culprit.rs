//! Guesses which bracket is at fault.
//!
//! One missing or extra bracket pairs all later ones wrongly, so the parser notices far from the slip. The author's
//! indentation still shows the nesting that was meant: the slip is where the two first disagree.

use crate::Span;
use crate::syntax::{Bracket, Element, ElementKind};

const TAB_WIDTH: usize = 4;

/// The lines of a text.
pub(crate) struct Layout<'a> {
    text: &'a str,
    lines: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Line {
    start: usize,
    /// The offset of the first character that is not indentation.
    text_start: usize,
    indent: usize,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut start = 0;
        let lines = text.split('\n').map(|line| {
            let blank = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
            let indent = blank.bytes().map(|byte| if byte == b'\t' { TAB_WIDTH } else { 1 }).sum();
            let found = Line { start, text_start: start + blank.len(), indent };
            start += line.len() + 1;
            found
        });
        Self { text, lines: lines.collect() }
    }

    fn line(&self, offset: usize) -> Line {
        self.lines[self.lines.partition_point(|line| line.start <= offset) - 1]
    }

    /// The indentation of the character at an offset, if it is the first of its line.
    fn leading(&self, offset: usize) -> Option<usize> {
        Some(self.line(offset)).filter(|line| line.text_start == offset).map(|line| line.indent)
    }

    /// The first group inside an unclosed one that swallows a line which, by its indentation, is not its own; and the
    /// offset of that line's text.
    fn overrun<'e>(&self, group: &'e Element, bracket: Bracket) -> Option<(&'e Element, usize)> {
        let indent = self.line(group.span.range().start).indent;
        let suspect = matches!(group.kind, ElementKind::Group { bracket: own, .. } if own == bracket);
        for child in code(&group.children) {
            if suspect && self.leading(child.span.range().start).is_some_and(|own| own <= indent) {
                return Some((group, child.span.range().start));
            }
            if let Some(culprit) = self.overrun(child, bracket) {
                return Some(culprit);
            }
        }
        let closer = closer(group, bracket)?.range().start;
        let opens_line = self.leading(group.span.range().start).is_some();
        // Of several groups opened on one line, only the first need line up with a closing bracket that starts a line.
        let is_outdented = self
            .leading(closer)
            .is_some_and(|own| own < indent || (own == indent && !opens_line && self.is_inline(group)));
        is_outdented.then_some((group, closer))
    }

    /// The group inside an unclosed one, or that itself, whose closing bracket is missing. Where that belongs on a later
    /// line than the opening one, the character next to the gap is given too.
    pub(crate) fn left_open(&self, unclosed: &Element, bracket: Bracket, noticed: usize) -> (Span, Option<Span>) {
        let (group, next) = self.overrun(unclosed, bracket).unwrap_or((unclosed, noticed));
        if let Some(inner) = self.runs_on(group, bracket, next) {
            return (inner.span, None);
        }
        let start = group.span.range().start;
        // A call that begins with a bracket, or an array that begins in its first line, is odd before the gap.
        let first =
            code(&group.children).next().filter(|first| self.line(first.span.range().start) == self.line(start));
        if first.is_some_and(|first| bracket == Bracket::Curly || closer(first, bracket).is_some()) {
            return (group.span, None);
        }
        let end = code(&group.children).map(|child| child.span.range().end).take_while(|&end| end <= next).last();
        let is_in_closers = self.text[next..].starts_with([')', '}'])
            && self.leading(next).is_none_or(|own| own == self.line(start).indent);
        let gap = if is_in_closers { Some(next) } else { end.map(|end| self.text.floor_char_boundary(end - 1)) };
        let gap = gap.filter(|&gap| self.line(gap) != self.line(start));
        (group.span, gap.map(|gap| Span::new(group.span.file(), gap..self.text.ceil_char_boundary(gap + 1))))
    }

    /// The last argument of a group, or of that and so on, if it opens in the middle of a line and has more than its name
    /// there, yet goes on in the next. Authors seldom write that, but a bracket that is missing in the line causes it.
    fn runs_on<'e>(&self, group: &'e Element, bracket: Bracket, before: usize) -> Option<&'e Element> {
        let last = code(&group.children).take_while(|child| child.span.range().end <= before).last()?;
        let line = self.line(last.span.range().start);
        let mut parts = code(&last.children).peekable();
        let on_first_line =
            std::iter::from_fn(|| parts.next_if(|part| self.line(part.span.range().end) == line)).count();
        let goes_on = parts.next().is_some_and(|part| self.leading(part.span.range().start).is_some());
        let is_suspect = closer(last, bracket).is_some() && line.text_start != last.span.range().start;
        let is_only_argument = code(&group.children).take_while(|child| !std::ptr::eq(*child, last)).count() == 1
            && !matches!(group.head(self.text), Some("if" | "and" | "or" | "do"));
        if is_suspect && goes_on && on_first_line > 1 && !is_only_argument {
            Some(last)
        } else {
            self.runs_on(last, bracket, before)
        }
    }

    /// For a closing bracket that starts a line: the last character of the line above with which it lines up.
    pub(crate) fn lined_up_with(&self, closer: Span) -> Option<Span> {
        let indent = self.leading(closer.range().start)?;
        let above = self.lines.iter().rev().skip_while(|line| line.text_start >= closer.range().start);
        let mut texts =
            above.map(|line| (line, self.text[line.text_start..].lines().next().unwrap_or_default().trim_end()));
        let (line, text) =
            texts.find(|(line, text)| line.indent <= indent && !text.is_empty() && !text.starts_with("//"))?;
        let end = line.text_start + text.len();
        let is_candidate = line.indent == indent && !text.contains('{') && !text.starts_with([')', '}']);
        is_candidate.then(|| Span::new(closer.file(), self.text.floor_char_boundary(end - 1)..end))
    }

    /// Whether all of a group's contents are on the line where it opens.
    fn is_inline(&self, group: &Element) -> bool {
        code(&group.children)
            .last()
            .is_some_and(|last| self.line(last.span.range().end) == self.line(group.span.range().start))
    }

    /// The first closing bracket among `elements` that ends a group while the lines below are still indented inside it.
    pub(crate) fn closed_early(&self, elements: &[Element], bracket: Bracket) -> Option<Span> {
        let mut elements = code(elements).peekable();
        while let Some(element) = elements.next() {
            let next = elements.peek().and_then(|next| self.leading(next.span.range().start));
            let own_fault = || {
                let closer = closer(element, bracket)?;
                let indent = self.leading(element.span.range().start)?;
                let deeper =
                    [next, self.leading(closer.range().start)].into_iter().flatten().any(|other| other > indent);
                deeper.then_some(closer)
            };
            if let Some(culprit) = self.closed_early(&element.children, bracket).or_else(own_fault) {
                return Some(culprit);
            }
        }
        None
    }
}

/// The first word among `elements` that looks like a ludeme's name but has no `(` before it. Constants start with a
/// capital, so a small letter gives it away.
pub(crate) fn bare_ludeme(elements: &[Element], text: &str) -> Option<Span> {
    code(elements).find_map(|element| match element.kind {
        ElementKind::Word => {
            let word = &text[element.span.range()];
            let is_name = word.starts_with(|first: char| first.is_ascii_lowercase() || "=!".contains(first))
                && !matches!(word, "true" | "false");
            is_name.then_some(element.span)
        }
        ElementKind::Group { bracket: Bracket::Round, .. } => bare_ludeme(element.children.get(1..)?, text),
        ElementKind::Group { bracket: Bracket::Curly, .. } => bare_ludeme(&element.children, text),
        _ => None,
    })
}

fn code(elements: &[Element]) -> impl Iterator<Item = &Element> {
    elements.iter().filter(|element| element.kind != ElementKind::Comment)
}

/// The closing bracket of a group of the given kind.
fn closer(group: &Element, bracket: Bracket) -> Option<Span> {
    let end = group.span.range().end;
    (group.kind == ElementKind::Group { bracket, closed: true }).then(|| Span::new(group.span.file(), end - 1..end))
}
