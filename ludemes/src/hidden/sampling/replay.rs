//! Searches for a move and for draws that give one step the percept that it had.

use super::inference::card_of;
use super::ledger::Ledger;
use crate::cards::groups::chosen;
use crate::eval::prelude::*;
use crate::hidden::mask::Eyes;
use crate::hidden::percept::{Act, Percept};
use crate::hidden::record::{Draw, Repeated};
use crate::{Chance, Game, Move, MoveList, Random, State};

/// Work is counted in moves listed. Making a move costs as much as listing this many.
const WORK_PER_STEP: usize = 8;
/// How often a search tries each value of each draw, on average, before it gives up hope of coming closer.
const PATIENCE: usize = 4;

/// A position, and its legal moves.
#[derive(Default)]
pub(super) struct Position {
    pub(super) state: State,
    pub(super) moves: MoveList,
}

/// A step to play again.
#[derive(Clone, Copy)]
pub(super) struct Task<'a, 'g> {
    pub(super) percepts: &'a [Percept<'g>],
    pub(super) index: usize,
    /// The plan for the cards, and the index of the percept with which it begins.
    pub(super) ledger: (&'a Ledger<'g>, usize),
    /// The work that it may take.
    pub(super) limit: usize,
}

/// The closest that a step has come to its percept.
pub(super) struct Closest {
    pub(super) distance: u32,
    /// Whether the move, and all that happened to cards, looked right.
    pub(super) follows_plan: bool,
    pub(super) position: Position,
}

/// Why a step does not fit.
#[derive(PartialEq, Eq)]
pub(super) enum Misfit {
    /// The move that was seen is not legal.
    Illegal,
    /// The viewer would have seen something else.
    Noticed,
}

/// The best draws that have been found for a step, and the tries that it took.
#[derive(Clone, Default)]
struct Found {
    draws: Vec<Draw>,
    tries: u32,
}

pub(super) struct Replayer<'g> {
    game: &'g Game,
    eyes: Eyes,
    pub(super) now: Position,
    pub(super) closest: Closest,
    /// The levels of the card events of the last try, as far as those went as in the percept.
    pub(super) levels: Vec<[u16; 2]>,
    /// The work done so far.
    pub(super) work: usize,
    trial: Position,
    /// The index of the move that was fitted last, if another player chose it among several.
    choice: Option<usize>,
    percept: Percept<'g>,
    found: Vec<Found>,
}

impl<'g> Replayer<'g> {
    pub(super) fn new(game: &'g Game, eyes: Eyes, steps: usize) -> Self {
        let (now, trial, percept, position) = Default::default();
        let closest = Closest { distance: u32::MAX, follows_plan: false, position };
        Self {
            game,
            eyes,
            now,
            closest,
            levels: Vec::new(),
            work: 0,
            trial,
            choice: None,
            percept,
            found: vec![Found::default(); steps],
        }
    }

    /// Lists the moves of a position that has been set up or changed. Before the start there are none.
    pub(super) fn list(&mut self, next: Option<&Percept>) {
        self.now.moves.clear();
        if next.is_none_or(|percept| percept.act.is_some()) {
            self.game.complete_listing(&self.now.state, &mut self.now.moves);
        }
        self.work += WORK_PER_STEP + self.now.moves.len();
    }

    /// Makes a step so that it fits its percept, or else leaves the position as it is.
    ///
    /// It gives the chance of a move that looks the same, if other players pick among their moves uniformly.
    pub(super) fn fit(&mut self, task: Task<'_, 'g>, random: &mut Random) -> Result<f64, Misfit> {
        self.levels.clear();
        self.choice = None;
        let deadline = self.work + task.limit;
        let Some(act) = task.percepts[task.index].act else {
            return if self.search(task, None, deadline, random) { Ok(1.0) } else { Err(Misfit::Noticed) };
        };
        let (candidates, legal) = (self.candidates(task, act, random), self.now.moves.len());
        let is_own = self.eyes == Eyes(1 << self.now.state.turn.mover);
        for (tries, &index) in (1..).zip(&candidates) {
            if self.search(task, Some(index), deadline, random) {
                self.choice = (!is_own && legal > 1).then_some(index);
                return Ok(if is_own { 1.0 } else { candidates.len() as f64 / f64::from(tries) / legal as f64 });
            } else if self.work > deadline {
                break;
            }
        }
        Err(if candidates.is_empty() { Misfit::Illegal } else { Misfit::Noticed })
    }

