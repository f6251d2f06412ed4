//! Rates agents from the results of their pairings.

use super::statistics::{Proportion, Z_95};

/// Elo points for each factor of e in the odds.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;
const MAX_ROUNDS: usize = 100_000;
const TOLERANCE: f64 = 1e-10;

/// One agent's results against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The games in which it did better.
    pub wins: u64,
    /// The games in which neither did.
    pub draws: u64,
    /// The games in which the other did better.
    pub losses: u64,
}

impl Score {
    /// The number of games.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The wins among the games that were not drawn.
    pub fn decisive(self) -> Proportion {
        Proportion { hits: self.wins, trials: self.wins + self.losses }
    }
}

/// An agent's strength on the Elo scale, where 400 points mean odds of ten to one and the mean agent has 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The most likely strength.
    pub elo: f64,
    /// About half the width of the 95% interval, if the other ratings are taken as exact.
    pub margin: f64,
}

/// Fits the Bradley-Terry model to results, each of which is two indices below `agents` and the score of the first.
///
/// A draw is half a win. Every pair is given one further draw, which keeps an unbeaten agent's rating finite.
pub fn ratings(agents: usize, results: impl IntoIterator<Item = ([usize; 2], Score)>) -> Vec<Rating> {
    let mut points = vec![vec![0.5; agents]; agents];
    for ([first, second], score) in results {
        points[first][second] += score.wins as f64 + score.draws as f64 / 2.0;
        points[second][first] += score.losses as f64 + score.draws as f64 / 2.0;
    }
    let rivals = |agent| (0..agents).filter(move |&rival| rival != agent);
    let games = |agent: usize, rival: usize| points[agent][rival] + points[rival][agent];
    let mut odds = vec![1.0; agents];
    for _ in 0..if agents > 1 { MAX_ROUNDS } else { 0 } {
        let mut change: f64 = 0.0;
        for agent in 0..agents {
            let won: f64 = rivals(agent).map(|rival| points[agent][rival]).sum();
            let load: f64 = rivals(agent).map(|rival| games(agent, rival) / (odds[agent] + odds[rival])).sum();
            change = change.max((won / load / odds[agent] - 1.0).abs());
            odds[agent] = won / load;
        }
        if change < TOLERANCE {
            break;
        }
    }
    let mean = odds.iter().map(|&odds| libm::log(odds)).sum::<f64>() / agents as f64;
    let rate = |agent: usize| {
        let variance = |rival: usize| odds[agent] * odds[rival] / (odds[agent] + odds[rival]).powi(2);
        let information: f64 = rivals(agent).map(|rival| games(agent, rival) * variance(rival)).sum();
        Rating { elo: ELO_SCALE * (libm::log(odds[agent]) - mean), margin: ELO_SCALE * Z_95 / information.sqrt() }
    };
    (0..agents).map(rate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_of_ten_to_one_are_four_hundred_points() {
        let score = |wins, losses| Score { wins, draws: 1, losses };
        let rated = ratings(3, [([0, 1], score(99, 9)), ([1, 2], score(99, 9)), ([0, 2], score(99, 0))]);
        assert_eq!(rated.iter().map(|rating| rating.elo.round() as i32).collect::<Vec<_>>(), [400, 0, -400]);
    }
}
