use crate::limits::{MAX_LIST, MAX_OPERATIONS, MAX_STEPS};

/// Why a formula's text is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at {}column {column} of the formula{}: {cause}", line.map(|line| format!("line {line}, ")).unwrap_or_default(), if rest.is_empty() { ", its end".to_owned() } else { format!(", {rest:?}") })]
pub struct FormulaError {
    /// From 1, if the formula has several.
    line: Option<usize>,
    /// In characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
    /// The start of the text from there on.
    rest: String,
}

impl FormulaError {
    /// `offset` is in bytes.
    pub(crate) fn at(text: &str, offset: usize, cause: impl ToString) -> Self {
        let (before, after) = text.split_at(offset);
        let line = text.trim_end().contains('\n').then(|| before.split('\n').count());
        Self {
            line,
            column: before.chars().rev().take_while(|&c| c != '\n').count() + 1,
            cause: cause.to_string(),
            rest: after.chars().take(20).collect(),
        }
    }
}

/// Why a formula cannot be unrolled for a shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CompileError {
    #[error(
        "the bounds of a range or a slice must be whole numbers that depend on no tile and no parameter, and a \
        range's step must not be 0: loop over all that can be, and choose with if"
    )]
    UnknownBound,
    #[error("a list or a range has at most {MAX_LIST} items, and so has one whose index depends on the tiles")]
    LongList,
    #[error("a loop names {names} at a time, and meets a list that does not always have {names} items")]
    Unpacking { names: usize },
    #[error("on this board its loops take more than {} million steps, the limit: use fewer or shorter ones", MAX_STEPS / 1_000_000)]
    Steps,
    #[error("on this board it takes more than {},000 operations, the limit: use fewer or shorter loops", MAX_OPERATIONS / 1000)]
    Operations,
}
