//! Fits the weights of a game's terms to results, by Newton steps with a Gaussian prior.
//!
//! Examples are not kept. Each adds its share to the normal equations at the weights of its time, and old ones fade.

use crate::Term;
use crate::search::{Weights, dot};

const SOLVER_STEPS: usize = 40;
/// A term that varies less than this gets no more latitude for it.
const LEAST_VARIANCE: f64 = 0.25;

pub(super) struct Regression {
    /// Whether results are chances from 0 to 1, of which the weighted sum is the logarithm of the odds.
    is_logistic: bool,
    guesses: Vec<f64>,
    latitudes: Vec<f64>,
    pub(super) weights: Weights,
    /// The two sides of the normal equations. Of the matrix only the upper triangle is kept.
    matrix: Vec<f64>,
    vector: Vec<f64>,
    /// The sum of each term's squares, and that of the examples' importance.
    squares: Vec<f64>,
    total: f64,
    nonzero: Vec<(usize, f64)>,
}

impl Regression {
    pub(super) fn new((weights, terms): (Weights, Vec<Term>), is_logistic: bool) -> Self {
        let zeros = vec![0.0; terms.len()];
        Self {
            is_logistic,
            guesses: terms.iter().map(|term| term.guess.into()).collect(),
            latitudes: terms.iter().map(|term| term.latitude.into()).collect(),
            weights,
            matrix: vec![0.0; terms.len() * terms.len()],
            vector: zeros.clone(),
            squares: zeros,
            total: 0.0,
            nonzero: Vec::new(),
        }
    }

    /// The result that a player's `leads` in the terms let one expect.
    pub(super) fn predict(&self, leads: &[f32]) -> f64 {
        let sum = dot(leads, &self.weights.all);
        if self.is_logistic { 1.0 / (1.0 + libm::exp(-sum)) } else { sum }
    }

    /// Adds an example that counts for so much of an independent one, and gives the work that this took.
    pub(super) fn add(&mut self, leads: &[f32], result: f64, importance: f64) -> f64 {
        let (expected, size) = (self.predict(leads), self.weights.all.len());
        let slope = if self.is_logistic { (expected * (1.0 - expected)).max(0.02) } else { 1.0 };
        let aim = slope * dot(leads, &self.weights.all) + result - expected;
        self.nonzero.clear();
        self.nonzero.extend(leads.iter().map(|&lead| f64::from(lead)).enumerate().filter(|term| term.1 != 0.0));
        for (nth, &(row, lead)) in self.nonzero.iter().enumerate() {
            let (entries, factor) = (&mut self.matrix[row * size..][..size], importance * slope * lead);
            self.nonzero[nth..].iter().for_each(|&(column, other)| entries[column] += factor * other);
            self.vector[row] += importance * lead * aim;
            self.squares[row] += importance * lead * lead;
        }
        self.total += importance;
        (self.nonzero.len().pow(2) / 2 + 4 * size) as f64
    }

    /// Lets all examples so far count for a share of what they did.
    pub(super) fn fade(&mut self, share: f64) {
        let sums = self.matrix.iter_mut().chain(&mut self.vector).chain(&mut self.squares).chain([&mut self.total]);
        sums.for_each(|sum| *sum *= share);
    }

    /// Brings the weights up to date by preconditioned conjugate gradients, and gives the work that this took.
    pub(super) fn solve(&mut self) -> f64 {
        let size = self.weights.all.len();
        let each = |entry: &dyn Fn(usize) -> f64| Vec::from_iter((0..size).map(entry));
        let inner = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
        let ridges =
            each(&|at| (self.squares[at] / self.total.max(1e-9)).max(LEAST_VARIANCE) / self.latitudes[at].powi(2));
        let times_matrix = |vector: &[f64]| {
            let mut product = each(&|at| ridges[at] * vector[at]);
            for (row, entries) in self.matrix.chunks(size).enumerate() {
                product[row] += inner(&entries[row..], &vector[row..]);
                let below = product.iter_mut().zip(entries).skip(row + 1);
                below.for_each(|(sum, entry)| *sum += entry * vector[row]);
            }
            product
        };
        let scaled = |residual: &[f64]| each(&|at| residual[at] / (self.matrix[at * size + at] + ridges[at]));
        let mut weights = each(&|at| self.weights.all[at].into());
        let reached = times_matrix(&weights);
        let mut residual = each(&|at| self.vector[at] + ridges[at] * self.guesses[at] - reached[at]);
        let mut direction = scaled(&residual);
        let mut error = inner(&residual, &direction);
        for _ in (0..SOLVER_STEPS).take(size) {
            let change = times_matrix(&direction);
            let step = error / inner(&direction, &change);
            if !step.is_normal() {
                break;
            }
            weights = each(&|at| weights[at] + step * direction[at]);
            residual = each(&|at| residual[at] - step * change[at]);
            let next = scaled(&residual);
            let kept = inner(&residual, &next) / error;
            (error, direction) = (kept * error, each(&|at| next[at] + kept * direction[at]));
        }
        self.weights.all = weights.into_iter().map(|weight| weight as f32).collect();
        (SOLVER_STEPS * size * size) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Chance, Random};

    fn fitted(is_logistic: bool, result: impl Fn(f64, &mut Random) -> f64) -> Vec<f32> {
        let terms = ["a", "b", "noise"].map(|name| Term::new(name, 0.0, 1.0));
        let (mut regression, mut random) =
            (Regression::new((Weights { all: vec![0.0; 3], length: None }, terms.into()), is_logistic), Random::new(1));
        for _ in 0..12 {
            regression.fade(0.5);
            for _ in 0..3000 {
                let leads = [(); 3].map(|()| random.below(5) as f32 - 2.0);
                regression.add(&leads, result((0.8 * leads[0] - 0.3 * leads[1]).into(), &mut random), 1.0);
            }
            regression.solve();
        }
        regression.weights.all
    }

    #[test]
    fn planted_weights_are_found() {
        let by_chance =
            |sum: f64, random: &mut Random| f64::from(f64::from(random.below(1000)) < 1e3 / (1.0 + (-sum).exp()));
        for weights in [fitted(true, by_chance), fitted(false, |sum, random| sum + f64::from(random.below(3)) - 1.0)] {
            assert!(
                weights.iter().zip([0.8, -0.3, 0.0]).all(|(found, real)| (found - real).abs() < 0.06),
                "{weights:?}"
            );
        }
    }
}
