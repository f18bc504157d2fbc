/// Why a formula's text is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at column {column} of the formula{}: {cause}", if rest.is_empty() { ", its end".to_owned() } else { format!(", {rest:?}") })]
pub struct FormulaError {
    /// In characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
    /// The start of the text from there on.
    rest: String,
}

impl FormulaError {
    /// `offset` is in bytes.
    pub(super) fn at(text: &str, offset: usize, cause: impl ToString) -> Self {
        let (before, after) = text.split_at(offset);
        Self { column: before.chars().count() + 1, cause: cause.to_string(), rest: after.chars().take(20).collect() }
    }
}
