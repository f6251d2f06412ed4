//! Material, and how near it stands to the places that matter.

use ludii_board::Landmark;

use super::survey::Survey;
use super::{MAJOR, MINOR, NOBODY, Sheet, TermList, side_of};
use crate::equipment::ContainerKind;
use crate::eval::prelude::*;
use crate::{Game, Move, State};

/// With more kinds of piece than this, all share what is learnt about places.
const MOST_KINDS_PLACED: usize = 12;
/// The steps from the rim and from a corner that are told apart.
const FRINGE: usize = 4;
/// On a board of at most this many sites, each has a term for the pieces that nobody owns.
const MOST_HOLES: usize = 32;

pub(super) struct Placement {
    sites: usize,
    /// By component: the index of its kind, and its reach.
    kinds: Vec<(usize, f32)>,
    /// For each player and site, two numbers for each landmark: one that falls evenly with distance, and one that halves.
    nearness: Vec<f32>,
    width: usize,
    /// For each site, its class by the steps to the rim and to a corner.
    fringes: Vec<usize>,
    /// For each player, their regions and the sites that a map gives them, such as a mancala's row and store.
    estates: Vec<[SiteSet; 2]>,
    /// The first of: pieces, their reach, pieces in hand, buried pieces, and sites with several pieces.
    material: usize,
    by_kind: Option<usize>,
    held_by_kind: Option<usize>,
    near: usize,
    near_by_kind: Option<usize>,
    near_by_player: Option<usize>,
    by_fringe: Option<usize>,
    /// The first of: unowned pieces in each estate, and sites with any in the first.
    unowned: Option<usize>,
    unowned_by_site: Option<usize>,
}

impl Placement {
    pub(super) fn new(game: &Game, survey: &Survey, terms: &mut TermList) -> Self {
        let (equipment, players) = (&game.equipment, game.players);
        let sites = equipment.space(equipment.default_type).len();
        let (names, kinds) = kinds(game, survey);
        let estates = Vec::from_iter((1..=players as i32).map(|player| estates(game, player)));
        let landmarks = landmarks(game, survey, &estates);
        let material = terms.add("pieces", MAJOR);
        for name in ["reach of pieces", "pieces in hand", "buried pieces", "sites with several pieces"] {
            terms.add(name, MAJOR);
        }
        (terms.0[material].guess, terms.0[material + 1].guess) = (0.1, 0.1);
        let nearnesses = |of: &str| {
            let pair = |(name, _): &(String, _)| [format!("{of} towards {name}"), format!("{of} close to {name}")];
            Vec::from_iter(landmarks.iter().flat_map(pair))
        };
        let near = terms.0.len();
        nearnesses("pieces").into_iter().for_each(|name| _ = terms.add(name, MAJOR / 2.0));
        let several = || names.iter().filter(|_| names.len() > 1);
        let has_unowned = equipment.components.iter().skip(1).any(|piece| game.as_player(piece.owner.into()).is_none());
        let unowned = (has_unowned && estates.iter().flatten().any(|estate| !estate.is_empty())).then(|| {
            let first = terms.add("unowned pieces in own regions", MAJOR);
            terms.add("unowned pieces on own mapped sites", MAJOR);
            terms.add("own sites with unowned pieces", MINOR);
            first
        });
        let holes = (1..=players).flat_map(|player| (0..sites).map(move |site| format!("site {site} for P{player}")));
        let sides =
            (1..=players).filter(|_| !is_even(game, survey, &kinds) || !game.advice.objectives.goals.is_empty());
        let classes = (0..FRINGE * FRINGE).map(|at| format!("{} from rim, {} from corner", at / FRINGE, at % FRINGE));
        let [rim, corners] = [Landmark::Outer, Landmark::Corners].map(|landmark| steps(game, &marked(game, landmark)));
        let fringe = |steps: Option<u32>| steps.map_or(FRINGE - 1, |steps| (steps as usize).min(FRINGE - 1));
        let numbers = |player: usize, site: usize| landmarks.iter().flat_map(move |(_, of)| of[player][site]);
        Self {
            by_kind: terms.add_minor(several().map(|name| name.to_string())),
            held_by_kind: terms
                .add_minor(several().filter(|_| equipment.has_hands()).map(|it| format!("{it} in hand"))),
            unowned_by_site: terms.add_minor(holes.filter(|_| unowned.is_some() && sites <= MOST_HOLES)),
            by_fringe: terms.add_minor(classes.filter(|_| !names.is_empty() && sites > 1)),
            near_by_player: terms.add_minor(sides.flat_map(|player| nearnesses(&format!("P{player}")))),
            near_by_kind: terms
                .add_minor(several().filter(|_| names.len() <= MOST_KINDS_PLACED).flat_map(|name| nearnesses(name))),
            nearness: (0..players * sites).flat_map(|at| numbers(at / sites, at % sites)).collect(),
            fringes: rim.into_iter().zip(corners).map(|(rim, corner)| FRINGE * fringe(rim) + fringe(corner)).collect(),
            width: 2 * landmarks.len(),
            sites,
            kinds,
            estates,
            material,
            near,
            unowned,
        }
    }

