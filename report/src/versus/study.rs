//! The results of `study`.

use std::path::Path;

use tune2048_game::Rules;
use tune2048_plots::chart::{Point, Ranking, RankingRow, Series, Style};
use tune2048_plots::{Error, Estimate};
use tune2048_text::format;
use tune2048_tuner::Objective;
use tune2048_tuner::stats::{Spread, Verdict};
use tune2048_tuner::study::Findings;

use super::charts::{self, Games};
use super::families::{Family, best_runs_table, ranking_table, runs_table};
use super::pairs::Pairs;
use super::{RANDOM_SCORE, Results, Section, conditions, curves, effects, named_search_words, reach_words};
use crate::objective;
use crate::page::Report;
use crate::summary::capped_warning;
use crate::table::Table;

const ADVICE: &str = "More --repeats narrow the intervals, and settle pairs that are undecided.";
const GROUPS: &str = "Families that share a letter cannot be told apart.";
const COVERS_RUNS: &str = "A tuned figure is the mean of its runs, and its 95% interval covers their spread.\n";
const MOST_NAMES: usize = 8;

fn by_depth<'a, 'b>(families: &'a [Family<'b>]) -> impl Iterator<Item = &'a [Family<'b>]> {
    families.chunk_by(|a, b| a.result.depth == b.result.depth)
}

/// ` at depth 2`, if the study has several.
fn at_depth(family: &Family) -> String {
    family.result.depth.map(|depth| format!(" at depth {depth}")).unwrap_or_default()
}

/// Its words and tables. None holds a time, so equal studies give equal bytes.
pub fn results(findings: &Findings) -> Results {
    let families = Family::all(findings);
    let (mut headlines, mut sections, [mut ranking, mut all_pairs]) =
        (Vec::new(), effects::sections(&findings.effects), <[Table; 2]>::default());
    for ranked in by_depth(&families) {
        let pairs = |is_file| {
            Pairs::new(ranked.iter().map(|it| (it.index, it.name(is_file))), &findings.pairs, findings.objective, None)
        };
        let (pairs, exported) = (pairs(false), pairs(true).export());
        let covers_runs = ranked.iter().any(|family| family.result.mean.spread == Spread::BetweenRuns);
        let (note, depth) = (if covers_runs { COVERS_RUNS } else { "" }.to_owned() + GROUPS, at_depth(&ranked[0]));
        sections.push(Section::new(format!("Ranking{depth}"), ranking_table(ranked, pairs.groups(), false), note));
        sections.extend(pairs.section(format!("Verdicts{depth}"), ADVICE, true));
        headlines.push(
            ranked[0].result.depth.map(|depth| format!("At depth {depth}, ")).unwrap_or_default() + &pairs.headline(),
        );
        ranking.append(ranking_table(ranked, pairs.groups(), true));
        all_pairs.append(exported);
    }
    headlines.extend(families.is_empty().then(|| "Nothing has a score yet.".to_owned()));
    let players: Vec<Games> = families.iter().map(Family::games).collect();
    let tiles = charts::tile_table("Family", &players, &charts::tiles(&players));
    let mut exports =
        vec![("ranking", ranking), ("tiles", tiles), ("pairs", all_pairs), ("runs", runs_table(&families))];
    exports.extend((!findings.effects.is_empty()).then(|| ("effects", effects::table(&findings.effects, true))));
    let (title, conditions) = ("Study of tuned families".to_owned(), conditions(findings, &families));
    Results { title, conditions, headlines, warnings: warnings(findings, &families), sections, exports }
}

fn conditions(findings: &Findings, families: &[Family]) -> String {
    let budget = |games, final_games, depth: String| {
        let (games, unseen) = (format::counted(games, "game"), format::counted(final_games, "unseen game"));
        format!("{games} for each{depth}, scored on {unseen} a run")
    };
    let of_depth =
        |ranked: &[Family]| budget(ranked[0].result.games, ranked[0].result.final_games, at_depth(&ranked[0]));
    let mut budgets: Vec<String> = by_depth(families).map(of_depth).collect();
    budgets.extend(families.is_empty().then(|| budget(findings.games, findings.final_games, String::new())));
    let mut plan = format!("{} of {}", format::counted(findings.repeats as u64, "run"), budgets.join(", and of "));
    let further: usize = families.iter().map(|it| it.result.runs.len().saturating_sub(findings.repeats)).sum();
    plan.extend((further > 0).then(|| format!(", and {further} more for open pairs")));
    let has_depths = families.iter().any(|family| family.result.depth.is_some());
    let search = findings.search.iter().flat_map(named_search_words).filter(|(key, _)| !has_depths || *key != "depth");
    let objective = (findings.objective != Objective::Mean)
        .then(|| format!("by {}", objective::title(findings.objective).to_lowercase()));
    conditions::sentence(
        plan,
        objective.into_iter().chain(search.map(|(_, words)| words)).collect(),
        &findings.rules,
        findings.seed,
    )
}

