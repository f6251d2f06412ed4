//! Draws among the candidates of a position until one is a legal move, and plays it.

use super::lots::{Lot, Words, by_width};
use super::scheme::{Leaf, Node, Scheme};
use super::trying::Tried;
use crate::eval::context::Bindings;
use crate::eval::output::Sink;
use crate::optimise::masking::Sieve;
use crate::play::chance::Draws;
use crate::play::move_list::{Frame, FrameId, Listed};
use crate::prelude::*;
use crate::site_set::nth_bit;

impl Ctx<'_> {
    /// Plays a legal move that lies in the arena.
    #[inline]
    pub(super) fn play_listed(&mut self, listed: &Listed) {
        self.draws = Draws::Quick;
        self.step(*listed);
    }

    #[inline(never)]
    pub(super) fn play_forced_pass(&mut self, thens: &[Then]) {
        let head = Head { mover: self.state.turn.mover, ..Head::FORCED_PASS };
        let frame = thens.iter().fold(FrameId::NONE, |outer, &then| self.list.push_frame(Frame::Then(then), outer));
        self.play_listed(&Listed { head, start: 0, end: 0, frame });
    }
}

impl Scheme {
    /// Plays a legal move of a node that no other has a share in, and tells whether there was one.
    #[inline(always)]
    pub(super) fn play<'s>(&'s self, ctx: &mut Ctx, mut node: &'s Node) -> bool {
        loop {
            return match node {
                Node::If(parts) => {
                    node = if parts.0.is_on(ctx) { &parts.1 } else { &parts.2 };
                    continue;
                }
                Node::Pick(sieve, leaf) => by_width!(self.words, self.pick(ctx, sieve, &self.leaves[*leaf])),
                Node::Only(leaf) => self.leaves[*leaf].play_only(ctx),
                Node::All(parts) if parts.is_empty() => false,
                Node::Fallback(parts) => self.fall_back(ctx, parts),
                Node::Roll(parts) => {
                    self.roll(ctx, parts);
                    true
                }
                _ => self.draw(ctx, node),
            };
        }
    }

    #[inline(never)]
    fn fall_back(&self, ctx: &mut Ctx, parts: &[Node]) -> bool {
        parts.iter().any(|part| self.play(ctx, part))
    }

    #[inline(always)]
    fn roll(&self, ctx: &mut Ctx, (prelude, next, thens): &(Moves, Node, Box<[Then]>)) {
        ctx.roll_for_good(prelude);
        let parts = if let Node::Fallback(parts) = next { parts } else { std::slice::from_ref(next) };
        if !self.fall_back(ctx, parts) {
            ctx.play_forced_pass(thens);
        }
    }

    /// Draws among the origins of a leaf that has one choice for each.
    #[inline(never)]
    fn pick<W: Words>(&self, ctx: &mut Ctx, sieve: &Sieve, leaf: &Leaf) -> bool {
        if !W::IS_FIXED && self.pick_blindly(ctx, sieve, leaf) {
            return true;
        }
        let mut origins = W::sifted(ctx, self.words, sieve);
        for count in (1..=origins.len() as u32).rev() {
            if !ctx.spend(4 + self.words) {
                break;
            }
            let origin = origins.take_nth(ctx.whim(count));
            if leaf.play(ctx, |ctx| leaf.make_choice(ctx, origin, 0, OFF as i16)) {
                return true;
            }
        }
        false
    }

    /// Tries a few sites of a large board at random. Where many are origins, that costs the same whatever its size.
    #[inline(never)]
    fn pick_blindly(&self, ctx: &mut Ctx, sieve: &Sieve, leaf: &Leaf) -> bool {
        (0..self.words / 2).any(|_| {
            let site = ctx.whim(64 * self.words as u32);
            sieve.word(ctx, site as usize / 64) >> (site % 64) & 1 != 0
                && leaf.play(ctx, |ctx| leaf.make_choice(ctx, site as i32, 0, OFF as i16))
        })
    }

    #[inline(never)]
    fn draw(&self, ctx: &mut Ctx, node: &Node) -> bool {
        self.deal(ctx, node);
        while let count @ 1.. = ctx.list.lots.iter().fold(0, |count, lot| count + lot.bits.count_ones())
            && ctx.spend(4 + ctx.list.lots.len() / 2)
        {
            let mut rank = ctx.whim(count);
            let holds_rank = |lot: &Lot| rank.checked_sub(lot.bits.count_ones()).map(|later| rank = later).is_none();
            let Some(index) = ctx.list.lots.iter().position(holds_rank) else { break };
            let lot = &mut ctx.list.lots[index];
            let (leaf, bit) = (&self.leaves[lot.leaf as usize], nth_bit(lot.bits, rank));
            lot.bits ^= 1 << bit;
            let is_played = match leaf.listed(ctx, index, bit) {
                Some(tried) => leaf.play_tried(ctx, &tried),
                None => leaf.play(ctx, |ctx| leaf.make(ctx, 0, index, bit)),
            };
            if is_played {
                return true;
            }
        }
        ctx.list.lots.clear();
        false
    }

    /// Adds every move that [`Self::play`] could make.
    #[cfg(test)]
    pub(super) fn every_sample(&self, ctx: &mut Ctx, node: &Node, samples: &mut Vec<Listed>) -> bool {
        let mut keep = |ctx: &mut Ctx, leaf: &Leaf, tried: Option<Tried>| {
            let is_legal = |tried: &Tried| tried.meets(ctx, &leaf.guards) && ctx.meta_rules_allow(tried.listed);
            samples.extend(tried.filter(is_legal).map(|tried| tried.listed));
        };
        match node {
            Node::If(parts) => {
                let branch = if parts.0.is_on(ctx) { &parts.1 } else { &parts.2 };
                return self.every_sample(ctx, branch, samples);
            }
            Node::Fallback(parts) => return parts.iter().any(|part| self.every_sample(ctx, part, samples)),
            Node::Roll(parts) => {
                ctx.roll_for_good(&parts.0);
                self.every_sample(ctx, &parts.1, samples);
                return true;
            }
            Node::Only(leaf) => {
                let leaf = &self.leaves[*leaf];
                let tried = leaf.tried(ctx, |ctx| leaf.make_choice(ctx, 0, 0, OFF as i16));
                keep(ctx, leaf, tried);
            }
            Node::Pick(sieve, leaf) => {
                let leaf = &self.leaves[*leaf];
                super::lots::Wide::sifted(ctx, self.words, sieve).each(|origin| {
                    let tried = leaf.tried(ctx, |ctx| leaf.make_choice(ctx, origin, 0, OFF as i16));
                    keep(ctx, leaf, tried);
                });
            }
            _ => {
                self.deal(ctx, node);
                while let Some(index) = ctx.list.lots.iter().position(|lot| lot.bits != 0) {
                    let lot = &mut ctx.list.lots[index];
                    let (leaf, bit) = (&self.leaves[lot.leaf as usize], lot.bits.ilog2());
                    lot.bits ^= 1 << bit;
                    let tried = leaf.attempt(ctx, 0, index, bit);
                    keep(ctx, leaf, tried);
                }
            }
        }
        !samples.is_empty()
    }
}

