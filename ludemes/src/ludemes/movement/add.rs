//! Puts new pieces on the board.

use super::clauses::{PieceClause, ToClause};
use crate::eval::moves::Generator;
use crate::game::Game;
use crate::ludemes::tiles::large::emit_placements;
use crate::optimise::known::Known;
use crate::optimise::sampling::outline::Outline;
use crate::play::action::{Marks, level};
use crate::prelude::*;

ludemes!(
    /// Puts a new piece on a site: by default the piece whose number is the mover's.
    ///
    /// `count:` adds several at once, and `stack:True` or a level makes this a game with stacks.
    #[ludeme("move Add", "add", example = "(move Add (to (sites Empty)))")]
    fn add(
        b: &mut Builder,
        piece: Option<PieceClause>,
        to: ToClause,
        #[named] count: Option<Int>,
        #[named] stack: Option<bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        b.game.traits.stacking |= stack == Some(true) || to.level.is_some();
        b.game.traits.counting |= count.as_ref().is_some_and(|count| count.constant() != Some(1));
        let add = Add {
            is_simple: to.level.is_none()
                && piece.as_ref().is_none_or(|piece| piece.state.is_none())
                && count.is_none()
                && to.apply.effect.is_none(),
            components: piece.as_ref().map(|piece| piece.components(b)).transpose()?.unwrap_or_else(|| vec![b.mover()]),
            state: piece.and_then(|piece| piece.state),
            count,
            space: b.space(to.site_type),
            to,
            decision: b.is_decision(),
            span: b.span(),
        };
        Ok(b.generator(then, add))
    }
);

pub(crate) struct Add {
    components: Vec<Int>,
    state: Option<Int>,
    count: Option<Int>,
    to: ToClause,
    space: Space,
    decision: bool,
    /// Whether a move adds one piece without a state, and does no more.
    is_simple: bool,
    span: Span,
}

impl Generator for Add {
    fn generate(&self, ctx: &mut Ctx) {
        let test = self.to.condition.as_ref().filter(|_| self.space.is_default() && !ctx.game.traits.has_large_pieces);
        for component in &self.components {
            if !ctx.charge(1, &self.span) {
                return;
            }
            let Some((what, count)) = self.pieces(ctx, component) else { continue };
            let emitted =
                ctx.yields(|ctx| self.to.sites.each_target(ctx, test, |ctx, site| self.emit(ctx, site, what, count)));
            // On a single site Ludii offers only the first piece of a list.
            if emitted && matches!(self.to.sites, Sites::One(_)) {
                return;
            }
        }
    }

    fn is_plain(&self) -> bool {
        true
    }

    fn width(&self, game: &Game) -> Option<u32> {
        (matches!(self.to.sites, Sites::One(_)) && !game.traits.has_large_pieces).then_some(1)
    }

    fn outline(&self, known: Known, _: Option<u16>) -> Option<Outline<'_>> {
        let Sites::Many(region) = &self.to.sites else { return None };
        let (test, choices) = (known.sieve(self.to.condition.as_ref(), Binding::To, self.space), self.components.len());
        let is_one_move_each = self.decision && !known.game.traits.has_large_pieces;
        is_one_move_each.then_some(Outline::Sites { region, test, choices: choices as u32 })
    }

    fn attempt(&self, ctx: &mut Ctx, site: i32, choice: i32) {
        if let Some((what, count)) = self.pieces(ctx, &self.components[choice as usize]) {
            ctx.bound[Binding::To] = site;
            self.emit_bound(ctx, site, what, count);
        }
    }
}

impl Add {
    /// The level that a new piece on top of a site has.
    #[inline(always)]
    fn level(ctx: &Ctx, slot: Slot) -> i16 {
        if ctx.state.pieces.is_stacking() { ctx.state.pieces.height(slot) as i16 } else { 0 }
    }

    /// The component to add and how many of it, unless that is nothing.
    #[inline(always)]
    fn pieces(&self, ctx: &mut Ctx, component: &Int) -> Option<(u16, u16)> {
        let (count, number) = (self.count.as_ref().map(|count| count.eval(ctx)), component.eval(ctx));
        let what = ctx.equipment().component_numbered(number);
        if what.is_none() && number > 0 {
            ctx.fail(self.span, format!("there is no piece with the number {number} to add"));
        }
        what.zip(Some(count.map_or(1, |count| ctx.pile_size(count))).filter(|&count| count > 0))
    }

    #[inline]
    fn emit(&self, ctx: &mut Ctx, site: i32, what: u16, count: u16) {
        let Some(tile) = ctx.large_piece(what) else {
            return ctx.with(Binding::To, site, |ctx| self.emit_bound(ctx, site, what, count));
        };
        // Ludii tests only whether a large piece fits, and not the condition.
        let state = self.state.as_ref().map_or(OFF, |state| state.eval(ctx));
        let head = Head { detail: what.into(), ..Head::at(MoveKind::Add, self.decision, SiteType::Cell, site) };
        emit_placements(ctx, tile, what, head, state);
    }

    #[inline(always)]
    fn emit_bound(&self, ctx: &mut Ctx, site: i32, what: u16, count: u16) {
        let Some(slot) = self.space.slot(site).filter(|_| ctx.allows(&self.to.condition)) else { return };
        if self.is_simple {
            let (head, to_level) =
                (Head::at(MoveKind::Add, self.decision, self.space.site_type, site), Self::level(ctx, slot));
            let head = Head { to_level, from_level: to_level, detail: what.into(), ..head };
            return ctx.offer(head, ctx.mark(), Some(Action::add(slot, what)));
        }
        self.emit_elaborate(ctx, site, slot, what, count);
    }

    #[inline(never)]
    fn emit_elaborate(&self, ctx: &mut Ctx, site: i32, slot: Slot, what: u16, count: u16) {
        let marks = self.state.as_ref().map_or(Marks::NONE, |state| Marks::new(state.eval(ctx), OFF, OFF));
        let action = match self.to.level.as_ref().and_then(|number| level(number.eval(ctx))) {
            Some(level) => Action::Insert { slot, level, what, state: marks.state.max(0) as u16 },
            None => Action::Add { slot, what, count: 1, marks },
        };
        self.emit_action(ctx, site, slot, action, what, count);
        // Ludii lists an addition to a region twice if it has an effect, and so adds twice, as Netted expects.
        if !self.decision
            && self.to.apply.effect.is_some()
            && matches!(self.to.sites, Sites::Many(_))
            && ctx.allows(&self.to.apply.condition)
        {
            self.emit_action(ctx, site, slot, action, what, count);
        }
    }

    #[inline]
    fn emit_action(&self, ctx: &mut Ctx, site: i32, slot: Slot, action: Action, what: u16, count: u16) {
        let mark = ctx.mark();
        ctx.with(Binding::From, site, |ctx| self.to.apply.splice(ctx));
        (0..count).for_each(|_| ctx.act(action));
        let to_level = Self::level(ctx, slot);
        let head = Head::at(MoveKind::Add, self.decision, self.space.site_type, site);
        ctx.emit(Head { to_level, from_level: to_level, detail: what.into(), ..head }, mark);
    }
}