fn warnings(findings: &Findings, families: &[Family]) -> Vec<String> {
    let mut warnings: Vec<String> =
        findings.left_out.iter().map(|(name, fault)| format!("{name} is left out: {fault}")).collect();
    if !findings.finished {
        warnings.push("this study is unfinished, so runs are missing; resume it".to_owned());
    }
    if findings.families.iter().any(|family| family.runs.len() == 1) {
        let lacking = "with one run of a family, intervals and verdicts cannot cover the spread between tuning runs";
        warnings.push(format!("{lacking}{}", if findings.repeats == 1 { "; use --repeats 3 or more" } else { "" }));
    }
    let named = |family: &Family| family.title.clone() + &at_depth(family);
    let rise = |family: &Family| Some(format!("{} (+{})", named(family), format::percent(family.result.late_rise?)));
    warnings.extend(listed(families.iter().filter_map(rise).collect()).map(|list| {
        format!("these families were still climbing in the second half of their runs, so more --games may change the ranking: {list}")
    }));
    let behind_a_subset = |family: &Family| {
        let ahead = findings.pairs.iter().filter(|pair| pair.b == family.index && pair.verdict == Verdict::Better);
        let subset = ahead.map(|pair| &families[pair.a]).find(|other| family.result.extends(other.result))?;
        Some(format!("{} (behind {})", named(family), subset.title))
    };
    warnings.extend(listed(families.iter().filter_map(behind_a_subset).collect()).map(|list| {
        format!("these families trail a subset of their own terms, so the budget or a range holds them back: {list}")
    }));
    let capped =
        |family: &Family| family.result.scores().find_map(|score| capped_warning(&named(family), &score.summary));
    warnings.extend(families.iter().filter_map(capped));
    warnings
}

fn listed(mut items: Vec<String>) -> Option<String> {
    let others = items.drain(items.len().min(MOST_NAMES)..).count();
    (!items.is_empty())
        .then(|| items.join(", ") + &if others > 0 { format!(" and {others} more") } else { String::new() })
}

/// Untuned beside tuned, or with several depths the tuned figure at each.
fn ranking_chart(findings: &Findings, families: &[Family]) -> Ranking {
    let (depths, figure): (Vec<&[Family]>, _) = (by_depth(families).collect(), objective::title(findings.objective));
    let bars = |family: &Family| match depths.len() {
        1 => vec![family.result.method.map(|_| family.untuned()), Some(family.tuned())],
        _ => depths.iter().map(|ranked| ranked.iter().find(|it| it.title == family.title).map(Family::tuned)).collect(),
    };
    let (title, series) = match depths.len() {
        1 => (format!("{figure} before and after tuning"), vec!["Untuned".to_owned(), "Tuned".to_owned()]),
        _ => (
            format!("{figure} after tuning"),
            depths.iter().map(|ranked| format!("Tuned{}", at_depth(&ranked[0]))).collect(),
        ),
    };
    let reach = findings.search.filter(|_| depths.len() == 1).map(|search| format!(" with {}", reach_words(&search)));
    let is_usual = findings.objective == Objective::Mean && findings.rules == Rules::default();
    let random = is_usual.then(|| format!(" Random moves score {}.", format::count(RANDOM_SCORE)));
    let [reach, random] = [reach, random].map(Option::unwrap_or_default);
    let row = |family: &Family| RankingRow { name: family.title.clone(), bars: bars(family) };
    Ranking {
        title,
        subtitle: format!("On unseen games{reach}, with 95% intervals.{random}"),
        x: objective::axis(findings.objective),
        series,
        rows: depths.first().into_iter().copied().flatten().map(row).collect(),
    }
}

/// Its page and charts. Curves and links come from the runs that are still in `folder`, which from the page is at `way`.
pub fn report(findings: &Findings, folder: &Path, way: &Path) -> Result<Report, Error> {
    let families = Family::all(findings);
    let mut report = results(findings).report(&ranking_chart(findings, &families))?;
    if families.iter().any(|family| family.best_run().is_some()) {
        report.section("Each family's best run").table(best_runs_table(&families, folder, way));
        report.paragraph(
            "These scores are on the study's games. A run's own report gives its score on other games, which differs by \
            luck. The best of several runs is partly luck too, so score it again with eval. runs.csv lists every run.",
        );
    }
    report.section("Progress");
    for ranked in by_depth(&families) {
        report.chart("fitness", curves::fitness(ranked, &at_depth(&ranked[0]), findings.objective, folder).draw()?);
    }
    let speed = |(family, games): (&Family, &Games)| {
        let (name, mean) = (family.name(true).shown, family.result.mean);
        let point = Point::new(games.seconds_per_move() * 1e6, Estimate::within(mean.mean, mean.ci95));
        Series::new(&name, Style::Markers, [point.labelled(&name)])
    };
    let players: Vec<Games> = families.iter().map(Family::games).collect();
    let speeds = families.iter().zip(&players).filter(|(_, games)| games.is_timed()).map(speed).collect();
    charts::add(&mut report, &players, "The unseen games of all runs.", speeds)?;
    Ok(report)
}
