//! Series of games in which the seats rotate.

use std::collections::BTreeMap;

use super::statistics::t_test;
use super::{Played, Proportion, Score, Seeds, play_game};
use crate::{Advice, Contestant, Error, Result, Runner};

/// A series with a contestant for each player.
#[derive(Debug)]
pub struct Match<'a, G> {
    game: &'a G,
    contestants: Vec<Contestant>,
    seed: u64,
}

impl<'a, G: Advice> Match<'a, G> {
    /// Seats the contestants in their order. The last one also fills any seats that are left.
    pub fn new(game: &'a G, mut contestants: Vec<Contestant>, seed: u64) -> Result<Self> {
        let (given, players) = (contestants.len(), game.players());
        let Some(last) = contestants.last().filter(|_| given <= players).cloned() else {
            return Err(Error::Setup(format!("{} takes from 1 to {players} agents, not {given}", game.name())));
        };
        contestants.resize(players, last);
        Ok(Self { game, contestants, seed })
    }

    /// One contestant for each player.
    pub fn contestants(&self) -> &[Contestant] {
        &self.contestants
    }

    /// Plays the game with a number, in which everybody has moved on by that many seats.
    pub fn play_one(&self, number: u64, runner: &Runner) -> Result<Option<Played>> {
        let players = self.contestants.len();
        let seats = (0..players).map(|seat| (seat + players - (number % players as u64) as usize) % players).collect();
        play_game(self.game, &self.contestants, seats, Seeds::new(self.seed, number), runner)
    }

    /// Plays the first `games` games, or as many as the runner allows, and shows each to `watch` in order.
    pub fn play(&self, games: u64, runner: &Runner, mut watch: impl FnMut(&Played)) -> Result<Standings> {
        let mut standings = Standings::new(self.contestants.len());
        let take = |played| {
            standings.add(&played);
            watch(&played);
        };
        runner.run(games, |number| self.play_one(number, runner), take)?;
        Ok(standings)
    }
}

/// The results of a [`Match`]. Contestants are counted from 0, and asking about one that is not there panics.
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    games: u64,
    draws: u64,
    moves: u64,
    /// For each contestant, its wins as each player.
    wins: Vec<Vec<Proportion>>,
    scores: Vec<f64>,
    /// For each pair, the games that the first won and the second did not.
    ahead: Vec<Vec<u64>>,
    /// For each pair, the sum over the games of the squared difference of their scores.
    squared_leads: Vec<Vec<f64>>,
    forfeits: BTreeMap<(usize, String), u64>,
}

impl Standings {
    /// No games yet, between a contestant for each of `players`.
    pub fn new(players: usize) -> Self {
        let (wins, scores) = (vec![vec![Proportion::default(); players]; players], vec![0.0; players]);
        Self {
            games: 0,
            draws: 0,
            moves: 0,
            ahead: vec![vec![0; players]; players],
            squared_leads: vec![vec![0.0; players]; players],
            wins,
            scores,
            forfeits: BTreeMap::new(),
        }
    }

    /// Counts a game.
    pub fn add(&mut self, played: &Played) {
        let (outcome, seats) = (&played.outcome, || (1..).zip(played.seats.iter().copied()));
        for (player, contestant) in seats() {
            self.scores[contestant] += played.scores[player - 1];
            for (other, rival) in seats() {
                self.squared_leads[contestant][rival] += (played.scores[player - 1] - played.scores[other - 1]).powi(2);
            }
            self.wins[contestant][player - 1].trials += 1;
            if outcome.is_winner(player) {
                self.wins[contestant][player - 1].hits += 1;
                let beaten = seats().filter(|&(other, _)| !outcome.is_winner(other));
                beaten.for_each(|(_, rival)| self.ahead[contestant][rival] += 1);
            }
        }
        if let Some(forfeit) = &played.forfeit {
            *self.forfeits.entry((played.seats[forfeit.player - 1], forfeit.reason.clone())).or_default() += 1;
        }
        let is_won = seats().any(|(player, _)| outcome.is_winner(player));
        let is_lost = seats().all(|(player, _)| outcome.utility(player) == 0.0);
        self.draws += u64::from(!is_won && !is_lost && played.forfeit.is_none());
        self.moves += played.moves.len() as u64;
        self.games += 1;
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games in which a contestant had rank 1, alone or not.
    pub fn wins(&self, contestant: usize) -> Proportion {
        Proportion { hits: self.wins[contestant].iter().map(|seat| seat.hits).sum(), trials: self.games }
    }

    /// A contestant's wins as each player, the first player first.
    pub fn wins_by_seat(&self, contestant: usize) -> &[Proportion] {
        &self.wins[contestant]
    }

    /// The games without a winner, except those that all lost or that somebody forfeited.
    pub fn draws(&self) -> Proportion {
        Proportion { hits: self.draws, trials: self.games }
    }

    /// A contestant's mean score at the end of a game.
    pub fn mean_score(&self, contestant: usize) -> f64 {
        self.scores[contestant] / self.games.max(1) as f64
    }

    /// The chance of such a difference between the mean scores of two contestants who are equal: the paired t-test.
    pub fn score_p_value(&self, first: usize, second: usize) -> f64 {
        t_test(self.games, self.scores[first] - self.scores[second], self.squared_leads[first][second])
    }

    /// The mean number of moves in a game.
    pub fn mean_moves(&self) -> f64 {
        self.moves as f64 / self.games.max(1) as f64
    }

    /// Among the games that just one of two contestants won, those that the first won.
    pub fn head_to_head(&self, first: usize, second: usize) -> Proportion {
        Proportion { hits: self.ahead[first][second], trials: self.ahead[first][second] + self.ahead[second][first] }
    }

    /// Each contestant and reason for which games were forfeited, and how many were.
    pub fn forfeits(&self) -> impl Iterator<Item = (usize, &str, u64)> {
        self.forfeits.iter().map(|((contestant, reason), &games)| (*contestant, reason.as_str(), games))
    }
}

/// Plays two contestants against each other in a game for two or more, and gives the score of the first.
///
/// They take alternate seats, and change over after each game. The one whose seats did better on average wins.
pub fn play_pairing<G: Advice>(
    game: &G,
    pair: &[Contestant; 2],
    games: u64,
    seed: u64,
    runner: &Runner,
    mut watch: impl FnMut(&Played),
) -> Result<Score> {
    if game.players() < 2 {
        return Err(Error::Setup(format!("{} is for one player, so agents cannot meet in it", game.name())));
    }
    let play = |number: u64| {
        let seats = (0..game.players()).map(|seat| (seat + (number % 2) as usize) % 2).collect();
        play_game(game, pair, seats, Seeds::new(seed, number), runner)
    };
    let mut score = Score::default();
    runner.run(games, play, |played| {
        let [first, second] = [0, 1].map(|contestant| {
            let ranks = || played.seats.iter().zip(1..).filter(|&(&seated, _)| seated == contestant);
            ranks().map(|(_, player)| played.outcome.utility(player)).sum::<f64>() / ranks().count() as f64
        });
        match first - second {
            lead if lead.abs() < 1e-9 => score.draws += 1,
            lead if lead > 0.0 => score.wins += 1,
            _ => score.losses += 1,
        }
        watch(&played);
    })?;
    Ok(score)
}
