//! The sink that lists moves, in which the other sinks also test a move that has to be made first.

use super::code::Writer;
use super::sink::{Sink, Wrap};
use crate::eval::output::Mark;
use crate::eval::prelude::*;
use crate::play::move_list::Frame;

impl Code<'_> {
    /// `finish` may add actions to those of `changes`.
    pub(super) fn list_move<const N: usize>(
        &self,
        proposal: Proposal,
        changes: impl FnOnce(),
        operands: [Value; N],
        finish: impl Fn(&mut Ctx, [i32; N]) + Send + Sync + 'static,
    ) {
        let count = self.note_changes(Box::new(changes));
        proposal.pass_to(self, ("emit", Effects::Appends), (count, operands), move |ctx, head, count, operands| {
            let mark = Mark(ctx.mark().0.saturating_sub(count as u32));
            finish(ctx, operands);
            ctx.list_move(head, mark);
        });
        self.notify(true.into());
    }

    pub(super) fn list_wrapped(&self, wrap: &Wrap, generate: Writer) {
        let close_frame = || self.intrinsic("close_frame", Effects::Appends, [], |ctx, []| ctx.close_frame());
        match wrap.clone() {
            Wrap::Then(then) => {
                self.intrinsic("open_frame", Effects::Appends, [], move |ctx, []| ctx.open_frame(Frame::Then(then)));
                generate();
                close_frame();
            }
            Wrap::After(changes) => {
                let count = self.note_changes(Box::new(|| changes(self)));
                self.intrinsic("open_frame", Effects::Appends, [count], |ctx, [count]| {
                    let end = ctx.mark().0;
                    ctx.open_frame(Frame::After(end.saturating_sub(count as u32), end));
                });
                generate();
                close_frame();
            }
            Wrap::Guard(condition, scope) => {
                self.open_list(&[], generate);
                self.in_scope(*scope, || self.retain(move |ctx, listed| ctx.holds_after(listed, &condition)));
            }
            Wrap::Meta => {
                self.open_list(&[], generate);
                self.retain(|ctx, listed| ctx.meta_rules_allow(listed));
            }
        }
    }

    /// Closes a list, and leaves the moves in it that pass a test.
    fn retain(&self, passes: impl Fn(&mut Ctx, crate::play::move_list::Listed) -> bool + Send + Sync + 'static) {
        self.notify(self.escape("retain", (Effects::Appends, Reads::BINDINGS), [], move |ctx, []| {
            let moves = ctx.close_list();
            ctx.yields(|ctx| ctx.retain(moves, &passes))
        }));
    }

    /// Lists the moves of a generator inside some wraps. [`Ctx::close_list`] has to follow.
    pub(super) fn open_list(&self, wraps: &[Wrap], generate: Writer) {
        self.intrinsic("open_list", Effects::Appends, [], |ctx, []| ctx.open_list());
        self.with_sink(Sink::List, || self.list_within(wraps, generate));
    }

    fn list_within(&self, wraps: &[Wrap], generate: Writer) {
        match wraps.split_first() {
            Some((outer, inner)) => self.list_wrapped(outer, Box::new(|| self.list_within(inner, generate))),
            None => generate(),
        }
    }
}
