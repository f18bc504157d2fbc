/// How an axis spaces and writes its numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum AxisScale {
    /// Evenly spaced.
    #[default]
    Linear,
    /// Evenly spaced, with ticks at whole numbers only.
    Count,
    /// Logarithmic. Values of zero or less are left out.
    Log,
    /// Fractions, written as percentages.
    Percent,
    /// Ranks, written as tiles: 11 reads 2,048.
    Tile,
}

impl AxisScale {
    pub(crate) fn shows(self, value: f64) -> bool {
        value.is_finite() && (self != Self::Log || value > 0.0)
    }
}

/// One axis of a chart. Its range comes from the data.
#[derive(Debug, Clone, Default)]
pub struct Axis {
    /// With the unit, as in `Score (points)`.
    pub title: String,
    /// How its numbers are spaced and written.
    pub scale: AxisScale,
    /// Whether it reaches zero, whatever the data.
    pub from_zero: bool,
}

impl Axis {
    /// An axis that fits its data closely.
    pub fn new(title: impl Into<String>, scale: AxisScale) -> Self {
        Self { title: title.into(), scale, from_zero: false }
    }

    /// The same axis, reaching zero.
    pub fn with_zero(self) -> Self {
        Self { from_zero: true, ..self }
    }

    /// The span that holds the values with `margin` of its length to spare, or `None` if none can be shown.
    pub(crate) fn span(&self, values: impl IntoIterator<Item = f64>, margin: f64) -> Option<Span> {
        let mut values = values.into_iter().filter(|&value| self.scale.shows(value)).peekable();
        values.peek()?;
        Some(Span::of(values.chain(self.from_zero.then_some(0.0)), self.scale)?.padded(margin))
    }
}

/// A finite, non-empty range of an axis, positive on a log scale. Plotters hangs or panics on any other.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub scale: AxisScale,
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub const fn linear(low: f64, high: f64) -> Self {
        Self { scale: AxisScale::Linear, low, high }
    }

    /// The tightest span around the values that the scale shows, widened if they are all but equal.
    pub fn of(values: impl IntoIterator<Item = f64>, scale: AxisScale) -> Option<Self> {
        let shown = values.into_iter().filter(|&value| scale.shows(value)).map(|value| (value, value));
        let (low, high) = shown.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let span = Self { scale, low, high };
        if high - low > (span.size() * 2e-10).max(1e-300) {
            return Some(span);
        }
        Some(span.widened(match scale {
            AxisScale::Log => 0.5,
            AxisScale::Count | AxisScale::Tile => (span.size() / 10.0).max(1.0),
            _ if span.size() < 1e-290 => 1.0,
            _ => span.size() / 10.0,
        }))
    }

    /// Where a value lies on a linear scale, from 0 at the low end to 1 at the high end.
    pub fn share(self, value: f64) -> f64 {
        (value / 2.0 - self.low / 2.0) / self.half_length()
    }

    /// The larger magnitude of its ends.
    pub fn size(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// In decades on a log scale. Halved, since the whole length may overflow.
    pub fn half_length(self) -> f64 {
        let warp = |value| if self.scale == AxisScale::Log { libm::log10(value) } else { value };
        warp(self.high) / 2.0 - warp(self.low) / 2.0
    }

    fn padded(self, margin: f64) -> Self {
        self.widened(self.half_length() * (2.0 * margin))
    }

    /// Data with no negative value gets no negative axis.
    fn widened(self, by: f64) -> Self {
        let (low, high) = match self.scale {
            AxisScale::Log => ((self.low / libm::exp10(by)).max(0_f64.next_up()), self.high * libm::exp10(by)),
            _ => ((self.low - by).max(if self.low >= 0.0 { 0.0 } else { f64::MIN }), self.high + by),
        };
        Self { low, high: high.min(f64::MAX), ..self }
    }
}
