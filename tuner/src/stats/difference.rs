//! Welch's test of two means.

use super::distributions::t_tails;
use super::moments::SampleMean;
use super::{ALPHA, Interval, Moments};

/// One mean minus another. There is no interval or p-value when a side has one game, or neither side's scores vary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// The first mean minus the second.
    pub difference: f64,
    /// Its interval.
    pub ci95: Option<Interval>,
    /// The two-sided p-value of equal means.
    pub p_value: Option<f64>,
}

impl Difference {
    /// Tests `gap` as one of `tests` that share the error rate (Bonferroni's correction).
    pub(super) fn tested(gap: SampleMean, tests: f64) -> Self {
        Self {
            difference: gap.value,
            ci95: gap.critical(ALPHA / tests).and_then(|critical| gap.interval(critical)),
            p_value: gap.has_error().then(|| (tests * t_tails(gap.value / gap.error(), gap.freedom)).min(1.0)),
        }
    }
}

/// The mean of `a` minus that of `b`, from independent games, by Welch's test.
pub fn difference(a: &Moments, b: &Moments) -> Difference {
    Difference::tested(a.estimate().minus(b.estimate()), 1.0)
}
