//! `auto`, `easy`, `normal` and `hard`: a method and a budget that suit the game.

use std::sync::Arc;
use std::time::Duration;

use crate::contestant::Method;
use crate::profile::Profile;
use crate::search::alphabeta::{AlphaBeta, MAX_DEPTH};
use crate::search::{Budget, DEFAULT_MEMORY, DEFAULT_SAMPLES, Goal, TreeSettings};
use crate::{Advice, Policy, Result, Solver};

/// The work that `auto` does for a move, as a [`Profile`] counts it.
const AUTO_WORK: u64 = 6_000_000;
/// How much dearer an iteration is where it starts by sampling a position.
const SAMPLING_FACTOR: u64 = 3;
const AUTO_PLAYOUTS: std::ops::RangeInclusive<u64> = 50..=10_000;
const AUTO_POSITIONS: u64 = 40_000;
const LEVEL_TIME: Duration = Duration::from_secs(1);
/// A game is solved before play if its tree has at most this many nodes.
const SOLVED_NODES: usize = 20_000;
const SOLVING_ITERATIONS: usize = 300;

/// How well an agent tries to play.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    /// Its iterations, for every thousand of `auto`'s.
    effort: u64,
    /// With fewer iterations it would hardly differ from random play.
    least: u64,
    depth: usize,
    time: Option<Duration>,
    /// Whether it follows a recommended strategy or an equilibrium, which no smaller budget would weaken.
    is_expert: bool,
}

impl Level {
    const AUTO: Self = Self { effort: 1000, least: 1, depth: MAX_DEPTH, time: None, is_expert: true };
    const HARD: Self = Self { effort: 3000, time: Some(LEVEL_TIME), ..Self::AUTO };
    const NORMAL: Self = Self { effort: 40, least: 30, depth: 3, is_expert: false, ..Self::HARD };
    const EASY: Self = Self { effort: 3, least: 8, depth: 1, ..Self::NORMAL };

    pub(crate) fn named(name: &str) -> Option<Self> {
        let levels = [("auto", Self::AUTO), ("easy", Self::EASY), ("normal", Self::NORMAL), ("hard", Self::HARD)];
        levels.into_iter().find(|&(known, _)| known == name).map(|(_, level)| level)
    }

    /// The method for a game. A `budget` replaces the level's own.
    pub(crate) fn method<G: Advice>(self, game: &G, budget: Option<Budget>) -> Result<Method> {
        if let Some(strategy) = game.recommended_strategy().filter(|_| self.is_expert) {
            return Ok(Method::Strategy(strategy));
        }
        let (profile @ Profile { goal, .. }, hides) = (Profile::of(game)?, game.hides_information());
        if self.is_expert
            && let Some(policy) = equilibrium(game, &profile)?
        {
            return Ok(Method::Policy(Arc::new(policy)));
        }
        let iterations = |auto: u64| (auto * self.effort).div_ceil(1000).max(self.least);
        let budget_for = |auto| budget.unwrap_or(Budget { iterations: iterations(auto), time: self.time });
        let work = profile.work_per_game.max(1) * if hides { SAMPLING_FACTOR } else { 1 };
        let playouts = (AUTO_WORK / work).clamp(*AUTO_PLAYOUTS.start(), *AUTO_PLAYOUTS.end());
        Ok(if hides {
            Method::Ismcts(TreeSettings::new(budget_for(playouts), goal))
        } else if game.has_evaluation() || (game.players() == 2 && !profile.has_chance && profile.is_attritional) {
            let (budget, depth) = (budget_for(AUTO_POSITIONS), self.depth);
            Method::AlphaBeta(AlphaBeta { budget, goal, depth, samples: DEFAULT_SAMPLES, memory: DEFAULT_MEMORY })
        } else {
            Method::Uct(TreeSettings::new(budget_for(playouts), goal), DEFAULT_SAMPLES)
        })
    }
}

/// The solution of a small game between two rivals who have secrets. A search would be predictable there.
fn equilibrium<G: Advice>(game: &G, profile: &Profile) -> Result<Option<Policy>> {
    let is_duel = game.players() == 2 && game.hides_information() && profile.goal != Goal::Score;
    if !is_duel || profile.lines_of_play > SOLVED_NODES as f64 {
        return Ok(None);
    }
    // A game that the solver cannot read can still be searched.
    let solver = match Solver::aiming_at(profile.goal, game, SOLVED_NODES) {
        Err(crate::Error::Setup(_)) => None,
        other => other?,
    };
    Ok(solver.map(|mut solver| {
        (0..SOLVING_ITERATIONS).for_each(|_| solver.iterate());
        solver.policy(game)
    }))
}
