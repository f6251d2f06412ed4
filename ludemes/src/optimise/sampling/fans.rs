//! The candidates of a slide: the sites on the rays from its origin.

use std::ops::Range;

use super::lots::{Lot, lowest};
use crate::ludemes::movement::paths::{PerSite, Rays};
use crate::optimise::masking::Sieve;
use crate::prelude::*;

pub(super) struct Fans {
    rays: Arc<Rays>,
    /// The lots that each site has on an empty board.
    pub(super) all: PerSite<Fan>,
    /// For the rays of each fan, the first step and the ray's bits.
    spokes: Vec<(u32, u64)>,
    /// Whether a slide may be one step long.
    pub(super) include_first_steps: bool,
}

/// Up to 64 of the sites on the rays of one origin, by their indices among the sites of all rays.
pub(super) struct Fan {
    pub(super) base: i32,
    pub(super) bits: u64,
    spokes: Range<u32>,
}

impl Fans {
    pub(super) fn new(space: Space, rays: Arc<Rays>, (least, most): (usize, usize)) -> Self {
        let mut spokes = Vec::new();
        let all = PerSite::new(space.len(), |site| {
            let mut fans = Vec::<Fan>::new();
            for &(start, end) in rays.bounds.at(site as i32) {
                let (start, end) = (start as usize, end as usize);
                let mut reach = start + least.max(1)..end.min(start + most + 1);
                while !reach.is_empty() {
                    if fans.last().is_none_or(|fan| reach.start >= fan.base as usize + 64) {
                        fans.push(Fan {
                            base: reach.start as i32,
                            bits: 0,
                            spokes: spokes.len() as u32..spokes.len() as u32,
                        });
                    }
                    let Some(fan) = fans.last_mut() else { break };
                    let base = fan.base as usize;
                    let bits = lowest(reach.end - base) & !lowest(reach.start - base);
                    spokes.push((rays.sites[start + 1], bits));
                    (fan.bits, fan.spokes.end, reach.start) = (fan.bits | bits, fan.spokes.end + 1, base + 64);
                }
            }
            fans
        });
        Self { rays, all, spokes, include_first_steps: least <= 1 }
    }

    /// The bits of those rays of a fan whose first steps are open.
    #[inline(always)]
    pub(super) fn open(&self, fan: &Fan, mut is_open: impl FnMut(u32) -> bool) -> u64 {
        let spokes = &self.spokes[fan.spokes.start as usize..fan.spokes.end as usize];
        spokes.iter().fold(0, |all, &(first, bits)| all | bits & u64::from(is_open(first)).wrapping_neg())
    }

    /// The path to a candidate of a lot, unless it is blocked. If so, others that are blocked too leave the lot.
    #[inline]
    pub(super) fn path(
        &self,
        ctx: &mut Ctx,
        lot: usize,
        from: i32,
        choice: i32,
        open: &Sieve,
        passable: &Sieve,
    ) -> Option<&[u32]> {
        let &(start, end) = self.rays.bounds.at(from).iter().find(|bounds| choice < bounds.1 as i32)?;
        let (path, mut known) = (&self.rays.sites[start as usize..=choice as usize], NO_WORD);
        let Some(before) = path[1..path.len() - 1].iter().position(|&site| !has(ctx, passable, &mut known, site))
        else {
            return Some(path);
        };
        let Lot { base, .. } = ctx.list.lots[lot];
        let below = |index: u32| lowest((index as i32 - base).max(0) as usize);
        let mut kept = below(start + before as u32 + 2) | !below(end);
        if let Some(fan) = self.all.at(from).iter().find(|fan| fan.base == base).filter(|_| before == 0) {
            known = NO_WORD;
            kept &= self.open(fan, |site| has(ctx, open, &mut known, site));
        }
        ctx.list.lots[lot].bits &= kept;
        None
    }
}

const NO_WORD: (u32, u64) = (u32::MAX, 0);

/// Whether a sieve has a site. `known` is the word that was last worked out, with its index.
#[inline(always)]
fn has(ctx: &mut Ctx, sieve: &Sieve, known: &mut (u32, u64), site: u32) -> bool {
    if known.0 != site / 64 {
        *known = (site / 64, sieve.word(ctx, site as usize / 64));
    }
    known.1 >> (site % 64) & 1 != 0
}
