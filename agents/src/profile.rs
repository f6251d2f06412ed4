//! What a few random games show of a game.

use crate::outcome::PerPlayer;
use crate::search::{Goal, Watched};
use crate::worlds::pick;
use crate::{Advice, Outcome, Random, Result};

const TRIAL_GAMES: u64 = 3;
/// Work is counted in moves listed. Making a move costs as much as listing this many.
const WORK_PER_MOVE: u64 = 32;
/// A trial game is cut short after this much work.
const MAX_TRIAL_WORK: u64 = 60_000;

/// It is the same on every run.
#[derive(Default)]
pub(crate) struct Profile {
    pub(crate) goal: Goal,
    pub(crate) has_chance: bool,
    pub(crate) is_simultaneous: bool,
    /// Whether the players' material dwindles, as it does where captures decide.
    pub(crate) is_attritional: bool,
    pub(crate) work_per_game: u64,
    /// A rough estimate of the number of ways in which a game can go.
    pub(crate) lines_of_play: f64,
}

impl Profile {
    pub(crate) fn of<G: Advice>(game: &G) -> Result<Self> {
        let (mut profile, mut moves, mut losses) = (Self::default(), G::Moves::default(), 0.0);
        let total = |state: &G::State| {
            let mut standings = vec![0.0; game.players()];
            game.evaluate(state, &mut standings).map(|()| standings.iter().sum::<f64>())
        };
        let (mut endings, mut is_one_team) = (Vec::new(), true);
        for trial in 0..TRIAL_GAMES {
            let mut chance = Watched { random: &mut Random::new(trial), ways: 1.0 };
            let (mut state, mut work) = (game.start(&mut chance)?, 0);
            let mut lines = std::mem::replace(&mut chance.ways, 1.0);
            losses += total(&state)?;
            while let count @ 1.. = game.legal_moves(&state, &mut moves)?
                && work < MAX_TRIAL_WORK
            {
                game.apply(&mut state, &moves, pick(count, chance.random), &mut chance)?;
                profile.is_simultaneous |= game.has_sealed_moves(&state);
                work += WORK_PER_MOVE + count as u64;
                lines *= count as f64;
            }
            losses -= total(&state)?;
            profile.has_chance |= chance.has_drawn();
            profile.work_per_game += work / TRIAL_GAMES;
            profile.lines_of_play += lines * chance.ways / TRIAL_GAMES as f64;
            is_one_team &= (1..=game.players()).all(|player| game.team(&state, player) == game.team(&state, 1));
            let scores = PerPlayer::from_iter((1..=game.players()).map(|player| game.score(&state, player)));
            endings.extend(game.outcome(&state).map(|outcome| (outcome, scores)));
        }
        let goal = if game.score_sign().is_some() { goal_of(&endings, is_one_team) } else { Goal::Rank };
        Ok(Self { goal, is_attritional: losses > 0.0, ..profile })
    }
}

/// What a game with scores is about, to judge by some outcomes and their scores.
fn goal_of(endings: &[(Outcome, PerPlayer)], is_one_team: bool) -> Goal {
    let is_shared = |(outcome, _): &(Outcome, _)| {
        let utilities = || (1..=outcome.ranks().len()).map(|player| outcome.utility(player));
        utilities().all(|utility| utility == 1.0) || utilities().all(|utility| utility == 0.0)
    };
    let is_paid = |(_, scores): &(_, PerPlayer)| scores.iter().any(|&score| score != 0.0);
    let is_balanced = |(outcome, scores): &(Outcome, PerPlayer)| {
        let players = || scores.iter().zip(outcome.ranks());
        let is_ranked_by_score = players().all(|one| players().all(|other| (one.0 > other.0) == (one.1 < other.1)));
        scores.iter().sum::<f64>() == 0.0 && is_ranked_by_score
    };
    if is_one_team || !endings.is_empty() && endings.iter().all(is_shared) {
        Goal::Score
    } else if endings.iter().any(is_paid) && endings.iter().all(is_balanced) {
        Goal::Chips
    } else {
        Goal::Rank
    }
}
