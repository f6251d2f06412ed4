//! What the ludemes that capture by position have in common.

use crate::ludemes::movement::clauses::{Apply, BetweenClause, FromClause, ToClause};
use crate::prelude::*;

/// The site from which a capture starts.
pub(super) struct Origin {
    pub(super) space: Space,
    site: Int,
}

impl Origin {
    /// The site of the clause, by default `(last To)`.
    pub(super) fn new(b: &mut Builder, from: Option<FromClause>) -> Built<Self> {
        let from = FromClause::or(from, b.last_to());
        Ok(Self { space: b.space(from.site_type), site: from.site(b)? })
    }

    /// A generator that runs `rule` on the site if that is on the board, and then restores the bindings.
    pub(super) fn moves(
        self,
        b: &mut Builder,
        then: Option<Then>,
        rule: impl Fn(&mut Ctx, Space, u32) + Send + Sync + 'static,
    ) -> Moves {
        b.moves(then, move |ctx| {
            let site = self.site.eval(ctx);
            if self.space.is_on_board(site) {
                ctx.scoped(|ctx| rule(ctx, self.space, site as u32));
            }
        })
    }
}

/// A condition on a site, which it sees as a binding. The binding stays set.
pub(super) struct SiteTest {
    binding: Binding,
    pub(super) condition: Bool,
    shortcut: Shortcut,
}

/// The usual conditions, which are answered without walking their trees.
#[derive(Clone, Copy)]
enum Shortcut {
    None,
    Enemy(Field, Space),
    Friend(Field, Space),
}

impl SiteTest {
    /// Without a condition, Ludii hands the site's number to `is Enemy` or `is Friend`, where a player's is expected.
    /// This asks about the owner of the piece there instead.
    fn new(
        b: &mut Builder,
        space: Space,
        binding: Binding,
        given: Option<Bool>,
        default: fn(Box<Int>) -> BoolOp,
    ) -> Self {
        let condition = given.unwrap_or_else(|| {
            let site = Box::new(b.bound(binding));
            let owner = b.int_op(IntOp::Field(Field::Who, space, site));
            b.bool_op(default(Box::new(owner)))
        });
        let read = |owner: &Int, shortcut: fn(Field, Space) -> Shortcut| match &owner.op {
            IntOp::Field(field @ (Field::Who | Field::State), space, site) if site.is(binding) => {
                shortcut(*field, *space)
            }
            _ => Shortcut::None,
        };
        let shortcut = match &condition.op {
            BoolOp::Enemy(owner) => read(owner, Shortcut::Enemy),
            BoolOp::Friend(owner) => read(owner, Shortcut::Friend),
            _ => Shortcut::None,
        };
        Self { binding, condition, shortcut }
    }

    /// The condition of a `to` clause on the piece that helps to capture, by default that it is a friend.
    pub(super) fn helper(b: &mut Builder, space: Space, to: Option<ToClause>) -> Self {
        Self::new(b, space, Binding::To, to.and_then(|to| to.condition), BoolOp::Friend)
    }

    /// Whether the condition is that an enemy's piece is on the site.
    pub(super) fn is_enemy_piece(&self, space: Space) -> bool {
        matches!(self.shortcut, Shortcut::Enemy(Field::Who, on) if on == space)
    }

    #[inline(always)]
    pub(super) fn holds(&self, ctx: &mut Ctx, site: i32) -> bool {
        ctx.bound[self.binding] = site;
        let owner = |ctx: &Ctx, field, space| match (field, ctx.piece(space, site)) {
            (Field::Who, piece) => piece.who.into(),
            (_, piece) => piece.state.into(),
        };
        match self.shortcut {
            Shortcut::None => self.condition.eval(ctx),
            Shortcut::Enemy(field, space) => ctx.is_enemy(owner(ctx, field, space)),
            Shortcut::Friend(field, space) => ctx.is_friend(owner(ctx, field, space)),
        }
    }
}

/// Which pieces can be captured, by default enemies, and what happens to them, by default removal.
pub(super) struct Prey {
    pub(super) test: SiteTest,
    fate: Apply,
    space: Space,
}

impl Prey {
    pub(super) fn between(b: &mut Builder, space: Space, between: Option<BetweenClause>) -> Self {
        let BetweenClause { condition, apply, .. } = between.unwrap_or_default();
        Self { test: SiteTest::new(b, space, Binding::Between, condition, BoolOp::Enemy), fate: apply, space }
    }

    pub(super) fn to(b: &mut Builder, space: Space, to: Option<ToClause>) -> Self {
        let (condition, fate) = to.map(|to| (to.condition, to.apply)).unwrap_or_default();
        Self { test: SiteTest::new(b, space, Binding::To, condition, BoolOp::Enemy), fate, space }
    }

    #[inline(always)]
    pub(super) fn is_on(&self, ctx: &mut Ctx, site: u32) -> bool {
        self.test.holds(ctx, site as i32)
    }

    /// The longest run of prey, of at most `limit` sites, that a path has after its first site.
    #[inline]
    pub(super) fn run<'p>(&self, ctx: &mut Ctx, path: &'p [u32], limit: i32) -> &'p [u32] {
        let length = path[1..].iter().take(limit.max(0) as usize).take_while(|&&site| self.is_on(ctx, site)).count();
        ctx.spend(2 + length);
        &path[1..=length]
    }

    /// Emits the moves that capture on some sites.
    pub(super) fn take(&self, ctx: &mut Ctx, sites: &[u32]) {
        for &site in sites {
            if ctx.enough() || !ctx.burn(1, self.test.condition.span) {
                return;
            }
            ctx.bound[self.test.binding] = site as i32;
            let slot = self.space.board_slot(site);
            if self.fate.effect.is_some() {
                self.fate.generate(ctx);
            } else if ctx.state.pieces.height(slot) > 0 && ctx.allows(&self.fate.condition) {
                ctx.emit_one(
                    Head::at(MoveKind::Remove, false, self.space.site_type, site as i32),
                    Action::remove_top(slot),
                );
            }
        }
    }
}
