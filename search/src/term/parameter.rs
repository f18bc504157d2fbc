use serde::{Deserialize, Serialize};
use tune2048_game::Shape;

use crate::{Setting, TermUse};

/// How the tuner moves through a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scale {
    /// By equal differences.
    Linear,
    /// By equal factors. A range that holds zero is linear close to it.
    Log,
}

/// How many numbers a parameter holds. In a weights file, one number can stand for a whole list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Extent {
    /// One number.
    One,
    /// One for each cell, in reading order.
    Cells,
    /// One for each line: the rows, then the columns.
    Lines,
    /// One for each pair of adjacent cells, line by line.
    Pairs,
    /// One for each band of tiles: up to 16, up to 128, up to 1024, and above.
    Bands,
    /// One for each block of two by two cells, in reading order.
    Blocks,
}

impl Extent {
    pub(crate) const BANDS: usize = 4;

    /// The lengths of the inner lists when the numbers are written nested.
    pub fn groups(self, shape: Shape) -> Vec<usize> {
        match self {
            Self::One => vec![1],
            Self::Bands => vec![Self::BANDS],
            Self::Cells => shape.lines_along(0).map(|line| line.length).collect(),
            Self::Lines => (0..shape.axes()).map(|axis| shape.cells() / shape.length(axis)).collect(),
            Self::Blocks => {
                let rows = shape.cells() / shape.length(0) / shape.length(1) * (shape.length(1) - 1);
                vec![shape.length(0) - 1; rows].into_iter().filter(|&blocks| blocks > 0).collect()
            }
            Self::Pairs => shape.lines().map(|line| line.length - 1).filter(|&pairs| pairs > 0).collect(),
        }
    }

    /// How many numbers there are on a board of this shape.
    pub fn count(self, shape: Shape) -> usize {
        self.groups(shape).iter().sum()
    }

    /// The list whose n-th number is `number(n)`, nested as a file writes it.
    pub fn setting(self, shape: Shape, number: impl Fn(usize) -> f64) -> Setting {
        let mut numbers = (0..).map(|index| Setting::Number(number(index)));
        let mut group = |length| Setting::List(numbers.by_ref().take(length).collect());
        match self {
            Self::One => Setting::Number(number(0)),
            Self::Bands => group(Self::BANDS),
            _ => Setting::List(self.groups(shape).into_iter().map(group).collect()),
        }
    }
}

/// A number of a term, or a list of like numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    #[doc(hidden)]
    pub offset_is_idle: fn(&TermUse) -> bool,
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
#[non_exhaustive]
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
