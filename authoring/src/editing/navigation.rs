//! Finds where defines and options are declared and used, and outlines a text.

use std::ops::Range;

use ludii_lang::Location;
use ludii_lang::syntax::Bracket;

use super::hover::leaf_at;
use crate::Assistant;
use crate::term::{Term, defines};

/// The forms inside a game that an outline shows.
const LANDMARKS: [&str; 18] = [
    "players",
    "equipment",
    "board",
    "piece",
    "tile",
    "hand",
    "dice",
    "zone",
    "regions",
    "map",
    "rules",
    "meta",
    "start",
    "play",
    "phase",
    "end",
    "item",
    "ruleset",
];
/// The outline goes no further than these into a form.
const CONTAINERS: [&str; 7] = ["game", "match", "equipment", "rules", "phase", "option", "rulesets"];

/// Where something is declared.
pub(crate) enum Declaration {
    Here(Range<usize>),
    Library(Location),
}

/// An entry of an outline.
pub(crate) struct Symbol {
    pub(crate) head: String,
    pub(crate) name: Option<String>,
    pub(crate) range: Range<usize>,
    /// Its name or its head.
    pub(crate) focus: Range<usize>,
    pub(crate) children: Vec<Symbol>,
}

/// The name of one of the text's own defines, and everywhere that it is written, without the quotes.
pub(crate) struct Uses {
    pub(crate) name: String,
    /// The one at the cursor.
    pub(crate) current: Range<usize>,
    pub(crate) declarations: Vec<Range<usize>>,
    pub(crate) calls: Vec<Range<usize>>,
}

impl Assistant {
    pub(crate) fn declaration(&self, text: &str, offset: usize) -> Option<Declaration> {
        let terms = Term::parse(text);
        let term = *Term::along(&terms, &leaf_at(&terms, offset)?).last()?;
        if let Some(word) = term.word() {
            let mut references = terms.iter().flat_map(Term::references);
            let (_, declarer, _) = references.find(|(reference, ..)| word.contains(reference))?;
            return Some(Declaration::Here(declarer.range.clone()));
        }
        let name = term.string()?;
        let own = defines(&terms).find(|define| define.0 == name);
        own.map(|(_, form)| Declaration::Here(form.parts[1].range.clone()))
            .or_else(|| Some(Declaration::Library(self.sources.location(self.library.get(name)?.span))))
    }

    /// The places to write a new name for the define at an offset, or why that would change the game.
    pub(crate) fn rename(&self, text: &str, offset: usize, new: &str) -> Result<Vec<Range<usize>>, String> {
        let Uses { name, declarations, calls, .. } =
            uses(text, offset).ok_or("only a define of this file can be renamed")?;
        let terms = Term::parse(text);
        let others = || calls_in(&terms).filter_map(Term::string).filter(|other| *other != name);
        if new.is_empty() || new.contains(['\\', '\n', '#', '<']) || new.contains(ludii_lang::syntax::QUOTES) {
            return Err("a name cannot be empty, or hold a quote, a backslash, `#` or `<`".into());
        }
        if others().chain(defines(&terms).map(|define| define.0)).any(|other| other == new && new != name) {
            return Err(format!("\"{new}\" is already used in this file, and would become a call"));
        }
        if let Some(pattern) = others().find(|other| may_become(other, &name)) {
            return Err(format!("\"{pattern}\" may expand to \"{name}\", and cannot be renamed with it"));
        }
        let calls_it = |callee: &&str| {
            let body = self.bodies.get(*callee).filter(|_| self.library.get(&name).is_none());
            body.is_some_and(|body| Term::all(body).any(|term| term.string() == Some(&name)))
        };
        if let Some(callee) = others().find(calls_it) {
            return Err(format!("the ludemeplex \"{callee}\" calls \"{name}\" by that name"));
        }
        Ok([declarations, calls].concat())
    }
}

/// Whether a string with markers in it, such as `"Move<Piece>"`, could expand to a name. One that is all markers cannot
/// be told from any other string, and does not count.
pub(crate) fn may_become(pattern: &str, name: &str) -> bool {
    let literals: Vec<_> = pattern
        .split(['#', '<'])
        .enumerate()
        .map(|(nth, piece)| match nth {
            0 => piece,
            _ => piece
                .split_once('>')
                .map_or(piece.trim_start_matches(|digit: char| digit.is_ascii_digit()), |(_, rest)| rest),
        })
        .collect();
    let [first, middle @ .., last] = &literals[..] else { return false };
    let inner = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let rest = inner.and_then(|inner| middle.iter().try_fold(inner, |rest, literal| Some(rest.split_once(literal)?.1)));
    rest.is_some() && literals.iter().any(|literal| !literal.is_empty())
}

pub(crate) fn uses(text: &str, offset: usize) -> Option<Uses> {
    let terms = Term::parse(text);
    let term = *Term::along(&terms, &leaf_at(&terms, offset)?).last()?;
    let name = term.string()?;
    let inside = |term: &Term| {
        let start = text.ceil_char_boundary(term.range.start + 1);
        start..start + name.len()
    };
    let declarations: Vec<_> =
        defines(&terms).filter(|define| define.0 == name).map(|(_, form)| inside(&form.parts[1])).collect();
    let calls: Vec<_> = calls_in(&terms).filter(|call| call.string() == Some(name)).map(inside).collect();
    let current = inside(term);
    let is_use = !declarations.is_empty() && (declarations.contains(&current) || calls.contains(&current));
    is_use.then(|| Uses { name: name.into(), current, declarations, calls })
}

/// The strings that are calls if a define has their name. The names of games, defines and options are not.
pub(crate) fn calls_in(terms: &[Term]) -> impl Iterator<Item = &Term> {
    let mut pending: Vec<&Term> = terms.iter().rev().collect();
    let all = std::iter::from_fn(move || {
        let term = pending.pop()?;
        let is_expanded = |(index, part): &(usize, &Term)| match term.head() {
            Some("define" | "game" | "match" | "instance") => *index != 1,
            Some("option" | "item") => part.string().is_none(),
            Some("rulesets") => false,
            _ => true,
        };
        pending.extend(term.parts.iter().enumerate().filter(is_expanded).map(|(_, part)| part).rev());
        Some(term)
    });
    all.filter(|term| term.string().is_some())
}

pub(crate) fn outline(text: &str) -> Vec<Symbol> {
    Term::parse(text).iter().filter_map(symbol).collect()
}

fn symbol(form: &Term) -> Option<Symbol> {
    let head = form.head()?;
    let parts = form.parts.iter().filter(|_| CONTAINERS.contains(&head));
    let parts = parts.flat_map(|part| if part.is(Bracket::Curly) { &part.parts } else { std::slice::from_ref(part) });
    let children = parts.filter(|part| part.head().is_some_and(|head| LANDMARKS.contains(&head))).filter_map(symbol);
    let name = form.name().filter(|name| !name.trim().is_empty());
    Some(Symbol {
        head: head.into(),
        name: name.map(String::from),
        range: form.range.clone(),
        focus: form.parts[usize::from(name.is_some())].range.clone(),
        children: children.collect(),
    })
}
