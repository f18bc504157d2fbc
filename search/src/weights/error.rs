use std::fmt;

use tune2048_game::{Shape, ShapeError, SpawnError};

use crate::formula::FormulaError;
use crate::network::NetworkError;

/// Why weights are refused, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{}{problem}", printable(path), if path.is_empty() { "" } else { ": " })]
#[non_exhaustive]
pub struct WeightsError {
    /// The keys that lead to the fault, such as `terms[1].weight`; empty for the file as a whole.
    pub path: String,
    /// What is wrong there.
    pub problem: Problem,
}

impl WeightsError {
    pub(crate) fn at(path: impl Into<String>, problem: Problem) -> Self {
        Self { path: path.into(), problem }
    }

    /// For a program, where a player with weights is needed.
    #[doc(hidden)]
    pub fn not_weights() -> Self {
        Self::at("", Problem::WrongType { expected: "a player that tune2048 searches for", found: "a program" })
    }
}

/// What is wrong with one value of a weights file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A misspelt name.
    #[error(transparent)]
    Unknown(UnknownName),
    /// A list or a word where one number belongs.
    #[error("this must be a number")]
    NotANumber,
    /// A word in a list.
    #[error("this list must hold only numbers")]
    NotNumbers,
    /// An infinity or NaN.
    #[error("numbers must be finite")]
    NotFinite,
    /// Numbers that take a board's value beyond what the search can add up.
    #[error(
        "this takes a board's value beyond ±{:e}, the limit of the search, or leaves it undefined; use smaller numbers",
        crate::Evaluator::MAX_VALUE
    )]
    TooLarge,
    /// A list made for another shape.
    #[error("on a {shape} board this takes one number or {needed}, not {found}")]
    Misfit {
        /// The shape asked for.
        shape: Shape,
        /// The list that fits it.
        needed: String,
        /// The list that was given.
        found: String,
    },
    /// A number beyond its limits.
    #[error("this must lie between {low} and {high}, and {found} does not")]
    OutOfRange {
        /// The lowest valid value.
        low: f64,
        /// The highest valid value.
        high: f64,
        /// The number given.
        found: f64,
    },
    /// Two ways to set the depth.
    #[error("give either a depth or a node budget, not both")]
    DepthAndNodes,
    /// No terms, or too many.
    #[error("an evaluator has 1 to {max} terms, not {0}", max = crate::Evaluator::MAX_TERMS)]
    TermCount(usize),
    /// A label that is taken.
    #[error("the label {0:?} is taken: each term needs its own, and `loss` and `search` are reserved")]
    RepeatedLabel(String),
    /// A fault in a term's code.
    #[error("the term's definition asks for {0:?}, which it does not declare")]
    Undeclared(String),
    /// Text that is no JSON, even with comments and trailing commas allowed.
    #[error("this is not valid JSON: {}", printable(.0))]
    Syntax(String),
    /// Lists or objects nested beyond [`Weights::MAX_NESTING`](super::Weights::MAX_NESTING).
    #[error("lists and objects nest at most {} deep", super::Weights::MAX_NESTING)]
    TooDeep,
    /// A file from a later version.
    #[error("this file is in format {0}, and this version reads up to {max}: upgrade tune2048", max = super::Weights::FORMAT)]
    NewerFormat(u32),
    /// A key that its object holds twice.
    #[error("this key is given twice")]
    RepeatedKey,
    /// A key that its object cannot do without.
    #[error("the key {0:?} is missing")]
    MissingKey(&'static str),
    /// A value of another kind than its key takes.
    #[error("this must be {expected}, not {found}")]
    WrongType {
        /// What the key takes.
        expected: &'static str,
        /// What was given.
        found: &'static str,
    },
    /// No loss rule, or both.
    #[error("give exactly one of \"penalty\", \"value\" and \"floor\"")]
    LossRule,
    /// A number where a tile belongs.
    #[error("this must be a tile from 4 up, such as 2048")]
    NotATile,
    /// Phases that do not fit their player, and why.
    #[error("{0}")]
    Phases(&'static str),
    /// A shape that is refused.
    #[error(transparent)]
    Shape(ShapeError),
    /// Spawn odds that are refused.
    #[error(transparent)]
    Spawn(SpawnError),
    /// A formula that cannot be read.
    #[error(transparent)]
    Formula(FormulaError),
    /// A formula that has no value for some tiles.
    #[error("the formula {term:?} {fault}")]
    #[non_exhaustive]
    Undefined {
        /// Its label.
        term: String,
        /// What it does, and with which tiles.
        fault: String,
    },
    /// A parameter that a formula cannot have, and why.
    #[error("{0}")]
    Parameter(&'static str),
    /// The result of tuning a program or a function.
    #[error(
        "this holds the parameters of a program or a function, and no weights; a program takes them as --parameter"
    )]
    ParametersOnly,
    /// A network that cannot be used.
    #[error(transparent)]
    Network(NetworkError),
}

/// A name that is not among the valid ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownName {
    /// What was to be named, such as `term`.
    pub kind: &'static str,
    /// The name given.
    pub name: String,
    /// The valid names, the nearest first.
    pub valid: Vec<String>,
}

impl UnknownName {
    /// `name`, which is no valid `kind`.
    pub fn new(kind: &'static str, name: &str, valid: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let name: String = name.chars().take(100).collect();
        let mut valid: Vec<String> = valid.into_iter().map(Into::into).collect();
        let likeness = |known: &String| strsim::jaro_winkler(&name.to_lowercase(), &known.to_lowercase());
        valid.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
        Self { kind, name, valid }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} {:?}", self.kind, self.name)?;
        match self.valid.as_slice() {
            [] => Ok(()),
            [nearest, others @ ..] if (1..=8).contains(&others.len()) => {
                write!(f, "; did you mean {nearest:?}? (others: {})", others.join(", ").escape_debug())
            }
            [nearest, ..] => write!(f, "; did you mean {nearest:?}?"),
        }
    }
}

impl std::error::Error for UnknownName {}

/// The text with its control characters written as escapes.
pub(super) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() }).collect()
}
