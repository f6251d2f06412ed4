//! Figures with their 95% intervals.

use ludii_rs::agents::Proportion;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Estimate {
    pub(super) value: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Estimate {
    pub(super) fn share(hits: u64, trials: u64) -> Self {
        Proportion { hits, trials }.into()
    }

    pub(super) fn interval(self) -> [f64; 2] {
        [self.low, self.high]
    }

    /// Whether the 95% interval of the difference, by Newcombe's method, leaves out zero.
    pub(super) fn differs_from(self, other: Self) -> bool {
        let (lower, upper) = if self.value < other.value { (self, other) } else { (other, self) };
        upper.value - lower.value > (lower.high - lower.value).hypot(upper.value - upper.low) + f64::EPSILON
    }
}

impl From<Proportion> for Estimate {
    fn from(proportion: Proportion) -> Self {
        let [low, high] = proportion.interval();
        Self { value: proportion.share(), low, high }
    }
}

/// An amount per unit, such as choices per move, where each game gives some of both.
///
/// The moves of a game are not independent, so the interval rests on the differences between games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ratio {
    games: f64,
    amounts: f64,
    units: f64,
    amount_squares: f64,
    unit_squares: f64,
    products: f64,
}

impl Ratio {
    pub(super) fn add(&mut self, amount: f64, units: f64) {
        self.games += 1.0;
        self.amounts += amount;
        self.units += units;
        self.amount_squares += amount * amount;
        self.unit_squares += units * units;
        self.products += amount * units;
    }

    /// After a single game the interval has no bounds.
    pub(super) fn estimate(&self) -> Estimate {
        let units = self.units.max(1.0);
        let value = self.amounts / units;
        let residue = (self.amount_squares - 2.0 * value * self.products + value * value * self.unit_squares).max(0.0);
        let margin = match self.games - 1.0 {
            ..1.0 => f64::INFINITY,
            freedom => student_95(freedom) * (residue * self.games / freedom).sqrt() / units,
        };
        Estimate { value, low: value - margin, high: value + margin }
    }
}

/// The quantile of Student's distribution that leaves 2.5% on each side.
fn student_95(freedom: f64) -> f64 {
    // Beyond this the quantile changes by 0.00002, and statrs 0.19 first misses it and then takes too long.
    StudentsT::new(0.0, 1.0, freedom.min(1e5)).expect("there is a degree of freedom").inverse_cdf(0.975)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_has_the_textbook_interval() {
        let mut mean = Ratio::default();
        [2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter().for_each(|value| mean.add(value, 1.0));
        assert_eq!(format!("{:.2?}", mean.estimate().interval()), "[3.21, 6.79]");
    }

    #[test]
    fn quantiles_are_those_of_the_tables() {
        let quantiles = [1.0, 2.0, 10.0, 100.0, 1e7, 1e9].map(student_95);
        assert_eq!(format!("{quantiles:.3?}"), "[12.706, 4.303, 2.228, 1.984, 1.960, 1.960]");
    }

    /// Newcombe, "Interval estimation for the difference between independent proportions" (1998), examples a and d.
    #[test]
    fn differences_are_judged_as_published() {
        assert!(Estimate::share(56, 70).differs_from(Estimate::share(48, 80)));
        assert!(!Estimate::share(5, 56).differs_from(Estimate::share(0, 29)));
    }
}
