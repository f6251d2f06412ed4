//! Finds the steps, hops and slides of many pieces at once.

use super::beams::Beams;
use super::fans::Fans;
use super::lots::{Take, Words};
use crate::eval::moves::Generator;
use crate::ludemes::movement::paths::{PerSite, Rays};
use crate::optimise::known::Known;
use crate::optimise::masking::Sieve;
use crate::prelude::*;

/// With more lanes than this for each word, it is always quicker to go piece by piece.
const MOST_LANES_PER_WORD: usize = 24;

/// With more pieces than this, it is quicker to find their blocked rays by drawing them.
const FEW_SLIDERS: usize = 4;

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
    Slides { fans: Fans, passable: Sieve },
    /// Slides of any length whose sieves are exact. A choice is a destination.
    Beams { beams: Beams, passable: Sieve },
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
    pub(crate) fn steps(known: Known, space: Space, targets: &PerSite<u32>, condition: Option<&Bool>) -> Box<Self> {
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
        Box::new(Self { space, kind: Kind::Steps(patches), lanes, is_exact: open.is_exact, open })
    }

    /// The hops along some rays over one of the `hurdles` to one of the `open` sites.
    pub(crate) fn hops(space: Space, rays: &Rays, hurdles: Sieve, open: Sieve) -> Option<Box<Self>> {
        let from = |site: u32| rays.from(site as i32).filter_map(|ray| ray.first_chunk::<3>().copied());
        let hops = PerSite::new(space.len(), |site| from(site).map(|[_, over, to]| [over, to]));
        let (lanes, is_exact) = (lanes((0..space.len() as u32).flat_map(from)), hurdles.is_exact && open.is_exact);
        (hops.longest() <= 64)
            .then(|| Box::new(Self { space, kind: Kind::Hops { hops, hurdles }, lanes, open, is_exact }))
    }

    /// The slides of some `distances` along rays, which begin on an `open` site and go on only from `passable` ones.
    pub(crate) fn slides(
        space: Space,
        rays: Arc<Rays>,
        distances: (usize, usize),
        open: Sieve,
        passable: Sieve,
    ) -> Box<Self> {
        let is_exact = passable.is_exact;
        let is_plain = is_exact && open.is_exact && distances.0 <= 1 && distances.1 >= space.len();
        let kind = match is_plain.then(|| Beams::new(space, &rays)).flatten() {
            Some(beams) => Kind::Beams { beams, passable },
            None => Kind::Slides { fans: Fans::new(space, rays, distances), passable },
        };
        Box::new(Self { space, kind, lanes: Box::default(), open, is_exact })
    }

    /// Whether each candidate meets all the conditions on the sites of its path.
    pub(super) fn are_certain(&self) -> bool {
        self.is_exact && !matches!(self.kind, Kind::Slides { .. })
    }

    /// Whether there is a path that meets the conditions on its sites if a [hasty](Take::IS_HASTY) taker finds any.
    pub(super) fn are_sure(&self) -> bool {
        match &self.kind {
            Kind::Slides { fans, .. } => self.open.is_exact && fans.include_first_steps,
            _ => self.is_exact,
        }
    }

    /// Lower for the routes that are more often there, and cheaper to find.
    pub(super) fn rank(&self) -> u8 {
        match self.kind {
            Kind::Steps(_) => 0,
            Kind::Slides { .. } | Kind::Beams { .. } => 1,
            Kind::Hops { .. } => 2,
        }
    }

    /// Hands over the candidates of some origins, on a board of `words` words, and tells whether they sufficed.
    #[inline(always)]
    pub(super) fn deal<W: Words, T: Take>(&self, ctx: &mut Ctx, taker: T, words: usize, origins: &W) -> bool {
        let open = W::sifted(ctx, words, &self.open);
        let prefers_lanes = |cost_per_piece: usize| self.lanes.len().wrapping_sub(1) < cost_per_piece * origins.len();
        match &self.kind {
            Kind::Steps(_) if !T::IS_HASTY && prefers_lanes(2) => self.lanes.iter().enumerate().any(|(index, lane)| {
                let bits = origins.word(lane.word) & lane.origins & open.window(lane.word, lane.to);
                taker.origins(ctx, lane.word, bits, index as i32)
            }),
            Kind::Steps(patches) => origins.any(|from| {
                let mut patches = patches.at(from).iter();
                patches.any(|&(word, bits)| taker.choices(ctx, from, word as i32 * 64, bits & open.word(word as usize)))
            }),
            Kind::Hops { hops, hurdles } => {
                let hurdles = W::sifted(ctx, words, hurdles);
                if prefers_lanes(5) {
                    return self.lanes.iter().enumerate().any(|(index, &Lane { word, origins: able, over, to })| {
                        let bits = origins.word(word) & able & hurdles.window(word, over) & open.window(word, to);
                        taker.origins(ctx, word, bits, index as i32)
                    });
                }
                let add = |bits, &[over, to]: &[u32; 2]| bits << 1 | u64::from(hurdles.has(over) & open.has(to));
                origins.any(|from| taker.choices(ctx, from, 0, hops.at(from).iter().rfold(0, add)))
            }
            Kind::Beams { beams, .. } if T::IS_HASTY => beams.deal(ctx, taker, origins, &open, &open),
            Kind::Beams { beams, passable } => {
                let passable = W::sifted(ctx, words, passable);
                beams.deal(ctx, taker, origins, &open, &passable)
            }
            Kind::Slides { fans, .. } if !T::IS_HASTY && origins.len() > FEW_SLIDERS => {
                origins.any(|from| fans.all.at(from).iter().any(|fan| taker.choices(ctx, from, fan.base, fan.bits)))
            }
            Kind::Slides { fans, .. } => origins.any(|from| {
                fans.all
                    .at(from)
                    .iter()
                    .any(|fan| taker.choices(ctx, from, fan.base, fans.open(fan, |site| open.has(site))))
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
            Kind::Beams { beams, .. } => {
                beams.path(from, choice).into_iter().for_each(|path| generator.travel(ctx, path, true))
            }
            Kind::Slides { fans, passable } => {
                if let Some(path) = fans.path(ctx, lot, from, choice, &self.open, passable) {
                    generator.travel(ctx, path, self.is_exact);
                }
            }
        }
    }
}
