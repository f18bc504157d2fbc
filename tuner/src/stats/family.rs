//! What a family scores when tuned, judged over several tuning runs.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::moments::SampleMean;
use super::pairs::index_pairs;
use super::ratio::step_down;
use super::{ALPHA, Interval, Moments, Pair, Ratio};

/// Runs are taken to deviate by at least this share of their mean, until a family's own runs show otherwise.
const USUAL_DEVIATION: f64 = 0.06;
/// What the other families say of one's spread counts for a third of a run each, up to so many runs.
const MOST_BORROWED_RUNS: f64 = 3.0;
/// Borrowed spreads, and further runs for open pairs, both make false verdicts likelier. A third of the level pays for them.
const CAUTION: f64 = 3.0;
/// An open pair whose ratio is nearer 1 than this is worth no further run.
const WORTH_A_RUN: f64 = 1.15;

/// The variation that a family's interval covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spread {
    /// Between tuning runs, and between games.
    BetweenRuns,
    /// Between games only. That is all there is if nothing was tuned; otherwise another run may land outside.
    BetweenGames,
}

/// The mean score of a family's tuning runs, each of which counts equally.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FamilyMean {
    /// The mean of the runs' mean scores.
    pub mean: f64,
    /// Its interval.
    pub ci95: Option<Interval>,
    /// What the interval and the family's verdicts cover.
    pub spread: Spread,
    estimate: SampleMean,
    scale: Scale,
}

/// The scale on which families are compared, because their spreads are alike there.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Scale {
    Logarithm,
    /// Twice the arcsine of a rate's root. The rate is kept half a game of so many from 0 and 1.
    Angle {
        games: u64,
    },
}

impl Scale {
    fn inverse(self, scaled: f64) -> f64 {
        match self {
            Self::Logarithm => libm::exp(scaled),
            Self::Angle { .. } => (1.0 - libm::cos(scaled.clamp(0.0, PI))) / 2.0,
        }
    }

    /// How fast the figure changes with its scaled value.
    fn slope(self, scaled: f64) -> f64 {
        if self == Self::Logarithm { libm::exp(scaled) } else { libm::sin(scaled) / 2.0 }
    }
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
        Self { mean: estimate.value, ci95, spread, estimate, scale: Scale::Logarithm }
    }

    /// Says that the figure is a rate, among so many games in all.
    pub fn as_rate(self, games: u64) -> Self {
        let ci95 = self.ci95.map(|ends| Interval { high: ends.high.min(1.0), ..ends });
        Self { ci95, scale: Scale::Angle { games }, ..self }
    }

    fn scaled(&self) -> SampleMean {
        let Scale::Angle { games } = self.scale else { return self.estimate.log() };
        let margin = 0.5 / games.max(1) as f64;
        let rate = self.mean.clamp(margin, 1.0 - margin);
        let variance = self.estimate.variance / (rate * (1.0 - rate));
        SampleMean { value: 2.0 * libm::asin(rate.sqrt()), variance, ..self.estimate }
    }

    /// Its mean over that of one player's games, such as its untuned start's.
    pub fn over(&self, games: &Moments) -> Ratio {
        step_down(&[self.estimate.log().minus(games.estimate().log())], 1.0)[0]
    }
}

/// Each family's mean on its scale. A few runs say little of their spread, so it is raised towards that of all.
fn moderated(families: &[FamilyMean]) -> Vec<SampleMean> {
    let mut scaled: Vec<SampleMean> = families.iter().map(FamilyMean::scaled).collect();
    let has_runs =
        |(mean, family): &(&mut SampleMean, &FamilyMean)| family.spread == Spread::BetweenRuns && mean.has_error();
    let tuned: Vec<&mut SampleMean> = scaled.iter_mut().zip(families).filter(has_runs).map(|(mean, _)| mean).collect();
    let of_a_run = |mean: &SampleMean| mean.variance * (mean.freedom + 1.0);
    let freedom: f64 = tuned.iter().map(|mean| mean.freedom).sum();
    let pooled = tuned.iter().map(|mean| mean.freedom * of_a_run(mean)).sum::<f64>() / freedom;
    let (usual, borrowed) =
        (pooled.max(USUAL_DEVIATION * USUAL_DEVIATION), MOST_BORROWED_RUNS.min((tuned.len() as f64 - 1.0) / 3.0));
    for mean in tuned {
        let blended = (borrowed * usual + mean.freedom * of_a_run(mean)) / (borrowed + mean.freedom);
        (mean.variance, mean.freedom) = (mean.variance.max(blended / (mean.freedom + 1.0)), mean.freedom + borrowed);
    }
    scaled
}

