//! The results of `compare`.

use tune2048_plots::chart::{Point, Ranking, RankingRow, Series, Style};
use tune2048_plots::{Error, format};
use tune2048_tuner::compare::{Comparison, Contestant, Score};

use super::charts::{self, Games};
use super::pairs::{Pairs, interval_cell};
use super::{Results, Section, conditions, search_words};
use crate::page::Report;
use crate::summary::{capped_warning, mean_score};
use crate::table::{Cell, Table};

/// More columns of rates would not fit a terminal.
const SHOWN_TILES: usize = 3;
/// A tile that no player reaches this often gets none of them.
const RARE: f64 = 0.01;

fn ranked(comparison: &Comparison) -> Vec<&(Contestant, Score)> {
    comparison.ranking().into_iter().map(|index| &comparison.players[index]).collect()
}

fn games((player, score): &(Contestant, Score)) -> Games<'_> {
    Games { name: &player.name, scores: vec![score] }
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
    let named = |index: usize| (index, comparison.players[index].0.name.as_str());
    let pairs = Pairs::new(comparison.ranking().into_iter().map(named), &comparison.pairs, comparison.tolerance);
    let players: Vec<Games> = ranked(comparison).into_iter().map(games).collect();
    let (tiles, ranking) = (charts::tiles(&players), ranking_table(comparison));
    let common = tiles.partition_point(|&tile| players.iter().any(|games| games.rate(tile).value >= RARE));
    let top_tiles = charts::tile_table("Player", &players, &tiles[common.saturating_sub(SHOWN_TILES)..common]);
    let sections = [("Ranking", ranking.clone()), ("Largest tiles", top_tiles)];
    let sections = sections.map(|(heading, table)| Section { heading, table, note: String::new() });
    let capped = |(player, score): &(Contestant, Score)| capped_warning(&player.name, &score.summary);
    Results {
        title: format!("Comparison of {} players", players.len()),
        conditions: conditions::sentence(
            played(comparison),
            shared_settings(comparison),
            &comparison.rules,
            comparison.seed,
        ),
        headline: pairs.headline(),
        warnings: comparison.players.iter().filter_map(capped).collect(),
        sections: sections
            .into_iter()
            .chain(pairs.section("A pair without an interval needs more games, or scores that vary."))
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
    let differ = ranked.iter().any(|(player, _)| !untold(player).is_empty());
    let headers = ["Rank", "Player", "Mean score", "Median", "Best", "Games", "Time per move"];
    let mut table = Table::new(headers.into_iter().chain(differ.then_some("Search")));
    for (entry @ (player, Score { summary, .. }), rank) in ranked.into_iter().zip(1..) {
        let cells = [
            Cell::count(rank),
            Cell::text(&player.name),
            interval_cell(mean_score(summary)),
            Cell::number(summary.median_score),
            Cell::number(summary.max_score),
            Cell::count(summary.moments.count()),
            Cell::duration(games(entry).seconds_per_move()),
        ];
        table.row(cells.into_iter().chain(differ.then(|| Cell::text(untold(player)))));
    }
    table
}

/// Its page and charts.
pub fn report(comparison: &Comparison) -> Result<Report, Error> {
    let ranked = ranked(comparison);
    let row = |(player, score): &&(Contestant, Score)| RankingRow {
        name: player.name.clone(),
        value: mean_score(&score.summary),
        before: None,
    };
    let mut report = results(comparison).report(&Ranking {
        title: "Mean scores".to_owned(),
        subtitle: "With 95% intervals.".to_owned(),
        x: charts::score_axis(),
        rows: ranked.iter().map(row).collect(),
        ..Ranking::default()
    })?;
    let players: Vec<Games> = ranked.iter().copied().map(games).collect();
    charts::add(&mut report, &players, &format!("{}.", played(comparison)), speeds(&ranked))?;
    Ok(report)
}

/// A line through the settings of each player of a sweep, and a point for each other player.
fn speeds(ranked: &[&(Contestant, Score)]) -> Vec<Series> {
    let mut lines: Vec<Series> = Vec::new();
    for entry @ (player, score) in ranked {
        let (line, label) = player.sweep.clone().unwrap_or_else(|| (player.name.clone(), player.name.clone()));
        let point = Point::new(games(entry).seconds_per_move() * 1e6, mean_score(&score.summary)).labelled(label);
        match lines.iter_mut().find(|series| series.name == line) {
            Some(series) => series.points.push(point),
            None => lines.push(Series::new(line, Style::Markers, [point])),
        }
    }
    lines
}
