//! The results of `study`.

use std::path::Path;

use tune2048_plots::chart::{Point, Ranking, RankingRow, Series, Style};
use tune2048_plots::{Error, Estimate, format};
use tune2048_tuner::stats::Spread;
use tune2048_tuner::study::{FamilyResult, Findings};

use super::charts::{self, Games};
use super::pairs::{Pairs, interval_cell};
use super::{Results, Section, conditions, curves, search_words};
use crate::page::Report;
use crate::summary::{capped_warning, mean_score};
use crate::table::{Cell, Table};

const ADVICE: &str = "More --repeats narrow the intervals, and settle pairs that are undecided.";

fn tuned(family: &FamilyResult) -> Estimate {
    Estimate::within(family.mean.mean, family.mean.ci95)
}

fn games(family: &FamilyResult) -> Games<'_> {
    Games { name: &family.name, scores: family.scores().collect() }
}

/// Its words and tables. None holds a time, so equal studies give equal bytes.
pub fn results(findings: &Findings) -> Results {
    let families = &findings.families;
    let pairs = Pairs::new(families.iter().map(|family| family.name.as_str()).enumerate(), &findings.pairs, None);
    let plan = format!(
        "{} of {} for each, scored on {} a run",
        format::counted(findings.repeats as u64, "run"),
        format::counted(findings.games, "game"),
        format::counted(findings.final_games, "unseen game"),
    );
    let search = findings.search.as_ref().map(search_words).unwrap_or_default();
    let ranking = ranking_table(families);
    let covers_runs = families.iter().any(|family| family.mean.spread == Spread::BetweenRuns);
    let note = if covers_runs {
        "A tuned score is the mean of its runs, and its 95% interval covers their spread."
    } else {
        ""
    };
    let section = Section { heading: "Ranking", table: ranking.clone(), note: note.to_owned() };
    let players: Vec<Games> = families.iter().map(games).collect();
    let tiles = charts::tile_table("Family", &players, &charts::tiles(&players));
    Results {
        title: "Study of tuned families".to_owned(),
        conditions: conditions::sentence(plan, search, &findings.rules, findings.seed),
        headline: pairs.headline(),
        warnings: warnings(findings),
        sections: [section].into_iter().chain(pairs.section(ADVICE)).collect(),
        exports: vec![
            ("ranking", ranking),
            ("tiles", tiles),
            ("pairs", pairs.export()),
            ("runs", runs_table(families)),
        ],
    }
}

fn warnings(findings: &Findings) -> Vec<String> {
    let mut warnings = Vec::new();
    if !findings.finished {
        warnings.push("this study is unfinished, so runs are missing; resume it".to_owned());
    }
    if findings.families.iter().any(|family| family.runs.len() == 1) {
        let lacking = "with one run of a family, intervals and verdicts cannot cover the spread between tuning runs";
        warnings.push(format!("{lacking}{}", if findings.repeats == 1 { "; use --repeats 3 or more" } else { "" }));
    }
    let capped = |family: &FamilyResult| family.scores().find_map(|score| capped_warning(&family.name, &score.summary));
    warnings.extend(findings.families.iter().filter_map(capped));
    warnings
}

fn ranking_table(families: &[FamilyResult]) -> Table {
    let mut table = Table::new(["Rank", "Family", "Tuned", "Untuned", "Gain", "Runs", "Worst run", "Best run"]);
    for (family, rank) in families.iter().zip(1..) {
        let untuned = mean_score(&family.untuned.summary);
        let gain = family.mean.mean / untuned.value - 1.0;
        let gain = match family.method {
            Some(_) if family.runs.iter().all(|run| !run.improved) => Cell::percent(0.0).shown_as("start kept"),
            Some(_) => {
                Cell::percent(gain).shown_as(if gain > 0.0 { "+" } else { "" }.to_owned() + &format::percent(gain))
            }
            None => Cell::empty().shown_as("nothing to tune"),
        };
        let means = || family.runs.iter().map(|run| run.score.summary.moments.mean());
        let ends = [f64::min, f64::max].map(|pick| means().reduce(pick).map_or(Cell::empty(), Cell::number));
        let [tuned, untuned] = [tuned(family), untuned].map(interval_cell);
        let cells =
            [Cell::count(rank), Cell::text(&family.name), tuned, untuned, gain, Cell::count(family.runs.len() as u64)];
        table.row(cells.into_iter().chain(ends));
    }
    table
}

fn runs_table(families: &[FamilyResult]) -> Table {
    let mut table =
        Table::new(["Family", "Run", "Mean score", "Median", "Games", "Improved", "On a bound", "Seed", "Folder"]);
    for family in families {
        for (run, number) in family.runs.iter().zip(1..) {
            table.row([
                Cell::text(&family.name),
                Cell::count(number),
                interval_cell(mean_score(&run.score.summary)),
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

/// Its page and charts. The fitness curves come from the runs that are still in `folder`.
pub fn report(findings: &Findings, folder: &Path) -> Result<Report, Error> {
    let families = &findings.families;
    let row = |family: &FamilyResult| RankingRow {
        name: family.name.clone(),
        value: tuned(family),
        before: family.method.map(|_| mean_score(&family.untuned.summary)),
    };
    let mut report = results(findings).report(&Ranking {
        title: "Mean scores before and after tuning".to_owned(),
        subtitle: "On unseen games, with 95% intervals.".to_owned(),
        x: charts::score_axis(),
        value_name: "Tuned".to_owned(),
        before_name: "Untuned".to_owned(),
        rows: families.iter().map(row).collect(),
    })?;
    report.section("Progress").chart("fitness", curves::fitness(families, folder).draw()?);
    let speed = |family: &FamilyResult| {
        let point = Point::new(games(family).seconds_per_move() * 1e6, tuned(family)).labelled(&family.name);
        Series::new(&family.name, Style::Markers, [point])
    };
    let players: Vec<Games> = families.iter().map(games).collect();
    charts::add(&mut report, &players, "The unseen games of all runs.", families.iter().map(speed).collect())?;
    if families.iter().any(|family| !family.runs.is_empty()) {
        report.section("Runs").table(runs_table(families));
    }
    Ok(report)
}
