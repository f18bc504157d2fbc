//! Charts against games played.

use tune2048_heuristic::term;
use tune2048_plots::Estimate;
use tune2048_plots::chart::{Axis, AxisScale, Lines, Mark, ParameterPath, ParameterPaths, Point, Series, Style};
use tune2048_text::format;
use tune2048_tuner::Objective;
use tune2048_tuner::run::{Episodes, Generation, Record};

use super::details::by_change;
use super::race::shared_objective;
use crate::objective;

/// More panels than this make a picture that nobody reads.
const MOST_PANELS: usize = 12;
const BAND: &str = "The band is one standard deviation between candidates.";

fn games_axis() -> Axis {
    Axis::new("Games played", AxisScale::Count).with_zero()
}

fn series(record: &Record, name: &str, style: Style, height: impl Fn(&Generation) -> Estimate) -> Series {
    Series::new(name, style, record.history.iter().map(|row| Point::new(row.games as f64, height(row))))
}

fn population(row: &Generation) -> Estimate {
    Estimate::new(row.mean_score, row.mean_score - row.spread, row.mean_score + row.spread)
}

/// A mark where each stage after the first begins.
fn stages(record: &Record) -> Vec<Mark> {
    let settings = &record.settings;
    let name = |stage: usize| {
        let stage = stage.saturating_sub(1);
        let search = settings.search(stage);
        match (settings.course(stage).phase, search.nodes) {
            (Some(phase), _) => format!("phase {phase}"),
            (None, Some(nodes)) => format::counted(nodes, "node"),
            (None, None) => format!("depth {}", search.depth.unwrap_or_default()),
        }
    };
    let changes = record.history.windows(2).filter(|rows| rows[0].stage != rows[1].stage);
    changes.map(|rows| Mark::new(name(rows[1].stage), rows[0].games as f64)).collect()
}

pub fn fitness(record: &Record) -> Lines {
    let level = |name: &str, score: f64| Mark::new(format!("{name}: {}", format::number(score)), score);
    let mut levels = Vec::new();
    if let Some(result) = &record.result {
        levels.push(level("Start", result.start_score.moments.mean()));
        levels.extend(result.improved.then(|| level("Result on unseen games", result.score.moments.mean())));
    }
    let from_starts = record.settings.starts_source.as_ref().map(|_| " The last stage plays from saved positions.");
    let has_episodes = record
        .history
        .iter()
        .any(|row| record.settings.course(row.stage.saturating_sub(1)).episodes != Episodes::Whole);
    let episodes = has_episodes.then_some(" Parts of games are shown as the scores that they imply.");
    Lines {
        title: format!("Fitness of {}", record.settings.source),
        subtitle: format!("{BAND}{}", from_starts.or(episodes).unwrap_or_default()),
        x: games_axis(),
        y: objective::axis(Objective::Mean),
        series: vec![
            series(record, "Population mean", Style::Curve, population),
            series(record, "Best candidate (partly luck)", Style::Thin, |row| row.best_score.into()),
        ],
        levels,
        stages: stages(record),
    }
}

/// The run's own objective, if that is not the mean score and its history has it.
pub fn objective(record: &Record) -> Option<Lines> {
    let by = record.history.first()?.objective.map(|_| record.settings.objective)?;
    let level = |(name, summary): (&str, _)| Mark::new(name, by.of(summary).0);
    let ends = record.result.iter().flat_map(|it| [("Start", &it.start_score), ("Result on unseen games", &it.score)]);
    Some(Lines {
        title: objective::title(by),
        subtitle: "Over all the games of each generation.".to_owned(),
        x: games_axis(),
        y: objective::axis(by),
        series: vec![series(record, "Population", Style::Curve, |row| row.objective.unwrap_or(f64::NAN).into())],
        levels: ends.map(level).collect(),
        stages: stages(record),
    })
}

/// By the runs' own objective, if they share one.
pub fn overlay(runs: &[(String, Record)]) -> Lines {
    if let Some(by) = shared_objective(runs).filter(|&by| by != Objective::Mean) {
        let height = |row: &Generation| row.objective.unwrap_or(f64::NAN).into();
        return Lines {
            title: objective::title(by),
            subtitle: "Each line is over all the games of a generation.".to_owned(),
            x: games_axis(),
            y: objective::axis(by),
            series: runs.iter().map(|(name, record)| series(record, name, Style::Curve, height)).collect(),
            ..Lines::default()
        };
    }
    Lines {
        title: "Fitness".to_owned(),
        subtitle: format!("Each line is a population's mean. {BAND}"),
        x: games_axis(),
        y: objective::axis(Objective::Mean),
        series: runs.iter().map(|(name, record)| series(record, name, Style::Curve, population)).collect(),
        ..Lines::default()
    }
}

pub fn step_size(record: &Record) -> Lines {
    Lines {
        title: "Step size".to_owned(),
        subtitle: "How far candidates lie from the optimizer's estimate.".to_owned(),
        x: games_axis(),
        y: Axis::new("Share of each range", AxisScale::Percent).with_zero(),
        series: vec![series(record, "", Style::Curve, |row| row.step_size.into())],
        stages: stages(record),
        ..Lines::default()
    }
}

pub fn parameters(record: &Record) -> ParameterPaths {
    let path = |index: usize| {
        let dimension = &record.dimensions[index];
        let estimates = record.history.iter().map(|row| row.parameters.get(index).copied().unwrap_or(f64::NAN));
        let is_log = dimension.scale == term::Scale::Log && dimension.range[0] > 0.0;
        ParameterPath {
            name: dimension.name.clone(),
            range: dimension.range,
            scale: if is_log { AxisScale::Log } else { AxisScale::Linear },
            values: [dimension.start].into_iter().chain(estimates).chain(record.values.get(index).copied()).collect(),
            on_bound: record.result.as_ref().is_some_and(|result| result.on_bounds.contains(&dimension.name)),
        }
    };
    let cut = match record.dimensions.len() {
        count if count > MOST_PANELS => format!(" These {MOST_PANELS} of {count} moved most; history.csv has all."),
        _ => String::new(),
    };
    let games = || record.history.iter().map(|row| row.games as f64);
    ParameterPaths {
        title: "Parameter paths".to_owned(),
        subtitle: format!("The optimizer's estimate of each within its range, ending at its value in best.json.{cut}"),
        x: games_axis(),
        steps: [0.0].into_iter().chain(games()).chain([games().next_back().unwrap_or(0.0)]).collect(),
        parameters: by_change(&record.dimensions, &record.values).into_iter().take(MOST_PANELS).map(path).collect(),
    }
}
