use std::path::Path;

use serde_json::Value;
use tune2048_plots::Estimate;
use tune2048_text::format;

/// One entry of a table: rounded for people, exact in CSV and JSON.
#[derive(Debug, Clone)]
pub struct Cell {
    pub(crate) shown: String,
    pub(super) value: Value,
    /// An estimate's low and high ends, which are null when it has no interval.
    pub(super) ends: Option<[Value; 2]>,
    pub(super) form: Form,
    /// Where it leads in a report.
    pub(crate) link: Option<String>,
}

/// What a cell must be shown alike with.
#[derive(Debug, Clone, Copy)]
pub(super) enum Form {
    Fixed,
    /// The other estimates of its table: all with a margin, or all with their ends.
    Estimate(Estimate),
    /// The other times of its column, in one unit.
    Seconds(f64),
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
        Self { form: Form::Seconds(seconds), ..Self::new(format::duration(seconds), seconds) }
    }

    /// A value with its interval. In CSV and JSON its column `X` is followed by `X low` and `X high`.
    pub fn estimate(estimate: Estimate) -> Self {
        let ends = estimate.ends().map(|ends| ends.map(Value::from)).unwrap_or_default();
        Self {
            ends: Some(ends),
            form: Form::Estimate(estimate),
            ..Self::new(estimate.or_no_interval(), estimate.value)
        }
    }

    /// An estimated fraction, shown as `87.5% (85.3% to 89.4%)` and exported like [`Cell::estimate`].
    pub fn rate(rate: Estimate) -> Self {
        Self::estimate(rate).shown_as(rate.with_ends(format::percent))
    }

    /// Changes what people see; CSV and JSON keep the value.
    pub fn shown_as(self, shown: impl Into<String>) -> Self {
        Self { shown: shown.into(), form: Form::Fixed, ..self }
    }

    /// Makes it a link to a relative path, in a report.
    pub fn linked_to(self, path: &Path) -> Self {
        let escaped = |byte: u8| match byte {
            b'\\' if cfg!(windows) => "/".to_owned(),
            _ if byte.is_ascii_alphanumeric() || b"/.-_".contains(&byte) => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        };
        Self { link: Some(path.to_string_lossy().bytes().map(escaped).collect()), ..self }
    }

    pub(super) fn is_number(&self) -> bool {
        self.value.is_number()
    }

    fn new(shown: String, value: impl Into<Value>) -> Self {
        Self { shown, value: value.into(), ends: None, form: Form::Fixed, link: None }
    }
}
