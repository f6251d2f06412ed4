//! Tells which rules the time of play goes to.
//!
//! Only a game that is compiled for it is metered, so ordinary play pays nothing. The caller keeps the time: each tick is
//! put down to the next ludeme that gives its value.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use ludii_engine::ir::Type;
use rustc_hash::FxHashMap;

use crate::eval::prelude::*;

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

impl Code<'_> {
    /// In a metered game, puts the time since the last reading down to the ludeme that has given a value.
    pub(crate) fn metered(&self, span: Span, value: Value) -> Value {
        let (Some(meter), Value::Temp(_)) = (self.game.meter.clone(), value) else { return value };
        // The value passes through the call, which would otherwise be dropped.
        let reading = move |_: &mut Ctx, [number]: [i32; 1]| {
            meter.charge(Some(span));
            number
        };
        match self.type_of(value) {
            Type::Int => self.intrinsic("meter", Effects::Reads, [value], reading),
            Type::Bool => self.ne(self.intrinsic("meter", Effects::Reads, [self.to_int(value)], reading), 0),
            _ => value,
        }
    }

    /// Likewise for a generator whose move has been made, or with `None` for the turn loop.
    pub(crate) fn meter(&self, span: impl Into<Option<Span>>) {
        if let (Some(meter), span) = (self.game.meter.clone(), span.into()) {
            self.intrinsic("meter", Effects::Appends, [], move |_, []| meter.charge(span));
        }
    }
}
