//! The tables of a study's families and of their runs.

use std::path::Path;

use tune2048_plots::Estimate;
use tune2048_text::format;
use tune2048_tuner::Objective;
use tune2048_tuner::study::{FamilyResult, Findings, StudyRun};

use super::charts::Games;
use crate::summary::mean_score;
use crate::table::{Cell, Table};
use crate::{names, objective};

/// A family, with its index among the findings.
pub(super) struct Family<'a> {
    pub index: usize,
    pub result: &'a FamilyResult,
    /// What people see, its depth aside.
    pub title: String,
    objective: Objective,
}

impl<'a> Family<'a> {
    pub fn all(findings: &'a Findings) -> Vec<Self> {
        let named = |it: &'a FamilyResult| {
            let name = it.depth.and_then(|depth| it.name.strip_suffix(&format!(", depth {depth}")));
            [name.unwrap_or(&it.name), &it.title]
        };
        let of_depth = |group: &'a [FamilyResult]| names::shown(&group.iter().map(named).collect::<Vec<_>>());
        let titles = findings.families.chunk_by(|a, b| a.depth == b.depth).flat_map(of_depth);
        let family = |((result, title), index)| Self { index, result, title, objective: findings.objective };
        findings.families.iter().zip(titles).zip(0..).map(family).collect()
    }

    pub fn name(&self, with_depth: bool) -> Cell {
        let depth =
            self.result.depth.filter(|_| with_depth).map(|depth| format!(", depth {depth}")).unwrap_or_default();
        Cell::text(&self.result.name).shown_as(format!("{}{depth}", self.title))
    }

    pub fn games(&self) -> Games<'a> {
        Games { name: self.name(true), scores: self.result.scores().collect() }
    }

    pub fn tuned(&self) -> Estimate {
        let most = if matches!(self.objective, Objective::Reach(_)) { 1.0 } else { f64::INFINITY };
        Estimate::within(self.result.value.mean, self.result.value.ci95.map(|ends| [ends.low, ends.high.min(most)]))
    }

    pub fn untuned(&self) -> Estimate {
        objective::estimate(self.objective, &self.result.untuned.summary)
    }

    fn value_of(&self, run: &StudyRun) -> f64 {
        self.objective.of(&run.score.summary).0
    }

    pub fn best_run(&self) -> Option<&'a StudyRun> {
        self.result.runs.iter().max_by(|a, b| self.value_of(a).total_cmp(&self.value_of(b)))
    }

    /// The gain over the start, and the ends of its interval.
    fn gain(&self) -> [Cell; 3] {
        let ratio = self.result.value.over(&self.objective.moments(&self.result.untuned.summary));
        let gain = Estimate::within(ratio.ratio - 1.0, ratio.ci95.map(|ends| [ends.low - 1.0, ends.high - 1.0]));
        let signed = |share: f64| if share > 0.0 { "+" } else { "" }.to_owned() + &format::percent(share);
        let [low, high] = gain.ends().map_or([Cell::empty(), Cell::empty()], |ends| ends.map(Cell::percent));
        let alone = |cell| [cell, Cell::empty(), Cell::empty()];
        match self.result.method {
            Some(_) if self.result.runs.iter().all(|run| !run.improved) => {
                alone(Cell::percent(0.0).shown_as("start kept"))
            }
            Some(_) if !gain.value.is_finite() => alone(Cell::empty().shown_as("from 0")),
            Some(_) => [Cell::percent(gain.value).shown_as(gain.with_ends(signed)), low, high],
            None => alone(Cell::empty().shown_as("nothing to tune")),
        }
    }
}

/// The families of one depth, with the letters of their groups. A file gets more columns than people do.
pub(super) fn ranking_table(families: &[Family], groups: Vec<String>, is_file: bool) -> Table {
    let row = |((family, group), rank): ((&Family, String), u64)| {
        let [tuned, untuned] = [family.tuned(), family.untuned()].map(|it| objective::cell(family.objective, it));
        let ([gain, low, high], runs) = (family.gain(), &family.result.runs);
        let end = |pick: fn(f64, f64) -> f64| {
            runs.iter().map(|run| family.value_of(run)).reduce(pick).map_or(Cell::empty(), Cell::number)
        };
        let mut cells =
            vec![("Rank", Cell::count(rank)), ("Family", family.name(is_file)), ("Tuned", tuned), ("Untuned", untuned)];
        cells.extend([("Gain", gain), ("Runs", Cell::count(runs.len() as u64))]);
        if is_file {
            cells.extend([
                ("Worst run", end(f64::min)),
                ("Best run", end(f64::max)),
                ("Gain low", low),
                ("Gain high", high),
            ]);
        }
        cells.insert(if is_file { cells.len() } else { 2 }, ("Group", Cell::text(group)));
        cells
    };
    Table::of(["Rank", "Family"], families.iter().zip(groups).zip(1..).map(row))
}

pub(super) fn runs_table(families: &[Family]) -> Table {
    let mut table =
        Table::new(["Family", "Run", "Mean score", "Median", "Games", "Improved", "On a bound", "Seed", "Folder"]);
    for family in families {
        for (run, number) in family.result.runs.iter().zip(1..) {
            table.row([
                family.name(true),
                Cell::count(number),
                Cell::estimate(mean_score(&run.score.summary)),
                Cell::number(run.score.summary.median_score),
                Cell::count(run.games),
                Cell::text(if run.improved { "yes" } else { "no" }),
                Cell::text(run.on_bounds.join(", ")),
                Cell::count(run.seed).shown_as(run.seed.to_string()),
                Cell::text(run.folder.to_string_lossy().replace('\\', "/")),
            ]);
        }
    }
    table
}

/// Each family's best run, with links to those of its files that are in `folder`. From the page, that is at `way`.
pub(super) fn best_runs_table(families: &[Family], folder: &Path, way: &Path) -> Table {
    let row = |family: &Family| {
        let run = family.best_run()?;
        let link = |text: &str, file: &str| {
            let (cell, file) = (Cell::text(text), run.folder.join(file));
            if folder.join(&file).is_file() { cell.linked_to(&way.join(file)) } else { cell }
        };
        let score = objective::cell(family.objective, objective::estimate(family.objective, &run.score.summary));
        let folder = link(&run.folder.to_string_lossy(), "report.html");
        Some(vec![
            ("Family", family.name(true)),
            ("Best run, on the study's games", score),
            ("Report", folder),
            ("Weights", link("best.json", "best.json")),
        ])
    };
    Table::of([], families.iter().filter_map(row))
}
