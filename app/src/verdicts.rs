//! What `compare`, `study` and `ablate` share: verdicts on pairs, and saving their tables.

use std::path::{Path, PathBuf};

use serde::Serialize;
use tune2048_report::page::Report;
use tune2048_report::versus::Results;
use tune2048_runtime::files::{self, Ledger};
use tune2048_tuner::Objective;
use tune2048_tuner::stats::{Interval, Pair, Verdict};
use tune2048_tuner::tally::Summary;

use crate::{Context, Error, Result, reports};

#[derive(Serialize)]
pub struct Verdicts<Figures> {
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(flatten)]
    pub files: Option<Files>,
    /// The same in words and tables.
    #[serde(skip)]
    pub results: Results,
    /// Neither a file that cannot be written nor an interruption costs the results.
    #[serde(skip)]
    pub saved: Result,
}

#[derive(Serialize)]
pub struct Files {
    pub folder: String,
    pub report: Option<String>,
}

impl<Figures> Verdicts<Figures> {
    pub(crate) fn new(figures: Figures, results: Results, context: &Context) -> Self {
        results.warnings.iter().for_each(|warning| context.warn(warning));
        Self { figures, files: None, results, saved: Ok(()) }
    }

    /// Writes the tables, and then the report if there is one. A failed report is only a warning.
    pub(crate) fn saved_in(
        self,
        folder: &Path,
        inputs: &[PathBuf],
        report: Option<Result<Report>>,
        context: &Context,
    ) -> Self {
        if files::is_read_only(folder) {
            let files = Files { folder: folder.display().to_string(), report: reports::existing(folder) };
            return Self { files: Some(files), ..self };
        }
        let ledger = || Ledger::open(folder, inputs).map_err(Error::from);
        let saved = ledger().and_then(|mut it| write_tables(&self.results, &mut it, context)).and(self.saved);
        let warn = |error: &Error| context.warn(format_args!("the results are not drawn: {error}"));
        let draw = |report: Result<Report>| reports::write(&report?, &mut ledger()?, context);
        let page = report.and_then(|report| draw(report).inspect_err(warn).ok()).map(|drawn| drawn.page);
        let files = Files { folder: folder.display().to_string(), report: page.map(|page| page.display().to_string()) };
        Self { files: Some(files), saved, ..self }
    }
}

pub fn write_tables(results: &Results, ledger: &mut Ledger, context: &Context) -> Result {
    results.table_files().iter().try_for_each(|file| reports::write_file(file, ledger, context).map(drop))
}

/// How `a` does against `b`.
#[derive(Serialize)]
pub struct NamedPair {
    pub a: String,
    pub b: String,
    pub difference: f64,
    pub ci95: Option<Interval>,
    pub p_value: Option<f64>,
    pub verdict: Verdict,
    pub more_games: Option<u64>,
    pub within_tolerance: bool,
    /// Only families have one.
    #[serde(flatten)]
    pub ratio: Option<PairRatio>,
}

#[derive(Serialize)]
pub struct PairRatio {
    pub ratio: f64,
    pub ratio_ci95: Option<Interval>,
}

/// A player's or a family's figure for the objective.
#[derive(Serialize)]
pub struct Figure {
    pub name: Objective,
    pub value: f64,
    pub ci95: Option<Interval>,
}

impl Figure {
    pub fn of(name: Objective, summary: &Summary) -> Self {
        let (value, ci95) = name.of(summary);
        Self { name, value, ci95 }
    }
}

/// `name` gives the name at an index of a pair.
pub fn named<'a>(pairs: &[Pair], name: impl Fn(usize) -> &'a str) -> Vec<NamedPair> {
    let named = |&Pair { a, b, difference, ci95, p_value, verdict, more_games, within_margin, ratio, .. }: &Pair| {
        let [a, b] = [a, b].map(|index| name(index).to_owned());
        let ratio = ratio.map(|it| PairRatio { ratio: it.ratio, ratio_ci95: it.ci95 });
        NamedPair { ratio, a, b, difference, ci95, p_value, verdict, more_games, within_tolerance: within_margin }
    };
    pairs.iter().map(named).collect()
}
