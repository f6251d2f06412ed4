//! Moves from any site to any other.

use super::clauses::{FromClause, ToClause};
use crate::equipment::tile::Tile;
use crate::eval::moves::Generator;
use crate::game::Game;
use crate::ludemes::cards::blind::Reach;
use crate::ludemes::tiles::large::each_resting_place;
use crate::optimise::known::Known;
use crate::optimise::sampling::outline::Outline;
use crate::play::action::level;
use crate::prelude::*;

ludemes!(
    /// Moves a piece from each of some occupied sites to each of some others, on the board or in hands.
    ///
    /// `count:` moves several pieces, `stack:True` the whole stack, and `copy:True` leaves the original behind. In a
    /// simultaneous game the role says whose move it is.
    #[ludeme("move", "fromTo", example = "(move (from (handSite Mover)) (to (sites Empty)))")]
    fn from_to(
        b: &mut Builder,
        from: FromClause,
        to: ToClause,
        #[named] count: Option<Int>,
        #[named] copy: Option<Bool>,
        #[named] stack: Option<bool>,
        mover: Option<Role>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let whole_stack = stack == Some(true);
        b.game.traits.stacking |= whole_stack || from.level.is_some();
        b.game.traits.rotating |= to.rotations.is_some();
        let has_levels = from.level.is_some() || to.level.is_some();
        let is_simple = !has_levels && !whole_stack && count.is_none() && copy.is_none() && mover.is_none();
        let ends = Ends::new(b, from, to, mover);
        Ok(b.generator(then, FromTo { ends, count, copy, whole_stack, is_simple }))
    }
);

/// The two ends of a move between any sites.
pub(super) struct Ends {
    pub(super) from: FromClause,
    pub(super) to: ToClause,
    pub(super) from_space: Space,
    pub(super) to_space: Space,
    mover: Option<Int>,
    decision: bool,
}

impl Ends {
    pub(super) fn new(b: &mut Builder, from: FromClause, to: ToClause, mover: Option<Role>) -> Self {
        let (from_space, to_space) = (b.space(from.site_type), b.space(to.site_type));
        Self { from, to, from_space, to_space, mover: mover.map(|role| b.player(role)), decision: b.is_decision() }
    }

    #[inline(always)]
    pub(super) fn head(&self, ctx: &mut Ctx, kind: MoveKind, from: i32, to: i32) -> Head {
        let type_of = |space: Space, site| if space.is_on_board(site) { space.site_type } else { SiteType::Cell };
        Head {
            mover: self.mover.as_ref().map_or(0, |mover| mover.eval(ctx) as u8),
            to_type: type_of(self.to_space, to),
            ..Head::between(kind, self.decision, type_of(self.from_space, from), from, to)
        }
    }

    /// The shape of moves of which there is at most one for any two sites.
    pub(super) fn outline(&self, known: Known) -> Option<Outline<'_>> {
        match (&self.from.sites, &self.to.sites) {
            (Sites::One(_), Sites::One(_)) => None,
            (Sites::Many(region), Sites::One(_)) => {
                let test = known.sieve(self.from.condition.as_ref(), Binding::From, self.from_space);
                Some(Outline::Sites { region, test, choices: 1 })
            }
            (from, Sites::Many(to)) => Some(Outline::Pairs {
                from,
                to,
                test: known.sieve(self.to.condition.as_ref(), Binding::To, self.to_space),
            }),
        }
    }

    /// Where the moves of an origin of the outline start.
    #[inline]
    pub(super) fn start(&self, ctx: &mut Ctx, origin: i32) -> i32 {
        if let Sites::One(site) = &self.from.sites { site.eval(ctx) } else { origin }
    }

    /// Visits the destinations, or only the one that is a `choice` of the outline.
    #[inline]
    pub(super) fn each_target<'a>(
        &self,
        ctx: &mut Ctx<'a>,
        choice: Option<i32>,
        mut visit: impl FnMut(&mut Ctx<'a>, i32),
    ) {
        match (&self.to.sites, choice) {
            (Sites::Many(_), Some(to)) => visit(ctx, to),
            (sites, _) => sites.each(ctx, visit),
        }
    }

    pub(super) fn is_one_move(&self) -> bool {
        matches!((&self.from.sites, &self.to.sites), (Sites::One(_), Sites::One(_)))
    }
}

