//! Turns a true history into all that a sampler is given: one viewer's percepts, and where they begin.
//!
//! To bound the cost of a sample, the percepts begin at a checkpoint. The position there is not the true one, unless
//! everybody knew that: it is one of a few that were sampled in their turn, from what the viewer had observed by then.

use std::sync::OnceLock;

use super::history::{History, Step};
use super::log::Happening;
use super::percept::Percept;
use super::record::Repeated;
use super::sampling::{Evidence, Sampler, World};
use crate::eval::prelude::*;
use crate::play::api::NoChance;
use crate::view::Viewer;
use crate::{Game, MoveList, Random, State};

/// The steps between two checkpoints. A sample is checked against at least as many, and fewer than twice as many.
const HORIZON: usize = 64;
/// The positions that are sampled at a checkpoint.
const PARTICLES: usize = 16;

/// A step from which a game can be played again.
#[derive(Debug)]
pub(super) struct Checkpoint {
    /// The true position before the step.
    before: State,
    kind: Kind,
    /// For each viewer, the positions that they may have been in. It saves work, and changes no result.
    beliefs: Box<[OnceLock<Arc<[World]>>]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Everybody knew the position.
    Known,
    /// The step shuffles the whole pack, so that little of the past still matters.
    NewDeal,
    Periodic,
}

impl Checkpoint {
    /// The checkpoint that a step needs, if any, given that the position after it is not known.
    pub(super) fn before(game: &Game, step: &Step, before: State, was_known: bool) -> Option<Box<Self>> {
        let shuffles_all = |happening: &Happening| matches!(happening, Happening::Shuffled { count, .. } if usize::from(*count) == game.cards.total);
        let kind = match step.number % HORIZON {
            _ if was_known => Kind::Known,
            _ if step.record.happenings.iter().any(shuffles_all) => Kind::NewDeal,
            0 => Kind::Periodic,
            _ => return None,
        };
        Some(Box::new(Self { before, kind, beliefs: (0..=game.players).map(|_| OnceLock::new()).collect() }))
    }
}

impl History {
    /// What a viewer, who is a player or 0, has to go by.
    pub(super) fn evidence<'g>(&self, game: &'g Game, viewer: usize) -> Evidence<'g> {
        let eyes = game.eyes(Viewer::Player(viewer));
        if self.is_known() {
            return Evidence { game, eyes, origins: [World::known(game, self.state())].into(), percepts: Vec::new() };
        }
        // Each belief rests on an earlier one. Making the oldest first keeps the recursion shallow.
        let first_steps = std::iter::successors(Some(self.last.window_start()), |step| {
            step.previous.as_deref().filter(|_| step.lacks_belief(viewer)).map(Step::window_start)
        });
        first_steps.collect::<Vec<_>>().into_iter().rev().for_each(|step| drop(step.origins(game, viewer)));
        self.last.evidence(game, viewer)
    }
}

impl Step {
    /// The first of the steps that a sample of the position after this one is checked against.
    fn window_start(&self) -> &Self {
        let will_do = |step: &&Self| match &step.checkpoint {
            Some(checkpoint) => checkpoint.kind != Kind::Periodic || step.number + HORIZON <= self.number + 1,
            None => step.number == 0,
        };
        self.and_earlier().find(will_do).unwrap_or(self)
    }

    fn lacks_belief(&self, viewer: usize) -> bool {
        self.checkpoint.as_ref().is_some_and(|at| at.kind != Kind::Known && at.beliefs[viewer].get().is_none())
    }

    /// The positions that a viewer may have been in before this step, which is the first of a window.
    fn origins(&self, game: &Game, viewer: usize) -> Arc<[World]> {
        let Some((checkpoint, previous)) = self.checkpoint.as_ref().zip(self.previous.as_ref()) else {
            return [World::known(game, &game.blank)].into();
        };
        if checkpoint.kind == Kind::Known {
            return [World::known(game, &checkpoint.before)].into();
        }
        let believe = || {
            let mut sampler = Sampler::from_evidence(previous.evidence(game, viewer));
            let mut random = Random::new(previous.keys[viewer]);
            (0..PARTICLES).map(|_| sampler.next_world(&mut random).clone()).collect()
        };
        Arc::clone(checkpoint.beliefs[viewer].get_or_init(believe))
    }

    /// Plays the true game again up to this step, and notes what a viewer saw.
    fn evidence<'g>(&self, game: &'g Game, viewer: usize) -> Evidence<'g> {
        let (first, eyes) = (self.window_start(), game.eyes(Viewer::Player(viewer)));
        let steps: Vec<&Self> = self.and_earlier().take(self.number + 1 - first.number).collect();
        let mut state = first.checkpoint.as_ref().map(|checkpoint| checkpoint.before.clone()).unwrap_or_default();
        let (mut moves, mut next) = (MoveList::new(), MoveList::new());
        if first.number > 0 {
            game.complete_listing(&state, &mut moves);
        }
        // The steps have been made before, so none of them fails.
        let percepts = steps.into_iter().rev().map_while(|Self { record, .. }| {
            let chosen = record.choice.map_or(Some(None), |choice| choice.find(&moves).map(Some))?;
            game.record_step(&mut state, chosen, &mut Repeated(record.draws.iter(), &mut NoChance), None, &mut next)
                .ok()?;
            std::mem::swap(&mut moves, &mut next);
            game.complete_listing(&state, &mut moves);
            let mut percept = Percept::default();
            percept.observe(game, record, &state, &moves, eyes);
            Some(percept)
        });
        Evidence { game, eyes, percepts: percepts.collect(), origins: first.origins(game, viewer) }
    }
}
