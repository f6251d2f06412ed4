//! The lines that a player can still complete.

use super::{MAJOR, Sheet, TermList};
use crate::eval::prelude::*;
use crate::{Game, State};

/// The straight runs of one length on the board.
pub(super) struct Lines {
    length: usize,
    /// For each site, the runs through it.
    through: Vec<Vec<u32>>,
    runs: usize,
    /// The first of the terms for the runs that hold 1, 2, … of a player's pieces and nothing else.
    open: usize,
    /// The first of three terms for runs that lack one piece, and then of three for those that lack two.
    threats: usize,
}

/// What lies on each run.
pub(super) struct Tallies(Vec<Tally>);

/// All of a run's pieces are on one side exactly if the square of the sum is the count times the sum of the squares.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: i32,
    sum: i32,
    squares: i32,
}

impl Lines {
    pub(super) fn new(game: &Game, (length, direction): (usize, Direction), terms: &mut TermList) -> Option<Self> {
        let (board, site_type) = (&game.equipment.board, game.equipment.default_type);
        let radials = (0..board.count(site_type) as u32).flat_map(|site| board.radials(site_type, site, direction));
        let mut runs = Vec::from_iter(radials.filter_map(|radial| Some(radial.sites.get(..length)?.to_vec())));
        runs.iter_mut().for_each(|run| run.sort_unstable());
        runs.sort_unstable();
        runs.dedup();
        runs.first()?;
        let mut through = vec![Vec::new(); board.count(site_type)];
        (0..).zip(&runs).for_each(|(index, run)| run.iter().for_each(|&site| through[site as usize].push(index)));
        let open = terms.0.len();
        (1..=length).for_each(|filled| _ = terms.add(format!("open lines with {filled} of {length}"), MAJOR));
        let threats = terms.0.len();
        for filled in [length - 1, length - 2] {
            for how_many in ["a line to move with", "several lines to move with", "several lines with"] {
                terms.add(format!("{how_many} {filled} of {length}"), MAJOR);
            }
        }
        Some(Self { length, through, runs: runs.len(), open, threats })
    }

    pub(super) fn tallies(&self) -> Tallies {
        Tallies(vec![Tally::default(); self.runs])
    }

    /// Follows a site from one side to another.
    #[inline]
    pub(super) fn change(&self, site: usize, sides: [u8; 2], tallies: &mut Tallies, sheet: &mut Sheet) {
        let ([was, is], players) = (sides.map(i32::from), (sheet.numbers.len() / sheet.terms) as i32);
        let mut enter = |Tally { count, sum, squares }: Tally, times: f32| {
            if count > 0 && sum * sum == count * squares && sum <= count * players {
                sheet.of((sum / count) as usize)[self.open + count as usize - 1] += times;
            }
        };
        for &run in self.through.get(site).into_iter().flatten() {
            let tally = &mut tallies.0[run as usize];
            enter(*tally, -1.0);
            tally.count += i32::from(is != 0) - i32::from(was != 0);
            tally.sum += is - was;
            tally.squares += is * is - was * was;
            enter(*tally, 1.0);
        }
    }

    /// One line that is nearly complete matters to the mover. It takes several to matter to a player who has to wait.
    #[inline]
    pub(super) fn measure_threats(&self, game: &Game, state: &State, sheet: &mut Sheet) {
        for player in 1..=game.players {
            let (row, is_mover) = (sheet.of(player), usize::from(state.turn.mover) == player);
            for lacking in 1..self.length.min(3) {
                let lines = row[self.open + self.length - lacking - 1];
                let threats = [is_mover && lines > 0.0, is_mover && lines > 1.0, lines > 1.0].map(f32::from);
                row[self.threats + 3 * (lacking - 1)..][..3].copy_from_slice(&threats);
            }
        }
    }
}
