//! `auto`, `easy`, `normal` and `hard`: a method and a budget that suit the game.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use crate::contestant::Method;
use crate::profile::Profile;
use crate::search::uct::Uct;
use crate::search::{Budget, Searcher};
use crate::simple::Follower;
use crate::study::{Memory, Search, Strength};
use crate::{Advice, Agent, Decision, Policy, Random, Result, Solver};

/// What a level may take for a move, which leaves room for all else within a second.
const LEVEL_TIME: Duration = Duration::from_millis(900);
/// How many stages of a study belong to each move of a player.
const STAGES_PER_MOVE: usize = 2;
/// A game is solved before play if its tree has at most this many nodes.
const SOLVED_NODES: usize = 20_000;
const SOLVING_ITERATIONS: usize = 300;

/// How well an agent tries to play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    strength: Strength,
    /// The last stage of a study that it goes by.
    stage: usize,
    /// The [slack](Advice::preferred_moves) with which it follows a recommended strategy, if it does.
    slack: Option<f64>,
    plays_equilibria: bool,
}

impl Level {
    pub(crate) const AUTO: Self =
        Self { strength: Strength::of(1e8), stage: usize::MAX, slack: Some(0.0), plays_equilibria: true };
    const HARD: Self = Self { strength: Strength { infers: true, ..Strength::of(4e8) }, ..Self::AUTO };
    const NORMAL: Self = Self {
        strength: Strength { work: 4e6, least: 60, most: 80, depth: 3, margin: 0.25, infers: false },
        stage: 3,
        slack: Some(0.5),
        plays_equilibria: false,
    };
    const EASY: Self = Self {
        strength: Strength { work: 2e5, least: 6, most: 12, depth: 1, margin: 0.8, infers: false },
        stage: 0,
        slack: None,
        plays_equilibria: false,
    };

    pub(crate) fn named(name: &str) -> Option<Self> {
        let levels = [("auto", Self::AUTO), ("easy", Self::EASY), ("normal", Self::NORMAL), ("hard", Self::HARD)];
        levels.into_iter().find(|&(known, _)| known == name).map(|(_, level)| level)
    }

    /// The same level, which learns from the others' choices if it did or `infers`.
    pub(crate) fn inferring(self, infers: bool) -> Self {
        Self { strength: Strength { infers: infers || self.strength.infers, ..self.strength }, ..self }
    }

    /// The method for a game. A `budget` replaces the level's own, and a `search` the one that suits the game.
    pub(crate) fn method<G: Advice>(self, game: &G, budget: Option<Budget>, search: Option<Search>) -> Result<Method> {
        if let Some((strategy, slack)) = game.recommended_strategy().zip(self.slack).filter(|_| search.is_none()) {
            return Ok(Method::Strategy(Follower(strategy, slack)));
        }
        let memory = Memory::of(game)?;
        if self.plays_equilibria
            && search.is_none()
            && let Some(policy) = equilibrium(game, &memory.profile)?
        {
            return Ok(Method::Policy(Arc::new(policy), None));
        }
        Ok(Method::Studied(Plan { level: self, memory, budget, search, time: Some(LEVEL_TIME) }))
    }
}

/// What the agents of a level share.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    level: Level,
    memory: Arc<Memory>,
    budget: Option<Budget>,
    search: Option<Search>,
    /// What a move may take where there is no budget.
    pub(crate) time: Option<Duration>,
}

/// Plays as the study of a game says, and helps it along until it is complete.
pub(crate) struct Studied<G: Advice> {
    plan: Plan,
    /// It keeps its tree from move to move.
    uct: Option<Uct<G>>,
}

impl<G: Advice> Studied<G> {
    pub(crate) fn new(plan: Plan) -> Self {
        Self { plan, uct: None }
    }
}

impl<G: Advice> Agent<G> for Studied<G> {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let Plan { level, ref memory, budget, search, time } = self.plan;
        let (game, began) = (decision.game(), Instant::now());
        let time = budget.map_or(time, |budget| budget.time);
        // A counted budget goes by the stage that belongs to the move, so that it plays the same however much is known.
        let is_timed = budget.is_some_and(|budget| budget.time.is_some());
        let stage = if is_timed {
            usize::MAX
        } else {
            level.stage.min(1 + STAGES_PER_MOVE * (decision.moves_made() / game.players()))
        };
        let share = if is_timed { 0.5 } else { 0.7 };
        let findings = memory.findings(game, stage, time.map(|time| began + time.mul_f64(share)))?;
        let search = search.unwrap_or(findings.search);
        let mut searcher = level.strength.searcher(&memory.profile, search, findings.evaluation(), budget);
        searcher.budget_mut().time = time.map(|time| time.saturating_sub(began.elapsed()).max(time / 4));
        let Searcher::Uct(settings, samples) = searcher else { return searcher.agent().choose(decision, random) };
        let uct = match self.uct.take() {
            Some(uct) => uct.with(settings),
            None => Uct::new(settings, samples),
        };
        self.uct.insert(uct).choose(decision, random)
    }
}

/// The solution of a small game between two rivals who have secrets. A search would be predictable there.
fn equilibrium<G: Advice>(game: &G, profile: &Profile) -> Result<Option<Policy>> {
    let is_duel = game.players() == 2 && game.hides_information() && profile.is_duel;
    if !is_duel || profile.lines_of_play > SOLVED_NODES as f64 {
        return Ok(None);
    }
    // A game that the solver cannot read can still be searched.
    let solver = match Solver::new(game, SOLVED_NODES) {
        Err(crate::Error::Setup(_)) => None,
        other => other?,
    };
    Ok(solver.map(|mut solver| {
        (0..SOLVING_ITERATIONS).for_each(|_| solver.iterate());
        solver.policy(game)
    }))
}
