//! Rules most lines out with a few masks, before anything is walked.

use rustc_hash::FxHashMap;

use crate::prelude::*;

/// The longest stretch that is looked at. A longer line has such a stretch around each of its sites.
const LONGEST_WINDOW: i32 = 5;

/// On larger boards the table would cost more in cache misses than it saves.
const MOST_SITES: usize = 2048;

/// A stretch of sites, as masks of two words of a set. Sites in any further word are left out.
#[derive(Clone, Copy, Default)]
struct Window {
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
pub(super) struct Screen(Box<[Box<[Window]>]>);

#[derive(Default)]
struct Screens(FxHashMap<(SiteType, Direction, i32), Arc<Screen>>);

impl Screen {
    /// The screen for lines of a length, where one is of use. Rules that ask about the same lines share it.
    pub(super) fn shared(b: &mut Builder, space: Space, direction: Direction, length: i32) -> Option<Arc<Self>> {
        if length < 2 || space.len() > MOST_SITES {
            return None;
        }
        let length = length.min(LONGEST_WINDOW);
        let key = (space.site_type, direction, length);
        if let Some(known) = b.shared::<Screens>().0.get(&key) {
            return Some(Arc::clone(known));
        }
        let windows = |site| windows_through(b.board(), space, site, direction, length as usize);
        let screen = Arc::new(Self((0..space.len() as u32).map(windows).collect()));
        b.shared::<Screens>().0.insert(key, Arc::clone(&screen));
        Some(screen)
    }

    /// False only if `members` has no unbroken line through the site.
    #[inline]
    pub(super) fn passes(&self, site: i32, members: &[u64]) -> bool {
        let Some(windows) = self.0.get(site as usize) else { return false };
        windows.iter().any(|window| window.is_within(members))
    }
}

fn windows_through(board: &Topology, space: Space, site: u32, direction: Direction, length: usize) -> Box<[Window]> {
    let mut windows = Vec::new();
    for line in board.lines(space.site_type, site, direction) {
        let behind = line.opposite.unwrap_or_default().iter().take(length).skip(1).rev();
        let stretch: Vec<u32> = behind.chain(line.sites.iter().take(length)).copied().collect();
        windows.extend(stretch.windows(length).map(Window::new));
    }
    windows.into()
}
