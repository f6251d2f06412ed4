//! Offers what fits at the cursor.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ludii_lang::syntax::{Bracket, QUOTES};
use ludii_ludemes::reference::Accepts;
use serde::Serialize;

use super::cursor::Cursor;
use super::fitting::{SPELLINGS, Scope, Spelling};
use super::slots::{Reading, Wanted};
use crate::term::Term;
use crate::{Article, Assistant};

/// The forms of the top level that are no ludemes.
const OTHER_FORMS: [(&str, &str); 4] = [
    ("define", "Names a piece of description."),
    ("option", "A choice between variants."),
    ("rulesets", "Named sets of options."),
    ("metadata", "The rules in prose, credits and graphics."),
];

/// The ludemes whose strings name something, and the ludemes that declare such names. Others take a piece or a zone.
const NAMESPACES: [(&[&str], &[&str]); 7] = [
    (&["var", "set Var", "visible Var"], &["set Var"]),
    (&["values Remembered", "remember Value", "forget Value"], &["remember Value", "set RememberValue"]),
    (&["nextPhase"], &["phase"]),
    (&["mapEntry"], &["map"]),
    (&["sites"], &["regions", "zone"]),
    (&["sites Track", "trackSite Move", "trackSite FirstSite", "trackSite EndSite", "sow"], &["track"]),
    (&["game", "match", "phase", "regions", "map", "track", "tile", "subgame", "move Say", "note"], &[]),
];
const THINGS: &[&str] = &["piece", "tile", "zone"];

/// What may be typed at a place.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Completions {
    /// The text that an offer replaces.
    pub range: Range<usize>,
    /// The offers, the likeliest kinds first. They are not filtered by what has been typed.
    pub items: Vec<Completion>,
}

/// One offer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Completion {
    /// What the list shows.
    pub label: String,
    /// What is written.
    pub insert: String,
    /// Where in that the cursor goes.
    pub caret: usize,
    /// What it is.
    pub kind: CompletionKind,
    /// Its signature or type, on one line.
    pub detail: String,
    /// What it means.
    pub doc: String,
}

/// The kinds of offer, in the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum CompletionKind {
    /// The name of a piece, a variable, a region or a phase.
    Name,
    /// A word such as `Slide` or `Mover`.
    Word,
    /// A label such as `if:`.
    Label,
    /// A ludeme.
    Ludeme,
    /// One of the text's defines, or a ludemeplex.
    Define,
    /// A reference to an option.
    Option,
}

/// The offers so far, one for each kind and label.
struct Offers {
    by_label: BTreeMap<(CompletionKind, String), Completion>,
    /// Whether the cursor follows a `(`.
    is_head: bool,
}

impl Assistant {
    /// What fits at an offset of a text.
    pub fn complete(&self, text: &str, offset: usize) -> Completions {
        let Some(Cursor { terms, path, typed }) = Cursor::at(text, offset) else { return Completions::default() };
        let (scope, along) = (Scope::new(self, &terms), Term::along(&terms, &path));
        let (index, parent) = (path[path.len() - 1], along.iter().rev().nth(1).copied());
        let is_head = index == 0 && parent.is_some_and(|parent| parent.is(Bracket::Round));
        let mut offers = Offers { by_label: BTreeMap::new(), is_head };
        let (wanted, written) = (scope.wanted(&terms, &path, Wanted::TopLevel), &text[typed.clone()]);

        if written.starts_with('<') && !is_head {
            offers.references(&terms);
        } else if written.starts_with(QUOTES) {
            offers.defines(&scope, &wanted, text, true);
        } else {
            offers.defines(&scope, &wanted, text, false);
            offers.values(&wanted);
        }
        let call = (1..path.len()).rev().find(|&level| !along[level - 1].is(Bracket::Curly)).filter(|_| !is_head);
        if let Some(level) = call.filter(|_| !matches!(wanted, Wanted::Foreign) && !written.starts_with('<')) {
            let outer = scope.wanted(&terms, &path[..level], Wanted::TopLevel);
            let mut readings = scope.readings(along[level - 1], path[level].max(1), &outer);
            readings.extend(scope.keywords_by_define(along[level - 1], path[level], outer));
            if matches!(&wanted, Wanted::OneOf(types) if types.iter().any(|accepts| accepts.takes_string())) {
                readings.iter().for_each(|reading| offers.names(reading.spelling, &terms));
            }
            if level + 1 == path.len() && along[level].label.is_none() && !written.starts_with(QUOTES) {
                readings.iter().for_each(|reading| offers.syntax(reading, along[level - 1]));
            }
        }
        Completions { range: typed, items: offers.by_label.into_values().collect() }
    }
}

impl Offers {
    /// `arguments` says whether a call of it takes any, and is `None` for what is no call.
    fn add(&mut self, kind: CompletionKind, label: String, arguments: Option<bool>, detail: String, doc: String) {
        let (insert, after_caret) = match arguments.filter(|_| !self.is_head) {
            Some(true) => (format!("({label} )"), 1),
            Some(false) => (format!("({label})"), 0),
            None => (label.clone(), 0),
        };
        let caret = insert.len() - after_caret;
        self.by_label.entry((kind, label.clone())).or_insert(Completion { label, insert, caret, kind, detail, doc });
    }

