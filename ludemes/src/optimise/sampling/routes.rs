//! Finds the steps, hops and slides of many pieces at once.

use super::lots::{Dealer, Lot, Words, lowest};
use crate::eval::moves::Generator;
use crate::ludemes::movement::paths::{PerSite, Rays};
use crate::optimise::known::Known;
use crate::optimise::masking::Sieve;
use crate::prelude::*;

/// With more lanes than this for each word, it is always quicker to go piece by piece.
const MOST_LANES_PER_WORD: usize = 24;

/// The paths of a movement from every site, and what they need of the sites that they touch.
pub(crate) struct Routes {
    pub(super) space: Space,
    kind: Kind,
    /// The paths again, if few lanes hold them all.
    lanes: Box<[Lane]>,
    /// Where a path may end or, for a slide, take its first step.
    open: Sieve,
    /// Whether a path that passes the sieves meets the movement's conditions on those sites.
    is_exact: bool,
}

enum Kind {
    /// The destinations, as words of a set with their indices. A choice is a destination.
    Steps(PerSite<(u32, u64)>),
    /// A choice is an index among a site's hops.
    Hops { hops: PerSite<[u32; 2]>, hurdles: Sieve },
    /// A choice is an index into the sites of all rays.
    Slides { rays: Arc<Rays>, distances: (usize, usize), passable: Sieve },
}

/// The paths from one word of origins whose sites lie equally far from the origin's in number.
struct Lane {
    word: usize,
    origins: u64,
    over: i32,
    to: i32,
}

/// Groups paths, which are given as an origin, a site on the way and a destination.
fn lanes(paths: impl Iterator<Item = [u32; 3]>) -> Box<[Lane]> {
    let (mut lanes, mut first_of_word) = (Vec::<Lane>::new(), 0);
    for [origin, over, to] in paths {
        let [over, to] = [over, to].map(|site| site as i32 - origin as i32);
        let (word, bit) = (origin as usize / 64, 1 << (origin % 64));
        if lanes.last().is_some_and(|lane| lane.word != word) {
            first_of_word = lanes.len();
        }
        let own = &mut lanes[first_of_word..];
        let is_full = own.len() == MOST_LANES_PER_WORD;
        match own.iter_mut().find(|lane| (lane.over, lane.to) == (over, to) && lane.origins & bit == 0) {
            Some(lane) => lane.origins |= bit,
            None if is_full => return Box::default(),
            None => lanes.push(Lane { word, origins: bit, over, to }),
        }
    }
    lanes.into()
}

