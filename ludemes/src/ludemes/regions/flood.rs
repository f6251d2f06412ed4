//! The flood fill, on bitsets of a few words that stay in registers.

use std::hint::select_unpredictable;

use super::site_table::SiteTable;
use crate::prelude::*;

/// The widths for which a flood is compiled. The last holds Go's board.
const WIDTHS: [usize; 4] = [1, 2, 3, MOST_WORDS];
const MOST_WORDS: usize = 6;

/// The most rotations that take a whole frontier a step further.
const ROTATIONS: usize = 8;

/// The neighbours of each site as a mask.
pub(crate) struct Neighbours {
    width: usize,
    masks: Box<[u64]>,
    /// On a regular board of one word: the sites that have a neighbour at some offset, and that offset.
    rotations: Option<[(u64, u32); ROTATIONS]>,
}

/// Evaluates an expression in which `$N` is the width of some [`Neighbours`].
macro_rules! for_width {
    ($neighbours:expr, $N:ident => $expression:expr) => {
        for_width!($neighbours, $N => $expression, 1 => 1, 2 => 2, 3 => 3, _ => MOST_WORDS)
    };
    ($neighbours:expr, $N:ident => $expression:expr, $($case:pat => $width:expr),*) => {
        match $neighbours.width {
            $($case => {
                const $N: usize = $width;
                $expression
            })*
        }
    };
}

impl Neighbours {
    /// It is `None` for a large board.
    pub(crate) fn new(board: &Topology, sites: usize, table: &SiteTable) -> Option<Self> {
        let width = WIDTHS.into_iter().find(|&width| sites <= 64 * width)?;
        let mask = |site| first_words::<MOST_WORDS>(table.entry(board, site).words()).into_iter().take(width);
        let masks: Box<[u64]> = (0..sites as i32).flat_map(mask).collect();
        Some(Self { width, rotations: (width == 1).then(|| rotations(&masks)).flatten(), masks })
    }

    /// `start` and all that is linked to it `through` some sites, or nothing if it is not on the board.
    #[inline(always)]
    pub(crate) fn group(&self, start: i32, through: &[u64]) -> SiteSet {
        for_width!(self, N => SiteSet::from_words(&self.flood::<N>(start, first_words(through), [0; N]).0))
    }

    /// Whether that group is next to a site of a set, whose words `goal` gives.
    #[inline(always)]
    pub(crate) fn reaches(&self, start: i32, through: &[u64], goal: impl Fn(usize) -> u64) -> bool {
        for_width!(self, N => self.flood::<N>(start, first_words(through), std::array::from_fn(goal)).1)
    }

    /// Whether each of some sites [reaches](Self::reaches) a goal, which is a part of `through`.
    #[inline(always)]
    pub(crate) fn all_reach(&self, starts: &[u64], through: &[u64], goal: &[u64]) -> bool {
        for_width!(self, N => self.flood_all::<N>(first_words(starts), first_words(through), first_words(goal)))
    }

    #[inline(always)]
    fn flood_all<const N: usize>(&self, mut starts: [u64; N], through: [u64; N], mut goal: [u64; N]) -> bool {
        loop {
            let start = lowest(starts);
            if start == usize::MAX {
                return true;
            }
            let (reached, has_arrived) = self.flood(start as i32, through, goal);
            if !has_arrived {
                return false;
            }
            // What lies around a site that is no member need not be linked to the goal, or to each other.
            let is_member = through[start / 64] >> (start % 64) & 1 != 0;
            let (own, linked) = (only::<N>(start), select_unpredictable(is_member, u64::MAX, 0));
            for index in 0..N {
                goal[index] |= reached[index] & linked;
                starts[index] &= !(goal[index] | own[index]);
            }
        }
    }

