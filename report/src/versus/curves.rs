//! The fitness of a study's families, over their runs.

use std::path::Path;

use tune2048_plots::Estimate;
use tune2048_plots::chart::{Axis, AxisScale, Lines, Point, Series, Style};
use tune2048_runtime::read_record;
use tune2048_tuner::Objective;
use tune2048_tuner::run::Generation;
use tune2048_tuner::stats::Moments;

use super::families::Family;
use crate::objective;

/// Runs are averaged over about this many stretches of games, since their generations differ in size.
const STRETCHES: usize = 40;

pub(super) fn fitness(families: &[Family], at_depth: &str, objective: Objective, folder: &Path) -> Lines {
    let series = |family: &Family| {
        let records =
            family.result.runs.iter().filter_map(|run| read_record(&folder.join(&run.folder), |_| String::new()).ok());
        let points = points(&records.map(|record| record.history).collect::<Vec<_>>());
        // An empty series keeps each family's colour the same in every chart.
        Series::new(if points.is_empty() { "" } else { &family.title }, Style::Curve, points)
    };
    Lines {
        title: format!("Fitness{at_depth}"),
        subtitle: "Over each generation's candidates. Bands reach from the worst run to the best.".to_owned(),
        x: Axis::new("Games played in a run", AxisScale::Count).with_zero(),
        y: objective::axis(objective),
        series: families.iter().map(series).collect(),
        ..Lines::default()
    }
}

fn points(histories: &[Vec<Generation>]) -> Vec<Point> {
    let Some(coarsest) = histories.iter().min_by_key(|history| history.len()) else { return Vec::new() };
    let (mut points, mut from) = (Vec::new(), 0);
    for stretch in coarsest.chunks(coarsest.len().div_ceil(STRETCHES).max(1)) {
        let to = stretch.last().map_or(from, |generation| generation.games);
        let means: Vec<f64> = histories.iter().filter_map(|history| mean_between(history, from, to)).collect();
        let [low, high] = [f64::min, f64::max].map(|pick| means.iter().copied().reduce(pick).unwrap_or(f64::NAN));
        let interval = (histories.len() > 1).then_some([low, high]);
        points.push(Point::new(to as f64, Estimate { value: Moments::of(&means).mean(), interval }));
        from = to;
    }
    points
}

/// The mean over the generations that played any game after `from` and up to `to`.
fn mean_between(history: &[Generation], from: u64, to: u64) -> Option<f64> {
    let [first, last] = [from + 1, to].map(|games| history.partition_point(|generation| generation.games < games));
    let moments: Moments = history.iter().take(last + 1).skip(first).map(Generation::fitness).collect();
    (moments.count() > 0).then(|| moments.mean())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn history(rows: &[(u64, f64)]) -> Vec<Generation> {
        let generation = |&(games, mean_score)| {
            let mut row = Generation::default();
            (row.games, row.mean_score) = (games, mean_score);
            row
        };
        rows.iter().map(generation).collect()
    }

    #[test]
    fn runs_with_generations_of_different_sizes_are_averaged_over_the_same_games() {
        let runs = [history(&[(10, 1.0), (20, 3.0), (30, 5.0), (40, 7.0)]), history(&[(20, 4.0), (40, 12.0)])];
        let found: Vec<_> = points(&runs).into_iter().map(|point| (point.x, point.y)).collect();
        assert_eq!(found, [(20.0, Estimate::new(3.0, 2.0, 4.0)), (40.0, Estimate::new(9.0, 6.0, 12.0))]);
    }
}