/// Compares each family with each later one, by the ratio of their means. docs/statistics.md gives the method.
pub fn family_pairs(families: &[FamilyMean]) -> Vec<Pair> {
    let scaled = moderated(families);
    let gaps: Vec<SampleMean> = index_pairs(families.len()).map(|(a, b)| scaled[a].minus(scaled[b])).collect();
    let pair = |((a, b), ratio): ((usize, usize), Ratio)| {
        let (Ratio { p_value, verdict, .. }, scale) = (ratio, families[a].scale);
        // To reach an end of the interval, each family gives way by its share of the variance.
        let difference_at = |end: f64| {
            let shift = libm::log(end) - (scaled[a].value - scaled[b].value);
            let share = scaled[a].variance / (scaled[a].variance + scaled[b].variance);
            scale.inverse(scaled[a].value + share * shift) - scale.inverse(scaled[b].value - (1.0 - share) * shift)
        };
        let ends = ratio.ci95.map(|ends| <[f64; 2]>::from(ends).map(difference_at));
        let ci95 = ends.filter(|ends| ends.iter().all(|end| end.is_finite())).map(Interval::from);
        let (difference, ratio) = (families[a].mean - families[b].mean, (scale == Scale::Logarithm).then_some(ratio));
        Pair { a, b, difference, ci95, p_value, verdict, more_games: None, within_margin: false, ratio }
    };
    index_pairs(families.len()).zip(step_down(&gaps, CAUTION)).map(pair).collect()
}

/// The family whose next run does most for the widest open pair, unless none is worth a run.
pub fn most_in_doubt(families: &[FamilyMean]) -> Option<usize> {
    let scaled = moderated(families);
    let gain = |&index: &usize| scaled[index].variance / (families[index].estimate.freedom + 2.0);
    let choice = |pair: Pair| {
        let gap = (scaled[pair.a].value - scaled[pair.b].value).abs();
        let tuned = [pair.a, pair.b].into_iter().filter(|&index| families[index].spread == Spread::BetweenRuns);
        let family = tuned.max_by(|a, b| gain(a).total_cmp(&gain(b)))?;
        (!pair.is_settled() && pair.p_value.is_some() && gap > libm::log(WORTH_A_RUN)).then_some((gap, family))
    };
    family_pairs(families).into_iter().filter_map(choice).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, family)| family)
}

/// For each contrast, the total mean of its first group of families over that of the second, over that of the third,
/// times that of the fourth, as far as it has them. No family may be in two groups of one contrast.
pub(crate) fn contrasts(families: &[FamilyMean], contrasts: &[Vec<Vec<usize>>]) -> Vec<Ratio> {
    let scaled = moderated(families);
    let log_of = |groups: &Vec<Vec<usize>>| {
        let (mut value, mut variance, mut spread) = (0.0, 0.0, 0.0);
        for (group, sign) in groups.iter().zip([1.0, -1.0, -1.0, 1.0]) {
            let total: f64 = group.iter().map(|&index| families[index].mean).sum();
            value += sign * libm::log(total);
            for &index in group.iter().filter(|&&index| families[index].mean > 0.0) {
                let share = families[index].scale.slope(scaled[index].value) / total;
                let part = share * share * scaled[index].variance;
                (variance, spread) = (variance + part, spread + part * part / scaled[index].freedom);
            }
        }
        // Welch and Satterthwaite's degrees of freedom.
        SampleMean { value, variance, freedom: variance * variance / spread }
    };
    step_down(&contrasts.iter().map(log_of).collect::<Vec<_>>(), CAUTION)
}
