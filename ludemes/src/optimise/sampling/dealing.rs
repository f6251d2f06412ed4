//! Finds the candidates of a scheme in a position.

use std::ops::Range;

use super::lots::{Dealer, Take, Wide, Words, by_width};
use super::scheme::{Binds, Choices, Leaf, Node, Origins, Scheme, Source, Switch};
use crate::eval::moves::Generator;
use crate::optimise::masking::Sieve;
use crate::prelude::*;

impl Switch {
    #[inline]
    pub(super) fn is_on(&self, ctx: &mut Ctx) -> bool {
        match self {
            Self::Holds(condition) => condition.eval(ctx),
            Self::HasPiecesPast(space) => ctx.state.pieces.has_any_past(*space),
            Self::OffersSwap => ctx.may_swap(),
        }
    }
}

impl Scheme {
    /// The ticks of fuel for finding the candidates of a leaf, which may have one on every other site.
    #[inline(always)]
    pub(super) fn cost_of_a_leaf(&self) -> usize {
        32 * self.words
    }

    /// Adds lots for the candidates of a node.
    #[inline(always)]
    pub(super) fn deal(&self, ctx: &mut Ctx, node: &Node) {
        match node {
            Node::Loop(Origins::Once, leaves)
                if let [Leaf { choices: Choices::Single(_), .. }] = &self.leaves[leaves.clone()] =>
            {
                Dealer { leaf: leaves.start as u32, level: OFF as i16 }.origins(ctx, 0, 1, 0);
            }
            Node::Loop(origins, leaves) => _ = self.deal_loop(ctx, origins, leaves, false),
            _ => self.deal_parts(ctx, node),
        }
    }

    fn deal_parts(&self, ctx: &mut Ctx, node: &Node) {
        match node {
            Node::All(parts) if !ctx.spend(parts.len() * self.words) => {}
            Node::All(parts) => parts.iter().for_each(|part| self.deal(ctx, part)),
            Node::If(parts) => {
                let branch = if parts.0.is_on(ctx) { &parts.1 } else { &parts.2 };
                self.deal(ctx, branch);
            }
            Node::Priority { parts, outer } => {
                let first = ctx.list.lots.len();
                for (index, part) in parts.iter().enumerate() {
                    self.deal(ctx, part);
                    if index + 1 == parts.len() || self.has_survivor(ctx, first, Some(*outer)) {
                        break;
                    }
                }
            }
            Node::Loop(..) => self.deal(ctx, node),
            Node::Fallback(_) | Node::Roll(_) | Node::Pick(..) | Node::Only(_) | Node::Certain => {
                unreachable!("these nodes stand alone, or are only asked about")
            }
        }
    }

    /// With `hasty` it stops at the first candidate that is sure to be a move, and tells whether there was one.
    #[inline(always)]
    pub(super) fn deal_loop(&self, ctx: &mut Ctx, origins: &Origins, leaves: &Range<usize>, hasty: bool) -> bool {
        by_width!(self.words, self.deal_origins(ctx, origins, leaves, hasty))
    }

    #[inline(never)]
    fn deal_origins<W: Words>(&self, ctx: &mut Ctx, origins: &Origins, leaves: &Range<usize>, hasty: bool) -> bool {
        let origins = match origins {
            Origins::Once => self.only(0),
            Origins::One(site) => self.only(site.eval(ctx)),
            Origins::Tops(_) | Origins::Levels { .. } if ctx.state.turn.is_over() => return false,
            Origins::Tops(sieve) | Origins::Sites(Source { sieve: Some(sieve), .. }) => {
                W::sifted(ctx, self.words, sieve)
            }
            Origins::Sites(Source { region, .. }) => return self.deal_region::<W>(ctx, region, leaves, hasty),
            Origins::Levels { space, among, what } => return self.deal_levels::<W>(ctx, *space, among, *what, leaves),
        };
        !origins.is_empty() && self.deal_leaves(ctx, &origins, OFF, leaves, hasty)
    }

    #[inline(always)]
    pub(super) fn only<W: Words>(&self, site: i32) -> W {
        W::collect(self.words, |index| u64::from(site as u32 as usize / 64 == index) << (site as u32 % 64))
    }

    #[inline(never)]
    fn deal_region<W: Words>(&self, ctx: &mut Ctx, region: &Region, leaves: &Range<usize>, hasty: bool) -> bool {
        let sites = region.eval(ctx);
        let word = |index: usize| sites.words().get(index).copied().unwrap_or(0);
        if sites.is_empty() {
            false
        } else if sites.words().len() > self.words {
            self.deal_apart(ctx, &Wide::collect(sites.words().len(), word), OFF, leaves, hasty)
        } else {
            self.deal_apart(ctx, &W::collect(self.words, word), OFF, leaves, hasty)
        }
    }

