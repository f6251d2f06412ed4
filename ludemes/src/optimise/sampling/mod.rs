//! Draws a uniformly random legal move without listing them all, and tells whether there is one.
//!
//! A rule is taken apart once for each player, into a [scheme](scheme). In a position, bitsets give its *candidates*,
//! each of which is at most one move. A candidate is drawn uniformly and tried; if it is no move, or one that
//! `ifAfterwards:` or a meta rule forbids, it is struck out and another is drawn. Every legal move is exactly one
//! candidate, so the first that is accepted is uniform among them.

mod asking;
mod beams;
mod dealing;
mod drawing;
mod fans;
pub(crate) mod lots;
mod numbering;
pub(crate) mod outline;
mod planner;
pub(crate) mod routes;
mod scheme;
mod trying;

use std::sync::OnceLock;

use outline::Pieces;
use scheme::{Purpose, Scheme};

use super::Pass;
use super::known::Known;
use crate::limits::MAX_PLAYERS;

use crate::prelude::*;

/// Room for every player, in a size that spares checking the index.
const MOVERS: usize = (MAX_PLAYERS + 2).next_power_of_two();

/// A value for each mover, made when it is first asked for. A copy starts afresh.
pub(crate) struct ByMover<T>(OnceLock<Box<[OnceLock<Box<T>>; MOVERS]>>);

impl<T> Default for ByMover<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Clone for ByMover<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> ByMover<T> {
    #[inline(always)]
    pub(crate) fn get<'a>(&self, ctx: &Ctx<'a>, make: impl FnOnce(Known<'a>) -> T) -> &T {
        let (all, mover) = (self.0.get_or_init(|| Box::new(std::array::from_fn(|_| OnceLock::new()))), ctx.mover());
        all[mover as usize % MOVERS].get_or_init(|| Box::new(make(Known { game: ctx.game, mover: Some(mover) })))
    }
}

/// The schemes of a rule.
#[derive(Clone, Default)]
pub(crate) struct Schemes {
    drawing: ByMover<Scheme>,
    asking: ByMover<Option<Scheme>>,
}

/// The scheme by which a `forEach Piece` skips the pieces that cannot move.
#[derive(Default)]
pub(crate) struct Narrowing(ByMover<Option<Scheme>>);

impl Narrowing {
    /// Drops the sites whose pieces are quickly seen to have no move.
    #[inline]
    pub(crate) fn narrow<'a, 'g: 'a>(
        &self,
        ctx: &mut Ctx<'g>,
        sites: &mut SiteSet,
        groups: impl FnOnce(Known<'a>) -> Option<Vec<Pieces<'a>>>,
    ) {
        let Some(scheme) = self.0.get(ctx, |known| Scheme::of_pieces(known, &groups(known)?)) else { return };
        let (first, words) = (ctx.list.lots.len(), sites.words_mut());
        scheme.deal(ctx, &scheme.root);
        words.fill(0);
        for lot in ctx.list.lots.drain(first..) {
            let (site, bits) =
                if lot.has_origins { (lot.base, lot.bits) } else { (lot.shared, 1 << (lot.shared % 64)) };
            words[site as usize / 64] |= bits;
        }
    }
}

impl<'g> Ctx<'g> {
    /// Plays a uniformly random legal move. The game must not be over.
    #[inline(always)]
    pub(crate) fn play_random_move(&mut self) {
        self.list.clear();
        self.refuel();
        if !self.game.passes.has(Pass::Sampling) {
            self.generate_legal();
            let index = self.whim(self.list.len() as u32);
            return self
                .list
                .moves
                .get(index as usize)
                .copied()
                .into_iter()
                .for_each(|listed| self.play_listed(&listed));
        }
        let scheme = self.drawing_scheme();
        if !scheme.play(self, &scheme.root) {
            self.play_forced_pass(&[]);
        }
    }

    #[inline]
    fn drawing_scheme(&self) -> &'g Scheme {
        let play = self.playing();
        play.schemes.drawing.get(self, |known| Scheme::new(known, Purpose::Drawing, play))
    }

    /// Whether any of some moves meets its guards and the meta rules.
    #[inline(always)]
    pub(crate) fn has_legal(&mut self, moves: &Moves) -> bool {
        let plan = |known: Known| {
            let is_of_use = known.game.passes.has(Pass::Sampling) && !moves.reads.any_of(Reads::CHANCE);
            is_of_use.then(|| Scheme::new(known, Purpose::Asking, moves))
        };
        if let Some(scheme) = moves.schemes.asking.get(self, plan) {
            return scheme.has_any(self, &scheme.root);
        }
        self.has_listed_legal(moves)
    }

    #[inline(never)]
    fn has_listed_legal(&mut self, moves: &Moves) -> bool {
        if !self.game.restricts_moves() {
            return self.has_move(moves);
        }
        let candidates = self.collect(moves);
        let found = candidates.indices().any(|index| self.meta_rules_allow(self.list.moves[index]));
        self.discard(candidates);
        found
    }

    /// Every move that [`Self::play_random_move`] could draw, as often as it is a candidate.
    #[cfg(test)]
    pub(super) fn every_sample(&mut self) -> Vec<crate::play::move_list::Listed> {
        self.list.clear();
        let (scheme, mut samples) = (self.drawing_scheme(), Vec::new());
        scheme.every_sample(self, &scheme.root, &mut samples);
        samples
    }
}
