use serde::{Deserialize, Serialize};
use tune2048_game::Shape;

use super::Extent;
use crate::Setting;
use crate::weights::TermSettings;

/// How the tuner moves through a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// By equal differences.
    Linear,
    /// By equal factors. A range that holds zero is linear close to it.
    Log,
}

/// A number of a term, or a list of like numbers.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its key in a weights file.
    pub name: String,
    /// What it does, in one line.
    pub summary: String,
    /// The lowest and highest value that the tuner tries, unless the start or the user asks for more.
    pub range: [f64; 2],
    /// How the tuner moves through the range.
    pub scale: Scale,
    /// How many numbers it holds.
    pub extent: Extent,
    /// Whether it is tuned only where a weights file writes it or a range is given for it.
    pub optional: bool,
    /// Whether the term's value is proportional to it.
    pub proportional: bool,
    /// Whether, in this use of its term, adding one number to the whole list changes no move.
    pub offset_is_idle: fn(&TermSettings) -> bool,
    /// Factors on the width of the range: one for all its numbers, or one for each. Steps grow with the range, so a
    /// number that must travel far gets a wide one, and one that mostly wanders a narrow one.
    pub(crate) widths: &'static [f64],
    default: f64,
    default_of: Option<fn(Shape, usize) -> f64>,
}

impl Parameter {
    /// One number on a linear scale.
    pub fn new(name: &str, summary: &str, default: f64, range: [f64; 2]) -> Self {
        Self {
            name: name.to_owned(),
            summary: summary.to_owned(),
            range,
            scale: Scale::Linear,
            extent: Extent::One,
            optional: false,
            proportional: false,
            offset_is_idle: |_| false,
            widths: &[],
            default,
            default_of: None,
        }
    }

    /// The usual `weight`, a factor on the whole term: on a log scale, within a factor of 1000 of its default.
    pub fn weight(default: f64) -> Self {
        let ends = [default / 1e3, default * 1e3];
        let range = [ends[0].min(ends[1]), ends[0].max(ends[1])];
        Self { proportional: true, ..Self::new("weight", "a factor on the whole term", default, range).log() }
    }

    /// Tunes it on a log scale.
    #[must_use]
    pub fn log(self) -> Self {
        Self { scale: Scale::Log, ..self }
    }

    /// Makes it a list.
    #[must_use]
    pub fn per(self, extent: Extent) -> Self {
        Self { extent, ..self }
    }

    /// Tunes it only on request.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    /// Gives each number of the list its own default, from the shape and its place in the list.
    #[must_use]
    pub fn defaults_from(self, default_of: fn(Shape, usize) -> f64) -> Self {
        Self { default_of: Some(default_of), ..self }
    }

    /// The range of one of its `count` numbers.
    pub fn range_of(&self, place: usize, count: usize) -> [f64; 2] {
        let ([low, high], width) = match self.widths {
            &[width] => (self.range, width),
            widths if widths.len() == count => (self.range, widths[place]),
            _ => return self.range,
        };
        match self.scale {
            _ if width == 1.0 => self.range,
            Scale::Linear => [-width, width].map(|side| (low + high + side * (high - low)) / 2.0),
            Scale::Log => [-width, width].map(|side| (low * high * libm::pow(high / low, side)).sqrt()),
        }
    }

    /// Its value where a weights file gives none.
    pub fn default(&self, shape: Shape) -> Setting {
        match self.default_of {
            Some(default_of) => self.extent.setting(shape, |index| default_of(shape, index)),
            None => Setting::Number(self.default),
        }
    }
}

/// A setting of a term that takes one of a few values.
#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    /// Its key in a weights file.
    pub name: String,
    /// What it does, in one line.
    pub summary: String,
    /// Its values, the default first. A file may write a numeric one without quotes.
    pub options: Vec<String>,
}

impl Choice {
    /// A choice between `default` and `others`.
    pub fn new(name: &str, summary: &str, default: &str, others: &[&str]) -> Self {
        let options = [default].iter().chain(others).map(|&option| option.to_owned()).collect();
        Self { name: name.to_owned(), summary: summary.to_owned(), options }
    }
}

/// An optional list of factors, one for each cell, pair or line of a sum.
///
/// The scale is linear because a factor must be free to change sign, and on a log scale one that nears 0 never returns.
pub fn factors(extent: Extent) -> Parameter {
    let (name, summary, reach) = match extent {
        Extent::Cells => ("cells", "a factor for each cell", 5.0),
        Extent::Pairs => ("pairs", "a factor for each pair of adjacent cells", 5.0),
        Extent::Blocks => ("blocks", "a factor for each block of 2x2 cells", 5.0),
        _ => ("lines", "a factor for each line", 7.0),
    };
    Parameter::new(name, summary, 1.0, [1.0 - reach, 1.0 + reach]).per(extent).optional()
}
