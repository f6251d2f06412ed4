//! Tells which rules the time of play goes to.
//!
//! Only a game that is compiled for it is metered, so ordinary play pays nothing. Its nodes keep their shapes, and the
//! passes treat them as they do any others. The caller keeps the time: each tick is put down to the rule that is running.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::eval::Closure;
use crate::eval::moves::{Generator, MovesOp};
use crate::game::Game;
use crate::optimise::known::Known;
use crate::optimise::sampling::outline::Outline;
use crate::prelude::*;

/// Shares the ticks of a clock out among the rules of a game. See [`Settings::metered`](crate::Settings::metered).
#[derive(Debug, Default)]
pub struct Meter {
    due: AtomicU32,
    ticks: Mutex<FxHashMap<Option<Span>, u64>>,
}

impl Meter {
    /// Counts a tick for whatever a game is doing now. Call it at regular times, from another thread.
    pub fn tick(&self) {
        self.due.fetch_add(1, Relaxed);
    }

    /// The ticks that fell in each ludeme itself, in no order. `None` stands for finding moves and making them.
    pub fn readings(&self) -> Vec<(Option<Span>, u64)> {
        self.ticks.lock().unwrap_or_else(PoisonError::into_inner).iter().map(|(&rule, &ticks)| (rule, ticks)).collect()
    }

    #[inline]
    fn charge(&self, rule: Option<Span>) {
        if self.due.load(Relaxed) != 0 {
            let ticks = self.due.swap(0, Relaxed);
            *self.ticks.lock().unwrap_or_else(PoisonError::into_inner).entry(rule).or_default() += u64::from(ticks);
        }
    }
}

impl Ctx<'_> {
    /// Runs the code of the ludeme at `span`.
    #[inline]
    pub(crate) fn metered<T>(&mut self, span: Span, code: impl FnOnce(&mut Self) -> T) -> T {
        let Some(meter) = &self.game.meter else { return code(self) };
        let outer = self.running.replace(span);
        meter.charge(outer);
        let result = code(self);
        meter.charge(std::mem::replace(&mut self.running, outer));
        result
    }
}

impl Builder {
    pub(crate) fn meter_moves(&self, moves: Moves) -> Moves {
        let span = moves.span;
        let op = match moves.op {
            op if self.game.meter.is_none() => op,
            MovesOp::Generator(inner) => MovesOp::Generator(Arc::new(Metered { inner, span })),
            MovesOp::Custom(rule) => MovesOp::Custom(Arc::new(move |ctx| ctx.metered(span, |ctx| rule(ctx)))),
            MovesOp::Immediate(code) => MovesOp::Immediate(Box::new(
                code.map(|rule| -> Closure<()> { Arc::new(move |ctx| ctx.metered(span, |ctx| rule(ctx))) }),
            )),
            op => op,
        };
        Moves { op, ..moves }
    }

    pub(crate) fn meter_region(&self, region: Region) -> Region {
        let span = region.span;
        match region.op {
            RegionOp::Custom(rule) if self.game.meter.is_some() => {
                Region { op: RegionOp::Custom(Arc::new(move |ctx| ctx.metered(span, |ctx| rule(ctx)))), ..region }
            }
            _ => region,
        }
    }
}

struct Metered {
    inner: Arc<dyn Generator>,
    span: Span,
}

impl Generator for Metered {
    fn generate(&self, ctx: &mut Ctx) {
        ctx.metered(self.span, |ctx| self.inner.generate(ctx));
    }

    fn width(&self, game: &Game) -> Option<u32> {
        self.inner.width(game)
    }

    fn generate_nth(&self, ctx: &mut Ctx, nth: u32) {
        ctx.metered(self.span, |ctx| self.inner.generate_nth(ctx, nth));
    }

    fn outline<'s>(&'s self, known: Known<'s>, what: Option<u16>) -> Option<Outline<'s>> {
        self.inner.outline(known, what)
    }

    fn choices(&self, ctx: &mut Ctx) -> usize {
        ctx.metered(self.span, |ctx| self.inner.choices(ctx))
    }

    fn attempt(&self, ctx: &mut Ctx, origin: i32, choice: i32) {
        ctx.metered(self.span, |ctx| self.inner.attempt(ctx, origin, choice));
    }

    fn departs(&self, ctx: &mut Ctx, origin: i32) -> bool {
        ctx.metered(self.span, |ctx| self.inner.departs(ctx, origin))
    }

    fn travel(&self, ctx: &mut Ctx, path: &[u32], is_sifted: bool) {
        ctx.metered(self.span, |ctx| self.inner.travel(ctx, path, is_sifted));
    }

    fn trusts_sieves(&self) -> bool {
        self.inner.trusts_sieves()
    }

    fn is_plain(&self) -> bool {
        self.inner.is_plain()
    }

    fn perform(&self, ctx: &mut Ctx) -> bool {
        ctx.metered(self.span, |ctx| self.inner.perform(ctx))
    }

    fn add_targets(&self, game: &Game, what: u16, from: i32, targets: &mut SiteSet) -> Option<()> {
        self.inner.add_targets(game, what, from, targets)
    }
}
