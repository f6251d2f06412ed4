//! The sections for what is not on the table: a puzzle's hints, what the rules keep in mind, and the moves on offer.

use ludii_lang::Node;

use super::after;
use crate::encoding::Sections;
use crate::encoding::sites::SiteOrder;
use crate::eval::prelude::*;
use crate::view::Viewer;
use crate::{Game, State};

/// A game with more actions shows only the sites of its legal moves, and the number of each kind.
const MOST_LEGAL: usize = 2048;
/// A site shows this many of the hints about it.
const MOST_HINTS: usize = 4;
/// Longer runs of variables are the rules' own tables, and further lists are left out.
const LONGEST_RUN: usize = 64;
const MOST_LISTS: usize = 16;
/// These have sections of their own, or say nothing before the end.
const SHOWN_ELSEWHERE: [&str; 2] = ["ranks", "scores"];

pub(super) struct Bookkeeping {
    /// The start of `hints`, and its numbers, which never change.
    hints: Option<(usize, Vec<f32>)>,
    variables: Option<(usize, Vec<Var>)>,
    lists: Option<(usize, Vec<List>)>,
    turn: Option<usize>,
    last_round: Option<usize>,
    legal: Option<usize>,
    /// The starts of `legal sites` and of `legal kinds`.
    legal_sites: Option<(usize, usize)>,
}

impl Bookkeeping {
    pub(super) fn new(game: &Game, rules: &Node, sites: &SiteOrder, actions: usize, sections: &mut Sections) -> Self {
        let (traits, recall, is_open) = (&game.traits, game.traits.recall, !game.hides_information());
        let runs = game.named_variables.iter().filter(|(key, ..)| !SHOWN_ELSEWHERE.contains(&&**key));
        let keeps_anything = runs.clone().next().is_some() || !game.named_lists.is_empty();
        let runs = runs.filter(|&&(_, _, count)| is_open && count <= LONGEST_RUN);
        let variables = Vec::from_iter(runs.flat_map(|&(_, first, count)| (0..count).map(move |nth| first.nth(nth))));
        let mut lists = Vec::from_iter(game.named_lists.iter().filter(|_| is_open));
        lists.sort_by_key(|(key, _)| key);
        let lists = Vec::from_iter(lists.into_iter().take(MOST_LISTS).map(|&(_, list)| list));
        let counts = recall.previous_mover || recall.turn_so_far || recall.counter || recall.moves || recall.turns;
        let recalls = counts || recall.passes || game.meta.swap.is_some() || rules.has_call("move Pass");
        let is_plain = is_open && !(keeps_anything || recalls || recall.last_move || game.has_history());
        let is_plain = is_plain && !(traits.stacking || traits.has_chance || traits.asks || game.phases.len() > 1);
        let (hints, shape) = hints(game);
        let mut add = |name, is_needed: bool, shape: &[usize]| is_needed.then(|| sections.add(name, &[shape]));
        Self {
            hints: add("hints", !hints.is_empty(), &shape).map(|start| (start, hints)),
            variables: add("variables", !variables.is_empty(), &[variables.len()]).map(|start| (start, variables)),
            lists: add("lists", !lists.is_empty(), &[lists.len(), sites.len() + 1]).map(|start| (start, lists)),
            turn: add("turn", recalls && is_open, &[6]),
            last_round: add("last round", game.meta.simultaneous, &[&[game.players, 2], &sites.shape()[..]].concat()),
            legal: add("legal", !is_plain && actions <= MOST_LEGAL, &[actions]),
            legal_sites: add("legal sites", !is_plain && actions > MOST_LEGAL, &[&[2], &sites.shape()[..]].concat())
                .zip(add("legal kinds", !is_plain && actions > MOST_LEGAL, &[MoveKind::COUNT])),
        }
    }

