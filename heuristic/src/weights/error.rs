use tune2048_formula::{CompileError, FormulaError};
use tune2048_game::{Shape, ShapeError, SpawnError};

use crate::UnknownName;
use crate::limits::{FORMAT, MAX_NESTING, MAX_TERMS, MAX_TOTAL_OPERATIONS, MAX_VALUE};
use crate::network::NetworkError;

/// Why weights are refused, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{}{problem}", printable(path), if path.is_empty() { "" } else { ": " })]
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
    pub fn not_weights() -> Self {
        Self::at("", Problem::WrongType { expected: "a player that tune2048 searches for", found: "a program" })
    }
}

/// What is wrong with one value of a weights file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Unknown(UnknownName),
    #[error("this must be a number")]
    NotANumber,
    #[error("this list must hold only numbers")]
    NotNumbers,
    #[error("numbers must be finite")]
    NotFinite,
    #[error(
        "this takes a board's value beyond ±{:e}, the limit of the search, or leaves it undefined; use smaller numbers",
        MAX_VALUE
    )]
    TooLarge,
    #[error("on a {shape} board this takes one number or {needed}, not {found}")]
    Misfit { shape: Shape, needed: String, found: String },
    #[error("this must lie between {low} and {high}, and {found} does not")]
    OutOfRange { low: f64, high: f64, found: f64 },
    #[error("give either a depth or a node budget, not both")]
    DepthAndNodes,
    #[error("an evaluator has 1 to {max} terms, not {0}", max = MAX_TERMS)]
    TermCount(usize),
    #[error("the label {0:?} is taken: each term needs its own, and `loss` and `search` are reserved")]
    RepeatedLabel(String),
    #[error("the term's definition asks for {0:?}, which it does not declare")]
    Undeclared(String),
    #[error("this is not valid JSON: {}", printable(.0))]
    Syntax(String),
    #[error("lists and objects nest at most {} deep", MAX_NESTING)]
    TooDeep,
    #[error("this file is in format {0}, and this version reads up to {max}: upgrade tune2048", max = FORMAT)]
    NewerFormat(u32),
    #[error("this key is given twice")]
    RepeatedKey,
    #[error("the key {0:?} is missing")]
    MissingKey(&'static str),
    #[error("this must be {expected}, not {found}")]
    WrongType { expected: &'static str, found: &'static str },
    #[error("give exactly one of \"penalty\", \"value\" and \"floor\"")]
    LossRule,
    #[error("this must be a tile from 4 up, such as 2048")]
    NotATile,
    /// Phases that do not fit their player, and why.
    #[error("{0}")]
    Phases(&'static str),
    #[error(transparent)]
    Shape(ShapeError),
    #[error(transparent)]
    Spawn(SpawnError),
    #[error(transparent)]
    Formula(FormulaError),
    #[error(transparent)]
    Compile(CompileError),
    #[error("on this board the formulas up to here take more than {},000 operations, the limit for all together", MAX_TOTAL_OPERATIONS / 1000)]
    Operations,
    #[error("the formula {term:?} {fault}")]
    Undefined { term: String, fault: String },
    /// A parameter that a formula cannot have, and why.
    #[error("{0}")]
    Parameter(&'static str),
    #[error(
        "this holds the parameters of a program or a function, and no weights; a program takes them as --parameter"
    )]
    ParametersOnly,
    #[error(transparent)]
    Network(NetworkError),
}

/// The text with its control characters written as escapes.
pub(super) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() }).collect()
}