struct FromTo {
    ends: Ends,
    count: Option<Int>,
    copy: Option<Bool>,
    whole_stack: bool,
    /// Whether the mover moves the top piece, and no more.
    is_simple: bool,
}

/// What is known of a move before its destination is.
#[derive(Clone, Copy)]
struct Departure {
    site: i32,
    slot: Slot,
    /// The `(from)` of the enclosing ludeme. Levels and the condition of `apply` read it, not the move's own.
    outer: i32,
    count: Option<i32>,
    copies: bool,
}

impl FromTo {
    /// The slot of a site that has a piece to move.
    #[inline]
    fn held(&self, ctx: &Ctx, site: i32) -> Option<Slot> {
        self.ends.from_space.slot(site).filter(|&slot| ctx.state.pieces.top(slot).what != 0)
    }

    #[inline(never)]
    fn leave(&self, ctx: &mut Ctx, site: i32, choice: Option<i32>) {
        let Some(slot) = self.held(ctx, site) else { return };
        let outer = std::mem::replace(&mut ctx.bound[Binding::From], site);
        if ctx.allows(&self.ends.from.condition) {
            let count = self.count.as_ref().map(|count| count.eval(ctx));
            let departure = Departure { site, slot, outer, count, copies: ctx.affirms(&self.copy) };
            match ctx.large_piece(ctx.state.pieces.top(slot).what) {
                Some(tile) => self.lay_anew(ctx, tile, slot),
                None => self.ends.each_target(ctx, choice, |ctx, to| self.arrive(ctx, departure, to)),
            }
        }
        ctx.bound[Binding::From] = outer;
    }

    /// Emits the moves of a piece that covers several cells. As in Ludii, the condition of `to` is not tested.
    fn lay_anew(&self, ctx: &mut Ctx, tile: &Tile, from: Slot) {
        let open = self.ends.to.sites.eval(ctx);
        each_resting_place(ctx, tile, from, open, |ctx, to, state| {
            let (mark, head) = (ctx.mark(), self.ends.head(ctx, MoveKind::Move, from.0 as i32, to));
            self.ends.to.apply.splice_regardless(ctx);
            ctx.act(Action::MoveLarge { from, to: Slot(to as u32), state });
            ctx.emit(Head { detail: state.into(), ..head }, mark);
        });
    }

    /// Whether a move from one site to another may come in several forms.
    fn has_variants(&self, game: &Game) -> bool {
        self.ends.to.rotations.is_some() || game.traits.has_large_pieces
    }

    #[inline]
    fn arrive(&self, ctx: &mut Ctx, from: Departure, to: i32) {
        let clause = &self.ends.to;
        let Some(slot) = self.ends.to_space.slot(to).filter(|_| ctx.may_reach(to)) else { return };
        if !ctx.with(Binding::To, to, |ctx| ctx.allows(&clause.condition)) {
            return;
        }
        let mut head = self.ends.head(ctx, MoveKind::Move, from.site, to);
        let action = self.carry(ctx, from, slot, &mut head);
        ctx.with(Binding::To, to, |ctx| {
            if let Some(rotations) = &clause.rotations {
                for value in rotations.eval(ctx) {
                    ctx.emit_all(
                        Head { detail: value, ..head },
                        &[action, Action::Mark { slot, level: None, field: Field::Rotation, value }],
                    );
                }
                return;
            }
            let mark = ctx.mark();
            if ctx.wants_actions() && ctx.with(Binding::From, from.outer, |ctx| ctx.allows(&clause.apply.condition)) {
                clause.apply.splice_regardless(ctx);
            }
            if Reach::of(&self.ends.from.level) == Reach::Card {
                ctx.reach(from.slot, head.from_level.into(), Reach::Card);
            }
            ctx.offer(head, mark, Some(action));
        });
    }

