//! Learns an evaluation from games: random ones first, and then by TD(λ) from games that it plays against itself.
//!
//! Each deal counts as a game, which ends as well as the start of the next one promises.

use std::collections::VecDeque;

use super::regression::Regression;
use crate::outcome::PerPlayer;
use crate::profile::Profile;
use crate::search::{Goal, Weights};
use crate::worlds::pick;
use crate::{Advice, Chance, Measurer, Random, Result, Term};

/// A longer game is learnt from by its last so many positions, of which so many become examples.
const KEPT_POSITIONS: usize = 96;
const EXAMPLES: usize = 16;
/// How far a position is judged by what follows the next one, and not by that.
const LAMBDA: f64 = 0.85;
/// How many independent examples a game is worth. Results that lean on later judgements are less noisy.
const RANDOM_WORTH: f64 = 2.0;
const PRACTICE_WORTH: f64 = 8.0;
/// A game that has taken this much work is taken to end as its position promises.
const MAX_GAME_WORK: f64 = 4e7;
/// No more moves are compared than take this much work.
const MAX_CHOICE_WORK: f64 = 1e5;
/// How many choices in a hundred are random.
const EXPLORATION: u32 = 8;
/// With more terms than this, their weights stay the same throughout a game.
const MOST_TAPERED: usize = 150;
/// The most random moves that complete a turn before it is judged.
const SETTLING_MOVES: usize = 4;

pub(super) struct Practice<G: Advice> {
    profile: Profile,
    pub(super) regression: Regression,
    random: Random,
    /// The game in progress, and the work and the steps that it has taken.
    state: Option<G::State>,
    game_work: f64,
    steps: usize,
    /// The players whose fortunes are followed, and for each position their leads in the terms.
    pupils: Vec<usize>,
    positions: VecDeque<Vec<f32>>,
    pub(super) games: u64,
    /// The number of games at which the weights are next brought up to date.
    next_update: u64,
    moves: G::Moves,
}

impl<G: Advice> Practice<G> {
    pub(super) fn new(game: &G, profile: Profile) -> Self {
        let (regression, random) =
            (Regression::new(first_guess(game, &profile), profile.goal == Goal::Rank), Random::new(0));
        let pupils =
            (1..=if profile.is_duel || profile.goal.is_shared() { 1 } else { game.players().min(4) }).collect();
        let (state, game_work, steps, positions, games, moves) = Default::default();
        Self { profile, regression, random, state, game_work, steps, pupils, positions, games, next_update: 16, moves }
    }

    /// Plays a few moves, learns from the game or the deal if that ends it, and gives the work that this took.
    pub(super) fn step(&mut self, game: &G, measurer: &mut dyn Measurer<G::State>, is_random: bool) -> Result<f64> {
        let costs = self.profile.costs;
        let mut state = self.state.take().map_or_else(|| game.start(&mut self.random), Ok)?;
        let before = state.clone();
        let mut work = 2.0 * costs.position();
        if is_random {
            let stride = (costs.length / EXAMPLES as f64).clamp(1.0, 5.0) as usize | 1;
            game.play_on(&mut state, &mut self.random, stride, &mut |_, _| {})?;
            work += stride as f64 * costs.drawing + costs.applying;
        } else {
            work += self.choose(game, measurer, &mut state)?;
        }
        self.game_work += work;
        let (outcome, is_dealt) = (game.outcome(&state), game.deals(&state) != game.deals(&before));
        if outcome.is_none() && (is_random || is_dealt || !game.is_same_turn(&before, &state)) {
            let (terms, lateness) =
                (measurer.measure(&state)?, self.regression.weights.lateness(game.moves_made(&state)));
            let leads = self
                .pupils
                .iter()
                .flat_map(|&player| leads(self.profile.goal.shares(game, &state, player), terms, lateness));
            self.positions.push_back(leads.collect());
            self.positions.drain(..self.positions.len().saturating_sub(KEPT_POSITIONS));
        }
        // Players who have learnt little may go round in circles.
        self.steps += 1;
        let is_stuck = !is_random && self.steps as f64 > 2.0 * costs.length + 40.0;
        let goes_on = outcome.is_none() && self.game_work < MAX_GAME_WORK && !is_stuck;
        if is_dealt || !goes_on {
            let utilities = outcome.map(|outcome| self.profile.goal.utilities(game, &state, &outcome)).transpose()?;
            work += self.learn(utilities, is_random);
        }
        self.state = goes_on.then_some(state);
        Ok(work)
    }

