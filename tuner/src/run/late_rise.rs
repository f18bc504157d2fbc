//! Whether a run was still climbing when it stopped.

use serde::{Deserialize, Serialize};

use super::Generation;
use crate::stats::Moments;

/// How much a run's candidates gained over the second half of its last stage, as a share of their score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LateRise {
    rise: f64,
    variance: f64,
}

impl LateRise {
    pub fn of(history: &[Generation]) -> Option<Self> {
        let last = history.last()?;
        let stage = &history[history.partition_point(|row| row.stage < last.stage)..];
        Self::of_curve(&stage.iter().map(|row| (row.games, row.fitness())).collect::<Vec<_>>())
    }

    /// By a straight line through the second half of a curve of work and height, if that has enough points.
    pub fn of_curve(curve: &[(u64, f64)]) -> Option<Self> {
        let (last, _) = *curve.last()?;
        let late = &curve[curve.partition_point(|&(work, _)| work < last.midpoint(curve[0].0))..];
        let points = || late.iter().map(|&(work, height)| (work as f64, height));
        let (x, y): (Moments, Moments) = points().unzip();
        let covariance =
            points().map(|(at, value)| (at - x.mean()) * (value - y.mean())).sum::<f64>() / (late.len() as f64 - 1.0);
        let slope = covariance / x.variance();
        let slope_variance = (y.variance() / x.variance() - slope * slope).max(0.0) / (late.len() as f64 - 2.0);
        let scale = (last - late[0].0) as f64 / y.mean().abs();
        let found = Self { rise: slope * scale, variance: slope_variance * scale * scale };
        (late.len() >= 6 && (found.rise + found.variance).is_finite()).then_some(found)
    }

    /// The mean rise of some runs, if it is over 2% and luck hardly explains it.
    pub fn clear_in(runs: &[Self]) -> Option<f64> {
        let [rise, variance] = [runs.iter().map(|it| it.rise).sum::<f64>(), runs.iter().map(|it| it.variance).sum()];
        Some(rise / runs.len() as f64).filter(|&mean| mean > 0.02 && rise > 2.5 * variance.sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_steady_late_rise_is_clear() {
        let rise = |score: fn(f64) -> f64| {
            let row = |games: u64| Generation { games, mean_score: score(games as f64), ..Generation::default() };
            LateRise::clear_in(&[LateRise::of(&(0..=40).map(row).collect::<Vec<_>>()).unwrap()])
        };
        assert!((rise(|games| 70.0 + games).unwrap() - 0.2).abs() < 1e-9);
        assert_eq!([rise(|games| games.min(20.0)), rise(|games| 70.0 + games + 50.0 * (games % 2.0))], [None, None]);
    }
}