    /// Adds a slot's top piece, which is on a side, so many `times`.
    #[inline]
    pub(super) fn add(&self, game: &Game, (slot, piece, side): (Slot, Piece, u8), times: f32, sheet: &mut Sheet) {
        if side == 0 || game.cards.kind(piece.what).is_some() {
            return;
        }
        let (site, (kind, reach)) = (slot.index(), self.kinds[usize::from(piece.what)]);
        let count = times * if game.traits.stacking && side != NOBODY { 1.0 } else { f32::from(piece.count) };
        let container = || &game.equipment.containers[game.equipment.container_of(slot.0 as i32)];
        if site >= self.sites && container().kind != ContainerKind::Board {
            let holder = game.as_player(container().owner.into()).or(game.as_player(side.into()));
            if let Some(holder) = holder.filter(|_| container().kind == ContainerKind::Hand) {
                let (row, count) = (sheet.of(holder), times * f32::from(piece.count));
                row[self.material + 2] += count;
                self.held_by_kind.into_iter().for_each(|first| row[first + kind] += count);
            }
        } else if side == NOBODY {
            self.add_unowned(site, count, times, sheet);
        } else {
            let (player, row) = (usize::from(side) - 1, sheet.of(side.into()));
            row[self.material] += count;
            row[self.material + 1] += count * reach;
            row[self.material + 4] += times * f32::from(piece.count > 1);
            self.by_kind.into_iter().for_each(|first| row[first + kind] += count);
            let Some(&fringe) = self.fringes.get(site) else { return };
            self.by_fringe.into_iter().for_each(|first| row[first + fringe] += count);
            let nearness = &self.nearness[(player * self.sites + site) * self.width..][..self.width];
            let runs = [(Some(self.near), 0), (self.near_by_kind, kind), (self.near_by_player, player)];
            for first in runs.into_iter().filter_map(|(first, nth)| Some(first? + nth * self.width)) {
                row[first..].iter_mut().zip(nearness).for_each(|(sum, near)| *sum += count * near);
            }
        }
    }

    fn add_unowned(&self, site: usize, count: f32, times: f32, sheet: &mut Sheet) {
        let Some(first) = self.unowned.filter(|_| site < self.sites) else { return };
        for (player, [regions, mapped]) in self.estates.iter().enumerate() {
            let row = sheet.of(player + 1);
            let [is_in_region, is_mapped] = [regions, mapped].map(|estate| f32::from(estate.contains(site as i32)));
            row[first] += count * is_in_region;
            row[first + 1] += count * is_mapped;
            row[first + 2] += times * is_in_region;
            self.unowned_by_site.into_iter().for_each(|first| row[first + player * self.sites + site] += count);
        }
    }

    /// Adds the pieces of the board that lie under others.
    #[inline]
    pub(super) fn measure_buried(&self, game: &Game, state: &State, sheet: &mut Sheet) {
        for site in (0..self.sites as u32).take_while(|_| game.traits.stacking) {
            for &piece in state.pieces.stack(Slot(site)).iter().rev().skip(1) {
                let side = side_of(game, piece);
                if side != NOBODY && side != 0 {
                    self.add(game, (Slot(site), Piece { count: 1, ..piece }, side), 1.0, sheet);
                    sheet.of(side.into())[self.material + 3] += 1.0;
                }
            }
        }
    }

    /// See [`Game::spoils`]. Of two captures of one piece, that with the lesser piece comes out higher.
    #[inline]
    pub(super) fn spoils(&self, game: &Game, state: &State, Move { list, listed }: Move) -> f32 {
        let worth = |what: u16| 1.0 + self.kinds[usize::from(what)].1;
        let prey = |slot: Slot| {
            let piece = state.pieces.top(slot);
            let is_rival = piece.who != listed.head.mover && game.as_player(piece.who.into()).is_some();
            if is_rival && piece.what != 0 { worth(piece.what) } else { 0.0 }
        };
        let gain = |action: &Action| match *action {
            Action::Move { from, to, .. } if !game.traits.stacking && prey(to) > 0.0 => {
                prey(to) * (1.0 + worth(state.pieces.top(from).what).recip())
            }
            Action::Remove { slot, .. } => prey(slot),
            Action::Promote { what, .. } => worth(what),
            _ => 0.0,
        };
        let taken: f32 = list.actions[listed.start as usize..listed.end as usize].iter().map(gain).sum();
        taken.max(0.0)
    }
}