    /// Makes the move that leads to the best position, or at times any.
    fn choose(&mut self, game: &G, measurer: &mut dyn Measurer<G::State>, state: &mut G::State) -> Result<f64> {
        let (Profile { costs, goal, .. }, random) = (self.profile, &mut self.random);
        let (count, Some(mover)) = (game.legal_moves(state, &mut self.moves)?, game.mover(state)) else {
            return Ok(0.0);
        };
        let is_random = count == 1 || self.positions.len() < 2 || random.below(100) < EXPLORATION;
        let compared = if is_random { 0 } else { count.min((MAX_CHOICE_WORK / costs.position()).max(8.0) as usize) };
        let (first, luck) = (pick(count, random), crate::worlds::fork(random));
        let (mut best, mut next, mut work) = ((f64::MIN, first), state.clone(), costs.listing);
        for index in (0..compared).map(|nth| (first + nth * count / compared) % count) {
            let luck = &mut luck.clone();
            next.clone_from(state);
            game.apply(&mut next, &self.moves, index, luck)?;
            for _ in 0..SETTLING_MOVES {
                if !game.is_same_turn(state, &next) {
                    break;
                }
                game.play_on(&mut next, luck, 1, &mut |_, _| {})?;
                work += costs.applying + costs.drawing;
            }
            let merit = match game.outcome(&next) {
                Some(outcome) if goal == Goal::Rank => 1e3 * (outcome.utility(mover) - 0.5),
                Some(outcome) => goal.utilities(game, &next, &outcome)?[mover - 1],
                None => {
                    let standings = self.regression.weights.standings(measurer.measure(&next)?, game.moves_made(&next));
                    standings
                        .iter()
                        .zip(goal.shares(game, &next, mover))
                        .map(|(standing, share)| share * standing)
                        .sum()
                }
            };
            best = if merit > best.0 { (merit, index) } else { best };
        }
        game.apply(state, &self.moves, best.1, random)?;
        Ok(work + compared as f64 * costs.position())
    }

    /// Learns from the positions of a game, whose `utilities` are known if it has ended.
    fn learn(&mut self, utilities: Option<PerPlayer>, is_random: bool) -> f64 {
        let (lambda, worth) = if is_random { (1.0, RANDOM_WORTH) } else { (LAMBDA, PRACTICE_WORTH) };
        let (size, stride) = (self.regression.weights.all.len(), self.positions.len().div_ceil(EXAMPLES).max(1));
        let (first, mut work) = (pick(stride, &mut self.random), 0.0);
        for (nth, &player) in self.pupils.iter().enumerate() {
            let mut result = utilities.as_ref().map(|utilities| utilities[player - 1]);
            for (back, leads) in self.positions.iter().rev().map(|leads| &leads[nth * size..][..size]).enumerate() {
                let expected = self.regression.predict(leads);
                let result = result.get_or_insert(expected);
                if back % stride == first {
                    work += self.regression.add(leads, *result, worth / EXAMPLES as f64);
                }
                *result += (1.0 - lambda) * (expected - *result);
            }
        }
        self.positions.clear();
        (self.games, self.game_work, self.steps) = (self.games + 1, 0.0, 0);
        if self.games >= self.next_update {
            self.next_update = self.games * 2;
            work += self.regression.solve();
            self.regression.fade(0.7);
        }
        work
    }
}

/// The weights before anything has been learnt, and the term of each.
pub(super) fn first_guess<G: Advice>(game: &G, profile: &Profile) -> (Weights, Vec<Term>) {
    let mut terms = game.terms();
    let length = profile.usual_length.filter(|_| terms.len() <= MOST_TAPERED);
    if length.is_some() {
        terms.extend(game.terms().into_iter().map(|term| Term::new(term.name, 0.0, term.latitude)));
    }
    (Weights { all: terms.iter().map(|term| term.guess).collect(), length }, terms)
}

/// For each term, its sum over the players by their shares. They follow again by their `lateness`, if there is one.
fn leads(shares: PerPlayer, terms: &[f32], lateness: Option<f32>) -> Vec<f32> {
    let mut leads = vec![0.0; terms.len() / shares.len()];
    for (row, share) in terms.chunks(leads.len()).zip(shares) {
        leads.iter_mut().zip(row).for_each(|(lead, term)| *lead += share as f32 * term);
    }
    let late = lateness.map(|lateness| Vec::from_iter(leads.iter().map(|lead| lateness * lead)));
    leads.extend(late.into_iter().flatten());
    leads
}
