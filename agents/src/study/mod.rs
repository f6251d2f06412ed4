//! Finds out from its rules how a game is best played: an evaluation by practice, and a search by trial.
//!
//! A study goes in stages of counted work, so that it can be spread over the first moves of a game and still gives the
//! same findings on every run.

mod memory;
mod practice;
mod regression;
mod strength;
mod trial;

use ludii_lang::cancellation::checkpoint;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::profile::Profile;
use crate::search::{Evaluation, Weights};
use crate::{Advice, Result};
pub(crate) use memory::Memory;
pub use memory::remember_studies_in;
use practice::{Practice, first_guess};
pub(crate) use strength::Strength;
use trial::Trial;

/// The work of a stage. The first is a tenth of that, so that there is soon something to go by.
const STAGE_WORK: f64 = 1.5e8;
/// A stage of practice also ends after this many games.
const STAGE_GAMES: u64 = 1_500;
const RANDOM_STAGES: usize = 2;
const PRACTICE_STAGES: usize = 12;
const MAX_STAGES: usize = 30;
/// A game of at most so many moves would be over before a trial that waits for all the practice. It waits for so many stages.
const SHORT_GAME: f64 = 50.0;
const STAGES_BEFORE_EARLY_TRIAL: usize = 5;
/// What earlier games count for after a stage.
const FADING: f64 = 0.75;

/// The methods among which a study chooses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Search {
    AlphaBeta,
    /// With playouts that are cut short.
    Uct,
    /// With whole playouts.
    Grave,
    Ismcts,
}

/// What is known after a stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Findings {
    pub(crate) search: Search,
    /// `None` if the game has an evaluation of its own.
    weights: Option<Weights>,
}

impl Findings {
    /// What the profile alone suggests.
    fn guess<G: Advice>(game: &G, profile: &Profile) -> Self {
        let weights = (!game.has_evaluation()).then(|| first_guess(game, profile).0);
        let search = match (profile.is_duel, profile.tactics.has_chance) {
            _ if game.hides_information() => Search::Ismcts,
            _ if game.has_evaluation() => Search::AlphaBeta,
            (true, false) if profile.fills_up => Search::Grave,
            (true, _) => Search::AlphaBeta,
            (false, true) if game.players() == 1 => Search::AlphaBeta,
            (false, _) => Search::Uct,
        };
        Self { search, weights }
    }

    pub(crate) fn evaluation(&self) -> Evaluation {
        self.weights.clone().map_or(Evaluation::Declared, Evaluation::Learned)
    }
}

/// A study that is under way.
struct Study<G: Advice> {
    stage: usize,
    /// How many of the stages so far were practice, and how many have to be before the trial.
    practised: usize,
    wait: usize,
    /// The work of this stage so far, and the games before it.
    work: f64,
    games_before: u64,
    findings: Findings,
    practice: Option<Practice<G>>,
    trial: Trial<G>,
}

impl<G: Advice> Study<G> {
    fn new(game: &G, profile: Profile) -> Self {
        let findings = Findings::guess(game, &profile);
        let trial = Trial::new(game, profile, findings.search);
        let needs_weights = findings.weights.is_some() && (findings.search != Search::Grave || !trial.is_over());
        let practice = needs_weights.then(|| Practice::new(game, profile));
        let wait = if profile.costs.length <= SHORT_GAME { STAGES_BEFORE_EARLY_TRIAL } else { PRACTICE_STAGES };
        Self { stage: 0, practised: 0, wait, work: 0.0, games_before: 0, findings, practice, trial }
    }

    fn is_over(&self) -> bool {
        self.stage >= MAX_STAGES || self.practice.is_none() && self.trial.is_over()
    }

    /// Works until the stage is complete, or until a deadline. It tells which.
    fn complete_stage(&mut self, game: &G, deadline: Option<Instant>) -> Result<bool> {
        let (mut measurer, due) = (game.measurer(), if self.stage == 0 { STAGE_WORK / 10.0 } else { STAGE_WORK });
        let is_practice = self.practised < self.wait || self.trial.is_over();
        let (mut practice, enough) = (self.practice.as_mut().filter(|_| is_practice), self.games_before + STAGE_GAMES);
        while self.work < due && practice.as_ref().map_or(!self.trial.is_over(), |practice| practice.games < enough) {
            checkpoint();
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(false);
            }
            self.work += match &mut practice {
                Some(practice) => practice.step(game, &mut *measurer, self.practised < RANDOM_STAGES)?,
                None => self.trial.step(game, &mut self.findings)?,
            };
        }
        (self.stage, self.work) = (self.stage + 1, 0.0);
        if let Some(practice) = practice {
            practice.regression.solve();
            practice.regression.fade(FADING);
            (self.findings.weights, self.games_before) = (Some(practice.regression.weights.clone()), practice.games);
            self.practised += 1;
        }
        self.practice.take_if(|_| self.practised >= PRACTICE_STAGES);
        Ok(true)
    }
}
