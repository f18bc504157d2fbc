//! The results of `compare`.

use tune2048_plots::Error;
use tune2048_plots::chart::{Point, Ranking, RankingRow, Series, Style};
use tune2048_text::format;
use tune2048_tuner::Objective;
use tune2048_tuner::compare::{Comparison, Contestant, Score};

use super::charts::{self, Games};
use super::pairs::Pairs;
use super::{Results, Section, conditions, search_words};
use crate::page::Report;
use crate::summary::{capped_warning, mean_score};
use crate::table::{Cell, Table};
use crate::{names, objective};

/// More columns of rates would not fit a terminal.
const SHOWN_TILES: usize = 3;
/// A tile that no player reaches this often gets none of them.
const RARE: f64 = 0.01;
const INTERRUPTED: &str = "this comparison was interrupted, so it has fewer games than were asked for";

/// A player's index, the player, and its games under the name that people see.
type Entry<'a> = (usize, &'a Contestant, Games<'a>);

fn ranked(comparison: &Comparison) -> Vec<Entry<'_>> {
    let titles: Vec<String> = comparison.players.iter().map(|(player, _)| player.title()).collect();
    let named = comparison.players.iter().zip(&titles).map(|((player, _), title)| [player.name.as_str(), title]);
    let shown = names::shown(&named.collect::<Vec<_>>());
    let entry = |index: usize| {
        let (player, score) = &comparison.players[index];
        (index, player, Games { name: Cell::text(&player.name).shown_as(&shown[index]), scores: vec![score] })
    };
    comparison.ranking().into_iter().map(entry).collect()
}

fn games(comparison: &Comparison) -> Vec<Games<'_>> {
    ranked(comparison).into_iter().map(|(_, _, games)| games).collect()
}

fn settings(player: &Contestant) -> Option<Vec<String>> {
    player.search().as_ref().map(search_words)
}

fn shared_settings(comparison: &Comparison) -> Vec<String> {
    let each = comparison.players.iter().filter_map(|(player, _)| settings(player));
    each.reduce(|shared, own| shared.into_iter().filter(|setting| own.contains(setting)).collect()).unwrap_or_default()
}

/// Its words and tables.
pub fn results(comparison: &Comparison) -> Results {
    let named = ranked(comparison).into_iter().map(|(index, _, games)| (index, games.name));
    let pairs = Pairs::new(named, &comparison.pairs, comparison.objective, comparison.tolerance);
    let players = games(comparison);
    let (tiles, ranking) = (charts::tiles(&players), ranking_table(comparison));
    let common = tiles.partition_point(|&tile| players.iter().any(|games| games.rate(tile).value >= RARE));
    let top_tiles = charts::tile_table("Player", &players, &tiles[common.saturating_sub(SHOWN_TILES)..common]);
    let sections = [("Ranking", ranking.clone()), ("Largest tiles", top_tiles)];
    let sections = sections.map(|(heading, table)| Section::new(heading, table, ""));
    let capped = |(player, score): &(Contestant, Score)| capped_warning(&player.name, &score.summary);
    Results {
        title: format!("Comparison of {} players", players.len()),
        conditions: conditions::sentence(
            played(comparison),
            shared_settings(comparison),
            &comparison.rules,
            comparison.seed,
        ),
        headlines: vec![pairs.headline()],
        warnings: comparison
            .players
            .iter()
            .filter_map(capped)
            .chain(comparison.interrupted.then(|| INTERRUPTED.to_owned()))
            .collect(),
        sections: sections
            .into_iter()
            .chain(pairs.section(
                "Verdicts".to_owned(),
                "A pair without an interval needs more games, or scores that vary.",
                false,
            ))
            .collect(),
        exports: vec![
            ("ranking", ranking),
            ("tiles", charts::tile_table("Player", &players, &tiles)),
            ("pairs", pairs.export()),
        ],
    }
}

fn played(comparison: &Comparison) -> String {
    let most = comparison.players.iter().map(|(_, score)| score.summary.moments.count()).max().unwrap_or(0);
    let games = format::counted(most, "game");
    match comparison.tolerance {
        _ if comparison.interrupted => format!("Interrupted after at most {games} each"),
        None => format!("{games} each"),
        Some(_) if comparison.pairs.iter().all(|pair| pair.is_settled()) => {
            format!("Settled after at most {games} each")
        }
        Some(_) => format!("Stopped at the cap of {games} each"),
    }
}

fn ranking_table(comparison: &Comparison) -> Table {
    let (ranked, shared) = (ranked(comparison), shared_settings(comparison));
    let untold = |player: &Contestant| {
        let mut own = settings(player).unwrap_or_default();
        own.retain(|setting| !shared.contains(setting) && !player.name.split(", ").any(|part| part == setting));
        own.join(", ")
    };
    let differ = ranked.iter().any(|(_, player, _)| !untold(player).is_empty());
    let headers = ["Rank", "Player", "Mean score", "Median", "Best", "Games", "Time per move"];
    let (by, title) = (comparison.objective, objective::title(comparison.objective));
    let title = (by != Objective::Mean).then_some(title.as_str());
    let mut table = Table::new(headers.into_iter().chain(differ.then_some("Search")).chain(title));
    for ((_, player, games), rank) in ranked.into_iter().zip(1..) {
        let (summary, time) = (&games.scores[0].summary, Cell::duration(games.seconds_per_move()));
        let cells = [
            Cell::count(rank),
            games.name.clone(),
            Cell::estimate(mean_score(summary)),
            Cell::number(summary.median_score),
            Cell::number(summary.max_score),
            Cell::count(summary.moments.count()),
            if games.is_timed() { time } else { time.shown_as("too brief") },
        ];
        let figure = title.map(|_| objective::cell(by, objective::estimate(by, summary)));
        table.row(cells.into_iter().chain(differ.then(|| Cell::text(untold(player)))).chain(figure));
    }
    table
}

/// Its page and charts.
pub fn report(comparison: &Comparison) -> Result<Report, Error> {
    let (players, by) = (games(comparison), comparison.objective);
    let row = |games: &Games| RankingRow {
        name: games.name.shown.clone(),
        bars: vec![Some(objective::estimate(by, &games.scores[0].summary))],
    };
    let mut report = results(comparison).report(&Ranking {
        title: objective::title(by),
        subtitle: "With 95% intervals.".to_owned(),
        x: objective::axis(by),
        rows: players.iter().map(row).collect(),
        ..Ranking::default()
    })?;
    charts::add(&mut report, &players, &format!("{}.", played(comparison)), speeds(&ranked(comparison)))?;
    Ok(report)
}

/// A line through the settings of each player of a sweep, and a point for each other player.
fn speeds(ranked: &[Entry]) -> Vec<Series> {
    let mut lines: Vec<Series> = Vec::new();
    for (_, player, games) in ranked.iter().filter(|(_, _, games)| games.is_timed()) {
        let name = &games.name.shown;
        let label = player.sweep.as_ref().map_or(name, |(_, setting)| setting);
        let line = name.replacen(&format!(", {label}"), "", 1);
        let point = Point::new(games.seconds_per_move() * 1e6, mean_score(&games.scores[0].summary)).labelled(label);
        match lines.iter_mut().find(|series| series.name == line) {
            Some(series) => series.points.push(point),
            None => lines.push(Series::new(line, Style::Markers, [point])),
        }
    }
    lines
}
