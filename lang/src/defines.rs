//! Expands calls of defines.
//!
//! The order of expansion shows when a call is an argument of another. If the inner one goes first and yields two
//! tokens, or none, the outer one's arguments shift; if it goes second, the outer one can pass arguments to it. Ludii
//! sweeps the whole text once for each of the file's defines in turn, repeats until none is left, and then does the same
//! for the library. This module gets the same result in one walk, by working out the [`Turn`] at which each call would
//! be reached.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::diagnostic::Findings;
use crate::library::parameter;
use crate::limits::{MAX_CALL_DEPTH, MAX_NESTING};
use crate::parser::too_deep;
use crate::substitute::{Markers, substitute};
use crate::syntax::Bracket;
use crate::token::{Shape, Token};
use crate::{Definition, Diagnostic, Expansion, ExpansionKind, Library, Sources, Span};

/// A string after one of these heads names a game, and is never a call.
const NAMING_HEADS: [&str; 3] = ["game", "match", "instance"];

/// The places where a ludeme gives something a name: its head, the index of the argument, and what is named.
const DECLARATIONS: [(&str, usize, &str); 8] = [
    ("cardType", 1, "a card"),
    ("cardType", 2, "an attribute"),
    ("attribute", 1, "an attribute"),
    ("attributes", 1, "an attribute"),
    ("zone", 1, "a zone"),
    ("supply", 1, "a zone"),
    ("counter", 1, "a counter"),
    ("let", 1, "a value"),
];

/// The argument that stands for nothing, so that a later one can be given.
const SKIPPED: &str = "~";

/// A moment in Ludii's order of expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    /// How many times the library has had its turn.
    cycle: usize,
    /// How many sweeps over the file's defines are complete in this cycle, or [`Turn::LIBRARY`].
    sweep: usize,
    /// The index of the file's define being expanded.
    define: usize,
}

impl Turn {
    const LIBRARY: usize = usize::MAX;
    const FIRST: Self = Self { cycle: 0, sweep: 0, define: 0 };
    const NEVER: Self = Self { cycle: usize::MAX, sweep: 0, define: 0 };
}

/// The defines that a description can call.
pub(crate) struct Scope<'a> {
    own: &'a [Definition],
    /// The indices in `own` of each name, ascending.
    by_name: FxHashMap<&'a str, Vec<usize>>,
    library: &'a Library,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(own: &'a [Definition], library: &'a Library) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, definition) in own.iter().enumerate() {
            by_name.entry(&*definition.name).or_default().push(index);
        }
        Self { own, by_name, library }
    }

    /// The names worth suggesting.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.own.iter().chain(self.library.definitions()).map(|definition| &*definition.name)
    }

    /// A warning for each name that the file defines again.
    pub(crate) fn repeats(&self) -> impl Iterator<Item = Diagnostic> {
        self.own.iter().enumerate().filter_map(|(index, again)| {
            let first = self.by_name[&*again.name][0];
            (first != index).then(|| {
                Diagnostic::warning(again.span, format!("\"{}\" is defined more than once", again.name))
                    .label("defined again here")
                    .also(self.own[first].span, "first defined here")
            })
        })
    }

    /// The definition that a name has when it appears at `now`, and the turn at which it is expanded.
    ///
    /// The library finishes its turn before the file's defines get another, so its definitions call each other even
    /// where the file has a define of the same name.
    fn resolve(&self, name: &str, now: Turn) -> Option<(&'a Definition, Turn)> {
        let shared = || Some((self.library.get(name)?, Turn { sweep: Turn::LIBRARY, define: 0, ..now }));
        let own = |now: Turn| {
            let indices = self.by_name.get(name)?;
            let turn = match indices.get(indices.partition_point(|&index| index < now.define)) {
                Some(&define) => Turn { define, ..now },
                None => Turn { sweep: now.sweep + 1, define: indices[0], ..now },
            };
            Some((&self.own[turn.define], turn))
        };
        if now.sweep == Turn::LIBRARY {
            shared().or_else(|| own(Turn { cycle: now.cycle + 1, ..Turn::FIRST }))
        } else {
            own(now).or_else(shared)
        }
    }
}

