//! What an agent plays for, and what a position is then worth.

use serde::{Deserialize, Serialize};

use crate::outcome::{PerPlayer, per_player};
use crate::{Advice, Measurer, Outcome, Result};

/// What a lead of 1 in a declared evaluation adds to the logarithm of the odds.
const DECLARED_SCALE: f64 = 0.3;
/// No lead counts for more, so that a judgement is never as sure as a win.
const GREATEST_LEAD: f64 = 100.0;

/// What a game is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Goal {
    #[default]
    Rank,
    /// What one player wins the others lose, and every chip counts.
    Chips,
    /// All win or lose together. A win comes first, and then the score.
    Score {
        /// What a win is worth in points. It is 0 where every game is won.
        bonus: f64,
    },
}

impl Goal {
    pub(crate) fn is_shared(self) -> bool {
        matches!(self, Self::Score { .. })
    }

    /// Each player's points, of which more are better. Those who share a goal take an evaluation for their score.
    pub(crate) fn points<G: Advice>(self, game: &G, state: &G::State) -> Result<PerPlayer> {
        let mut points = scores(game, state);
        if self.is_shared() && game.has_evaluation() {
            game.evaluate(state, &mut points)?;
        }
        Ok(points)
    }

    /// What a finished game is worth to each player: from 0 to 1 where they play for rank, and otherwise in points.
    #[inline]
    pub(crate) fn utilities<G: Advice>(self, game: &G, state: &G::State, outcome: &Outcome) -> Result<PerPlayer> {
        let by_rank = (1..=game.players()).map(|player| outcome.utility(player));
        Ok(match self {
            Self::Rank => per_player(by_rank),
            Self::Chips => self.points(game, state)?,
            Self::Score { bonus } => by_rank.zip(self.points(game, state)?).map(|(won, at)| at + bonus * won).collect(),
        })
    }

    /// How much each player's standing counts towards one player's lead: their side's mean, less that of the others.
    #[inline]
    pub(crate) fn shares<G: Advice>(self, game: &G, state: &G::State, player: usize) -> PerPlayer {
        let (players, team) = (game.players(), game.team(state, player));
        let is_ally = |other| self.is_shared() || game.team(state, other) == team;
        let allies = (1..=players).filter(|&other| is_ally(other)).count();
        let share = |other| if is_ally(other) { 1.0 / allies as f64 } else { -1.0 / (players - allies) as f64 };
        (1..=players).map(share).collect()
    }
}

/// Each player's score, with the sign by which more is better.
pub(crate) fn scores<G: Advice>(game: &G, state: &G::State) -> PerPlayer {
    let sign = game.score_sign().unwrap_or(1.0);
    (1..=game.players()).map(|player| sign * game.score(state, player)).collect()
}

/// How a position is judged before the game is over.
#[derive(Clone, Debug, Default)]
pub(crate) enum Evaluation {
    /// By [`Advice::evaluate`].
    #[default]
    Declared,
    Learned(Weights),
}

/// A weight for each of [`Advice::terms`]. Where games have a known length, they are followed by what each gains towards
/// the end: in Reversi, say, the number of discs counts only then.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Weights {
    pub(crate) all: Vec<f32>,
    pub(crate) length: Option<f32>,
}

impl Weights {
    /// How much the later weights count after so many moves.
    #[inline]
    pub(crate) fn lateness(&self, moves: usize) -> Option<f32> {
        self.length.map(|length| (moves as f32 / length).min(1.0).powi(3))
    }

    /// The standing of each player whose terms these are, after so many moves.
    #[inline]
    pub(crate) fn standings(&self, terms: &[f32], moves: usize) -> PerPlayer {
        let Some(lateness) = self.lateness(moves) else {
            return terms.chunks(self.all.len()).map(|terms| dot(terms, &self.all)).collect();
        };
        let (early, late) = self.all.split_at(self.all.len() / 2);
        terms.chunks(early.len()).map(|terms| dot(terms, early) + f64::from(lateness) * dot(terms, late)).collect()
    }
}

type Learned<'a, State> = (&'a Weights, Box<dyn Measurer<State> + 'a>);

/// Tells what positions are worth, in the units of [`Goal::utilities`].
pub(crate) struct Judge<'a, G: Advice> {
    pub(crate) game: &'a G,
    pub(crate) goal: Goal,
    learned: Option<Learned<'a, G::State>>,
}

impl<'a, G: Advice> Judge<'a, G> {
    pub(crate) fn new(game: &'a G, goal: Goal, evaluation: &'a Evaluation) -> Self {
        let learned = if let Evaluation::Learned(weights) = evaluation { Some(weights) } else { None };
        Self { game, goal, learned: learned.map(|weights| (weights, game.measurer())) }
    }

    /// What a game that goes on is likely to be worth to a player.
    #[inline]
    pub(crate) fn estimate(&mut self, state: &G::State, player: usize) -> Result<f64> {
        let standings = self.standings(state)?;
        Ok(self.worth(&standings, state, player))
    }

    /// What any position is worth to each player.
    pub(crate) fn values(&mut self, state: &G::State) -> Result<PerPlayer> {
        if let Some(outcome) = self.game.outcome(state) {
            return self.goal.utilities(self.game, state, &outcome);
        }
        let standings = self.standings(state)?;
        Ok((1..=standings.len()).map(|player| self.worth(&standings, state, player)).collect())
    }

    #[inline]
    fn standings(&mut self, state: &G::State) -> Result<PerPlayer> {
        if let Some((weights, measurer)) = &mut self.learned {
            return Ok(weights.standings(measurer.measure(state)?, self.game.moves_made(state)));
        }
        if self.goal != Goal::Rank {
            return self.goal.points(self.game, state);
        }
        let mut standings = PerPlayer::from_elem(0.0, self.game.players());
        self.game.evaluate(state, &mut standings)?;
        standings.iter_mut().for_each(|standing| *standing *= DECLARED_SCALE);
        Ok(standings)
    }

    #[inline]
    fn worth(&self, standings: &[f64], state: &G::State, player: usize) -> f64 {
        let shares = self.goal.shares(self.game, state, player);
        let lead: f64 = shares.iter().zip(standings).map(|(share, standing)| share * standing).sum();
        match self.goal {
            // Like the logistic function, but cheaper, and it still tells large leads apart.
            Goal::Rank => {
                let lead = lead.clamp(-GREATEST_LEAD, GREATEST_LEAD);
                0.5 + 0.5 * lead / (4.0 + lead * lead).sqrt()
            }
            Goal::Chips if self.learned.is_none() => standings[player - 1],
            _ => lead,
        }
    }
}

/// Adds in eight lanes, which the compiler may not do by itself.
#[inline]
pub(crate) fn dot(one: &[f32], other: &[f32]) -> f64 {
    let ((ones, last_ones), (others, last_others)) = (one.as_chunks::<8>(), other.as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (one, other) in ones.iter().zip(others) {
        (0..8).for_each(|lane| lanes[lane] += one[lane] * other[lane]);
    }
    let rest = last_ones.iter().zip(last_others).map(|(one, other)| one * other);
    lanes.into_iter().chain(rest).sum::<f32>().into()
}
