//! The closing words and the report of a run that grows a heuristic.

use std::path::Path;

use tune2048_game::Board;
use tune2048_heuristic::term::Registry;
use tune2048_plots::chart::{Axis, AxisScale, Lines, Point, Series, Style};
use tune2048_plots::{Error, Estimate};
use tune2048_text::format;
use tune2048_tuner::grow::{Fate, GrowState, Step};
use tune2048_tuner::stats::{FamilyMean, Ratio};

use crate::page::Report;
use crate::run::{self, Conclusion};
use crate::summary::{capped_warning, mean_score};
use crate::table::{Cell, Table};
use crate::versus::{rule_words, search_words};

/// The longest list of things that were tried.
const MOST_TRIED: usize = 60;

/// What a report needs beyond the run's state, for one step.
pub struct StepFiles {
    /// The path of its weights file, from the report.
    pub weights: String,
    pub python: Option<String>,
}

/// The share by which a ratio exceeds 1.
pub fn share_gained(ratio: Ratio) -> Estimate {
    Estimate::within(ratio.ratio - 1.0, ratio.ci95.map(|ends| [ends.low - 1.0, ends.high - 1.0]))
}

/// `+12.5% (+9.1% to +16.0%)`.
fn gain(ratio: Ratio) -> String {
    let signed = |gain: f64| format!("{}{}", if gain > 0.0 { "+" } else { "" }, format::percent(gain));
    share_gained(ratio).with_ends(signed)
}

fn gain_cell(ratio: Option<Ratio>) -> Cell {
    ratio.map_or(Cell::empty(), |it| Cell::estimate(share_gained(it)).shown_as(gain(it)))
}

/// For each step, its score over that of the step before.
pub fn gains(ladder: &[&Step]) -> Vec<Option<Ratio>> {
    let before = [None].into_iter().chain(ladder.iter().map(Some));
    ladder.iter().zip(before).map(|(step, before)| step.over(&before?.score)).collect()
}

/// The formula of the term that a step added or changed, such as `per cell: -size(v)`.
pub fn formula(step: &Step, registry: &Registry) -> Option<String> {
    let used = &step.weights.terms[step.term?];
    let (per, text) = registry.term_of(used).ok()?.text(used, step.weights.rules.complete().shape)?;
    Some(format!("per {}: {text}", per.name()))
}

/// A run with no step yet has none.
pub fn conclusion(run: &GrowState) -> Option<Conclusion> {
    let ladder = run.ladder();
    let (first, last) = (ladder.first()?, ladder.last()?);
    let mut table = Table::new(["Step", "Change", "Numbers", "Mean score (95%)", "Gain (95%)"]);
    for ((step, ratio), index) in ladder.iter().zip(gains(&ladder)).zip(0..) {
        let (numbers, score) = (Cell::count(step.weights.numbers() as u64), Cell::estimate(mean_score(&step.score)));
        table.row([Cell::count(index), Cell::text(&step.change), numbers, score, gain_cell(ratio)]);
    }
    let (mean, unseen) =
        (mean_score(&last.score).or_no_interval(), format::counted(last.score.moments.count(), "unseen game"));
    let numbers = format::counted(last.weights.numbers() as u64, "number");
    let mut lines = vec![format!("The grown weights hold {numbers}, and average {mean} on {unseen}.")];
    if ladder.len() == 1 {
        lines.push("No change was shown to gain. A longer run can see smaller gains.".to_owned());
    } else if run.settings.source.is_some() {
        lines.push(run::verdict("step 0", &last.score, &first.score));
    }
    let published = run.ending.iter().flat_map(|ending| &ending.published);
    let strongest = published.max_by(|a, b| a.score.moments.mean().total_cmp(&b.score.moments.mean()));
    lines.extend(
        strongest.map(|it| {
            run::verdict(&format!("{}, the best published heuristic here,", it.name), &last.score, &it.score)
        }),
    );
    lines.extend(other_search(run));
    Some(Conclusion { lines, warnings: capped_warning("the result", &last.score).into_iter().collect(), table })
}

/// What to say if another search surely gains, and by more than any step did.
fn other_search(run: &GrowState) -> Option<String> {
    let ((search, score), ladder) = (run.ending.as_ref()?.other_search.as_ref()?, run.ladder());
    let ratio = FamilyMean::of(&[score.moments])?.over(&ladder.first()?.score.moments);
    let best_step = gains(&ladder).into_iter().flatten().map(|it| it.ratio).fold(1.0, f64::max);
    (ratio.ci95?.low > 1.0 && ratio.ratio > best_step).then(|| {
        format!(
            "Another search gains more than any term did: {} for step 0, with no more work a move. It is expectimax \
            with {}, which takes the mean over all spawns, and values boards straight after a move.",
            gain(ratio),
            search_words(search).join(", ")
        )
    })
}

