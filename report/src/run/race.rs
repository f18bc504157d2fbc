//! Which of several runs got there first.

use tune2048_text::format;
use tune2048_tuner::Objective;
use tune2048_tuner::run::{Generation, Record};
use tune2048_tuner::stats::Moments;

use crate::objective;

/// A run's height is the mean over a tenth of its generations, and at least so many, since one alone is mostly luck.
const LEAST_SMOOTHING: usize = 5;

pub const NO_VERDICT: &str = "There is no height that all these runs climbed to, so none can be called the fastest.";

/// The objective of all the runs, if they have the same one and their histories hold it.
pub fn shared_objective(runs: &[(String, Record)]) -> Option<Objective> {
    let first = runs.first()?.1.settings.objective;
    let has_it = |record: &Record| first == Objective::Mean || record.history.iter().all(|row| row.objective.is_some());
    runs.iter().all(|(_, record)| record.settings.objective == first && has_it(record)).then_some(first)
}

/// The games after which a run stood at each height.
fn heights(history: &[Generation]) -> impl Iterator<Item = (u64, f64)> {
    history.windows(history.len().div_ceil(10).max(LEAST_SMOOTHING)).map(|rows| {
        let heights: Moments = rows.iter().map(Generation::fitness).collect();
        (rows[rows.len() / 2].games, heights.mean())
    })
}

/// Says which run was the first at the least height that any ended at, if all had to climb to it.
pub fn verdict(runs: &[(String, Record)]) -> Option<String> {
    let by = shared_objective(runs).filter(|_| runs.len() > 1)?;
    let end = |(_, record): &(_, Record)| {
        let has_gained = record.result.as_ref().is_none_or(|result| result.improved);
        heights(&record.history).last().filter(|_| has_gained).map(|(_, height)| height)
    };
    let level = runs.iter().map(end).collect::<Option<Vec<f64>>>()?.into_iter().reduce(f64::min)?;
    let arrival = |record: &Record| {
        let mut heights = heights(&record.history);
        heights.next().filter(|&(_, first)| first < level)?;
        heights.find(|&(_, height)| height >= level)
    };
    let arrivals = runs.iter().map(|(name, record)| Some((arrival(record)?.0, name)));
    let mut arrivals: Vec<(u64, &String)> = arrivals.collect::<Option<_>>()?;
    arrivals.sort();
    let each: Vec<String> =
        arrivals.iter().map(|&(games, name)| format!("{name} after {}", format::counted(games, "game"))).collect();
    let first = if arrivals[0].0 < arrivals[1].0 { format!("{} was", arrivals[0].1) } else { "No run was".to_owned() };
    let level = if matches!(by, Objective::Reach(_)) { format::percent(level) } else { format::number(level) };
    Some(format!(
        "{first} the fastest. A {} of {level} was reached by {}. One run of each is partly luck; study repeats them.",
        objective::title(by).to_lowercase(),
        each.join(", and by ")
    ))
}
