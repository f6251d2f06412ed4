//! Real numbers, which can be tokens and so must have an order and a hash.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::{Fault, Value};

/// It is never NaN, nor a negative zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Real(f64);

impl Value {
    pub(crate) fn of_real(number: f64) -> Result<Self, Fault> {
        if number.is_nan() { Err("a result is not a number".into()) } else { Ok(Self::Real(Real(number + 0.0))) }
    }

    /// An integer counts too, since a time may be either.
    pub(crate) fn real(&self) -> f64 {
        if let Self::Real(Real(number)) = self { *number } else { self.int() as f64 }
    }
}

/// The shortest text that stands for just this number.
pub(super) fn exactly(number: f64) -> String {
    format!("{number:?}").replace('-', "~").replace('e', "E")
}

/// As `Real.toString` writes it, with twelve significant digits.
pub(super) fn rounded(number: f64) -> String {
    exactly(format!("{number:.11e}").parse().unwrap_or(number))
}

impl Eq for Real {}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Real {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl Hash for Real {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.to_bits());
    }
}