impl Routes {
    /// The steps to those of some different sites that meet a condition on `(to)`.
    ///
    /// The parts of the condition that read only the two ends of a step are tested here, once and for all.
    pub(crate) fn steps(known: Known, space: Space, targets: &PerSite<u32>, condition: Option<&Bool>) -> Self {
        let paths = (0..space.len() as u32).flat_map(|from| targets.at(from as i32).iter().map(move |&to| [from, to]));
        let (mut paths, mut open): (Vec<_>, _) = (paths.collect(), Sieve::everything());
        for part in condition.map_or(&[][..], Bool::conjuncts) {
            let kept = known.evaluate(part.reads, Reads::from(Binding::From) | Binding::To, |ctx| {
                let meets = |&[from, to]: &[u32; 2]| {
                    (ctx.bound[Binding::From], ctx.bound[Binding::To]) = (from as i32, to as i32);
                    part.eval(ctx)
                };
                paths.iter().copied().filter(meets).collect()
            });
            match kept {
                Some(kept) => paths = kept,
                None => open = open.and(known.sieve(Some(part), Binding::To, space)),
            }
        }
        let mut rest = &paths[..];
        let patches = PerSite::new(space.len(), |from| {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|path| path[0] == from));
            own.iter().map(|path| path[1] as i32).collect::<SiteSet>().patches()
        });
        let lanes = lanes(paths.iter().map(|&[from, to]| [from, to, to]));
        Self { space, kind: Kind::Steps(patches), lanes, is_exact: open.is_exact, open }
    }

    /// The hops along some rays over one of the `hurdles` to one of the `open` sites.
    pub(crate) fn hops(space: Space, rays: &Rays, hurdles: Sieve, open: Sieve) -> Self {
        let from = |site: u32| rays.from(site as i32).filter_map(|ray| ray.first_chunk::<3>().copied());
        let hops = PerSite::new(space.len(), |site| from(site).map(|[_, over, to]| [over, to]));
        let (lanes, is_exact) = (lanes((0..space.len() as u32).flat_map(from)), hurdles.is_exact && open.is_exact);
        Self { space, kind: Kind::Hops { hops, hurdles }, lanes, open, is_exact }
    }

    /// The slides of some `distances` along rays, which begin on an `open` site and go on only from `passable` ones.
    pub(crate) fn slides(space: Space, rays: Arc<Rays>, distances: (usize, usize), open: Sieve, passable: Sieve) -> Self {
        let is_exact = passable.is_exact;
        Self { space, kind: Kind::Slides { rays, distances, passable }, lanes: Box::default(), open, is_exact }
    }

    /// Whether each candidate meets all the conditions on the sites of its path.
    pub(super) fn are_certain(&self) -> bool {
        self.is_exact && !matches!(self.kind, Kind::Slides { .. })
    }

    /// Lower for the routes that are more often there, and cheaper to find.
    pub(super) fn rank(&self) -> u8 {
        match self.kind {
            Kind::Steps(_) => 0,
            Kind::Slides { .. } => 1,
            Kind::Hops { .. } => 2,
        }
    }

    /// Adds the candidates of some origins, on a board of `words` words.
    #[inline(always)]
    pub(super) fn deal<W: Words>(&self, ctx: &mut Ctx, dealer: Dealer, words: usize, origins: &W) {
        let open = W::sifted(ctx, words, &self.open);
        let prefers_lanes = |cost_per_piece: usize| (1..=cost_per_piece * origins.len()).contains(&self.lanes.len());
        match &self.kind {
            Kind::Steps(_) if prefers_lanes(2) => {
                for (index, lane) in (0..).zip(&self.lanes) {
                    let bits = origins.word(lane.word) & lane.origins & open.window(lane.word, lane.to);
                    dealer.origins(ctx, lane.word, bits, index);
                }
            }
            Kind::Steps(patches) => origins.each(|from| {
                for &(word, bits) in patches.at(from) {
                    dealer.choices(ctx, from, word as i32 * 64, bits & open.word(word as usize));
                }
            }),
            Kind::Hops { hurdles, .. } if prefers_lanes(5) => {
                let hurdles = W::sifted(ctx, words, hurdles);
                for (index, &Lane { word, origins: able, over, to }) in (0..).zip(&self.lanes) {
                    let bits = origins.word(word) & able & hurdles.window(word, over) & open.window(word, to);
                    dealer.origins(ctx, word, bits, index);
                }
            }
            Kind::Hops { hops, hurdles } => {
                let hurdles = W::sifted(ctx, words, hurdles);
                origins.each(|from| {
                    for (base, hops) in (0..).step_by(64).zip(hops.at(from).chunks(64)) {
                        let add = |bits, &[over, to]: &[u32; 2]| bits << 1 | u64::from(hurdles.has(over) & open.has(to));
                        dealer.choices(ctx, from, base, hops.iter().rfold(0, add));
                    }
                });
            }
            &Kind::Slides { ref rays, distances: (least, most), .. } => origins.each(|from| {
                let bounds = rays.bounds.at(from);
                let (mut base, mut bits) = (bounds.first().map_or(0, |bounds| bounds.0 as usize), 0);
                for &(start, end) in bounds {
                    let (start, end) = (start as usize, end as usize);
                    let is_open = start + 1 < end && open.has(rays.sites[start + 1]);
                    let reach = start + least.max(1)..end.min(start + most + 1);
                    if end - base <= 64 {
                        let own = lowest(reach.end - base) & !lowest(reach.start - base);
                        bits |= std::hint::select_unpredictable(is_open, own, 0);
                    } else {
                        dealer.choices(ctx, from, base as i32, std::mem::take(&mut bits));
                        dealer.run(ctx, from, if is_open { reach } else { 0..0 });
                        base = end;
                    }
                }
                dealer.choices(ctx, from, base as i32, bits);
            }),
        }
    }

    /// Lets the generator make the move of a candidate of a lot. A slide that is blocked takes those behind it along.
    #[inline(always)]
    pub(super) fn attempt(&self, ctx: &mut Ctx, generator: &dyn Generator, lot: usize, from: i32, choice: i32) {
        let along_lane = |lane: &Lane| [from, from + lane.over, from + lane.to].map(|site| site as u32);
        let lane = self.lanes.get(choice as usize).filter(|_| ctx.list.lots[lot].has_origins);
        match &self.kind {
            Kind::Steps(_) => {
                let to = lane.map_or(choice, |lane| from + lane.to);
                generator.travel(ctx, &[from as u32, to as u32], self.is_exact);
            }
            Kind::Hops { hops, .. } => {
                let of_site = || hops.at(from).get(choice as usize).map(|&[over, to]| [from as u32, over, to]);
                if let Some(path) = lane.map(along_lane).or_else(of_site) {
                    generator.travel(ctx, &path, self.is_exact);
                }
            }
            Kind::Slides { rays, passable, .. } => {
                let Some(&(start, end)) = rays.bounds.at(from).iter().find(|bounds| choice < bounds.1 as i32) else {
                    return;
                };
                let path = &rays.sites[start as usize..=choice as usize];
                match first_blocked(ctx, passable, &path[1..path.len() - 1]) {
                    None => generator.travel(ctx, path, self.is_exact),
                    Some(before) => {
                        let Lot { bits, base, .. } = &mut ctx.list.lots[lot];
                        let below = |index: u32| lowest((index as i32 - *base).max(0) as usize);
                        *bits &= below(start + before as u32 + 2) | !below(end);
                    }
                }
            }
        }
    }
}

/// The index of the first of some sites that a sieve rules out.
#[inline]
fn first_blocked(ctx: &mut Ctx, passable: &Sieve, sites: &[u32]) -> Option<usize> {
    let mut known = (u32::MAX, 0);
    sites.iter().position(|&site| {
        if known.0 != site / 64 {
            known = (site / 64, passable.word(ctx, site as usize / 64));
        }
        known.1 >> (site % 64) & 1 == 0
    })
}
