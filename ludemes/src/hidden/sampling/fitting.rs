//! Plays a game through that gives the viewer their percepts: exactly, or else with repairs where it goes astray.

use super::inference::{Lesson, exclusions};
use super::ledger::Ledger;
use super::memory::Memory;
use super::repair::Repairer;
use super::replay::{Misfit, Replayer, Task};
use super::{ChoiceModel, Evidence, World};
use crate::{Chance, Random, State};

/// The work that one try at a step may take in an exact game.
const EXACT_STEP: usize = 8_000;
/// The same in a game that is repaired, where every step has to be made.
const REPAIRED_STEP: usize = 600;
/// The times that the hidden pieces are changed for a step, before the closest try is repaired.
const RETRIES: usize = 3;
/// The same in a game that asks, where no repair can bring back the rest of a turn that has taken another course.
const RETRIES_WITH_QUESTIONS: usize = 64;

pub(super) struct Fitter<'g> {
    pub(super) evidence: Evidence<'g>,
    ledger: Ledger<'g>,
    replayer: Replayer<'g>,
    lessons: Vec<Lesson>,
    /// The number of things that have been learnt, which is at most one for each step and each card event.
    learnt: usize,
}

impl<'g> Fitter<'g> {
    pub(super) fn new(evidence: Evidence<'g>) -> Self {
        let (Evidence { game, eyes, .. }, steps) = (&evidence, evidence.percepts.len());
        let (ledger, replayer) = (Ledger::new(game, *eyes), Replayer::new(game, *eyes, steps));
        Self { evidence, ledger, replayer, lessons: vec![Lesson::default(); steps], learnt: 0 }
    }

    /// The work done so far, in moves listed.
    pub(super) fn work(&self) -> usize {
        self.replayer.work
    }

    /// Tries one game in which the viewer would have seen nothing else. A failure may teach the next try something.
    pub(super) fn exact(&mut self, model: &mut Option<ChoiceModel>, random: &mut Random) -> Option<World> {
        let (origin, work, learnt) = (self.begin(random), self.work(), self.learnt);
        self.deal(0, &self.evidence.origins[origin].memory.clone(), random);
        let mut log_weight = 0.0;
        for index in 0..self.evidence.percepts.len() {
            let Ok(chance) = self.fit((index, 0), EXACT_STEP, random) else {
                // A try that teaches something is free.
                self.replayer.work = if self.learnt > learnt { work } else { self.work() };
                return None;
            };
            let model = model.as_mut().filter(|model| index + model.steps >= self.evidence.percepts.len());
            let plausibility = model.zip(self.replayer.choice()).map_or(1.0, |(model, (before, chosen))| {
                (model.plausibility)(&before.state, &before.moves, chosen, random)
            });
            log_weight += libm::log(chance * plausibility);
        }
        Some(World { state: self.replayer.now.state.clone(), memory: self.ledger.memory(), log_weight, is_exact: true })
    }

    /// Plays one game to the end. Where a step does not fit, what came before it is given up.
    pub(super) fn repaired(&mut self, random: &mut Random) -> World {
        let origin = self.begin(random);
        let mut memory = self.evidence.origins[origin].memory.clone();
        // The position and the step from which the cards were dealt last.
        let mut dealt = (self.replayer.now.state.clone(), 0);
        self.deal(0, &memory, random);
        for index in 0..self.evidence.percepts.len() {
            self.replayer.closest.distance = u32::MAX;
            let asks = self.evidence.game.traits.asks;
            let mut retries = 0..if asks { RETRIES_WITH_QUESTIONS } else { RETRIES };
            while let Err(misfit) = self.fit((index, dealt.1), REPAIRED_STEP, random) {
                let has_lost_plan = asks || misfit == Misfit::Illegal || !self.replayer.closest.follows_plan;
                let retry = retries.next().filter(|_| has_lost_plan || self.evidence.game.masks.are_set);
                match retry {
                    Some(retry) => self.change_hidden(index, retry, random),
                    None => self.force(index, dealt.1, random),
                }
                let next = index + usize::from(retry.is_none());
                if has_lost_plan && self.evidence.game.cards.exist() {
                    self.ledger.follow(
                        &dealt.0,
                        &memory,
                        (&self.evidence.percepts[dealt.1..next], &self.lessons[dealt.1..]),
                        true,
                        random,
                    );
                    (memory, dealt) = (self.ledger.memory(), (self.replayer.now.state.clone(), next));
                    self.deal(next, &memory, random);
                } else {
                    self.replayer.list(self.evidence.percepts.get(next));
                }
                if retry.is_none() {
                    break;
                }
            }
        }
        World { state: self.replayer.now.state.clone(), memory: self.ledger.memory(), log_weight: 0.0, is_exact: false }
    }

