//! Keeps the groups of a player's pieces up to date during random play, rather than flooding one after each move.
//!
//! What is kept is no part of the state. It is checked against the bitsets whenever it is asked, and given up for the
//! rest of a playout once a piece has left its site.

use super::Pass;
use crate::ludemes::movement::paths::PerSite;
use crate::prelude::*;
use crate::site_set::has_bit;

/// The groups of one owner's pieces, as a forest with a tree for each.
#[derive(Default)]
pub(crate) struct Forest {
    /// The sites that have been joined. It is empty before the first question.
    members: Vec<u64>,
    parents: Vec<u32>,
    /// For a root, the regions that its group touches.
    touched: Vec<u32>,
    is_given_up: bool,
}

impl Forest {
    /// Readies it for another playout.
    pub(crate) fn clear(&mut self) {
        self.members.clear();
        self.is_given_up = false;
    }

    #[inline(always)]
    fn root(&mut self, mut site: u32) -> u32 {
        while self.parents[site as usize] != site {
            let above = self.parents[self.parents[site as usize] as usize];
            (self.parents[site as usize], site) = (above, above);
        }
        site
    }
}

/// How many forests the rules so far have asked for.
#[derive(Default)]
struct Forests(usize);

/// The question which of some fixed regions a group touches.
pub(crate) struct Joiner {
    space: Space,
    /// The neighbours of each site, as words of a set with their indices.
    neighbours: PerSite<(u32, u64)>,
    /// For each list of regions, and each site, the regions that it is in.
    regions: Vec<Box<[u32]>>,
    /// The forest of the owner 0, after which come those of the others.
    first_forest: usize,
}

impl Joiner {
    /// It takes links that go both ways, and lists of a few regions that are known before play.
    pub(crate) fn new(b: &mut Builder, space: Space, directions: &[Direction], lists: &[Vec<Region>]) -> Option<Self> {
        let owners = b.players() + 2;
        let per_site =
            64 + 8 * (space.words().len() + directions.len() + owners + lists.iter().map(Vec::len).sum::<usize>());
        b.game.affords(space.len() * per_site).then_some(())?;
        let board = b.board();
        let around = |site| directions.iter().flat_map(move |&way| board.steps(space.site_type, site, way));
        let sets: Vec<SiteSet> =
            (0..space.len() as u32).map(|site| around(site).map(|&to| to as i32).collect()).collect();
        let is_mutual = (0..).zip(&sets).all(|(site, set)| set.iter().all(|other| sets[other as usize].contains(site)));
        let memberships = |regions: &Vec<Region>| {
            let fixed = regions.iter().map(Region::fixed).collect::<Option<Vec<_>>>().filter(|all| all.len() <= 32)?;
            let of_site = |site| fixed.iter().fold(0, |bits, region| bits << 1 | u32::from(region.contains(site)));
            Some((0..space.len() as i32).map(of_site).collect())
        };
        let regions = lists.iter().map(memberships).collect::<Option<_>>().filter(|_| is_mutual)?;
        let is_on = b.game.passes.has(Pass::Joining);
        let Forests(count) = b.shared();
        let first_forest = std::mem::replace(count, *count + owners);
        let neighbours = PerSite::new(space.len(), |site| sets[site as usize].patches());
        is_on.then_some(Self { space, neighbours, regions, first_forest })
    }

    /// How many regions of a list the group on a site of the board touches, if that is known. `who` owns its piece.
    #[inline]
    pub(crate) fn touched(&self, ctx: &mut Ctx, site: i32, who: i32, list: usize) -> Option<i32> {
        let (forests, index) = (&mut ctx.memo.as_mut()?.forests, self.first_forest + who as usize);
        if forests.len() <= index {
            forests.resize_with(index + 1, Forest::default);
        }
        let (forest, regions) = (&mut forests[index], self.regions.get(list)?);
        if forest.members.is_empty() {
            forest.members.resize(self.space.len().div_ceil(64), 0);
            forest.parents.resize(self.space.len(), 0);
            forest.touched.resize(self.space.len(), 0);
        }
        let owned = ctx.state.pieces.owned_by(self.space, who);
        for (word, &owned) in owned[..owned.len().min(forest.members.len())].iter().enumerate() {
            let known = forest.members[word];
            if owned != known {
                forest.is_given_up |= known & !owned != 0;
                self.join_all(forest, word, owned & !known, regions);
            }
        }
        if forest.is_given_up {
            return None;
        }
        let root = has_bit(&forest.members, site).then(|| forest.root(site as u32))?;
        Some(forest.touched[root as usize].count_ones() as i32)
    }

    /// Joins some sites of a word, as far as they are on the board.
    #[inline(always)]
    fn join_all(&self, forest: &mut Forest, word: usize, mut sites: u64, regions: &[u32]) {
        while sites != 0 && !forest.is_given_up {
            let site = 64 * word as u32 + sites.trailing_zeros();
            sites &= sites - 1;
            let Some(&(mut touched)) = regions.get(site as usize) else { return };
            let mut root = site;
            forest.parents[site as usize] = site;
            for &(index, bits) in self.neighbours.at(site as i32) {
                let mut rest = bits & forest.members[index as usize];
                while rest != 0 {
                    let other = forest.root(64 * index + rest.trailing_zeros());
                    forest.parents[root as usize] = other;
                    (root, touched, rest) = (other, touched | forest.touched[other as usize], rest & (rest - 1));
                }
            }
            forest.touched[root as usize] = touched;
            forest.members[word] |= 1 << (site % 64);
        }
    }
}
