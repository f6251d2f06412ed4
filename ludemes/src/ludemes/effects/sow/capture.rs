//! The captures that follow a sowing.

use super::Sower;
use super::tracks::Tracks;
use crate::eval::output::{Actions, Collected};
use crate::play::move_list::Listed;
use crate::prelude::*;

pub(super) struct Capture {
    pub(super) condition: Option<Bool>,
    pub(super) effect: Moves,
    pub(super) spread: Spread,
}

/// Where captures go on after the last hole, and on what condition.
pub(super) enum Spread {
    Nowhere,
    Backward(Bool),
    Forward(Bool),
}

impl Capture {
    /// Has `take` add the actions of each capture. Each reads the board as the sowing left it, without the earlier captures.
    pub(super) fn reap(&self, c: &Code, (tracks, track_len): (&Tracks, Value), sower: &Sower, take: &dyn Fn()) {
        let from = c.local(c.bound(Binding::From));
        let holds = |condition: &Bool| sower.bound(c, || c.with(Binding::From, c.get(from), || condition.lower(c)));
        let rounds = if let Spread::Nowhere = self.spread { 1.into() } else { track_len };
        c.count_up(1.into(), rounds, |_| {
            c.and_then(self.condition.as_ref().map_or(true.into(), holds), || {
                c.set(from, sower.start);
                sower.bound(c, || c.with(Binding::From, sower.start, take));
                let (goes_on, steps) = match &self.spread {
                    Spread::Nowhere => return false.into(),
                    Spread::Backward(condition) => (condition, &tracks.before),
                    Spread::Forward(condition) => (condition, &tracks.after),
                };
                let place = c.lookup(steps, c.get(sower.place));
                let site = c.lookup(&tracks.sites, place);
                let is_open =
                    if let Spread::Backward(_) = self.spread { c.ne(site, sower.start) } else { c.ne(place, OFF) };
                c.and_then(c.and_then(is_open, || holds(goes_on)), || {
                    c.set(sower.place, place);
                    c.set(sower.to, site);
                    holds(goes_on)
                })
            })
        });
    }
}

/// Leaves the actions of some moves in the arena in place of them.
pub(super) fn add_actions(ctx: &mut Ctx, moves: Collected, []: [i32; 0]) {
    let mut actions = Actions::new();
    moves.indices().for_each(|index| work_out(ctx, ctx.list.moves[index], &mut actions));
    ctx.discard(moves);
    ctx.list.actions.extend_from_slice(&actions);
}

/// Appends the actions of a move, and those that its consequences would have if it were played by itself.
fn work_out(ctx: &mut Ctx, listed: Listed, actions: &mut Actions) {
    let before = actions.len();
    ctx.flatten(listed, actions);
    if actions[before..].iter().any(|action| matches!(action, Action::Then(_))) {
        actions.truncate(before);
        ctx.look_ahead(|ctx| {
            ctx.game.stores.pending.into_iter().for_each(|pending| ctx.state.clear(pending));
            ctx.scoped(|ctx| ctx.perform_noting(listed, true, actions));
        });
    }
}
