use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value};
use tune2048_report::run::{Conclusion, details};
use tune2048_report::table::Table;
use tune2048_tuner::Objective;
use tune2048_tuner::run::{RunResult, RunState};
use tune2048_tuner::stats::{Interval, difference};
use tune2048_tuner::tally::Summary;

use crate::Drawn;

/// A finished run. Its scores are on unseen games.
#[derive(Serialize)]
pub struct Tuning {
    /// The path of best.json.
    pub best: String,
    pub games: u64,
    pub mean_score: f64,
    pub ci95: Option<Interval>,
    pub start_mean_score: f64,
    pub start_ci95: Option<Interval>,
    pub improved: bool,
    pub final_games: u64,
    pub truncated: u64,
    pub objective: ObjectiveValue,
    pub rivals: Vec<Rival>,
    pub on_bounds: Vec<String>,
    pub report: Option<String>,
    pub seed: u64,
    /// The best arguments, if it tunes a function or a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Map<String, Value>>,
    #[serde(skip)]
    pub chart: Option<PathBuf>,
    #[serde(skip)]
    pub conclusion: Conclusion,
    /// The numbers before and after, and how often the result and the start reach their largest tiles.
    #[serde(skip)]
    pub details: Vec<Table>,
    /// What to do next, and the command for it.
    #[serde(skip)]
    pub next: Vec<[String; 2]>,
}

#[derive(Serialize)]
pub struct ObjectiveValue {
    pub name: Objective,
    pub value: f64,
    pub ci95: Option<Interval>,
    pub start_value: f64,
}

#[derive(Serialize)]
pub struct Rival {
    pub name: String,
    pub mean_score: f64,
    pub ci95: Option<Interval>,
    /// The result's mean score minus the rival's.
    pub difference: f64,
    pub difference_ci95: Option<Interval>,
}

impl Rival {
    pub(crate) fn of(name: &str, Summary { moments, .. }: &Summary, result: &Summary) -> Self {
        let (name, gap) = (name.to_owned(), difference(&result.moments, moments));
        let (mean_score, ci95) = (moments.mean(), moments.mean_interval());
        Self { name, mean_score, ci95, difference: gap.difference, difference_ci95: gap.ci95 }
    }
}

impl Tuning {
    pub(super) fn of(run: &RunState, result: &RunResult, best: &Path, drawn: Option<Drawn>) -> Self {
        let settings = &run.settings;
        let (score, start, name) = (&result.score.moments, &result.start_score.moments, settings.objective);
        let (value, ci95) = name.of(&result.score);
        Self {
            best: best.display().to_string(),
            games: result.games,
            mean_score: score.mean(),
            ci95: score.mean_interval(),
            start_mean_score: start.mean(),
            start_ci95: start.mean_interval(),
            improved: result.improved,
            final_games: score.count(),
            truncated: result.score.truncated,
            objective: ObjectiveValue { name, value, ci95, start_value: name.of(&result.start_score).0 },
            rivals: result.rivals.iter().map(|(name, rival)| Rival::of(name, rival, &result.score)).collect(),
            on_bounds: result.on_bounds.clone(),
            report: drawn.as_ref().map(|drawn| drawn.page.display().to_string()),
            seed: settings.seed,
            parameters: result.best.arguments().cloned(),
            chart: drawn.and_then(|drawn| drawn.chart),
            conclusion: Conclusion::of(settings, result),
            details: details(run, result),
            next: Vec::new(),
        }
    }
}
