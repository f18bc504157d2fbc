//! The report of a tuning run, and the overlay of several.

mod chart_names;
mod conclusion;
mod curves;
mod details;
mod outcome;
mod race;
mod settings;
mod stages;

use std::collections::BTreeSet;

use tune2048_heuristic::term::Registry;
use tune2048_plots::Error;
use tune2048_text::format;
use tune2048_tuner::run::{LateRise, Record};

use crate::page::Report;
use crate::summary::mean_score;
use crate::table::{Cell, Table};
use conclusion::players;

pub use chart_names::{CHARTS, HEAT_MAP_PREFIX};
pub use conclusion::Conclusion;
pub(crate) use conclusion::{table, verdict};
pub use details::details;
pub(crate) use outcome::add_games;
pub use stages::{dropped, plan};

/// A run's report, finished or not. `registry` tells which lists hold a number for each cell.
///
/// `resume` spells the command that goes on with the run, to a new total of games if it is given one.
pub fn report(record: &Record, registry: &Registry, resume: &dyn Fn(Option<u64>) -> String) -> Result<Report, Error> {
    let [fitness, objective, parameters, step_size, ..] = CHARTS;
    let mut report = Report::new(format!("Tuning {}", record.settings.source));
    match &record.result {
        Some(result) => Conclusion::of(&record.settings, result).open(&mut report),
        None => _ = report.summary(format!("This run is unfinished. To go on: {}", resume(None))),
    }
    report.summary(settings::description(record, games(record)));
    for sentence in record.dropped_stages.iter().filter_map(|&stage| dropped(&record.settings.stages, stage)) {
        report.summary(sentence);
    }
    let rise =
        LateRise::of(&record.history).filter(|_| record.result.is_some()).and_then(|it| LateRise::clear_in(&[it]));
    if let Some(rise) = rise.map(format::percent) {
        let longer = resume(Some(record.settings.with_last_stage_doubled(games(record))));
        report.warning(format!(
            "the candidates were still climbing, by {rise} over the second half of the last stage. To go on: {longer}"
        ));
    }
    report.section("Progress");
    if let Some(curve) = curves::objective(record) {
        report.chart(objective, curve.draw()?);
    }
    report.chart(fitness, curves::fitness(record).draw()?).chart(step_size, curves::step_size(record).draw()?);
    record.result.iter().try_for_each(|result| add_games(&mut report, &players(result)))?;
    report.section("Parameters");
    let tuned = record
        .best
        .weights()
        .map(|best| best.in_phase(best.phases.iter().position(|it| Some(it.when) == record.settings.phase)));
    for heat_map in tuned.iter().flat_map(|weights| outcome::heat_maps(weights, registry)) {
        report.heat_map(&format!("{HEAT_MAP_PREFIX}{}", heat_map.title), heat_map.draw()?);
    }
    report.chart(parameters, curves::parameters(record).draw()?);
    report.paragraph("Those that moved furthest through their range come first.");
    report.table(details::changes(&record.dimensions, &record.values, usize::MAX));
    if let Some(tuned) = record.best.provenance() {
        let commands: Vec<&str> = tuned.earlier_commands.iter().chain([&tuned.command]).map(String::as_str).collect();
        report.section("To repeat this run").code(commands.join("\n"));
    }
    report.section("best.json").code(record.best.to_json());
    Ok(report)
}

/// Several named runs on one fitness chart.
pub fn overlay(runs: &[(String, Record)]) -> Result<Report, Error> {
    let row = |(name, record): &(String, Record)| {
        let names = [name.as_str(), &record.settings.source, record.settings.method.name()].map(Cell::text);
        let scores = match &record.result {
            Some(result) => [&result.start_score, &result.score].map(|score| Cell::estimate(mean_score(score))),
            None => [Cell::empty(), Cell::text("unfinished")],
        };
        let conditions = settings::conditions(&record.settings).map(|(heading, words)| (heading, Cell::text(words)));
        let figures =
            ["Games", "Start", "Tuned"].into_iter().zip([Cell::count(games(record))].into_iter().chain(scores));
        ["Run", "Family", "Optimizer"].into_iter().zip(names).chain(conditions).chain(figures).collect()
    };
    let mut report = Report::new(format!("{} tuning runs", runs.len()));
    let conditions: Vec<_> = runs.iter().map(|(_, record)| settings::conditions(&record.settings)).collect();
    let differing = conditions.windows(2).flat_map(|two| two[0].iter().zip(&two[1])).filter(|(a, b)| a != b);
    let headings: BTreeSet<String> = differing.map(|((heading, _), _)| heading.to_lowercase()).collect();
    // Scores under other rules or another search are no race.
    if headings.iter().all(|heading| heading == "stages") {
        report.summary(race::verdict(runs).unwrap_or(race::NO_VERDICT.to_owned()));
    }
    report.summary("Mean scores on unseen games, with 95% intervals.").table(Table::of([], runs.iter().map(row)));
    if !headings.is_empty() {
        let headings = Vec::from_iter(headings).join(" and ");
        report.warning(format!("these runs differ in their {headings}, so a gap between them need not come from the family or the optimizer"));
    }
    report.chart(CHARTS[0], curves::overlay(runs).draw()?);
    Ok(report)
}

fn games(record: &Record) -> u64 {
    let so_far = || record.history.last().map_or(0, |generation| generation.games);
    record.result.as_ref().map_or_else(so_far, |result| result.games)
}
