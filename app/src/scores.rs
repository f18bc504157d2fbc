//! The figures of a player's games, as `eval` and the commands like it give them.

use std::collections::BTreeMap;

use serde::Serialize;
use tune2048_heuristic::Search;
use tune2048_report::summary::tiles;
use tune2048_tuner::stats::Interval;
use tune2048_tuner::tally::{Crisis, Summary};

/// `reached` lists every tile up to this one, whether a game made it or not.
const NAMESAKE_TILE: u64 = 2048;

/// The games for each player where none are asked for: fewer if any searches deep.
pub fn default_games(searches: impl IntoIterator<Item = Search>) -> u64 {
    if searches.into_iter().any(|search| search.fixed_depth().is_none_or(|depth| depth > 3)) { 100 } else { 1000 }
}

#[derive(Serialize)]
pub struct Scores {
    pub games: u64,
    pub mean_score: f64,
    pub ci95: Option<Interval>,
    pub median_score: f64,
    pub max_score: u64,
    /// For each tile, the share of games that made it.
    pub reached: BTreeMap<u64, f64>,
    pub moves: u64,
    pub moves_per_second: f64,
    pub truncated: u64,
    pub crises: Vec<Crisis>,
}

impl Scores {
    /// Those of games that took `seconds` to play.
    pub(crate) fn of(summary: &Summary, seconds: f64) -> Self {
        let games = summary.moments.count();
        let share = |tile: u64| (tile, summary.games_reaching(tile) as f64 / games as f64);
        Self {
            games,
            mean_score: summary.moments.mean(),
            ci95: summary.mean_interval(),
            median_score: summary.median_score,
            max_score: summary.max_score as u64,
            reached: tiles([2, summary.top_tiles()[1].max(NAMESAKE_TILE)]).map(share).collect(),
            moves: summary.moves,
            moves_per_second: summary.moves as f64 / seconds.max(1e-9),
            truncated: summary.truncated,
            crises: summary.crises.clone(),
        }
    }
}