/// A run's report, finished or not. `resume` goes on with it, and `command` repeats it.
pub fn report(
    run: &GrowState,
    files: &[StepFiles],
    [resume, command]: [&str; 2],
    registry: &Registry,
) -> Result<Report, Error> {
    let start = &run.settings.start;
    let mut report =
        Report::new(format!("Growing {}", run.settings.source.as_deref().unwrap_or("a heuristic from nothing")));
    if run.ending.is_none() {
        report.summary(format!("This run is unfinished. To go on: {resume}"));
    }
    let Some(conclusion) = conclusion(run) else { return Ok(report) };
    conclusion.open(&mut report);
    report.paragraph("A step's gain is over the step before, and includes tuning all numbers again.");
    let conditions = [search_words(&start.search), rule_words(&start.rules.complete())].concat().join(", ");
    report.chart("ladder", chart(run, &conditions).draw()?);
    let ladder = run.ladder();
    for (index, ((step, ratio), files)) in ladder.iter().zip(gains(&ladder)).zip(files).enumerate() {
        report.section(format!("Step {index}: {}", step.change));
        add_step(&mut report, step, ratio, files, registry);
    }
    add_tried(&mut report, run);
    report.section("To repeat this run").code(command);
    Ok(report)
}

fn add_step(report: &mut Report, step: &Step, ratio: Option<Ratio>, files: &StepFiles, registry: &Registry) {
    let mut figures = Table::new(["Mean score (95%)", "Gain (95%)", "Weights"]);
    let link = Cell::text(&files.weights).linked_to(Path::new(&files.weights));
    figures.row([Cell::estimate(mean_score(&step.score)), gain_cell(ratio), link]);
    report.table(figures);
    step.addition.iter().for_each(|it| _ = report.paragraph(format!("What it measures: {}.", it.meaning)));
    formula(step, registry).into_iter().for_each(|formula| _ = report.code(formula));
    if let Some(board) = step.addition.as_ref().and_then(|addition| addition.example.as_ref()) {
        report.paragraph("It counts on this board:").code(drawn(board));
    }
    if let Some(python) = &files.python {
        report.paragraph("In Python. Its weight suits the other numbers of this step, so take those too.").code(python);
    }
}

/// A board with a line for each row.
fn drawn(board: &Board) -> String {
    let cells: Vec<String> =
        board.tiles().map(|tile| if tile > 0 { tile.to_string() } else { ".".to_owned() }).collect();
    let width = cells.iter().map(String::len).max().unwrap_or(0);
    let row = |cells: &[String]| cells.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ");
    cells.chunks(board.shape().length(0)).map(row).collect::<Vec<_>>().join("\n")
}

fn chart(run: &GrowState, conditions: &str) -> Lines {
    let point = |(index, step): (usize, &Step)| {
        let label = step.added().map_or(index.to_string(), |label| format!("{index}: {label}"));
        Point::new(step.weights.numbers() as f64, mean_score(&step.score)).labelled(label)
    };
    let mut series = vec![Series::new("grown", Style::Markers, run.ladder().into_iter().enumerate().map(point))];
    for it in run.ending.iter().flat_map(|ending| &ending.published) {
        series.push(Series::new(&it.name, Style::Markers, [Point::new(it.numbers as f64, mean_score(&it.score))]));
    }
    Lines {
        title: "Score against size".to_owned(),
        subtitle: format!(
            "Unseen games with {conditions}. Bars are 95% intervals. Published heuristics are not tuned."
        ),
        x: Axis::new("Numbers in the weights file", AxisScale::Count).with_zero(),
        y: Axis::new("Mean score (points)", AxisScale::Linear).with_zero(),
        series,
        ..Lines::default()
    }
}

fn add_tried(report: &mut Report, run: &GrowState) {
    report.section("What was tried and not kept");
    let inventions = format::counted(run.inventions, "invented formula");
    report
        .paragraph(format!("The run played {} in all, and tried {inventions}.", format::counted(run.games(), "game")));
    let fates = [
        (Fate::Outdone, "These seemed to gain, but less for their size than another change."),
        (Fate::Unconfirmed, "These were chosen, and did not hold up on new games."),
        (Fate::NoGain, "These were tuned, and showed no gain."),
        (Fate::NoPromise, "These promised less than others in the first games."),
        (Fate::Idle, "These favour no move, do what another term does, or cannot play on this board."),
        (Fate::TooLarge, "These do not fit within the most numbers."),
        (Fate::Unfit, "These have a formula or a range that failed in play."),
    ];
    for (fate, words) in fates {
        let names: Vec<&str> = run.tried.iter().filter(|(_, it)| **it == fate).map(|(name, _)| name.as_str()).collect();
        let (shown, others) = names.split_at(names.len().min(MOST_TRIED));
        let others = if others.is_empty() {
            String::new()
        } else {
            format!("\nand {} more", format::count(others.len() as u64))
        };
        if !shown.is_empty() {
            report.paragraph(words).code(shown.join("\n") + &others);
        }
    }
}
