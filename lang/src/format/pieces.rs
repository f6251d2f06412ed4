//! What the layout arranges: values with whatever must touch them, and comments.

use crate::ranges::DOTS;
use crate::syntax::{Bracket, Element, ElementKind};
use crate::{Kind, Node};

/// The parts of these stand on lines of their own, however short they are.
const OUTLINED: [&str; 4] = ["game", "match", "metadata", "rules"];
/// Likewise the items of their arrays, if there are several.
const LISTED: [&str; 7] = ["end", "equipment", "graphics", "info", "option", "rulesets", "start"];
/// The contents of these may become the arguments of a define, where `at: 3` is two arguments and `at:3` is one.
const SPLICED: [&str; 2] = ["define", "useFor"];

pub(super) struct Piece {
    /// A label, or the whole of a piece that is no group.
    pub(super) text: String,
    pub(super) body: Body,
    /// What touches a group's closing bracket, such as the star of a default item.
    pub(super) suffix: String,
    pub(super) follows_blank_line: bool,
    /// The columns that it takes on one line, unless it needs several.
    pub(super) width: Option<usize>,
}

pub(super) enum Body {
    Atom,
    /// `gap` parts it from the code on its line, if there is any.
    Comment {
        gap: Option<&'static str>,
    },
    Group(Bracket, Vec<Piece>),
}

impl Piece {
    fn new(text: impl Into<String>, body: Body) -> Self {
        Self { text: text.into(), body, suffix: String::new(), follows_blank_line: false, width: None }
    }

    pub(super) fn of_node(node: &Node) -> Self {
        let label = node.label.as_ref().map(|label| format!("{}:", label.name)).unwrap_or_default();
        let items = || node.items().iter().map(Self::of_node).collect();
        let mut piece = match &node.kind {
            Kind::List(_) => Self::new(label, Body::Group(Bracket::Round, items())),
            Kind::Array(_) => Self::new(label, Body::Group(Bracket::Curly, items())),
            Kind::Str(text) => Self::new(format!("{label}\"{}\"", text.replace('"', "\\\"")), Body::Atom),
            other => Self::new(format!("{label}{other}"), Body::Atom),
        };
        piece.measure();
        piece
    }

    pub(super) fn parts(&self) -> &[Self] {
        if let Body::Group(_, parts) = &self.body { parts } else { &[] }
    }

    pub(super) fn is(&self, bracket: Bracket) -> bool {
        matches!(self.body, Body::Group(own, _) if own == bracket)
    }

    pub(super) fn is_atom(&self) -> bool {
        matches!(self.body, Body::Atom)
    }

    pub(super) fn is_comment(&self) -> bool {
        matches!(self.body, Body::Comment { .. })
    }

    /// The word that a round group starts with, or nothing.
    pub(super) fn head(&self) -> &str {
        self.parts().first().filter(|first| first.is_atom() && self.is(Bracket::Round)).map_or("", |first| &first.text)
    }

    pub(super) fn is_outlined(&self) -> bool {
        let has_part = |wanted: fn(&Self) -> bool| self.parts().iter().any(wanted);
        (OUTLINED.contains(&self.head()) && has_part(|part| !part.is_atom()))
            || (self.head() == "phase" && has_part(|part| part.head() == "play"))
    }

    /// Works out the width from those of the parts.
    fn measure(&mut self) {
        let (is_listed, is_outlined) = (LISTED.contains(&self.head()), self.is_outlined());
        let own = (!self.text.contains('\n') && !self.suffix.contains('\n'))
            .then(|| self.text.chars().count() + self.suffix.chars().count());
        self.width = match &mut self.body {
            Body::Atom => own,
            Body::Comment { .. } => None,
            Body::Group(_, parts) => {
                for array in parts.iter_mut().filter(|part| is_listed && part.is(Bracket::Curly)) {
                    if array.parts().iter().filter(|item| item.is(Bracket::Round)).count() > 1 {
                        array.width = None;
                    }
                }
                let inner: Option<usize> = parts.iter().map(|part| part.width).sum();
                let punctuation = 2 + parts.len().saturating_sub(1);
                own.zip(inner).filter(|_| !is_outlined).map(|(own, inner)| own + inner + punctuation)
            }
        };
    }
}

/// The pieces of the top level.
pub(super) fn of_elements(elements: &[Element], text: &str) -> Vec<Piece> {
    gather(elements, text, None)
}

fn gather(elements: &[Element], text: &str, parent: Option<&Element>) -> Vec<Piece> {
    let is_plain = |head: &str| !SPLICED.contains(&head) && !head.contains(['#', '<']);
    let tightens_labels = parent.and_then(|parent| parent.head(text)).is_some_and(is_plain);
    let mut pieces: Vec<Piece> = Vec::new();
    let mut previous: Option<&Element> = None;
    for element in elements {
        let end = previous.map(|previous| previous.span.range().end);
        let end = end.or(parent.map(|parent| parent.span.range().start + 1));
        let gap = end.map_or("\n", |end| &text[end..element.span.range().start]);
        let written = &text[element.span.range()];
        let follows_label = previous.is_some_and(|previous| previous.kind == ElementKind::Label);
        let mut piece = match element.kind {
            ElementKind::Group { bracket, .. } => {
                Piece::new("", Body::Group(bracket, gather(&element.children, text, Some(element))))
            }
            ElementKind::Comment => {
                let gap = (!gap.contains('\n')).then_some(if follows_label && gap.is_empty() { "" } else { " " });
                Piece::new(written.trim_end(), Body::Comment { gap })
            }
            _ => Piece::new(written, Body::Atom),
        };
        piece.follows_blank_line = gap.matches('\n').count() > 1;
        match (pieces.last_mut(), previous) {
            (Some(label), _) if follows_label && !piece.is_comment() => {
                label.text += if gap.is_empty() || tightens_labels { "" } else { " " };
                label.text += &piece.text;
                label.body = piece.body;
            }
            (Some(last), Some(previous)) if gap.is_empty() && must_touch(previous, element, text) => {
                *(if last.is_atom() { &mut last.text } else { &mut last.suffix }) += written;
            }
            _ => pieces.push(piece),
        }
        previous = Some(element);
    }
    // A label at the end of an option's argument touches what follows it in the game, unless a space follows it here.
    if let (Some(last), Some(label)) = (pieces.last_mut(), previous.filter(|last| last.kind == ElementKind::Label))
        && parent.is_some_and(|parent| text[parent.span.range()].starts_with('<'))
        && !text[label.span.range().end..].starts_with('>')
    {
        last.text.push(' ');
    }
    pieces.iter_mut().for_each(Piece::measure);
    pieces
}

/// Whether two elements that touch mean something by it: a star, a range, or a marker that is pasted to a string.
fn must_touch(left: &Element, right: &Element, text: &str) -> bool {
    let joins = |word: &Element| {
        let written = &text[word.span.range()];
        written.contains(DOTS) || written.contains(['#', '<'])
    };
    match (left.kind, right.kind) {
        (ElementKind::Group { .. }, ElementKind::Word) => text[right.span.range()].starts_with('*'),
        (ElementKind::Str, ElementKind::Word) => joins(right),
        (ElementKind::Word, ElementKind::Str) => joins(left),
        _ => false,
    }
}
