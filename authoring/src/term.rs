//! A syntax tree without comments, in which each label is part of its value.

use std::ops::Range;

use ludii_lang::Sources;
use ludii_lang::syntax::{self, Bracket, Element, ElementKind};

#[derive(Clone, Debug)]
pub(crate) struct Term {
    /// The name without its colon, and where the two are written.
    pub(crate) label: Option<(String, Range<usize>)>,
    pub(crate) form: Form,
    /// Where the value is written.
    pub(crate) range: Range<usize>,
    pub(crate) parts: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Group(Bracket),
    Word(String),
    /// A string, without its quotes.
    Str(String),
    /// A value that has yet to be typed.
    Hole,
}

impl Term {
    pub(crate) fn parse(text: &str) -> Vec<Self> {
        let mut sources = Sources::default();
        let file = sources.add("", text);
        Self::of(&syntax::parse(&sources, file).elements, text)
    }

    fn of(elements: &[Element], text: &str) -> Vec<Self> {
        let mut terms: Vec<Self> = Vec::new();
        for element in elements {
            let (range, mut label) = (element.span.range(), None);
            let written = &text[range.clone()];
            let form = match element.kind {
                ElementKind::Word => Form::Word(written.into()),
                ElementKind::Str => Form::Str(syntax::unquoted(written).into()),
                ElementKind::Group { bracket, .. } => Form::Group(bracket),
                ElementKind::Label => {
                    label = Some((written[..written.len() - 1].into(), range.clone()));
                    Form::Hole
                }
                _ => continue,
            };
            let label = label.or_else(|| terms.pop_if(|last| last.form == Form::Hole)?.label);
            terms.push(Self { label, form, range, parts: Self::of(&element.children, text) });
        }
        terms
    }

    /// Some terms and all that is inside them, in the order of the text.
    pub(crate) fn all(terms: &[Self]) -> impl Iterator<Item = &Self> {
        let mut pending: Vec<&Self> = terms.iter().rev().collect();
        std::iter::from_fn(move || pending.pop().inspect(|term| pending.extend(term.parts.iter().rev())))
    }

    /// The indices that lead to the first term that is wanted.
    pub(crate) fn find(terms: &[Self], is_wanted: &impl Fn(&Self) -> bool) -> Option<Vec<usize>> {
        terms.iter().enumerate().find_map(|(index, term)| {
            let mut path = if is_wanted(term) { Vec::new() } else { Self::find(&term.parts, is_wanted)? };
            path.insert(0, index);
            Some(path)
        })
    }

    /// The terms that a path goes through, the outermost first.
    pub(crate) fn along<'t>(mut terms: &'t [Self], path: &[usize]) -> Vec<&'t Self> {
        let step = |&index: &usize| terms.get(index).inspect(|term| terms = &term.parts);
        path.iter().map_while(step).collect()
    }

    pub(crate) fn word(&self) -> Option<&str> {
        if let Form::Word(word) = &self.form { Some(word) } else { None }
    }

    pub(crate) fn string(&self) -> Option<&str> {
        if let Form::Str(text) = &self.form { Some(text) } else { None }
    }

    pub(crate) fn is(&self, bracket: Bracket) -> bool {
        self.form == Form::Group(bracket)
    }

    /// The word that a round group starts with.
    pub(crate) fn head(&self) -> Option<&str> {
        self.parts.first().filter(|_| self.is(Bracket::Round))?.word()
    }

    /// The string that would make this a call, if a define had that name.
    pub(crate) fn callee(&self) -> Option<&str> {
        if self.is(Bracket::Round) { self.parts.first()?.string() } else { self.string() }
    }

    /// The string after the head, as in `(define "Name" …)`.
    pub(crate) fn name(&self) -> Option<&str> {
        self.parts.get(1)?.string()
    }

    /// Whether it is a word that expansion replaces, such as `#1`, `~` or `<Size>`.
    pub(crate) fn is_marker(&self) -> bool {
        self.word().is_some_and(|word| word.contains(['#', '~']) || (word.contains('<') && word.contains('>')))
    }

    /// Where it is written, with its label.
    pub(crate) fn extent(&self) -> Range<usize> {
        self.label.as_ref().map_or(self.range.start, |label| label.1.start)..self.range.end
    }

    /// For an `(option …)`: each reference that it declares, the term that does, and the number of its argument.
    pub(crate) fn references(&self) -> Vec<(String, &Self, usize)> {
        fn bare(term: &Term) -> Option<&str> {
            term.word()?.strip_prefix('<')?.strip_suffix('>')
        }
        let Some(tag) = self.parts.get(2).filter(|_| self.head() == Some("option")) else { return Vec::new() };
        let Some(name) = bare(tag) else { return Vec::new() };
        let arguments = self.parts.get(3).into_iter().flat_map(|names| &names.parts).enumerate();
        let named = arguments.filter_map(|(nth, term)| Some((format!("<{name}:{}>", bare(term)?), term, nth)));
        named.chain([(format!("<{name}>"), tag, 0)]).collect()
    }

    /// The `(item …)` forms of an option.
    pub(crate) fn items(&self) -> impl Iterator<Item = &Self> {
        self.parts.last().into_iter().flat_map(|items| &items.parts).filter(|item| item.head() == Some("item"))
    }
}

/// The `(define "Name" …)` forms of a text, at any depth, with their names.
pub(crate) fn defines(terms: &[Term]) -> impl Iterator<Item = (&str, &Term)> {
    Term::all(terms).filter(|term| term.head() == Some("define")).filter_map(|term| Some((term.name()?, term)))
}