    /// The position before the step that has just fitted, and its move, if that was another player's choice.
    pub(super) fn choice(&self) -> Option<(&Position, usize)> {
        self.choice.map(|index| (&self.trial, index))
    }

    /// Tries moves in the place of one that is not legal, beginning with those most like it, for the sake of the closest.
    pub(super) fn substitute(&mut self, task: Task<'_, 'g>, random: &mut Random) {
        let (mut indices, deadline) = (Vec::from_iter(0..self.now.moves.len()), self.work + task.limit);
        shuffle(&mut indices, random);
        if let Some(Act::Seen(seen, _) | Act::Faceless(seen)) = task.percepts[task.index].act {
            let heads = &self.now.moves.moves;
            indices.sort_by_key(|&index| {
                (
                    heads[index].head.kind != seen.kind,
                    heads[index].head.from != seen.from,
                    heads[index].head.to != seen.to,
                )
            });
        }
        for index in indices {
            if self.work <= deadline {
                self.search(task, Some(index), deadline, random);
            }
        }
    }

    /// The indices of the moves that the viewer may have seen, in a random order, those with the planned card first.
    fn candidates(&self, task: Task, act: Act, random: &mut Random) -> SmallVec<[usize; 16]> {
        let (game, Position { state, moves }) = (self.game, &self.now);
        // A sealed move shows, and takes its card, when its round is complete.
        let later = task.percepts[task.index..].iter().take(if game.seals(state) { game.players } else { 0 });
        let unsealed = (task.index..).zip(later).find(|(_, percept)| !percept.unsealed.is_empty());
        let may_be = |listed: Move| {
            act.may_be(game, listed)
                && unsealed
                    .is_none_or(|(_, percept)| percept.unsealed.contains(&game.unsealed_head(listed.listed.head)))
        };
        let page = unsealed.map_or(task.index, |(index, _)| index) - task.ledger.1;
        let is_stray = |listed: Move| {
            let (hand, own) = (
                Slot(listed.listed.head.from as u32),
                &listed.list.actions[listed.listed.start as usize..listed.listed.end as usize],
            );
            let mut planned: SmallVec<[u16; 8]> = task.ledger.0.departures(page, hand).collect();
            if listed.listed.head.kind != MoveKind::Group {
                return planned.first().is_some_and(|&what| what != card_of(game, state, listed));
            }
            let mut cards = chosen(own)
                .filter(|card| card.0.slot == hand && !planned.is_empty())
                .collect::<SmallVec<[_; 8]>>()
                .into_iter();
            cards.any(|card| planned.iter().position(|&what| what == card.1).map(|nth| planned.remove(nth)).is_none())
        };
        // Of the cards that leave a hand in one step, the one that was played need not be seen to go first.
        let is_unplanned = |listed: Move| {
            let mut planned = task.ledger.0.departures(page, Slot(listed.listed.head.from as u32));
            listed.listed.head.kind == MoveKind::Play
                && is_stray(listed)
                && planned.all(|what| what != card_of(game, state, listed))
        };
        let may_be = |listed: Move| may_be(listed) && !is_unplanned(listed);
        let mut indices: SmallVec<[usize; 16]> =
            (0..).zip(moves.iter()).filter(|&(_, listed)| may_be(listed)).map(|(index, _)| index).collect();
        shuffle(&mut indices, random);
        indices.sort_by_key(|&index| moves.get(index).is_some_and(is_stray));
        indices
    }

    /// Makes a move, or the start, with draws that fit. It changes one draw at a time, and keeps what comes no further off.
    fn search(&mut self, task: Task<'_, 'g>, chosen: Option<usize>, deadline: usize, random: &mut Random) -> bool {
        let found = std::mem::take(&mut self.found[task.index]);
        // Starting afresh is unbiased, and is done as often as it costs no more than two tries a time.
        let is_fresh = found.tries <= 2 || random.below(found.tries) < 2;
        let (mut best, mut distance) = (if is_fresh { Vec::new() } else { found.draws }, u32::MAX);
        let (mut tries, mut in_vain, mut draws) = (0, 0, best.clone());
        self.vary(task, &mut draws, random);
        loop {
            let reached = self.attempt(task, chosen, &mut draws, random);
            (tries, in_vain) = (tries + 1, if reached < distance { 0 } else { in_vain + 1 });
            if reached == 0 || (reached <= distance && (is_fresh || tries > 1)) {
                (best, distance) = (draws, reached);
            }
            draws = best.clone();
            let is_hopeful = match tries {
                _ if distance == 0 || self.work > deadline => false,
                1 if !is_fresh => true,
                _ => {
                    self.show_dice(task, &mut draws) && in_vain == 0
                        || in_vain < PATIENCE * self.vary(task, &mut draws, random)
                }
            };
            if !is_hopeful {
                break;
            }
        }
        self.found[task.index] = Found { draws: best, tries: if is_fresh { tries } else { found.tries } };
        if distance == 0 {
            std::mem::swap(&mut self.now, &mut self.trial);
        }
        distance == 0
    }