    /// `own` is the viewer's number or 0, and `legal` gives the mover's distinct actions with their moves.
    #[inline]
    pub(super) fn write(
        &self,
        (game, state): (&Game, &State),
        sites: &SiteOrder,
        (viewer, own): (Viewer, usize),
        legal: impl FnOnce() -> Vec<(u32, Head)>,
        out: &mut [f32],
    ) {
        if let Some((start, numbers)) = &self.hints {
            out[*start..][..numbers.len()].copy_from_slice(numbers);
        }
        if let Some((start, variables)) = &self.variables {
            out[*start..].iter_mut().zip(variables).for_each(|(number, &var)| *number = state.get(var) as f32);
        }
        if let Some((start, lists)) = &self.lists {
            for (row, &list) in out[*start..].chunks_mut(sites.len() + 1).zip(lists) {
                state.list(list).iter().for_each(|&value| row[(value as usize).min(sites.len())] += 1.0);
            }
        }
        if let Some(start) = self.turn {
            out[start..][..6].copy_from_slice(&turn(game, state));
        }
        for head in state.last_round.iter().filter(|_| self.last_round.is_some()) {
            let first = self.last_round.unwrap_or(0) + 2 * after(game, own, head.mover.into()) * sites.len();
            for (nth, end) in game.seen_ends(state, *head, game.eyes(viewer)).into_iter().enumerate() {
                end.and_then(|end| sites.of_slot(end.0))
                    .into_iter()
                    .for_each(|at| out[first + nth * sites.len() + at] = 1.0);
            }
        }
        if self.legal.is_none() && self.legal_sites.is_none() || !game.shares_view(viewer, state.turn.mover) {
            return;
        }
        for (action, head) in legal() {
            self.legal.into_iter().for_each(|start| out[start + action as usize] = 1.0);
            let Some((start, kinds)) = self.legal_sites else { continue };
            out[kinds + head.kind as usize] += 1.0;
            for (nth, end) in [(head.from_type, head.from), (head.to_type, head.to)].into_iter().enumerate() {
                sites.of_site(end.0, end.1).into_iter().for_each(|at| out[start + nth * sites.len() + at] += 1.0);
            }
        }
    }
}

/// Each number is 0 unless the rules read it.
fn turn(game: &Game, state: &State) -> [f32; 6] {
    let (turn, recall) = (&state.turn, game.traits.recall);
    let until_swap = if game.meta.swap.is_some() { game.players as u32 } else { 0 };
    [
        f32::from(recall.previous_mover && turn.prev == turn.mover),
        if recall.turn_so_far { turn.moves_this_turn as f32 } else { 0.0 },
        if recall.counter { turn.counter as f32 } else { 0.0 },
        if recall.moves { turn.moves } else { turn.moves.min(until_swap) } as f32,
        if recall.turns { turn.turns as f32 } else { 0.0 },
        f32::from(turn.moves > 0 && turn.last.kind == MoveKind::Pass),
    ]
}

/// For the first hint about each site, the second and so on, 1 more than its value and than its index. And their shape.
fn hints(game: &Game) -> (Vec<f32>, [usize; 3]) {
    let sites = game.hints().iter().map(|hint| game.equipment.board.count(hint.site_type)).max().unwrap_or(0);
    let (mut numbers, mut counts) = (Vec::new(), vec![0; sites]);
    for (index, hint) in game.hints().iter().enumerate() {
        for &site in hint.sites.iter().filter(|&&site| (site as usize) < sites) {
            let nth = &mut counts[site as usize];
            if *nth < MOST_HINTS {
                numbers.resize(numbers.len().max(2 * (*nth + 1) * sites), 0.0);
                numbers[2 * *nth * sites + site as usize] = hint.value.map_or(0.0, |value| value as f32 + 1.0);
                numbers[(2 * *nth + 1) * sites + site as usize] = index as f32 + 1.0;
                *nth += 1;
            }
        }
    }
    let shape = [numbers.len() / (2 * sites).max(1), 2, sites];
    (numbers, shape)
}
