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

    /// A generator that puts out what `generate` does for the site, if that is on the board.
    pub(super) fn generator(
        self,
        b: &mut Builder,
        then: Option<Then>,
        generate: impl Fn(&Code, Value) + Send + Sync + 'static,
    ) -> Moves {
        b.generator(then, move |c| {
            let site = self.site.lower(c);
            c.when(c.is_on_board(self.space, site), || generate(c, site));
        })
    }

    /// Like [`Self::generator`], for Rust code.
    pub(super) fn moves(
        self,
        b: &mut Builder,
        then: Option<Then>,
        rule: impl Fn(&mut Ctx, Space, u32) + Send + Sync + 'static,
    ) -> Moves {
        let (space, rule) = (self.space, Arc::new(rule));
        self.generator(b, then, move |c, site| {
            let rule = Arc::clone(&rule);
            c.generate([site], move |ctx, [site]| rule(ctx, space, site as u32));
        })
    }
}

/// A condition on a site, which it sees as a binding.
pub(super) struct SiteTest {
    binding: Binding,
    pub(super) condition: Bool,
}

impl SiteTest {
    /// Without a condition, Ludii hands the site's number to `is Enemy` or `is Friend`, where a player's is expected.
    /// This asks about the owner of the piece there instead.
    fn new(
        b: &mut Builder,
        space: Space,
        binding: Binding,
        given: Option<Bool>,
        default: fn(&Code, Value) -> Value,
    ) -> Self {
        let condition = given.unwrap_or_else(|| {
            b.reads(Reads::MOVER | binding);
            b.reading(move |c| default(c, c.field(Field::Who, space, c.bound(binding))))
        });
        Self { binding, condition }
    }

    /// The condition of a `to` clause on the piece that helps to capture, by default that it is a friend.
    pub(super) fn helper(b: &mut Builder, space: Space, to: Option<ToClause>) -> Self {
        Self::new(b, space, Binding::To, to.and_then(|to| to.condition), |c, owner| c.is_friend(owner))
    }

    pub(super) fn holds(&self, c: &Code, site: Value) -> Value {
        c.with(self.binding, site, || self.condition.lower(c))
    }
}

/// The site at a distance along a line, or `Off` past its end.
pub(super) type Path<'a> = &'a dyn Fn(Value) -> Value;

/// Which pieces can be captured, by default enemies, and what happens to them, by default removal.
pub(super) struct Prey {
    pub(super) test: SiteTest,
    fate: Apply,
    space: Space,
}

impl Prey {
    pub(super) fn between(b: &mut Builder, space: Space, between: Option<BetweenClause>) -> Self {
        let BetweenClause { condition, apply, .. } = between.unwrap_or_default();
        Self::new(b, space, Binding::Between, condition, apply)
    }

    pub(super) fn to(b: &mut Builder, space: Space, to: Option<ToClause>) -> Self {
        let (condition, apply) = to.map(|to| (to.condition, to.apply)).unwrap_or_default();
        Self::new(b, space, Binding::To, condition, apply)
    }

    fn new(b: &mut Builder, space: Space, binding: Binding, condition: Option<Bool>, fate: Apply) -> Self {
        let test = SiteTest::new(b, space, binding, condition, |c, owner| c.is_enemy(owner));
        Self { test, fate, space }
    }

    /// Whether the test of a site gives the same however often it is made, and whichever were tested before.
    pub(super) fn is_told_by_site(&self) -> bool {
        !self.test.condition.reads.without(self.test.binding).any_of(Reads::CHANCE | Binding::To)
    }

    /// The prey on some sites.
    pub(super) fn among(&self, c: &Code, sites: Value) -> Value {
        c.filter(sites, false, |site| self.test.holds(c, site))
    }

    /// The length of the longest run of prey, of at most `limit` sites, that a path has after its origin.
    pub(super) fn run(&self, c: &Code, path: Path, limit: Value) -> Value {
        let length = c.local(0);
        c.count_up(1.into(), limit, |distance| {
            let site = path(distance);
            let is_prey = c.and_then(c.ne(site, OFF), || self.test.holds(c, site));
            c.when(is_prey, || c.set(length, distance));
            is_prey
        });
        c.get(length)
    }

    /// Emits the moves that capture on a site.
    pub(super) fn take(&self, c: &Code, site: Value) {
        let space = self.space;
        c.with(self.test.binding, site, || {
            if self.fate.effect.is_some() {
                return self.fate.lower(c);
            }
            c.when(c.and_then(c.gt(c.height(space, site), 0), || c.allows(&self.fate.condition)), || {
                c.emit(Proposal::at(MoveKind::Remove, false, space.site_type, site), || {
                    c.make(changes::removing(c.board_slot(space, site), OFF.into()));
                });
            });
        });
    }

    /// Emits the moves that capture a run.
    pub(super) fn take_run(&self, c: &Code, path: Path, length: Value) {
        c.each_number(1, length, |distance| self.take(c, path(distance)));
    }
}
