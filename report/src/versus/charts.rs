//! The charts and tables that comparisons and studies share.

use tune2048_plots::chart::{Axis, AxisScale, Distribution, Distributions, Lines, PlayerRates, Series, TileRates};
use tune2048_plots::{Error, Estimate};
use tune2048_tuner::Objective;
use tune2048_tuner::compare::Score;

use crate::objective;
use crate::page::Report;
use crate::table::{Cell, Table};

const LEAST_TIMED_SECONDS: f64 = 0.05;

/// The games of one player, or of all the runs of a family.
pub(super) struct Games<'a> {
    pub name: Cell,
    pub scores: Vec<&'a Score>,
}

impl Games<'_> {
    /// The time on the clock for each move, with all threads playing.
    pub fn seconds_per_move(&self) -> f64 {
        let moves: u64 = self.scores.iter().map(|score| score.summary.moves).sum();
        self.scores.iter().map(|score| score.seconds).sum::<f64>() / moves as f64
    }

    /// Whether they took so long that their time says more about the player than about setting it up.
    pub fn is_timed(&self) -> bool {
        self.scores.iter().map(|score| score.seconds).sum::<f64>() >= LEAST_TIMED_SECONDS
    }

    pub fn rate(&self, tile: u64) -> Estimate {
        let hits: u64 = self.scores.iter().map(|score| score.summary.games_reaching(tile)).sum();
        let games: u64 = self.scores.iter().map(|score| score.summary.moments.count()).sum();
        Estimate::within(
            hits as f64 / games as f64,
            self.scores.first().and_then(|it| it.summary.rate_interval(hits, games)),
        )
    }
}

/// From the largest tile of the worst game to that of the best.
pub(super) fn tiles(players: &[Games]) -> Vec<u64> {
    let tops = || players.iter().flat_map(|games| &games.scores).flat_map(|score| score.summary.top_tiles());
    crate::summary::tiles([tops().min().unwrap_or(0), tops().max().unwrap_or(0)]).collect()
}

pub(super) fn tile_table(heading: &str, players: &[Games], tiles: &[u64]) -> Table {
    let headers = tiles.iter().map(|tile| format!("Reached {tile}"));
    let mut table = Table::new([heading.to_owned()].into_iter().chain(headers));
    for games in players {
        table.row([games.name.clone()].into_iter().chain(tiles.iter().map(|&tile| Cell::rate(games.rate(tile)))));
    }
    table
}

/// Adds the score distributions, the tile rates, and `speeds`: scores over microseconds a move.
pub(super) fn add(report: &mut Report, players: &[Games], which: &str, speeds: Vec<Series>) -> Result<(), Error> {
    let distribution = |games: &Games| Distribution {
        name: games.name.shown.clone(),
        counts: games.scores.iter().flat_map(|score| score.summary.histogram.iter().copied()).collect(),
        median: games.scores.first().filter(|_| games.scores.len() == 1).map(|score| score.summary.median_score),
    };
    let distributions = Distributions {
        title: "Score distributions".to_owned(),
        subtitle: which.to_owned(),
        x_title: "Score (points)".to_owned(),
        players: players.iter().map(distribution).collect(),
    };
    let tiles = tiles(players);
    let rates = |games: &Games| PlayerRates {
        name: games.name.shown.clone(),
        rates: tiles.iter().map(|&tile| (tile, games.rate(tile))).collect(),
    };
    let tile_rates = TileRates {
        title: "Tiles reached".to_owned(),
        subtitle: format!("{which} Bars are 95% intervals over games."),
        players: players.iter().map(rates).collect(),
    };
    // A log axis fits its data closely, and would make a gap of a few percent look vast.
    let times = || speeds.iter().flat_map(|series| &series.points).map(|point| point.x);
    let is_wide = times().fold(0.0, f64::max) > 10.0 * times().fold(f64::INFINITY, f64::min);
    let time_axis = |scale| Axis::new("Time per move (µs)", scale);
    let speed = Lines {
        title: "Score against time per move".to_owned(),
        subtitle: "Up and to the left is better. Time is on the clock, with all threads playing.".to_owned()
            + if players.iter().all(Games::is_timed) {
                ""
            } else {
                " Players that played too briefly to time are left out."
            },
        x: if is_wide { time_axis(AxisScale::Log) } else { time_axis(AxisScale::Linear).with_zero() },
        y: objective::axis(Objective::Mean).with_zero(),
        series: speeds,
        ..Lines::default()
    };
    report.section("Games").chart("scores", distributions.draw()?).chart("tiles", tile_rates.draw()?);
    report.section("Speed").chart(super::CHARTS[1], speed.draw()?);
    Ok(())
}
