use super::{Axis, AxisScale, Lines, Picture, Point, Series, Style};
use crate::{Error, Estimate};

/// How often one player reached each tile.
#[derive(Debug, Clone, Default)]
pub struct PlayerRates {
    /// The player.
    pub name: String,
    /// Each tile, and the fraction of games that reached it.
    pub rates: Vec<(u64, Estimate)>,
}

/// The chance of reaching each tile. Of the tiles that every game reached, only the largest is shown.
#[derive(Debug, Clone, Default)]
pub struct TileRates {
    /// The heading.
    pub title: String,
    /// A line under it; may be empty.
    pub subtitle: String,
    /// At most 200.
    pub players: Vec<PlayerRates>,
}

impl TileRates {
    /// Lays the chart out.
    pub fn draw(&self) -> Result<Picture, Error> {
        let last_certain = |player: &PlayerRates| {
            player.rates.iter().filter(|(_, rate)| rate.value >= 1.0).map(|&(tile, _)| tile).max().unwrap_or(0)
        };
        let first_tile = self.players.iter().map(last_certain).min().unwrap_or(0);
        let count = self.players.len() as f64;
        let series = self.players.iter().enumerate().map(|(index, player)| {
            // Side by side, so that error bars do not hide each other.
            let shift = (index as f64 - (count - 1.0) / 2.0) * (0.4 / count).min(0.05);
            let shown = player.rates.iter().filter(|(tile, _)| *tile >= first_tile);
            let points = shown.map(|&(tile, rate)| Point::new(libm::log2(tile as f64) + shift, rate));
            Series::new(&player.name, Style::Markers, points)
        });
        let chart = Lines {
            title: self.title.clone(),
            subtitle: self.subtitle.clone(),
            x: Axis::new("Tile", AxisScale::Tile),
            y: Axis::new("Games that reached the tile (%)", AxisScale::Percent).with_zero(),
            series: series.collect(),
            ..Lines::default()
        };
        chart.draw()
    }
}
