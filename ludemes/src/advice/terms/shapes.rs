//! How a player's pieces hang together.

use std::collections::VecDeque;

use super::{MAJOR, NOBODY, Sheet, TermList};
use crate::Game;
use crate::eval::prelude::*;

pub(super) struct Shapes {
    /// For each site, the adjacent ones.
    neighbours: Vec<Vec<u32>>,
    /// The first of: a player's pieces next to their own, and next to empty sites.
    contacts: usize,
    /// The first of: the number of groups, the share of the largest, and how far the pieces are spread.
    groups: Option<usize>,
    /// The first of a term for each connection, which counts the sites that are missing.
    gaps: usize,
}

#[derive(Default)]
pub(super) struct Scratch {
    steps: Vec<u32>,
    frontier: VecDeque<u32>,
}

impl Shapes {
    pub(super) fn new(game: &Game, terms: &mut TermList) -> Self {
        let (board, site_type, objectives) =
            (&game.equipment.board, game.equipment.default_type, &game.advice.objectives);
        let neighbours =
            (0..board.count(site_type) as u32).map(|site| board.neighbours(site_type, site, Relation::Adjacent));
        let contacts = terms.add("contacts with own pieces", MAJOR / 2.0);
        terms.add("contacts with empty sites", MAJOR / 2.0);
        let groups = objectives.counts_groups.then(|| {
            let first = terms.add("groups", MAJOR);
            terms.add("share of the largest group", MAJOR);
            terms.add("spread", MAJOR);
            first
        });
        let gaps = terms.0.len();
        (1..=objectives.connections.len()).for_each(|nth| _ = terms.add(format!("gaps in connection {nth}"), MAJOR));
        Self { neighbours: neighbours.map(Vec::from).collect(), contacts, groups, gaps }
    }

    /// Follows a site from one side to another.
    #[inline]
    pub(super) fn change(&self, site: usize, [was, is]: [u8; 2], sides: &[u8], sheet: &mut Sheet) {
        let is_player = |side: u8| side != 0 && side != NOBODY;
        for (side, times) in [(was, -1.0), (is, 1.0)] {
            let around = self.neighbours.get(site).into_iter().flatten().map(|&next| sides[next as usize]);
            if side == 0 {
                around.filter(|&other| is_player(other)).for_each(|it| sheet.of(it.into())[self.contacts + 1] += times);
            } else if is_player(side) {
                let count = |(own, empty), other| (own + u8::from(other == side), empty + u8::from(other == 0));
                let (own, empty): (u8, u8) = around.take(u8::MAX.into()).fold((0, 0), count);
                let row = sheet.of(side.into());
                row[self.contacts] += times * f32::from(own);
                row[self.contacts + 1] += times * f32::from(empty);
            }
        }
    }

    #[inline]
    pub(super) fn measure(&self, game: &Game, sides: &[u8], scratch: &mut Scratch, sheet: &mut Sheet) {
        let sides = &sides[..self.neighbours.len()];
        for player in 1..=game.players {
            if let Some(first) = self.groups {
                sheet.of(player)[first..][..3].copy_from_slice(&self.groups(game, sides, player as u8, scratch));
            }
            for (nth, by_owner) in game.advice.objectives.connections.iter().enumerate() {
                let regions = by_owner.get(player).unwrap_or(&by_owner[0]);
                sheet.of(player)[self.gaps + nth] = self.gaps(regions, sides, player as u8, scratch);
            }
        }
    }

    fn groups(&self, game: &Game, sides: &[u8], player: u8, scratch: &mut Scratch) -> [f32; 3] {
        let Scratch { steps: seen, frontier } = scratch;
        let (mut groups, mut largest, mut pieces, mut sums) = (0.0, 0.0, 0.0, [0.0; 3]);
        seen.clear();
        seen.extend(sides.iter().map(|&side| u32::from(side != player)));
        for seed in 0..sides.len() {
            if std::mem::replace(&mut seen[seed], 1) != 0 {
                continue;
            }
            let before = pieces;
            frontier.push_back(seed as u32);
            while let Some(site) = frontier.pop_back() {
                let at = game.equipment.board.centre(game.equipment.default_type, site);
                (pieces, sums) = (pieces + 1.0, [sums[0] + at.x, sums[1] + at.y, sums[2] + at.x * at.x + at.y * at.y]);
                let around = self.neighbours[site as usize].iter();
                frontier.extend(around.filter(|&&next| std::mem::replace(&mut seen[next as usize], 1) == 0));
            }
            (groups, largest) = (groups + 1.0, f64::max(largest, pieces - before));
        }
        let [x, y, squares] = sums.map(|sum| sum / f64::max(pieces, 1.0));
        [groups, largest / pieces.max(1.0), (squares - x * x - y * y).max(0.0).sqrt()].map(|number| number as f32)
    }

    /// The fewest empty sites that link the first of some regions to the furthest of the others.
    fn gaps(&self, regions: &[SiteSet], sides: &[u8], player: u8, Scratch { steps, frontier }: &mut Scratch) -> f32 {
        let Some((first, others)) = regions.split_first() else { return 0.0 };
        let blocked = (sides.len() as f32).sqrt() as u32 * 2;
        steps.clear();
        steps.resize(sides.len(), blocked);
        let reach = |site: u32, before: u32, steps: &mut [u32], frontier: &mut VecDeque<u32>| {
            let Some(&side) = sides.get(site as usize).filter(|&&side| side == player || side == 0) else { return };
            if before + u32::from(side == 0) < steps[site as usize] {
                steps[site as usize] = before + u32::from(side == 0);
                if side == 0 { frontier.push_back(site) } else { frontier.push_front(site) }
            }
        };
        first.iter().for_each(|site| reach(site as u32, 0, steps, frontier));
        while let Some(site) = frontier.pop_front() {
            let before = steps[site as usize];
            self.neighbours[site as usize].iter().for_each(|&next| reach(next, before, steps, frontier));
        }
        let gap = |region: &SiteSet| region.iter().filter_map(|site| steps.get(site as usize).copied()).min();
        others.iter().filter_map(gap).max().unwrap_or(0) as f32
    }
}
