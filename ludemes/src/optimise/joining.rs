//! Keeps the groups of a player's pieces up to date during random play, rather than flooding one after each move.
//!
//! What is kept is no part of the state. It is checked against the bitsets whenever it is asked, and given up for the
//! rest of a playout once a piece has left its site.

use super::Pass;
use crate::ludemes::movement::paths::PerSite;
use crate::prelude::*;
use crate::site_set::{Bits, has_bit};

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

    #[inline]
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
    board: SiteSet,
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
        let board = b.board();
        let around = |site| directions.iter().flat_map(move |&way| board.steps(space.site_type, site, way));
        let sets: Vec<SiteSet> = (0..space.len() as u32).map(|site| around(site).map(|&to| to as i32).collect()).collect();
        let is_mutual = (0..).zip(&sets).all(|(site, set)| set.iter().all(|other| sets[other as usize].contains(site)));
        let memberships = |regions: &Vec<Region>| {
            let fixed = regions.iter().map(Region::fixed).collect::<Option<Vec<_>>>().filter(|all| all.len() <= 32)?;
            let of_site = |site| fixed.iter().fold(0, |bits, region| bits << 1 | u32::from(region.contains(site)));
            Some((0..space.len() as i32).map(of_site).collect())
        };
        let regions = lists.iter().map(memberships).collect::<Option<_>>().filter(|_| is_mutual)?;
        let (owners, is_on) = (b.players() + 2, b.game.passes.has(Pass::Joining));
        let Forests(count) = b.shared();
        let first_forest = std::mem::replace(count, *count + owners);
        let neighbours = PerSite::new(space.len(), |site| sets[site as usize].patches());
        is_on.then(|| Self { space, board: space.board_sites(), neighbours, regions, first_forest })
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
            forest.members.resize(self.board.words().len(), 0);
            forest.parents.resize(self.space.len(), 0);
            forest.touched.resize(self.space.len(), 0);
        }
        let owned = ctx.state.pieces.owned_by(self.space, who);
        for (word, (owned, board)) in owned.iter().zip(self.board.words()).enumerate() {
            forest.is_given_up |= forest.members[word] & !owned != 0;
            if forest.is_given_up {
                return None;
            }
            for bit in Bits::new(&[owned & board & !forest.members[word]]) {
                self.join(forest, word as u32 * 64 + bit as u32, regions);
            }
        }
        let root = has_bit(&forest.members, site).then(|| forest.root(site as u32))?;
        Some(forest.touched[root as usize].count_ones() as i32)
    }

    #[inline]
    fn join(&self, forest: &mut Forest, site: u32, regions: &[u32]) {
        let (mut root, mut touched) = (site, regions[site as usize]);
        forest.parents[site as usize] = site;
        for &(word, bits) in self.neighbours.at(site as i32) {
            for bit in Bits::new(&[bits & forest.members[word as usize]]) {
                let other = forest.root(word * 64 + bit as u32);
                forest.parents[root as usize] = other;
                (root, touched) = (other, touched | if other == root { 0 } else { forest.touched[other as usize] });
            }
        }
        forest.touched[root as usize] = touched;
        forest.members[site as usize / 64] |= 1 << (site % 64);
    }
}