/// The tokens with every call replaced by what it stands for. Arguments that go unused are noted among the `slips`.
pub(crate) fn expand(
    tokens: Vec<Token>,
    scope: &Scope,
    sources: &mut Sources,
    budget: &mut Budget,
    slips: &mut Findings,
) -> Result<Vec<Token>, Diagnostic> {
    let mut out = Vec::new();
    let place = Place { now: Turn::FIRST, until: Turn::NEVER, depth: 0, calls: 0 };
    Expander { scope, sources, budget, slips }.walk(tokens, place, &mut out)?;
    Ok(out)
}

/// Where and when a walk is.
#[derive(Clone, Copy)]
struct Place {
    now: Turn,
    /// Calls whose turn is this or later are left as they are.
    until: Turn,
    /// The brackets around the tokens.
    depth: usize,
    /// The calls whose results the tokens are part of.
    calls: usize,
}

struct Expander<'a> {
    scope: &'a Scope<'a>,
    sources: &'a mut Sources,
    budget: &'a mut Budget,
    slips: &'a mut Findings,
}

impl Expander<'_> {
    fn walk(&mut self, tokens: Vec<Token>, place: Place, out: &mut Vec<Token>) -> Result<(), Diagnostic> {
        for mut token in tokens {
            let name = token.group(Bracket::Round).map_or(Some(&token), <[Token]>::first).and_then(Token::string);
            self.budget.visit(1 + name.map_or(0, |name| name.len()), token.span)?;
            let names_game = token.string().is_some()
                && matches!(&out[..], [head] if head.word().is_some_and(|head| NAMING_HEADS.contains(&head)));
            let callee = name.filter(|_| !names_game).and_then(|name| self.scope.resolve(name, place.now));
            if let Some((definition, turn)) = callee.filter(|&(_, turn)| turn < place.until) {
                self.call(token, definition, turn, place, out)?;
                continue;
            }
            self.check_names(&token, place)?;
            if let Shape::Group(_, children) = &mut token.shape {
                let inside = place.inside(token.span)?;
                let written = std::mem::replace(children, Vec::with_capacity(children.len()));
                self.walk(written, inside, children)?;
            }
            out.push(token);
        }
        Ok(())
    }

    fn call(
        &mut self,
        call: Token,
        definition: &Definition,
        turn: Turn,
        place: Place,
        out: &mut Vec<Token>,
    ) -> Result<(), Diagnostic> {
        let span = call.span;
        let callee = call.children().first().map_or(span, |name| name.span);
        self.check_recursion(callee, definition, place)?;
        let written: Vec<_> = call.into_children().into_iter().skip(1).collect();
        let mut arguments = Vec::with_capacity(written.len());
        if !written.is_empty() {
            self.walk(written, Place { until: turn, ..place.inside(span)? }, &mut arguments)?;
        }

        self.budget.make(1, span)?;
        let name = Arc::clone(&definition.name);
        let origin = self.sources.record(Expansion {
            kind: ExpansionKind::Define,
            name,
            call: span,
            definition: definition.span,
        });
        let values = split(&arguments);
        let is_given = |token: &&Token| token.word() != Some(SKIPPED) && !matches!(token.shape, Shape::Label { .. });
        let unused = values.iter().skip(definition.parameters).copied().flatten().find(is_given);
        // A call such as `(#1 Red)` serves several defines, and not all of them need every argument.
        if let Some(unused) = unused.filter(|_| span.holds(callee)) {
            self.slips.push(surplus(unused.span, definition));
        }
        let mut markers = Arguments { values, parameters: definition.parameters, budget: self.budget };
        let mut body = Vec::with_capacity(definition.body.len());
        substitute(&definition.body, &mut markers, Some(origin), place.depth, &mut body)?;
        drop(arguments);
        self.walk(body, Place { now: turn, calls: place.calls + 1, ..place }, out)
    }

    /// Refuses a name that a ludeme gives if a define would turn it into a number or a ludeme.
    fn check_names(&self, ludeme: &Token, place: Place) -> Result<(), Diagnostic> {
        let is_no_name =
            |token: &Token| token.head().is_some() || token.word().is_some_and(|word| word.parse::<f64>().is_ok());
        for (_, index, thing) in DECLARATIONS.iter().filter(|(head, ..)| ludeme.head() == Some(head)) {
            let Some(argument) = ludeme.children().get(*index) else { continue };
            for name in argument.group(Bracket::Curly).unwrap_or(std::slice::from_ref(argument)) {
                let callee = name.string().and_then(|name| self.scope.resolve(name, place.now));
                if let Some((define, _)) = callee.filter(|(define, _)| define.body.first().is_some_and(is_no_name)) {
                    return Err(Diagnostic::error(
                        name.span,
                        format!("\"{}\" is the name of both {thing} and a define", define.name),
                    )
                    .label(format!("meant as {thing}, but it calls the define"))
                    .also(define.span, "the define")
                    .help(
                        "rename one of them: a string that equals a define's name is a call, even without brackets",
                    ));
                }
            }
        }
        Ok(())
    }

    fn check_recursion(&self, name: Span, definition: &Definition, place: Place) -> Result<(), Diagnostic> {
        if self.sources.expansions(name).take(MAX_CALL_DEPTH).any(|outer| outer.definition == definition.span) {
            return Err(Diagnostic::error(name, format!("the define \"{}\" calls itself", definition.name))
                .label("so its expansion would never end")
                .note("a string that equals a define's name is a call, even without brackets"));
        }
        if place.calls >= MAX_CALL_DEPTH {
            return Err(Diagnostic::error(name, format!("defines call each other more than {MAX_CALL_DEPTH} deep"))
                .label("the limit is passed here"));
        }
        Ok(())
    }
}

