//! Has a generator make the move of one candidate.

use super::scheme::{Binds, Choices, Leaf, Within};
use crate::play::move_list::{Frame, Listed};
use crate::prelude::*;

/// The move of a candidate, before its guards are tested.
#[derive(Clone, Copy)]
pub(super) struct Tried {
    pub(super) listed: Listed,
    /// How many frames the list had before those of the leaf's consequences.
    pub(super) frames: usize,
}

impl Leaf {
    /// Sets the bindings for an origin, and tells whether it is one that the leaf's generator runs for.
    #[inline(always)]
    pub(super) fn enter(&self, ctx: &mut Ctx, origin: i32, level: i16) -> bool {
        if self.within.as_ref().is_some_and(|within| !within.holds(ctx, origin)) {
            return false;
        }
        match self.binds {
            Binds::Nothing => return true,
            Binds::Piece(space) => {
                let top = if ctx.state.pieces.is_stacking() { ctx.height(space, origin) - 1 } else { 0 };
                ctx.bound[Binding::From] = origin;
                ctx.bound[Binding::Level] = if level < 0 { top } else { level.into() };
            }
            Binds::Site => (ctx.bound[Binding::To], ctx.bound[Binding::Site]) = (origin, origin),
        }
        self.gates.iter().all(|(condition, holds)| condition.eval(ctx) == *holds)
    }

    /// Makes the frames of the leaf's consequences those of the moves that are emitted from now on.
    #[inline]
    pub(super) fn open_frames(&self, ctx: &mut Ctx) {
        for &then in &self.thens {
            ctx.sink.frame = ctx.list.push_frame(Frame::Then(then), ctx.sink.frame);
        }
    }

    /// The move of a bit of a lot, if the leaf's moves are listed.
    #[inline(always)]
    pub(super) fn listed(&self, ctx: &Ctx, index: usize, bit: u32) -> Option<Tried> {
        let Choices::Listed(_) = self.choices else { return None };
        let (frames, choice) = ctx.list.lots[index].candidate(bit);
        Some(Tried { listed: ctx.list.moves[choice as usize], frames: frames as usize })
    }

    /// Has the generator make the move of a bit of a lot. An origin that fails leaves the lots from `first` on.
    #[inline(always)]
    pub(super) fn make(&self, ctx: &mut Ctx, first: usize, index: usize, bit: u32) {
        let lot = ctx.list.lots[index];
        let (origin, choice) = lot.candidate(bit);
        if !self.enter(ctx, origin, lot.level) {
            ctx.spend((ctx.list.lots.len() - first) / 2);
            let own =
                ctx.list.lots[first..].iter_mut().filter(|other| (other.leaf, other.level) == (lot.leaf, lot.level));
            return own.for_each(|other| other.retract(origin));
        }
        match &self.choices {
            Choices::Routes(generator, routes) => routes.attempt(ctx, &**generator, index, origin, choice),
            _ => self.make_entered(ctx, origin, choice),
        }
    }

    /// Like [`Self::make`], for a candidate that is in no lot and no route.
    #[inline(always)]
    pub(super) fn make_choice(&self, ctx: &mut Ctx, origin: i32, choice: i32, level: i16) {
        if self.enter(ctx, origin, level) {
            self.make_entered(ctx, origin, choice);
        }
    }

    #[inline(always)]
    fn make_entered(&self, ctx: &mut Ctx, origin: i32, choice: i32) {
        match &self.choices {
            Choices::AtSites(generator, _) | Choices::Targets { generator, .. } | Choices::Counted(generator) => {
                generator.attempt(ctx, origin, choice)
            }
            Choices::Single(generator) => generator.generate_nth(ctx, 0),
            Choices::Numbered(moves, _) => moves.generate_nth(ctx, choice as u32),
            Choices::Listed(_) | Choices::Routes(..) => {}
        }
    }

    /// The move of a bit of a lot, if it is one. It lies in the arena but is not listed.
    #[inline(never)]
    pub(super) fn attempt(&self, ctx: &mut Ctx, first: usize, index: usize, bit: u32) -> Option<Tried> {
        self.listed(ctx, index, bit).or_else(|| self.tried(ctx, |ctx| self.make(ctx, first, index, bit)))
    }

    /// The move that `make` has the generator make, if there is one.
    #[inline(always)]
    pub(super) fn tried(&self, ctx: &mut Ctx, make: impl FnOnce(&mut Ctx)) -> Option<Tried> {
        let (before, frame) = (ctx.list.sizes(), ctx.sink.frame);
        self.open_frames(ctx);
        ctx.scoped(make);
        ctx.sink.frame = frame;
        if ctx.list.len() == before.moves {
            ctx.list.truncate(before);
            return None;
        }
        ctx.list.moves.pop().map(|listed| Tried { listed, frames: before.frames })
    }
}

impl Within {
    #[inline]
    fn holds(&self, ctx: &mut Ctx, site: i32) -> bool {
        match self {
            Self::Region(region) => region.contains(ctx, site),
            Self::Filter(condition) => ctx.with(Binding::Site, site, |ctx| condition.eval(ctx)),
        }
    }
}

impl Tried {
    /// Tests some guards, the innermost first. Each sees the move without the consequences that lie outside it.
    #[inline]
    pub(super) fn meets(&self, ctx: &mut Ctx, guards: &[(usize, Bool)]) -> bool {
        let outermost = ctx.sink.frame;
        guards.iter().rev().all(|(outside, condition)| {
            ctx.sink.frame = if *outside == 0 { outermost } else { ctx.list.frame_numbered(self.frames + outside) };
            let holds = ctx.holds_after(self.listed, condition);
            ctx.sink.frame = outermost;
            holds
        })
    }
}