    /// Shuffles the hidden pieces of a position that was repaired, unless the viewer would then have other moves.
    pub(super) fn vary(&mut self, state: &mut State, random: &mut Random) {
        let Some(last) = self.evidence.percepts.last().filter(|_| self.evidence.game.masks.are_set) else { return };
        let offer = last.offer;
        self.replayer.now.state.clone_from(state);
        Repairer::new(&self.evidence, &mut self.replayer.now.state, random).shuffle_hidden();
        self.replayer.list(None);
        let now = &self.replayer.now;
        if self.evidence.game.offer(&now.state, &now.moves, self.evidence.eyes) == offer {
            state.clone_from(&now.state);
        }
    }

    /// Starts from one of the origins, and gives its index.
    fn begin(&mut self, random: &mut Random) -> usize {
        let origin = random.below(self.evidence.origins.len() as u32) as usize;
        self.replayer.now.state.clone_from(&self.evidence.origins[origin].state);
        origin
    }

    /// Deals the hidden cards for the steps from `first` on.
    fn deal(&mut self, first: usize, memory: &Memory, random: &mut Random) {
        let steps = (&self.evidence.percepts[first..], &self.lessons[first..]);
        self.ledger.deal(&mut self.replayer.now.state, memory, steps, random);
        self.replayer.work +=
            self.ledger.tokens.len() / 2 + steps.0.iter().map(|percept| percept.cards.len()).sum::<usize>();
        self.replayer.list(self.evidence.percepts.get(first));
    }

    /// Makes a step if it fits, with cards that were dealt for the steps from `first` on, and learns from it either way.
    fn fit(&mut self, (index, first): (usize, usize), limit: usize, random: &mut Random) -> Result<f64, Misfit> {
        let (Evidence { game, eyes, percepts, .. }, lesson) = (&self.evidence, &mut self.lessons[index]);
        let fit = self.replayer.fit(Task { percepts, index, ledger: (&self.ledger, first), limit }, random);
        let known = lesson.levels.len();
        lesson.levels.splice(..known.min(self.replayer.levels.len()), self.replayer.levels.iter().copied());
        self.learnt += lesson.levels.len() - known;
        if fit == Err(Misfit::Illegal) && lesson.exclusions.is_none() && game.cards.exist() {
            lesson.exclusions = Some(exclusions(game, *eyes, &self.replayer.now.state, &percepts[index]));
            self.learnt += 1;
        }
        fit
    }

    /// Changes what is hidden, in the hope that a step will then fit.
    fn change_hidden(&mut self, index: usize, retry: usize, random: &mut Random) {
        let mut repairer = Repairer::new(&self.evidence, &mut self.replayer.now.state, random);
        if retry > 0 {
            repairer.shuffle_hidden();
        }
        repairer.foresee(&self.evidence.percepts[index]);
    }

    /// Makes the step that comes closest, and mends what the viewer would notice.
    fn force(&mut self, index: usize, first: usize, random: &mut Random) {
        if self.replayer.closest.distance == u32::MAX {
            let task =
                Task { percepts: &self.evidence.percepts, index, ledger: (&self.ledger, first), limit: REPAIRED_STEP };
            self.replayer.substitute(task, random);
        }
        let Replayer { now, closest, .. } = &mut self.replayer;
        if closest.distance != u32::MAX {
            std::mem::swap(now, &mut closest.position);
        }
        Repairer::new(&self.evidence, &mut now.state, random).impose(&self.evidence.percepts[index]);
    }
}
