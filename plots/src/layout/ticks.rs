//! Round values along an axis.

use super::{AxisScale, Span};
use crate::format;

pub struct Tick {
    /// From 0 at the low end to 1 at the high end.
    pub share: f64,
    pub label: String,
}

impl Span {
    /// At most about `wanted` ticks, in rising order.
    pub fn ticks(self, wanted: usize) -> Vec<Tick> {
        let labelled = if self.scale == AxisScale::Log { self.log_ticks(wanted) } else { self.even_ticks(wanted) };
        labelled.into_iter().map(|(value, label)| Tick { share: self.share(value), label }).collect()
    }

    /// The smallest of 1, 2 or 5 times a power of ten that cuts the span into at most `parts`.
    pub fn round_step(self, parts: usize) -> f64 {
        let least = (self.half_length() / parts as f64 * 2.0).min(1e308);
        let power = libm::exp10(f64::from(format::exponent(least)));
        let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * power).min(1e308);
        if matches!(self.scale, AxisScale::Count | AxisScale::Tile) { step.max(1.0) } else { step }
    }

    fn multiples(self, step: f64) -> impl Iterator<Item = f64> {
        let (first, last) = ((self.low / step - 1e-9).ceil() as i64, (self.high / step + 1e-9).floor() as i64);
        (first..=last).map(move |index| index as f64 * step).filter(|value| value.is_finite())
    }

    fn even_ticks(self, wanted: usize) -> Vec<(f64, String)> {
        let step = self.round_step(wanted);
        let size = self.low.abs().max(self.high.abs());
        let last_digit = format::exponent(step * 1.001);
        let label = |value: f64| match self.scale {
            AxisScale::Tile => format::number(libm::exp2(value)),
            _ if !format::is_plain(size) => {
                format::scientific(value, (format::exponent(size) - last_digit).max(0) as usize)
            }
            AxisScale::Percent => format::fixed(value * 100.0, (-2 - last_digit).max(0) as usize) + "%",
            _ => format::fixed(value, (-last_digit).max(0) as usize),
        };
        self.multiples(step).map(|value| (value, label(value))).collect()
    }

    fn log_ticks(self, wanted: usize) -> Vec<(f64, String)> {
        let decades = self.high - self.low;
        let (low, high) = (libm::exp10(self.low), libm::exp10(self.high).min(f64::MAX));
        let inside = |value: &f64| *value > 0.0 && (low * (1.0 - 1e-12)..=high * (1.0 + 1e-12)).contains(value);
        if decades < 1.0 {
            let ticks = Span::of([low, high], AxisScale::Linear).map(|span| span.even_ticks(wanted));
            return ticks.into_iter().flatten().filter(|(value, _)| inside(value)).collect();
        }
        let digits: &[f64] = if 3.0 * decades <= wanted as f64 + 2.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let powers = Span { scale: AxisScale::Count, low: self.low.floor(), high: self.high };
        let values = powers.multiples(powers.round_step(wanted));
        let values = values.flat_map(|power| digits.iter().map(move |digit| digit * libm::exp10(power)));
        values.filter(|value| value.is_finite() && inside(value)).map(|value| (value, format::number(value))).collect()
    }
}
