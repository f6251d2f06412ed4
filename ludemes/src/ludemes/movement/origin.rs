//! What the movements that follow the board have in common: where the piece starts, and how it is carried.

use super::clauses::{Apply, FromClause, ToClause};
use crate::eval::output::Mark;
use crate::play::action::level;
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

    pub(super) fn is_one_site(&self) -> bool {
        matches!(self.from.sites, Sites::One(_))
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

    /// Visits each starting site that is on the board and meets the condition, as `(from)`. `visit` may set any binding.
    #[inline]
    pub(super) fn each<'a>(&self, ctx: &mut Ctx<'a>, mut visit: impl FnMut(&mut Ctx<'a>, i32)) {
        self.from.sites.each(ctx, |ctx, site| {
            let outer = [Binding::From, Binding::OuterFrom, Binding::To, Binding::Between]
                .map(|binding| (binding, ctx.bound[binding]));
            if self.space.is_on_board(site) && self.enter(ctx, site as u32) {
                visit(ctx, site);
            }
            outer.into_iter().for_each(|(binding, value)| ctx.bound[binding] = value);
        });
    }

    /// The site that the move starts from, if it is one.
    pub(super) fn site(&self) -> Option<&Int> {
        if let Sites::One(site) = &self.from.sites { Some(site) } else { None }
    }

    pub(super) fn is_unconditional(&self) -> bool {
        self.from.condition.is_none()
    }

    /// Makes a site of the board `(from)`, and tells whether it meets the condition.
    #[inline(always)]
    pub(super) fn enter(&self, ctx: &mut Ctx, site: u32) -> bool {
        ctx.bound[Binding::OuterFrom] = std::mem::replace(&mut ctx.bound[Binding::From], site as i32);
        ctx.allows(&self.from.condition)
    }

    /// Emits the move that carries the piece to a site, after an effect.
    #[inline(always)]
    pub(super) fn emit(&self, ctx: &mut Ctx, [from, to]: [i32; 2], by_level: bool, effect: &Apply) {
        let mark = ctx.mark();
        effect.splice(ctx);
        self.carry_off(ctx, from, to, by_level, mark);
    }

    /// Closes a move, whose actions so far are those since `mark`, with the one that carries the piece.
    #[inline(always)]
    pub(super) fn carry_off(&self, ctx: &mut Ctx, from: i32, to: i32, by_level: bool, mark: Mark) {
        if ctx.state.pieces.is_stacking() {
            return self.carry_off_stack(ctx, from, to, by_level, mark);
        }
        let (action, head) = self.carry(ctx, from, to, by_level);
        ctx.offer(head, mark, Some(action));
    }

    #[inline(never)]
    fn carry_off_stack(&self, ctx: &mut Ctx, from: i32, to: i32, by_level: bool, mark: Mark) {
        let (action, head) = self.carry(ctx, from, to, by_level);
        ctx.offer(head, mark, Some(action));
    }

    /// Tries a path that goes straight to its end. See `Generator::travel`.
    #[inline(always)]
    pub(super) fn jump(&self, ctx: &mut Ctx, path: &[u32], is_sifted: bool, by_level: bool, clause: &ToClause) {
        if let [from, to] = *path
            && self.enter(ctx, from)
        {
            ctx.bound[Binding::To] = to as i32;
            if is_sifted || ctx.allows(&clause.condition) {
                self.emit(ctx, [from as i32, to as i32], by_level, &clause.apply);
            }
        }
    }

    /// The action that carries the piece, and the head of its move.
    ///
    /// With `by_level`, the top piece of a stack is taken by its level, and so keeps its state, rotation and value.
    #[inline(always)]
    pub(super) fn carry(&self, ctx: &mut Ctx, from: i32, to: i32, by_level: bool) -> (Action, Head) {
        let head = Head::between(MoveKind::Move, self.decision, self.space.site_type, from, to);
        let (from, to) = (self.space.board_slot(from as u32), self.space.board_slot(to as u32));
        if !ctx.state.pieces.is_stacking() {
            return (Action::move_top(from, to), head);
        }
        if self.whole_stack {
            return (Action::MoveStack { from, to, to_level: None }, head);
        }
        let named = self.from.level.as_ref().and_then(|number| level(number.eval(ctx)));
        let from_level = named.or_else(|| level(ctx.state.pieces.height(from) - 1).filter(|_| by_level));
        (
            Action::Move { from, to, from_level, to_level: None },
            Head { from_level: from_level.unwrap_or(0) as i16, ..head },
        )
    }
}
