use serde_json::Value;
use tune2048_plots::{Estimate, format};

/// One entry of a table: rounded for people, exact in CSV and JSON.
#[derive(Debug, Clone)]
pub struct Cell {
    pub(crate) shown: String,
    pub(super) value: Value,
    /// An estimate's low and high ends, which are null when it has no interval.
    pub(super) ends: Option<[Value; 2]>,
}

impl Cell {
    /// Nothing: blank in CSV, `null` in JSON.
    pub fn empty() -> Self {
        Self::new(String::new(), Value::Null)
    }

    /// Text, which stays text in every format.
    pub fn text(text: impl Into<String>) -> Self {
        let text = text.into();
        Self::new(text.clone(), text)
    }

    /// A whole number.
    pub fn count(value: u64) -> Self {
        Self::new(format::count(value), value)
    }

    /// A number. One that is not finite is blank in CSV and `null` in JSON.
    pub fn number(value: f64) -> Self {
        Self::new(format::number(value), value)
    }

    /// A fraction, shown as a percentage.
    pub fn percent(fraction: f64) -> Self {
        Self::new(format::percent(fraction), fraction)
    }

    /// Seconds, shown in a fitting unit.
    pub fn duration(seconds: f64) -> Self {
        Self::new(format::duration(seconds), seconds)
    }

    /// A value with its interval. In CSV and JSON its column `X` is followed by `X low` and `X high`.
    pub fn estimate(estimate: Estimate) -> Self {
        let ends = estimate.ends().map(|ends| ends.map(Value::from)).unwrap_or_default();
        Self { ends: Some(ends), ..Self::new(estimate.to_string(), estimate.value) }
    }

    /// An estimated fraction, shown as `87.5% (85.3% to 89.4%)` and exported like [`Cell::estimate`].
    pub fn rate(rate: Estimate) -> Self {
        let interval = rate.ends().map(|ends| format!(" ({})", ends.map(format::percent).join(" to ")));
        Self::estimate(rate).shown_as(format::percent(rate.value) + &interval.unwrap_or_default())
    }

    /// Changes what people see; CSV and JSON keep the value.
    pub fn shown_as(self, shown: impl Into<String>) -> Self {
        Self { shown: shown.into(), ..self }
    }

    pub(super) fn is_number(&self) -> bool {
        self.value.is_number()
    }

    fn new(shown: String, value: impl Into<Value>) -> Self {
        Self { shown, value: value.into(), ends: None }
    }
}
