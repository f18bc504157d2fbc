//! Plotters' linear and log coordinates, with ticks that are written as people read them.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{IntoLogRange, LogCoord, Ranged};
use tune2048_text::format;

use super::{AxisScale, Span};

/// A span with its labelled ticks. Values beyond an end lie on it.
#[derive(Clone)]
pub struct Coord {
    pub span: Span,
    pub ticks: Vec<(f64, String)>,
}

impl Coord {
    pub fn label(&self, value: f64) -> String {
        self.ticks.iter().find(|tick| tick.0 == value).map(|tick| tick.1.clone()).unwrap_or_default()
    }

    pub fn labels(&self) -> impl Iterator<Item = &String> {
        self.ticks.iter().map(|(_, label)| label)
    }
}

impl Ranged for Coord {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        let Span { scale, low, high } = self.span;
        let value = value.clamp(low, high);
        match scale {
            AxisScale::Log => LogCoord::from((low..high).log_scale()).map(&value, limit),
            // Halved, since the whole length may overflow.
            _ => RangedCoordf64::from(low / 2.0..high / 2.0).map(&(value / 2.0), limit),
        }
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks.iter().map(|&(value, _)| value).filter(|_| !hint.weight().allow_light_points()).collect()
    }

    fn range(&self) -> Range<f64> {
        self.span.low..self.span.high
    }
}

impl Span {
    /// With at most about `wanted` ticks at round values.
    pub fn ticked(self, wanted: usize) -> Coord {
        let is_log = self.scale == AxisScale::Log && self.half_length() >= 0.5;
        Coord { span: self, ticks: if is_log { self.log_ticks(wanted) } else { self.even_ticks(wanted) } }
    }

    /// Plotters' choice of at most `wanted` round values, in rising order.
    pub fn round_values(self, wanted: usize) -> Vec<f64> {
        let half_length = self.high / 2.0 - self.low / 2.0;
        if half_length < 1e-305 {
            return Vec::new();
        }
        // Its search is only sound at everyday sizes, so it works in a unit that makes the span 200 to 2,000 long.
        let power = format::exponent(half_length) - 2;
        let [low, high] = [self.low, self.high].map(|end| end / libm::exp10(power.into()));
        let units = RangedCoordf64::from(low - 1e-6..high + 1e-6).key_points(wanted);
        // Parsing rounds once, so that whole numbers come out whole.
        let values = units.iter().filter_map(|units| format!("{units:.0}e{power}").parse::<f64>().ok());
        let is_whole = matches!(self.scale, AxisScale::Count | AxisScale::Tile);
        values.filter(|&value| self.scale.shows(value) && (!is_whole || value.fract() == 0.0)).collect()
    }

    fn even_ticks(self, wanted: usize) -> Vec<(f64, String)> {
        let values = self.round_values(wanted);
        let step = if let [first, second, ..] = values[..] { second - first } else { self.high - self.low };
        let last_digit = format::exponent(step.min(1e308) * 1.001);
        let decimals = |power: i32| (power - last_digit).max(0) as usize;
        let label = |value: f64| match self.scale {
            AxisScale::Tile => format::number(libm::exp2(value)),
            _ if !format::is_plain(self.size()) => format::scientific(value, decimals(format::exponent(self.size()))),
            AxisScale::Percent => format::fixed(value * 100.0, decimals(-2)) + "%",
            _ => format::fixed(value, decimals(0)),
        };
        values.into_iter().map(|value| (value, label(value))).collect()
    }

    /// Plotters' own log ticks have no 2 and 5, so a short axis would get only one or two.
    fn log_ticks(self, wanted: usize) -> Vec<(f64, String)> {
        let digits: &[f64] = if 6.0 * self.half_length() <= wanted as f64 + 1.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let (low, high) = (libm::log10(self.low).floor(), libm::log10(self.high));
        let powers = Span { scale: AxisScale::Count, low, high }.round_values(wanted).into_iter();
        let values = powers.flat_map(|power| digits.iter().map(move |digit| digit * libm::exp10(power)));
        let is_inside = |value: &f64| value / self.low > 1.0 - 1e-12 && value / self.high < 1.0 + 1e-12;
        values.filter(is_inside).map(|value| (value, format::number(value))).collect()
    }
}
