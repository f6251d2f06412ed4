//! Shares with error bars, and tests of a difference.

use statrs::distribution::{Binomial, ContinuousCDF, Discrete, StudentsT};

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

    /// The bounds of the 95% Wilson interval. Unlike the usual one it holds near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        if self.trials == 0 {
            return [0.0, 1.0];
        }
        let (share, pull) = (self.share(), Z_95 * Z_95 / self.trials as f64);
        let radius = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt();
        let [low, high] = [-radius, radius].map(|offset| (share + pull / 2.0 + offset) / (1.0 + pull));
        [low.clamp(0.0, share), high.clamp(share, 1.0)]
    }

    /// The chance that a fair coin strays at least this far from half, in either direction: the exact sign test.
    pub fn p_value(self) -> f64 {
        let coin = Binomial::new(0.5, self.trials).expect("a half is a probability");
        let fewer = self.hits.min(self.trials.saturating_sub(self.hits));
        // The `cdf` of statrs 0.19 is wrong near the middle from a million trials on.
        let tail = (0..=fewer).rev().map(|hits| coin.pmf(hits)).take_while(|&chance| chance > 0.0);
        (2.0 * tail.fold(0.0, |sum, chance| sum + chance)).min(1.0)
    }
}

/// The chance that the mean of some numbers strays so far from 0 if it is truly 0, given their sum and that of their squares.
pub(super) fn t_test(count: u64, sum: f64, squares: f64) -> f64 {
    let count = count as f64;
    let Some(student) = StudentsT::new(0.0, 1.0, count - 1.0).ok().filter(|_| sum != 0.0) else { return 1.0 };
    let variance = (squares - sum * sum / count).max(0.0) / (count - 1.0);
    // Numbers that are all the same tell no more than their signs do.
    if variance == 0.0 { libm::pow(0.5, count - 1.0) } else { 2.0 * student.sf(sum.abs() / (count * variance).sqrt()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fifty_seven_of_a_hundred_proves_nothing() {
        let result = Proportion { hits: 57, trials: 100 };
        assert_eq!(format!("{:.4?} {:.4}", result.interval(), result.p_value()), "[0.4722, 0.6627] 0.1933");
    }

    /// The examples of Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
    #[test]
    fn intervals_match_published_ones() {
        let interval = |hits, trials| Proportion { hits, trials }.interval().map(|end| format!("{end:.4}"));
        assert_eq!(interval(81, 263), ["0.2553", "0.3662"]);
        assert_eq!(interval(0, 20), ["0.0000", "0.1611"]);
        assert_eq!(interval(1, 29), ["0.0061", "0.1718"]);
    }

    /// With so many trials the binomial distribution is as good as normal: 0, 1/4 and 2 standard deviations out.
    #[test]
    fn the_sign_test_holds_for_many_trials() {
        let p_value = |hits| format!("{:.3}", Proportion { hits, trials: 100_000_000 }.p_value());
        let p_values = [50_000_000, 49_998_750, 50_010_000].map(p_value);
        assert_eq!(p_values, ["1.000", "0.803", "0.046"]);
    }

    /// The differences of the two sleeping drugs in Student's "The probable error of a mean" (1908).
    #[test]
    fn the_t_test_matches_the_published_one() {
        let gains = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4];
        let p_value = t_test(10, gains.iter().sum(), gains.iter().map(|gain| gain * gain).sum());
        assert_eq!(format!("{p_value:.6}"), "0.002833");
        assert_eq!([t_test(1, 3.0, 9.0), t_test(5, 0.0, 0.0), t_test(2, 6.0, 18.0)], [1.0, 1.0, 0.5]);
    }

    #[test]
    fn the_sign_test_is_exact_for_few_trials() {
        let p_value = |hits, trials| format!("{:.5}", Proportion { hits, trials }.p_value());
        assert_eq!([p_value(6, 6), p_value(3, 6), p_value(0, 0)], ["0.03125", "1.00000", "1.00000"]);
    }
}