    #[inline(never)]
    fn deal_levels<W: Words>(
        &self,
        ctx: &mut Ctx,
        space: Space,
        among: &SiteSet,
        what: u16,
        leaves: &Range<usize>,
    ) -> bool {
        let mut stacks = among.clone();
        stacks.intersect(ctx.state.pieces.occupied(space));
        for (site, slot) in stacks.iter().filter_map(|site| Some((site, space.slot(site)?))) {
            let mut level = 0;
            ctx.spend(ctx.state.pieces.stack(slot).len());
            while let Some(above) = ctx.state.pieces.stack(slot)[level..].iter().position(|piece| piece.what == what)
                && !ctx.has_failed()
            {
                self.deal_apart::<W>(ctx, &self.only(site), (level + above) as i32, leaves, false);
                level += above + 1;
            }
        }
        false
    }

    /// [`Self::deal_leaves`], for the callers that are too rare to have a copy of it.
    #[inline(never)]
    fn deal_apart<W: Words>(&self, ctx: &mut Ctx, origins: &W, level: i32, leaves: &Range<usize>, hasty: bool) -> bool {
        self.deal_leaves(ctx, origins, level, leaves, hasty)
    }

    #[inline(always)]
    fn deal_leaves<W: Words>(
        &self,
        ctx: &mut Ctx,
        origins: &W,
        level: i32,
        leaves: &Range<usize>,
        hasty: bool,
    ) -> bool {
        for index in leaves.clone() {
            let leaf = &self.leaves[index];
            if !ctx.spend(self.cost_of_a_leaf())
                || !leaf.preconditions.iter().all(|(condition, holds)| condition.eval(ctx) == *holds)
            {
                continue;
            }
            let (dealer, first) = (Dealer { leaf: index as u32, level: level as i16 }, ctx.list.lots.len());
            let narrowed;
            let origins = match &leaf.able {
                Some(able) => {
                    let count = if W::IS_FIXED { self.words } else { origins.words().len() };
                    narrowed = W::collect(count, |index| origins.word(index) & able.word(ctx, index));
                    &narrowed
                }
                None => origins,
            };
            match &leaf.choices {
                Choices::Routes(_, routes) => _ = routes.deal(ctx, dealer, self.words, origins),
                Choices::Single(_) | Choices::Numbered(_, 1) | Choices::AtSites(_, 1) => {
                    origins.words().iter().enumerate().for_each(|(word, &bits)| _ = dealer.origins(ctx, word, bits, 0));
                }
                Choices::Numbered(_, count) | Choices::AtSites(_, count) => deal_numbered(ctx, dealer, origins, *count),
                Choices::Targets { generator, to, test } => {
                    self.deal_targets(ctx, dealer, origins, &**generator, to, test);
                }
                Choices::Counted(generator) => {
                    let count = generator.choices(ctx);
                    dealer.run(ctx, 0, 0..count);
                }
                Choices::Listed(moves) => leaf.list(ctx, dealer, origins, moves),
            }
            if hasty && leaf.is_certain && leaf.guards.is_empty() && ctx.list.lots.len() > first {
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn deal_targets<W: Words>(
        &self,
        ctx: &mut Ctx,
        dealer: Dealer,
        origins: &W,
        generator: &dyn Generator,
        to: &Source,
        test: &Sieve,
    ) {
        let (leaf, outer, mut known) = (&self.leaves[dealer.leaf as usize], ctx.bound, None);
        let varies = to.region.reads.any_of(Reads::BINDINGS);
        origins.each(|origin| {
            if ctx.spend(4 * self.words) && leaf.enter(ctx, origin, dealer.level) && generator.departs(ctx, origin) {
                let targets: W = known.take().filter(|_| !varies).unwrap_or_else(|| {
                    let sites: W = match &to.sieve {
                        Some(sieve) => W::sifted(ctx, self.words, sieve),
                        None => {
                            let sites = to.region.eval(ctx);
                            W::collect(self.words, |index| sites.words().get(index).copied().unwrap_or(0))
                        }
                    };
                    W::collect(self.words, |index| sites.word(index) & test.word(ctx, index))
                });
                (0..).zip(targets.words()).for_each(|(word, &bits)| _ = dealer.choices(ctx, origin, 64 * word, bits));
                known = Some(targets);
            }
            ctx.bound = outer;
        });
    }
}

#[inline(never)]
fn deal_numbered<W: Words>(ctx: &mut Ctx, dealer: Dealer, origins: &W, count: u32) {
    if count as usize * origins.words().len() > origins.len() {
        return origins.each(|origin| dealer.run(ctx, origin, 0..count as usize));
    }
    for choice in 0..count as i32 {
        origins.words().iter().enumerate().for_each(|(word, &bits)| _ = dealer.origins(ctx, word, bits, choice));
    }
}

impl Leaf {
    #[inline(never)]
    fn list<W: Words>(&self, ctx: &mut Ctx, dealer: Dealer, origins: &W, moves: &Moves) {
        let (before, frame) = (ctx.list.sizes(), ctx.sink.frame);
        self.open_frames(ctx);
        if self.binds == Binds::Nothing {
            moves.generate(ctx);
        } else {
            origins.each(|origin| {
                ctx.scoped(|ctx| {
                    if ctx.burn(1, moves.span) && self.enter(ctx, origin, dealer.level) {
                        moves.generate(ctx);
                    }
                });
            });
        }
        ctx.sink.frame = frame;
        dealer.run(ctx, before.frames as i32, before.moves..ctx.list.len());
    }
}
