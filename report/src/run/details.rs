//! What a run changed, and what that did to the tiles that its games reach.

use tune2048_tuner::family::Dimension;
use tune2048_tuner::run::{RunResult, RunState};

use super::conclusion::players;
use crate::summary::player_rates;
use crate::table::{Cell, Table};

/// A run's ending shows all the numbers of a family that has at most so many.
const SMALL_FAMILY: usize = 24;
/// Of a larger one it shows so many.
const SHOWN_CHANGES: usize = 6;
const SHOWN_TILES: usize = 3;
/// A tile that no player reaches this often is not shown.
const RARE: f64 = 0.01;

/// The tables that a run ends with, besides its scores.
pub fn details(run: &RunState, result: &RunResult) -> Vec<Table> {
    let dimensions = run.dimensions();
    let most = if dimensions.len() <= SMALL_FAMILY || run.settings.subject.routine().is_some() {
        usize::MAX
    } else {
        SHOWN_CHANGES
    };
    let changes = result.improved.then(|| changes(dimensions, &run.values_in(&result.best), most));
    // Scores that come from outside tune2048 have no moves and no tiles.
    changes.into_iter().chain((result.score.moves > 0).then(|| tile_rates(result))).collect()
}

/// The indices of the parameters, from the one that moved furthest through its range.
pub fn by_change(dimensions: &[Dimension], values: &[f64]) -> Vec<usize> {
    let change = |index: usize| {
        let dimension = &dimensions[index];
        (dimension.position(values[index]) - dimension.position(dimension.start)).abs()
    };
    let mut order: Vec<usize> = (0..dimensions.len().min(values.len())).collect();
    order.sort_by(|&a, &b| change(b).total_cmp(&change(a)));
    order
}

/// The parameters before and after, at most so many.
pub fn changes(dimensions: &[Dimension], values: &[f64], most: usize) -> Table {
    let count = dimensions.len();
    let title = if most < count { format!("The {most} of {count} that moved most") } else { "Parameter".to_owned() };
    let mut table = Table::new([title.as_str(), "Start", "Result"]);
    for index in by_change(dimensions, values).into_iter().take(most) {
        let [start, result] = [dimensions[index].start, values[index]].map(|it| Cell::number(it).shown_as(exact(it)));
        table.row([Cell::text(&dimensions[index].name), start, result]);
    }
    table
}

/// With all the digits that were played, so that it can be copied into a bot.
fn exact(number: f64) -> String {
    if number == 0.0 || (1e-4..1e9).contains(&number.abs()) { number.to_string() } else { format!("{number:e}") }
}

fn tile_rates(result: &RunResult) -> Table {
    let players = &players(result)[..1 + usize::from(result.improved)];
    let tops = || players.iter().flat_map(|(_, summary)| summary.top_tiles());
    let ends = [tops().min(), tops().max()].map(|tile| tile.unwrap_or(0));
    let rates: Vec<_> = players.iter().map(|(name, summary)| player_rates(name, summary, ends)).collect();
    let is_common = |&index: &usize| rates.iter().any(|player| player.rates[index].1.value >= RARE);
    let common = (0..rates[0].rates.len()).take_while(is_common).count();
    let shown = common.saturating_sub(SHOWN_TILES)..common;
    let tiles = rates[0].rates[shown.clone()].iter().map(|(tile, _)| format!("Reached {tile}"));
    let mut table = Table::new(["Player".to_owned()].into_iter().chain(tiles));
    for player in &rates {
        let cells = player.rates[shown.clone()].iter().map(|&(_, rate)| Cell::rate(rate));
        table.row([Cell::text(&player.name)].into_iter().chain(cells));
    }
    table
}
