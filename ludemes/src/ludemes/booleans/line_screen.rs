//! Rules most lines out with a few masks, before anything is walked.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::ludemes::movement::paths::PerSite;
use crate::optimise::Pass;
use crate::prelude::*;

/// The longest stretch that is looked at. A longer line has such a stretch around each of its sites.
const LONGEST_WINDOW: i32 = 5;

/// On larger boards the table would cost more in cache misses than it saves.
const MOST_SITES: usize = 2048;

/// A stretch of sites, as masks of two words of a set. Sites in any further word are left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    masks: [u64; 2],
    words: [u32; 2],
}

impl Window {
    fn new(sites: &[u32]) -> Self {
        let (set, mut window) = (SiteSet::from(sites), Self::default());
        for (part, (&mask, word)) in set.words().iter().zip(0..).filter(|(mask, _)| **mask != 0).take(2).enumerate() {
            (window.masks[part], window.words[part]) = (mask, word);
        }
        window
    }

    #[inline]
    fn is_within(&self, sites: &[u64]) -> bool {
        let missing = |part: usize| self.masks[part] & !sites.get(self.words[part] as usize).unwrap_or(&0);
        missing(0) | missing(1) == 0
    }
}

/// For each site, every straight stretch of some length that it is a part of.
pub(super) enum Screen {
    /// The stretches on a board of one word.
    Masks(PerSite<u64>),
    /// Stretches that are looked at only if the sites which they share, next to the one in question, are members.
    Bundles { stubs: PerSite<(Window, Range<u32>)>, windows: Box<[Window]> },
}

#[derive(Default)]
struct Screens(FxHashMap<(SiteType, Direction, i32), Arc<Screen>>);

impl Screen {
    /// The screen for lines of a length, where one is of use. Rules that ask about the same lines share it.
    pub(super) fn shared(b: &mut Builder, space: Space, direction: Direction, length: i32) -> Option<Arc<Self>> {
        if length < 2 || space.len() > MOST_SITES || !b.game.passes.has(Pass::Masking) {
            return None;
        }
        let length = length.min(LONGEST_WINDOW);
        let key = (space.site_type, direction, length);
        if let Some(known) = b.shared::<Screens>().0.get(&key) {
            return Some(Arc::clone(known));
        }
        b.game.affords(1000 * space.len()).then_some(())?;
        let screen = Arc::new(Self::new(b.board(), space, direction, length as usize));
        b.shared::<Screens>().0.insert(key, Arc::clone(&screen));
        Some(screen)
    }

    /// Whether the screen for lines of a length lets nothing else pass.
    pub(super) fn is_exact(space: Space, length: i32) -> bool {
        length <= LONGEST_WINDOW && space.len() <= 128
    }

    fn new(board: &Topology, space: Space, direction: Direction, length: usize) -> Self {
        let bundles = |site| bundles_through(board, space, site, direction, length);
        if space.len() <= 64 {
            let masks = |site| bundles(site).into_iter().flat_map(|(_, windows)| windows).map(|window| window.masks[0]);
            return Self::Masks(PerSite::new(space.len(), masks));
        }
        let mut all = Vec::new();
        let stubs = PerSite::new(space.len(), |site| {
            let mut store = |(stub, windows): (Window, Vec<Window>)| {
                let start = all.len() as u32;
                all.extend(windows);
                (stub, start..all.len() as u32)
            };
            bundles(site).into_iter().map(&mut store).collect::<Vec<_>>()
        });
        Self::Bundles { stubs, windows: all.into() }
    }

    /// False only if `members` has no unbroken line through the site.
    #[inline(always)]
    pub(super) fn passes(&self, site: i32, members: &[u64]) -> bool {
        match self {
            Self::Masks(masks) => {
                let others = !members.first().unwrap_or(&0);
                masks.at(site).iter().any(|mask| mask & others == 0)
            }
            Self::Bundles { stubs, windows } => stubs.at(site).iter().any(|(stub, own)| {
                stub.is_within(members)
                    && windows[own.start as usize..own.end as usize].iter().any(|window| window.is_within(members))
            }),
        }
    }
}

/// The windows through a site. Each reaches at least half its length along one arm of its line, and those are its stub.
fn bundles_through(
    board: &Topology,
    space: Space,
    site: u32,
    direction: Direction,
    length: usize,
) -> Vec<(Window, Vec<Window>)> {
    let (mut bundles, half) = (Vec::new(), length / 2);
    for line in board.lines(space.site_type, site, direction) {
        let behind = line.opposite.unwrap_or_default().iter().take(length).skip(1).rev();
        let centre = behind.len();
        let stretch: Vec<u32> = behind.chain(line.sites.iter().take(length)).copied().collect();
        let (back, ahead) =
            stretch.windows(length).enumerate().partition::<Vec<_>, _>(|(start, _)| start + half <= centre);
        for (windows, stub) in [(back, centre.saturating_sub(half)), (ahead, centre + 1)] {
            if !windows.is_empty() {
                let windows = windows.into_iter().map(|(_, sites)| Window::new(sites)).collect();
                bundles.push((Window::new(&stretch[stub..stub + half]), windows));
            }
        }
    }
    bundles
}
