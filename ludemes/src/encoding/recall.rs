//! What a player remembers, as numbers: the latest moves as they saw them, and a hash of all that they have seen.

use super::Sections;
use super::sites::SiteOrder;
use crate::eval::prelude::*;
use crate::{Game, History};

/// The moves that are spelt out.
const MOVES: usize = 24;
/// Words, cards, amounts and sites beyond so many share their numbers with earlier ones.
const MOST_DETAILS: usize = 64;
const MOST_SITES: usize = 64;

/// Where the sections begin.
pub(super) struct Recall {
    pub(super) sections: Sections,
    movers: usize,
    kinds: usize,
    details: (usize, usize),
    sites: (usize, usize),
    key: usize,
}

impl Recall {
    /// The sections follow a tensor of some length.
    pub(super) fn new(game: &Game, sites: &SiteOrder, length: usize) -> Self {
        let mut sections = Sections { all: Vec::new(), size: length };
        let details = game.symbols.len().max(game.equipment.components.len()).min(MOST_DETAILS);
        let sites = sites.len().clamp(1, MOST_SITES);
        Self {
            movers: sections.add("past movers", &[&[MOVES, game.players]]),
            kinds: sections.add("past kinds", &[&[MOVES, MoveKind::COUNT]]),
            details: (sections.add("past details", &[&[MOVES, details]]), details),
            sites: (sections.add("past sites", &[&[MOVES, 2, sites]]), sites),
            key: sections.add("information key", &[&[2]]),
            sections,
        }
    }

    /// `viewer` is a player, or 0 for a spectator.
    pub(super) fn write(&self, game: &Game, sites: &SiteOrder, history: &History, viewer: usize, out: &mut [f32]) {
        for (nth, (mover, head)) in history.seen_moves(game, viewer).take(MOVES).enumerate() {
            let mover = game.as_player(mover.into()).map(|mover| super::tensor::after(game, viewer, mover));
            mover.into_iter().for_each(|mover| out[self.movers + nth * game.players + mover] = 1.0);
            let Some(head) = head else { continue };
            out[self.kinds + nth * MoveKind::COUNT + head.kind as usize] = 1.0;
            out[self.details.0 + nth * self.details.1 + head.detail as u32 as usize % self.details.1] = 1.0;
            for (end, site) in
                [sites.of_site(head.from_type, head.from), sites.of_site(head.to_type, head.to)].into_iter().enumerate()
            {
                site.into_iter()
                    .for_each(|site| out[self.sites.0 + (2 * nth + end) * self.sites.1 + site % self.sites.1] = 1.0);
            }
        }
        // As fractions the key tells all information states apart, and hardly disturbs a learner.
        let (key, unit) = (history.information_key(viewer), (1 << 24) as f32);
        out[self.key..][..2].copy_from_slice(&[key >> 40, key & 0xff_ffff].map(|bits| bits as f32 / unit));
    }
}
