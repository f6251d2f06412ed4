//! Plays one game between agents.

use crate::{Advice, Contestant, Decision, Error, Outcome, Random, Recorder, Result, Rules, Runner};

/// The generators of one game of a run. Chance and each seat have their own, so no agent changes the dice.
#[derive(Clone, Copy, Debug)]
pub struct Seeds(u64);

impl Seeds {
    /// Those of the game with a number in the run with a seed.
    pub fn new(seed: u64, game: u64) -> Self {
        Self(crate::worlds::combine(crate::worlds::combine(0, seed), game))
    }

    /// The generator for the rules' draws.
    pub fn chance(self) -> Random {
        Random::stream(self.0, 0)
    }

    /// The generator for a player, counted from 1.
    pub fn seat(self, player: usize) -> Random {
        Random::stream(self.0, player as u64)
    }
}

/// A loss by misbehaviour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// The player, counted from 1.
    pub player: usize,
    /// What went wrong.
    pub reason: String,
}

/// A game that has ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// For each player, the index of the contestant in that seat.
    pub seats: Vec<usize>,
    /// The index of each move in its position's list.
    pub moves: Vec<usize>,
    /// The value of every draw, from the start on. As a [`Script`](crate::Script) they replay the game.
    pub draws: Vec<u32>,
    /// How it ended. After a forfeit, that player's side is last and the others share the places above.
    pub outcome: Outcome,
    /// Each player's score at the end.
    pub scores: Vec<f64>,
    /// Who forfeited, if anybody did.
    pub forfeit: Option<Forfeit>,
}

/// Plays a game, with `contestants[seats[0]]` as the first player and so on. It gives `None` if the runner stops it.
///
/// # Panics
///
/// Panics unless `seats` names a contestant for each player.
pub fn play_game<G: Advice>(
    game: &G,
    contestants: &[Contestant],
    seats: Vec<usize>,
    seeds: Seeds,
    runner: &Runner,
) -> Result<Option<Played>> {
    let seated = |(player, &index): (usize, &usize)| (contestants[index].agent::<G>(), seeds.seat(player));
    let mut agents: Vec<_> = (1..).zip(&seats).map(seated).collect();
    let (mut random, mut draws, mut moves, mut forfeit) = (seeds.chance(), Vec::new(), Vec::new(), None);
    let mut chance = Recorder::new(&mut random, &mut draws);
    let (mut history, mut list) = (game.begin(&mut chance)?, G::Moves::default());
    while let Some(decision) = Decision::new(game, &history, &mut list)? {
        let (player, (agent, random)) = (decision.player(), &mut agents[decision.player() - 1]);
        match agent.choose(&decision, random) {
            // An interrupt reaches other programs too, and their exit is then no forfeit.
            _ if runner.is_stopped() => return Ok(None),
            Err(Error::Forfeit(reason)) => {
                forfeit = Some(Forfeit { player, reason });
                break;
            }
            choice => {
                let index = choice?;
                game.advance(&mut history, &list, index, &mut chance)?;
                moves.push(index);
            }
        }
    }
    let state = game.position(&history);
    let outcome = match &forfeit {
        Some(forfeit) => forfeited(game, state, forfeit.player),
        None => game.outcome(state).expect("a game without a mover is over"),
    };
    agents.iter_mut().for_each(|(agent, _)| agent.finish(&outcome));
    let scores = (1..=game.players()).map(|player| game.score(state, player)).collect();
    Ok(Some(Played { seats, moves, draws, outcome, scores, forfeit }))
}

/// A lone remaining side wins. Several share their places, so that none is credited with a win that it did not earn.
fn forfeited<G: Rules>(game: &G, state: &G::State, loser: usize) -> Outcome {
    let teams: Vec<usize> = (1..=game.players()).map(|player| game.team(state, player)).collect();
    let others: Vec<usize> = teams.iter().copied().filter(|&team| team != teams[loser - 1]).collect();
    let shared = if others.iter().all(|&team| team == others[0]) { 1.0 } else { (others.len() + 1) as f64 / 2.0 };
    let last = if teams.len() == 1 { 0.0 } else { teams.len() as f64 };
    Outcome::new(teams.iter().map(|&team| if team == teams[loser - 1] { last } else { shared }), false)
}
