//! Rules most lines out with a few masks, before anything is walked.

use std::ops::Range;
use std::sync::OnceLock;

use ludii_engine::ir::Table;
use ludii_engine::passes::Pass;
use rustc_hash::FxHashMap;

use crate::ludemes::movement::paths::PerSite;
use crate::prelude::*;

/// The longest stretch that is looked at. A longer line has such a stretch around each of its sites.
const LONGEST_WINDOW: i32 = 5;

/// On larger boards the table would cost more in cache misses than it saves.
const MOST_SITES: usize = 2048;

/// With more stretches through a site than this, a loop over them is better than code for each.
const MOST_INLINED_WINDOWS: usize = 16;

/// The most lines through a site, and words of a set, for which the members in each line are counted.
const MOST_COUNTED: usize = 6;
const WIDEST_COUNTED: usize = 6;

/// A mask that is no stretch.
const PADDING: u64 = u64::MAX;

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
enum Stretches {
    /// The stretches on a board of one word. Every site has equally many, filled up with `PADDING`.
    Masks { masks: Box<[u64]>, each: usize },
    /// Stretches that are looked at only if the sites which they share, next to the one in question, are members.
    Bundles { stubs: PerSite<(Window, Range<u32>)>, windows: Box<[Window]> },
}

/// The quick test for lines of one length, which nearly every move of a game of lines fails.
pub(super) struct Screen {
    space: Space,
    direction: Direction,
    length: i32,
    stretches: OnceLock<Option<Arc<Stretches>>>,
    /// Those at any distance, and those that are near.
    companions: [OnceLock<Option<Vec<Arc<Table>>>>; 2],
}

impl Screen {
    /// The screen for lines of a length, where one is of use. Rules that ask about the same lines share it.
    pub(super) fn shared(b: &mut Builder, space: Space, direction: Direction, length: i32) -> Option<Arc<Self>> {
        if length < 2 || space.len() > MOST_SITES || !b.game.passes.has(Pass::Masking) {
            return None;
        }
        let entry =
            b.shared::<FxHashMap<(SiteType, Direction, i32), Arc<Self>>>().entry((space.site_type, direction, length));
        Some(Arc::clone(entry.or_insert_with(|| {
            Arc::new(Self { space, direction, length, stretches: OnceLock::new(), companions: Default::default() })
        })))
    }

    /// Whether it lets nothing but lines pass.
    pub(super) fn is_exact(&self) -> bool {
        self.length <= LONGEST_WINDOW && self.space.len() <= 128
    }

    /// False only if `members` has no unbroken line through a site. It is `None` if the game cannot afford the table.
    pub(super) fn passes(&self, c: &Code, site: Value, members: Value) -> Option<Value> {
        let (board, length) = (&c.game.equipment.board, self.length.min(LONGEST_WINDOW) as usize);
        let tabulate = || Arc::new(Stretches::new(board, self.space, self.direction, length));
        let stretches =
            self.stretches.get_or_init(|| c.game.affords(1000 * self.space.len()).then(tabulate)).clone()?;
        if let Stretches::Masks { masks, each: each @ 1..=MOST_INLINED_WINDOWS } = &*stretches
            && c.inlines()
        {
            return Some(any_window(c, &Vec::from_iter(masks.chunks(*each)), site, members));
        }
        Some(c.and_then(self.is_crowded(c, site, members, true), || {
            c.intrinsic_on_sets("screen", Effects::Pure, ([site], &[members]), move |_, [site], members| {
                stretches.any_within(site, members)
            })
        }))
    }

    /// False only if no line through a site has enough members, near it or else anywhere. It takes no branch.
    pub(super) fn is_crowded(&self, c: &Code, site: Value, members: Value, is_near: bool) -> Value {
        let reach = if is_near { self.length as usize - 1 } else { usize::MAX };
        let tabulate =
            || c.game.affords(1000 * self.space.len()).then(|| self.companions(&c.game.equipment.board, reach))?;
        let is_worthwhile = c.inlines() && c.width() <= WIDEST_COUNTED;
        let Some(Some(lines)) = is_worthwhile.then(|| self.companions[usize::from(is_near)].get_or_init(tabulate))
        else {
            return true.into();
        };
        let most =
            lines.iter().fold(0.into(), |most: Value, line| c.max(most, c.count(c.and(c.lookup(line, site), members))));
        c.ge(most, self.length - 1)
    }

    /// For the first line through each site, the second and so on, its other sites. There are none if a line passes a site twice.
    fn companions(&self, board: &Topology, reach: usize) -> Option<Vec<Arc<Table>>> {
        let mut lines = Vec::new();
        for site in 0..self.space.len() {
            for (nth, line) in board.lines(self.space.site_type, site as u32, self.direction).enumerate() {
                let arms = [line.sites, line.opposite.unwrap_or_default()];
                let others = Vec::from_iter(arms.iter().flat_map(|arm| arm.iter().skip(1).take(reach)).copied());
                let set =
                    Some(SiteSet::from(&others[..])).filter(|set| set.len() == others.len() && nth < MOST_COUNTED)?;
                lines.resize_with(lines.len().max(nth + 1), || vec![SiteSet::new(); self.space.len()]);
                lines[nth][site] = set;
            }
        }
        Some(lines.into_iter().map(set_table).collect())
    }
}

/// [`Stretches::any_within`] without a branch, for the masks of each site.
fn any_window(c: &Code, masks: &[&[u64]], site: Value, members: Value) -> Value {
    let is_within = |index: usize| {
        let window = |own: &&[u64]| SiteSet::from_words(&[if own[index] == PADDING { own[0] } else { own[index] }]);
        c.is_empty(c.without(c.lookup(&set_table(masks.iter().map(window)), site), members))
    };
    let in_any = (0..).zip(masks).filter(|(_, own)| own[0] != PADDING).map(|(site, _)| site).collect();
    let is_found = (0..masks[0].len()).fold(false.into(), |any: Value, index| c.or(any, is_within(index)));
    c.and(is_found, c.contains(c.fixed(in_any), site))
}

impl Stretches {
    fn new(board: &Topology, space: Space, direction: Direction, length: usize) -> Self {
        let bundles = |site| bundles_through(board, space, site, direction, length);
        if space.len() <= 64 {
            let masks = |site| bundles(site).into_iter().flat_map(|(_, windows)| windows).map(|window| window.masks[0]);
            let lists = PerSite::new(space.len(), masks);
            let each = (0..space.len() as i32).map(|site| lists.at(site).len()).max().unwrap_or(0);
            let padded = |site| lists.at(site).iter().copied().chain(std::iter::repeat(PADDING)).take(each);
            return Self::Masks { masks: (0..space.len() as i32).flat_map(padded).collect(), each };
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

    #[inline(always)]
    fn any_within(&self, site: i32, members: &[u64]) -> bool {
        match self {
            Self::Masks { masks, each } => {
                let (own, others) =
                    (masks.get(site as u32 as usize * each..).and_then(|own| own.get(..*each)), !members[0]);
                own.unwrap_or(&[]).iter().find(|&&mask| mask & others == 0).is_some_and(|&mask| mask != PADDING)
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
