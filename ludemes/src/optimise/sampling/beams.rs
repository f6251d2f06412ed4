//! Finds exactly where pieces can slide on a small board, a whole ray at a time.
//!
//! On the usual boards the numbers of a ray's sites only rise or only fall. The first site that blocks it is then the
//! lowest or the highest bit of a mask.

use super::lots::{Take, Words};
use crate::ludemes::movement::paths::{PerSite, Rays};
use crate::prelude::*;

pub(super) struct Beams {
    rays: Arc<Rays>,
    /// The rays of each site without the site itself: those on which the numbers rise, and those on which they fall.
    rising: PerSite<u128>,
    falling: PerSite<u128>,
    /// The first steps from each site.
    first: Box<[u128]>,
    /// For each origin and destination, where their ray begins among those of the origin, and their distance.
    paths: Box<[(u8, u8)]>,
}

impl Beams {
    /// It takes a board of at most 128 sites, whose rays from one site are apart and each in order.
    pub(super) fn new(space: Space, rays: &Arc<Rays>) -> Option<Self> {
        let mask = |sites: &[u32]| sites.iter().fold(0, |mask: u128, &site| mask | 1 << site);
        let is_fit = |site| {
            let all = rays.from(site).fold(0, |all, ray| all | mask(&ray[1..]));
            rays.from(site).all(|ray| ray.is_sorted_by(|a, b| a < b) || ray.is_sorted_by(|a, b| a > b))
                && all.count_ones() as usize == rays.from(site).map(|ray| ray.len() - 1).sum()
        };
        if space.len() > 128 || !(0..space.len() as i32).all(is_fit) {
            return None;
        }
        let sorted = |rises: bool| {
            let is_wanted = move |ray: &&[u32]| ray.len() > 1 && (ray[0] < ray[1]) == rises;
            PerSite::new(space.len(), |site| rays.from(site as i32).filter(is_wanted).map(|ray| mask(&ray[1..])))
        };
        let mut paths = vec![(0, 0); space.len() * space.len()];
        for (from, own) in (0..).zip(paths.chunks_mut(space.len().max(1))) {
            let mut start = 0;
            for ray in rays.from(from) {
                let begins = u8::try_from(start).ok()?;
                (0..).zip(ray).for_each(|(distance, &to)| own[to as usize] = (begins, distance));
                start += ray.len();
            }
        }
        let first = |site| rays.from(site).fold(0, |all, ray| all | mask(&ray[1..ray.len().min(2)]));
        let first = (0..space.len() as i32).map(first).collect();
        Some(Self { rays: Arc::clone(rays), rising: sorted(true), falling: sorted(false), first, paths: paths.into() })
    }

    /// Hands over the `open` sites that some origins reach over `passable` ones. A choice is a destination.
    #[inline(always)]
    pub(super) fn deal<W: Words, T: Take>(&self, ctx: &mut Ctx, taker: T, origins: &W, open: &W, passable: &W) -> bool {
        let is_narrow = open.words().len() == 1;
        let wide = |sites: &W| u128::from(sites.word(0)) | if is_narrow { 0 } else { u128::from(sites.word(1)) << 64 };
        let (open, blocking) = (wide(open), !wide(passable));
        if T::IS_HASTY {
            return origins.any(|from| self.first.get(from as usize).is_some_and(|first| first & open != 0));
        }
        origins.each(|from| {
            let reach =
                if is_narrow { self.narrow_reach(from, blocking as u64).into() } else { self.reach(from, blocking) };
            taker.choices(ctx, from, 0, (reach & open) as u64);
            taker.choices(ctx, from, 64, ((reach & open) >> 64) as u64);
        });
        false
    }

    /// The sites of each ray up to the first that is `blocking`.
    #[inline(always)]
    fn reach(&self, from: i32, blocking: u128) -> u128 {
        let up = self
            .rising
            .at(from)
            .iter()
            .fold(0, |all, ray| all | ray & (ray & blocking ^ (ray & blocking).wrapping_sub(1)));
        self.falling.at(from).iter().fold(up, |all, ray| all | ray & !0 << (ray & blocking | 1).ilog2())
    }

    /// [`Self::reach`] within one word.
    #[inline(always)]
    fn narrow_reach(&self, from: i32, blocking: u64) -> u64 {
        let rays = |rays: &'_ PerSite<u128>, below: fn(u64) -> u64| {
            rays.at(from).iter().fold(0, |all, &ray| all | ray as u64 & below(ray as u64 & blocking))
        };
        rays(&self.rising, |blockers| blockers ^ blockers.wrapping_sub(1))
            | rays(&self.falling, |blockers| !0 << (blockers | 1).ilog2())
    }

    /// The sites from an origin to one of its destinations.
    #[inline]
    pub(super) fn path(&self, from: i32, to: i32) -> Option<&[u32]> {
        let (start, distance) = *self.paths.get(from as usize * self.first.len() + to as usize)?;
        let start = self.rays.bounds.at(from).first()?.0 as usize + usize::from(start);
        self.rays.sites.get(start..=start + usize::from(distance))
    }
}
