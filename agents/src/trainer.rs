//! TD(λ) by self-play.
//!
//! A round of games is played with fixed weights and then learnt from in order, so threads do not change the result.

use std::sync::Arc;

use ludii_ludemes::Feature;

use crate::contestant::Method;
use crate::learning::{Checkpoint, Learned, Model, shares_of};
use crate::outcome::PerPlayer;
use crate::{Advice, Contestant, Decision, Match, Result, Runner, Seeds};

const GAMES_PER_ROUND: u64 = 20;

/// The features after each choice of a game, and each player's share of the victory.
type Episode = (Vec<Vec<Feature>>, PerPlayer);

/// Improves a model.
#[derive(Debug)]
pub struct Trainer<'a, G> {
    game: &'a G,
    model: Arc<Model>,
}

impl<'a, G: Advice> Trainer<'a, G> {
    /// Goes on from a model, which must be one for this game.
    pub fn new(game: &'a G, model: Model) -> Self {
        Self { game, model: Arc::new(model) }
    }

    /// The model as it stands.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Plays and learns from one round of games, up to `goal` games in all. A round that is stopped changes nothing.
    pub fn train_round(&mut self, goal: u64, runner: &Runner) -> Result<()> {
        let first = self.model.games;
        let count = goal.saturating_sub(first).min(GAMES_PER_ROUND - first % GAMES_PER_ROUND);
        let mut episodes = Vec::new();
        let play = |number| self.play(first + number, runner);
        runner.run(count, play, |episode| episodes.push(episode))?;
        if count > 0 && episodes.len() as u64 == count {
            let (model, mut gradient) = (Arc::make_mut(&mut self.model), Vec::new());
            episodes.into_iter().for_each(|episode| learn(model, episode, &mut gradient));
            model.complete_round(count);
        }
        Ok(())
    }

    /// Tests the model against random players, and adds the result to its curve unless the test is stopped.
    pub fn checkpoint(&mut self, games: u64, runner: &Runner) -> Result<Option<Checkpoint>> {
        let mut contestants = vec![Contestant::of("random", Method::Random); self.game.players()];
        contestants[0] = self.contestant(0);
        let standings = Match::new(self.game, contestants, !self.model.training.seed)?.play(games, runner, |_| {})?;
        let checkpoint = Checkpoint { games: self.model.games, wins: standings.wins(0).share() };
        let checkpoint = (standings.games() == games).then_some(checkpoint);
        Arc::make_mut(&mut self.model).curve.extend(checkpoint);
        Ok(checkpoint)
    }

    fn contestant(&self, slips: u32) -> Contestant {
        Contestant::of("learned", Method::Learned(Learned { model: Arc::clone(&self.model), slips }))
    }

    fn play(&self, number: u64, runner: &Runner) -> Result<Option<Episode>> {
        let (game, seeds) = (self.game, Seeds::new(self.model.training.seed, number));
        let (mut chance, mut random) = (seeds.chance(), seeds.seat(1));
        let mut agent = self.contestant(self.model.training.exploration).agent();
        let (mut history, mut moves, mut positions) = (game.begin(&mut chance)?, G::Moves::default(), Vec::new());
        while !runner.is_stopped()
            && let Some(decision) = Decision::new(game, &history, &mut moves)?
        {
            let (index, was_forced) = (agent.choose(&decision, &mut random)?, decision.move_count() == 1);
            game.advance(&mut history, &moves, index, &mut chance)?;
            let state = game.position(&history);
            if !was_forced && game.mover(state).is_some() {
                let mut features = Vec::with_capacity(positions.last().map_or(0, Vec::len));
                game.features(state, &mut features)?;
                positions.push(features);
            }
        }
        Ok(game.outcome(game.position(&history)).map(|outcome| (positions, shares_of(&outcome))))
    }
}

/// Moves each position's prediction towards its λ-return, from the last position back.
fn learn(model: &mut Model, (positions, mut target): Episode, gradient: &mut Vec<f32>) {
    for features in positions.iter().rev() {
        let errors: PerPlayer =
            target.iter().zip(model.latest_prediction(features)).map(|(aim, guess)| aim - guess).collect();
        model.learn(features, &errors, gradient);
        target.iter_mut().zip(errors).for_each(|(aim, error)| *aim -= (1.0 - model.training.lambda) * error);
    }
}
