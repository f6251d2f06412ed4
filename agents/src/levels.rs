//! `auto`, `easy`, `normal` and `hard`: a method and a budget that suit the game.

use std::time::Duration;

use crate::contestant::Method;
use crate::search::alphabeta::{AlphaBeta, MAX_DEPTH};
use crate::search::{Budget, DEFAULT_MEMORY, DEFAULT_SAMPLES, TreeSettings, Watched};
use crate::worlds::pick;
use crate::{Advice, Random, Result};

const TRIAL_GAMES: u64 = 3;
/// Work is counted in moves listed. Making a move costs as much as listing this many.
const WORK_PER_MOVE: u64 = 32;
/// A trial game is cut short after this much work.
const MAX_TRIAL_WORK: u64 = 60_000;
/// The work that `auto` does for a move.
const AUTO_WORK: u64 = 6_000_000;
/// How much dearer an iteration is where it starts by sampling a position.
const SAMPLING_FACTOR: u64 = 3;
const AUTO_PLAYOUTS: std::ops::RangeInclusive<u64> = 50..=10_000;
const AUTO_POSITIONS: u64 = 40_000;
const LEVEL_TIME: Duration = Duration::from_secs(1);

/// What a few random games show of a game. It is the same on every run.
#[derive(Default)]
pub(crate) struct Profile {
    has_chance: bool,
    pub(crate) is_simultaneous: bool,
    /// Whether the players' material dwindles, as it does where captures decide.
    is_attritional: bool,
    work_per_game: u64,
}

impl Profile {
    pub(crate) fn of<G: Advice>(game: &G) -> Result<Self> {
        let (mut profile, mut moves, mut losses) = (Self::default(), G::Moves::default(), 0.0);
        let total = |state: &G::State| {
            let mut standings = vec![0.0; game.players()];
            game.evaluate(state, &mut standings).map(|()| standings.iter().sum::<f64>())
        };
        for trial in 0..TRIAL_GAMES {
            let mut chance = Watched { random: &mut Random::new(trial), has_drawn: false };
            let (mut state, mut work) = (game.start(chance.random)?, 0);
            losses += total(&state)?;
            while let count @ 1.. = game.legal_moves(&state, &mut moves)?
                && work < MAX_TRIAL_WORK
            {
                game.apply(&mut state, &moves, pick(count, chance.random), &mut chance)?;
                profile.is_simultaneous |= game.has_sealed_moves(&state);
                work += WORK_PER_MOVE + count as u64;
            }
            losses -= total(&state)?;
            profile.has_chance |= chance.has_drawn;
            profile.work_per_game += work / TRIAL_GAMES;
        }
        Ok(Self { is_attritional: losses > 0.0, ..profile })
    }
}

/// How well an agent tries to play.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    /// Its iterations, for every thousand of `auto`'s.
    effort: u64,
    depth: usize,
    time: Option<Duration>,
    /// How many choices in a hundred are random when it searches.
    search_slips: u32,
    /// The same when it follows a strategy, which no smaller budget would weaken.
    strategy_slips: u32,
}

impl Level {
    const AUTO: Self = Self { effort: 1000, depth: MAX_DEPTH, time: None, search_slips: 0, strategy_slips: 0 };
    const HARD: Self = Self { effort: 3000, time: Some(LEVEL_TIME), ..Self::AUTO };
    const NORMAL: Self = Self { effort: 40, depth: 3, search_slips: 10, strategy_slips: 25, ..Self::HARD };
    const EASY: Self = Self { effort: 5, depth: 1, search_slips: 40, strategy_slips: 65, ..Self::HARD };

    pub(crate) fn named(name: &str) -> Option<Self> {
        let levels = [("auto", Self::AUTO), ("easy", Self::EASY), ("normal", Self::NORMAL), ("hard", Self::HARD)];
        levels.into_iter().find(|&(known, _)| known == name).map(|(_, level)| level)
    }

    /// The method for a game, and its slips in a hundred choices. A `budget` replaces the level's own.
    pub(crate) fn method<G: Advice>(self, game: &G, budget: Option<Budget>) -> Result<(Method, u32)> {
        if let Some(strategy) = game.recommended_strategy() {
            return Ok((Method::Strategy(strategy), self.strategy_slips));
        }
        let (profile, hides) = (Profile::of(game)?, game.hides_information());
        let budget_for =
            |auto: u64| budget.unwrap_or(Budget { iterations: (auto * self.effort).div_ceil(1000), time: self.time });
        let work = profile.work_per_game.max(1) * if hides { SAMPLING_FACTOR } else { 1 };
        let playouts = (AUTO_WORK / work).clamp(*AUTO_PLAYOUTS.start(), *AUTO_PLAYOUTS.end());
        let method = if hides {
            Method::Ismcts(TreeSettings::new(budget_for(playouts)))
        } else if game.has_evaluation() || (game.players() == 2 && !profile.has_chance && profile.is_attritional) {
            let budget = budget_for(AUTO_POSITIONS);
            Method::AlphaBeta(AlphaBeta { budget, depth: self.depth, samples: DEFAULT_SAMPLES, memory: DEFAULT_MEMORY })
        } else {
            Method::Uct(TreeSettings::new(budget_for(playouts)), DEFAULT_SAMPLES)
        };
        Ok((method, self.search_slips))
    }
}
