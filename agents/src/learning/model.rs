//! The weights of a learner, and the file that holds them.

use std::path::Path;

use ludii_ludemes::Feature;
use serde::{Deserialize, Serialize};

use crate::outcome::PerPlayer;
use crate::stored::{self, Format};
use crate::{Advice, Error, Result};

const FORMAT: Format = Format { kind: "model", version: 1 };

/// How a model is trained.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Training {
    /// The seed of the games.
    pub seed: u64,
    /// From 0 to 1: how far a position is judged by the end of its game, and not by the next position.
    pub lambda: f64,
    /// The size of a weight's first step. Later steps shrink.
    pub rate: f64,
    /// How many choices in a hundred are random.
    pub exploration: u32,
}

impl Default for Training {
    fn default() -> Self {
        Self { seed: 1, lambda: 0.99, rate: 0.05, exploration: 5 }
    }
}

/// A point of the learning curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The games of self-play so far.
    pub games: u64,
    /// The share of test games that the model then won against random players.
    pub wins: f64,
}

/// A weight for each feature of a game, with all that it takes to go on training them.
///
/// A player's features add up to a strength, and a softmax of the strengths gives each player's chance to win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    format: String,
    version: u32,
    game: String,
    players: usize,
    pub(crate) training: Training,
    pub(crate) games: u64,
    pub(crate) curve: Vec<Checkpoint>,
    /// The name and the size of each run of weights.
    features: Vec<(String, usize)>,
    /// What the model plays by: the mean of `latest` over its training, which is far less noisy.
    weights: Vec<f32>,
    /// The weights that the steps of learning change.
    latest: Vec<f32>,
    /// For each weight, the sum of its squared gradients.
    squares: Vec<f32>,
    /// For each weight, the largest value of its feature, and at least 1.
    scales: Vec<f32>,
}

impl Model {
    /// A model that knows nothing yet.
    pub fn new<G: Advice>(game: &G, training: Training) -> Result<Self> {
        let features = game.feature_groups();
        let count = features.iter().map(|(_, size)| size).sum();
        if count == 0 {
            return Err(Error::Setup(format!("{} has no features to learn from", game.name())));
        }
        Ok(Self {
            format: FORMAT.name(),
            version: FORMAT.version,
            game: game.name().into(),
            players: game.players(),
            training,
            games: 0,
            curve: Vec::new(),
            features,
            weights: vec![0.0; count],
            latest: vec![0.0; count],
            squares: vec![0.0; count],
            scales: vec![1.0; count],
        })
    }

    /// Reads a model file, and checks that it was made for a game.
    pub fn read<G: Advice>(path: impl AsRef<Path>, game: &G) -> Result<Self> {
        stored::read(path.as_ref(), FORMAT, |model| Self::check(model, game))
    }

    fn check<G: Advice>(model: Self, game: &G) -> Result<Self, String> {
        if (&*model.game, model.players) != (game.name(), game.players()) {
            return Err(format!("it was trained on {:?} for {} players", model.game, model.players));
        }
        if model.features != game.feature_groups() {
            return Err("it was trained with other equipment or features: check the options and strategy files".into());
        }
        let count: usize = model.features.iter().map(|(_, size)| size).sum();
        let is_sound = |numbers: &[f32], least: f32| {
            numbers.len() == count && numbers.iter().all(|number| (least..=f32::MAX).contains(number))
        };
        let runs = [(&model.weights, f32::MIN), (&model.latest, f32::MIN), (&model.squares, 0.0), (&model.scales, 1.0)];
        if !runs.into_iter().all(|(numbers, least)| is_sound(numbers, least)) {
            return Err("it is damaged: its weights do not fit its features".into());
        }
        Ok(model)
    }

    /// The text of the model's file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a model is plain data") + "\n"
    }

    /// How the model is trained.
    pub fn training(&self) -> Training {
        self.training
    }

    /// The number of games that it has learnt from.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Its learning curve.
    pub fn curve(&self) -> &[Checkpoint] {
        &self.curve
    }

    /// Each player's expected share of the victory. What is left of 1 is the chance that all lose.
    pub(super) fn predict(&self, features: &[Feature]) -> PerPlayer {
        self.predict_by(&self.weights, features)
    }

    /// The prediction that the next step of learning corrects.
    pub(crate) fn latest_prediction(&self, features: &[Feature]) -> PerPlayer {
        self.predict_by(&self.latest, features)
    }

    /// Counts a round of games that has been learnt from. Later rounds weigh more in the mean, in step with their number.
    pub(crate) fn complete_round(&mut self, games: u64) {
        self.games += games;
        let share = 2.0 * games as f32 / (self.games + games) as f32;
        self.weights.iter_mut().zip(&self.latest).for_each(|(mean, latest)| *mean += share * (latest - *mean));
    }

    fn predict_by(&self, weights: &[f32], features: &[Feature]) -> PerPlayer {
        let mut strengths = PerPlayer::from_elem(0.0, self.players);
        for feature in features {
            strengths[feature.player - 1] += f64::from(weights[feature.index]) * f64::from(feature.value);
        }
        let highest = strengths.iter().copied().fold(0.0, f64::max);
        strengths.iter_mut().for_each(|strength| *strength = libm::exp(*strength - highest));
        let total = strengths.iter().sum::<f64>() + libm::exp(-highest);
        strengths.iter().map(|strength| strength / total).collect()
    }

    /// One step of AdaGrad, in which a weight's step does not depend on the scale of its feature.
    ///
    /// `errors` are each player's target less the prediction, and `gradient` is a buffer that is left as zeros.
    pub(crate) fn learn(&mut self, features: &[Feature], errors: &[f64], gradient: &mut Vec<f32>) {
        /// Keeps the first, tiny gradients from making full steps.
        const DAMPING: f32 = 0.1;
        gradient.resize(self.weights.len(), 0.0);
        for &Feature { player, index, value } in features {
            gradient[index] += errors[player - 1] as f32 * value;
            self.scales[index] = self.scales[index].max(value.abs());
        }
        for &Feature { index, .. } in features {
            let slope = std::mem::take(&mut gradient[index]) / self.scales[index];
            self.squares[index] += slope * slope;
            let step = self.training.rate as f32 * slope / (self.squares[index] + DAMPING).sqrt();
            self.latest[index] += step / self.scales[index];
        }
    }
}
