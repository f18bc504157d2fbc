//! From the figures of a player's games to the data of charts and tables.

use tune2048_plots::Estimate;
use tune2048_plots::chart::{Distribution, PlayerRates};
use tune2048_text::format;
use tune2048_tuner::stats::wilson_interval;
use tune2048_tuner::tally::Summary;

use crate::table::{Cell, Table};

pub fn mean_score(summary: &Summary) -> Estimate {
    Estimate::within(summary.moments.mean(), summary.mean_interval())
}

pub fn distribution(name: &str, summary: &Summary) -> Distribution {
    Distribution { name: name.to_owned(), counts: summary.histogram.clone(), median: Some(summary.median_score) }
}

/// The tiles from `low` to `high`.
pub fn tiles([low, high]: [u64; 2]) -> impl Iterator<Item = u64> {
    (1..u64::BITS).map(|rank| 1 << rank).filter(move |tile| (low..=high).contains(tile))
}

/// How often a player reached each tile between `ends`.
pub fn player_rates(name: &str, summary: &Summary, ends: [u64; 2]) -> PlayerRates {
    let rate = |tile: u64| {
        let (hits, games) = (summary.games_reaching(tile), summary.moments.count());
        (tile, Estimate::within(hits as f64 / games as f64, summary.rate_interval(hits, games)))
    };
    PlayerRates { name: name.to_owned(), rates: tiles(ends).map(rate).collect() }
}

/// The caption of [`costliest_crises`], in the lines of a terminal.
pub const CRISES: [&str; 2] = [
    "Most games end just before a chain of large tiles merges. A row counts the games that came close to those tiles,",
    "the share of them that ended there, and what that takes off the mean score.",
];

/// The crises that cost the most points, at most so many, in the order of the game.
pub fn costliest_crises(summary: &Summary, most: usize) -> Option<Table> {
    let mut crises: Vec<_> = summary.crises.iter().filter_map(|crisis| Some((crisis, crisis.cost?))).collect();
    crises.sort_by(|a, b| b.1.total_cmp(&a.1));
    crises.truncate(most);
    crises.sort_by_key(|(crisis, _)| crisis.tile_sum);
    let mut table = Table::new(["Lost just before", "Games there", "Lost (95% interval)", "Points it costs"]);
    for &(crisis, cost) in &crises {
        let chain = (1..u64::BITS).rev().map(|rank| crisis.tile_sum & 1 << rank).filter(|&tile| tile > 0);
        let risk =
            Estimate::within(crisis.lost as f64 / crisis.games as f64, wilson_interval(crisis.lost, crisis.games));
        let chain = Cell::text(chain.map(|tile| tile.to_string()).collect::<Vec<_>>().join(" + "));
        table.row([chain, Cell::count(crisis.games), Cell::rate(risk), Cell::number(cost.round())]);
    }
    (!crises.is_empty()).then_some(table)
}

/// What to say if the move cap ended any of a player's games.
pub fn capped_warning(name: &str, summary: &Summary) -> Option<String> {
    let (capped, games) = (format::count(summary.truncated), format::counted(summary.moments.count(), "game"));
    (summary.truncated > 0).then(|| {
        format!("the move cap ended {capped} of {games} of {name}, so its scores are too low; raise --max-moves")
    })
}
