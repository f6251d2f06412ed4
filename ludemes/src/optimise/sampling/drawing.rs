//! Draws among the candidates of a position, and tries them.

use super::scheme::{Choices, Leaf, Node, Origins, Scheme};
use crate::eval::output::Want;
use crate::play::move_list::{Frame, FrameId, Listed};
use crate::prelude::*;
use crate::site_set::nth_bit;

/// A legal move.
#[derive(Clone, Copy)]
pub(crate) struct Drawn {
    pub(crate) listed: Listed,
    /// Whether its actions and consequences have been performed.
    pub(crate) is_made: bool,
}

/// The move of a candidate, before its guards are tested.
#[derive(Clone, Copy)]
struct Tried {
    listed: Listed,
    /// How many frames the list had before those of the leaf's consequences.
    frames: usize,
}

impl Ctx<'_> {
    #[inline]
    pub(super) fn forced_pass(&mut self, thens: &[Then]) -> Drawn {
        let frame = thens.iter().fold(FrameId::default(), |outer, &then| self.list.push_frame(Frame::Then(then), outer));
        let head = Head { mover: self.state.turn.mover, ..Head::FORCED_PASS };
        Drawn { listed: Listed { head, start: 0, end: 0, frame }, is_made: false }
    }
}

impl Scheme {
    /// Draws a legal move of a node that no other has a share in. The context must have no lots.
    #[inline(always)]
    pub(super) fn draw<'s>(&'s self, ctx: &mut Ctx, mut node: &'s Node, keeps: bool) -> Option<Drawn> {
        // The nodes that are left to fall back on, and the consequences of a pass after a roll.
        let (mut others, mut after_roll): (&[Node], Option<&[Then]>) = (&[], None);
        loop {
            match node {
                Node::If(parts) => node = if parts.0.is_on(ctx) { &parts.1 } else { &parts.2 },
                Node::Fallback(parts) if others.is_empty() && !parts.is_empty() => {
                    (node, others) = (&parts[0], &parts[1..]);
                }
                Node::Roll(parts) => {
                    ctx.roll_for_good(&parts.0);
                    (node, others, after_roll) = (&parts.1, &[], Some(&*parts.2));
                }
                _ => {
                    let drawn = match node {
                        Node::Fallback(parts) => self.draw_nested(ctx, parts, keeps),
                        _ => self.draw_candidate(ctx, node, keeps),
                    };
                    match (drawn, others.split_first()) {
                        (Some(_), _) => return drawn,
                        (None, Some(next)) => (node, others) = next,
                        (None, None) => return after_roll.map(|thens| ctx.forced_pass(thens)),
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn draw_nested(&self, ctx: &mut Ctx, parts: &[Node], keeps: bool) -> Option<Drawn> {
        parts.iter().find_map(|part| self.draw(ctx, part, keeps))
    }

    #[inline(always)]
    fn draw_candidate(&self, ctx: &mut Ctx, node: &Node, keeps: bool) -> Option<Drawn> {
        self.deal(ctx, node);
        loop {
            let count: u32 = ctx.list.lots.iter().map(|lot| lot.bits.count_ones()).sum();
            if count == 0 || ctx.has_failed() {
                ctx.list.lots.clear();
                return None;
            }
            let (mut rank, mut index) = (if count > 1 { ctx.chance.below(count).min(count - 1) } else { 0 }, 0);
            while let Some(later) = rank.checked_sub(ctx.list.lots[index].bits.count_ones()) {
                (rank, index) = (later, index + 1);
            }
            let lot = &mut ctx.list.lots[index];
            let (leaf, bit) = (&self.leaves[lot.leaf as usize], nth_bit(lot.bits, rank));
            lot.bits ^= 1 << bit;
            let Some(tried) = leaf.attempt(ctx, 0, index, bit) else { continue };
            if leaf.guards.is_empty() && !ctx.game.restricts_moves() {
                return Some(Drawn { listed: tried.listed, is_made: false });
            }
            if let Some(is_made) = leaf.admits(ctx, tried, keeps) {
                return Some(Drawn { listed: tried.listed, is_made });
            }
        }
    }

    /// Whether a node has a legal move.
    pub(super) fn has_any(&self, ctx: &mut Ctx, node: &Node) -> bool {
        let is_free = !ctx.game.restricts_moves();
        match node {
            Node::All(parts) => parts.iter().any(|part| self.has_any(ctx, part)),
            Node::If(parts) => {
                let branch = if parts.0.is_on(ctx) { &parts.1 } else { &parts.2 };
                self.has_any(ctx, branch)
            }
            Node::Loop(Origins::Once, leaves)
                if let Leaf { choices: Choices::Listed(moves), guards, .. } = &self.leaves[leaves.start]
                    && guards.is_empty()
                    && is_free =>
            {
                ctx.has_move(moves)
            }
            _ => {
                let (first, mut found) = (ctx.list.lots.len(), false);
                let listed = ctx.collect_with(|ctx| {
                    match node {
                        Node::Loop(origins, leaves) => found = self.deal_loop(ctx, origins, leaves, is_free),
                        _ => self.deal(ctx, node),
                    }
                    found = found || (ctx.list.lots.len() > first && self.has_survivor(ctx, first, None));
                });
                ctx.discard(listed);
                ctx.list.lots.truncate(first);
                found
            }
        }
    }

    /// Strikes out the candidates of the lots from `first` on, until one is found to be a move.
    ///
    /// It has to be legal or, if a number of `outer` guards is given, to meet all the guards but those.
    pub(super) fn has_survivor(&self, ctx: &mut Ctx, first: usize, outer: Option<usize>) -> bool {
        let asks_meta_rules = outer.is_none() && ctx.game.restricts_moves();
        for index in first..ctx.list.lots.len() {
            let leaf = &self.leaves[ctx.list.lots[index].leaf as usize];
            let guards = &leaf.guards[outer.unwrap_or(0)..];
            while let bits @ 1.. = ctx.list.lots[index].bits
                && !ctx.has_failed()
            {
                let (bit, before) = (bits.trailing_zeros(), ctx.list.sizes());
                let survives = if asks_meta_rules || !guards.is_empty() {
                    leaf.attempt_apart(ctx, first, index, bit).is_some_and(|tried| {
                        tried.meets(ctx, guards) && (!asks_meta_rules || ctx.meta_rules_allow(tried.listed))
                    })
                } else {
                    leaf.is_certain
                        || matches!(leaf.choices, Choices::Listed(_))
                        || ctx.probe(Want::Any, |ctx| _ = leaf.attempt_apart(ctx, first, index, bit))
                };
                ctx.list.truncate(before);
                if survives {
                    return true;
                }
                ctx.list.lots[index].bits &= !(1 << bit);
            }
        }
        false
    }

    /// Adds every move that [`Self::draw`] could give.
    #[cfg(test)]
    pub(super) fn every_sample(&self, ctx: &mut Ctx, node: &Node, samples: &mut Vec<Listed>) -> bool {
        match node {
            Node::If(parts) => {
                let branch = if parts.0.is_on(ctx) { &parts.1 } else { &parts.2 };
                self.every_sample(ctx, branch, samples)
            }
            Node::Fallback(parts) => parts.iter().any(|part| self.every_sample(ctx, part, samples)),
            Node::Roll(parts) => {
                ctx.roll_for_good(&parts.0);
                self.every_sample(ctx, &parts.1, samples);
                true
            }
            _ => {
                self.deal(ctx, node);
                while let Some(index) = ctx.list.lots.iter().position(|lot| lot.bits != 0) {
                    let lot = &mut ctx.list.lots[index];
                    let (leaf, bit) = (&self.leaves[lot.leaf as usize], lot.bits.ilog2());
                    lot.bits ^= 1 << bit;
                    let tried = leaf.attempt_apart(ctx, 0, index, bit);
                    samples.extend(tried.filter(|&it| leaf.admits(ctx, it, false).is_some()).map(|it| it.listed));
                }
                !samples.is_empty()
            }
        }
    }
}

impl Leaf {
    /// Makes the move of a bit of a lot, without listing it. An origin that fails leaves the lots from `first` on.
    #[inline(always)]
    fn attempt(&self, ctx: &mut Ctx, first: usize, index: usize, bit: u32) -> Option<Tried> {
        let lot = &ctx.list.lots[index];
        let ((origin, choice), level) = (lot.candidate(bit), lot.level);
        if let Choices::Listed(_) = self.choices {
            return Some(Tried { listed: ctx.list.moves[choice as usize], frames: origin as usize });
        }
        let (before, bound, frame) = (ctx.list.sizes(), ctx.bound, ctx.sink.frame);
        if self.enter(ctx, origin, level) {
            self.open_frames(ctx);
            match &self.choices {
                Choices::Routes(generator, routes) => routes.attempt(ctx, &**generator, index, origin, choice),
                Choices::AtSites(generator, _) | Choices::Targets { generator, .. } => {
                    generator.attempt(ctx, origin, choice);
                }
                Choices::Numbered(moves, _) => moves.generate_nth(ctx, choice as u32),
                Choices::Listed(_) => {}
            }
        } else {
            let leaf = ctx.list.lots[index].leaf;
            let own = ctx.list.lots[first..].iter_mut().filter(|lot| (lot.leaf, lot.level) == (leaf, level));
            own.for_each(|lot| lot.retract(origin));
        }
        (ctx.bound, ctx.sink.frame) = (bound, frame);
        if ctx.list.len() == before.moves {
            ctx.list.truncate(before);
            return None;
        }
        ctx.list.moves.pop().map(|listed| Tried { listed, frames: before.frames })
    }

    /// [`Self::attempt`], for the callers that are too rare to have a copy of it.
    #[inline(never)]
    fn attempt_apart(&self, ctx: &mut Ctx, first: usize, index: usize, bit: u32) -> Option<Tried> {
        self.attempt(ctx, first, index, bit)
    }

    /// Tests the guards and the meta rules on a move, and if it is legal tells whether that has left it made.
    #[inline(never)]
    fn admits(&self, ctx: &mut Ctx, tried: Tried, keeps: bool) -> Option<bool> {
        let (around_all, inner) = self.guards.split_at(self.guards.partition_point(|guard| guard.0 == 0));
        if !tried.meets(ctx, inner) {
            return None;
        }
        if keeps && (!around_all.is_empty() || ctx.game.restricts_moves()) && ctx.may_keep(tried.listed) {
            return ctx.keep_if_legal(tried.listed, around_all.iter().map(|guard| &guard.1)).then_some(true);
        }
        (tried.meets(ctx, around_all) && ctx.meta_rules_allow(tried.listed)).then_some(false)
    }
}

impl Tried {
    /// Tests some guards, the innermost first. Each sees the move without the consequences that lie outside it.
    #[inline]
    fn meets(self, ctx: &mut Ctx, guards: &[(usize, Bool)]) -> bool {
        let outermost = ctx.sink.frame;
        guards.iter().rev().all(|(outside, condition)| {
            ctx.sink.frame = if *outside == 0 { outermost } else { ctx.list.frame_numbered(self.frames + outside) };
            let holds = ctx.holds_after(self.listed, condition);
            ctx.sink.frame = outermost;
            holds
        })
    }
}
