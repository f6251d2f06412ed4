//! Describes a position by numbers that a learner can weigh. They follow from the equipment and the description alone.

use crate::equipment::track::Track;
use crate::eval::prelude::*;
use crate::{Fault, Game, State};

/// How many steps behind a piece a rival on a track is noticed.
const REACH: usize = 12;
/// Progress along a track is also given in powers up to this one, which lets neighbouring places share what is learnt.
const HIGHEST_POWER: usize = 3;
/// A game with more pairs of a piece and a site than this has no feature for each.
const MAX_PLACEMENTS: usize = 1 << 16;

/// A number that describes one player's situation. Features that are left out are 0, and repeated ones add up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feature {
    /// The player, counted from 1.
    pub player: usize,
    /// The feature's place among those of [`Game::feature_groups`].
    pub index: usize,
    /// Its value.
    pub value: f32,
}

#[derive(Clone, Copy)]
enum Group {
    Constant,
    ToMove,
    Score,
    Pieces,
    Held,
    Placements,
    UnownedPieces,
    Progress,
    Places,
    RivalsBehind,
    ProgressAtRisk,
    /// The description's own features follow the others.
    Declared,
}

const GROUP_NAMES: [&str; Group::Declared as usize] = [
    "constant",
    "to move",
    "score",
    "pieces on the board",
    "pieces in hand",
    "pieces by site",
    "unowned pieces by site",
    "progress on the track",
    "pieces by place on the track",
    "rivals behind",
    "progress with rivals behind",
];

struct Collector<'a> {
    sizes: [usize; GROUP_NAMES.len()],
    starts: [usize; GROUP_NAMES.len() + 1],
    features: &'a mut Vec<Feature>,
}

impl Collector<'_> {
    /// Notes a feature, if the game has its group.
    fn add(&mut self, player: usize, group: Group, offset: usize, value: f32) {
        if value != 0.0 && self.sizes.get(group as usize).is_none_or(|&size| offset < size) {
            self.features.push(Feature { player, index: self.starts[group as usize] + offset, value });
        }
    }
}

impl Game {
    /// The name and the size of each run of features, in the order of their indices.
    pub fn feature_groups(&self) -> Vec<(String, usize)> {
        let derived = GROUP_NAMES.into_iter().zip(self.group_sizes()).filter(|&(_, size)| size > 0);
        let declared = self.advice.features.iter().map(|(name, _)| (&**name, 1));
        derived.chain(declared).map(|(name, size)| (name.to_owned(), size)).collect()
    }

    /// Replaces `features` by those of a position, for all players.
    pub fn features(&self, state: &State, features: &mut Vec<Feature>) -> Result<(), Fault> {
        features.clear();
        let (sizes, mut starts) = (self.group_sizes(), [0; GROUP_NAMES.len() + 1]);
        (0..sizes.len()).for_each(|group| starts[group + 1] = starts[group] + sizes[group]);
        let mut out = Collector { sizes, starts, features };
        for player in 1..=self.players {
            out.add(player, Group::Constant, 0, 1.0);
            out.add(player, Group::ToMove, 0, f32::from(self.mover(state) == Some(player)));
            out.add(player, Group::Score, 0, self.score(state, player) as f32);
        }
        // The games of a match have different pieces, so only its scores describe it.
        for slot in state.pieces.slots().filter(|_| self.series.is_none()) {
            state.pieces.stack(slot).iter().for_each(|&piece| self.describe_piece(state, slot, piece, &mut out));
        }
        if self.advice.features.is_empty() {
            return Ok(());
        }
        self.inspect(state, |ctx| {
            for player in 1..=self.players {
                for (offset, (_, number)) in self.advice.features.iter().enumerate() {
                    let value = ctx.as_mover(player as i32, |ctx| number.eval(ctx));
                    out.add(player, Group::Declared, offset, value as f32);
                }
            }
        })
    }

    fn group_sizes(&self) -> [usize; GROUP_NAMES.len()] {
        let (components, slots) = (&self.equipment.components, self.equipment.slots_in_use());
        let tracks = (1..=self.players).filter_map(|player| self.race_track(player));
        let places = tracks.map(|track| track.sites.len()).max().unwrap_or(0);
        let in_race = |size| if places > 0 { size } else { 0 };
        let by_site = |size| if places == 0 && size <= MAX_PLACEMENTS { size } else { 0 };
        [
            1,
            1,
            self.stores.scores.is_some().into(),
            components.len(),
            if self.equipment.has_hands() { components.len() } else { 0 },
            by_site(components.len() * slots),
            by_site(self.players * slots),
            in_race(HIGHEST_POWER + 1),
            places,
            in_race(REACH),
            in_race(REACH),
        ]
    }

    /// The track that a player's own pieces run along, if it has an end.
    fn race_track(&self, player: usize) -> Option<&Track> {
        let suits = |track: &&Track| !track.looped && [0, player as i32].contains(&track.owner);
        let has_pieces = || self.equipment.components.iter().any(|component| usize::from(component.owner) == player);
        self.equipment.tracks.iter().find(suits).filter(|_| has_pieces())
    }

    fn describe_piece(&self, state: &State, slot: Slot, piece: Piece, out: &mut Collector) {
        let equipment = &self.equipment;
        let (count, slots, owner) = (f32::from(piece.count), equipment.slots_in_use(), usize::from(piece.who));
        let holder = usize::from(equipment.containers[equipment.container_of(slot.0 as i32)].owner);
        let is_player = |number| (1..=self.players).contains(&number);
        if self.is_die(slot) {
            return;
        }
        if is_player(holder) {
            out.add(holder, Group::Held, piece.what.into(), count);
        } else if is_player(owner) {
            let kind = &equipment.component(piece.what).kind;
            let first_of_kind = equipment.components.iter().position(|component| component.kind == *kind);
            out.add(owner, Group::Pieces, first_of_kind.unwrap_or(0), count);
            out.add(owner, Group::Placements, usize::from(piece.what) * slots + slot.index(), count);
            self.describe_race(state, slot, piece, out);
        } else {
            for player in 1..=self.players {
                out.add(player, Group::UnownedPieces, (player - 1) * slots + slot.index(), count);
            }
        }
    }

    fn describe_race(&self, state: &State, slot: Slot, piece: Piece, out: &mut Collector) {
        let (owner, site, count) = (usize::from(piece.who), slot.0 as i32, f32::from(piece.count));
        let Some(track) = self.race_track(owner) else { return };
        let Some(&place) = track.places_of(site).first() else { return };
        let progress = (place + 1) as f32 / track.sites.len() as f32;
        out.add(owner, Group::Places, place as usize, count);
        let powers = std::iter::successors(Some(count), |power| Some(power * progress));
        (0..=HIGHEST_POWER).zip(powers).for_each(|(power, value)| out.add(owner, Group::Progress, power, value));
        for rival in (1..=self.players).filter(|&rival| self.team_of(state, rival) != self.team_of(state, owner)) {
            let Some(track) = self.race_track(rival) else { continue };
            let behind = track.places_of(site).first().map_or(&[][..], |&place| &track.sites[..place as usize]);
            for (distance, &site) in behind.iter().rev().take(REACH).enumerate() {
                if usize::from(state.pieces.top(Slot(site as u32)).who) == rival {
                    out.add(owner, Group::RivalsBehind, distance, 1.0);
                    out.add(owner, Group::ProgressAtRisk, distance, progress);
                }
            }
        }
    }
}
