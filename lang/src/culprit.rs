//! Guesses which bracket is at fault.
//!
//! One missing or extra bracket pairs all later ones wrongly, so the parser notices far from the slip. The author's
//! indentation still shows the nesting that was meant: the slip is where the two first disagree.

use crate::Span;
use crate::syntax::{Bracket, Element, ElementKind};

const TAB_WIDTH: usize = 4;

/// The lines of a text.
pub(crate) struct Layout {
    lines: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Line {
    start: usize,
    /// The offset of the first character that is not indentation.
    text_start: usize,
    indent: usize,
}

impl Layout {
    pub(crate) fn new(text: &str) -> Self {
        let mut start = 0;
        let lines = text.split('\n').map(|line| {
            let blank = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
            let indent = blank.bytes().map(|byte| if byte == b'\t' { TAB_WIDTH } else { 1 }).sum();
            let found = Line { start, text_start: start + blank.len(), indent };
            start += line.len() + 1;
            found
        });
        Self { lines: lines.collect() }
    }

    fn line(&self, offset: usize) -> Line {
        self.lines[self.lines.partition_point(|line| line.start <= offset) - 1]
    }

    /// The indentation of the character at an offset, if it is the first of its line.
    fn leading(&self, offset: usize) -> Option<usize> {
        Some(self.line(offset)).filter(|line| line.text_start == offset).map(|line| line.indent)
    }

    /// The first group inside an unclosed one that swallows a line which, by its indentation, is not its own.
    pub(crate) fn left_open(&self, group: &Element, bracket: Bracket) -> Option<Span> {
        let indent = self.line(group.span.range().start).indent;
        let suspect = matches!(group.kind, ElementKind::Group { bracket: own, .. } if own == bracket);
        for child in code(&group.children) {
            if suspect && self.leading(child.span.range().start).is_some_and(|own| own <= indent) {
                return Some(group.span);
            }
            if let Some(culprit) = self.left_open(child, bracket) {
                return Some(culprit);
            }
        }
        let closer = closer(group, bracket)?.range().start;
        let opens_line = self.leading(group.span.range().start).is_some();
        // Of several groups opened on one line, only the first need line up with a closing bracket that starts a line.
        let is_outdented = self
            .leading(closer)
            .is_some_and(|own| own < indent || (own == indent && !opens_line && self.is_inline(group)));
        is_outdented.then_some(group.span)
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
