//! Bounds the time and the memory that rules take.
//!
//! Fuel is counted in ticks. A tick pays for a simple operation, a few nanoseconds, or for a byte that is kept. Every
//! node pays its `cost` when it is evaluated, and does nothing once the fuel is gone, so a loop that evaluates rules needs
//! no care. Other work is paid for where it is done, mostly by the accessors at the end of this file.

use std::cell::{Cell, OnceCell};
use std::sync::atomic::Ordering::Relaxed;

use ludii_board::Radial;
use ludii_lang::cancellation::checkpoint;

use crate::eval::prelude::*;
use crate::limits::{MAX_LISTED, MAX_STACK_BYTES, MAX_STACKED, MAX_STEPS, MAX_WAITING};
use crate::{Fault, Game};

const TICKS_PER_STEP: usize = 8;
/// The ticks of [`MAX_STEPS`].
pub(crate) const FULL_TANK: i64 = MAX_STEPS as i64 * TICKS_PER_STEP as i64;
/// The ticks between two looks at the memory in use, and at whether the work has been cancelled.
const PORTION: i64 = 1 << 14;

/// A number of ticks as fuel. One that would overflow is more than any tank holds.
#[inline(always)]
pub(crate) fn as_fuel(ticks: usize) -> i64 {
    ticks.min(1 << 30) as i64
}

/// The fuel of a context, and its first failure. Rules that only read the context pay too, hence the cells.
pub(crate) struct Fuel {
    /// What may be spent before the next look. It stays negative after a failure.
    portion: Cell<i32>,
    reserve: Cell<i64>,
    /// The sum of the portions so far.
    issued: Cell<i64>,
    failure: OnceCell<String>,
    /// The first rule to have met the failure.
    culprit: Cell<Option<Span>>,
    stack_base: usize,
}

impl Fuel {
    /// Where lowered rules find what they may spend.
    pub(crate) const PORTION_OFFSET: usize = std::mem::offset_of!(Self, portion);
    /// Where they fill the tank, as [`Ctx::refuel`] does.
    pub(crate) const RESERVE_OFFSET: usize = std::mem::offset_of!(Self, reserve);

    pub(crate) fn new(ticks: i64) -> Self {
        let (failure, culprit) = Default::default();
        Self {
            portion: Cell::new(0),
            reserve: Cell::new(ticks),
            issued: Cell::new(0),
            failure,
            culprit,
            stack_base: stack_position(),
        }
    }

    /// The ticks that are left, which are negative if they ran out.
    pub(crate) fn left(&self) -> i64 {
        self.reserve.get() + if self.failure.get().is_some() { 0 } else { self.portion.get().into() }
    }

    /// The ticks that have been spent, however often the tank was filled.
    pub(crate) fn used(&self) -> i64 {
        self.issued.get() - i64::from(self.portion.get())
    }

    #[inline(always)]
    fn take(&self, ticks: usize) -> bool {
        let left = self.portion.get().saturating_sub(as_fuel(ticks) as i32);
        self.portion.set(left);
        left >= 0
    }

    pub(crate) fn fail(&self, message: String) {
        self.reserve.set(self.left());
        self.portion.set(-1);
        self.failure.get_or_init(|| message);
    }
}

impl Game {
    /// Pays for a table that only makes play faster. One that the game can no longer afford is left out.
    pub(crate) fn affords(&self, ticks: usize) -> bool {
        let pay = |fuel: i64| Some(fuel - as_fuel(ticks)).filter(|&left| left >= 0);
        self.spare_fuel.fetch_update(Relaxed, Relaxed, pay).is_ok()
    }
}

impl<'a> Ctx<'a> {
    /// Pays for work of the rule at `span`, and tells whether it may go on.
    #[inline(always)]
    pub(crate) fn charge(&self, ticks: usize, span: &Span) -> bool {
        self.fuel.take(ticks) || self.refill(Some(span))
    }

    /// Like [`Self::charge`], where the rule is not known. If the fuel runs out, the next rule to be charged is blamed.
    #[inline(always)]
    pub(crate) fn spend(&self, ticks: usize) -> bool {
        self.fuel.take(ticks) || self.refill(None)
    }