impl Leaf {
    #[inline(never)]
    fn play_only(&self, ctx: &mut Ctx) -> bool {
        self.play(ctx, |ctx| self.make_choice(ctx, 0, 0, OFF as i16))
    }

    /// Plays the move that `make` has the generator make, if there is one and it is legal.
    #[inline(always)]
    fn play(&self, ctx: &mut Ctx, make: impl FnOnce(&mut Ctx)) -> bool {
        let before = ctx.list.sizes();
        if self.is_direct {
            ctx.sink = Sink::PLAY;
        } else {
            self.open_frames(ctx);
        }
        make(ctx);
        let is_made = ctx.enough();
        (ctx.bound, ctx.sink) = (Bindings::default(), Sink::default());
        if is_made {
            ctx.finish_move(&self.thens);
            return true;
        }
        if ctx.list.len() == before.moves {
            ctx.list.truncate(before);
            return false;
        }
        self.play_emitted(ctx, before.frames)
    }

    /// Plays the last move of the list if it is legal. The list had `frames` before it was made.
    #[inline(never)]
    fn play_emitted(&self, ctx: &mut Ctx, frames: usize) -> bool {
        let Some(listed) = ctx.list.moves.pop() else { return false };
        if !self.is_direct {
            return self.play_tried(ctx, &Tried { listed, frames });
        }
        ctx.draws = Draws::Quick;
        ctx.prepare_move(listed.head.kind);
        ctx.perform_within(listed);
        ctx.finish_move(&self.thens);
        true
    }

    /// Plays a move if it meets the guards and the meta rules.
    #[inline(never)]
    fn play_tried(&self, ctx: &mut Ctx, tried: &Tried) -> bool {
        if !self.guards.is_empty() || ctx.game.restricts_moves() {
            let (around_all, inner) = self.guards.split_at(self.guards.partition_point(|guard| guard.0 == 0));
            if !tried.meets(ctx, inner) {
                return false;
            }
            if (!around_all.is_empty() || ctx.game.restricts_moves()) && ctx.may_keep(tried.listed) {
                return ctx.play_if_legal(tried.listed, around_all.iter().map(|guard| &guard.1));
            }
            if !tried.meets(ctx, around_all) || !ctx.meta_rules_allow(tried.listed) {
                return false;
            }
        }
        ctx.play_listed(&tried.listed);
        true
    }
}
