/// Why a chart could not be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("cannot draw {count} {what} in one chart: the limit is {limit}")]
    TooMany { what: &'static str, count: usize, limit: usize },
    #[error("a heat map of shape {shape:?} cannot show {values} values")]
    ShapeMismatch { shape: Vec<usize>, values: usize },
    #[error("cannot encode {format}: {cause}")]
    Encode { format: &'static str, cause: String },
}

impl Error {
    pub(crate) fn encode(format: &'static str, cause: impl ToString) -> Self {
        Self::Encode { format, cause: cause.to_string() }
    }

    pub(crate) fn check_limit(what: &'static str, count: usize, limit: usize) -> Result<(), Self> {
        if count > limit { Err(Self::TooMany { what, count, limit }) } else { Ok(()) }
    }
}