    /// Pays for `steps` rounds of a loop, and tells whether the loop may go on.
    #[inline]
    #[must_use]
    pub(crate) fn burn(&self, steps: usize, span: Span) -> bool {
        self.charge(steps.saturating_mul(TICKS_PER_STEP), &span)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn refill(&self, span: Option<&Span>) -> bool {
        checkpoint();
        let (fuel, left) = (&self.fuel, self.fuel.left());
        if !self.has_failed() {
            let Some(message) = self.excess(left) else {
                fuel.issued.set(fuel.used() + left.min(PORTION));
                fuel.portion.set(left.min(PORTION) as i32);
                fuel.reserve.set(left - left.min(PORTION));
                return true;
            };
            fuel.fail(message);
        }
        fuel.portion.set(-1);
        fuel.culprit.set(fuel.culprit.get().or(span.copied()));
        false
    }

    /// Why the rules cannot go on, if there is a reason.
    fn excess(&self, fuel: i64) -> Option<String> {
        let Self { state, list, .. } = self;
        let listed = list.moves.len() + list.actions.len() + list.frames.len() + list.gathered.len();
        let noted = state.changes_noted() + self.performed.as_ref().map_or(0, Vec::len);
        let drawn = state.pending_draws.len() + self.card_context.promises.len();
        Some(if fuel < 0 {
            format!("this rule does not finish: it took more than {MAX_STEPS} steps in one move")
        } else if state.pieces.room_needed() > MAX_STACKED {
            format!("these rules need room for more than {MAX_STACKED} pieces in all stacks together")
        } else if state.values_held() > MAX_LISTED {
            format!("these rules remember more than {MAX_LISTED} values")
        } else if state.agenda.tasks.len() > MAX_WAITING {
            format!("these rules keep more than {MAX_WAITING} questions and effects waiting")
        } else if listed + noted + drawn > 3 * MAX_LISTED {
            too_many_changes()
        } else {
            return None;
        })
    }

    /// Fails because a list of moves or of changes is full.
    #[cold]
    pub(crate) fn overflow(&self) {
        self.fuel.fail(too_many_changes());
    }

    /// Gives the next move a full tank.
    #[inline]
    pub(crate) fn refuel(&mut self) {
        self.fuel.reserve.set(FULL_TANK);
    }

    /// Tells whether a rule that can lead back to itself may be entered once more.
    #[inline]
    #[must_use]
    pub(crate) fn descend(&self, span: Span) -> bool {
        if self.fuel.stack_base.abs_diff(stack_position()) > MAX_STACK_BYTES {
            self.fail(span, "this rule does not finish: it keeps calling itself");
        }
        self.burn(1, span)
    }

    /// Notes that a rule cannot be evaluated. Loops stop, and the first fault is returned in place of the result.
    #[cold]
    pub(crate) fn fail(&self, span: Span, message: impl Into<String>) {
        self.fuel.fail(message.into());
        self.refill(Some(&span));
    }

    #[inline]
    pub(crate) fn has_failed(&self) -> bool {
        self.fuel.failure.get().is_some()
    }

    pub(crate) fn take_fault(&mut self) -> Option<Fault> {
        let message = self.fuel.failure.take()?;
        let playing = || if self.game.phases.is_empty() { self.game.span } else { self.playing().span };
        Some(Fault::new(self.fuel.culprit.get().unwrap_or_else(playing), message))
    }

    /// A list of the state, paid for to be searched. It is empty once the fuel is gone.
    #[inline]
    pub(crate) fn values(&self, list: List) -> &[i32] {
        let values = self.state.list(list);
        if self.spend(values.len() / 4) { values } else { &[] }
    }

    /// The levels on a site from the bottom up, on the terms of [`Self::values`].
    #[inline]
    pub(crate) fn stack(&self, slot: Slot) -> &[Piece] {
        let stack = self.state.pieces.stack(slot);
        if self.spend(1 + stack.len() / 2) { stack } else { &[] }
    }

    /// The board's radials from a site, on the terms of [`Self::values`].
    #[inline]
    pub(crate) fn radials(
        &self,
        site_type: SiteType,
        site: u32,
        direction: Direction,
    ) -> impl Iterator<Item = Radial<'a>> + use<'a> {
        let radials = self.board().radials(site_type, site, direction);
        let is_paid = self.spend(radials.clone().fold(1, |ticks, radial| ticks + 1 + radial.sites.len() / 2));
        radials.filter(move |_| is_paid)
    }
}

fn too_many_changes() -> String {
    format!("these rules do not finish: they make more than {MAX_LISTED} moves or changes at once")
}

#[inline]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}
