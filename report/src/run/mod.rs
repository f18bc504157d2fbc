//! The report of a tuning run, and the overlay of several.

mod conclusion;
mod curves;
mod outcome;

pub use conclusion::Conclusion;
use conclusion::players;
pub(crate) use conclusion::{table, verdict};
pub(crate) use outcome::add_games;
use tune2048_plots::{Error, format};
use tune2048_search::term::Registry;
use tune2048_tuner::run::Record;

use crate::page::Report;
use crate::summary::mean_score;
use crate::table::{Cell, Table};

/// The names of a run's charts. Each heat map's begins with [`HEAT_MAP_PREFIX`].
pub const CHARTS: [&str; 5] = ["fitness", "parameters", "step-size", "scores", "tiles"];
/// See [`CHARTS`].
pub const HEAT_MAP_PREFIX: &str = "cells-";

/// A run's report, finished or not. `registry` tells which lists hold a number for each cell.
pub fn report(record: &Record, registry: &Registry) -> Result<Report, Error> {
    let [fitness, parameters, step_size, ..] = CHARTS;
    let mut report = Report::new(format!("Tuning {}", record.settings.source));
    match &record.result {
        Some(result) => Conclusion::of(&record.settings, result).open(&mut report),
        None => _ = report.summary(format!("Unfinished, after {} games.", format::count(games(record)))),
    }
    report.section("Progress").chart(fitness, curves::fitness(record).draw()?);
    report.chart(step_size, curves::step_size(record).draw()?);
    record.result.iter().try_for_each(|result| add_games(&mut report, &players(result)))?;
    report.section("Parameters");
    let phase = record.best.phases.iter().position(|phase| Some(phase.when) == record.settings.phase);
    for heat_map in outcome::heat_maps(&record.best.in_phase(phase), registry) {
        report.chart(&format!("{HEAT_MAP_PREFIX}{}", heat_map.title), heat_map.draw()?);
    }
    report.chart(parameters, curves::parameters(record).draw()?);
    if let Some(tuned) = &record.best.tuned {
        let commands: Vec<&str> = tuned.earlier_commands.iter().chain([&tuned.command]).map(String::as_str).collect();
        report.section("To repeat this run").code(commands.join("\n"));
    }
    report.section("best.json").code(record.settings.best_json(&record.best));
    Ok(report)
}

/// Several named runs on one fitness chart.
pub fn overlay(runs: &[(String, Record)]) -> Result<Report, Error> {
    let mut table = Table::new(["Run", "Family", "Optimizer", "Games", "Start", "Tuned"]);
    for (name, record) in runs {
        let names = [name.as_str(), &record.settings.source, record.settings.method.name()].map(Cell::text);
        let scores = match &record.result {
            Some(result) => [&result.start_score, &result.score].map(|score| Cell::estimate(mean_score(score))),
            None => [Cell::empty(), Cell::text("unfinished")],
        };
        table.row(names.into_iter().chain([Cell::count(games(record))]).chain(scores));
    }
    let mut report = Report::new(format!("{} tuning runs", runs.len()));
    report.summary("Mean scores on unseen games, with 95% intervals.").table(table);
    report.chart(CHARTS[0], curves::overlay(runs).draw()?);
    Ok(report)
}

fn games(record: &Record) -> u64 {
    let so_far = || record.history.last().map_or(0, |generation| generation.games);
    record.result.as_ref().map_or_else(so_far, |result| result.games)
}
