//! Draws a uniformly random legal move without listing them all.
//!
//! The play rule is taken apart into *batches* of numbered candidates, each of which yields at most one move. A
//! candidate is drawn uniformly and tried; if it yields no move, or one that `ifAfterwards:` or a meta rule forbids,
//! another is drawn. Every legal move is exactly one candidate, so the first that is accepted is uniform among them. When
//! too many fail, the batches are listed in full and the draw goes on among the moves that there are.

use super::Pass;
use crate::eval::moves::{Generator, MovesOp};
use crate::game::Game;
use crate::play::chance::Draws;
use crate::play::move_list::{Frame, FrameId, Listed};
use crate::prelude::*;

/// Up to this many candidates it is quicker to list a generator's moves than to draw among them.
const FEW_CANDIDATES: u32 = 3;

/// After this many failed candidates it pays to rule out the sites that have none.
const MISSES_BEFORE_NARROWING: u32 = 2;

/// The candidates of one generator: `width` for each site.
struct Batch<'a> {
    generator: &'a dyn Generator,
    /// `None` for a generator that does not loop over sites.
    sites: Option<SiteSet>,
    width: u32,
    candidates: u32,
    frame: FrameId,
}

/// A play rule, taken apart. Moves that could not be put in a batch are in the context's list.
#[derive(Default)]
pub(crate) struct Plan<'a> {
    batches: SmallVec<[Batch<'a>; 2]>,
    /// The conditions that the moves inside each of these frames have yet to meet.
    guards: SmallVec<[(FrameId, &'a Bool); 2]>,
}

impl Moves {
    /// A bound on the number of candidates, if there is one. See [`Generator`].
    pub(crate) fn width(&self, game: &Game) -> Option<u32> {
        *self.width.get_or_init(|| match &self.op {
            _ if self.reads.any_of(Reads::CHANCE) => None,
            MovesOp::All(parts) => parts.iter().try_fold(0, |sum: u32, part| sum.checked_add(part.width(game)?)),
            MovesOp::If(parts) => {
                Some(parts.1.width(game)?.max(parts.2.as_ref().map_or(Some(0), |other| other.width(game))?))
            }
            MovesOp::Guarded(parts) => parts.0.width(game),
            MovesOp::Generator(generator) => generator.width(game),
            _ => None,
        })
    }

    /// Tries one candidate of moves that have a [`Self::width`].
    #[inline]
    pub(crate) fn generate_nth(&self, ctx: &mut Ctx, nth: u32) {
        if self.width(ctx.game).is_some_and(|width| nth < width) {
            match self.then {
                None => self.try_candidate(ctx, nth),
                Some(then) => ctx.framed(Frame::Then(then), |ctx| self.try_candidate(ctx, nth)),
            }
        }
    }

    fn try_candidate(&self, ctx: &mut Ctx, mut nth: u32) {
        match &self.op {
            MovesOp::All(parts) => {
                for part in parts {
                    match nth.checked_sub(part.width(ctx.game).unwrap_or(0)) {
                        Some(later) => nth = later,
                        None => return part.generate_nth(ctx, nth),
                    }
                }
            }
            MovesOp::If(parts) => {
                if let Some(branch) = if parts.0.eval(ctx) { Some(&parts.1) } else { parts.2.as_ref() } {
                    branch.generate_nth(ctx, nth);
                }
            }
            MovesOp::Guarded(parts) => {
                let candidate = ctx.collect_with(|ctx| parts.0.generate_nth(ctx, nth));
                ctx.retain(candidate, |ctx, listed| ctx.holds_after(listed, &parts.1));
            }
            MovesOp::Generator(generator) => generator.generate_nth(ctx, nth),
            _ => {}
        }
    }
}

impl<'a> Plan<'a> {
    /// Takes the mover's play rule apart, and gives the frame of the pass that stands in if it has no moves.
    #[inline]
    fn add_play_rule<'g: 'a>(&mut self, ctx: &mut Ctx<'g>) -> FrameId {
        let (mut moves, mut pass_frame) = (ctx.playing(), FrameId::default());
        if !ctx.game.passes.has(Pass::Sampling) {
            ctx.generate_candidates();
            return pass_frame;
        }
        if let MovesOp::Follow(parts) = &moves.op
            && ctx.roll_for_good(&parts[0])
        {
            pass_frame = moves.then.map_or(pass_frame, |then| ctx.list.push_frame(Frame::Then(then), pass_frame));
            moves = &parts[1];
        }
        ctx.sink.frame = pass_frame;
        self.add(ctx, moves);
        ctx.sink.frame = FrameId::default();
        ctx.generate_swap();
        pass_frame
    }

    fn add(&mut self, ctx: &mut Ctx, moves: &'a Moves) {
        let outer = ctx.sink.frame;
        if let Some(then) = moves.then {
            ctx.sink.frame = ctx.list.push_frame(Frame::Then(then), outer);
        }
        match &moves.op {
            MovesOp::All(parts) => parts.iter().for_each(|part| self.add(ctx, part)),
            MovesOp::If(parts) => {
                if let Some(branch) = if parts.0.eval(ctx) { Some(&parts.1) } else { parts.2.as_ref() } {
                    self.add(ctx, branch);
                }
            }
            MovesOp::Priority(parts) => {
                if let Some((last, preferred)) = parts.split_last()
                    && !preferred.iter().any(|part| ctx.yields(|ctx| part.generate(ctx)))
                {
                    self.add(ctx, last);
                }
            }
            op if moves.reads.any_of(Reads::CHANCE) => op.generate(ctx),
            MovesOp::Guarded(parts) => {
                ctx.sink.frame = ctx.list.push_frame(Frame::After(0, 0), ctx.sink.frame);
                self.guards.push((ctx.sink.frame, &parts.1));
                self.add(ctx, &parts.0);
            }
            MovesOp::Generator(generator) => self.add_generator(ctx, &**generator, moves.width(ctx.game)),
            op => op.generate(ctx),
        }
        ctx.sink.frame = outer;
    }

    #[inline]
    fn add_generator(&mut self, ctx: &mut Ctx, generator: &'a dyn Generator, width: Option<u32>) {
        let (sites, width) = match width {
            Some(width) if width > FEW_CANDIDATES => (None, width),
            None if let Some((sites, width)) = generator.spread(ctx) => (Some(sites), width),
            _ => return generator.generate(ctx),
        };
        let candidates =
            sites.as_ref().map_or(1, |sites| sites.len() as u32).saturating_mul(width).min(MOST_CANDIDATES + 1);
        let batch = Batch { generator, sites, width, candidates, frame: ctx.sink.frame };
        if (FEW_CANDIDATES + 1..=MOST_CANDIDATES).contains(&candidates) {
            self.batches.push(batch)
        } else {
            batch.list(ctx)
        }
    }

    #[inline]
    fn candidates(&self, ctx: &Ctx) -> u32 {
        self.batches.iter().fold(ctx.list.len() as u32, |sum, batch| sum.saturating_add(batch.candidates))
    }

    /// Whether a move meets the conditions of the guards around it.
    #[inline]
    fn admits(&self, ctx: &mut Ctx, listed: Listed) -> bool {
        if self.guards.is_empty() {
            return true;
        }
        let (outermost, mut id) = (ctx.sink.frame, listed.frame);
        while let Some((_, outer)) = ctx.list.frame_within(id, outermost) {
            if let Some((_, condition)) = self.guards.iter().find(|guard| guard.0 == id) {
                ctx.sink.frame = id;
                let holds = ctx.holds_after(listed, condition);
                ctx.sink.frame = outermost;
                if !holds {
                    return false;
                }
            }
            id = outer;
        }
        true
    }

    /// Takes one candidate out of the draw, or gives it another chance where that is cheaper, and gives its move.
    #[inline]
    fn take(&mut self, ctx: &mut Ctx, mut index: u32) -> Option<Listed> {
        let listed = ctx.list.len();
        for batch in &mut self.batches {
            if index < batch.candidates {
                batch.try_candidate(ctx, index);
                return if ctx.list.len() > listed { ctx.list.moves.pop() } else { None };
            }
            index -= batch.candidates;
        }
        Some(ctx.list.moves.swap_remove(index as usize))
    }
}

/// More candidates than this in one batch could overflow the draw.
const MOST_CANDIDATES: u32 = 1 << 24;

impl Batch<'_> {
    #[inline]
    fn try_candidate(&mut self, ctx: &mut Ctx, index: u32) {
        let outer = std::mem::replace(&mut ctx.sink.frame, self.frame);
        match &mut self.sites {
            None => self.generator.generate_nth(ctx, index),
            Some(sites) if self.width == 1 => {
                let site = sites.nth(index as usize).unwrap_or(OFF);
                sites.remove(site);
                self.candidates -= 1;
                self.generator.generate_at(ctx, site, Some(0));
            }
            Some(sites) => {
                let site = sites.nth((index / self.width) as usize).unwrap_or(OFF);
                self.generator.generate_at(ctx, site, Some(index % self.width));
            }
        }
        ctx.sink.frame = outer;
    }

    /// Roughly how many tries cost as much as listing the batch's moves does.
    fn cost_of_listing(&self) -> u32 {
        self.candidates / self.width.max(1) / 4 + self.candidates / 16
    }

    fn narrow(&mut self, ctx: &mut Ctx) {
        if let Some(sites) = &mut self.sites {
            self.generator.narrow(ctx, sites);
            self.candidates = sites.len() as u32 * self.width;
        }
    }

    fn list(&self, ctx: &mut Ctx) {
        self.list_until(ctx, |_| false);
    }

    /// Lists the moves site by site, until `suffices` says so after one of them.
    #[inline]
    fn list_until(&self, ctx: &mut Ctx, mut suffices: impl FnMut(&mut Ctx) -> bool) -> bool {
        let mut list_site = |site: Option<i32>| {
            let outer = std::mem::replace(&mut ctx.sink.frame, self.frame);
            match site {
                Some(site) => self.generator.generate_at(ctx, site, None),
                None => self.generator.generate(ctx),
            }
            ctx.sink.frame = outer;
            suffices(ctx)
        };
        match &self.sites {
            Some(sites) => sites.iter().any(|site| list_site(Some(site))),
            None => list_site(None),
        }
    }
}

impl Ctx<'_> {
    /// A uniformly random legal move, which lies in the context's arena. The game must not be over.
    pub(crate) fn sample_move(&mut self) -> Listed {
        self.list.clear();
        self.refuel();
        let mut plan = Plan::default();
        let pass_frame = plan.add_play_rule(self);
        // Draws that were made ahead belong to the rules, and those that follow to the choice.
        self.draws = Draws::Live;
        let (mut misses, mut patience) = (0, MISSES_BEFORE_NARROWING);
        while !self.has_failed() {
            let index = match plan.candidates(self) {
                0 => break,
                1 => 0,
                candidates => self.chance.below(candidates).min(candidates - 1),
            };
            if let Some(listed) = plan.take(self, index)
                && plan.admits(self, listed)
                && self.meta_rules_allow(listed)
            {
                return listed;
            }
            misses += 1;
            if misses == MISSES_BEFORE_NARROWING {
                plan.batches.iter_mut().for_each(|batch| batch.narrow(self));
                patience += plan.batches.iter().map(Batch::cost_of_listing).sum::<u32>();
            }
            if misses == patience && plan.batches.iter().any(|batch| batch.width > 1) {
                plan.batches.drain(..).for_each(|batch| batch.list(self));
            }
        }
        Listed { head: Head { mover: self.state.turn.mover, ..Head::FORCED_PASS }, start: 0, end: 0, frame: pass_frame }
    }

    /// Every move that [`Self::sample_move`] could draw, as often as it is a candidate.
    #[cfg(test)]
    pub(super) fn every_sample(&mut self, narrowed: bool) -> Vec<Listed> {
        self.list.clear();
        let mut plan = Plan::default();
        plan.add_play_rule(self);
        plan.batches.iter_mut().filter(|_| narrowed).for_each(|batch| batch.narrow(self));
        let mut samples = Vec::new();
        for index in (0..plan.candidates(self)).rev() {
            let listed = plan.take(self, index);
            samples.extend(listed.filter(|&listed| plan.admits(self, listed) && self.meta_rules_allow(listed)));
        }
        samples
    }

    /// Whether any move meets its guards and the meta rules. It lists and tests them a site at a time.
    pub(crate) fn any_admitted(&mut self, moves: &Moves) -> bool {
        let mut found = false;
        let listed = self.collect_with(|ctx| {
            let (first, mut plan) = (ctx.list.len(), Plan::default());
            plan.add(ctx, moves);
            let mut test_listed = |ctx: &mut Ctx| {
                while ctx.list.len() > first
                    && let Some(listed) = ctx.list.moves.pop()
                {
                    if plan.admits(ctx, listed) && ctx.meta_rules_allow(listed) {
                        return true;
                    }
                }
                ctx.has_failed()
            };
            found = test_listed(ctx) || plan.batches.iter().any(|batch| batch.list_until(ctx, &mut test_listed));
        });
        self.discard(listed);
        found
    }
}
