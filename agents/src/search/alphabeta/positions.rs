//! The value of a position: principal variation search with a transposition table, late move reductions and quiescence.

use super::Captures;
use super::chance::Step;
use super::{Search, Window};
use crate::search::Goal;
use crate::{Advice, Result};

/// The depth noted for a position that was searched to the end of the game.
const TO_THE_END: i32 = i32::MAX;
/// How much nearer to a draw an ending counts for each move that it is away, so that wins are sought soon and losses late.
const DISCOUNT: f64 = 1e-7;
/// No line is followed for more moves.
const MAX_PLY: usize = 120;
/// Captures are followed for this many moves beyond the depth.
const MAX_CAPTURES: i32 = 8;

/// What is known of a position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    depth: i32,
    /// The value lies within these bounds.
    window: Window,
    best: usize,
    /// The number of moves from the root at which it was searched.
    ply: usize,
    /// Whether any draws were sampled for it.
    pub(super) is_sampled: bool,
}

impl<G: Advice> Search<'_, G> {
    /// The value of a position, to a `depth`. One outside the window is only a bound.
    pub(super) fn value(&mut self, state: &G::State, depth: i32, is_mid_turn: bool, window: Window) -> Result<f64> {
        self.is_spent |= !self.allowance.spend_little();
        if let Some(outcome) = self.game.outcome(state) {
            let utility = self.judge.goal.utilities(self.game, state, &outcome)?[self.player - 1];
            return Ok(utility + self.discount(utility, self.ply));
        }
        let floor = if is_mid_turn { self.floor() } else { 0 };
        if depth <= floor || self.is_spent || self.ply >= MAX_PLY {
            self.cuts.games += 1;
            self.cuts.turns += u64::from(is_mid_turn);
            return self.settle(state, depth, window);
        }
        let key = self.game.likeness(state);
        let known = self.table.get(&key).copied();
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let [low, high] = [entry.window.low, entry.window.high].map(|bound| self.moved_here(bound, entry.ply));
            if low == high || low >= window.high || high <= window.low {
                self.cuts.games += u64::from(entry.depth != TO_THE_END);
                self.cuts.draws += u64::from(entry.is_sampled);
                return Ok(if high <= window.low { high } else { low });
            }
        }
        let cuts = self.cuts;
        let (value, best) = self.best_move(state, depth, window, known.map(|entry| entry.best))?;
        if known.is_some() || !self.is_full() {
            let low = if value > window.low { value } else { f64::NEG_INFINITY };
            let high = if value < window.high { value } else { f64::INFINITY };
            let depth = if self.cuts.games == cuts.games { TO_THE_END } else { depth };
            self.table.insert(
                key,
                Entry {
                    depth,
                    window: Window { low, high },
                    best,
                    ply: self.ply,
                    is_sampled: self.cuts.draws > cuts.draws,
                },
            );
        }
        Ok(value)
    }

    /// The value and the index of the mover's best move.
    fn best_move(
        &mut self,
        state: &G::State,
        depth: i32,
        window: Window,
        first: Option<usize>,
    ) -> Result<(f64, usize)> {
        let (sign, (mut moves, mut order)) = (self.sign(state), self.spare_lists.pop().unwrap_or_default());
        let count = self.game.legal_moves(state, &mut moves)?;
        self.order(state, &moves, count, (depth, first), &mut order)?;
        // A forced move is not counted, unless it takes dice to get to it.
        let depth = depth + i32::from(count == 1 && !self.settings.tactics.has_chance && self.ply < MAX_PLY / 3);
        let (mut window, mut best) = (window.seen_by(sign), (f64::NEG_INFINITY, 0));
        for rank in 0..count {
            let (index, is_quiet) = order.take(rank);
            let lateness = if is_quiet { rank } else { 0 };
            let value = self.scout((state, &moves, index), (depth, lateness), window, sign)?;
            if value > best.0 {
                (best, window.low) = ((value, index), window.low.max(value));
            }
            if window.low >= window.high || self.is_spent {
                if is_quiet {
                    self.refutations.note(self.game.move_signature(state, &moves, index), depth, self.ply);
                }
                break;
            }
        }
        self.spare_lists.push((moves, order));
        Ok((sign * best.0, best.1))
    }

    /// The value of a move for the side with a `sign`, whose window this is.
    ///
    /// A move that comes late in the order is first searched less deeply, and only for whether it is better than the rest.
    #[inline]
    pub(super) fn scout(
        &mut self,
        step: Step<G>,
        (depth, lateness): (i32, usize),
        window: Window,
        sign: f64,
    ) -> Result<f64> {
        if lateness > 0 && depth > 1 && window.low.is_finite() && !self.settings.tactics.has_chance {
            let (narrow, reduction) = (Window::just_above(window.low), reduction(depth, lateness));
            if reduction > 0 || window.high > narrow.high {
                let value = sign * self.after(step, depth - reduction, narrow.seen_by(sign))?;
                if value <= window.low || self.is_spent {
                    return Ok(value);
                }
            }
        }
        Ok(sign * self.after(step, depth, window.seen_by(sign))?)
    }

    /// The value of a position once the captures in it have been played out.
    fn settle(&mut self, state: &G::State, depth: i32, window: Window) -> Result<f64> {
        let (estimate, captures) = (self.judge.estimate(state, self.player)?, self.settings.tactics.captures);
        if captures == Captures::None || depth <= -MAX_CAPTURES || self.is_spent {
            return Ok(estimate);
        }
        let sign = self.sign(state);
        let (mut window, mut best) = (window.seen_by(sign), sign * estimate);
        if best >= window.high && captures == Captures::Optional {
            return Ok(estimate);
        }
        let (mut moves, mut order) = self.spare_lists.pop().unwrap_or_default();
        let count = self.game.legal_moves(state, &mut moves)?;
        self.allowance.forfeit(self.settings.tactics.positions_per_listing);
        let loud = order.of_captures((0..count).map(|index| self.game.spoils(state, &moves, index)));
        best = if loud == count { f64::NEG_INFINITY } else { best };
        for rank in 0..loud {
            window.low = window.low.max(best);
            if window.low >= window.high || self.is_spent {
                break;
            }
            let depth = depth.min(self.floor());
            best = best.max(sign * self.after((state, &moves, order.take(rank).0), depth, window.seen_by(sign))?);
        }
        self.spare_lists.push((moves, order));
        Ok(sign * best)
    }

    /// 1 if the searcher's side is to move, and otherwise −1.
    #[inline]
    pub(super) fn sign(&self, state: &G::State) -> f64 {
        let team = |player| self.game.team(state, player);
        let is_ally = |mover| mover == self.player || self.judge.goal.is_shared() || team(mover) == team(self.player);
        if self.game.mover(state).is_some_and(is_ally) { 1.0 } else { -1.0 }
    }

    #[inline]
    fn discount(&self, utility: f64, plies: usize) -> f64 {
        if self.judge.goal == Goal::Rank { (1.0 - 2.0 * utility) * DISCOUNT * plies as f64 } else { 0.0 }
    }

    /// A value that was found for a position at another distance from the root.
    #[inline]
    fn moved_here(&self, value: f64, ply: usize) -> f64 {
        let utility = value.round();
        if self.is_decided(value) {
            value - self.discount(utility, ply) + self.discount(utility, self.ply)
        } else {
            value
        }
    }

    /// Whether a value is that of a certain win or loss.
    #[inline]
    pub(super) fn is_decided(&self, value: f64) -> bool {
        self.moves_to_the_end(value).is_some()
    }

    #[inline]
    pub(super) fn moves_to_the_end(&self, value: f64) -> Option<i32> {
        let moves = (0.5 - (value - 0.5).abs()) / DISCOUNT;
        (self.judge.goal == Goal::Rank && (0.0..=2.0 * MAX_PLY as f64).contains(&moves)).then(|| moves.round() as i32)
    }
}

/// It grows with the logarithms of the depth and of the place in the order.
#[inline]
fn reduction(depth: i32, lateness: usize) -> i32 {
    let logs = (depth as u32).ilog2() * lateness.ilog2();
    ((logs as i32 + 1) / 4).min(depth - 1)
}
