//! What an agent plays for, and what the end of a game is then worth.

use statrs::statistics::Statistics;

use crate::outcome::PerPlayer;
use crate::{Advice, Outcome, Random, Result};

/// The playouts that show which scores to expect from a position.
const GAUGING_PLAYOUTS: usize = 12;
/// Within this many standard deviations of the expected score, every point counts about the same.
const DEVIATIONS: f64 = 3.0;

/// What a game is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Goal {
    #[default]
    Rank,
    /// What one player wins the others lose, and every chip counts.
    Chips,
    /// All win or lose together. A win comes first, and then the score.
    Score,
}

impl Goal {
    /// Each player's points, of which more are better.
    pub(crate) fn points<G: Advice>(self, game: &G, state: &G::State) -> Result<PerPlayer> {
        let sign = game.score_sign().unwrap_or(1.0);
        let mut points = PerPlayer::from_iter((1..=game.players()).map(|player| sign * game.score(state, player)));
        if self == Self::Score && game.has_evaluation() {
            game.evaluate(state, &mut points)?;
        }
        Ok(points)
    }

    /// The judge of the endings that a player can reach from a position.
    pub(super) fn judge<G: Advice>(
        self,
        game: &G,
        state: &G::State,
        player: usize,
        random: &mut Random,
    ) -> Result<Judge> {
        if self == Self::Rank {
            return Ok(Judge::default());
        }
        let score = |_| {
            let mut end = state.clone();
            game.playout(&mut end, random)?;
            Ok(self.points(game, &end)?[player - 1])
        };
        let scores = (0..GAUGING_PLAYOUTS).map(score).collect::<Result<Vec<f64>>>()?;
        let (centre, deviation) = match self {
            Self::Chips => (0.0, scores.quadratic_mean()),
            _ => ((&scores).mean(), scores.population_std_dev()),
        };
        Ok(Judge { goal: self, centre, width: DEVIATIONS * deviation.max(1.0) })
    }
}

/// Gives endings their utilities, which lie between 0 and 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Judge {
    goal: Goal,
    centre: f64,
    width: f64,
}

impl Judge {
    /// How widely utilities vary, beside those of wins and losses.
    pub(super) fn spread(self) -> f32 {
        (match self.goal {
            Goal::Rank => 1.0,
            Goal::Chips => 1.0 / DEVIATIONS,
            Goal::Score => 0.5 / DEVIATIONS,
        }) as f32
    }

    /// What a finished game is worth to each player.
    #[inline]
    pub(super) fn utilities<G: Advice>(self, game: &G, state: &G::State, outcome: &Outcome) -> Result<PerPlayer> {
        let by_rank = (1..=game.players()).map(|player| outcome.utility(player));
        let weight = match self.goal {
            Goal::Rank => return Ok(by_rank.collect()),
            Goal::Chips => 1.0,
            Goal::Score => 0.5,
        };
        let blend = |(by_rank, points): (f64, f64)| {
            let lead = (points - self.centre) / self.width;
            (1.0 - weight) * by_rank + weight * 0.5 * (1.0 + lead / (1.0 + lead * lead).sqrt())
        };
        Ok(by_rank.zip(self.goal.points(game, state)?).map(blend).collect())
    }

    /// Ends a game by random moves, and gives its utilities.
    #[inline]
    pub(super) fn roll_out<G: Advice>(self, game: &G, state: &mut G::State, random: &mut Random) -> Result<PerPlayer> {
        game.playout(state, random)?;
        self.utilities(game, state, &game.outcome(state).expect("a playout ends the game"))
    }
}
