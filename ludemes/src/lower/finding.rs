//! The sink that looks for one move, and stops at the first.

use super::code::Writer;
use super::sink::{Sink, Wrap};
use crate::eval::prelude::*;

impl Code<'_> {
    /// Whether a generator has a move, whatever the rules around it say.
    pub(crate) fn has_moves(&self, moves: &Moves) -> Value {
        self.find(None, Box::new(|| moves.lower_alone(self)))
    }

    /// Whether a generator has a move.
    pub(super) fn find(&self, target: Option<Value>, generate: Writer) -> Value {
        let found = self.local(false);
        self.scope(|exit| self.with_sink(Sink::Find { found, exit, target }, generate));
        self.get(found)
    }

    /// The outermost tests are made on one move after the other, up to the first that passes.
    pub(super) fn find_listed(&self, generate: Writer, target: Option<Value>) {
        let ((guards, wraps), has_target) = (self.split_wraps(), target.is_some());
        let obeys_meta_rules = matches!(self.wraps().first(), Some(Wrap::Meta));
        self.open_list(&wraps, generate);
        self.answer(self.intrinsic(
            "find_listed",
            Effects::Appends,
            [target.unwrap_or(OFF.into())],
            move |ctx, [target]| {
                let moves = ctx.close_list();
                let is_found = moves.indices().any(|index| {
                    let listed = ctx.list.moves[index];
                    (!has_target || listed.head.to == target)
                        && ctx.passes_guards(listed, &guards)
                        && (!obeys_meta_rules || ctx.meta_rules_allow(listed))
                });
                ctx.discard(moves);
                is_found
            },
        ));
    }

    pub(super) fn answer(&self, is_found: Value) {
        if let Sink::Find { found, exit, .. } = self.sink() {
            self.when(is_found, || {
                self.set(found, true);
                self.leave(exit);
            });
        }
    }
}