    /// The move of the top piece between two sites, where `is_simple`. It leaves `(from)` and `(to)` set.
    #[inline(always)]
    fn carry_top(&self, ctx: &mut Ctx, site: i32, to: Option<i32>) {
        let Ends { from: source, to: target, to_space, .. } = &self.ends;
        let Some(from) = self.held(ctx, site) else { return };
        let outer = std::mem::replace(&mut ctx.bound[Binding::From], site);
        if !ctx.allows(&source.condition) {
            return;
        }
        let to = match &target.sites {
            Sites::One(site) => site.eval(ctx),
            Sites::Many(_) => to.unwrap_or(OFF),
        };
        let Some(slot) = to_space.slot(to).filter(|_| ctx.may_reach(to)) else { return };
        ctx.bound[Binding::To] = to;
        if ctx.allows(&target.condition) {
            let mark = ctx.mark();
            if let Some(effect) = target.apply.effect.as_ref().filter(|_| ctx.wants_actions())
                && ctx.with(Binding::From, outer, |ctx| ctx.allows(&target.apply.condition))
            {
                ctx.splice_wanted(effect);
            }
            let head = self.ends.head(ctx, MoveKind::Move, site, to);
            ctx.offer(head, mark, Some(Action::move_top(from, slot)));
        }
    }

    /// Of the ways to say what is moved, levels come first, then `count:`, then `copy:`, then `stack:`.
    #[inline]
    fn carry(&self, ctx: &mut Ctx, departure: Departure, to: Slot, head: &mut Head) -> Action {
        let from = departure.slot;
        let mut level_of = |given: &Option<Int>| {
            given.as_ref().map(|number| level(ctx.with(Binding::From, departure.outer, |ctx| number.eval(ctx))))
        };
        let (from_level, to_level) = (level_of(&self.ends.from.level), level_of(&self.ends.to.level));
        head.from_level = from_level.flatten().unwrap_or(0) as i16;
        head.to_level = to_level.flatten().unwrap_or(0) as i16;
        match (from_level, to_level, departure.count) {
            (_, Some(to_level), _) if self.whole_stack => Action::MoveStack { from, to, to_level },
            (None, None, Some(count)) => Action::MoveSome { from, to, count },
            (None, None, None) if departure.copies => Action::Copy { from, to },
            (None, None, None) if self.whole_stack => Action::MoveStack { from, to, to_level: None },
            _ => Action::Move { from, to, from_level: from_level.flatten(), to_level: to_level.flatten() },
        }
    }
}

impl Generator for FromTo {
    fn generate(&self, ctx: &mut Ctx) {
        if self.ends.is_one_move() && !self.has_variants(ctx.game) {
            return self.generate_nth(ctx, 0);
        }
        self.ends.from.sites.each(ctx, |ctx, site| self.leave(ctx, site, None));
    }

    fn is_plain(&self) -> bool {
        true
    }

    fn width(&self, game: &Game) -> Option<u32> {
        (self.ends.is_one_move() && !self.has_variants(game)).then_some(1)
    }

    fn generate_nth(&self, ctx: &mut Ctx, _: u32) {
        let site = self.ends.start(ctx, OFF);
        if self.is_simple {
            let outer = (ctx.bound[Binding::From], ctx.bound[Binding::To]);
            self.carry_top(ctx, site, None);
            (ctx.bound[Binding::From], ctx.bound[Binding::To]) = outer;
        } else {
            self.leave(ctx, site, None);
        }
    }

    fn outline(&self, known: Known, _: Option<u16>) -> Option<Outline<'_>> {
        self.ends.outline(known).filter(|_| !self.has_variants(known.game))
    }

    fn departs(&self, ctx: &mut Ctx, origin: i32) -> bool {
        let site = self.ends.start(ctx, origin);
        ctx.bound[Binding::From] = site;
        self.held(ctx, site).is_some() && ctx.allows(&self.ends.from.condition)
    }

    fn attempt(&self, ctx: &mut Ctx, origin: i32, choice: i32) {
        let site = self.ends.start(ctx, origin);
        if self.is_simple { self.carry_top(ctx, site, Some(choice)) } else { self.leave(ctx, site, Some(choice)) }
    }
}
