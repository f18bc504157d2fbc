use std::fmt;

use tune2048_text::format;

/// A value, with its interval if it has one.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Estimate {
    /// The value itself.
    pub value: f64,
    /// The interval's low and high ends.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// A value within an interval.
    pub fn new(value: f64, low: f64, high: f64) -> Self {
        Self { value, interval: Some([low, high]) }
    }

    /// A value with its interval, if it has one.
    pub fn within(value: f64, interval: Option<impl Into<[f64; 2]>>) -> Self {
        Self { value, interval: interval.map(Into::into) }
    }

    /// As it prints, or as `21,137 (no interval)` after one game or equal scores.
    pub fn or_no_interval(self) -> String {
        format!("{self}{}", if self.interval.is_some() { "" } else { " (no interval)" })
    }

    /// The interval, low end first, if both ends are finite.
    pub fn ends(self) -> Option<[f64; 2]> {
        self.interval.filter(|ends| ends.iter().all(|end| end.is_finite())).map(|[a, b]| [a.min(b), a.max(b)])
    }

    /// Whether it has an interval that a margin to either side does not describe.
    pub fn is_lopsided(self) -> bool {
        self.ends()
            .is_some_and(|[low, high]| (self.value - low.midpoint(high)).abs() > (high / 2.0 - low / 2.0) / 100.0)
    }

    /// `12 (10 to 14)`, with each number as `write` has it.
    pub fn with_ends(self, write: impl Fn(f64) -> String) -> String {
        write(self.value) + &self.ends().map(|ends| format!(" ({})", ends.map(&write).join(" to "))).unwrap_or_default()
    }

    /// The numbers that an axis must hold to show it.
    pub(crate) fn extent(self) -> impl Iterator<Item = f64> {
        self.ends().into_iter().flatten().chain([self.value])
    }
}

impl From<f64> for Estimate {
    fn from(value: f64) -> Self {
        Self { value, interval: None }
    }
}

/// `21,137 ± 351`, `12 (10 to 19)` when lopsided, or the bare value without an interval.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = format::number(self.value);
        let Some([low, high]) = self.ends() else { return f.pad(&value) };
        let margin = high / 2.0 - low / 2.0;
        if self.is_lopsided() {
            return f.pad(&self.with_ends(format::number));
        }
        // Beside a whole number, a margin's decimals say nothing.
        let margin = if self.value.abs() >= 1000.0 && margin >= 1.0 { margin.round() } else { margin };
        f.pad(&format!("{value} ± {}", format::number(margin)))
    }
}
