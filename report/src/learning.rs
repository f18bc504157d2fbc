//! The closing words and the report of a run that learns a network.

use std::path::Path;

use tune2048_plots::chart::{Axis, AxisScale, Lines, Mark, Point, Series, Style};
use tune2048_plots::{Error, Estimate};
use tune2048_runtime::learn::{Block, Record};
use tune2048_text::format;
use tune2048_tuner::Objective;
use tune2048_tuner::run::LateRise;
use tune2048_tuner::tally::Summary;

use crate::page::Report;
use crate::run::{self, CHARTS, Conclusion};
use crate::summary::{capped_warning, mean_score};
use crate::versus::search_words;

fn players(record: &Record) -> Option<[(&str, &Summary); 2]> {
    let [score, rival] = record.result.as_ref()?;
    Some([("network", score), (record.learning.rival.name.as_deref().unwrap_or("the rival"), rival)])
}

/// An unfinished run has none.
pub fn conclusion(record: &Record) -> Option<Conclusion> {
    let players @ [(name, score), (rival_name, rival)] = players(record)?;
    let (mean, unseen) = (mean_score(score).or_no_interval(), format::counted(score.moments.count(), "unseen game"));
    let search = search_words(&record.learning.search).join(", ");
    let mut lines = vec![format!("The learned weights average {mean} on {unseen}, with {search}.")];
    lines.extend(record.learning.rules.goal.is_none().then(|| run::verdict(rival_name, score, rival)));
    lines.push(training(record));
    let hope = "It has learned with hope, so its values are above the points that it scores at depth 1.";
    lines.extend(record.has_hope().then(|| hope.to_owned()));
    lines.push(trend(record).unwrap_or("It was too short to tell whether it is still climbing.".to_owned()));
    let (warnings, table) = (capped_warning(name, score).into_iter().collect(), run::table(Objective::Mean, &players));
    Some(Conclusion { lines, warnings, table })
}

/// Whether more training is likely to gain more.
fn trend(record: &Record) -> Option<String> {
    // Cooling lifts the score once, even where more moves would not. The last block ends just past it.
    let is_cooled = |moves: u64| record.learning.cooling.as_ref().is_some_and(|it| it.covers(moves.saturating_sub(1)));
    let mut curve: Vec<_> = record.curve().iter().map(|block| (block.moves, block.scores.mean())).collect();
    curve.pop();
    curve.retain(|&(moves, _)| !is_cooled(moves));
    Some(match LateRise::clear_in(&[LateRise::of_curve(&curve)?]) {
        Some(rise) => format!(
            "It was still climbing, by {} over its second half, so more --moves should gain more.",
            format::percent(rise)
        ),
        None => "It shows no clear gain over its second half.".to_owned(),
    })
}

fn training(record: &Record) -> String {
    let Block { moves, games, .. } = record.latest();
    let (moves, games) = (format::counted(moves, "move"), format::counted(games, "game"));
    let (time, threads) =
        (format::duration(record.time.as_secs_f64()), format::counted(record.threads as u64, "thread"));
    format!("Training made {moves} in {games}, and took {time} on {threads}.")
}

/// A run's report, finished or not. `resume` is the command that goes on with it.
pub fn report(record: &Record, resume: &str) -> Result<Report, Error> {
    let mut report = Report::new(format!("Learning the network {}", record.learning.tuples));
    match conclusion(record) {
        Some(conclusion) => conclusion.open(&mut report),
        None => _ = report.summary(format!("This run is unfinished. To go on: {resume}")).summary(training(record)),
    }
    let mut curve = curves([("Training games", record)]);
    let level = |(name, score): (&str, &Summary)| {
        Mark::new(format!("{name} on unseen games: {}", format::number(score.moments.mean())), score.moments.mean())
    };
    curve.levels = players(record).into_iter().flatten().map(level).collect();
    report.section("Progress").chart(CHARTS[0], curve.draw()?);
    players(record).map_or(Ok(()), |players| run::add_games(&mut report, &players))?;
    if let Some(best) = record.best(Path::new("")) {
        report.section("To repeat this run").paragraph(best.description.clone().unwrap_or_default());
        report.code(best.tuned.as_ref().map(|tuned| tuned.command.clone()).unwrap_or_default());
        report.section("best.json").code(best.to_json());
    }
    Ok(report)
}

/// Several named runs on one chart.
pub fn overlay(runs: &[(String, Record)]) -> Result<Report, Error> {
    let mut report = Report::new(format!("{} learning runs", runs.len()));
    for (name, record) in runs {
        let score = conclusion(record).map_or("Unfinished.".to_owned(), |mut it| it.lines.remove(0));
        let Record { learning, .. } = record;
        report.paragraph(format!(
            "{name}: {} on {}. {score} {}",
            learning.tuples,
            learning.rules.complete().shape,
            training(record)
        ));
    }
    report.chart(CHARTS[0], curves(runs.iter().map(|(name, record)| (name.as_str(), record))).draw()?);
    Ok(report)
}

fn curves<'a>(runs: impl IntoIterator<Item = (&'a str, &'a Record)>) -> Lines {
    let point =
        |Block { moves, scores, .. }| Point::new(moves as f64, Estimate::within(scores.mean(), scores.mean_interval()));
    let series =
        |(name, record): (&str, &Record)| Series::new(name, Style::Curve, record.curve().into_iter().map(point));
    Lines {
        title: "Learning curve".to_owned(),
        subtitle: "The mean score of recent training games, which are played at depth 1. The band is its 95% interval."
            .to_owned(),
        x: Axis::new("Moves made", AxisScale::Count).with_zero(),
        y: Axis::new("Mean score (points)", AxisScale::Linear).with_zero(),
        series: runs.into_iter().map(series).collect(),
        ..Lines::default()
    }
}