    fn values(&mut self, wanted: &Wanted) {
        for (head, spellings) in SPELLINGS.iter() {
            let fitting: Vec<_> = spellings.iter().filter(|spelling| wanted.admits(spelling)).collect();
            let Some(first) = fitting.iter().min_by_key(|spelling| spelling.keywords.len()) else { continue };
            let has_arguments = fitting.iter().any(|one| one.keywords.len() + one.entry.parameters().len() > 0);
            let (detail, doc) = match fitting.len() {
                count if count > 1 && !first.keywords.is_empty() => {
                    let forms: BTreeSet<_> = fitting.iter().map(|spelling| spelling.keywords.join(" ")).collect();
                    (format!("({head} …)"), format!("Goes on with {}.", Vec::from_iter(forms).join(", ")))
                }
                _ => (first.entry.signature_as(first.name), first.entry.meaning()),
            };
            self.add(CompletionKind::Ludeme, (*head).into(), Some(has_arguments), detail, doc);
        }
        match wanted {
            Wanted::TopLevel => OTHER_FORMS.into_iter().for_each(|(head, doc)| {
                self.add(CompletionKind::Ludeme, head.into(), Some(true), format!("({head} …)"), doc.into());
            }),
            Wanted::OneOf(types) if !self.is_head => types.iter().for_each(|&accepts| self.words(accepts)),
            _ => {}
        }
    }

    fn words(&mut self, accepts: Accepts) {
        for word in accepts.words() {
            self.add(CompletionKind::Word, word.into(), None, accepts.to_string(), String::new());
        }
    }

    fn defines(&mut self, scope: &Scope, wanted: &Wanted, text: &str, is_quoted: bool) {
        let library = &scope.assistant.library;
        for name in scope.own.keys().copied().chain(library.definitions().map(|definition| &*definition.name)) {
            let fits = match wanted {
                Wanted::TopLevel | Wanted::Foreign => false,
                Wanted::Anything => true,
                Wanted::OneOf(types) => types.iter().any(|&accepts| scope.begins_with(name, accepts)),
            };
            if let Some(Article { signature, meaning, .. }) = fits.then(|| scope.article(name, text)).flatten() {
                let arguments = (!is_quoted).then(|| signature.contains('#'));
                self.add(CompletionKind::Define, format!("\"{name}\""), arguments, signature, meaning);
            }
        }
    }

    fn references(&mut self, terms: &[Term]) {
        for option in terms {
            for (reference, ..) in option.references() {
                self.add(
                    CompletionKind::Option,
                    reference,
                    None,
                    option.name().unwrap_or_default().into(),
                    String::new(),
                );
            }
        }
    }

    /// The keyword and the labels that a signature has left.
    fn syntax(&mut self, &Reading { spelling, keyword, .. }: &Reading, call: &Term) {
        if let Some(keyword) = keyword {
            let signature = spelling.entry.signature_as(spelling.name);
            return self.add(CompletionKind::Word, keyword.into(), None, signature, spelling.entry.meaning());
        }
        let given: Vec<_> = call.parts.iter().filter_map(|part| Some(part.label.as_ref()?.0.to_lowercase())).collect();
        for parameter in spelling.entry.parameters().filter(|parameter| parameter.is_labelled()) {
            if !given.contains(&parameter.name().to_lowercase()) {
                let (label, detail) = (format!("{}:", parameter.name()), parameter.accepts().to_string());
                self.add(CompletionKind::Label, label, None, detail, spelling.entry.meaning());
            }
        }
    }

    /// The names that the text declares, of the kind that a ludeme takes.
    fn names(&mut self, user: &Spelling, terms: &[Term]) {
        let namespace = NAMESPACES.iter().find(|(users, _)| users.contains(&user.name));
        let declarers = namespace.map_or(THINGS, |namespace| namespace.1);
        let players = Term::all(terms).find(|term| term.head() == Some("players")).and_then(|term| term.parts.get(1));
        let players = players.map_or(0, |count| count.word().and_then(|n| n.parse().ok()).unwrap_or(count.parts.len()));
        for (term, declarer) in Term::all(terms).flat_map(|term| declarers.iter().map(move |name| (term, name))) {
            let length = declarer.split(' ').count();
            let is_declaration = term.parts.iter().map_while(Term::word).take(length).eq(declarer.split(' '));
            let Some(name) = term.parts.get(length).and_then(Term::string).filter(|_| is_declaration) else { continue };
            // A rule that puts a piece down needs its owner's number too.
            let numbers = match term.parts.get(length + 1).and_then(Term::word) {
                _ if user.entry.yields() == "item" => continue,
                _ if *declarer != "piece" || !matches!(user.entry.yields(), "startRule" | "piece") => None,
                Some("Each") if players > 1 => Some(1..=players.min(ludii_ludemes::limits::MAX_PLAYERS)),
                Some("Neutral") => Some(0..=0),
                owner => owner.and_then(|owner| owner.strip_prefix('P')?.parse().ok()).map(|seat| seat..=seat),
            };
            let endings = numbers.map_or(vec![String::new()], |all| all.map(|number| number.to_string()).collect());
            for ending in endings {
                self.add(CompletionKind::Name, format!("\"{name}{ending}\""), None, (*declarer).into(), String::new());
            }
        }
    }
}
