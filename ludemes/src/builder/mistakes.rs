//! Looks for further mistakes in a description that has failed to compile, so that an author sees several at once.

use ludii_lang::Node;
use ludii_lang::limits::MAX_DIAGNOSTICS;

use super::compile::Described;
use crate::declare::args::Arg;
use crate::declare::matching::Matcher;
use crate::declare::mismatch;
use crate::declare::types::Type;
use crate::prelude::*;

/// The classes whose ludemes can be compiled one by one once the equipment exists.
const RULES: [&str; 3] = ["startRule", "moves", "endRule"];
/// The most rules that are compiled again.
const MAX_ATTEMPTS: usize = 400;

/// The `first` error of a description, and the others that can be found.
pub(crate) fn all(description: &Node, first: Diagnostic) -> Vec<Diagnostic> {
    let mut errors = vec![first];
    let mut matcher = Matcher::default();
    if matcher.fits(description, &Described::TYPE) {
        search_rules(description, &mut errors);
    }
    for _ in 0..MAX_DIAGNOSTICS {
        if matcher.fits(description, &Described::TYPE) {
            break;
        }
        let (error, culprit) = mismatch::blame(&mut matcher, description, &Described::TYPE);
        add(&mut errors, error);
        matcher.pardon(culprit);
    }
    errors
}

/// A mistake inside a define is reported for its first call only.
fn add(errors: &mut Vec<Diagnostic>, error: Diagnostic) {
    let place = |error: &Diagnostic| (error.span.file(), error.span.range());
    if errors.len() < MAX_DIAGNOSTICS && errors.iter().all(|known| place(known) != place(&error)) {
        errors.push(error);
    }
}

fn search_rules(description: &Node, errors: &mut Vec<Diagnostic>) {
    let Ok(mut builder) = Builder::of(description) else { return };
    if description.head() == Some("game") && Described::build(&mut builder, description).is_err() && builder.has_rules {
        Search { builder, errors, attempts_left: MAX_ATTEMPTS }.visit(description, &Described::TYPE);
    }
}

struct Search<'a> {
    builder: Builder,
    errors: &'a mut Vec<Diagnostic>,
    attempts_left: usize,
}

impl Search<'_> {
    /// Compiles each outermost rule in a node, and goes into those that fail.
    fn visit(&mut self, node: &Node, expected: &Type) {
        let matcher = &mut self.builder.matcher;
        let Some(entry) = expected.classes().into_iter().find_map(|class| matcher.signature(node, class)) else {
            let fits_all = |item_type: &&Type| node.items().iter().all(|item| matcher.fits(item, item_type));
            if let Some(item_type) = expected.item_types().into_iter().find(fits_all) {
                node.items().iter().for_each(|item| self.visit(item, item_type));
            }
            return;
        };
        let arguments = matcher.bind(node, &entry).unwrap_or_default();
        if RULES.contains(&entry.ludeme.class) {
            let Some(left) = self.attempts_left.checked_sub(1).filter(|_| self.builder.afford(0).is_ok()) else {
                return;
            };
            self.attempts_left = left;
            match self.builder.at(node.span, |builder| builder.call_ludeme(node, entry.ludeme.class)) {
                Some(Err(error)) if self.builder.afford(0).is_ok() => add(self.errors, *error),
                _ => return,
            }
        }
        // What is inside a `let` cannot be compiled without it.
        if entry.name == "let" {
            return;
        }
        for (argument, param) in arguments.into_iter().zip(entry.ludeme.params) {
            argument.into_iter().for_each(|argument| self.visit(argument, &param.accepts));
        }
    }
}
