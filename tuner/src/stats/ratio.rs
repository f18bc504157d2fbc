//! Ratios of means, tested on their logarithms.

use super::distributions::t_tails;
use super::moments::SampleMean;
use super::{Interval, Verdict};

/// One mean over another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub ratio: f64,
    /// Its interval.
    pub ci95: Option<Interval>,
    /// Below 0.05 when it is shown to differ from 1.
    pub p_value: Option<f64>,
    /// Whether it is shown to lie above 1, or below.
    pub verdict: Verdict,
}

impl Ratio {
    /// One over it.
    #[must_use]
    pub fn inverse(self) -> Self {
        let ci95 = self.ci95.map(|Interval { low, high }| Interval { low: 1.0 / high, high: 1.0 / low });
        Self::new(1.0 / self.ratio, ci95, self.p_value)
    }

    fn new(ratio: f64, ci95: Option<Interval>, p_value: Option<f64>) -> Self {
        let verdict = Verdict::of(ci95.map(|Interval { low, high }| Interval { low: low - 1.0, high: high - 1.0 }));
        Self { ratio, ci95, p_value, verdict }
    }
}

/// Holm's step-down test of the logarithms of ratios, as if there were `caution` times as many.
///
/// The intervals are those of the step at which it ended, so they agree with the verdicts.
pub(super) fn step_down(logs: &[SampleMean], caution: f64) -> Vec<Ratio> {
    let is_known = |log: &SampleMean| log.has_error() && log.value.is_finite();
    let tails = |(index, log): (usize, &SampleMean)| {
        is_known(log).then(|| (t_tails(log.value / log.error(), log.freedom), index))
    };
    let mut order: Vec<(f64, usize)> = logs.iter().enumerate().filter_map(tails).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut p_values, mut p_value, mut undecided) = (vec![None; logs.len()], 0.0_f64, order.len());
    for (step, &(tails, index)) in order.iter().enumerate() {
        p_value = p_value.max(caution * (order.len() - step) as f64 * tails).min(1.0);
        p_values[index] = Some(p_value);
        undecided -= usize::from(p_value < super::ALPHA);
    }
    let alpha = super::ALPHA / (caution * undecided.max(1) as f64);
    let ratio = |(log, p_value): (&SampleMean, Option<f64>)| {
        let ends = log.critical(alpha).and_then(|critical| log.interval(critical));
        let ends = ends.map(|ends| <[f64; 2]>::from(ends).map(libm::exp)).filter(|ends| ends[1].is_finite());
        Ratio::new(libm::exp(log.value), ends.map(Interval::from), p_value)
    };
    logs.iter().zip(p_values).map(ratio).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_that_one_step_would_miss_is_decided_after_a_clearer_one() {
        // Two-sided normal p-values of 0.0001, 0.02 and 0.3.
        let logs = [2.326_348, 1.036_433, 3.890_592].map(|value| SampleMean { value, variance: 1.0, freedom: 1e9 });
        let found = step_down(&logs, 1.0);
        assert!(found.iter().zip([0.04, 0.3, 0.0003]).all(|(it, p)| (it.p_value.unwrap() / p - 1.0).abs() < 1e-4));
        assert_eq!(
            found.iter().map(|it| it.verdict).collect::<Vec<_>>(),
            [Verdict::Better, Verdict::Undecided, Verdict::Better]
        );
        assert_eq!(found[0].inverse().verdict, Verdict::Worse);
    }
}
