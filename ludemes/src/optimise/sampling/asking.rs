//! Looks among the candidates of a position for one that is a move.

use std::ops::Range;

use super::lots::{Detector, Words, by_width};
use super::scheme::{Choices, Leaf, Node, Origins, Scheme, Source};
use crate::eval::output::Want;
use crate::optimise::masking::Sieve;
use crate::prelude::*;

impl Scheme {
    /// Whether a node has a legal move.
    pub(super) fn has_any<'s>(&'s self, ctx: &mut Ctx, mut node: &'s Node) -> bool {
        while let Node::If(parts) = node {
            node = if parts.0.is_on(ctx) { &parts.1 } else { &parts.2 };
        }
        match node {
            Node::Certain => true,
            Node::All(parts) => ctx.spend(parts.len()) && parts.iter().any(|part| self.has_any(ctx, part)),
            Node::Loop(Origins::Tops(sieve), leaves) if self.is_sure(ctx, leaves) => {
                !ctx.state.turn.is_over() && by_width!(self.words, self.has_route(ctx, sieve, leaves))
            }
            Node::Loop(Origins::One(site), leaves) if self.is_sure(ctx, leaves) => {
                let site = site.eval(ctx);
                by_width!(self.words, self.has_route_from(ctx, site, leaves))
            }
            Node::Loop(Origins::Sites(Source { sieve: Some(sieve), .. }), leaves)
                if let [leaf] = &self.leaves[leaves.clone()]
                    && matches!(leaf.choices, Choices::AtSites(_, 1))
                    && leaf.guards.is_empty()
                    && !ctx.game.restricts_moves() =>
            {
                self.has_choice(ctx, sieve, leaf)
            }
            _ => self.has_any_otherwise(ctx, node),
        }
    }

    /// Whether every candidate of some leaves is a legal move.
    #[inline(always)]
    fn is_sure(&self, ctx: &Ctx, leaves: &Range<usize>) -> bool {
        (leaves.is_empty() || self.leaves[leaves.start].begins_sure_loop) && !ctx.game.restricts_moves()
    }

    #[inline(never)]
    fn has_route<W: Words>(&self, ctx: &mut Ctx, origins: &Sieve, leaves: &Range<usize>) -> bool {
        let origins = W::sifted(ctx, self.words, origins);
        self.has_route_among(ctx, &origins, leaves)
    }

    #[inline(never)]
    fn has_route_from<W: Words>(&self, ctx: &mut Ctx, site: i32, leaves: &Range<usize>) -> bool {
        self.has_route_among::<W>(ctx, &self.only(site), leaves)
    }

    /// Whether a leaf with one choice for each origin has a move.
    #[inline(never)]
    fn has_choice(&self, ctx: &mut Ctx, origins: &Sieve, leaf: &Leaf) -> bool {
        ctx.probe(Want::Any, |ctx| {
            for word in 0..self.words {
                let mut bits = origins.word(ctx, word) & leaf.able.as_ref().map_or(!0, |able| able.word(ctx, word));
                while bits != 0 && !ctx.enough() && ctx.spend(4) {
                    let origin = (64 * word as u32 + bits.trailing_zeros()) as i32;
                    ctx.scoped(|ctx| leaf.make_choice(ctx, origin, 0, OFF as i16));
                    bits &= bits - 1;
                }
            }
        })
    }

    #[inline(always)]
    fn has_route_among<W: Words>(&self, ctx: &mut Ctx, origins: &W, leaves: &Range<usize>) -> bool {
        ctx.spend((1 + leaves.len()) * self.cost_of_a_leaf()) && !origins.is_empty()
            && self.leaves[leaves.clone()].iter().any(|leaf| {
                matches!(&leaf.choices, Choices::Routes(_, routes) if routes.deal(ctx, Detector, self.words, origins))
            })
    }

    #[inline(never)]
    fn has_any_otherwise(&self, ctx: &mut Ctx, node: &Node) -> bool {
        let is_free = !ctx.game.restricts_moves();
        match node {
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
                && ctx.spend(4)
            {
                let (bit, before) = (bits.trailing_zeros(), ctx.list.sizes());
                let survives = if asks_meta_rules || !guards.is_empty() {
                    leaf.attempt(ctx, first, index, bit).is_some_and(|tried| {
                        tried.meets(ctx, guards) && (!asks_meta_rules || ctx.meta_rules_allow(tried.listed))
                    })
                } else {
                    leaf.is_certain
                        || matches!(leaf.choices, Choices::Listed(_))
                        || ctx.probe(Want::Any, |ctx| _ = leaf.attempt(ctx, first, index, bit))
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
}
