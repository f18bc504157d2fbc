//! Confidence intervals, and the one for a rate.

use serde::{Deserialize, Serialize};

use super::ALPHA;
use super::distributions::normal_critical;

/// A confidence interval. It serializes as `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Whether `value` lies within the interval, ends included.
    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// `None` unless both ends are finite.
    pub(super) fn around(centre: f64, below: f64, above: f64) -> Option<Self> {
        let (low, high) = (centre - below, centre + above);
        (low.is_finite() && high.is_finite()).then_some(Self { low, high })
    }
}

impl From<[f64; 2]> for Interval {
    fn from([low, high]: [f64; 2]) -> Self {
        Self { low, high }
    }
}

impl From<Interval> for [f64; 2] {
    fn from(interval: Interval) -> Self {
        [interval.low, interval.high]
    }
}

/// Wilson's interval for a rate, such as that of reaching a tile. `None` without trials, or with more successes.
pub fn wilson_interval(successes: u64, trials: u64) -> Option<Interval> {
    wilson_interval_at(ALPHA, successes, trials)
}

/// The one that misses with the chance `alpha`.
pub(crate) fn wilson_interval_at(alpha: f64, successes: u64, trials: u64) -> Option<Interval> {
    let failures = trials.checked_sub(successes).filter(|_| trials > 0)?;
    let (z, n) = (normal_critical(alpha), trials as f64);
    let centre = (successes as f64 + z * z / 2.0) / (n + z * z);
    let reach = z * (successes as f64 * failures as f64 / n + z * z / 4.0).sqrt() / (n + z * z);
    // Rounding must not leave a rate of 0 or 1 outside its own interval.
    let low = if successes == 0 { 0.0 } else { centre - reach };
    let high = if failures == 0 { 1.0 } else { centre + reach };
    Some(Interval { low, high })
}

/// Newcombe's interval for one rate minus another, each given as its successes and its trials.
pub(crate) fn difference_of_rates(alpha: f64, first: [u64; 2], second: [u64; 2]) -> Option<Interval> {
    let rate = |[successes, trials]: [u64; 2]| {
        Some((successes as f64 / trials as f64, wilson_interval_at(alpha, successes, trials)?))
    };
    let ((a, of_a), (b, of_b)) = (rate(first)?, rate(second)?);
    Interval::around(a - b, libm::hypot(a - of_a.low, of_b.high - b), libm::hypot(of_a.high - a, b - of_b.low))
}