    /// For each die in sight that was rolled, the index of its last roll and the face that it shows.
    fn shown_rolls(&self, task: Task, draws: &[Draw]) -> SmallVec<[(usize, u32); 8]> {
        let dice =
            self.game.current(&self.now.state).equipment.dice.all.iter().zip(&task.percepts[task.index].snapshot.dice);
        let shown = (0..).zip(dice).filter(|(_, (_, seen))| !seen.is_hidden).filter_map(|(number, (die, seen))| {
            let index = draws.iter().rposition(|draw| draw.die == Some(number))?;
            let fits = |face: &u32| die.faces.get(*face as usize) == Some(&seen.pips);
            Some((index, std::iter::once(draws[index].value).chain(0..die.faces.len() as u32).find(fits)?))
        });
        shown.collect()
    }

    /// Makes the rolls give the faces that are in sight, and tells whether that changed any.
    fn show_dice(&self, task: Task, draws: &mut [Draw]) -> bool {
        let rolls = self.shown_rolls(task, draws).into_iter();
        rolls.filter(|&(index, face)| std::mem::replace(&mut draws[index].value, face) != face).count() > 0
    }

    /// Draws anew one of the draws that no die shows, and gives the number of values that those have together.
    fn vary(&self, task: Task, draws: &mut [Draw], random: &mut Random) -> usize {
        let shown = self.shown_rolls(task, draws);
        let is_open = |&index: &usize| draws[index].bound > 1 && shown.iter().all(|roll| roll.0 != index);
        let open: SmallVec<[usize; 16]> = (0..draws.len()).filter(is_open).collect();
        if !open.is_empty() {
            let draw = &mut draws[open[random.below(open.len() as u32) as usize]];
            draw.value = random.below(draw.bound);
        }
        open.iter().map(|&index| draws[index].bound as usize).sum()
    }

    /// Makes a step on trial, and gives its distance from the percept. `draws` become those that it made.
    fn attempt(
        &mut self,
        task: Task<'_, 'g>,
        chosen: Option<usize>,
        draws: &mut Vec<Draw>,
        random: &mut Random,
    ) -> u32 {
        let (game, wanted, Position { state, moves }) = (self.game, &task.percepts[task.index], &mut self.trial);
        let (chosen, plan) =
            (chosen.and_then(|index| self.now.moves.get(index)), task.ledger.0.plan(task.index - task.ledger.1));
        state.clone_from(&self.now.state);
        self.work += WORK_PER_STEP + draws.len();
        let Ok(record) = game.record_step(state, chosen, &mut Repeated(draws.iter(), random), Some(plan), moves) else {
            return u32::MAX;
        };
        game.complete_listing(state, moves);
        self.work += moves.len();
        self.percept.observe(game, &record, state, moves, self.eyes);
        self.levels.clear();
        let events = game.card_events_and_levels(&record.happenings, self.eyes).zip(&wanted.cards);
        self.levels.extend(
            events.take_while(|((event, _), seen)| event.sites() == seen.sites()).map(|((_, levels), _)| levels),
        );
        *draws = record.draws;
        let distance = self.percept.distance(wanted);
        if (1..self.closest.distance).contains(&distance) {
            std::mem::swap(&mut self.closest.position, &mut self.trial);
            self.closest.distance = distance;
            self.closest.follows_plan = self.percept.act == wanted.act && self.percept.cards == wanted.cards;
        }
        distance
    }
}

impl Act {
    /// Whether a listed move may be the one that this is the sight of.
    pub(super) fn may_be(self, game: &Game, listed: Move) -> bool {
        let head = listed.listed.head;
        match self {
            Self::Secret(_) => true,
            Self::Faceless(seen) => Head { detail: 0, ..game.public_head(head) } == seen,
            Self::Seen(seen, None) => game.public_head(head) == seen,
            Self::Seen(seen, Some(nth)) => game.unplaced(head) == seen && listed.duplicates_before() == nth,
        }
    }
}

pub(super) fn shuffle<T>(items: &mut [T], random: &mut Random) {
    (1..items.len()).rev().for_each(|last| items.swap(last, random.below(last as u32 + 1) as usize));
}
