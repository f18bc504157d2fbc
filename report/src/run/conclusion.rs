//! What a finished run found, in the words that the terminal and the report share.

use tune2048_game::{Rules, Shape};
use tune2048_heuristic::{Preset, Search};
use tune2048_text::format;
use tune2048_tuner::Objective;
use tune2048_tuner::run::{RunResult, Settings};
use tune2048_tuner::stats::difference;
use tune2048_tuner::tally::Summary;

use crate::objective;
use crate::page::Report;
use crate::summary::mean_score;
use crate::table::{Cell, Table};
use crate::versus::reach_words;

const MOST_NAMES: usize = 6;
/// The 95% interval of each preset's score ends above this share of it.
const PRESET_ERROR: f64 = 0.95;

/// The closing words of a run.
#[derive(Clone, Debug)]
pub struct Conclusion {
    /// The result's score, and how it compares.
    pub lines: Vec<String>,
    /// What may have held it back.
    pub warnings: Vec<String>,
    /// The scores of the result, its start and its rivals.
    pub table: Table,
}

/// The result if it is not the start, the start, and the rivals.
pub fn players(result: &RunResult) -> Vec<(&str, &Summary)> {
    let own = result.improved.then_some(("tuned", &result.score)).into_iter().chain([("start", &result.start_score)]);
    own.chain(result.rivals.iter().map(|(name, summary)| (name.as_str(), summary))).collect()
}

impl Conclusion {
    /// Those of a run with these settings and this result.
    pub fn of(settings: &Settings, result: &RunResult) -> Self {
        Self {
            lines: lines(settings, result),
            warnings: warnings(result),
            table: table(settings.objective, &players(result)),
        }
    }

    /// Begins a report with them.
    pub(crate) fn open(self, report: &mut Report) {
        self.lines.iter().for_each(|line| _ = report.summary(line));
        self.warnings.iter().for_each(|warning| _ = report.warning(warning));
        report.section("Scores on unseen games").table(self.table);
    }
}

fn lines(settings: &Settings, result: &RunResult) -> Vec<String> {
    let (score, games) = (&result.score, format::count(result.games));
    let (mean, unseen) = (mean_score(score).or_no_interval(), format::counted(score.moments.count(), "unseen game"));
    let start = match settings.joined_terms {
        0 => "the start".to_owned(),
        count => format!("the start without its joined term{}", if count > 1 { "s" } else { "" }),
    };
    let mut lines = if result.improved {
        vec![format!("The tuned weights average {mean} on {unseen}."), verdict(&start, score, &result.start_score)]
    } else {
        vec![
            format!("Nothing better than {start} was found in {games} games, so best.json keeps its numbers."),
            format!("They average {mean} on {unseen}."),
        ]
    };
    let strongest = result.rivals.iter().max_by(|a, b| a.1.moments.mean().total_cmp(&b.1.moments.mean()));
    let rank = match result.rivals.len() {
        ..=1 => String::new(),
        2 => ", the stronger of two rivals,".to_owned(),
        count => format!(", the strongest of {count} rivals,"),
    };
    lines.extend(strongest.map(|(name, rival)| verdict(&format!("{name}{rank}"), score, rival)));
    lines.extend(stronger_preset(settings, score));
    if settings.subject.rules().goal.is_some() {
        // A cleaner win has fewer points, so points decide nothing.
        lines.truncate(1);
    }
    if let Some(title) = objective_title(settings.objective) {
        let [tuned, start] =
            [score, &result.start_score].map(|summary| objective_cell(settings.objective, summary).shown);
        let start = if result.improved { format!(", against {start} at the start") } else { String::new() };
        lines.push(format!("{title}: {tuned}{start}."));
    }
    lines
}

/// Names the best built-in player that looks no further, if it is clearly stronger under the run's rules.
fn stronger_preset(settings: &Settings, score: &Summary) -> Option<String> {
    let search = settings.subject.weights().filter(|start| start.rules.complete() == Rules::default())?.search;
    let own_search = |preset: &Preset| preset.weights(Shape::STANDARD).search;
    let is_as_cheap = |preset: &&Preset| match (own_search(preset), search.nodes) {
        (Search { nodes: Some(own), .. }, nodes) => nodes.is_some_and(|nodes| own <= nodes),
        (own, _) => own.fixed_depth() <= search.fixed_depth(),
    };
    let best = Preset::all().iter().filter(is_as_cheap).max_by_key(|preset| preset.mean_score())?;
    (PRESET_ERROR * f64::from(best.mean_score()) > score.mean_interval()?.high).then(|| {
        let (mean, reach) = (format::count(best.mean_score().into()), reach_words(&own_search(best)));
        format!("The built-in {} is stronger: it averages {mean} with {reach}.", best.name())
    })
}

pub(crate) fn verdict(rival: &str, ours: &Summary, theirs: &Summary) -> String {
    let (gap, base) = (difference(&ours.moments, &theirs.moments), theirs.moments.mean());
    let share =
        if base > 0.0 { format!(", or {}", format::percent(gap.difference.abs() / base)) } else { String::new() };
    let (points, named) = (format::number(gap.difference.abs()), rival.trim_end_matches(','));
    let said = |verb: &str, low: f64, high: f64| {
        format!("They {verb} {rival} by {points} points (95% interval: {}){share}.", format::interval(low, high))
    };
    match gap.ci95 {
        Some(ends) if ends.low > 0.0 => said("beat", ends.low, ends.high),
        Some(ends) if ends.high < 0.0 => said("trail", -ends.high, -ends.low),
        ends => {
            let interval = |ends: [f64; 2]| format!("95% interval: {}", ends.map(format::signed).join(" to "));
            let interval = ends.map_or("no interval".to_owned(), |ends| interval(ends.into()));
            let points = format::signed(gap.difference);
            format!("These games cannot tell them from {named}: {points} points ({interval}).")
        }
    }
}

fn warnings(result: &RunResult) -> Vec<String> {
    let mut warnings: Vec<String> = crate::summary::capped_warning("the result", &result.score).into_iter().collect();
    if !result.on_bounds.is_empty() {
        let (shown, others) = result.on_bounds.split_at(result.on_bounds.len().min(MOST_NAMES));
        let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        warnings.push(format!("{}{others} ended on a bound; a wider --range may do better", shown.join(", ")));
    }
    warnings
}

pub(crate) fn table(objective: Objective, players: &[(&str, &Summary)]) -> Table {
    let title = objective_title(objective).filter(|_| objective != Objective::Median);
    let headers = ["Player", "Mean score (95%)", "Median", "Best"].map(String::from);
    let mut table = Table::new(headers.into_iter().chain(title.clone()));
    for &(name, summary) in players {
        let [median, best] = [summary.median_score, summary.max_score].map(Cell::number);
        let cells = [Cell::text(name), Cell::estimate(mean_score(summary)), median, best];
        table.row(cells.into_iter().chain(title.as_ref().map(|_| objective_cell(objective, summary))));
    }
    table
}

fn objective_title(objective: Objective) -> Option<String> {
    (objective != Objective::Mean).then(|| objective::title(objective))
}

fn objective_cell(objective: Objective, summary: &Summary) -> Cell {
    objective::cell(objective, objective::estimate(objective, summary))
}
