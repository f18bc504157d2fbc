//! What a family scores when tuned, judged over several tuning runs.

use serde::{Deserialize, Serialize};

use super::moments::SampleMean;
use super::pairs::pairs_by;
use super::{ALPHA, Difference, Interval, Moments, Pair};

/// The variation that a family's interval covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Spread {
    /// Between tuning runs, and between games.
    BetweenRuns,
    /// Between games only. That is all there is if nothing was tuned; otherwise another run may land outside.
    BetweenGames,
}

/// The mean score of a family's tuning runs, each of which counts equally.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FamilyMean {
    /// The mean of the runs' mean scores.
    pub mean: f64,
    /// Its interval.
    pub ci95: Option<Interval>,
    /// What the interval and the family's verdicts cover.
    pub spread: Spread,
    estimate: SampleMean,
}

impl FamilyMean {
    /// `runs` holds each run's scores on unseen games of its own; one entry for a family with nothing to tune.
    /// `None` if there is no run, or a run without games.
    pub fn of(runs: &[Moments]) -> Option<Self> {
        match runs {
            _ if runs.is_empty() || runs.iter().any(|run| run.count() == 0) => None,
            [run] => Some(Self::new(run.estimate(), run.mean_interval(), Spread::BetweenGames)),
            _ => {
                let means: Moments = runs.iter().map(Moments::mean).collect();
                let mut estimate = means.estimate();
                // A few runs can agree by luck, so the variance is never taken below what the games' noise alone
                // implies.
                let from_games: f64 = runs.iter().map(|run| run.estimate().variance).sum();
                estimate.variance = estimate.variance.max(from_games / (runs.len() * runs.len()) as f64);
                let ci95 = estimate.critical(ALPHA).and_then(|critical| estimate.interval(critical));
                Some(Self::new(estimate, ci95.map(|it| means.possible(it)), Spread::BetweenRuns))
            }
        }
    }

    fn new(estimate: SampleMean, ci95: Option<Interval>, spread: Spread) -> Self {
        Self { mean: estimate.value, ci95, spread, estimate }
    }
}

/// Compares each family with each later one, by Welch's test over their runs.
pub fn family_pairs(families: &[FamilyMean]) -> Vec<Pair> {
    pairs_by(families, |a, b, tests| Difference::tested(a.estimate.minus(b.estimate), tests))
}