/// The names of the kinds of piece that players can own, and each component's kind and reach.
fn kinds(game: &Game, survey: &Survey) -> (Vec<Arc<str>>, Vec<(usize, f32)>) {
    let (components, mut names) = (&game.equipment.components, Vec::<Arc<str>>::new());
    let is_piece =
        |what: usize| what > 0 && game.cards.kind(what as u16).is_none() && components[what].faces.is_empty();
    let mut kind_of = |what: usize| {
        let name = &components[what].kind;
        names.iter().position(|known| known == name).unwrap_or_else(|| {
            names.push(Arc::clone(name));
            names.len() - 1
        })
    };
    let kinds = Vec::from_iter((0..components.len()).map(|what| if is_piece(what) { kind_of(what) } else { 0 }));
    let mut reaches = vec![(0.0, 0.0); names.len().max(1)];
    for (&kind, &reach) in kinds.iter().zip(&survey.reach).skip(1).filter(|(_, reach)| **reach > 0.0) {
        reaches[kind] = (reaches[kind].0 + reach, reaches[kind].1 + 1.0);
    }
    let reach = |kind: usize| rounded(reaches[kind].0 / f32::max(reaches[kind].1, 1.0));
    (names, kinds.into_iter().map(|kind| (kind, reach(kind))).collect())
}

/// Whether all players begin with the same pieces.
fn is_even(game: &Game, survey: &Survey, kinds: &[(usize, f32)]) -> bool {
    let army = |player: usize| {
        let own = survey.opening.pieces.all_tops().iter().filter(|piece| usize::from(piece.who) == player);
        let mut army = Vec::from_iter(own.map(|piece| (kinds[usize::from(piece.what)].0, piece.count)));
        army.sort_unstable();
        army
    };
    (2..=game.players).all(|player| army(player) == army(1))
}

fn estates(game: &Game, player: i32) -> [SiteSet; 2] {
    let regions = game.advice.objectives.regions.iter().filter(|(owner, _)| *owner == player);
    let mapped = game.equipment.maps.iter().filter_map(|map| map.entries.get(&player).copied());
    let sites = 0..game.equipment.site_count() as i32;
    [regions.flat_map(|(_, sites)| sites.iter()).collect(), mapped.filter(|site| sites.contains(site)).collect()]
}

/// For each site, the two numbers of [`Placement::nearness`].
type Nearness = Vec<[f32; 2]>;

/// The places that may matter: the name of each, and the nearness to it for each player.
fn landmarks(game: &Game, survey: &Survey, estates: &[[SiteSet; 2]]) -> Vec<(String, Vec<Nearness>)> {
    let mut all = Vec::<(String, Vec<Nearness>)>::new();
    let mut add = |name: String, steps_of: &dyn Fn(usize) -> Vec<Option<u32>>| {
        let by_player = Vec::from_iter((0..game.players).map(|player| nearness(&steps_of(player))));
        let varies = by_player.iter().any(|sites| sites.iter().any(|near| *near != sites[0]));
        if varies && all.iter().all(|(_, known)| *known != by_player) {
            all.push((name, by_player));
        }
    };
    for (name, landmark) in [("centre", Landmark::Centre), ("rim", Landmark::Outer), ("corners", Landmark::Corners)] {
        add(format!("the {name}"), &|_| steps(game, &marked(game, landmark)));
    }
    add("own regions".into(), &|player| steps(game, &estates[player][0]));
    add("own mapped sites".into(), &|player| steps(game, &estates[player][1]));
    add("the next player's regions".into(), &|player| steps(game, &estates[(player + 1) % game.players][0]));
    add("the end of the track".into(), &|player| steps_on_track(game, player as i32 + 1));
    let home = |player: usize| {
        let tops = (0..).zip(survey.opening.pieces.all_tops());
        SiteSet::from_iter(tops.filter(|(_, piece)| usize::from(piece.who) == player + 1).map(|(site, _)| site))
    };
    add("the next player's start".into(), &|player| steps(game, &home((player + 1) % game.players)));
    for (nth, goal) in (1..).zip(&game.advice.objectives.goals) {
        add(format!("goal {nth}"), &|_| steps(game, goal));
    }
    all
}

fn marked(game: &Game, landmark: Landmark) -> SiteSet {
    game.equipment.board.landmark(game.equipment.default_type, landmark).into()
}

fn steps(game: &Game, goal: &SiteSet) -> Vec<Option<u32>> {
    let (board, site_type) = (&game.equipment.board, game.equipment.default_type);
    board.distances(site_type, Relation::Adjacent, goal.iter().map(|site| site as u32), || true)
}

fn steps_on_track(game: &Game, player: i32) -> Vec<Option<u32>> {
    let track = game.equipment.tracks.iter().find(|track| !track.looped && [0, player].contains(&track.owner));
    let left = |site| track.and_then(|track| Some(track.sites.len() as u32 - 1 - track.places_of(site).first()?));
    (0..game.equipment.board.count(game.equipment.default_type) as i32).map(left).collect()
}

fn nearness(steps: &[Option<u32>]) -> Nearness {
    let furthest = steps.iter().flatten().fold(1, |most, &steps| steps.max(most)) as f32;
    let near = |steps: u32| [1.0 - steps as f32 / furthest, 1.0 / (1 << steps.min(16)) as f32].map(rounded);
    steps.iter().map(|steps| steps.map_or([0.0; 2], near)).collect()
}

fn rounded(number: f32) -> f32 {
    (number * 64.0).round() / 64.0
}
