//! Flood fills of a fixed width, for the conditions that connection games test after every move.

use crate::prelude::*;

/// Calls `$build::<WORDS>` with the fewest words, of a few sizes, that hold a space. Large boards get `None`.
macro_rules! sized_for {
    ($space:expr, $build:ident($($argument:expr),*)) => {
        match $space.len().div_ceil(64) {
            0..=1 => Some($build::<1>($($argument),*)),
            2 => Some($build::<2>($($argument),*)),
            3 => Some($build::<3>($($argument),*)),
            4..=6 => Some($build::<6>($($argument),*)),
            _ => None,
        }
    };
}
pub(super) use sized_for;

/// The first `WORDS` words of a set.
#[inline]
pub(super) fn words_of<const WORDS: usize>(words: &[u64]) -> [u64; WORDS] {
    std::array::from_fn(|index| words.get(index).copied().unwrap_or(0))
}

/// The neighbours of each site as a mask of fixed size, so that a flood runs in registers.
pub(super) struct Neighbours<const WORDS: usize>(Box<[[u64; WORDS]]>);

impl<const WORDS: usize> Neighbours<WORDS> {
    pub(super) fn new(board: &Topology, space: Space, directions: &[Direction]) -> Self {
        let mask = |site| {
            let steps = directions.iter().flat_map(|&direction| board.steps(space.site_type, site, direction));
            words_of(steps.map(|&next| next as i32).collect::<SiteSet>().words())
        };
        Self((0..space.len() as u32).map(mask).collect())
    }

    /// `start`, a site of the board, and all that is linked to it `through` some sites.
    ///
    /// It stops early once it has entered a site of `goal`, and tells whether it has.
    #[inline]
    pub(super) fn flood(&self, start: usize, through: [u64; WORDS], goal: [u64; WORDS]) -> ([u64; WORDS], bool) {
        let only = |site: usize, index: usize| u64::from(site / 64 == index) << (site % 64);
        let mut reached: [u64; WORDS] = std::array::from_fn(|index| only(start, index));
        let (mut frontier, mut site) = (reached, start);
        while let Some(neighbours) = self.0.get(site) {
            let (mut lowest, mut arrived) = (usize::MAX, 0);
            for index in (0..WORDS).rev() {
                let entered = neighbours[index] & through[index] & !reached[index];
                reached[index] |= entered;
                arrived |= entered & goal[index];
                frontier[index] = frontier[index] & !only(site, index) | entered;
                let first = index * 64 + frontier[index].trailing_zeros() as usize;
                lowest = std::hint::select_unpredictable(frontier[index] != 0, first, lowest);
            }
            if arrived != 0 {
                return (reached, true);
            }
            site = lowest;
        }
        (reached, false)
    }
}