impl Place {
    fn inside(self, group: Span) -> Result<Self, Diagnostic> {
        if self.depth >= MAX_NESTING { Err(too_deep(group)) } else { Ok(Self { depth: self.depth + 1, ..self }) }
    }
}

fn surplus(argument: Span, definition: &Definition) -> Diagnostic {
    let count = match definition.parameters {
        0 => "no arguments".into(),
        1 => "only one argument".into(),
        count => format!("only {count} arguments"),
    };
    Diagnostic::warning(argument, format!("the define \"{}\" takes {count}", definition.name))
        .label("this one is dropped")
        .help(format!("leave it out, or use `#{}` in the define", definition.parameters + 1))
}

/// The arguments of a call: each is one token, with the label that touches it.
fn split(tokens: &[Token]) -> Vec<&[Token]> {
    tokens.split_inclusive(|token| !matches!(token.shape, Shape::Label { tight: true, .. })).collect()
}

/// The values of `#1`, `#2`, … in one call.
struct Arguments<'a> {
    values: Vec<&'a [Token]>,
    parameters: usize,
    budget: &'a mut Budget,
}

impl Markers for Arguments<'_> {
    const SIGIL: char = '#';

    fn recognise(&self, text: &str) -> Option<usize> {
        parameter(text).filter(|(number, _)| (1..=self.parameters).contains(number)).map(|(_, length)| length)
    }

    fn insert(&mut self, marker: &str, _: Span, depth: usize, out: &mut Vec<Token>) -> Result<(), Diagnostic> {
        match parameter(marker).and_then(|(number, _)| self.values.get(number - 1)) {
            None => Ok(()),
            Some([only]) if only.word() == Some(SKIPPED) => Ok(()),
            // An argument is copied as it stands: with no parameters, no marker in it is recognised.
            Some(value) => substitute(
                value,
                &mut Arguments { values: Vec::new(), parameters: 0, budget: self.budget },
                None,
                depth,
                out,
            ),
        }
    }

    fn budget(&mut self) -> &mut Budget {
        self.budget
    }
}
