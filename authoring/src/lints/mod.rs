//! Warns of what compiles but was probably not meant.

mod pieces;
mod variants;

use std::collections::BTreeSet;

use ludii_lang::limits::MAX_DIAGNOSTICS;
use ludii_lang::{Diagnostic, Node, Span, nearest};

use crate::Subject;
use crate::editing::navigation::{calls_in, may_become};
use crate::subject::place_in;
use crate::term::{Term, defines};

/// For each kind of memory: the ludeme that reads it, those that write it, and what it holds until then.
const MEMORIES: [(&str, &[&str], &str); 2] = [
    ("var", &["set Var"], "so it is always -1"),
    ("values Remembered", &["remember Value", "set RememberValue"], "so it is always empty"),
];

impl Subject<'_> {
    /// Slips in the rules, in the metadata and in options that are not selected, what is never used, and a game that
    /// cannot end.
    pub fn lints(self) -> Vec<Diagnostic> {
        let mut lints = variants::Survey::warnings(self);
        lints.extend(endless(&self.description.game).into_iter().chain(self.unused_defines()));
        lints.sort_by_key(|lint| place_in(self.sources, self.file, lint.span).map(|span| span.range().start));
        lints.truncate(MAX_DIAGNOSTICS);
        lints
    }

    /// Variables that are read but never set, and pieces that are never placed.
    fn unused(self) -> Vec<Diagnostic> {
        [self.unset_variables(&self.description.game), pieces::unplaced(&self.description.game)].concat()
    }

    /// The defines that nothing outside a define leads to, under any options.
    fn unused_defines(self) -> Vec<Diagnostic> {
        let terms = Term::parse(self.sources.contents(self.file));
        let mut unused: Vec<_> = defines(&terms).collect();
        let expanded: BTreeSet<_> = self.sources.all_expansions().iter().map(|call| &*call.name).collect();
        let mut pending: Vec<_> = terms.iter().filter(|form| form.head() != Some("define")).collect();
        pending.extend(unused.extract_if(.., |define| expanded.contains(define.0)).map(|define| define.1));
        while !pending.is_empty() && !unused.is_empty() {
            let calls = pending.drain(..).flat_map(|form| calls_in(std::slice::from_ref(form)));
            let calls: BTreeSet<_> = calls.filter_map(Term::string).collect();
            let patterns: Vec<_> = calls.iter().filter(|call| call.contains(['#', '<'])).collect();
            let is_called = |name| calls.contains(name) || patterns.iter().any(|pattern| may_become(pattern, name));
            pending.extend(unused.extract_if(.., |define| is_called(define.0)).map(|define| define.1));
        }
        let warn = |(name, form): (&str, &Term)| {
            Diagnostic::warning(
                Span::new(self.file, form.parts[1].range.clone()),
                format!("the define \"{name}\" is never used"),
            )
            .label("no rule calls this")
        };
        unused.into_iter().map(warn).collect()
    }

    /// A ludemeplex may read a variable that games need not set, so only the file's own reads count.
    fn unset_variables(self, game: &Node) -> Vec<Diagnostic> {
        let mut lints = Vec::new();
        for (reader, writers, outcome) in MEMORIES {
            let named = |ludeme| game.walk().filter_map(move |node| arguments(node, ludeme)?.first());
            let set: BTreeSet<_> = writers.iter().copied().flat_map(named).filter_map(Node::string).collect();
            let mut seen = BTreeSet::new();
            for read in named(reader).filter(|read| read.span.file() == self.file) {
                let Some(name) = read
                    .string()
                    .filter(|name| !set.contains(name) && seen.len() < MAX_DIAGNOSTICS && seen.insert(*name))
                else {
                    continue;
                };
                let lint = Diagnostic::warning(read.span, format!("the variable \"{name}\" is read but never set"));
                lints.push(match nearest(name, set.iter().copied()) {
                    Some(meant) => lint.label(outcome).help(format!("did you mean \"{meant}\"?")),
                    None => lint.label(outcome),
                });
            }
        }
        lints
    }
}

/// The arguments of a node, if it is a call of the ludeme with a name such as `set Var`.
fn arguments<'n>(node: &'n Node, name: &str) -> Option<&'n [Node]> {
    node.head()?;
    name.split(' ').try_fold(node.items(), |items, word| {
        let (first, rest) = items.split_first()?;
        (first.symbol() == Some(word)).then_some(rest)
    })
}

fn endless(game: &Node) -> Option<Diagnostic> {
    let rules = game.items().iter().find(|part| part.head() == Some("rules"))?;
    if game.has_call("eliminate") || game.has_call("finish") {
        return None;
    }
    let endings: Vec<_> = rules.calls("end").collect();
    let (place, label) = match endings.first() {
        _ if endings.iter().any(|ending| gives_result(ending)) => return None,
        Some(ending) => (ending, "none of these rules can give a result"),
        None => (&rules, "these rules have no `(end …)`"),
    };
    let lint = Diagnostic::warning(place.items()[0].span, "this game has no way to end").label(label);
    Some(lint.note("it goes on until the limit on turns or moves draws it"))
}

fn gives_result(rule: &Node) -> bool {
    let condition = match rule.head() {
        Some("if") => rule.items().get(1),
        Some("forEach") => rule.items().iter().find(|item| item.label.is_some()),
        Some("end") | None => None,
        Some(_) => return true,
    };
    let others = rule.items().iter().filter(|item| condition.is_none_or(|condition| !std::ptr::eq(*item, condition)));
    condition.and_then(truth) != Some(false) && others.into_iter().any(gives_result)
}

/// The value of a condition that is written out of constants.
fn truth(condition: &Node) -> Option<bool> {
    let operands = match condition.items() {
        [_, list] if list.head().is_none() && list.symbol().is_none() => list.items(),
        items => items.get(1..).unwrap_or_default(),
    };
    let chain = |decisive: bool| {
        let values: Vec<_> = operands.iter().map(truth).collect();
        if values.contains(&Some(decisive)) { Some(decisive) } else { (!values.contains(&None)).then_some(!decisive) }
    };
    let order = || match (&operands.first()?.kind, &operands.get(1)?.kind) {
        (ludii_lang::Kind::Int(left), ludii_lang::Kind::Int(right)) => Some(left.cmp(right)),
        _ => None,
    };
    match condition.head() {
        None => condition.symbol().map(|word| word.eq_ignore_ascii_case("True")),
        Some("not") => truth(operands.first()?).map(|value| !value),
        Some("and") => chain(false),
        Some("or") => chain(true),
        Some("=") => order().map(|order| order.is_eq()),
        Some("!=") => order().map(|order| order.is_ne()),
        Some("<") => order().map(|order| order.is_lt()),
        Some("<=") => order().map(|order| order.is_le()),
        Some(">") => order().map(|order| order.is_gt()),
        Some(">=") => order().map(|order| order.is_ge()),
        Some(_) => None,
    }
}
