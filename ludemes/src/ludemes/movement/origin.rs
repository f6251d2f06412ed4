//! What the movements that follow the board have in common: where the piece starts, and how it is carried.

use super::clauses::{FromClause, ToClause};
use crate::prelude::*;

pub(super) struct Origin {
    pub(super) space: Space,
    from: FromClause,
    whole_stack: bool,
    decision: bool,
}

impl Origin {
    pub(super) fn new(b: &mut Builder, from: Option<FromClause>, stack: Option<bool>) -> Self {
        let from = FromClause::or(from, b.bound(Binding::From));
        b.game.traits.stacking |= stack == Some(true);
        Self { space: b.space(from.site_type), from, whole_stack: stack == Some(true), decision: b.is_decision() }
    }

    pub(super) fn deciding(self, is_decision: bool) -> Self {
        Self { decision: self.decision || is_decision, ..self }
    }

    /// Whether the move starts from `(from)`, and so from the piece that an enclosing `forEach Piece` is on.
    pub(super) fn is_the_piece(&self) -> bool {
        self.space.is_default() && matches!(&self.from.sites, Sites::One(site) if site.is(Binding::From))
    }

    /// Makes directions that are worked out in play read the enclosing `(from)`, as those of a step or a hop do.
    pub(super) fn outside(&self, directions: Option<Directions>) -> Option<Directions> {
        Some(match directions? {
            Directions::Custom(rule) if !self.is_the_piece() => Directions::Custom(Arc::new(move |ctx, outlook| {
                ctx.with(Binding::From, ctx.bound[Binding::OuterFrom], |ctx| rule(ctx, outlook))
            })),
            other => other,
        })
    }

    /// Whether the move takes the top piece, because it names neither a level nor the whole stack.
    #[inline]
    pub(super) fn takes_top(&self) -> bool {
        !self.whole_stack && self.from.level.is_none()
    }

    /// Visits each starting site that is on the board and meets the condition, as `(from)`.
    pub(super) fn each(&self, c: &Code, visit: impl FnOnce(Value)) {
        c.each_site(&self.from.sites, |site| {
            c.when(c.is_on_board(self.space, site), || {
                c.with(Binding::OuterFrom, c.bound(Binding::From), || {
                    c.with(Binding::From, site, || c.when(c.allows(&self.from.condition), || visit(site)));
                });
            });
        });
    }

    /// Emits the move that goes straight to a site, if that meets the condition of its clause.
    pub(super) fn jump(&self, c: &Code, [from, to]: [Value; 2], by_level: bool, clause: &ToClause) {
        c.with(Binding::To, to, || {
            c.when(c.allows(&clause.condition), || self.emit(c, [from, to], by_level, || clause.apply.splice(c), None));
        });
    }

    /// Emits the move that carries the piece to a site, between other changes.
    ///
    /// With `by_level`, the top piece of a stack is taken by its level, and so keeps its state, rotation and value.
    pub(super) fn emit(
        &self,
        c: &Code,
        [from, to]: [Value; 2],
        by_level: bool,
        before: impl FnOnce(),
        after: Option<&dyn Fn()>,
    ) {
        let (space, has_stacks) = (self.space, c.game.traits.stacking);
        let from_level = if has_stacks && !self.whole_stack {
            let named = c.int_or(&self.from.level, OFF);
            c.select(c.and(by_level, c.lt(named, 0)), c.sub(c.height(space, from), 1), named)
        } else {
            OFF.into()
        };
        let proposal = Proposal::between(MoveKind::Move, self.decision, space.site_type, from, to);
        let proposal = Proposal { from_level: c.max(from_level, 0), ..proposal };
        let [from, to] = [from, to].map(|site| c.board_slot(space, site));
        let carry = changes::moving([from, to, from_level, OFF.into()]);
        if after.is_none() && !(has_stacks && self.whole_stack) {
            return c.emit_ending_in(proposal, before, carry);
        }
        c.emit(proposal, || {
            before();
            match has_stacks && self.whole_stack {
                true => c.act([from, to], |[from, to]| Action::MoveStack {
                    from: Slot(from as u32),
                    to: Slot(to as u32),
                    to_level: None,
                }),
                false => c.make(carry),
            }
            after.into_iter().for_each(|after| after());
        });
    }
}
