//! The median and its distribution-free interval.

use super::distributions::fair_binomial_cdf;
use super::{ALPHA, Interval};

/// The middle value, or the mean of the middle two. Values come in any order; those not finite are left out.
pub fn median(values: &[f64]) -> Option<f64> {
    let sorted = sorted(values);
    let last = sorted.len().checked_sub(1)?;
    Some(sorted[last / 2].midpoint(sorted[sorted.len() / 2]))
}

/// Two of the values that enclose the true median at least 95% of the time, whatever the distribution.
/// It takes six values or more.
pub fn median_interval(values: &[f64]) -> Option<Interval> {
    let sorted = sorted(values);
    let [low, high] = median_places(ALPHA, sorted.len() as u64)?.map(|place| sorted[place as usize]);
    Some(Interval { low, high })
}

/// Where the ends of the median's interval lie among `count` sorted values.
pub(crate) fn median_places(alpha: f64, count: u64) -> Option<[u64; 2]> {
    // The value at `index` exceeds the true median when at most `index` values fall below that median.
    let is_safe = |index: u64| fair_binomial_cdf(index as usize, count as usize) <= alpha / 2.0;
    // The answer is about sqrt(count) below the middle.
    let index = (0..count / 2).rev().find(|&index| is_safe(index))?;
    Some([index, count - 1 - index])
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted: Vec<f64> = values.iter().copied().filter(|value| value.is_finite()).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted
}
