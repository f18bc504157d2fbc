//! The mean and variance of a stream of scores.

use serde::{Deserialize, Serialize};

use super::distributions::t_critical;
use super::{ALPHA, Interval};

/// The skewness typical of game scores. A few games cannot estimate it: those that miss the rare high scores, and so
/// need the correction most, look skewed the other way.
const SCORE_SKEWNESS: f64 = 1.0;

/// The count, mean and variance of finite values, in constant memory.
///
/// The same values, pushed and merged in the same order, give the same bits on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    count: u64,
    mean: f64,
    squared_deviations: f64,
    /// Whether the values can be negative, which the scores of games cannot.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    signed: bool,
}

impl Moments {
    /// The moments of no values.
    pub fn new() -> Self {
        Self::default()
    }

    /// The moments of `values`.
    pub fn of(values: &[f64]) -> Self {
        values.iter().copied().collect()
    }

    /// Those of `count` values whose mean is `value` and has this standard error, so that it can be tested like a mean.
    pub(crate) fn standing_for(value: f64, error: f64, count: u64) -> Self {
        let squared_deviations = error * error * count as f64 * count.saturating_sub(1) as f64;
        Self { count, mean: value, squared_deviations, signed: false }
    }

    /// Adds one value.
    pub fn push(&mut self, value: f64) {
        self.merge(&Self { count: 1, mean: value, squared_deviations: 0.0, signed: value < 0.0 });
    }

    /// Adds all the values that `other` has seen.
    pub fn merge(&mut self, other: &Self) {
        if other.count == 0 {
            return;
        }
        let count = self.count.saturating_add(other.count);
        let (shift, share) = (other.mean - self.mean, other.count as f64 / count as f64);
        self.mean += shift * share;
        self.squared_deviations += other.squared_deviations + self.count as f64 * share * shift * shift;
        self.signed |= other.signed;
        self.count = count;
    }

    /// Says that the values are no scores of games, and so may have a negative mean even if none is negative.
    pub(crate) fn allow_negative(&mut self) {
        self.signed = true;
    }

    /// How many values there were.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean; 0 for no values.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// Their sample variance; 0 for fewer than two values.
    pub fn variance(&self) -> f64 {
        if self.count < 2 { 0.0 } else { self.squared_deviations / (self.count - 1) as f64 }
    }

    /// The square root of [`variance`](Self::variance).
    pub fn standard_deviation(&self) -> f64 {
        self.variance().sqrt()
    }

    /// The interval of the mean of game scores: Student's, with its upper end raised for their skew.
    /// It ends at 0 if no score is negative. `None` for one game or equal scores.
    pub fn mean_interval(&self) -> Option<Interval> {
        self.mean_interval_at(ALPHA)
    }

    /// The one that misses with the chance `alpha`.
    pub(crate) fn mean_interval_at(&self, alpha: f64) -> Option<Interval> {
        let estimate = self.estimate();
        let t = estimate.critical(alpha)?;
        // The first term of the Cornish-Fisher expansion of the t statistic.
        let stretch = SCORE_SKEWNESS * (2.0 * t * t + 1.0) / (6.0 * (self.count as f64).sqrt());
        Interval::around(self.mean, t * estimate.error(), (t + stretch) * estimate.error()).map(|it| self.possible(it))
    }

    /// The part of an interval that the mean of such values can lie in.
    pub(super) fn possible(&self, interval: Interval) -> Interval {
        if self.signed || self.mean < 0.0 { interval } else { Interval { low: interval.low.max(0.0), ..interval } }
    }

    pub(super) fn estimate(&self) -> SampleMean {
        let count = self.count.max(1) as f64;
        SampleMean { value: self.mean, variance: self.variance() / count, freedom: count - 1.0 }
    }
}

impl Extend<f64> for Moments {
    fn extend<I: IntoIterator<Item = f64>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.push(value));
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut moments = Self::new();
        moments.extend(values);
        moments
    }
}

/// A measured value whose error, over its estimated standard error, follows Student's t.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SampleMean {
    pub value: f64,
    /// The squared standard error.
    pub variance: f64,
    /// Degrees of freedom; 0 when the variance is unknown.
    pub freedom: f64,
}

impl SampleMean {
    pub fn error(self) -> f64 {
        self.variance.sqrt()
    }

    /// Whether the data say anything about the size of the error.
    pub fn has_error(self) -> bool {
        self.freedom > 0.0 && self.variance > 0.0 && self.variance.is_finite()
    }

    /// How many standard errors an interval must reach to miss with chance `alpha`.
    pub fn critical(self, alpha: f64) -> Option<f64> {
        self.has_error().then(|| t_critical(alpha, self.freedom))
    }

    /// The interval of `critical` standard errors to either side.
    pub fn interval(self, critical: f64) -> Option<Interval> {
        Interval::around(self.value, critical * self.error(), critical * self.error())
    }

    /// Its logarithm, with the error that a small change implies.
    pub fn log(self) -> Self {
        Self { value: libm::log(self.value), variance: self.variance / (self.value * self.value), ..self }
    }

    /// The difference from an independent estimate, with Welch and Satterthwaite's degrees of freedom.
    pub fn minus(self, other: Self) -> Self {
        let variance = self.variance + other.variance;
        let part = |side: Self| (side.variance / variance) * (side.variance / variance) / side.freedom;
        let known = self.freedom > 0.0 && other.freedom > 0.0 && variance > 0.0;
        let freedom = if known { 1.0 / (part(self) + part(other)) } else { 0.0 };
        Self { value: self.value - other.value, variance, freedom }
    }
}
