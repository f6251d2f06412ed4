//! Shares with error bars, and tests of a difference.

/// The quantile of the normal distribution for an interval of 95%.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// How often something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Proportion {
    /// The trials in which it did.
    pub hits: u64,
    /// All trials.
    pub trials: u64,
}

impl Proportion {
    /// The share of the trials, or 0 if there were none.
    pub fn share(self) -> f64 {
        self.hits as f64 / self.trials.max(1) as f64
    }

    /// The bounds of the 95% Wilson interval.
    pub fn interval(self) -> [f64; 2] {
        if self.trials == 0 {
            return [0.0, 1.0];
        }
        let (share, pull) = (self.share(), Z_95 * Z_95 / self.trials as f64);
        let radius = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt();
        [-radius, radius].map(|offset| ((share + pull / 2.0 + offset) / (1.0 + pull)).clamp(0.0, 1.0))
    }

    /// The chance that a fair coin strays at least this far from half, in either direction: the exact sign test.
    pub fn p_value(self) -> f64 {
        let (trials, fewer) = (self.trials as f64, self.hits.min(self.trials.saturating_sub(self.hits)));
        let common = libm::lgamma(trials + 1.0) - trials * std::f64::consts::LN_2;
        let chance = |hits: f64| libm::exp(common - libm::lgamma(hits + 1.0) - libm::lgamma(trials - hits + 1.0));
        let tail = (0..=fewer).rev().map(|hits| chance(hits as f64)).take_while(|&chance| chance > 0.0);
        (2.0 * tail.fold(0.0, |sum, chance| sum + chance)).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fifty_seven_of_a_hundred_proves_nothing() {
        let result = Proportion { hits: 57, trials: 100 };
        assert_eq!(format!("{:.4?} {:.4}", result.interval(), result.p_value()), "[0.4722, 0.6627] 0.1933");
    }

    #[test]
    fn the_sign_test_is_exact_for_few_trials() {
        let p_value = |hits, trials| format!("{:.5}", Proportion { hits, trials }.p_value());
        assert_eq!([p_value(6, 6), p_value(3, 6), p_value(0, 0)], ["0.03125", "1.00000", "1.00000"]);
    }
}