    /// What it has reached, and whether it has stopped next to the goal.
    ///
    /// It takes the lowest site first, which heads for the rim, or else the whole frontier at once.
    #[inline(always)]
    fn flood<const N: usize>(&self, start: i32, through: [u64; N], goal: [u64; N]) -> ([u64; N], bool) {
        let start = start as u32 as usize;
        let masks = self.masks.as_chunks::<N>().0;
        let mut reached: [u64; N] = if start < masks.len() { only(start) } else { [0; N] };
        let (mut frontier, mut site) = (reached, start);
        while let Some(&mask) = masks.get(site) {
            let (taken, next) = match &self.rotations {
                Some(rotations) if N == 1 => {
                    let rotated = rotations.iter().map(|&(sources, by)| (frontier[0] & sources).rotate_left(by));
                    (frontier, [rotated.fold(0, |union, sites| union | sites); N])
                }
                _ => (only(site), mask),
            };
            if (0..N).fold(0, |met, index| met | next[index] & goal[index]) != 0 {
                return (reached, true);
            }
            for index in 0..N {
                let entered = next[index] & through[index] & !reached[index];
                reached[index] |= entered;
                frontier[index] = frontier[index] & !taken[index] | entered;
            }
            site = lowest(frontier);
        }
        (reached, false)
    }
}

#[inline(always)]
fn only<const N: usize>(site: usize) -> [u64; N] {
    std::array::from_fn(|index| u64::from(site / 64 == index) << (site % 64))
}

/// The lowest site of a set, or `usize::MAX`.
#[inline(always)]
fn lowest<const N: usize>(sites: [u64; N]) -> usize {
    (0..N).rfold(usize::MAX, |lowest, index| {
        select_unpredictable(sites[index] != 0, index * 64 + sites[index].trailing_zeros() as usize, lowest)
    })
}

/// A word of a set.
#[inline(always)]
pub(crate) fn word(words: &[u64], index: usize) -> u64 {
    words.get(index).copied().unwrap_or(0)
}

#[inline(always)]
fn first_words<const N: usize>(words: &[u64]) -> [u64; N] {
    std::array::from_fn(|index| word(words, index))
}

fn rotations(masks: &[u64]) -> Option<[(u64, u32); ROTATIONS]> {
    let sources =
        |by: u32| (0..).zip(masks).fold(0, |sources, (site, mask)| sources | mask.rotate_right(by) & 1 << site);
    let mut used = (0..64).map(|by| (sources(by), by)).filter(|&(sources, _)| sources != 0);
    let rotations = std::array::from_fn(|_| used.next().unwrap_or_default());
    used.next().is_none().then_some(rotations)
}

#[cfg(test)]
mod tests {
    use super::super::square;

    /// A pawn of the first player on three sites in five, and one of the second on the others, but for a few.
    fn crowded(size: usize) -> crate::testing::Table {
        let sites = |residues: std::ops::Range<usize>| {
            let picked = (1..size * size).filter(|site| residues.contains(&(site * site * 7 % 101 % 20)));
            picked.map(|site| format!(" {site}")).collect::<String>()
        };
        square(size, &format!(r#"(place "Pawn1" {{0{}}}) (place "Pawn2" {{{}}})"#, sites(0..12), sites(12..19)))
    }

    #[test]
    fn a_flood_of_any_width_finds_what_a_search_by_rule_finds() {
        for size in [8, 11, 13, 19, 21] {
            let (table, seeds) = (crowded(size), "from:(intersection (sites Occupied by:P1) (sites Column 3))");
            let flooded = table.sites(&format!("(sites Group {seeds} Orthogonal)"));
            assert!(flooded.len() > size);
            assert_eq!(flooded, table.sites(&format!("(sites Group {seeds} Orthogonal if:(= (who at:(to)) 1))")));
        }
    }

    #[test]
    fn a_count_that_stops_early_compares_as_the_whole_count_does() {
        for size in [8, 19, 21] {
            let table = crowded(size);
            let breathing = |liberties| table.sites(&format!("(forEach (sites Board) if:(> {liberties} 0))"));
            let stopped = breathing("(count Liberties at:(site) Orthogonal)");
            assert!(!stopped.is_empty() && stopped.len() < table.sites("(sites Occupied by:All)").len());
            assert_eq!(stopped, breathing("(abs (count Liberties at:(site) Orthogonal))"));
            let groups = "(count Groups Orthogonal if:(= (who at:(to)) 2))";
            let count = table.int(groups);
            let is_equal = [1, count - 1, count, count + 1].map(|other| table.holds(&format!("(= {other} {groups})")));
            assert_eq!(is_equal, [false, false, true, false]);
        }
    }
}
