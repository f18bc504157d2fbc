//! Charts of plain data. Fill in a struct, `draw` it, and take the [`Picture`] as SVG or PNG.
//!
//! Numbers that cannot be drawn (NaN, infinities, zero or less on a log scale) are left out, and a chart with nothing
//! left says so. Names that are too long lose their middle. Drawing fails only past a chart's stated limit, or on a
//! heat map whose values do not match its shape.

mod distributions;
mod heat_map;
mod lines;
mod parameters;
mod ranking;
mod series;
mod tile_rates;

pub use distributions::{Distribution, Distributions};
pub use heat_map::HeatMap;
pub use lines::{Lines, Mark};
pub use parameters::{ParameterPath, ParameterPaths};
pub use ranking::{Ranking, RankingRow};
pub use series::{Point, Series, Style};
pub use tile_rates::{PlayerRates, TileRates};

pub use crate::draw::Picture;
pub use crate::layout::{Axis, AxisScale};

/// The most series or rows in one chart.
const MOST_SERIES: usize = 200;
